use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::{Home, each};

struct Client {
    server: Child,
    lines: Lines<BufReader<ChildStdout>>,
    last_id: u32,
}

impl Client {
    fn start(home: &Home) -> Self {
        let mut server = home.command("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, lines, last_id: 0 };
        let about = json!({"name": "test", "version": "1"});
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about});
        assert_eq!(client.request("initialize", hello)["result"]["serverInfo"]["name"], "loopbell");
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}));
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let text = reply["result"]["content"][0]["text"].as_str().unwrap().to_owned();
        if reply["result"]["isError"] == true { Err(text) } else { Ok(text) }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Waiting closes its input, which must end it.
        let status = self.server.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}

#[test]
fn every_tool_is_listed_with_a_plain_schema_and_answers() {
    let home = Home::new();
    home.says("index on");
    let calls = [
        ("semantic_search", json!({"query": "value added", "limit": null, "project": ""}), "src/tax.ts:1-3"),
        ("search_docs", json!({"query": "refund"}), "docs/design.md:1-3"),
        ("find_symbol", json!({"name": "Cart.total"}), "src/cart.ts:5-11 method Cart.total"),
        ("analyze_impact", json!({"name": "taxOf"}), "Cart.total [resolved, line 8]"),
        ("repo_structure", json!({}), "tax.ts (3 lines) taxOf"),
        ("ast", json!({"operation": "scope", "filePath": "src/cart.ts", "line": 8}), "for (const price of prices)"),
        ("index_status", json!({}), "on, ready, 4 files"),
        ("index_upkeep", json!({"operation": "files"}), "Indexed (4)"),
    ];
    let mut client = Client::start(&home);
    let tools = client.request("tools/list", json!({}))["result"]["tools"].clone();
    assert_eq!(each(&tools, "name"), calls.each_ref().map(|(name, ..)| *name));
    assert!(each(&tools, "description").iter().all(|description| description.len() > 50));
    let ast = &tools[5]["inputSchema"];
    assert_eq!(ast["required"], json!(["operation", "filePath"]));
    assert_eq!(
        ast["properties"]["operation"],
        json!({"type": "string", "enum": ["outline", "extract", "deps", "scope"]})
    );
    assert_eq!(tools[0]["inputSchema"]["required"], json!(["query"]));
    for (tool, arguments, expected) in calls {
        let answer = client.call(tool, arguments).unwrap();
        assert!(answer.contains(expected), "{tool}: {answer}");
    }
}

#[test]
fn a_client_is_held_to_its_project_and_told_what_is_wrong() {
    let home = Home::new();
    let mut client = Client::start(&home);
    assert!(client.call("find_symbol", json!({"name": "Cart"})).unwrap_err().contains("loopbell index on"));
    home.says("index on");
    home.says("index on --dir ../ledger");
    assert!(client.call("find_symbol", json!({"name": "Cart"})).is_ok());
    assert!(client.call("find_symbol", json!({})).unwrap_err().contains("missing field `name`"));
    assert!(client.request("tools/call", json!({"name": "nothing"}))["error"]["message"].is_string());
    let outside = json!({"operation": "outline", "filePath": "../ledger/books.py"});
    assert!(client.call("ast", outside).unwrap_err().contains("out of reach"));
    let elsewhere = |project: &str| json!({"query": "reconcile", "project": project});
    assert!(client.call("semantic_search", elsewhere("../ledger")).unwrap_err().contains("out of reach"));
    home.says("index allow --dir ../ledger");
    let found = client.call("semantic_search", elsewhere("ledger")).unwrap();
    assert!(found.starts_with(home.path("ledger/books.py:1-2").to_str().unwrap()), "{found}");
}

#[test]
fn a_long_answer_is_cut_short_for_a_model_and_whole_for_a_person() {
    let home = Home::new();
    home.write("shop/long.py", (0..2000).map(|number| format!("def step_{number}(): pass\n")).collect::<String>());
    let answer = Client::start(&home).call("ast", json!({"operation": "outline", "filePath": "long.py"})).unwrap();
    let (kept, note) = answer.rsplit_once('\n').unwrap();
    assert!(answer.len() < 25_000 && note.starts_with(&format!("Cut short: {} more", 2001 - kept.lines().count())));
    assert!(home.says("ast outline long.py").contains("step_1999"));
}

use loopbell_model::ExtensionKind::Mcp;
use loopbell_model::{ExtensionBody, ExtensionRef, ExtensionScope, ExtensionStatus};
use loopbell_opencode::config::{Error, jsonc};
use serde_json::{Value, json};

use crate::{GLOBAL, Home, content, listed, local, refusal, target};

fn secretive_servers() -> Vec<Value> {
    let urls = [
        "https://me:hunter2@example.com/mcp",
        "https://me:1/hunter2?hunter2@example.com/mcp",
        "https://example.com/s/hunter2/mcp",
        "https://example.com/mcp?key=hunter2&hunter2#hunter2",
    ];
    let commands: [&[&str]; 21] = [
        &["-p", "hunter2"],
        &["-phunter2"],
        &["-p=hunter2"],
        &["-a", "hunter2"],
        &["--pwd", "hunter2"],
        &["-u", "me:hunter2"],
        &["-u", "hunter2:"],
        &["-ume:hunter2"],
        &["--user=me:hunter2"],
        &["-u", "{env:USER}:hunter2"],
        &["me:hunter2@tcp(localhost)/db"],
        &["-c", "curl -u me:hunter2 localhost"],
        &["--api-key", "hunter2"],
        &["--TOKEN=hunter2"],
        &["-e", "ANY=hunter2"],
        &["--env=ANY=hunter2"],
        &["--header", "X-Id: hunter2"],
        &["postgres://me:hunter2@localhost/db"],
        &["-c", "run --password hunter2 --port 1"],
        &["--config", r#"{"id":"hunter2"}"#],
        &["ghp_hunter2A1b2C3d4E5f6G7h8"],
    ];
    let url = "https://example.com";
    let remote = urls.iter().map(|url| json!({ "type": "remote", "url": url }));
    let local = commands.map(|words| json!({ "type": "local", "command": ([&["run"], words].concat()) }));
    let tables = [
        json!({ "type": "remote", "url": url, "headers": { "Authorization": "Bearer hunter2", "X": "hunter2" } }),
        json!({ "type": "remote", "url": url, "oauth": { "clientSecret": "hunter2" }, "timeout": 9 }),
        json!({ "type": "local", "command": ["run", "{hidden:9}"], "environment": { "A": "hunter2", "B": "" } }),
    ];
    remote.chain(local).chain(tables).collect()
}

#[test]
fn no_secret_is_shown_and_each_survives_an_edit() {
    for server in secretive_servers() {
        let home = Home::with_server(&server);
        let (config, one) = (home.read(None), target(Mcp, "one"));
        let mut body = config.find(&one).unwrap().body();
        let said = config.scrub(&format!("cannot start ({server})"), &Default::default());
        let shown = format!("{body:?} {:?} {said}", config.extensions());
        assert!(!shown.contains("hunter2"), "{shown}");

        let mut expected = server.clone();
        let (table, pairs) = match &mut body {
            ExtensionBody::Local { environment, .. } => ("environment", environment),
            ExtensionBody::Remote { headers, .. } => ("headers", headers),
            ExtensionBody::Text { .. } => panic!("no server"),
        };
        pairs.push(("NEW".into(), "value".into()));
        expected[table]["NEW"] = json!("value");
        assert_eq!(jsonc::read(&content(config.edit(&one, &body))).unwrap()["mcp"]["one"], expected);
    }
}

#[test]
fn what_is_no_secret_stays_readable() {
    let command = [
        "npx",
        "-y",
        "@modelcontextprotocol/server-filesystem@2025.1.14",
        "--port=3",
        "-p",
        "8080:80",
        "-u",
        "server.py",
        "--key",
        "{env:KEY}",
        "/my files",
    ];
    let home = Home::with_server(&json!({ "type": "local", "command": command }));
    assert_eq!(home.read(None).find(&target(Mcp, "one")).unwrap().body(), local(&command));
    let home = Home::with_server(&json!({ "type": "remote", "url": "http://localhost:3/api/mcp?key=hunter2" }));
    assert_eq!(listed(&home.read(None), "one")[0].summary, "http://localhost:3/api/mcp?key=•••");
}

#[test]
fn a_secret_from_a_variable_or_a_file_is_taken_out_of_errors() {
    let home = Home::with_server(&json!({ "type": "local", "command": ["run", "{env:A}", "x{file:./key}"] }));
    home.write("config/key", "swordfish\n");
    let environment = [("A".into(), "hunter2".into())].into();
    assert_eq!(home.read(None).scrub("no run hunter2 xswordfish", &environment), "no run ••• x•••");
}

#[test]
fn an_edit_is_refused_if_its_entry_has_changed_but_not_if_another_has() {
    let home = Home::with_server(&json!({ "type": "local", "command": ["a"] }));
    let seen = ExtensionRef { revision: listed(&home.read(None), "one")[0].revision.clone(), ..target(Mcp, "one") };
    home.write(GLOBAL, r#"{"theme": "new", "mcp": {"one": {"type": "local", "command": ["a"]}}}"#);
    assert!(content(home.read(None).edit(&seen, &local(&["b"]))).contains(r#""theme": "new""#));
    home.write(GLOBAL, r#"{"mcp": {"one": {"type": "local", "command": ["theirs"]}}}"#);
    let config = home.read(None);
    for write in [config.edit(&seen, &local(&["b"])), config.switch(&seen, false), config.remove(&seen)] {
        assert!(matches!(refusal(write), Error::Changed(_)));
    }
}

#[test]
fn each_form_is_added_to_and_switched_in_its_own_way() {
    let server = json!({ "type": "local", "command": ["a"] });
    for (mcp, at, key, off) in [
        (json!({ "one": server }), "/mcp", "enabled", false),
        (json!({ "servers": { "one": server }, "timeout": { "startup": 1 } }), "/mcp/servers", "disabled", true),
    ] {
        let home = Home::with(&[("config/opencode.jsonc", &json!({ "mcp": mcp }).to_string()), (GLOBAL, "{}")]);
        let config = home.read(None);
        assert_eq!(config.extensions().len(), 1);
        let added = jsonc::read(&content(config.add(Mcp, "two", &local(&["a"])))).unwrap();
        assert_eq!(added.pointer(at).unwrap(), &json!({ "one": server, "two": server }));
        let switched = content(config.switch(&target(Mcp, "one"), false));
        assert_eq!(jsonc::read(&switched).unwrap().pointer(at).unwrap()["one"][key], off);
        home.write("config/opencode.jsonc", &switched);
        assert!(!listed(&home.read(None), "one")[0].enabled);
    }
}

#[test]
fn a_project_overrides_and_its_edits_never_reach_a_global_entry() {
    let home = Home::with_server(&json!({ "type": "local", "command": ["a"] }));
    assert!(matches!(refusal(home.read(Some("shop")).remove(&target(Mcp, "one"))), Error::Unknown(_)));
    let write = home.read(Some("shop")).add(Mcp, "one", &local(&["b"])).unwrap();
    assert_eq!(write.path, home.path("shop/opencode.json"));
    home.write("shop/opencode.json", &write.content.unwrap());
    home.write("opencode.json", r#"{"mcp": {"one": {"type": "local", "command": ["above the repository"]}}}"#);
    let found: Vec<_> = listed(&home.read(Some("shop/src")), "one").iter().map(|it| (it.scope, it.status)).collect();
    let wanted =
        [(ExtensionScope::Project, ExtensionStatus::Unknown), (ExtensionScope::Global, ExtensionStatus::Overridden)];
    assert_eq!(found, wanted);
}

#[test]
fn a_server_that_opencode_would_refuse_is_not_written() {
    let config = Home::with(&[]).read(None);
    let remote = |url: &str| ExtensionBody::Remote { url: url.into(), headers: Vec::new() };
    for body in [local(&[]), local(&[" "]), remote("example.com"), remote("file:///x")] {
        assert!(matches!(refusal(config.add(Mcp, "a", &body)), Error::BadField(_)));
    }
    assert!(matches!(refusal(config.add(Mcp, "a", &local(&["a", "{hidden:1}"]))), Error::UnknownSecret));
    assert!(matches!(refusal(config.add(Mcp, "a", &local(&["a", "{file:none}"]))), Error::MissingFile(_)));
    let home = Home::with(&[(GLOBAL, "{ broken")]);
    let config = home.read(None);
    assert!(config.mistakes.len() == 1 && matches!(refusal(config.add(Mcp, "a", &local(&["a"]))), Error::File(_)));
}

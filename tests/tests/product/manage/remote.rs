//! An MCP server that is reached over HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use loopbell_tests::wait::wait_for;
use serde_json::{Value, json};

use super::{SECRET, becomes};
use crate::world::World;

/// It has one tool, for a caller with the secret.
fn answer(mut stream: TcpStream) -> std::io::Result<()> {
    let mut reader = BufReader::new(&stream);
    let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head: Vec<_> = head.map(|line| line.to_lowercase()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
    let mut body = vec![0; header("content-length: ").and_then(|length| length.parse().ok()).unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let asked: Value = serde_json::from_slice(&body).unwrap_or_default();
    let reply = |key: &str, value: Value| json!({"jsonrpc": "2.0", "id": asked["id"], key: value}).to_string();
    let tool = json!({"name": "forecast", "description": "Tells the weather", "inputSchema": {"type": "object"}});
    let about = json!({
        "protocolVersion": asked["params"]["protocolVersion"], "capabilities": {"tools": {}},
        "serverInfo": {"name": "weather", "version": "1"},
    });
    let (status, body) = match asked["method"].as_str() {
        _ if header("x-key: ") != Some(SECRET) => ("403 Forbidden", String::new()),
        None => ("405 Method Not Allowed", String::new()),
        Some(_) if asked["id"].is_null() => ("202 Accepted", String::new()),
        Some("initialize") => ("200 OK", reply("result", about)),
        Some("tools/list") => ("200 OK", reply("result", json!({"tools": [tool]}))),
        Some(_) => ("200 OK", reply("error", json!({"code": -32601, "message": "No such method"}))),
    };
    let head = format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: application/json");
    write!(stream, "{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

/// It goes on where the chapter before has left the page.
pub fn the_page_adds_a_server_on_the_web(world: &World) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/mcp", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| drop(std::thread::spawn(|| answer(stream))));
    });
    let desktop = world.desktop();
    let window = desktop.window("loopbell: chat");
    window.click("Add a server");
    window.shows("Variables");
    desktop.type_text("weather\t\tR");
    window.shows("Headers");
    desktop.type_text(&format!("\t{address}"));
    window.click("Add a header");
    wait_for("the header's row", || window.offers("Value of"));
    desktop.type_text(&format!("X-Key\t{SECRET}"));
    desktop.press("ctrl+s");
    window.shows("Added weather.");
    becomes(world, "weather", Some("ready"));
    window.click("Tools of weather");
    window.shows("Tells the weather");
    assert!(!window.text().contains(SECRET));
}

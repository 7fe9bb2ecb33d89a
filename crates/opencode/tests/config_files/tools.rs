use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use loopbell_model::ExtensionKind::Mcp;
use loopbell_opencode::config::ProbeError;
use serde_json::{Value, json};

use crate::{Home, target};

async fn tools(server: Value) -> Result<Vec<String>, ProbeError> {
    let home = Home::with_server(&server);
    home.write("server.sh", include_str!("mcp-server.sh"));
    let config = home.read(None);
    let environment = std::env::vars_os().chain([("KEY".into(), "hunter2".into())]).collect();
    let tools = config.tools(config.find(&target(Mcp, "one")).unwrap(), &home.path(""), &environment).await?;
    Ok(tools.iter().map(|tool| format!("{}: {}", tool.name, tool.description)).collect())
}

#[cfg(unix)]
#[tokio::test]
async fn a_local_server_tells_every_page_of_its_tools_and_no_secret() {
    let server =
        json!({ "type": "local", "command": ["sh", "server.sh", "look"], "environment": { "TOKEN": "{env:KEY}" } });
    assert_eq!(tools(server).await.unwrap(), ["look: Uses •••", "last: The last one"]);
    let ends = tools(json!({ "type": "local", "command": ["sh", "-c", "echo hello"] })).await;
    assert!(matches!(ends, Err(ProbeError::NoAnswer)));
    let missing = tools(json!({ "type": "local", "command": ["./none"] })).await;
    assert!(matches!(missing, Err(ProbeError::Failed(said)) if said.contains("./none")));
}

/// Answers in JSON at `/mcp`, in events at `/stream`, and in the older way at `/sse`.
fn serve(listener: &TcpListener) {
    let mut subscriber: Option<TcpStream> = None;
    for mut stream in listener.incoming().flatten() {
        let mut reader = BufReader::new(&stream);
        let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
        let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).unwrap();
        let asked: Value = serde_json::from_slice(&body).unwrap_or_default();
        let answer = json!({ "id": asked["id"], "result": { "tools": [{ "name": "far", "description": "Away" }] } });
        let event = format!(": hello\r\n\r\nevent: message\r\ndata: {answer}\r\n\r\n");
        let (status, kind, body) = match head[0].trim_end_matches(" HTTP/1.1") {
            _ if header("authorization: ") != Some("Bearer hunter2") => ("401 No", "", String::new()),
            "POST /moved" => ("307 Moved\r\nlocation: /mcp", "", String::new()),
            "POST /mcp" if asked["id"] == 0 || header("mcp-session-id: ") == Some("7") => {
                ("200 OK\r\nmcp-session-id: 7", "application/json", format!("{answer:#}"))
            }
            "POST /stream" => ("200 OK", "text/event-stream", event),
            "GET /sse" => ("200 OK", "text/event-stream", "event: endpoint\ndata: /messages\n\n".to_owned()),
            "POST /messages" => {
                subscriber.as_mut().unwrap().write_all(event.as_bytes()).unwrap();
                ("202 Taken", "", String::new())
            }
            _ => ("405 No", "", String::new()),
        };
        write!(stream, "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: {kind}\r\n\r\n{body}").unwrap();
        if head[0].starts_with("GET /sse") {
            subscriber = Some(stream);
        }
    }
}

#[tokio::test]
async fn a_remote_server_is_asked_in_the_way_that_it_speaks() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || serve(&listener));
    let ask = |path: &str, key: &str| {
        tools(
            json!({ "type": "remote", "url": format!("http://{address}{path}"), "headers": { "Authorization": key } }),
        )
    };
    for path in ["/mcp", "/moved", "/stream", "/sse"] {
        assert_eq!(ask(path, "Bearer {env:KEY}").await.unwrap(), ["far: Away"], "{path}");
    }
    assert!(matches!(ask("/mcp", "Bearer wrong").await, Err(ProbeError::NeedsSignIn)));
    assert!(matches!(ask("/none", "Bearer hunter2").await, Err(ProbeError::Failed(said)) if said.contains("405")));
}

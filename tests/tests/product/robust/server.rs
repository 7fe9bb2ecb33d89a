//! A loopback server that passes for opencode just far enough to be subscribed to.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use loopbell_tests::Version;
use loopbell_tests::wait::limit;

use super::inputs::answer;

pub struct Server {
    pub url: String,
    subscribers: Receiver<TcpStream>,
    next_body: Arc<Mutex<Option<String>>>,
}

impl Server {
    pub fn start(version: Version) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (url, (sender, subscribers)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
        let next_body = Arc::new(Mutex::new(None));
        let body = Arc::clone(&next_body);
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (sender, body) = (sender.clone(), Arc::clone(&body));
                std::thread::spawn(move || serve(version, socket, &sender, &body));
            }
        });
        Self { url, subscribers, next_body }
    }

    pub fn subscriber(&self) -> TcpStream {
        self.subscribers.recv_timeout(limit()).expect("the daemon to subscribe")
    }

    pub fn answer_next_call_with(&self, body: String) {
        *self.next_body.lock().unwrap() = Some(body);
    }
}

fn serve(
    version: Version,
    mut socket: TcpStream,
    subscribers: &Sender<TcpStream>,
    next_body: &Mutex<Option<String>>,
) -> io::Result<()> {
    socket.set_write_timeout(Some(limit()))?;
    let mut lines = BufReader::new(socket.try_clone()?).lines().map_while(Result::ok);
    for call in 0.. {
        let Some(request) = lines.next() else { break };
        lines.find(String::is_empty);
        let path = request.split(" /").nth(1).and_then(|rest| rest.split([' ', '?']).next()).unwrap_or_default();
        if path.ends_with("/event") {
            socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n: connected\n\n")?;
            let _ = subscribers.send(socket);
            break;
        }
        let usual = || answer(version, &format!("/{path}"), call).to_string();
        let body = next_body.lock().unwrap().take().unwrap_or_else(usual);
        let status = if body == "null" { "404 Not Found" } else { "200 OK" };
        socket.write_all(format!("HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    }
    Ok(())
}

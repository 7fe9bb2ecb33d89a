//! An HTTP server on this machine that answers as a test says.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Request {
    pub path: String,
    /// In lower case.
    headers: String,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

pub struct Server {
    pub url: String,
    pub requests: Arc<Mutex<Vec<Request>>>,
}

/// `headers` is empty, or ends in a line break.
pub fn reply(status: u16, headers: &str, body: &str) -> String {
    format!("HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n{body}", body.len())
}

pub fn serve(mut answer: impl FnMut(&Request) -> String + Send + 'static) -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = Server { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
    let requests = server.requests.clone();
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> =
                (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { continue };
            let mut request =
                Request { path: path.into(), headers: head.join("\n").to_lowercase(), body: String::new() };
            let length = request.header("content-length").map_or(0, |length| length.parse().unwrap());
            (&mut stream).take(length).read_to_string(&mut request.body).unwrap();
            requests.lock().unwrap().push(request.clone());
            let _ = stream.get_mut().write_all(answer(&request).as_bytes());
        }
    });
    server
}

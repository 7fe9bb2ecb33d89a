//! A loopback server that passes for an idle opencode, and sends a schedule down its event stream.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use loopbell_tests::Version;
use loopbell_tests::wait::limit;
use serde_json::json;

use super::schedule::Line;
use crate::figures::{Millis, now, sleep_until};
use crate::usage::cpu_of;

pub struct Server {
    pub url: String,
    shared: Arc<Shared>,
    subscribers: Receiver<Stream>,
}

struct Shared {
    version: Version,
    sessions: HashMap<String, String>,
    calls: AtomicUsize,
    subscribers: Sender<Stream>,
}

impl Server {
    /// `sessions` holds the API's answer for each session's id.
    pub fn start(version: Version, sessions: HashMap<String, String>) -> Self {
        let listener = listen();
        let url = format!("http://{}", listener.local_addr().expect("the port"));
        let (sender, subscribers) = mpsc::channel();
        let shared = Arc::new(Shared { version, sessions, calls: AtomicUsize::new(0), subscribers: sender });
        let served = Arc::clone(&shared);
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let served = Arc::clone(&served);
                thread::spawn(move || served.serve(socket));
            }
        });
        Self { url, shared, subscribers }
    }

    pub fn subscriber(&self) -> Stream {
        self.subscribers.recv_timeout(limit()).expect("the daemon to subscribe")
    }

    pub fn calls(&self) -> usize {
        self.shared.calls.load(Ordering::Relaxed)
    }
}

impl Shared {
    fn serve(&self, mut socket: TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let mut lines = BufReader::new(socket.try_clone()?).lines().map_while(Result::ok);
        while let Some(request) = lines.next() {
            lines.find(String::is_empty);
            self.calls.fetch_add(1, Ordering::Relaxed);
            let target = request.split(' ').nth(1).unwrap_or_default();
            let (path, query) = target.split_once('?').unwrap_or((target, ""));
            if path.ends_with("/event") {
                socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n: connected\n\n")?;
                let types = query.split('&').filter_map(|pair| pair.strip_prefix("types=")).map(str::to_owned);
                let _ = self.subscribers.send(Stream { types: types.collect(), sockets: vec![socket] });
                break;
            }
            let (status, body) = self.answer(path).map_or(("404 Not Found", String::new()), |body| ("200 OK", body));
            socket
                .write_all(format!("HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        }
        Ok(())
    }

    fn answer(&self, path: &str) -> Option<String> {
        let body = match (self.version, path) {
            (Version::One, "/global/health") | (Version::Two, "/api/info") => json!({"version": self.version.number()}),
            (Version::One, "/experimental/session" | "/permission" | "/question") => json!([]),
            (Version::One, "/session/status") => json!({}),
            (Version::Two, "/api/session/active") => json!({"data": {}}),
            (Version::Two, "/api/debug/location") => json!([]),
            _ => return self.sessions.get(path.split_once("/session/")?.1).cloned(),
        };
        Some(body.to_string())
    }
}

pub struct Stream {
    /// The event types that were asked for.
    pub types: Vec<String>,
    sockets: Vec<TcpStream>,
}

pub struct Played {
    /// Each alert that is due, with when its event was sent.
    pub due: Vec<(String, Millis)>,
    pub took: Millis,
}

impl Stream {
    pub fn play(&mut self, lines: &[Line]) -> Played {
        let (start, mut due) = (now(), Vec::new());
        for batch in lines.chunk_by(|left, right| left.at.floor() == right.at.floor()) {
            let bytes: String = batch.iter().flat_map(|line| ["data: ", &line.json, "\n\n"]).collect();
            sleep_until(start + batch[0].at.floor());
            due.extend(batch.iter().filter_map(|line| Some((line.alert.clone()?, now()))));
            self.sockets.iter_mut().for_each(|socket| socket.write_all(bytes.as_bytes()).expect("an open stream"));
        }
        Played { due, took: now() - start }
    }

    /// A thread that is sent the same bytes. It gives its CPU time once the stream is dropped.
    pub fn add_reader(&mut self, read: fn(&str)) -> JoinHandle<Millis> {
        let listener = listen();
        let socket = listener.local_addr().and_then(TcpStream::connect).expect("a loopback connection");
        socket.set_nodelay(true).expect("a TCP socket");
        self.sockets.push(socket);
        let lines = BufReader::new(listener.accept().expect("the connection").0).lines().map_while(Result::ok);
        thread::spawn(move || cpu_of(|| lines.for_each(|line| line.strip_prefix("data: ").into_iter().for_each(read))))
    }
}

fn listen() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").expect("a free port")
}

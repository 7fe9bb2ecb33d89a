//! A bare client of a real opencode: 1.x's `serve`, or 2.x's shared service.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use loopbell_tests::process::{free_port, read_text};
use loopbell_tests::script::{self, Step};
use loopbell_tests::wait::{limit, wait_some};
use loopbell_tests::{Project, Sandbox, Version};
use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value, json};
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;

use crate::RUNTIME;
use crate::figures::{Millis, millis, now};
use crate::notifier::Notifier;

pub const LOOP_ENDED: &str = "Loop ended";

pub struct Event {
    /// When its line arrived.
    pub at: Millis,
    pub json: String,
    /// Without 1.x's envelope.
    inner: Value,
}

impl Event {
    pub fn parse(at: Millis, json: &str) -> Self {
        let mut outer: Value = serde_json::from_str(json).expect("an event in JSON");
        let inner = outer.get_mut("payload").map(Value::take).unwrap_or(outer);
        Self { at, json: json.to_owned(), inner }
    }

    pub fn kind(&self) -> &str {
        self.inner["type"].as_str().unwrap_or_default()
    }

    pub fn data(&self) -> &Value {
        self.inner.get("properties").unwrap_or(&self.inner["data"])
    }

    /// The id of the ask that it raises.
    pub fn ask(&self) -> Option<&str> {
        self.data()["id"].as_str().filter(|_| self.kind() == "permission.asked")
    }

    pub fn ends_loop(&self) -> bool {
        self.kind() == "session.execution.succeeded"
            || (self.kind() == "session.status" && self.data()["status"]["type"] == "idle")
    }
}

pub struct Opencode {
    pub version: Version,
    client: reqwest::Client,
    pub url: String,
    password: String,
    directory: String,
}

impl Opencode {
    pub fn start(version: Version, sandbox: &Sandbox, project: &Project) -> Self {
        let mut serve = sandbox.command("opencode");
        serve.arg("serve").current_dir(&project.directory);
        let (url, password, health) = if version == Version::One {
            let port = free_port().to_string();
            sandbox.start("opencode", serve.args(["--hostname", "127.0.0.1", "--port", &port]));
            (format!("http://127.0.0.1:{port}"), String::new(), "/global/health")
        } else {
            sandbox.start("opencode", serve.arg("--service"));
            let file = sandbox.home().join(".local/state/opencode/service.json");
            let service: Value = wait_some("the service", || serde_json::from_str(&read_text(&file)).ok());
            (text(&service["url"]), text(&service["password"]), "/api/info")
        };
        #[allow(deprecated, reason = "it is the provider that the product is built with")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().expect("an HTTP client");
        let opencode = Self { version, client, url, password, directory: project.directory.clone() };
        wait_some("opencode to answer", || {
            send(opencode.request(Method::GET, health).timeout(Duration::from_secs(1))).ok()
        });
        opencode
    }

    /// Follows the event stream. With a notifier, it announces each loop's end before it does anything else.
    pub fn subscribe(&self, notifier: Option<Notifier>) -> Events {
        let response = send(self.request(Method::GET, self.pick("/global/event", "/api/event"))).expect("the stream");
        let body = StreamReader::new(response.bytes_stream().map_err(io::Error::other));
        let mut lines = FramedRead::new(body, LinesCodec::new());
        let (sender, receiver) = mpsc::channel();
        RUNTIME.spawn(async move {
            while let Some(Ok(line)) = lines.next().await {
                let Some(event) = line.strip_prefix("data: ").map(|json| Event::parse(now(), json)) else { continue };
                if let Some(notifier) = notifier.as_ref().filter(|_| event.ends_loop()) {
                    notifier.show(&format!("{LOOP_ENDED} at {}.", event.at)).await;
                }
                let _ = sender.send(event);
            }
        });
        let mut events = Events { receiver, seen: Vec::new() };
        events.until(|event| event.kind() == "server.connected");
        events
    }

    pub fn new_session(&self) -> String {
        let body = self.pick(json!({}), json!({"location": {"directory": self.directory}}));
        let session: Value = serde_json::from_str(&self.post(self.sessions(), &body)).expect("a session");
        text(self.pick(&session["id"], &session["data"]["id"]))
    }

    /// The session, in the JSON that the API gives.
    pub fn describe(&self, session: &str) -> String {
        body_of(self.request(Method::GET, &format!("{}/{session}", self.sessions())))
    }

    pub fn prompt(&self, session: &str, steps: &[Step]) {
        self.send_prompt(session, &script::prompt("Tidy the notes", steps));
    }

    pub fn send_prompt(&self, session: &str, text: &str) {
        let (action, body) = self.pick(
            ("prompt_async", json!({"parts": [{"type": "text", "text": text}]})),
            ("prompt", json!({"text": text})),
        );
        self.post(&format!("{}/{session}/{action}", self.sessions()), &body);
    }

    pub fn approve(&self, session: &str, ask: &str) {
        let (scope, field) = self.pick((String::new(), "reply"), (format!("/api/session/{session}"), "decision"));
        self.post(&format!("{scope}/permission/{ask}/reply"), &json!({field: "once"}));
    }

    pub fn sessions(&self) -> &'static str {
        self.pick("/session", "/api/session")
    }

    pub fn pick<T>(&self, one: T, two: T) -> T {
        if self.version == Version::One { one } else { two }
    }

    pub fn post(&self, path: &str, body: &Value) -> String {
        body_of(self.request(Method::POST, path).json(body))
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.url));
        match self.version {
            Version::One => request.query(&[("directory", &self.directory)]),
            Version::Two => request.basic_auth("opencode", Some(&self.password)),
        }
    }
}

pub struct Events {
    receiver: Receiver<Event>,
    pub seen: Vec<Event>,
}

impl Events {
    pub fn until(&mut self, wanted: impl Fn(&Event) -> bool) -> &Event {
        let give_up = now() + millis(limit());
        loop {
            let event = self.receiver.recv_timeout(limit()).expect("an event from opencode");
            assert!(event.at < give_up, "opencode did not send the event; its last was {}", event.json);
            let found = wanted(&event);
            self.seen.push(event);
            if found {
                return &self.seen[self.seen.len() - 1];
            }
        }
    }

    /// The next ask's id, and when it arrived.
    pub fn next_ask(&mut self) -> (String, Millis) {
        let event = self.until(|event| event.ask().is_some());
        (text(&event.data()["id"]), event.at)
    }

    /// Waits for a pause in the stream, and takes all that was seen.
    pub fn take(&mut self) -> Vec<Event> {
        self.seen.extend(std::iter::from_fn(|| self.receiver.recv_timeout(Duration::from_millis(500)).ok()));
        std::mem::take(&mut self.seen)
    }
}

fn send(request: RequestBuilder) -> reqwest::Result<Response> {
    RUNTIME.block_on(async { request.send().await?.error_for_status() })
}

pub fn body_of(request: RequestBuilder) -> String {
    let response = send(request.timeout(limit())).expect("an answer from opencode");
    RUNTIME.block_on(response.text()).expect("the whole answer")
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text")).to_owned()
}

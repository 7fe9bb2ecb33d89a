//! An OpenAI-compatible chat endpoint on loopback that plays scripts and remembers what it was sent.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::script::{self, Call, Step, say};
use crate::wait::wait_some;

const WORD_GAP: Duration = Duration::from_millis(2);
/// opencode 2 takes a summary only if it follows its template.
const SUMMARY_HEADING: &str = "## Objective";

/// One request from opencode.
#[derive(Clone, Debug)]
pub struct Conversation {
    /// Each message's role and text, oldest first.
    pub messages: Vec<(String, String)>,
    /// Empty when opencode only wants a title.
    pub tools: Vec<String>,
    /// Of each of the tools.
    pub descriptions: Vec<String>,
    /// The URL of each image and PDF in the messages.
    pub images: Vec<String>,
    pub model: String,
    /// The reasoning effort, which a variant sets; empty if there is none.
    pub effort: String,
}

impl Conversation {
    fn parse(request: &Value) -> Self {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let message = |message: &Value| {
            let parts: Vec<_> = list(&message["content"]).iter().map(|part| text(&part["text"])).collect();
            (text(&message["role"]), text(&message["content"]) + &parts.join("\n"))
        };
        let parts = list(&request["messages"]).into_iter().flat_map(|message| list(&message["content"]));
        Self {
            images: parts
                .filter_map(|part| {
                    part["image_url"]["url"].as_str().or(part["file"]["file_data"].as_str()).map(str::to_owned)
                })
                .collect(),
            model: text(&request["model"]),
            effort: text(&request["reasoning_effort"]),
            messages: list(&request["messages"]).iter().map(message).collect(),
            tools: list(&request["tools"]).iter().map(|tool| text(&tool["function"]["name"])).collect(),
            descriptions: list(&request["tools"]).iter().map(|tool| text(&tool["function"]["description"])).collect(),
        }
    }

    #[track_caller]
    pub fn description(&self, tool: &str) -> &str {
        &self.descriptions[self.tools.iter().position(|name| name == tool).expect("a tool that is offered")]
    }

    pub fn said_by(&self, role: &str) -> impl DoubleEndedIterator<Item = &str> {
        self.messages.iter().filter(move |(author, _)| author == role).map(|(_, text)| text.as_str())
    }

    /// How many turns the model has taken since the newest user message that `counts`.
    pub fn turns_since(&self, counts: impl Fn(&str) -> bool) -> usize {
        let since = self.messages.iter().rev().take_while(|(role, text)| !(role == "user" && counts(text)));
        since.filter(|(role, _)| role == "assistant").count()
    }

    /// The step of the newest script that is due, if there is a script.
    pub fn scripted(&self) -> Option<Step> {
        if self.said_by("user").next_back().is_some_and(|asked| asked.contains(SUMMARY_HEADING)) {
            return Some(say(&format!("{SUMMARY_HEADING}\n- Go on.")));
        }
        let (title, steps) = self.said_by("user").rev().find_map(script::parse)?;
        if self.tools.is_empty() {
            return Some(say(title));
        }
        let turn = self.turns_since(|text| script::parse(text).is_some());
        steps.into_iter().nth(turn)
    }
}

#[derive(Default)]
struct Memory {
    requests: Vec<Conversation>,
    holding: HashSet<String>,
    released: HashSet<String>,
    closed: bool,
}

struct Shared {
    decide: Box<dyn Fn(&Conversation) -> Step + Send + Sync>,
    memory: Mutex<Memory>,
    changed: Condvar,
}

pub struct Model {
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Model {
    /// The provider key in opencode's settings. loopbell must never show it.
    pub const KEY: &str = "sk-scripted-secret";

    /// A model that plays the script in each prompt: see [`script::prompt`].
    pub fn scripted() -> Self {
        Self::deciding(|conversation| conversation.scripted().unwrap_or_else(|| say("Noted.")))
    }

    pub fn deciding(decide: impl Fn(&Conversation) -> Step + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let address = listener.local_addr().expect("the port");
        let shared = Arc::new(Shared { decide: Box::new(decide), memory: Mutex::default(), changed: Condvar::new() });
        let server = shared.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !server.memory().closed) {
                let server = server.clone();
                thread::spawn(move || server.serve(stream));
            }
        });
        Self { address, shared }
    }

    pub fn url(&self) -> String {
        format!("http://{}/v1", self.address)
    }

    /// Waits for a request with a message from `role` that holds `text`, and gives the newest one.
    #[track_caller]
    pub fn heard(&self, role: &str, text: &str) -> Conversation {
        wait_some(&format!("the model to hear {text:?} from the {role}"), || {
            let memory = self.shared.memory();
            let mut turns = memory.requests.iter().rev().filter(|request| !request.tools.is_empty());
            turns.find(|request| request.said_by(role).any(|message| message.contains(text))).cloned()
        })
    }

    /// Waits until a session has reached the held step of this name.
    #[track_caller]
    pub fn reached(&self, name: &str) {
        wait_some(&format!("the step {name:?}"), || self.shared.memory().holding.get(name).cloned());
    }

    pub fn release(&self, name: &str) {
        self.shared.memory().released.insert(name.to_owned());
        self.shared.changed.notify_all();
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.shared.memory().closed = true;
        self.shared.changed.notify_all();
        // Wakes the listener, so that it sees that it is closed.
        let _ = TcpStream::connect(self.address);
    }
}

impl Shared {
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let conversation = Conversation::parse(&read_body(&stream)?);
        let mut step = (self.decide)(&conversation);
        let number = {
            let mut memory = self.memory();
            memory.requests.push(conversation.clone());
            memory.requests.len()
        };
        let (status, kind, body) = loop {
            match step {
                Step::Held(name, next) => {
                    self.hold(&name);
                    step = *next;
                }
                Step::Count(words, pauses) => return self.count(stream, words, &pauses, &conversation),
                Step::Overloaded(reason, next) if self.memory().released.contains(&reason) => step = *next,
                Step::Overloaded(reason, _) => break refusal("429 Too Many Requests\r\nretry-after: 4", &reason),
                Step::Fail(reason) => break refusal("401 Unauthorized", &reason),
                Step::Reply(text, calls) => {
                    break ("200 OK", "text/event-stream", events(number, &text, &calls, &conversation));
                }
            }
        };
        let length = body.len();
        let head = format!("HTTP/1.1 {status}\r\ncontent-type: {kind}\r\ncontent-length: {length}\r\n");
        stream.write_all(format!("{head}connection: close\r\n\r\n{body}").as_bytes())
    }

    fn hold(&self, name: &str) {
        let mut memory = self.memory();
        memory.holding.insert(name.to_owned());
        drop(self.changed.wait_while(memory, |memory| !memory.closed && !memory.released.contains(name)));
    }

    fn count(
        &self,
        mut stream: TcpStream,
        words: usize,
        pauses: &[(usize, String)],
        asked: &Conversation,
    ) -> io::Result<()> {
        let piece = |delta: Value| format!("data: {}\n\n", json!({"choices": [{"index": 0, "delta": delta}]}));
        stream.set_nodelay(true)?;
        stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n")?;
        stream.write_all(piece(json!({"role": "assistant", "reasoning_content": script::THOUGHT})).as_bytes())?;
        let mut due = Instant::now();
        for number in 1..=words {
            stream.write_all(piece(json!({"content": script::counted_word(number)})).as_bytes())?;
            if let Some((_, name)) = pauses.iter().find(|(after, _)| *after == number) {
                self.hold(name);
                due = Instant::now();
            }
            due += WORD_GAP;
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        stream.write_all(events(0, "", &[], asked).as_bytes())
    }
}

fn refusal(status: &'static str, reason: &str) -> (&'static str, &'static str, String) {
    (status, "application/json", json!({"error": {"message": reason}}).to_string())
}

fn read_body(stream: &TcpStream) -> io::Result<Value> {
    let mut reader = BufReader::new(stream);
    let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let lengths = head.filter_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = vec![0; lengths.last().unwrap_or(0)];
    reader.read_exact(&mut body)?;
    Ok(serde_json::from_slice(&body)?)
}

fn events(number: usize, text: &str, calls: &[Call], conversation: &Conversation) -> String {
    let tools: Vec<_> = conversation.tools.iter().map(String::as_str).collect();
    let call = |(index, call): (usize, &Call)| {
        let (name, arguments) = call.spelled_for(&tools);
        let function = json!({"name": name, "arguments": arguments.to_string()});
        let id = format!("call_{number}_{index}");
        json!({"tool_calls": [{"index": index, "id": id, "type": "function", "function": function}]})
    };
    let deltas = [json!({"role": "assistant", "content": text})].into_iter().chain(calls.iter().enumerate().map(call));
    let finish = if calls.is_empty() { "stop" } else { "tool_calls" };
    let last = json!({
        "choices": [{"index": 0, "delta": {}, "finish_reason": finish}],
        "usage": {"prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000},
    });
    let chunks = deltas.map(|delta| json!({"choices": [{"index": 0, "delta": delta}]})).chain([last]);
    chunks.map(|chunk| chunk.to_string()).chain(["[DONE]".to_owned()]).map(|data| format!("data: {data}\n\n")).collect()
}

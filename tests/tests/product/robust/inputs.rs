//! Well-formed messages, and the ways to spoil them.

use std::io::{self, Write};

use loopbell_tests::Version;
use serde_json::{Value, json};

pub const MIB: usize = 1 << 20;

pub fn line(value: &Value) -> Vec<u8> {
    format!("{value}\n").into_bytes()
}

fn odd_values() -> Vec<Value> {
    let odd =
        json!([null, true, -1, u32::MAX, u64::MAX, 1e308, "", "\0\u{1b}\u{202e}", "笔".repeat(2_000), [[null]], {}]);
    odd.as_array().cloned().unwrap_or_default()
}

/// The message with each of its parts, in turn, replaced by each odd value.
pub fn mutations(message: &Value) -> Vec<Value> {
    fn pointers(value: &Value, at: String) -> Vec<String> {
        let members = value.as_object().into_iter().flatten().map(|(name, part)| (name.clone(), part));
        let items = value.as_array().into_iter().flatten().enumerate().map(|(index, part)| (index.to_string(), part));
        let parts: Vec<_> =
            members.chain(items).flat_map(|(name, part)| pointers(part, format!("{at}/{name}"))).collect();
        [vec![at], parts].concat()
    }
    let replaced = |pointer: &str, odd| {
        let mut copy = message.clone();
        *copy.pointer_mut(pointer).expect("a part of the message") = odd;
        copy
    };
    let pointers = pointers(message, String::new());
    pointers.iter().flat_map(|pointer| odd_values().into_iter().map(|odd| replaced(pointer, odd))).collect()
}

/// The line cut short at each byte, with each byte replaced, and nested past any stack.
pub fn damaged(text: &str) -> Vec<Vec<u8>> {
    let bytes = text.as_bytes();
    let cut = (0..bytes.len()).map(|end| bytes[..end].to_vec());
    let replaced = (0..bytes.len()).map(|at| [&bytes[..at], &[b"\xff\0\"\\"[at % 4]], &bytes[at + 1..]].concat());
    let nested = format!("{}:{}", text.split(':').next().unwrap_or_default(), "[".repeat(100_000)).into_bytes();
    cut.chain(replaced).chain([nested]).map(|line| [line, vec![b'\n']].concat()).collect()
}

/// Small as text, and gigabytes once parsed.
pub fn crowd() -> String {
    format!("[{}0]", r#"{"a":0},"#.repeat(2 * MIB))
}

/// A line that does not end.
pub fn send_endless(to: &mut impl Write, bytes: usize) -> io::Result<()> {
    let block = vec![b'a'; MIB];
    (0..bytes / MIB).try_for_each(|_| to.write_all(&block))
}

/// What a server says: the truth where the daemon needs it to go on, and otherwise each odd value in turn.
pub fn answer(version: Version, path: &str, call: usize) -> Value {
    match (version, path.split('?').next().unwrap_or_default()) {
        (Version::One, "/global/health") | (Version::Two, "/api/info") => json!({"version": version.number()}),
        (_, "/global/health" | "/api/info") => Value::Null,
        (_, "/session/status") => json!({}),
        (_, "/api/session/active") => json!({"data": {}}),
        _ => {
            let odd = odd_values();
            let value = odd[call % odd.len()].clone();
            if call.is_multiple_of(2) { value } else { json!({"data": value}) }
        }
    }
}

fn event(version: Version, directory: &str, kind: &str, data: Value) -> Value {
    match version {
        Version::One => json!({"type": kind, "properties": data}),
        Version::Two => json!({"type": kind, "data": data, "location": {"directory": directory}}),
    }
}

/// They start a session with this title, which shows that all before them was read.
pub fn last_events(version: Version, directory: &str, title: &str) -> Vec<Value> {
    let id = format!("ses_{}", title.replace(' ', "_"));
    let info = json!({"id": id, "sessionID": id, "title": title, "directory": directory});
    let (created, started) = match version {
        Version::One => (json!({"info": info}), "session.status"),
        Version::Two => (info, "session.execution.started"),
    };
    let busy = json!({"sessionID": id, "status": {"type": "busy"}});
    vec![event(version, directory, "session.created", created), event(version, directory, started, busy)]
}

/// Every mutation of each event of a turn. The whole event follows its mutations, so that the turn goes on.
pub fn events(version: Version, directory: &str) -> Vec<Value> {
    let turn = if version == Version::One { turn_1(directory) } else { turn_2(directory) };
    let mutated = turn.into_iter().flat_map(|(kind, mut data)| {
        data["sessionID"] = "ses_1".into();
        let whole = event(version, directory, kind, data);
        [mutations(&whole), vec![whole]].concat()
    });
    // An ask is read once under each id.
    let renumbered = |(number, event): (usize, Value)| event.to_string().replace("_FRESH", &format!("_{number:026x}"));
    mutated.enumerate().map(|event| serde_json::from_str(&renumbered(event)).expect("JSON")).collect()
}

fn turn_1(directory: &str) -> Vec<(&'static str, Value)> {
    let part = |mut part: Value| {
        part["sessionID"] = "ses_1".into();
        ("message.part.updated", json!({"part": part}))
    };
    let info = json!({"id": "ses_1", "parentID": "ses_1", "projectID": "p", "directory": directory, "title": "a",
                      "tokens": {"input": 1}, "cost": 1});
    let input = json!({"filePath": "a.txt", "oldString": "one", "newString": "two"});
    let metadata = json!({"filepath": "a.txt", "diff": "@@ -1 +1 @@\n-one\n+two\n"});
    let question = json!({"question": "a", "options": [{"label": "b"}]});
    vec![
        ("session.created", json!({"info": info})),
        ("session.status", json!({"status": {"type": "retry", "attempt": 1, "message": "a", "next": 1}})),
        ("todo.updated", json!({"todos": [{"content": "a", "status": "pending"}]})),
        ("message.updated", json!({"info": {"id": "msg_1", "sessionID": "ses_1", "role": "assistant"}})),
        ("message.part.delta", json!({"delta": "a"})),
        part(json!({"type": "step-start", "snapshot": "0123abcd"})),
        part(json!({"type": "text", "text": "a", "time": {"end": 1}})),
        part(json!({"type": "tool", "callID": "c", "tool": "edit", "state": {"status": "running", "input": input}})),
        (
            "permission.asked",
            json!({"id": "per_FRESH", "permission": "edit", "patterns": ["a.txt"], "metadata": metadata,
                   "tool": {"messageID": "msg_1", "callID": "c"}}),
        ),
        ("permission.replied", json!({"requestID": "per_1", "reply": "always"})),
        ("question.asked", json!({"id": "que_FRESH", "questions": [question]})),
        part(json!({"type": "step-finish", "snapshot": "4567abcd"})),
        part(json!({"type": "patch", "files": ["a.txt"]})),
        ("session.error", json!({"error": {"name": "APIError", "data": {"message": "a"}}})),
        ("session.status", json!({"status": {"type": "idle"}})),
        ("session.deleted", json!({"info": {"id": "ses_1"}})),
    ]
}

fn turn_2(directory: &str) -> Vec<(&'static str, Value)> {
    let input = json!({"path": "a.txt", "oldString": "one", "newString": "two"});
    let metadata = json!({"files": [{"file": "a.txt", "patch": "@@ -1 +1 @@\n-one\n+two\n"}]});
    let field = json!({"key": "a", "type": "string", "title": "a", "options": [{"label": "b", "value": "b"}]});
    vec![
        ("session.created", json!({"parentID": "ses_1", "title": "a", "location": {"directory": directory}})),
        ("session.execution.started", json!({})),
        ("session.inbox.enqueued", json!({"inboxID": "i", "item": {"type": "user", "payload": {"text": "a"}}})),
        ("session.retry.scheduled", json!({"attempt": 1, "error": {"message": "a"}})),
        ("session.usage.updated", json!({"tokens": {"input": 1, "output": 1}, "cost": 1})),
        ("session.step.started", json!({"snapshot": "0123abcd"})),
        ("session.text.delta", json!({"delta": "a"})),
        ("session.text.ended", json!({"text": "a"})),
        ("session.tool.input.started", json!({"id": "c", "name": "edit"})),
        ("session.tool.called", json!({"id": "c", "input": input})),
        (
            "permission.asked",
            json!({"id": "per_FRESH", "action": "edit", "resources": ["a.txt"], "metadata": metadata,
                   "source": {"id": "c", "messageID": "msg_1"}}),
        ),
        ("form.created", json!({"form": {"id": "frm_FRESH", "sessionID": "ses_1", "fields": [field]}})),
        ("shell.created", json!({"info": {"id": "sh_1", "file": "out", "metadata": {"sessionID": "ses_1"}}})),
        ("session.step.ended", json!({"snapshot": "4567abcd", "files": ["a.txt"]})),
        ("session.execution.failed", json!({"error": {"message": "a"}})),
        ("session.deleted", json!({})),
    ]
}

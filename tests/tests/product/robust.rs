//! Malformed and oversized input on every way into a real daemon, under a memory cap. None may crash or hang it.

mod inputs;
mod server;

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::sync::MutexGuard;

use loopbell_tests::process::Process;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::wait::{limit, wait_for};
use loopbell_tests::{Loopbell, Project, Sandbox, Version};
use serde_json::{Value, json};

use self::inputs::{MIB, crowd, damaged, events, last_events, mutations, send_endless};
use self::server::Server;
use crate::world::take_turn;

const MEMORY_CAP_KIB: usize = 768 << 10;
const LOG: &str = ".local/share/opencode/log/opencode.log";

struct Capped {
    daemon: Process,
    project: Project,
    loopbell: Loopbell,
    sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Capped {
    fn start() -> Self {
        let (_turn, sandbox) = (take_turn(), Sandbox::create());
        let (loopbell, project) = (Loopbell::install(&sandbox), Project::create(&sandbox, "shop"));
        project.write("a.txt", "one\n");
        write_file(&sandbox.home().join(LOG), "");
        let script = format!("ulimit -d {MEMORY_CAP_KIB} && exec loopbell daemon");
        let daemon = sandbox.start("daemon", sandbox.command("sh").args(["-c", &script]));
        loopbell.answers();
        Self { daemon, project, loopbell, sandbox, _turn }
    }

    fn connect(&self, socket: &str, hello: &Value) -> UnixStream {
        let mut stream = UnixStream::connect(self.sandbox.path(&format!("run/loopbell/{socket}.sock"))).unwrap();
        stream.set_write_timeout(Some(limit())).unwrap();
        stream.set_read_timeout(Some(limit())).unwrap();
        writeln!(stream, "{hello}").unwrap();
        stream
    }

    /// A task that panics takes only itself down, so the daemon's output is read too.
    #[track_caller]
    fn is_well(&self) {
        let output = self.sandbox.log("daemon");
        assert!(self.daemon.is_running() && output.is_empty(), "{output}");
        self.loopbell.status();
    }

    #[track_caller]
    fn hears_of(&self, title: &str) {
        wait_for(title, || {
            self.is_well();
            self.loopbell.status().sessions.iter().any(|session| session.title == title)
        });
    }

    /// The daemon may hang up at any point, so each gets a connection of its own.
    fn send_oversized(&self, socket: &str, hello: &Value, wrap: impl Fn(&str) -> String) {
        let _ = self.connect(socket, hello).write_all(format!("{}\n", wrap(&crowd())).as_bytes());
        assert!(send_endless(&mut self.connect(socket, hello), 100 * MIB).is_err(), "an endless line is cut off");
        let mut hoarders: Vec<_> = (0..30).map(|_| self.connect(socket, hello)).collect();
        let cut_off = hoarders.iter_mut().map(|stream| send_endless(stream, 30 * MIB)).filter(Result::is_err);
        assert!(cut_off.count() > 0, "unfinished lines cannot pile up");
        self.is_well();
    }
}

#[test]
fn the_api_socket() {
    let capped = Capped::start();
    let hello = json!({"protocol": 1, "build": "test", "pid": std::process::id(), "role": "command"});
    mutations(&hello).iter().for_each(|hello| drop(capped.connect("api", hello)));

    let directory = &capped.project.directory;
    let requests = [
        json!({"type": "detail", "id": "per_1"}),
        json!({"type": "patch", "id": "1"}),
        json!({"type": "answer", "ask": "per_1", "answer": {"type": "choices", "answers": [["a"]]}}),
        json!({"type": "pause", "seconds": 1}),
        json!({"type": "dismiss", "alert": "a"}),
        json!({"type": "mute", "on": true, "directory": directory}),
        json!({"type": "store", "key": ["app", "font"], "value": "Inter"}),
        json!({"type": "logs", "lines": 1, "filter": {"directory": directory, "session": "a", "tags": [], "text": "a"}}),
    ];
    let requests: Vec<_> = requests.iter().flat_map(mutations).collect();
    let stream = capped.connect("api", &hello);
    let mut replies = BufReader::new(&stream).lines().skip(1);
    for (id, request) in requests.iter().enumerate() {
        writeln!(&stream, "{}", json!({"id": id, "request": request})).unwrap();
        let reply: Value = serde_json::from_str(&replies.next().expect("a reply").unwrap()).unwrap();
        assert_eq!(reply["reply"]["id"], id, "{request}");
    }
    for line in damaged(&json!({"id": 1, "request": {"type": "state"}}).to_string()) {
        let _ = capped.connect("api", &hello).write_all(&line);
    }

    // A client that asks and never reads is left waiting, and nobody else is.
    let deaf = capped.connect("api", &hello);
    deaf.set_write_timeout(Some(std::time::Duration::from_secs(1))).unwrap();
    let asked =
        (0..1_000_000).take_while(|_| (&deaf).write_all(b"{\"id\":1,\"request\":{\"type\":\"state\"}}\n").is_ok());
    assert!(asked.count() < 1_000_000);
    capped.send_oversized("api", &hello, |crowd| format!(r#"{{"id":1,"request":{{"type":"state","more":{crowd}}}}}"#));
}

fn plugin_hello(version: Version, directory: &str) -> Value {
    let dialect = if version == Version::One { 1 } else { 2 };
    let pid = std::process::id();
    json!({"protocol": 1, "pid": pid, "instance": "a", "dialect": dialect, "role": "server", "directory": directory})
}

/// Connects as a plugin that answers every call.
fn plugin(capped: &Capped, version: Version) -> std::sync::mpsc::Sender<Vec<u8>> {
    let mut stream = capped.connect("bridge", &plugin_hello(version, &capped.project.directory));
    let (calls, (lines, outgoing)) =
        (BufReader::new(stream.try_clone().unwrap()), std::sync::mpsc::channel::<Vec<u8>>());
    let replies = lines.clone();
    std::thread::spawn(move || {
        let messages = calls.lines().map_while(Result::ok).filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        for (number, call) in messages.filter(|message| message["type"] == "call").enumerate() {
            let body = inputs::answer(version, call["path"].as_str().unwrap_or_default(), number);
            let _ =
                replies.send(inputs::line(&json!({"type": "reply", "id": call["id"], "status": 200, "body": body})));
        }
    });
    std::thread::spawn(move || outgoing.iter().try_for_each(|line| stream.write_all(&line)));
    lines
}

#[test]
fn the_bridge_socket() {
    let capped = Capped::start();
    let directory = &capped.project.directory;
    for version in [Version::One, Version::Two] {
        let input = json!({"filePath": "a.txt", "path": "a.txt", "oldString": "one", "newString": "two"});
        let patch = json!({"patchText": "*** Begin Patch\n*** Update File: a.txt\n@@\n-one\n+two\n*** End Patch"});
        let messages = [
            json!({"type": "before", "id": 1, "call": "c", "session": "ses_1", "tool": "edit", "input": input}),
            json!({"type": "before", "id": 2, "call": "d", "session": "ses_1", "tool": "apply_patch", "input": patch}),
            json!({"type": "after", "id": 3, "call": "c", "session": "ses_1"}),
            json!({"type": "pulse", "session": "ses_1"}),
            json!({"type": "reply", "id": 0, "status": 200, "body": {}}),
            json!({"type": "screen", "directory": directory, "session": "ses_1", "activeAt": 1, "shared": false,
                   "history": ["ses_1"], "focused": false, "autoApproves": false}),
        ];
        let title = format!("After {version:?}");
        let events = [events(version, directory), last_events(version, directory, &title)].concat();
        let events = events.into_iter().map(|event| json!({"type": "event", "event": event}));
        let plugin = plugin(&capped, version);
        for message in messages.iter().flat_map(mutations).chain(events) {
            plugin.send(inputs::line(&message)).unwrap();
        }
        capped.hears_of(&title);
    }

    let hello = plugin_hello(Version::One, directory);
    mutations(&hello).iter().for_each(|hello| drop(capped.connect("bridge", hello)));
    for line in damaged(&json!({"type": "pulse", "session": "ses_1"}).to_string()) {
        let _ = capped.connect("bridge", &hello).write_all(&line);
    }
    capped.send_oversized("bridge", &hello, |crowd| format!(r#"{{"type":"event","event":{crowd}}}"#));
}

on_both_versions!(the_event_stream);

fn the_event_stream(version: Version) {
    let (capped, server) = (Capped::start(), Server::start(version));
    let directory = &capped.project.directory;
    capped.loopbell.configure(&format!("[[opencode.servers]]\nurl = {:?}", server.url));
    let envelope = |event: Value| match version {
        Version::One => json!({"directory": directory, "payload": event}),
        Version::Two => event,
    };
    let framed = |event: Value| [b"data: ", &inputs::line(&envelope(event))[..], b"\n"].concat();
    let last = |title| last_events(version, directory, title).into_iter().flat_map(framed).collect::<Vec<_>>();

    let mut stream = server.subscriber();
    events(version, directory).into_iter().try_for_each(|event| stream.write_all(&framed(event))).unwrap();
    for line in damaged(&format!("data: {}", envelope(json!({"type": "session.created"})))) {
        stream.write_all(&line).unwrap();
    }
    stream.write_all(&last("After malformed")).unwrap();
    capped.hears_of("After malformed");

    let _ = write!(stream, "data: {}\n\ndata: ", crowd());
    assert!(send_endless(&mut stream, 400 * MIB).is_err(), "an endless event is cut off");
    capped.is_well();
    server.answer_next_call_with(crowd());
    server.subscriber().write_all(&last("After oversized")).unwrap();
    capped.hears_of("After oversized");
}

#[test]
fn the_log() {
    let capped = Capped::start();
    let mut log = File::options().append(true).open(capped.sandbox.home().join(LOG)).unwrap();
    let line = |run: &str, rest: &str| format!("timestamp=2030-01-01T00:00:00.000Z level=INFO run={run} {rest}");
    let directory = &capped.project.directory;
    let samples = [
        format!("message=\"creating instance\" directory={directory}"),
        format!("message=created id=ses_1 parentID=ses_1 directory={directory} title=\"笔记 \\\"a\\\"\""),
        "message=loop session.id=ses_1 step=0".to_owned(),
        r#"message=asking id=per_0123456789abcdef permission=edit patterns="[\"笔记\"]""#.to_owned(),
        r#"message=process session.id=ses_1 error="\u12 \ud800""#.to_owned(),
    ];
    samples.iter().flat_map(|sample| damaged(&line("a", sample))).try_for_each(|line| log.write_all(&line)).unwrap();
    for filler in ["a=", "\"", "\\", " ", "a=\"\\\""] {
        writeln!(log, "{}", line("a", &filler.repeat(MIB / 2))).unwrap();
    }
    send_endless(&mut log, 64 * MIB).unwrap();
    let created = format!("message=created id=ses_last directory={directory} title=After");
    writeln!(log, "\n{}\n{}", line("b", &created), line("b", "message=loop session.id=ses_last step=0")).unwrap();
    capped.hears_of("After");
    capped.loopbell.ok(&["logs", "--all", "--no-follow"]);
}

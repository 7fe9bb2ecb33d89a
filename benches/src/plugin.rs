//! Stands in for the bridge plugin, since opencode's own time for an edit varies by more than recording adds.

use std::io::{BufRead, BufReader, Lines, Write};
use std::os::unix::net::UnixStream;

use loopbell_tests::wait::limit;
use loopbell_tests::{Project, Sandbox};
use serde_json::{Value, json};

use crate::texts;

pub struct Plugin {
    socket: UnixStream,
    lines: Lines<BufReader<UnixStream>>,
    last_hook: u64,
}

impl Plugin {
    /// Reports that many busy sessions, from `ses_0` on.
    pub fn connect(sandbox: &Sandbox, project: &Project, sessions: usize) -> Self {
        let socket = UnixStream::connect(sandbox.path("run/loopbell/bridge.sock")).expect("the daemon's socket");
        Self::over(socket, project, sessions)
    }

    /// The same, to a listener that releases every call at once and does nothing else.
    pub fn to_nothing(project: &Project) -> Self {
        let (socket, mut other) = UnixStream::pair().expect("sockets");
        let messages = BufReader::new(other.try_clone().expect("a socket")).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            let mut hooks = messages.filter_map(|line| serde_json::from_str::<Value>(&line).ok()?.get("id").cloned());
            hooks.try_for_each(|id| other.write_all(format!("{}\n", json!({"type": "release", "id": id})).as_bytes()))
        });
        Self::over(socket, project, 0)
    }

    fn over(socket: UnixStream, project: &Project, sessions: usize) -> Self {
        socket.set_read_timeout(Some(limit())).expect("a socket");
        let lines = BufReader::new(socket.try_clone().expect("a socket")).lines();
        let mut plugin = Self { socket, lines, last_hook: 0 };
        let (pid, directory) = (std::process::id(), &project.directory);
        plugin.send(&json!({
            "protocol": 1, "pid": pid, "instance": "bench", "dialect": 1, "role": "hooks", "directory": directory,
        }));
        for number in 0..sessions {
            let id = format!("ses_{number}");
            let created = json!({"info": {"id": id, "directory": directory, "title": texts::title(number)}});
            let busy = json!({"sessionID": id, "status": {"type": "busy"}});
            for (kind, properties) in [("session.created", created), ("session.status", busy)] {
                plugin.send(&json!({"type": "event", "event": {"type": kind, "properties": properties}}));
            }
        }
        plugin
    }

    /// Writes a file as the agent of `ses_0` does, between both hooks.
    pub fn write(&mut self, project: &Project, file: &str, text: &str) {
        let (call, input) =
            (format!("call_{}", self.last_hook), json!({"filePath": project.path(file), "content": text}));
        self.hook(json!({"type": "before", "call": call, "session": "ses_0", "tool": "write", "input": input}));
        project.write(file, text);
        self.hook(json!({"type": "after", "call": call, "session": "ses_0"}));
    }

    /// Waits until the daemon lets the tool call go on.
    pub fn hook(&mut self, mut message: Value) {
        self.last_hook += 1;
        message["id"] = self.last_hook.into();
        self.send(&message);
        let mut answers = self.lines.by_ref().map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
        assert!(answers.any(|answer| answer["type"] == "release"), "the daemon did not release the call");
    }

    pub fn send(&mut self, message: &Value) {
        self.socket.write_all(format!("{message}\n").as_bytes()).expect("a daemon that listens");
    }
}

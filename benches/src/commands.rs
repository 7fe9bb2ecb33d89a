//! Two costs that are paid often: `loopbell status` in a status line, and recording an agent's edit.

use std::io::{BufRead, BufReader, Lines, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

use loopbell_tests::wait::{limit, wait_on};
use loopbell_tests::{Loopbell, Project, Sandbox};
use serde_json::{Value, json};

use crate::Sizes;
use crate::figures::{Millis, Spread, print_heading, time};

const SESSIONS: usize = 10;
const FILE: &str = "notes.md";
const FILE_LINES: usize = 500;

pub fn run(sizes: &Sizes) {
    let sandbox = Sandbox::create();
    let loopbell = Loopbell::install(&sandbox);
    let project = Project::create(&sandbox, "notes");
    loopbell.start_daemon();
    let mut plugin = Plugin::connect(&sandbox, &project);
    loopbell.status_when("the sessions", |status| status.sessions.len() == SESSIONS);

    print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio");
    let (mut status, mut nothing) = (loopbell.command(&["status"]), sandbox.command("/bin/true"));
    let pairs = (0..sizes.runs).map(|_| (time_process(&mut status), time_process(&mut nothing)));
    print_row(&format!("`loopbell status` as a whole process, with {SESSIONS} sessions"), "`true`", pairs);

    let draft =
        |number: usize| format!("Draft {number} names each step in the order that it runs.\n").repeat(FILE_LINES);
    project.write(FILE, draft(0));
    let pairs = (1..=sizes.runs).map(|number| {
        let (text, call) = (draft(number), format!("call_{number}"));
        let recorded = time(|| {
            let input = json!({"filePath": project.path(FILE), "content": text});
            plugin.hook(json!({"type": "before", "call": call, "session": "ses_0", "tool": "write", "input": input}));
            project.write(FILE, &text);
            plugin.hook(json!({"type": "after", "call": call, "session": "ses_0"}));
        });
        (recorded, time(|| project.write("unrecorded.md", &text)))
    });
    print_row(
        &format!("A write of {FILE_LINES} lines, with the daemon's part of both hooks"),
        "the write alone",
        pairs,
    );
    wait_on("each edit to be recorded", || loopbell.changes(&[]).len(), |recorded| *recorded == sizes.runs);
}

fn time_process(command: &mut Command) -> Millis {
    time(|| assert!(command.output().is_ok_and(|output| output.status.success()), "{command:?} failed"))
}

fn print_row(what: &str, baseline: &str, pairs: impl Iterator<Item = (Millis, Millis)>) {
    let (ours, theirs): (Vec<_>, Vec<_>) = pairs.unzip();
    println!("| {what} | {} | {} |", ours.len(), Spread::of(ours).beside(baseline, Spread::of(theirs)));
}

/// Stands in for the bridge plugin, since opencode's own time for an edit varies by more than recording adds.
struct Plugin {
    socket: UnixStream,
    lines: Lines<BufReader<UnixStream>>,
    last_hook: u64,
}

impl Plugin {
    fn connect(sandbox: &Sandbox, project: &Project) -> Self {
        let socket = UnixStream::connect(sandbox.path("run/loopbell/bridge.sock")).expect("the daemon's socket");
        socket.set_read_timeout(Some(limit())).expect("a socket");
        let lines = BufReader::new(socket.try_clone().expect("a socket")).lines();
        let mut plugin = Self { socket, lines, last_hook: 0 };
        let (pid, directory) = (std::process::id(), &project.directory);
        plugin.send(&json!({
            "protocol": 1, "pid": pid, "instance": "bench", "dialect": 1, "role": "hooks", "directory": directory,
        }));
        for id in (0..SESSIONS).map(|number| format!("ses_{number}")) {
            let created = json!({"info": {"id": id, "directory": directory, "title": "Tidy the notes"}});
            let busy = json!({"sessionID": id, "status": {"type": "busy"}});
            for (kind, properties) in [("session.created", created), ("session.status", busy)] {
                plugin.send(&json!({"type": "event", "event": {"type": kind, "properties": properties}}));
            }
        }
        plugin
    }

    /// Waits until the daemon lets the tool call go on.
    fn hook(&mut self, mut message: Value) {
        self.last_hook += 1;
        message["id"] = self.last_hook.into();
        self.send(&message);
        let mut answers = self.lines.by_ref().map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
        assert!(answers.any(|answer| answer["type"] == "release"), "the daemon did not release the call");
    }

    fn send(&mut self, message: &Value) {
        self.socket.write_all(format!("{message}\n").as_bytes()).expect("a daemon that listens");
    }
}

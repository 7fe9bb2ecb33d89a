//! From Enter in the prompt window until opencode has accepted the prompt.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(loopbell_benches::options::runs(50, 5));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader, Lines, Write};
    use std::os::unix::net::UnixStream;

    use loopbell_benches::figures::{Millis, Spread, now, print_heading, time, verdict};
    use loopbell_benches::opencode::{Event, Events, Opencode};
    use loopbell_benches::texts;
    use loopbell_tests::script::{self, say};
    use loopbell_tests::wait::wait_for;
    use loopbell_tests::{Loopbell, Model, Project, Sandbox, Version};
    use serde_json::{Value, json};

    pub fn run(runs: usize) {
        print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target");
        for (version, bridged) in [(Version::One, false), (Version::One, true), (Version::Two, false)] {
            measure(version, bridged, runs);
        }
    }

    fn measure(version: Version, bridged: bool, runs: usize) {
        let (sandbox, model) = (Sandbox::create(), Model::scripted());
        version.set_up(&sandbox, &model);
        let (loopbell, project) = (Loopbell::install(&sandbox), Project::create(&sandbox, "notes"));
        loopbell.start_daemon();
        if bridged {
            loopbell.ok(&["setup"]);
        }
        let opencode = Opencode::start(version, &sandbox, &project);
        if version == Version::One && !bridged {
            loopbell.configure(&format!("[[opencode.servers]]\nurl = '{}'", opencode.url));
        }
        let mut events = opencode.subscribe(None);
        let [ours, theirs] = [(); 2].map(|()| opencode.new_session());
        for session in [&ours, &theirs] {
            opencode.prompt(session, &[say("Ready.")]);
            rest(&mut events);
        }
        loopbell.session_becomes(&ours, "done");

        let mut window = Window::connect(&sandbox);
        let (sent, bare) = Spread::of_pairs((0..runs).map(|run| {
            let text = script::prompt(&format!("See:\n{}\nTidy", texts::message(run)), &[say("Done.")]);
            let sent = time(|| window.send(run, &ours, &text));
            rest(&mut events);
            let bare = time(|| opencode.send_prompt(&theirs, &text));
            rest(&mut events);
            (sent, bare)
        }));
        let by_command = Spread::of(
            (0..runs.div_ceil(10)).map(|_| run_command(&sandbox, &project, &opencode, &theirs, &mut events)),
        );

        let what = format!("opencode {}, over {}", version.number(), if bridged { "the bridge" } else { "HTTP" });
        let within = verdict(sent.median - bare.median <= 10.0);
        println!("| {what} | {runs} | {} | 10 ms more: {within} |", sent.beside("a bare HTTP call", bare));
        let (name, times) =
            (opencode.pick("`opencode run --attach`", "`opencode run`"), by_command.median / sent.median);
        println!(
            "| {what} | {runs} | {} | 40x faster: {times:.0}x, {} |",
            sent.beside(name, by_command),
            verdict(times >= 40.0)
        );
    }

    fn rest(events: &mut Events) {
        events.until(Event::ends_loop);
        events.take();
    }

    /// Until the server announces the prompt, which is sooner than the command ends.
    fn run_command(
        sandbox: &Sandbox,
        project: &Project,
        opencode: &Opencode,
        session: &str,
        events: &mut Events,
    ) -> Millis {
        let mut command = sandbox.command("opencode");
        command
            .arg("run")
            .args(opencode.pick(vec!["--attach", &opencode.url, "--dir", &project.directory], Vec::new()));
        let began = now();
        let process =
            sandbox.start("run", command.args(["--session", session, "Tidy"]).current_dir(&project.directory));
        let accepted =
            events.until(|event| event.kind() == opencode.pick("message.updated", "session.inbox.enqueued")).at;
        rest(events);
        wait_for("the command to end", || !process.is_running());
        accepted - began
    }

    /// The tray app's standing connection to the daemon.
    struct Window {
        socket: UnixStream,
        replies: Lines<BufReader<UnixStream>>,
    }

    impl Window {
        fn connect(sandbox: &Sandbox) -> Self {
            let socket = UnixStream::connect(sandbox.path("run/loopbell/api.sock")).expect("the daemon's socket");
            let mut window = Self { replies: BufReader::new(socket.try_clone().expect("a socket")).lines(), socket };
            window.exchange(&json!({"protocol": 1, "build": "", "pid": std::process::id(), "role": "command"}));
            window
        }

        fn send(&mut self, number: usize, session: &str, text: &str) {
            let request = json!({
                "type": "prompt", "id": number.to_string(), "target": {"type": "session", "id": session}, "text": text,
                "pastes": [], "images": [], "delivery": {"type": "steer"}, "drop_undo": false,
            });
            let reply = self.exchange(&json!({"id": number, "request": request}));
            assert_eq!(reply["reply"]["result"]["Ok"]["session"], session, "{reply}");
        }

        fn exchange(&mut self, message: &Value) -> Value {
            self.socket.write_all(format!("{message}\n").as_bytes()).expect("a daemon that listens");
            serde_json::from_str(&self.replies.next().expect("a reply").expect("a line")).expect("JSON")
        }
    }
}

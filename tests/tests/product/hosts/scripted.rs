//! Hosts behind a stand-in for `wsl`: a real daemon, faulty installs, and one that says whatever the test writes.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::sync::MutexGuard;

use loopbell_tests::machine::write_program;
use loopbell_tests::process::{Finish, Process, Signal, read_text};
use loopbell_tests::product::programs;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::wait::{linger, wait_for, wait_on};
use loopbell_tests::{Loopbell, Sandbox};
use serde_json::{Value, json};

use super::{host, link_becomes};
use crate::world::take_turn;

/// Each distribution is a folder, which is its home. Its `PATH` has nothing but a shell.
const WSL: &str = r#"#!/bin/sh
[ "$1 $3" = "-d --exec" ] || exit 9
home=$TEST_SANDBOX/distributions/$2
[ -d "$home" ] || { echo "Error code: Wsl/Service/WSL_E_DISTRO_NOT_FOUND"; exit 1; }
shift 3
exec env -i TEST_SANDBOX="$TEST_SANDBOX" HOME="$home" PATH="$TEST_SANDBOX/shell" "$@"
"#;
const SCRIPTED: &str = r#"PATH=/usr/bin:/bin; tail --lines=+1 --follow --pid=$$ ~/says & exec cat >>~/heard"#;
const BUILD: &str = env!("CARGO_PKG_VERSION");

struct Bench {
    daemon: Process,
    loopbell: Loopbell,
    sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

fn greeting(build: &str) -> String {
    format!("loopbell-link {BUILD}\n{}", json!({"protocol": 1, "build": build, "pid": 4242, "role": "daemon"}))
}

impl Bench {
    fn start() -> Self {
        let (_turn, sandbox) = (take_turn(), Sandbox::create());
        write_program(&sandbox.path("bin/wsl"), WSL);
        write_program(&sandbox.path("shell/sh"), "#!/bin/sh\nexec /bin/sh \"$@\"\n");
        // A list of chats would start any opencode that is on it.
        sandbox.set("PATH", "/usr/bin:/bin");
        sandbox.put_first_on_path(&sandbox.path("bin"));
        let loopbell = Loopbell::install(&sandbox);
        Self { daemon: loopbell.start_daemon(), loopbell, sandbox, _turn }
    }

    fn install(&self, name: &str, script: &str) {
        let program = self.sandbox.path(&format!("distributions/{name}/.local/bin/loopbell"));
        write_program(&program, &format!("#!/bin/sh\n{script}\n"));
    }

    fn says(&self, line: impl std::fmt::Display) {
        let file = File::options().create(true).append(true).open(self.sandbox.path("distributions/rogue/says"));
        file.unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    fn publishes(&self, state: &Value) {
        let mut update = state.clone();
        update["type"] = "state".into();
        self.says(json!({"update": update}));
    }

    /// Waits for the latest request of this type.
    #[track_caller]
    fn hears(&self, kind: &str) -> Value {
        let latest = || {
            let heard = read_text(self.sandbox.path("distributions/rogue/heard"));
            let mut lines = heard.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            lines.rfind(|line| line["request"]["type"] == kind).unwrap_or_default()
        };
        wait_on(&format!("a request to {kind}"), latest, |line| !line.is_null())
    }

    #[track_caller]
    fn answers(&self, kind: &str, reply: Value) {
        self.says(json!({"reply": {"id": self.hears(kind)["id"], "result": {"Ok": reply}}}));
    }

    /// Asks as a window does.
    fn reply_to(&self, request: Value) -> Value {
        let mut daemon = UnixStream::connect(self.sandbox.path("run/loopbell/api.sock")).unwrap();
        let hello = json!({"protocol": 1, "build": BUILD, "pid": std::process::id(), "role": "command"});
        writeln!(daemon, "{hello}\n{}", json!({"id": 1, "request": request})).unwrap();
        let reply = BufReader::new(daemon).lines().nth(1).unwrap().unwrap();
        serde_json::from_str::<Value>(&reply).unwrap()["reply"]["result"]["Ok"].take()
    }

    fn lose_link(&self) {
        self.install("rogue", "exit 1");
        self.sandbox.running("tail", &[]).iter().for_each(|link| link.signal(Signal::Term));
    }

    fn state(&self) -> Value {
        self.loopbell.run(&["status", "--json"]).json()
    }

    /// In a session here, as a bridge of this role would.
    fn raise_ask(&self, role: &str, session: &str) {
        let mut bridge = UnixStream::connect(self.sandbox.path("run/loopbell/bridge.sock")).unwrap();
        let (pid, directory) = (std::process::id(), self.sandbox.home());
        let event = |kind, properties| json!({"type": "event", "event": {"type": kind, "properties": properties}});
        let asked = json!({"id": "per_1", "sessionID": session, "permission": "bash", "patterns": ["ls"], "metadata": {"command": "ls"}});
        for line in [
            json!({"protocol": 1, "pid": pid, "instance": "a", "dialect": 1, "role": role, "directory": directory}),
            event("session.created", json!({"info": {"id": session, "directory": directory, "title": "Twin"}})),
            event("session.status", json!({"sessionID": session, "status": {"type": "busy"}})),
            event("permission.asked", asked),
        ] {
            writeln!(bridge, "{line}").unwrap();
        }
        let mut log = File::create(self.sandbox.path("logs/bridge")).unwrap();
        std::thread::spawn(move || {
            for line in BufReader::new(&bridge).lines().map_while(Result::ok) {
                let _ = writeln!(log, "{line}");
                // It has nothing to catch up on.
                let call: Value = serde_json::from_str(&line).unwrap_or_default();
                if call["method"] == "GET" {
                    let _ =
                        writeln!(&bridge, "{}", json!({"type": "reply", "id": call["id"], "status": 200, "body": []}));
                }
            }
        });
    }

    /// Raises an ask here, and adds a host that has the very same state. Gives that state.
    fn with_a_twin(&self) -> Value {
        self.raise_ask("hooks", "ses_1");
        let state = wait_on("the alert here", || self.state(), |state| state["alerts"][0].is_object());
        self.add_host_with(&state);
        state
    }

    fn add_host_with(&self, state: &Value) {
        self.install("rogue", SCRIPTED);
        self.says(greeting(BUILD));
        self.publishes(state);
        self.loopbell.ok(&["host", "add", "--wsl", "rogue"]);
    }

    fn events(&self, log: &str, kind: &str) -> Vec<Value> {
        self.sandbox.json_log(log).into_iter().filter(|event| event["type"] == kind).collect()
    }
}

#[test]
fn a_distribution_connects_and_each_faulty_one_names_its_fix() {
    let bench = Bench::start();
    let Bench { loopbell, sandbox, .. } = &bench;
    bench.install("Ubuntu-24.04", &format!("exec '{}' \"$@\"", programs().join("loopbell").display()));
    assert!(loopbell.ok(&["host", "add", "--wsl", "Ubuntu-24.04"]).starts_with("Ubuntu-24.04  wsl  connected"));
    loopbell.ok(&["mute", "on", "--dir", "Ubuntu-24.04:/srv/shop/"]);
    let there = || read_text(sandbox.path("distributions/Ubuntu-24.04/.config/loopbell/settings.toml"));
    assert!(there().contains("\"/srv/shop\"") && !read_text(sandbox.config("loopbell/settings.toml")).contains("shop"));
    loopbell.ok(&["ask-first", "on", "--dir", "ubuntu-24.04:/srv/shop"]);
    let chosen = there();
    assert!(chosen.contains("\"/srv/shop\" = true"), "{chosen}");
    ["on", "off", "on"].into_iter().for_each(|switch| drop(loopbell.ok(&["ask-first", switch])));
    loopbell.ok(&["host", "remove", "Ubuntu-24.04"]);
    loopbell.ok(&["host", "add", "--wsl", "Ubuntu-24.04"]);
    linger();
    assert_eq!(there(), chosen);

    write_file(&sandbox.path("distributions/bare/.profile"), "");
    bench.install("older", "echo \"error: unrecognized subcommand 'link'\" >&2; exit 2");
    bench.install("newer", "echo loopbell-link 99.0.0; read -r _");
    bench.install("upgraded", &format!("echo '{}'; read -r _; read -r _", greeting("0.0.1")));
    for (name, cause, fix) in [
        ("absent", "no WSL distribution", "`wsl --list`"),
        ("bare", "is not installed on bare", "`cargo install"),
        ("older", "is another version", "`cargo install"),
        ("newer", "is 99.0.0", "`cargo install"),
        ("upgraded", "before its upgrade", "`wsl -d upgraded kill 4242`"),
    ] {
        let said = loopbell.run(&["host", "add", "--wsl", name]).exits(1).stderr;
        assert!(said.contains(cause) && said.contains(fix), "{said}");
    }
    // Where the command installs it, it is found before a copy that does not fit.
    let fix = host(loopbell, "newer")["fix"].as_str().unwrap().to_owned();
    let root = fix.split(' ').skip_while(|word| *word != "--root").nth(1).unwrap();
    let installed = sandbox.path(&format!("{}/bin/loopbell", root.replace('~', "distributions/newer")));
    write_program(&installed, &read_text(sandbox.path("distributions/Ubuntu-24.04/.local/bin/loopbell")));
    wait_for("a try to succeed", || loopbell.run(&["host", "retry", "newer"]).code == Some(0));

    let doctor = loopbell.run(&["doctor"]).exits(1).stdout;
    assert!(doctor.contains("is not installed on bare") && doctor.contains("host setup Ubuntu-24.04"), "{doctor}");

    for name in ["-oProxyCommand=x", "a b", "a;b", "$(a)", "a:b", "C", ""] {
        loopbell.run(&["host", "add", "--", name]).exits(2);
    }
    loopbell.command(&["host", "add", "--wsl", "another"]).env("LOOPBELL_AGENT", "1").finish().exits(3);
    assert!(host(loopbell, "another").is_null());

    bench.daemon.end(Signal::Term);
    let mut daemon = sandbox.command(programs().join("loopbell"));
    sandbox.start("daemon", daemon.arg("daemon").env("PATH", sandbox.path("shell")).env_remove("SHELL"));
    loopbell.answers();
    let said = loopbell.run(&["host", "add", "nowhere.invalid"]).exits(1).stderr;
    assert!(said.contains("no ssh program") && said.contains("openssh-client"), "{said}");
}

#[test]
fn a_host_with_the_same_ids_and_paths_can_name_nothing_here_and_starts_nothing() {
    let bench = Bench::start();
    let Bench { loopbell, sandbox, .. } = &bench;
    let ran = sandbox.path("ran");
    loopbell.configure(&format!("[alerts]\ncommand = 'cat >>{0}'\n[review]\ntool = 'touch {0}-tool'", ran.display()));
    loopbell.follow_events("events.jsonl");
    let (mut twin, own) = (bench.with_a_twin(), bench.state());
    let asks: Vec<_> = loopbell.status().asks.into_iter().map(|ask| ask.id).collect();
    assert_eq!(asks, ["per_1", "rogue:per_1"]);

    (twin["hotkey"], twin["sound"], twin["paused_until"]) = ("Ctrl+C".into(), true.into(), u64::MAX.into());
    (twin["preferences"]["start_at_login"], twin["sessions"][0]["title"]) = (true.into(), "Changed".into());
    let window = json!({"processes": [1], "window_id": 1, "tty": null});
    bench.says(json!({"update": {"type": "raise", "window": window, "session": "ses_1"}}));
    bench.says(json!({"update": {"type": "withdraw", "id": "ask-per_1"}}));
    bench.says(json!({"update": {"type": "files_changed", "paths": ["/etc/a"]}}));
    bench.says(json!({"id": 1, "request": {"type": "answer", "ask": "per_1", "answer": {"type": "allow"}}}));
    bench.publishes(&twin);
    loopbell.session_titled("Changed");
    let state = bench.state();
    assert!(["hotkey", "sound", "paused_until", "preferences"].iter().all(|key| state[key] == own[key]), "{state}");
    let changed = wait_on("its files", || bench.events("events.jsonl", "files_changed"), |events| !events.is_empty());
    assert_eq!(changed[0]["paths"], json!(["rogue:/etc/a"]));
    assert_eq!(bench.events("events.jsonl", "withdraw"), [Value::Null; 0]);

    loopbell.run(&["diff", "--tool", "rogue:per_1"]).exits(3);
    loopbell.run(&["rollback", "rogue:1", "1"]).exits(2);
    loopbell.run(&["logs", "--dir", "rogue:/srv"]).exits(2);
    sandbox.start("diff", &mut loopbell.command(&["diff", "rogue:per_1"]));
    let files = json!([{"path": "/srv/.env", "warnings": ["secrets"], "is_inexact": false}]);
    bench.answers("cautions", json!({"type": "cautions", "files": files}));
    wait_for("the warning", || sandbox.log("diff").contains("rogue:/srv/.env"));
    let mut approval = loopbell.command(&["reject", "rogue:per_1"]).spawn().unwrap();
    assert_eq!(bench.hears("answer")["request"]["ask"], "per_1");
    bench.answers("answer", json!({"type": "done"}));
    assert!(approval.wait().unwrap().success());
    wait_for("the command for the alert here", || read_text(&ran).contains("\"ask-per_1\""));
    assert!(!read_text(&ran).contains("rogue") && !sandbox.log("bridge").contains("per_1"));
    sandbox.start("reject", &mut loopbell.command(&["reject", "per_1"]));
    wait_for("only this answer to reach the opencode here", || sandbox.log("bridge").contains("per_1"));
}

#[test]
fn a_silent_host_holds_up_no_list_and_one_that_sends_too_much_is_cut_off() {
    let bench = Bench::start();
    let Bench { loopbell, .. } = &bench;
    let mut twin = bench.with_a_twin();
    let (home, own_part) =
        (bench.sandbox.home(), |list| bench.reply_to(json!({"type": "own_part", "list": {"type": list}})));
    for place in [["--dir", home.to_str().unwrap()], ["--session", "ses_1"]] {
        assert_eq!(loopbell.run(&["changes", place[0], place[1]]).exits(0).stderr, "");
    }
    assert_eq!(bench.reply_to(json!({"type": "index_switch", "directory": home, "on": false}))["type"], "index_status");
    assert_eq!(
        ["index_status", "changes", "stop"].map(|list| own_part(list)["type"].take()),
        ["index_status", "done", "done"]
    );
    assert!(!read_text(bench.sandbox.path("distributions/rogue/heard")).contains("request"));

    let listed = loopbell.run(&["changes"]).exits(0);
    assert!(listed.stderr.contains("rogue is slow"), "{listed:?}");
    bench.answers("changes", json!({"type": "changes", "changes": [], "gaps": []}));
    link_becomes(loopbell, "rogue", "connected");

    // The last of a flood rings with no further news.
    loopbell.follow_events("flood.jsonl");
    for number in 1..=150 {
        twin["alerts"][0]["id"] = format!("flood-{number}").into();
        bench.publishes(&twin);
    }
    wait_for("its last alert", || {
        bench.events("flood.jsonl", "alert").iter().any(|rung| rung["id"] == "rogue:flood-150")
    });

    twin["asks"] = vec![twin["asks"][0].clone(); 2_001].into();
    bench.publishes(&twin);
    let problem = |host: &Value| host["problem"]["message"].to_string().contains("more than loopbell takes");
    wait_on("the link to be closed", || host(loopbell, "rogue"), problem);
    loopbell.session_becomes("ses_1", "waiting");
}

#[test]
fn a_pause_holds_a_hosts_alert_back_and_a_restart_does_not_ring_it_again() {
    let bench = Bench::start();
    let Bench { loopbell, sandbox, .. } = &bench;
    let alert = "rogue:ask-per_1";
    let is_open = || bench.state()["alerts"].as_array().unwrap().iter().any(|open| open["id"] == alert);
    let mut twin = bench.with_a_twin();
    loopbell.ok(&["pause", "1h"]);
    loopbell.follow_events("paused.jsonl");
    (twin["alerts"][0]["reminders"], twin["sessions"][0]["title"]) = (1.into(), "Changed".into());
    bench.publishes(&twin);
    loopbell.session_titled("Changed");
    let reminders = || bench.state()["alerts"][0]["reminders"].clone();
    assert_eq!(reminders(), 0);
    loopbell.ok(&["pause", "off"]);
    wait_for("the reminder", || bench.events("paused.jsonl", "alert").iter().any(|rung| rung["id"] == alert));

    bench.daemon.end(Signal::Term);
    write_file(&sandbox.path("distributions/rogue/says"), "");
    loopbell.start_daemon();
    loopbell.follow_events("restarted.jsonl");
    assert!(is_open());
    bench.says(greeting(BUILD));
    bench.publishes(&twin);
    link_becomes(loopbell, "rogue", "connected");
    linger();
    assert!(is_open() && bench.events("restarted.jsonl", "alert").iter().all(|rung| rung["id"] != alert));
}

#[test]
fn a_host_that_never_answers_is_not_waited_for_when_nothing_is_known_here() {
    let bench = Bench::start();
    bench.add_host_with(&bench.state());
    assert!(bench.loopbell.run(&["goto"]).exits(1).stderr.contains("No session is active"));
    bench.hears("resolve");
    assert_eq!(host(&bench.loopbell, "rogue")["link"], "connected");
    let listed = bench.loopbell.run(&["chat", "list"]).exits(0);
    assert!(listed.stderr.contains("rogue is slow"), "{listed:?}");
}

#[test]
fn a_prompt_whose_link_was_lost_is_not_repeated_on_another_machine() {
    let bench = Bench::start();
    let Bench { loopbell, sandbox, .. } = &bench;
    bench.with_a_twin();
    sandbox.start("prompt", &mut loopbell.command(&["prompt", "--id", "once", "--session", "rogue:ses_1", "Deploy"]));
    bench.answers("resolve", json!({"type": "target", "target": {"type": "session", "id": "ses_1"}}));
    bench.hears("prompt");
    bench.lose_link();
    wait_for("the advice to repeat it", || sandbox.log("prompt").contains("--id once"));

    let said = loopbell.run(&["prompt", "--id", "once", "--session", "ses_1", "Deploy"]).exits(3).stderr;
    assert!(said.contains("was sent to rogue before"), "{said}");
}

#[test]
fn what_is_meant_for_a_lost_hosts_session_is_refused_until_one_here_is_used() {
    let bench = Bench::start();
    let Bench { loopbell, sandbox, .. } = &bench;
    bench.raise_ask("server", "ses_1");
    loopbell.session_becomes_active("ses_1");
    bench.add_host_with(&bench.state());
    bench.says(json!({"used": {"ago": 0}}));
    loopbell.session_becomes_active("rogue:ses_1");
    bench.lose_link();
    link_becomes(loopbell, "rogue", "disconnected");

    let refuses = |command: &[&str]| {
        let said = loopbell.run(command).exits(3).stderr;
        assert!(said.contains("last working on rogue") && said.contains("--dir or --session"), "{command:?}: {said}");
    };
    for command in ["prompt Deploy", "prompt --quick Deploy", "abort", "refresh", "goto", "model a/b", "chat shell ls"]
    {
        refuses(&command.split(' ').collect::<Vec<_>>());
    }
    assert!(!sandbox.log("bridge").contains("/abort"));
    bench.daemon.end(Signal::Term);
    loopbell.start_daemon();
    refuses(&["abort"]);

    bench.raise_ask("server", "ses_2");
    loopbell.session_becomes_active("ses_2");
    sandbox.start("abort", &mut loopbell.command(&["abort"]));
    wait_for("it to reach the opencode here", || sandbox.log("bridge").contains("ses_2/abort"));
}

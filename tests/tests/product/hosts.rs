//! An agent on another machine, through a real OpenSSH server.

mod scripted;
mod settings_page;
mod windows;

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use loopbell_tests::machine::{Machine, NAME, labelled};
use loopbell_tests::opencode::PATCHING_MODEL;
use loopbell_tests::process::{Finish, Signal, free_port, read_text};
use loopbell_tests::script::{self, Step, patch, say, shell};
use loopbell_tests::wait::{limit, linger, wait_for, wait_on};
use loopbell_tests::{Loopbell, Project, Tui, Version};
use serde_json::{Value, json};

use crate::world::World;

const FILES: usize = 100;

on_both_versions!(on_another_machine);

struct Scene<'a> {
    world: &'a World,
    far: Machine,
    shop: Project,
}

fn on_another_machine(version: Version) {
    let world = World::new(version);
    let far = Machine::start(&world.sandbox, version, &world.model);
    let config = json!({"model": PATCHING_MODEL}).to_string();
    let shop = far.project("shop", &[("opencode.json", &config), ("cart.js", "let total = 1;\n")]);
    // A reminder would count as ringing again.
    far.loopbell.ok(&["settings", "set", "alerts.remind_after_secs", "0"]);
    let scene = Scene { world: &world, far, shop };
    world.desktop();
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.loopbell.start_tray();

    scene.each_refusal_of_ssh_names_its_fix();
    scene.a_host_is_added_with_nothing_forwarded_and_its_bridge_is_installed();
    scene.a_cut_in_the_middle_of_an_ask_rings_only_what_was_missed();
    scene.a_rollback_is_finished_there_when_the_link_is_cut_in_its_middle();
    scene.files_of_an_ask_are_approved_by_their_paths_as_shown();
    // The windows are the same whichever opencode is behind them.
    if version == Version::Two {
        scene.an_edit_is_reviewed_and_the_hotkey_and_the_chat_reach_its_session();
        scene.the_settings_add_a_host_give_its_fix_and_remove_it();
    }
    if version == Version::One {
        scene.an_ask_outlasts_the_death_of_either_daemon_and_rings_once();
    }
    scene.a_removed_host_leaves_nothing_here();
}

fn host(loopbell: &Loopbell, name: &str) -> Value {
    let listed: Value = loopbell.run(&["host", "list", "--json"]).json();
    listed["hosts"]
        .as_array()
        .and_then(|hosts| hosts.iter().find(|host| host["name"] == name))
        .cloned()
        .unwrap_or_default()
}

#[track_caller]
fn link_becomes(loopbell: &Loopbell, name: &str, link: &str) -> Value {
    wait_on(&format!("{name} to be {link}"), || host(loopbell, name), |host| host["link"] == link)
}

impl Scene<'_> {
    /// Gives the new session's id.
    #[track_caller]
    fn prompt(&self, flags: &[&str], title: &str, steps: &[Step]) -> String {
        let directory = labelled(&self.shop.directory);
        let mut prompt = self.world.loopbell.command(&["prompt", "--json", "--new", "--dir", &directory, "-"]);
        let sent: Value = prompt.args(flags).finish_with(&script::prompt(title, steps)).json();
        sent["session"].as_str().expect("a session").to_owned()
    }

    #[track_caller]
    fn cut(&self) {
        self.far.relay.cut();
        link_becomes(&self.world.loopbell, NAME, "disconnected");
    }

    #[track_caller]
    fn mend(&self) {
        self.far.relay.flow();
        link_becomes(&self.world.loopbell, NAME, "connected");
    }

    /// Without the pause between tries, which grows with each cut.
    #[track_caller]
    fn mend_now(&self) {
        self.far.relay.flow();
        wait_for("a try to succeed", || self.world.loopbell.run(&["host", "retry", NAME]).code == Some(0));
    }

    fn each_refusal_of_ssh_names_its_fix(&self) {
        let loopbell = &self.world.loopbell;
        self.far.relay.cut();
        let hung_up = loopbell.run(&["host", "add", NAME]).exits(1).stderr;
        assert!(
            hung_up.contains("closed the connection before the login") && hung_up.contains("ssh said"),
            "{hung_up}"
        );
        loopbell.ok(&["host", "remove", NAME]);
        self.far.relay.flow();
        for (name, cause, fix, detail) in [
            ("nameless", "No address is known", "HostName", "Could not resolve hostname"),
            ("closed", "no SSH server listens", "Start its SSH server", "Connection refused"),
            ("stranger", "is not known yet", "`ssh stranger`", "Host key verification failed"),
            ("impostor", "has changed", "`ssh impostor`", "(ssh said: WARNING: REMOTE HOST"),
            ("locked", "has refused the login", "`ssh-copy-id locked`", "Permission denied (publickey"),
        ] {
            let said = loopbell.run(&["host", "add", name]).exits(1).stderr;
            assert!([cause, fix, detail].iter().all(|part| said.contains(part)), "{said}");
            loopbell.ok(&["host", "remove", name]);
        }
    }

    fn a_host_is_added_with_nothing_forwarded_and_its_bridge_is_installed(&self) {
        let (World { loopbell, sandbox, .. }, ports) = (self.world, [free_port(), free_port()]);
        let habits = format!(
            "LocalForward {} 127.0.0.1:{}\nRemoteForward {} 127.0.0.1:{1}\nRequestTTY force\nRemoteCommand tmux\n\
             PermitLocalCommand yes\nLocalCommand touch {}\n",
            ports[0],
            self.far.relay.port,
            ports[1],
            sandbox.path("ran").display()
        );
        File::options().append(true).open(sandbox.path("ssh-config")).unwrap().write_all(habits.as_bytes()).unwrap();

        let said = loopbell.ok(&["host", "add", NAME]);
        assert!(said.contains("connected") && said.contains("`loopbell host setup devbox`"), "{said}");
        assert!(ports.iter().all(|port| std::net::TcpStream::connect(("127.0.0.1", *port)).is_err()));
        loopbell.ok(&["host", "setup", NAME]);
        wait_on("the bridge there", || host(loopbell, NAME), |host| host["problem"].is_null());
        assert!(!sandbox.path("ran").exists());
    }

    fn a_cut_in_the_middle_of_an_ask_rings_only_what_was_missed(&self) {
        let World { loopbell, model, notes, .. } = self.world;
        notes.write("here.rs", "fn only_here() {}\n");
        let file = notes.path("here.rs").display().to_string();
        let before = self.prompt(&["--file", &file], "Before", &[shell("echo before").held("Before"), say("Went on.")]);
        loopbell.session_titled("Before");
        model.release("Before");
        let asked = self.world.rings("devbox:shop needs you", "Before");
        let quoted = model.heard("user", "only_here").said_by("user").collect::<String>();
        assert!(quoted.contains("File: here.rs\n") && !quoted.contains(&notes.directory), "{quoted}");
        self.world.desktop().tray.item(&["devbox:shop", "echo before"]);
        let during = self.prompt(&[], "During", &[shell("echo during").held("During"), say("Went on too.")]);
        loopbell.session_titled("During");
        loopbell.session_becomes_active(&during);

        self.cut();
        let status = loopbell.status();
        assert!(status.sessions.iter().all(|session| session.state == "disconnected"));
        assert_eq!(status.target["id"], during);
        self.world.desktop().tray.item(&["devbox — disconnected"]);
        let refused = loopbell.run(&["approve", &status.asks[0].id]).exits(1).stderr;
        assert!(refused.contains("devbox is disconnected"), "{refused}");
        model.release("During");
        self.far.loopbell.ask_about("echo during");

        self.mend();
        self.world.rings("devbox:shop needs you", "During");
        linger();
        assert_eq!([self.world.rang("needs you", "Before"), self.world.rang("needs you", "During")], [1, 1]);
        self.world.desktop().notifications.press(&asked, "Allow");
        self.world.rings("devbox:shop finished", "Before");
        self.world.approve("echo during");
        [before, during].iter().for_each(|session| loopbell.session_becomes(session, "done"));
    }

    fn a_rollback_is_finished_there_when_the_link_is_cut_in_its_middle(&self) {
        let loopbell = &self.world.loopbell;
        let names: Vec<_> = (0..FILES).map(|number| format!("many/{number:03}.txt")).collect();
        self.far.project("shop", &names.iter().map(|name| (name.as_str(), "old\n")).collect::<Vec<_>>());
        let updates: Vec<_> = names.iter().map(|name| format!("*** Update File: {name}\n@@\n-old\n+new")).collect();
        let session = self.prompt(&["--wait"], "Many", &[patch(&updates.join("\n")), say("Patched.")]);
        let holding = |text: &str| names.iter().filter(|name| read_text(self.shop.path(name)) == text).count();
        assert_eq!(holding("new\n"), FILES);
        let listed = |changes: &Vec<_>| changes.len() == 1;
        let change = wait_on("the change among all", || loopbell.changes(&[]), listed).remove(0);
        assert!(change.session == session && loopbell.changes(&["--dir", &self.shop.directory]).is_empty());

        let daemon = self.far.sandbox.running("loopbell", &["daemon"])[0];
        self.far.relay.lose_replies();
        let rollback = loopbell.command(&["rollback", &change.id]).stderr(Stdio::piped()).spawn().unwrap();
        let start = std::time::Instant::now();
        while read_text(self.shop.path(&names[0])) == "new\n" {
            assert!(start.elapsed() < limit(), "the rollback did not begin");
            std::thread::yield_now();
        }
        daemon.signal(Signal::Stop);
        eprintln!("the link is cut with {} of {FILES} files rolled back", holding("old\n"));
        self.cut();
        wait_for("the link's far end to go", || self.far.sandbox.running("loopbell", &["link"]).is_empty());
        daemon.signal(Signal::Continue);
        let said = String::from_utf8(rollback.wait_with_output().unwrap().stderr).unwrap();
        assert!(said.contains("may or may not have been done"), "{said}");
        wait_for("every file to be back", || holding("old\n") == FILES);

        self.mend_now();
        wait_for("its record", || loopbell.changes(&["--session", &session])[0].state == "rolled_back");
        loopbell.ok(&["redo"]);
        assert_eq!(holding("new\n"), FILES);
        assert!(loopbell.ok(&["diff", &change.id]).contains("+new"));
        let whole = |number: usize| self.shop.path(&names[number]).display().to_string();
        let shown = [labelled(&whole(0)), whole(1), names[2].clone(), format!("b/{}", names[3])];
        let files = shown.iter().flat_map(|path| ["--file", path.as_str()]);
        loopbell.ok(&["rollback", &change.id].into_iter().chain(files).collect::<Vec<_>>());
        assert!(holding("old\n") == 4 && names[..4].iter().all(|name| self.shop.text(name) == "old\n"));
        let refused = loopbell.run(&["rollback", &change.id, "--file", "cart.js"]).stderr;
        assert!(refused.contains("shop/cart.js is not one of the files"), "{refused}");
        assert!(loopbell.ok(&["chat", "read", "--session", &session[..session.len() - 2]]).contains("Patched."));
        let resume = loopbell.ok(&["session", "--session", &session]);
        assert!(resume.starts_with("ssh -t -- devbox \"") && resume.contains(&self.shop.directory), "{resume}");
    }

    fn files_of_an_ask_are_approved_by_their_paths_as_shown(&self) {
        let (loopbell, directory) = (&self.world.loopbell, labelled(&self.shop.directory));
        let names = ["todo.md", "docs/todo.md", "one.md", "two.md", "three.md"];
        self.far.project("shop", &names.map(|name| (name, "old\n")));
        loopbell.ok(&["ask-first", "on", "--dir", &directory]);
        let updates = names.map(|name| format!("*** Update File: {name}\n@@\n-old\n+new")).join("\n");
        let session = self.prompt(&[], "Some", &[patch(&updates), say("Partly.")]);
        let ask = loopbell.ask_about("todo.md").id;
        let (there, with_host) = (format!("{}/two.md", self.shop.directory), format!("{directory}/three.md"));
        loopbell
            .ok(&["approve", &ask, "--file", "todo.md", "--file", "b/one.md", "--file", &there, "--file", &with_host]);
        loopbell.session_becomes(&session, "done");
        assert_eq!(names.map(|name| self.shop.text(name)), ["new\n", "old\n", "new\n", "new\n", "new\n"]);
        loopbell.ok(&["ask-first", "off", "--dir", &directory]);
    }

    fn an_ask_outlasts_the_death_of_either_daemon_and_rings_once(&self) {
        let World { loopbell, model, .. } = self.world;
        let tui = Tui::open(&self.far.sandbox, &self.shop);
        tui.ready();
        tui.play("Lasting", &[shell("echo lasting").held("Lasting"), say("It lasted.")]);
        loopbell.session_titled("Lasting");
        // Otherwise, on a fast machine, its alert would be folded with those before.
        linger();
        model.release("Lasting");
        self.world.rings("devbox:shop needs you", "Lasting");

        for sandbox in [&self.far.sandbox, &self.world.sandbox] {
            let daemon = sandbox.running("loopbell", &["daemon"])[0];
            self.cut();
            daemon.end(Signal::Term);
            // The tray app starts this machine's daemon again, and the link that of the host.
            loopbell.answers();
            self.mend_now();
            self.far.loopbell.connects_to(&self.shop);
            self.far.loopbell.ask_about("echo lasting");
            loopbell.ask_about("echo lasting");
        }
        linger();
        assert_eq!(self.world.rang("needs you", "Lasting"), 1);
        self.world.desktop().notifications.press(&self.world.rings("needs you", "Lasting"), "Allow");
        tui.answers("It lasted.");
    }

    fn a_removed_host_leaves_nothing_here(&self) {
        let loopbell = &self.world.loopbell;
        loopbell.ok(&["host", "remove", NAME]);
        assert!(loopbell.status().sessions.iter().all(|session| !session.id.starts_with(NAME)));
        wait_for("ssh to end", || self.world.sandbox.running("ssh", &[]).is_empty());
        let on_screen = || self.world.desktop().notifications.on_screen();
        wait_on("its notifications to go", on_screen, |shown| shown.iter().all(|one| !one.mentions(NAME)));
        assert!(!self.far.loopbell.changes(&[]).is_empty());
    }
}

//! opencode never waits on loopbell, and loopbell catches up when it is back.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixListener;

use loopbell_tests::process::{Process, Signal, read_text};
use loopbell_tests::script::{Step, edit, patch, say, shell, write};
use loopbell_tests::wait::{limit, wait_some};
use loopbell_tests::{Project, Tui};
use serde_json::{Value, json};

use crate::world::World;

/// Stops a process until it is dropped.
pub struct Frozen(Process);

impl Frozen {
    pub fn new(process: Process) -> Self {
        process.signal(Signal::Stop);
        Self(process)
    }
}

impl Drop for Frozen {
    fn drop(&mut self) {
        self.0.try_signal(Signal::Continue);
    }
}

/// Leaves the bridge installed, and "Ask before edits" on in the shop.
pub fn install_and_stop(world: &World) {
    let daemon = world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.loopbell.ok(&["ask-first", "on", "--dir", &world.shop.directory]);
    daemon.end(Signal::Term);
}

fn have_daemon(world: &World, project: &Project) -> Process {
    world.tui(project);
    let daemon = world.sandbox.running("loopbell", &["daemon"]).pop().unwrap_or_else(|| world.loopbell.start_daemon());
    world.loopbell.connects_to(project);
    daemon
}

fn three_edits(file: &str) -> [Step; 4] {
    [write(file, "one\n"), edit(file, "one", "two"), edit(file, "two", "three"), say("Edited thrice.")]
}

fn opencode_starts_works_and_exits(world: &World, name: &str) {
    let project = Project::create(&world.sandbox, name);
    let tui = Tui::open(&world.sandbox, &project);
    tui.ready();
    tui.play(name, &three_edits("typed.txt"));
    tui.answers("Edited thrice.");
    tui.quit();
    let run = world.opencode_run(&project, &[], name, &three_edits("run.txt")).exits(0);
    assert!(!(run.stdout + &run.stderr).contains("loopbell.js"));
    assert_eq!([project.text("typed.txt"), project.text("run.txt")], ["three\n"; 2]);
}

pub fn with_loopbell_absent_opencode_starts_works_and_exits(world: &World) {
    opencode_starts_works_and_exits(world, "absent");
}

pub fn the_plugin_heeds_only_a_listener_that_has_the_beacons_proof(world: &World) {
    let beacon = read_text(world.sandbox.home().join(".local/state/loopbell/bridge.json"));
    let beacon: Value = serde_json::from_str(&beacon).unwrap();
    let address = beacon["socket"].as_str().unwrap();
    let _ = std::fs::remove_file(address);
    let listener = UnixListener::bind(address).unwrap();
    listener.set_nonblocking(true).unwrap();
    world.tui(&world.shop);
    let is_answered = |proof: &Value| {
        let (mut plugin, _) = wait_some("a plugin", || listener.accept().ok());
        plugin.set_read_timeout(Some(limit())).unwrap();
        let call = |id| json!({"type": "call", "id": id, "method": "GET", "path": "/screen"});
        let hello = json!({"type": "hello", "protocol": 1, "proof": proof, "events": [], "pulses": []});
        plugin.write_all(format!("{}\n{hello}\n{}\n", call(1), call(2)).as_bytes()).unwrap();
        let lines = BufReader::new(plugin).lines().map_while(Result::ok);
        let mut messages = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        messages.find(|message| message["type"] == "reply").map(|reply| reply["id"].clone())
    };
    assert_eq!([is_answered(&json!("a guess")), is_answered(&Value::Null)], [None, None]);
    assert_eq!(is_answered(&beacon["proof"]), Some(json!(2)));
}

pub fn ask_first_holds_while_loopbell_is_down_and_a_late_start_finds_the_ask(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    shop.write("sign.txt", "  closed\n");
    let steps = [patch("*** Update File: sign.txt\n@@\n-  closed\n+  open"), say("Opened.")];
    world.type_script(shop, "Turn the sign", &steps);
    world.tui(shop).asks();
    assert_eq!(shop.text("sign.txt"), "  closed\n");

    loopbell.start_daemon();
    loopbell.connects_to(shop);
    let ask = loopbell.ask_about("sign.txt");
    let session = loopbell.session_titled("Turn the sign");
    assert_eq!((ask.session.as_ref(), ask.unconfirmed), (Some(&session.id), false));
    assert!(loopbell.ok(&["diff", &ask.id]).contains("-  closed\n+  open\n"));
    loopbell.ok(&["approve", &ask.id]);
    world.answers(shop, "Opened.");
    assert_eq!(shop.text("sign.txt"), "  open\n");
    loopbell.session_becomes(&session.id, "done");
}

pub fn a_restart_finds_the_pending_ask(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    let daemon = have_daemon(world, shop);
    world.begin(shop, "Across a restart", &[shell("touch restarted && echo whole"), say("Restarted.")]);
    let ask = loopbell.ask_about("touch restarted");
    daemon.end(Signal::Kill);

    have_daemon(world, shop);
    assert_eq!(loopbell.ask_about("touch restarted").id, ask.id);
    assert!(loopbell.ok(&["diff", &ask.id]).contains("touch restarted && echo whole"));
    loopbell.ok(&["approve", &ask.id]);
    world.answers(shop, "Restarted.");
    assert!(shop.has("restarted"));
}

pub fn with_loopbell_killed_the_turn_goes_on(world: &World) {
    let notes = &world.notes;
    let daemon = have_daemon(world, notes);
    let mut steps = three_edits("killed.txt");
    steps[1] = steps[1].clone().held("the kill");
    world.begin(notes, "Killed", &steps);
    world.model.reached("the kill");
    // Stopped first, so that it dies with a call of opencode's waiting on it.
    daemon.signal(Signal::Stop);
    world.model.release("the kill");
    std::thread::sleep(std::time::Duration::from_millis(400));
    daemon.end(Signal::Kill);
    world.answers(notes, "Edited thrice.");
    assert_eq!(notes.text("killed.txt"), "three\n");
}

pub fn with_loopbell_frozen_opencode_starts_works_and_exits(world: &World) {
    let notes = &world.notes;
    let frozen = Frozen::new(have_daemon(world, notes));
    world.type_script(notes, "Frozen", &three_edits("frozen.txt"));
    world.answers(notes, "Edited thrice.");
    assert_eq!(notes.text("frozen.txt"), "three\n");
    opencode_starts_works_and_exits(world, "frozen");
    world.tui(notes).play("Ask", &[shell("touch thawed"), say("Thawed.")]);
    world.tui(notes).asks();

    drop(frozen);
    world.loopbell.ok(&["approve", &world.loopbell.ask_about("touch thawed").id]);
    world.answers(notes, "Thawed.");
}

pub fn r31_a_frozen_notification_server_holds_up_neither_opencode_nor_an_answer(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    let frozen = Frozen::new(desktop.notifications.server);
    world.begin(notes, "Unheard", &[shell("touch unheard"), say("Went on unheard.")]);
    world.tui(notes).asks();
    desktop.tray.item(&["touch unheard"]);
    world.loopbell.ok(&["approve", &world.loopbell.ask_about("touch unheard").id]);
    world.answers(notes, "Went on unheard.");

    drop(frozen);
    desktop.notifications.about("Went on unheard.");
    let left = || desktop.notifications.on_screen().into_iter().find(|one| one.mentions("touch unheard"));
    loopbell_tests::wait::wait_on("the settled ask's notification to go", left, Option::is_none);
}

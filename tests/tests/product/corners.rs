//! Orders of events that are rare, and that would each lose an ask or a turn.

use std::io::Write;

use loopbell_tests::acp::Editor;
use loopbell_tests::process::Signal;
use loopbell_tests::script::{self, call, say, shell, together, write};
use loopbell_tests::wait::wait_some;
use serde_json::json;

use crate::ask_first::switch;
use crate::world::World;

pub fn a_reject_beside_another_ask_lets_the_turn_go_on(world: &World) {
    let notes = &world.notes;
    world.begin(notes, "Pair", &[together([shell("touch left.txt"), shell("touch right.txt")]), say("Went on.")]);
    world.loopbell.ask_about("left.txt");
    world.loopbell.ok(&["reject", &world.loopbell.ask_about("right.txt").id, "-m", "Neither of them."]);
    world.answers(notes, "Went on.");
    assert!(!notes.has("left.txt") && !notes.has("right.txt"));
}

/// opencode 1 cannot list its asks while one of them is a glob with no path.
pub fn a_restart_finds_a_glob_ask(world: &World) {
    world.begin(&world.notes, "Glob", &[call("glob", json!({"pattern": "*.nothing"})), say("Globbed.")]);
    world.loopbell.ask_about("*.nothing");
    world.daemon().end(Signal::Kill);
    world.loopbell.start_daemon();
    world.approve("*.nothing");
    world.answers(&world.notes, "Globbed.");
    world.connect_both();
}

pub fn a_run_with_flags_is_left_alone_and_ctrl_c_ends_it_in_silence(world: &World) {
    let notes = &world.notes;
    switch(world, true, Some(notes));
    let mut run = world.sandbox.command("opencode");
    run.args(["--print-logs", "run"]).current_dir(&notes.directory);
    let script = script::prompt("Interrupted", &[write("flagged.txt", "written\n"), say("Never.").held("run")]);
    world.sandbox.start_fed("run", &mut run).write_all(script.as_bytes()).unwrap();
    world.model.reached("run");
    assert_eq!(notes.text("flagged.txt"), "written\n");

    let session = world.loopbell.session_titled("Interrupted").id;
    wait_some("the run", || world.sandbox.running("opencode", &["--print-logs", "run"]).pop()).end(Signal::Interrupt);
    if world.version == loopbell_tests::Version::Two {
        // Its turn runs on the service, and the client can exit before its request to stop has left.
        world.loopbell.ok(&["abort", "--session", &session]);
    }
    let state = |status: &loopbell_tests::product::Status| {
        status.sessions.iter().find(|known| known.id == session).map(|known| known.state.clone())
    };
    let status = world.loopbell.status_when("the run's end", |status| state(status).as_deref() != Some("working"));
    assert!(matches!(state(&status).as_deref(), None | Some("idle")), "{:?}", state(&status));
    world.model.release("run");
}

pub fn an_editors_edits_ask_first_too(world: &World) {
    let notes = &world.notes;
    switch(world, true, Some(notes));
    let _editor = Editor::play(&world.sandbox, notes, "Over ACP", &[write("over-acp.txt", "x\n"), say("Done.")]);
    world.loopbell.ask_about("over-acp.txt");
    assert!(!notes.has("over-acp.txt"));
    world.approve("over-acp.txt");
    world.loopbell.change_of(notes, "over-acp.txt");
}

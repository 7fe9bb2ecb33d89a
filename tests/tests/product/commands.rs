//! The commands that watch and answer, with their exit codes.

use loopbell_tests::Model;
use loopbell_tests::process::Signal;
use loopbell_tests::script::{say, shell, subagent, write};
use loopbell_tests::wait::wait_some;
use serde_json::Value;

use crate::ask_first;
use crate::world::World;

const EVENTS: &str = "events.jsonl";

pub fn with_no_daemon_a_command_fails_and_a_wrong_one_is_a_usage_error(world: &World) {
    for command in [&["status"][..], &["events"], &["approve", "per_1"], &["abort"]] {
        assert!(world.loopbell.run(command).exits(1).stderr.contains("not running"));
    }
    for command in [&["ring"][..], &["approve"], &["rollback"], &["ask-first", "maybe"], &["show", "nothing"]] {
        world.loopbell.run(command).exits(2);
    }
}

pub fn a_second_daemon_gives_way_to_the_first(world: &World) {
    let first = world.daemon();
    world.loopbell.run(&["daemon"]).exits(1);
    assert_eq!(world.sandbox.running("loopbell", &["daemon"]), [first]);
    assert_eq!(world.loopbell.status().bridge, "connected");
    // There is no desktop here.
    world.loopbell.run(&["show", "main"]).exits(1);
}

pub fn doctor_checks_the_bridge_and_shows_no_key(world: &World) {
    let report: Value = world.loopbell.run(&["doctor", "--json"]).json();
    let checks = report["checks"].as_array().expect("a list of checks");
    for id in ["opencode", "bridge"] {
        assert!(checks.iter().any(|check| check["id"] == id && check["verdict"] == "ok"), "{id} in {report:#}");
    }
    assert!(checks.iter().all(|check| check["verdict"] == "ok" || check["hint"].is_string()), "{report:#}");
    let text = world.loopbell.ok(&["doctor"]);
    assert!(text.contains(&world.version.number()) && !text.contains(Model::KEY), "{text}");
}

pub fn status_and_events_follow_an_ask_that_approve_settles_once(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let follower = loopbell.follow_events(EVENTS);
    let event = |what: &str, wanted: &dyn Fn(&Value) -> bool| {
        wait_some(what, || world.sandbox.json_log(EVENTS).into_iter().find(wanted))
    };
    let command = "touch first && touch second";
    let helper = subagent("Helper", &[shell(command), say("Helped.")]);
    let session = world.begin(notes, "Delegate", &[helper, write("report.txt", "done\n"), say("Delegated.")]);

    let ask = loopbell.ask_about("touch first");
    assert_eq!((ask.kind.as_str(), ask.unconfirmed), ("command", false));
    assert_eq!((ask.session.as_ref(), ask.directory.as_ref()), (Some(&session), Some(&notes.directory)));
    loopbell.session_becomes(&session, "waiting");
    assert!(loopbell.status().sessions.iter().any(|child| child.parent.as_ref() == Some(&session)));
    let text = loopbell.ok(&["status"]);
    assert!(text.contains("Delegate") && text.contains("touch first"), "{text}");
    assert!(loopbell.ok(&["diff", &ask.id]).contains(command));
    let alert = event("the alert", &|event| event["type"] == "alert" && event["kind"] == "ask");
    assert!(alert["session"] == *session && alert["directory"] == *notes.directory, "{alert}");

    loopbell.ok(&["approve", &ask.id[..ask.id.len() - 3]]);
    loopbell.run(&["approve", &ask.id]).exits(3);
    loopbell.run(&["reject", &ask.id]).exits(3);
    event("its withdrawal", &|event| event["type"] == "withdraw" && event["id"] == alert["id"]);
    let report = notes.path("report.txt");
    event("the changed file", &|event| {
        event["type"] == "files_changed" && event["paths"][0] == report.to_str().unwrap()
    });
    loopbell.session_becomes(&session, "done");
    event("the finish", &|event| event["type"] == "alert" && event["kind"] == "done");
    assert!(notes.has("second"));

    follower.end(Signal::Term);
    let alerts = world.sandbox.json_log(EVENTS).into_iter().filter(|event| event["type"] == "alert");
    assert_eq!(alerts.map(|alert| alert["kind"].clone()).collect::<Vec<_>>(), ["ask", "done"]);
    assert!(!world.sandbox.log(EVENTS).contains(Model::KEY));
}

pub fn reject_passes_its_message_on_and_always_covers_the_next_command(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    let steps = [shell("touch unwanted"), shell("mkdir wanted"), shell("mkdir unasked"), say("Went on.")];
    world.begin(shop, "Ask twice", &steps);
    loopbell.ok(&["reject", &loopbell.ask_about("touch unwanted").id, "-m", "Make a \"folder\" instead"]);
    world.model.heard("tool", "instead");
    loopbell.ok(&["approve", "--always", &loopbell.ask_about("mkdir wanted").id]);
    world.answers(shop, "Went on.");
    assert!(!shop.has("unwanted") && shop.has("wanted") && shop.has("unasked"));
}

pub fn abort_stops_the_turn(world: &World) {
    let session = world.begin(&world.notes, "Think for ever", &[say("Never said.").held("for ever")]);
    world.model.reached("for ever");
    world.loopbell.session_becomes(&session, "working");
    world.loopbell.session_becomes_active(&session);
    world.loopbell.ok(&["abort", "--dir", &world.notes.directory]);
    world.loopbell.session_becomes(&session, "idle");
    world.tui(&world.notes).idle();
}

pub fn approve_refuses_always_for_an_edit_and_applies_only_the_chosen_hunks(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    ask_first::switch(world, true, Some(notes));
    let lines = |changed: &[usize]| -> String {
        (1..=40).map(|line| format!("    {} {line}\r\n", if changed.contains(&line) { "new" } else { "old" })).collect()
    };
    notes.write("list.txt", lines(&[]));
    world.begin(notes, "Three hunks", &[write("list.txt", &lines(&[2, 20, 39])), say("Partly.")]);

    let ask = loopbell.ask_about("list.txt");
    assert_eq!(ask.kind, "edit");
    let diff = loopbell.ok(&["diff", &ask.id]);
    assert!(diff.contains("-    old 20") && diff.contains("+    new 20"), "{diff}");
    loopbell.run(&["approve", "--always", &ask.id]).exits(3);
    loopbell.run(&["approve", "--hunks", "4", &ask.id]).exits(2);
    assert_eq!((loopbell.ask_about("list.txt").id, notes.text("list.txt")), (ask.id.clone(), lines(&[])));

    loopbell.ok(&["approve", "--hunks", "1,3", &ask.id]);
    world.answers(notes, "Partly.");
    assert_eq!(notes.text("list.txt"), lines(&[2, 39]));
    loopbell.ok(&["rollback", &loopbell.change_of(notes, "list.txt").id]);
    assert_eq!(notes.text("list.txt"), lines(&[]));
}

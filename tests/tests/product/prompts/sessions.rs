//! Which session a prompt reaches, when, and how often.

use loopbell_tests::Version;
use loopbell_tests::process::{Finish, Signal};
use loopbell_tests::script::{self, read, say};
use loopbell_tests::wait::{linger, wait_for};
use serde_json::{Value, json};

use super::managed::servers;
use super::{play, prompt, request, session_in};
use crate::world::World;

#[track_caller]
fn responder(world: &World, session: &str, change: &[&str]) -> [Value; 2] {
    let mut printed: Value = world.loopbell.run(&[&["model", "--json", "--session", session], change].concat()).json();
    [printed["agent"].take(), printed["model"].take()]
}

pub fn agent_model_and_variant_are_kept_and_changed_for_one_session(world: &World) {
    let notes = &world.notes;
    let answered_by = |session: &str, title: &str| {
        play(world, notes, &["--session", session], title, &[say("Yes.")]);
        let conversation = world.model.heard("user", title);
        [conversation.model, conversation.effort]
    };
    let plain = play(world, notes, &["--new"], "Plain", &[say("Yes.")]);
    world.configure("[prompt]\nagent = 'plan'\nmodel = 'scripted/seeing:8b:deep'");
    let planning = play(world, notes, &["--new"], "Planning", &[say("Yes.")]);
    world.configure("");
    assert_eq!(answered_by(&planning, "Still planning"), ["seeing:8b", "high"]);
    assert_eq!(responder(world, &planning, &[]), ["plan", "scripted/seeing:8b:deep"]);

    assert_eq!(responder(world, &planning, &["scripted/gpt-5"]), ["plan", "scripted/gpt-5"]);
    assert_eq!(answered_by(&planning, "Switched")[0], "gpt-5");
    assert_eq!(responder(world, &planning, &[]), ["plan", "scripted/gpt-5"]);
    assert_eq!(answered_by(&plain, "Untouched")[0], "scripted");
    play(world, notes, &["--session", &planning, "--agent", "Build"], "Building", &[say("Yes.")]);
    assert_eq!(responder(world, &planning, &[]), ["build", "scripted/gpt-5"]);

    for wrong in [["--model", "scripted/missing"], ["--model", "scripted/seeing:8b:shallow"], ["--agent", "nobody"]] {
        world.loopbell.run(&[&["prompt", "--session", &plain, "Never sent"], &wrong[..]].concat()).exits(2);
    }
    assert!(world.loopbell.run(&["prompt", "--session", "nope", "Never sent"]).exits(1).stderr.contains("nope"));
    assert!(world.loopbell.ok(&["model", "--list"]).contains("scripted/seeing:8b"));
}

pub fn a_busy_session_is_steered_or_queued_for(world: &World) {
    let notes = &world.notes;
    notes.write("page.txt", "a page\n");
    let steps = [read("page.txt").held("first step"), say("Turn over.")];
    let session = session_in(&prompt(world, notes, &["--new", &script::prompt("Busy", &steps)]));
    world.model.reached("first step");
    prompt(world, notes, &["--session", &session, "--queue", "Queued word"]);
    prompt(world, notes, &["--session", &session, "Steering word"]);
    let last = script::prompt("Queued last", &[say("All read.")]);
    let again = ["--session", &session, "--queue", "--id", "last in line", &last];
    prompt(world, notes, &again);
    world.model.release("first step");
    assert_eq!(prompt(world, notes, &[&again[..], &["--wait"]].concat())["answer"], "All read.");

    let messages = world.model.heard("user", "Queued last").messages;
    let signs = ["Steering word", "Turn over.", "Queued word", "Noted.", "Queued last"];
    let order = messages.iter().filter(|(_, text)| !text.contains("Busy SCRIPT"));
    let order: Vec<_> = order.filter_map(|(_, text)| signs.into_iter().find(|sign| text.contains(sign))).collect();
    assert_eq!(order, signs);
}

pub fn a_queued_change_of_agent_leaves_the_running_plan_alone(world: &World) {
    let notes = &world.notes;
    let steps = [read("page.txt").held("planning"), script::write("hasty.txt", "x"), say("Planned.")];
    let session =
        session_in(&prompt(world, notes, &["--new", "--agent", "plan", &script::prompt("Plan first", &steps)]));
    world.model.reached("planning");
    let build = script::prompt("Build then", &[script::write("built.txt", "x"), say("Built.")]);
    let queued = ["--session", &session, "--queue", "--agent", "build", "--id", "build then", &build];
    prompt(world, notes, &queued);
    world.model.release("planning");
    assert_eq!(prompt(world, notes, &[&queued[..], &["--wait"]].concat())["answer"], "Built.");
    assert!(!notes.has("hasty.txt") && notes.has("built.txt"));
}

/// Leaves the daemon's notes as a kill between a step and the note of it would.
fn restart_having_forgotten(world: &World, fields: &str) {
    world.daemon().end(Signal::Kill);
    if world.version == Version::One {
        wait_for("the server to end with its daemon", || servers(world).is_empty());
    }
    let notes = rusqlite::Connection::open(world.sandbox.home().join(".local/share/loopbell/prompts.db")).unwrap();
    notes.execute("UPDATE item SET value = json_patch(value, ?) WHERE shelf = 'attempt'", [fields]).unwrap();
    world.loopbell.start_daemon();
}

pub fn a_retry_makes_no_second_message_session_or_worktree(world: &World) {
    let shop = &world.shop;
    let text = script::prompt("Only once", &[say("Once.")]);
    let send = || session_in(&prompt(world, shop, &["--worktree", "--id", "the one", "--wait", &text]));
    let session = send();
    let directory = world.loopbell.session_titled("Only once").directory.unwrap();
    assert!(directory != shop.directory && shop.git(&["worktree", "list"]).contains(&directory));
    assert_eq!(send(), session);
    world.loopbell.run(&["prompt", "--id", "the one", "Another text"]).exits(2);
    let elsewhere = ["prompt", "--new", "--dir", &world.notes.directory, "--id", "the one", &text];
    world.loopbell.run(&elsewhere).exits(2);
    let with_a_selection = ["prompt", "--session", &session, "--id", "the one", "--selection", &text];
    world.loopbell.command(&with_a_selection).finish_with("more").exits(2);
    let here = world
        .loopbell
        .command(&["prompt", "--new", "--wait", "--json", &script::prompt("From here", &[say("Here.")])])
        .current_dir(&world.notes.directory)
        .finish();
    assert_eq!(here.json::<Value>()["answer"], "Here.");
    assert_eq!(world.loopbell.session_titled("From here").directory.as_ref(), Some(&world.notes.directory));
    let command = ["--session", &session, "--id", "the command", "/greet twice"];
    prompt(world, shop, &[&command[..], &["--wait"]].concat());

    restart_having_forgotten(world, r#"{"delivered": false}"#);
    assert_eq!(session_in(&prompt(world, shop, &["--worktree", "--id", "the one", &text])), session);
    prompt(world, shop, &command);
    play(world, shop, &["--session", &session], "Count them", &[say("Counted.")]);
    let conversation = world.model.heard("user", "Count them");
    let times = |text: &str| conversation.said_by("user").map(|said| said.matches(text).count()).sum::<usize>();
    assert_eq!([times("Only once"), times("Greet twice")], [1, 1]);

    restart_having_forgotten(world, r#"{"delivered": false, "session": null, "message": null}"#);
    assert_eq!(send(), session);
    assert_eq!(shop.git(&["worktree", "list"]).lines().count(), 2);
    world.loopbell.run(&["prompt", "--dir", &world.notes.directory, "--worktree", "No repository"]).exits(3);
}

pub fn the_quick_session_outlives_a_restart_until_it_is_refreshed(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    // No session of this project has been active since the restart, and its old ones are not taken unannounced.
    notes.write("deep/down.txt", "");
    let below = notes.path("deep").display().to_string();
    let resume: Value = loopbell.run(&["session", "--json", "--dir", &below]).json();
    let quick = session_in(&resume);
    assert_eq!(resume["command"], format!("opencode '{}' --session {quick}", notes.directory));
    let said =
        loopbell.ok(&["prompt", "--dir", &below, &script::prompt("Again", &[say("Never said.").held("forever")])]);
    assert!(said.contains("quick session") && said.contains(&quick), "{said}");
    assert!(world.model.heard("user", "Again").said_by("assistant").any(|answer| answer == "Started."));

    prompt(world, notes, &["--queue", "Left in the queue"]);
    let fresh = session_in(&loopbell.run(&["refresh", "--json"]).json());
    loopbell.session_becomes(&quick, "idle");
    assert!(fresh != quick && play(world, notes, &[], "Afresh", &[say("Fresh.")]) == fresh);
    assert_eq!(world.model.heard("user", "Afresh").said_by("assistant").count(), 0);
    linger();
    assert_eq!(request(world, json!({"type": "last_message", "session": quick}))["text"], "Started.");

    let places = request(world, json!({"type": "destinations"}))["destinations"].take();
    let offers = |target: Value| places.as_array().unwrap().iter().any(|place| place["target"] == target);
    assert!(offers(json!({"type": "session", "id": quick})), "{places:#}");
    assert!(offers(json!({"type": "new_worktree", "directory": world.shop.directory})), "{places:#}");
    assert!(!offers(json!({"type": "new_worktree", "directory": notes.directory})), "{places:#}");
}

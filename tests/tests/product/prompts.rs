//! Sending prompts by command, to an opencode that loopbell starts and to the user's own.

mod content;
mod managed;
mod sessions;
mod terminals;

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;

use loopbell_tests::process::Finish;
use loopbell_tests::script::{self, Step, fail, say};
use loopbell_tests::wait::linger;
use loopbell_tests::{Project, Version};
use serde_json::{Value, json};

use crate::world::World;

on_both_versions!(with_no_opencode_running, with_the_bridge);

fn with_no_opencode_running(version: Version) {
    let world = World::new(version);
    content::offer_a_command_and_a_model_with_eyes(&world);
    world.play(chapters![
        managed::a_prompt_starts_loopbell_and_one_guarded_opencode_for_all_projects,
        managed::an_ask_rings_once_and_is_rejected_with_a_message,
        content::a_selection_is_located_and_arrives_whole,
        content::files_images_snippets_commands_and_instructions_go_along,
        sessions::agent_model_and_variant_are_kept_and_changed_for_one_session,
        sessions::a_busy_session_is_steered_or_queued_for,
        sessions::a_queued_change_of_agent_leaves_the_running_plan_alone,
        sessions::a_retry_makes_no_second_message_session_or_worktree,
        sessions::the_quick_session_outlives_a_restart_until_it_is_refreshed,
        managed::with_both_versions_installed_the_user_is_asked_once,
        managed::its_own_server_is_restarted_given_up_and_stopped_and_the_service_is_left_alone,
    ]);
}

fn with_the_bridge(version: Version) {
    let world = World::new(version);
    content::offer_a_command_and_a_model_with_eyes(&world);
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.play(chapters![
        terminals::a_private_server_takes_prompts_and_its_session_is_taken_up_once_it_has_quit,
        managed::an_ask_rings_once_and_is_rejected_with_a_message,
        managed::the_bridge_keeps_the_servers_password_from_the_agent,
        terminals::neovim_saves_sends_its_selection_and_reloads,
    ]);
}

/// Runs `loopbell prompt` in the project, and gives what it prints as JSON.
#[track_caller]
fn prompt(world: &World, project: &Project, arguments: &[&str]) -> Value {
    world.loopbell.run(&[&["prompt", "--json", "--dir", &project.directory], arguments].concat()).json()
}

/// Plays `steps` to their end, and gives the session.
#[track_caller]
fn play(world: &World, project: &Project, flags: &[&str], title: &str, steps: &[Step]) -> String {
    session_in(&prompt(world, project, &[flags, &["--wait", &script::prompt(title, steps)]].concat()))
}

#[track_caller]
fn session_in(printed: &Value) -> String {
    printed["session"].as_str().expect("a session id").to_owned()
}

/// Makes a request as a window does, and gives the reply.
#[track_caller]
pub fn request(world: &World, request: Value) -> Value {
    let mut socket = UnixStream::connect(world.sandbox.path("run/loopbell/api.sock")).expect("the daemon's socket");
    let hello = json!({"protocol": 1, "build": "", "pid": std::process::id(), "role": "command"});
    writeln!(socket, "{hello}\n{}", json!({"id": 1, "request": request})).expect("a daemon that listens");
    let line = BufReader::new(socket).lines().nth(1).expect("a reply").expect("a line");
    assert!(!line.contains(loopbell_tests::Model::KEY), "{line}");
    let result = serde_json::from_str::<Value>(&line).expect("JSON")["reply"]["result"].take();
    assert!(result["Ok"].is_object(), "{request} gave {result}");
    result["Ok"].clone()
}

pub fn prompt_sends_lines_of_a_file_to_a_new_or_a_named_session_and_waits(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("诗 poem.txt", "line one\nline two\nline three\nline four\n");
    let file = notes.path("诗 poem.txt");
    let text = script::prompt("Quote lines", &[say("Quoted.")]);
    let quote = ["--file", file.to_str().unwrap(), "--lines", "2-3"];
    let arguments = [&["prompt", "--dir", &notes.directory, "--new", "--json"], &quote[..], &[&text]].concat();
    let session = loopbell.run(&arguments).json::<Value>()["session"].as_str().expect("a session id").to_owned();

    let conversation = world.model.heard("user", "Quote lines");
    let prompt = conversation.said_by("user").find(|prompt| prompt.contains(&text)).expect("the text, whole");
    assert!(prompt.contains("poem.txt:2-3") && prompt.contains("line two\nline three"), "{prompt}");
    assert!(!prompt.contains("line one") && !prompt.contains("line four"), "{prompt}");
    let known = loopbell.session_titled("Quote lines");
    assert_eq!((&known.id, known.directory.as_ref()), (&session, Some(&notes.directory)));
    loopbell.session_becomes(&session, "done");

    let mut waiting = loopbell.command(&["prompt", "--session", &session, "--wait", "-"]);
    let text = script::prompt("From stdin", &[say("Waited for.").held("the wait")]);
    let waiting = std::thread::spawn(move || waiting.finish_with(&text));
    world.model.reached("the wait");
    linger();
    assert!(!waiting.is_finished());
    world.model.release("the wait");
    waiting.join().unwrap().exits(0);
    assert!(world.model.heard("user", "From stdin").said_by("assistant").any(|answer| answer == "Quoted."));

    let failing = script::prompt("Fail", &[fail("No such luck")]);
    assert!(
        loopbell.run(&["prompt", "--session", &session, "--wait", &failing]).exits(1).stderr.contains("No such luck")
    );
    loopbell.run(&["prompt", "--session", &session, "--new", "both"]).exits(2);
    loopbell.run(&["prompt", "--dir", "no-such-folder", "--new", "nowhere"]).exits(2);
}

pub fn a_command_right_after_a_switch_of_session_is_not_for_the_one_before(world: &World) {
    let (notes, tui) = (&world.notes, world.tui(&world.notes));
    let resolve = json!({"type": "resolve", "directory": notes.directory, "session": null, "new": false});
    let session = world.begin(notes, "Left behind", &[say("Behind.")]);
    world.answers(notes, "Behind.");
    // Without asking, the terminal's own look would sometimes come in time.
    for _ in 0..5 {
        // With no window to raise it fails, but only after it has switched the terminal.
        world.loopbell.run(&["goto", "--session", &session]);
        tui.shows("Behind.");
        assert_eq!(request(world, resolve.clone())["target"]["id"], session);
        tui.new_session();
        assert_eq!(request(world, resolve.clone())["target"]["type"], "new_session");
    }
}

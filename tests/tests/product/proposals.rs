//! What can be done with an edit while it asks, on the command line.

mod meanwhile;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use loopbell_tests::product::Ask;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{edit, patch, read, say, shell, together, write};
use loopbell_tests::wait::{linger, wait_for, wait_on, wait_some};
use loopbell_tests::{Tui, Version};
use serde_json::{Value, json};

use crate::world::World;

on_both_versions!(reviewing_proposals);

fn reviewing_proposals(version: Version) {
    let world = World::new(version);
    world.loopbell.start_daemon();
    for project in [&world.notes, &world.shop] {
        let file = project.path("opencode.json");
        let mut config = fs::read(&file).map_or_else(|_| json!({}), |config| serde_json::from_slice(&config).unwrap());
        config["permission"] = json!({"edit": "ask"});
        write_file(&file, config.to_string());
    }
    world.loopbell.ok(&["setup"]);
    world.connect_both();
    world.play(chapters![
        a_step_of_commands_and_edits_is_partly_accepted_and_the_next_read_sees_that,
        one_answer_covers_the_edits_that_were_seen_and_no_other,
        a_turn_is_trusted_but_for_an_edit_with_a_warning,
        a_reject_carries_its_comments_and_cancels_the_rest_of_the_step,
        reject_and_stop_ends_the_turn_and_the_reason_goes_with_the_next,
        the_users_own_version_keeps_the_bytes_that_opencode_would_corrupt,
        meanwhile::a_save_sends_the_agent_back_and_one_that_races_an_approval_is_never_lost,
        meanwhile::the_edit_of_a_second_session_is_recorded_without_the_work_that_it_waited_for,
        meanwhile::a_trial_is_kept_by_an_approval_and_taken_back_by_a_reject_or_its_time_with_saves_intact,
        meanwhile::what_a_save_keeps_of_a_rejected_trial_is_announced_and_can_be_rolled_back,
        meanwhile::an_approval_in_the_terminal_that_wipes_a_save_alerts_and_the_save_comes_back,
        meanwhile::a_crash_takes_a_trial_back_unless_it_was_approved_meanwhile,
        meanwhile::a_crash_between_the_word_and_the_write_of_a_partial_accept_leaves_the_file_old_and_corrects_the_word,
        meanwhile::a_trial_and_a_partial_accept_right_after_a_restart_wait_for_the_bridge,
        the_diff_tool_opens_by_itself_and_its_copies_go_with_the_ask,
        grants_are_listed_and_revoked_where_opencode_allows,
        a_terminal_that_approves_by_itself_is_flagged,
    ]);
}

fn lines(changed: &[usize]) -> String {
    (1..=30).map(|line| format!("{} {line}\n", if changed.contains(&line) { "new" } else { "old" })).collect()
}

fn status(world: &World) -> Value {
    world.loopbell.run(&["status", "--json"]).json()
}

#[track_caller]
fn ends_as(world: &World, ask: &Ask, fate: &str) {
    let settled =
        || status(world)["settled"].as_array().unwrap().iter().find(|settled| settled["ask"] == ask.id).cloned();
    wait_on(fate, settled, |settled| settled.as_ref().is_some_and(|settled| settled["fate"] == fate));
}

fn a_step_of_commands_and_edits_is_partly_accepted_and_the_next_read_sees_that(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    ["p.txt", "q.txt"].iter().for_each(|file| notes.write(file, lines(&[])));
    let rewrite = |file| write(file, &lines(&[2, 28]));
    let step = together([shell("touch before-p"), rewrite("p.txt"), shell("touch before-q"), rewrite("q.txt")]);
    world.begin(notes, "Mixed step", &[step, read("q.txt"), say("Mixed.")]);
    let mut hunks = vec![("p.txt", "1"), ("q.txt", "2")];
    // opencode starts the calls of a step in any order.
    for _ in 0..4 {
        let mut asks = loopbell.status_when("an ask", |status| !status.asks.is_empty()).asks;
        // On a starved machine a command can ask so late that an edit has gone ahead, and then it is answered first.
        asks.sort_by_key(|ask| ask.kind == "edit");
        let ask = asks.remove(0);
        match hunks.extract_if(.., |(file, _)| ask.summary == *file).next() {
            Some((_, hunk)) => loopbell.ok(&["approve", &ask.id, "--hunks", hunk, "-m", "Leave the rest."]),
            None => loopbell.ok(&["approve", &ask.id]),
        };
    }
    world.answers(notes, "Mixed.");
    assert_eq!((notes.text("p.txt"), notes.text("q.txt")), (lines(&[2]), lines(&[28])));
    assert!(notes.has("before-p") && notes.has("before-q"));
    let heard = world.model.heard("tool", "28: new 28");
    let told: Vec<_> = heard.said_by("tool").filter(|result| result.contains("Leave the rest.")).collect();
    assert_eq!(told.len(), 2, "{told:?}");
    assert!(told.iter().all(|result| result.contains("+new 28") == result.contains("q.txt")), "{told:?}");
}

fn one_answer_covers_the_edits_that_were_seen_and_no_other(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("chain.txt", "a\r\nb\r\nc\r\n");
    let step = together([edit("chain.txt", "a", "A"), edit("chain.txt", "b", "B"), edit("chain.txt", "c", "C")]);
    world.begin(notes, "Seen", &[step, say("Chained.")]);
    let first = loopbell.ask_about("chain.txt");
    let upcoming = || loopbell.run(&["diff", "--upcoming", "--json", &first.id]).json::<Value>()["edits"].clone();
    let edits = wait_on("two more edits", upcoming, |edits| edits.as_array().unwrap().len() == 2);
    assert_eq!(edits[1]["files"][0]["content"]["after"], "A\r\nB\r\nC\r\n");
    let seal = edits[0]["seal"].as_str().unwrap();
    assert!(loopbell.ok(&["diff", "--upcoming", &first.id]).contains(seal));
    loopbell.ok(&["approve", &first.id, "--with", seal]);
    let last = loopbell.ask_about("chain.txt");
    assert_eq!(notes.text("chain.txt"), edits[0]["files"][0]["content"]["after"].as_str().unwrap());
    loopbell.ok(&["reject", "--only", &last.id]);
    world.answers(notes, "Chained.");
    world.model.heard("tool", "skipped this edit");
    assert_eq!(notes.text("chain.txt").matches(char::is_uppercase).count(), 2);
}

fn a_turn_is_trusted_but_for_an_edit_with_a_warning(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let steps =
        [write("t1.txt", "1\n"), write("t2.txt", "2\n"), write(".github/workflows/t3.yml", "3\n"), say("Trusted.")];
    world.begin(notes, "Trust", &steps);
    loopbell.ok(&["approve", "--turn", &loopbell.ask_about("t1.txt").id]);
    let warned = loopbell.ask_about("t3.yml");
    assert!(notes.has("t2.txt") && loopbell.run(&["diff", &warned.id]).stderr.contains("runs by itself"));
    loopbell.ok(&["approve", &warned.id]);
    world.answers(notes, "Trusted.");
    world.tui(notes).play("Next turn", &[write("t4.txt", "4\n"), say("Asked again.")]);
    world.approve("t4.txt");
    world.answers(notes, "Asked again.");

    let shop = &world.shop;
    world.begin(
        shop,
        "Trust a patch",
        &[patch("*** Add File: t5.txt\n+5"), patch("*** Delete File: t5.txt"), say("Gone.")],
    );
    let first = loopbell.ask_about("t5.txt");
    loopbell.ok(&["approve", "--turn", &first.id]);
    let deletion = loopbell.ask_about("t5.txt");
    assert!(deletion.id != first.id && shop.has("t5.txt"));
    loopbell.ok(&["approve", &deletion.id]);
    world.answers(shop, "Gone.");
}

fn a_reject_carries_its_comments_and_cancels_the_rest_of_the_step(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let file = |name| write(name, "fine\nlet x = 1;\n");
    world.begin(notes, "Comments", &[together([file("c1.txt"), file("c2.txt")]), say("Noted.")]);
    let is_waiting = |status: &Value| status["asks"][0]["reach"]["to_come"][0]["kind"] == "edit";
    let ask = wait_on("an edit behind the ask", || status(world), is_waiting)["asks"][0].clone();
    let (id, name) = (ask["id"].as_str().unwrap(), ask["summary"].as_str().unwrap());
    loopbell.run(&["reject", id, "--comment", &format!("{name}:9"), "Where?"]).exits(2);
    loopbell.ok(&["reject", id, "-m", "Not yet.", "--comment", &format!("{name}:2"), "Name it."]);
    world.answers(notes, "Noted.");
    let heard = world.model.heard("tool", "Not yet.");
    assert!(heard.said_by("tool").any(|result| result.contains("> let x = 1;") && result.contains("Name it.")));
    assert!(heard.said_by("tool").any(|result| result.contains("Not run")));
    assert!(!notes.has("c1.txt") && !notes.has("c2.txt"));
}

fn reject_and_stop_ends_the_turn_and_the_reason_goes_with_the_next(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    let add = |name| patch(&format!("*** Add File: {name}\n+x"));
    let session = world.begin_on_server(
        shop,
        "Stop",
        &[together([add("stop-1.txt"), add("stop-2.txt")]), shell("touch went-on")],
    );
    let ask = loopbell.ask_about("stop-");
    loopbell.ok(&["reject", "--stop", &ask.id, "-m", "Wrong folder."]);
    loopbell.session_becomes(&session, "idle");
    ends_as(world, &ask, "rejected");
    linger();
    assert!(loopbell.status().asks.is_empty() && !shop.has("stop-1.txt") && !shop.has("stop-2.txt"));
    let next = loopbell_tests::script::prompt("Again", &[say("Restarted.")]);
    assert_eq!(loopbell.ok(&["prompt", "--wait", "--session", &session, &next]).trim(), "Restarted.");
    assert!(world.model.heard("user", "Again").messages.iter().any(|(_, text)| text.contains("Wrong folder.")));
}

fn the_users_own_version_keeps_the_bytes_that_opencode_would_corrupt(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("latin.txt", b"caf\xe9\r\nsize = 1\r\n");
    world.begin(
        notes,
        "Own version",
        &[edit("latin.txt", "size = 1", "size = 2"), edit("latin.txt", "size = 3", "size = 4"), say("Edited.")],
    );
    let ask = loopbell.ask_about("latin.txt");
    assert!(loopbell.run(&["diff", &ask.id]).stderr.contains("corrupt"));
    let mine = world.sandbox.path("mine.txt");
    write_file(&mine, "caf\u{fffd}\nsize = 3\n");
    loopbell.ok(&["approve", &ask.id, "--edit", "latin.txt", mine.to_str().unwrap()]);
    world.model.heard("tool", "+size = 3");
    assert_eq!(notes.bytes("latin.txt"), b"caf\xe9\r\nsize = 3\r\n");
    let ask = loopbell.ask_about("latin.txt");
    for command in ["try", "approve"] {
        loopbell.ok(&[command, &ask.id]);
        assert_eq!(notes.bytes("latin.txt"), b"caf\xe9\r\nsize = 4\r\n");
    }
    world.answers(notes, "Edited.");
}

fn the_diff_tool_opens_by_itself_and_its_copies_go_with_the_ask(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let (tool, log) = (world.sandbox.path("my tool"), world.sandbox.path("tool.log"));
    write_file(
        &tool,
        format!("#!/bin/sh\n{{ cat \"$1\" \"$2\"; echo \"$2\"; }} > '{0}.new'; mv '{0}.new' '{0}'\n", log.display()),
    );
    fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
    world.configure(&format!("[review]\nopen = 'tool'\ntool = '\"{}\" {{before}} {{after}}'", tool.display()));
    notes.write("shown.txt", "left\n");
    world.begin(notes, "Tool", &[edit("shown.txt", "left", "right"), say("Shown.")]);
    let shown = wait_some("the tool", || fs::read_to_string(&log).ok());
    let copy = std::path::Path::new(shown.strip_prefix("left\nright\n").unwrap().trim_end());
    assert!(copy.exists());
    world.approve("shown.txt");
    wait_for("the copies to go", || !copy.exists());
    world.answers(notes, "Shown.");

    fs::remove_file(&tool).unwrap();
    let failed = loopbell.run(&["diff", "--tool", &loopbell.change_of(notes, "shown.txt").id]).exits(1);
    assert!(failed.stderr.contains("my tool"), "{}", failed.stderr);
}

fn grants_are_listed_and_revoked_where_opencode_allows(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    let grant_and_revoke = |tui: &Tui, title: &str| {
        world.begin_in(
            tui,
            title,
            &[shell("mkdir -p granted"), shell("mkdir -p again").held("revoked"), say("Granted.")],
        );
        loopbell.ok(&["approve", "--always", &loopbell.ask_about("mkdir -p granted").id]);
        world.model.reached("revoked");
        let listed: Value = loopbell.run(&["grants", "--json"]).json();
        if world.version == Version::One {
            assert!(listed["unlisted"].as_array().unwrap().contains(&shop.directory.as_str().into()), "{listed}");
        } else {
            assert_eq!((&listed["grants"][0]["pattern"], &listed["grants"][1]), (&"mkdir *".into(), &Value::Null));
            loopbell.ok(&["revoke", listed["grants"][0]["id"].as_str().unwrap()]);
        }
        world.model.release("revoked");
        if world.version == Version::Two {
            world.approve("mkdir -p again");
        }
        tui.answers("Granted.");
    };
    if world.version == Version::One {
        return grant_and_revoke(world.tui(shop), "Grant");
    }
    // A private server is reached through its terminal, and the shared service is asked about its own project too.
    let private = loopbell_tests::Project::create(&world.sandbox, "private");
    private.write("a.txt", "a\n");
    private.commit();
    let tui = Tui::running(&world.sandbox, &private, &["opencode", "--standalone"]);
    tui.ready();
    grant_and_revoke(&tui, "Grant");
    tui.quit();
}

fn a_terminal_that_approves_by_itself_is_flagged(world: &World) {
    let is_flagged = |status: &loopbell_tests::product::Status| {
        status.problems.iter().any(|problem| problem.message.contains("approves every ask"))
    };
    world.configure("[ask_first]\nall = true");
    assert!(!is_flagged(&world.loopbell.status()));
    let tui = Tui::running(&world.sandbox, &world.shop, &["opencode", "--auto"]);
    world.loopbell.status_when("the flag", is_flagged);
    tui.ready();
    tui.quit_at_once();
    world.loopbell.status_when("the flag to go", |status| !is_flagged(status));
}

//! What happens to a file while its edit waits: saves, trials, other sessions and crashes.

use std::fs;

use loopbell_tests::process::Signal;
use loopbell_tests::product::Change;
use loopbell_tests::script::{edit, patch, say, write};
use loopbell_tests::wait::{linger, wait_for, wait_on, wait_some};

use super::{ends_as, lines, status};
use crate::harmless::Frozen;
use crate::world::World;

pub fn a_save_sends_the_agent_back_and_one_that_races_an_approval_is_never_lost(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("saved.txt", "one\n");
    let change = || edit("saved.txt", "one", "ONE");
    world.begin(notes, "Saved", &[change(), change(), say("Raced.")]);
    let first = loopbell.ask_about("saved.txt");
    notes.write("saved.txt", "one\n");
    linger();
    assert_eq!(loopbell.ask_about("saved.txt").id, first.id, "a save of the same bytes changes nothing");
    notes.write("saved.new", "one\nfirst save\n");
    fs::rename(notes.path("saved.new"), notes.path("saved.txt")).unwrap();
    ends_as(world, &first, "sent_back");
    world.model.heard("tool", "Read it again");
    loopbell.run(&["approve", &first.id]).exits(3);

    loopbell.ask_about("saved.txt");
    world.tui(notes).asks();
    let mine = "one\nfirst save\nsecond save\n";
    notes.write("saved.txt", mine);
    world.tui(notes).press("Enter");
    world.answers(notes, "Raced.");
    if notes.text("saved.txt") != mine {
        restore(world);
    }
    assert_eq!(notes.text("saved.txt"), mine);
}

pub fn the_edit_of_a_second_session_is_recorded_without_the_work_that_it_waited_for(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("both.txt", lines(&[]));
    let change = |line: usize| [edit("both.txt", &format!("old {line}\n"), &format!("new {line}\n")), say("Shared.")];
    world.begin(notes, "First of two", &change(11));
    let first = loopbell.ask_about("both.txt");
    let second = loopbell_tests::script::prompt("Second of two", &change(28));
    loopbell.ok(&["prompt", "--new", "--dir", &notes.directory, &second]);
    world.model.heard("user", "Second of two");
    linger();
    loopbell.ok(&["approve", &first.id]);
    let second = loopbell.ask_about("both.txt");
    loopbell.ok(&["approve", &second.id]);
    let session = second.session.unwrap();
    loopbell.session_becomes(&session, "done");
    loopbell.ok(&["rollback", "--session", &session]);
    assert_eq!(notes.text("both.txt"), lines(&[11]));
}

/// Waits for the alert of an overwritten save, and takes its offer.
#[track_caller]
fn restore(world: &World) {
    let alert =
        || status(world)["alerts"].as_array().unwrap().iter().find(|alert| alert["kind"] == "overwritten").cloned();
    world.loopbell.ok(&["rollback", wait_some("the alert", alert)["change"].as_str().unwrap()]);
    wait_for("the alert to go", || alert().is_none());
}

#[track_caller]
fn becomes(world: &World, file: &str, text: &str) {
    wait_on(file, || world.notes.text(file), |now| now == text);
}

pub fn a_trial_is_kept_by_an_approval_and_taken_back_by_a_reject_or_its_time_with_saves_intact(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("tried.txt", lines(&[]));
    let change = |line: usize| edit("tried.txt", &format!("old {line}\n"), &format!("new {line}\n"));
    let on_trial = |shown: &[usize]| {
        let ask = loopbell.ask_about("tried.txt");
        loopbell.ok(&["try", &ask.id]);
        assert_eq!(notes.text("tried.txt"), lines(shown));
        ask
    };
    world.begin(notes, "Trials", &[change(11), change(12), change(13), change(14), say("Tried.")]);
    loopbell.ok(&["approve", &on_trial(&[11]).id]);

    let rejected = on_trial(&[11, 12]);
    notes.write("tried.txt", lines(&[1, 11, 12]));
    loopbell.ok(&["reject", &rejected.id]);
    assert_eq!(notes.text("tried.txt"), lines(&[1, 11]));

    let approved = on_trial(&[1, 11, 13]);
    notes.write("tried.txt", lines(&[1, 11, 13, 30]));
    loopbell.ok(&["approve", &approved.id]);
    assert_eq!(notes.text("tried.txt"), lines(&[1, 11, 13, 30]));

    world.configure("[review]\ntry_secs = 1");
    let ask = loopbell.ask_about("tried.txt");
    loopbell.ok(&["try", &ask.id]);
    becomes(world, "tried.txt", &lines(&[1, 11, 13, 30]));
    loopbell.ok(&["approve", &ask.id]);
    world.answers(notes, "Tried.");
    loopbell.ok(&["rollback", "--turn", ask.session.as_ref().unwrap()]);
    assert_eq!(notes.text("tried.txt"), lines(&[1, 30]));

    let shop = &world.shop;
    shop.write("from.txt", "moves\n");
    world.begin(
        shop,
        "Move",
        &[patch("*** Update File: from.txt\n*** Move to: to.txt\n@@\n-moves\n+moved"), say("Moved.")],
    );
    let ask = loopbell.ask_about("to.txt");
    loopbell.ok(&["try", &ask.id]);
    loopbell.ok(&["approve", &ask.id]);
    world.answers(shop, "Moved.");
    assert!(!shop.has("from.txt") && shop.text("to.txt") == "moved\n");
}

pub fn what_a_save_keeps_of_a_rejected_trial_is_announced_and_can_be_rolled_back(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("left.txt", "old\n");
    world.begin(notes, "Leftover", &[edit("left.txt", "old", "one\ntwo\nthree"), say("Left over.")]);
    let ask = loopbell.ask_about("left.txt");
    loopbell.ok(&["try", &ask.id]);
    notes.write("left.txt", "one\ntwo \nthree\n");
    loopbell.ok(&["reject", &ask.id]);
    loopbell
        .status_when("the notice", |status| status.problems.iter().any(|problem| problem.message.contains("left.txt")));
    world.model.heard("tool", "changed some of its lines");
    world.tui(notes).idle();
    loopbell.ok(&["rollback", &loopbell.change_of(notes, "left.txt").id, "--settle", "restore"]);
    assert_eq!(notes.text("left.txt"), "old\n");
    loopbell.status_when("the notice to go", |status| status.problems.is_empty());
}

/// A trial keeps the ask open through a save, so here the approval always wins.
pub fn an_approval_in_the_terminal_that_wipes_a_save_alerts_and_the_save_comes_back(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("wiped.txt", "one\n");
    world.begin(notes, "Wipe", &[edit("wiped.txt", "one", "ONE"), say("Wiped.")]);
    loopbell.ok(&["try", &loopbell.ask_about("wiped.txt").id]);
    notes.write("wiped.txt", "ONE\nmy save\n");
    linger();
    world.tui(notes).allow();
    world.answers(notes, "Wiped.");
    assert_eq!(notes.text("wiped.txt"), "ONE\n");
    restore(world);
    assert_eq!(notes.text("wiped.txt"), "ONE\nmy save\n");
}

pub fn a_crash_takes_a_trial_back_unless_it_was_approved_meanwhile(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("crash.txt", "one\n");
    let change = || edit("crash.txt", "one", "ONE");
    world.begin(notes, "Crash", &[change(), change(), say("Survived.")]);
    let first = loopbell.ask_about("crash.txt");
    loopbell.ok(&["try", &first.id]);
    world.daemon().end(Signal::Kill);
    loopbell.start_daemon();
    world.model.heard("tool", "crash.txt has changed");
    assert_eq!(notes.text("crash.txt"), "one\n");

    world.connect_both();
    let second = loopbell.status_when("the next ask", |status| status.asks.iter().any(|ask| ask.id != first.id));
    loopbell.ok(&["try", &second.asks[0].id]);
    world.daemon().end(Signal::Kill);
    world.tui(notes).allow();
    world.answers(notes, "Survived.");
    loopbell.start_daemon();
    let change = loopbell.change_of(notes, "crash.txt");
    assert_eq!((notes.text("crash.txt").as_str(), change.state.as_str()), ("ONE\n", "applied"));
    world.connect_both();
}

pub fn a_crash_between_the_word_and_the_write_of_a_partial_accept_leaves_the_file_old_and_corrects_the_word(
    world: &World,
) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("cut.txt", lines(&[]));
    world.begin(notes, "Cut short", &[write("cut.txt", &lines(&[2, 28])), say("Cut.")]);
    let ask = loopbell.ask_about("cut.txt");
    let opencodes: Vec<_> = ["opencode", "opencode.exe"]
        .iter()
        .flat_map(|name| world.sandbox.running(name, &[]))
        .map(Frozen::new)
        .collect();
    world.sandbox.start("accept", &mut loopbell.command(&["approve", &ask.id, "--hunks", "1"]));
    linger();
    world.daemon().end(Signal::Kill);
    drop(opencodes);
    loopbell.start_daemon();
    world.connect_both();
    linger();
    // The reject may not have been read before its connection closed.
    loopbell.run(&["reject", &ask.id]);
    world.tui(notes).idle();
    world.tui(notes).play("After the cut", &[say("Corrected.")]);
    world.model.heard("user", "may not have been written");
    world.tui(notes).idle();
    assert_eq!(notes.text("cut.txt"), lines(&[]));
}

pub fn a_trial_and_a_partial_accept_right_after_a_restart_wait_for_the_bridge(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let restart = || {
        world.daemon().end(Signal::Kill);
        loopbell.start_daemon();
    };
    notes.write("back.txt", lines(&[]));
    let rewrite = || write("back.txt", &lines(&[2, 28]));
    world.begin(notes, "Back again", &[rewrite(), rewrite(), say("Back.")]);
    let first = loopbell.ask_about("back.txt");
    restart();
    loopbell.ok(&["approve", &first.id, "--hunks", "1"]);
    assert_eq!(notes.text("back.txt"), lines(&[2]));

    let mut asks = loopbell.status_when("the next ask", |status| status.asks.iter().any(|ask| ask.id != first.id)).asks;
    let second = asks.remove(0);
    restart();
    loopbell.ok(&["try", &second.id]);
    assert_eq!(notes.text("back.txt"), lines(&[2, 28]));
    loopbell.ok(&["try", &second.id, "--off"]);
    loopbell.ok(&["approve", &second.id]);
    world.answers(notes, "Back.");
    let is_back = |change: &&Change| change.files[0].path == notes.path("back.txt");
    wait_for("both edits to be recorded", || loopbell.changes(&[]).iter().filter(is_back).count() == 2);
    world.connect_both();
}

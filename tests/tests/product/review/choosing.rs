//! Taking part of an edit, changing it, trying it and sending it back.

use loopbell_tests::script::{call, edit, read, say, write};
use loopbell_tests::wait::{wait_for, wait_on};
use serde_json::json;

use super::{answer_with, shows_lines, type_into};
use crate::world::{REVIEW, World};

fn lines(changed: &[usize]) -> String {
    (1..=40).map(|line| format!("    {} {line}\n", if changed.contains(&line) { "new" } else { "old" })).collect()
}

pub fn hunks_are_picked_by_mouse_and_keyboard_and_a_comment_reaches_the_model(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    notes.write("three.txt", lines(&[]));
    world.begin(notes, "Pick", &[write("three.txt", &lines(&[1, 20, 40])), read("three.txt"), say("Picked.")]);
    let window = world.review("three.txt");

    ["n", "x"].iter().for_each(|key| desktop.press(key));
    window.shows("Allow 2 of 3");
    window.click("Comment on line 20");
    type_into(world, &window, "Comment on line 20", "Only this next one");
    desktop.press("ctrl+Return");
    window.click("Include hunk 3");
    window.shows("Allow 1 of 3");
    assert_eq!(notes.text("three.txt"), lines(&[]), "the key that ends a comment allows nothing");

    desktop.press("ctrl+l");
    wait_for("two columns", || window.texts(".cells:has(> .removed + .added)").len() == 3);
    desktop.press("ctrl+u");
    window.shows("+    new 1");
    desktop.press("ctrl+u");
    desktop.press("ctrl+l");
    answer_with(world, &window, "ctrl+Return");
    window.closes();

    world.answers(notes, "Picked.");
    assert_eq!(notes.text("three.txt"), lines(&[20]));
    let heard = world.model.heard("tool", "Only this next one");
    let told = heard.said_by("tool").next().unwrap();
    assert!(told.contains("line 20") && told.contains("+    new 20") && !told.contains("+    new 40"), "{told}");
}

pub fn the_proposal_is_edited_and_the_file_keeps_its_line_endings(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    notes.write("menu.txt", "\u{feff}tea\r\ncake\r\njam\r\n");
    world.begin(notes, "Amend", &[edit("menu.txt", "cake", "scones"), say("Amended.")]);
    let window = world.review("menu.txt");

    desktop.press("e");
    type_into(world, &window, "Editing the proposal", " with cream teas");
    desktop.press("ctrl+BackSpace");
    desktop.press("BackSpace");
    desktop.press("Escape");
    window.shows("Your version");
    shows_lines(&window, &["cake"], &["scones with cream"]);
    window.click("Allow my version");
    window.closes();

    world.answers(notes, "Amended.");
    assert_eq!(notes.text("menu.txt"), "\u{feff}tea\r\nscones with cream\r\njam\r\n");
    world.model.heard("tool", "+scones with cream");
}

pub fn a_trial_is_taken_back_and_then_kept_and_the_diff_tool_opens(world: &World) {
    let notes = &world.notes;
    let copy = world.sandbox.home().join("opened.txt");
    world.configure(&format!("[review]\ntool = 'cp {{after}} {}'", copy.display()));
    notes.write("colour.txt", "red\n");
    world.begin(notes, "Try", &[edit("colour.txt", "red", "blue"), say("Tried.")]);
    let window = world.review("colour.txt");
    let becomes = |text: &str| drop(wait_on(text, || notes.text("colour.txt"), |now| now == text));

    world.desktop().press("ctrl+o");
    wait_for("the diff tool", || std::fs::read_to_string(&copy).is_ok_and(|text| text == "blue\n"));
    assert_eq!(notes.text("colour.txt"), "red\n");

    window.click("Try it");
    becomes("blue\n");
    let first = wait_on("the countdown", || window.texts("[role=timer]"), |timer| timer.len() == 1);
    wait_on("it to count", || window.texts("[role=timer]"), |timer| timer.len() == 1 && *timer < first);
    window.click("Take it back");
    becomes("red\n");

    window.click("Try it");
    window.shows("The proposal is in your files");
    window.click("Allow");
    window.closes();
    world.answers(notes, "Tried.");
    assert_eq!(notes.text("colour.txt"), "blue\n");
}

pub fn a_save_sends_the_agent_back_and_what_was_typed_outlasts_the_window(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    notes.write("saved.txt", "one\n");
    world.begin(notes, "Stale", &[edit("saved.txt", "one", "two"), say("Read again.")]);
    let window = world.review("saved.txt");
    desktop.press("ctrl+e");
    type_into(world, &window, "Reason", "Half a thought");

    notes.write("saved.txt", "one\nmine\n");
    window.shows("Sent back, since you saved");
    window.shows("What you typed was not sent");
    world.answers(notes, "Read again.");
    world.model.heard("tool", "has changed since you read it");
    assert_eq!(notes.text("saved.txt"), "one\nmine\n");
    window.close();

    world.loopbell.ok(&["show", "review"]);
    let window = desktop.window(REVIEW);
    window.click("saved.txt");
    window.shows("What you typed was not sent");
    assert_eq!(window.evaluate("return document.querySelector('textarea').value", json!([])), "Half a thought");
    window.click("Discard");
    window.shows("Nothing needs you");
    window.close();
}

pub fn r16_a_huge_diff_is_drawn_as_needed_and_searched_and_reject_and_stop_ends_the_turn(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    let line = |line: usize| format!("size {line} in {}\n", if line.is_multiple_of(100) { "points" } else { "px" });
    let sizes: String = (1..=20_000).map(line).collect();
    notes.write("sizes.txt", &sizes);
    let all = call("edit", json!({"path": "sizes.txt", "oldString": "points", "newString": "rem", "replaceAll": true}));
    let session = world.begin(notes, "Huge", &[all, say("Went on regardless.")]);
    let window = world.review("sizes.txt");
    window.shows("+200");
    assert!(window.texts(".line").len() < 100, "only what is in view is drawn");

    desktop.press("End");
    window.shows("size 20000 in rem");
    desktop.press("ctrl+f");
    type_into(world, &window, "Find", "SIZE 12345 ");
    window.shows("size 12345 in px");
    desktop.press("Escape");
    desktop.press("ctrl+e");
    type_into(world, &window, "Reason", "Points are fine");
    window.click("Reject and stop");
    window.closes();

    world.loopbell.session_becomes(&session, "idle");
    assert_eq!(notes.text("sizes.txt"), sizes);
    world.tui(notes).calm_down();
    world.tui(notes).play("Next", &[say("Understood.")]);
    world.answers(notes, "Understood.");
    let heard = world.model.heard("user", "Understood.");
    assert!(heard.messages.iter().any(|(_, text)| text.contains("Points are fine")), "{heard:?}");
    assert!(!heard.said_by("assistant").any(|text| text.contains("Went on regardless.")));
}

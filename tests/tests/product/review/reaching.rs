//! Answers that settle more than one ask, and asks that arrive while another is read.

use loopbell_tests::script::{say, shell, together, write};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use serde_json::json;

use super::{answer_with, type_into};
use crate::world::{REVIEW, World};

pub fn one_answer_covers_the_edits_that_were_seen_and_the_next_is_skipped(world: &World) {
    let notes = &world.notes;
    let files = ["step-a.txt", "step-b.txt", "step-c.txt", "step-d.txt"];
    // Each fits in the window, but no two do.
    let step = together(files.map(|file| write(file, &format!("{file}\n").repeat(16))));
    world.begin(notes, "One step", &[step, say("Stepped.")]);
    let window = world.review("One step");
    window.shows("seen in full: 0 of 3");
    assert!(!window.offers("Allow all"));

    // opencode starts the calls of a step in any order.
    let listed = window.texts(".entry code:not([role])");
    let [first, passed, seen, last] = <[String; 4]>::try_from(listed).unwrap();
    window.click(&seen);
    window.shows("seen in full: 1 of 3");
    window.click("Allow all 2 seen");

    window.shows("seen in full: 0 of 2");
    assert_eq!(world.loopbell.ask_about("step-").summary, passed);
    answer_with(world, &window, "ctrl+shift+s");
    world.loopbell.ask_about(&last);
    wait_for("the last edit", || window.texts("main h3 code:not([role])") == [last.as_str()]);
    answer_with(world, &window, "ctrl+BackSpace");
    window.closes();

    world.answers(notes, "Stepped.");
    world.model.heard("tool", "skipped this edit");
    assert_eq!([&first, &passed, &seen, &last].map(|file| notes.has(file)), [true, false, true, false]);
    assert_eq!(notes.text(&seen), format!("{seen}\n").repeat(16));
}

pub fn edits_are_allowed_for_the_turn_except_one_with_a_warning(world: &World) {
    let notes = &world.notes;
    let workflow = ".github/workflows/ship.yml";
    let steps = [write("asked.txt", "1\n"), write("unasked.txt", "2\n"), write(workflow, "on: push\n").held("ship")];
    world.begin(notes, "Whole turn", &[&steps[..], &[say("Turned.")]].concat());
    let window = world.review("asked.txt");
    window.click("Allow edits for this turn");
    window.closes();
    world.model.reached("ship");
    assert_eq!([notes.text("asked.txt"), notes.text("unasked.txt")], ["1\n", "2\n"]);

    world.model.release("ship");
    let window = world.review("ship.yml");
    window.shows("This file runs by itself");
    window.shows("still needs your answer");
    world.desktop().press("ctrl+e");
    type_into(world, &window, "Reason", "No new workflows");
    world.desktop().press("alt+Return");
    window.closes();
    world.answers(notes, "Turned.");
    world.model.heard("tool", "No new workflows");
    assert!(!notes.has(workflow));
}

pub fn a_reject_names_the_ask_that_it_takes_along_and_then_shows_both_outcomes(world: &World) {
    let notes = &world.notes;
    world.begin(notes, "Twins", &[together([shell("touch twin-1"), shell("touch twin-2")]), say("Neither.")]);
    ["twin-1", "twin-2"].iter().for_each(|file| drop(world.loopbell.ask_about(file)));
    let window = world.review("touch twin-1");
    wait_for("the other ask's name", || window.texts("footer .loud").iter().any(|line| line.contains("touch twin-2")));
    window.shows("Saved grants");
    window.click("Reject");

    let ended = |outcomes: &[String], file: &str| {
        outcomes.iter().any(|outcome| outcome.contains(file) && outcome.contains("Rejected"))
    };
    wait_on("both outcomes", || window.texts(".outcome"), |all| ended(all, "twin-1") && ended(all, "twin-2"));
    world.answers(notes, "Neither.");
    assert!(!notes.has("twin-1") && !notes.has("twin-2"));
    window.close();
}

pub fn a_double_click_that_closes_the_keys_does_not_go_on_to_allow(world: &World) {
    let notes = &world.notes;
    world.begin(notes, "Beneath", &[write("beneath.txt", "covered words\n"), say("Uncovered.")]);
    let window = world.review("beneath.txt");
    window.shows("covered words");
    window.click("Keys");
    wait_for("the sheet of keys", || !window.texts("dialog[open]").is_empty());
    let record = "window.clicks = [];
        addEventListener('click', ({ target, detail }) => clicks.push([target.getAttribute('aria-label'), detail]), true)";
    window.evaluate(record, json!([]));

    window.double_click("Allow");
    let clicks = || window.evaluate("return clicks", json!([]));
    wait_on("a click on each", clicks, |clicks| *clicks == json!([["Keys", 1], ["Allow", 2]]));
    linger();
    assert!(world.loopbell.status().asks.len() == 1 && !notes.has("beneath.txt"));

    window.click("Allow");
    window.closes();
    world.answers(notes, "Uncovered.");
    assert_eq!(notes.text("beneath.txt"), "covered words\n");
}

pub fn an_arriving_ask_takes_neither_the_focus_nor_the_place_nor_the_keys_of_another(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    world.configure("[review]\nopen = 'window'");
    let _terminal = desktop.xterm("elsewhere", &["cat"]);
    world.begin(notes, "Early", &[write("early.txt", "early words\n"), say("Early done.")]);
    let window = desktop.window(REVIEW);
    window.shows("early words");
    wait_for("Allow to be offered", || window.offers("Allow"));
    assert_eq!(desktop.focused_title().as_deref(), Some("elsewhere"));
    desktop.press("ctrl+Return");

    window.click("Reason");
    type_into(world, &window, "Reason", "Not that file yet");
    world.begin_on_server(notes, "Late", &[write("late-comer.txt", "late words\n"), say("Late done.")]);
    window.shows("late-comer.txt");
    ["Return", "ctrl+Return", "ctrl+BackSpace"].iter().for_each(|keys| desktop.press(keys));
    linger();
    assert_eq!(world.loopbell.status().asks.len(), 2);
    assert!(!window.text().contains("late words"));

    window.click("late-comer.txt");
    window.shows("late words");
    window.click("Allow");
    window.shows("early words");
    window.click("Reject");
    window.closes();
    world.model.heard("tool", "Not that file");
    wait_for("the allowed file", || notes.has("late-comer.txt"));
    assert!(!notes.has("early.txt"));
}

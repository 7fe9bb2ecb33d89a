//! The tray icon, its menu and the notifications.

use std::collections::HashSet;

use loopbell_tests::script::{fail, say, shell};
use loopbell_tests::wait::{linger, wait_on};

use crate::world::{REVIEW, World};

/// Waits for the tooltip to hold `text`.
#[track_caller]
pub fn tray_says(world: &World, text: &str) {
    wait_on(&format!("the tooltip to say {text:?}"), || world.desktop().tray.tooltip(), |tip| tip.contains(text));
}

/// Waits for the tooltip, and for an icon whose shape has not been seen yet.
#[track_caller]
pub fn tray_turns(world: &World, text: &str, seen: &mut HashSet<String>) {
    tray_says(world, text);
    let new = |shape: &String| shape.contains('#') && !seen.contains(shape);
    let shape = wait_on(&format!("an icon shape of its own for {text:?}"), || world.desktop().tray.shape(), new);
    seen.insert(shape);
}

pub fn the_tray_lists_both_projects_and_its_icon_has_a_shape_for_each_state(world: &World) {
    let (tray, notes, shop) = (&world.desktop().tray, &world.notes, &world.shop);
    let mut shapes = HashSet::new();
    for project in [notes, shop] {
        world.tui(project);
        tray.item(&[&project.name, "idle"]);
    }
    tray_turns(world, "Idle", &mut shapes);

    world.begin(notes, "Sort the notes", &[shell("touch sorted").held("sorting"), fail("Out of ink")]);
    tray.item(&[&notes.name, "working"]);
    tray.item(&["Sort the notes", "working"]);
    tray.item(&["shop", "idle"]);
    tray_turns(world, "1 session working", &mut shapes);

    world.model.release("sorting");
    tray.item(&[&notes.name, "needs you"]);
    tray_turns(world, "Needs you: 1", &mut shapes);
    let one = tray.pixels();
    world.begin(shop, "Count the stock", &[shell("touch counted"), say("Counted.")]);
    tray_says(world, "Needs you: 2");
    wait_on("the count on the icon to change", || tray.pixels() != one, |changed| *changed);
    shapes.insert(tray.shape());

    tray.click(&["shop", "touch counted"]);
    let window = world.desktop().window(REVIEW);
    wait_on("the command", || window.texts("pre"), |blocks| *blocks == ["touch counted"]);
    window.close();
    world.tui(shop).allow();
    world.tui(notes).allow();
    tray.item(&["shop", "finished"]);
    tray.item(&[&notes.name, "failed"]);
    tray_turns(world, "1 session failed", &mut shapes);
}

pub fn an_ask_answered_in_the_terminal_is_withdrawn_and_other_asks_stay(world: &World) {
    let (desktop, notes, shop) = (world.desktop(), &world.notes, &world.shop);
    world.begin(notes, "Add a line", &[shell("printf x | tee -a added"), say("Added.")]);
    let answered = desktop.notifications.about("tee -a added");
    assert!(answered.summary.contains(&notes.name) && answered.mentions("Add a line"), "{answered:?}");
    world.begin(shop, "Price the tea", &[shell("touch priced"), say("Priced.")]);
    let other = desktop.notifications.about("touch priced");
    tray_says(world, "Needs you: 2");
    assert!(!desktop.shows_window(REVIEW), "an ask opens no window by itself");
    let window = world.review("tee -a added");

    world.tui(notes).allow();
    desktop.notifications.goes(&answered);
    tray_says(world, "Needs you: 1");
    window.shows("no longer waiting");
    assert!(!window.offers("Allow"));
    desktop.press("ctrl+Return");
    world.answers(notes, "Added.");
    assert_eq!(notes.text("added"), "x");
    assert_eq!(desktop.notifications.about("touch priced").id, other.id);
    assert!(!shop.has("priced"));
    window.close();

    world.tui(shop).allow();
    desktop.notifications.goes(&other);
    world.answers(shop, "Priced.");
    assert_eq!([world.rang("needs you", "Add a line"), world.rang("needs you", "Price the tea")], [1, 1]);
}

pub fn an_ask_that_settles_by_itself_is_silent_and_a_real_one_behind_it_is_not(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    world.begin(notes, "By hand", &[shell("touch by-hand").held("the real ask"), say("Touched.")]);
    let steps = [shell("touch unattended-1"), shell("touch unattended-2"), say("Ran.")];
    world.opencode_run(notes, &["--auto"], "Unattended", &steps).exits(0);
    world.model.release("the real ask");
    assert!(notes.has("unattended-1") && notes.has("unattended-2"));

    notifications.about("touch by-hand");
    assert_eq!(notifications.count("touch unattended"), 0);
    world.tui(notes).allow();
    world.answers(notes, "Touched.");
}

pub fn a_finish_and_a_failure_ring_once_and_the_users_own_abort_is_silent(world: &World) {
    let (notifications, shop) = (&world.desktop().notifications, &world.shop);
    world.begin(shop, "Name the type", &[say("It is a Vec<Tea> & no more.")]);
    let finished = notifications.about("Name the type");
    assert_eq!(finished.summary, "shop finished");
    assert!(finished.mentions("Vec&lt;Tea&gt; &amp; no more"), "an answer is text, not markup: {finished:?}");

    world.begin(shop, "Pay the bill", &[fail("Your credit has run out")]);
    let failed = notifications.about("Pay the bill");
    assert!(failed.summary == "shop failed" && failed.mentions("Your credit has run out"), "{failed:?}");

    let session = world.begin(shop, "Think for ever", &[say("Never said.").held("for ever")]);
    world.model.reached("for ever");
    world.tui(shop).interrupt();
    world.loopbell.session_becomes(&session, "idle");
    linger();
    assert_eq!(["Name the type", "Pay the bill", "Think for ever"].map(|title| notifications.count(title)), [1, 1, 0]);
}

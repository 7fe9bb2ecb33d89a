//! What the tray app does about an edit under review.

use loopbell_tests::process::{Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{edit, say};
use loopbell_tests::wait::{linger, wait_on};
use serde_json::{Value, json};

use super::Behind;
use crate::world::{MAIN, REVIEW, World};

pub fn an_edit_reveals_the_review_without_the_focus(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    world.configure("[review]\nopen = 'window'");
    // Unlike a save of the file, the command waits for opencode 1 to reload.
    world.loopbell.ok(&["ask-first", "on"]);
    notes.write("shown.txt", "plain\n");
    let behind = Behind::open(world);
    world.begin(notes, "Show it", &[edit("shown.txt", "plain", "revealed line"), say("Shown.")]);
    let window = desktop.window(REVIEW);
    window.shows("revealed line");
    linger();
    behind.gets_the_focus_back_and_has_had_no_key(world);

    window.raise();
    window.has_the_focus();
    window.click("Allow");
    world.answers(notes, "Shown.");
    window.closes();
}

pub fn an_overwritten_save_is_restored_from_its_notification_and_a_conflict_opens_the_changes(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    notes.write("saved.txt", "my save\n");
    world.begin(notes, "Overwrite it", &[edit("saved.txt", "my save", "the edit"), say("Overwritten.")]);
    world.answers(notes, "Overwritten.");
    let change = world.loopbell.change_of(notes, "saved.txt");

    // The race that raises this alert cannot be won at will, so the daemon is made to remember one.
    let memory = world.sandbox.home().join(".local/state/loopbell/alerts.json");
    let stored = wait_on("the finish to be stored", || read_text(&memory), |stored| stored.contains("Overwritten."));
    let mut stored: Value = serde_json::from_str(&stored).unwrap();
    stored["alerts"] = json!([{
        "id": "overwritten", "kind": "overwritten", "session": change.session, "directory": notes.directory,
        "title": "Overwrite it", "reason": "saved.txt", "change": change.id, "files": 1, "reminders": 0, "at": 0,
    }]);
    let daemon = world.daemon();
    daemon.signal(Signal::Stop);
    write_file(&memory, stored.to_string());
    daemon.end(Signal::Kill);
    let alert = desktop.notifications.about("what you had saved in saved.txt");

    notes.write("saved.txt", "later work\n");
    desktop.notifications.press(&alert, "Restore my version");
    let changes = desktop.window(MAIN);
    changes.shows("saved.txt");
    changes.close();
    assert_eq!(notes.text("saved.txt"), "later work\n");

    notes.write("saved.txt", "the edit\n");
    desktop.notifications.press(&desktop.notifications.about("what you had saved"), "Restore my version");
    wait_on("the save to be back", || notes.text("saved.txt"), |text| text == "my save\n");
    desktop.notifications.goes(&alert);
    world.loopbell.connects_to(notes);
}

//! Taking the agent's changes back, in the window and by command.

use loopbell_tests::Project;
use loopbell_tests::desktop::Window;
use loopbell_tests::script::{Step, edit, patch, say, subagent, write};
use loopbell_tests::wait::wait_for;

use crate::world::{MAIN, World};

/// A BOM, mixed line endings, a Latin-1 byte that opencode corrupts, and no final newline.
const AWKWARD: &[u8] = b"\xef\xbb\xbfcaf\xe9\r\nprice = 1\r\nlast\nno newline";

/// Has the agent make one edit that asks first, and opens its changes from the "finished" notification.
fn open_changes(world: &World, project: &Project, title: &str, file: &str, change: Step) -> Window {
    let desktop = world.desktop();
    let answer = format!("Changed {file}.");
    world.begin(project, title, &[change, say(&answer)]);
    world.loopbell.ok(&["approve", &world.loopbell.ask_about(file).id]);
    desktop.notifications.click(&desktop.notifications.about(&answer));
    let window = desktop.window(MAIN);
    window.shows(file);
    window
}

pub fn the_window_restores_the_exact_bytes_without_git_and_can_undo_that(world: &World) {
    let (notes, file) = (&world.notes, "价格 50%.txt");
    notes.write(file, AWKWARD);
    let window = open_changes(world, notes, "Raise the price", file, edit(file, "price = 1", "price = 2"));
    window.shows("price = 2");
    let edited = notes.bytes(file);
    assert_ne!(edited, AWKWARD);

    window.click("Roll back");
    window.shows("was rolled back");
    assert_eq!(notes.bytes(file), AWKWARD);
    window.click("Undo rollback");
    window.shows("was undone");
    assert_eq!(notes.bytes(file), edited);
    window.close();
}

pub fn the_window_restores_a_file_under_git_but_never_overwrites_newer_work(world: &World) {
    let (shop, file) = (&world.shop, "hours.txt");
    shop.write(file, "opens at 8\n");
    shop.commit();
    let uncommitted = "opens at 9\n";
    shop.write(file, uncommitted);
    let index = shop.bytes(".git/index");
    let change = patch("*** Update File: hours.txt\n@@\n-opens at 9\n+opens at 10");
    let window = open_changes(world, shop, "Open later", file, change);

    shop.write(file, "opens at 10, says the owner\n");
    window.click("Roll back");
    wait_for("the refusal", || window.texts("[role=alert]").iter().any(|notice| notice.contains(file)));
    assert_eq!(shop.text(file), "opens at 10, says the owner\n");

    shop.write(file, "opens at 10\n");
    window.click("Roll back");
    window.shows("was rolled back");
    assert_eq!(shop.text(file), uncommitted);
    assert_eq!(shop.bytes(".git/index"), index);
    window.close();
}

pub fn a_change_a_turn_and_a_session_are_rolled_back_and_redone_without_git(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("a.txt", AWKWARD);
    notes.write("b.txt", "b0\n");
    let helper = subagent("Helper", &[write("made/c.txt", "c1\n"), say("Helped.")]);
    let session = world.begin(notes, "Two turns", &[edit("a.txt", "price = 1", "price = 2"), helper, say("Turn one.")]);
    world.answers(notes, "Turn one.");
    let edited = notes.bytes("a.txt");
    world.tui(notes).play("Go on", &[edit("b.txt", "b0", "b1"), edit("b.txt", "b1", "b2"), say("Turn two.")]);
    world.answers(notes, "Turn two.");

    let changes = loopbell.changes(&["--session", &session]);
    let files: Vec<_> = changes.iter().flat_map(|change| &change.files).map(|file| file.path.clone()).collect();
    assert_eq!(files, ["b.txt", "b.txt", "made/c.txt", "a.txt"].map(|file| notes.path(file)));
    assert!(changes.iter().all(|change| change.session == session && change.state == "applied"), "{changes:?}");
    assert!(loopbell.changes(&["--dir", &world.shop.directory]).iter().all(|change| change.session != session));
    assert!(loopbell.ok(&["diff", &changes[0].id]).contains("-b1\n+b2\n"));

    assert!(loopbell.ok(&["rollback", &changes[3].id]).contains("a.txt"), "the result is reported per file");
    assert_eq!(notes.bytes("a.txt"), AWKWARD);
    assert_eq!(loopbell.change_of(notes, "a.txt").state, "rolled_back");
    loopbell.run(&["rollback", &changes[3].id]).exits(3);
    loopbell.ok(&["redo"]);
    assert_eq!(notes.bytes("a.txt"), edited);

    loopbell.ok(&["rollback", "--turn", &session]);
    assert_eq!((notes.text("b.txt"), notes.bytes("a.txt")), ("b0\n".into(), edited));
    assert!(notes.has("made/c.txt"));
    loopbell.ok(&["redo"]);
    assert_eq!(notes.text("b.txt"), "b2\n");

    loopbell.ok(&["rollback", "--session", &session]);
    assert_eq!((notes.text("b.txt"), notes.bytes("a.txt")), ("b0\n".into(), AWKWARD.into()));
    assert!(!notes.has("made/c.txt"));
}

pub fn a_rollback_of_several_files_is_refused_whole_when_one_has_changed(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    shop.write("gone.txt", "was here\n");
    let change = patch("*** Delete File: gone.txt\n*** Add File: new.txt\n+the agent's");
    world.begin(shop, "Swap files", &[change, say("Swapped.")]);
    world.answers(shop, "Swapped.");
    let id = loopbell.change_of(shop, "new.txt").id;

    shop.write("new.txt", "the user's\n");
    assert!(loopbell.run(&["rollback", &id]).exits(3).stderr.contains("new.txt"));
    assert_eq!(shop.text("new.txt"), "the user's\n");
    assert!(!shop.has("gone.txt"));

    shop.write("new.txt", "the agent's\n");
    loopbell.ok(&["rollback", &id]);
    assert_eq!(shop.text("gone.txt"), "was here\n");
    assert!(!shop.has("new.txt"));
}

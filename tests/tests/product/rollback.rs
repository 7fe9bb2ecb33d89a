//! Taking the agent's changes back by command.

use loopbell_tests::script::{edit, patch, say, shell, subagent, together, write};
use loopbell_tests::wait::{linger, wait_for, wait_some};
use loopbell_tests::{Project, Version};
use serde_json::{Value, json};

use crate::world::World;

/// A BOM, mixed line endings, a Latin-1 byte that opencode corrupts, and no final newline.
const AWKWARD: &[u8] = b"\xef\xbb\xbfcaf\xe9\r\nprice = 1\r\nlast\nno newline";

on_both_versions!(rolling_back);

fn rolling_back(version: Version) {
    let world = World::new(version);
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.connect_both();
    world.play(chapters![
        r17_r18_later_work_stays_and_a_conflict_waits_for_the_users_choice,
        one_hunk_goes_and_the_agent_hears_of_it_at_its_next_turn_and_no_turn_starts,
        r22_shell_changes_are_labelled_and_go_only_by_name_even_once_the_snapshots_are_gone,
        r21_a_shell_command_outside_git_is_said_to_be_unrecorded,
    ]);
}

fn listing(world: &World, session: &str) -> Value {
    world.loopbell.run(&["changes", "--json", "--session", session]).json()
}

fn git_state(project: &Project) -> (Vec<u8>, String) {
    (
        project.bytes(".git/index"),
        project.git(&["log", "--all", "--reflog", "--format=%H"]) + &project.git(&["count-objects"]),
    )
}

fn r17_r18_later_work_stays_and_a_conflict_waits_for_the_users_choice(world: &World) {
    let (loopbell, notes, file) = (&world.loopbell, &world.notes, "shared.txt");
    notes.write(file, "one\ntwo\nthree\n");
    let first = world.begin(notes, "First", &[edit(file, "two", "the first's"), say("First done.")]);
    world.answers(notes, "First done.");
    world.begin(notes, "Second", &[edit(file, "three", "the second's"), say("Second done.")]);
    world.answers(notes, "Second done.");
    notes.write(file, "mine\nthe first's\nthe second's\n");
    loopbell.ok(&["rollback", "--session", &first]);
    assert_eq!(notes.text(file), "mine\ntwo\nthe second's\n");
    loopbell.ok(&["redo"]);

    let by_hand = "mine\nmine too\nthe second's\n";
    notes.write(file, by_hand);
    let refused = loopbell.run(&["rollback", "--turn", &first]).exits(3);
    assert!(
        ["| mine too", "| the first's", "| two"].iter().all(|it| refused.stdout.contains(it)),
        "{}",
        refused.stdout
    );
    let refused = loopbell.run(&["rollback", "--turn", &first, "--json"]).exits(3);
    let mark = serde_json::from_str::<Value>(&refused.stdout).expect("JSON")["conflicts"][0]["seal"].take();
    loopbell.run(&["rollback", "--turn", &first, "--settle", "000000000000=restore"]).exits(3);
    loopbell.run(&["rollback", "--turn", &first, "--settle", "both"]).exits(2);
    assert_eq!(notes.text(file), by_hand);

    let choice = format!("{}=restore", mark.as_str().expect("a seal"));
    let done: Value = loopbell.run(&["rollback", "--turn", &first, "--settle", &choice, "--json"]).json();
    assert_eq!(notes.text(file), "mine\ntwo\nthe second's\n");
    loopbell.ok(&["redo", done["rollback"].as_str().expect("an id")]);
    assert_eq!(notes.text(file), by_hand);
}

fn one_hunk_goes_and_the_agent_hears_of_it_at_its_next_turn_and_no_turn_starts(world: &World) {
    let (loopbell, notes, file) = (&world.loopbell, &world.notes, "ends.txt");
    let page = |top, bottom| format!("{top}\n{}{bottom}\n", "-\n".repeat(8));
    notes.write(file, page("a", "z"));
    let session = world.begin(notes, "Both ends", &[write(file, &page("A", "Z")), say("Ends changed.")]);
    world.answers(notes, "Ends changed.");
    let id = loopbell.change_of(notes, file).id;
    assert!(listing(world, &session)["changes"][0]["prompt"].as_str().is_some_and(|it| it.starts_with("Both ends")));

    loopbell.follow_events("rollback-events");
    loopbell.ok(&["rollback", &id, "--hunks", "2"]);
    assert_eq!(notes.text(file), page("A", "z"));
    assert_eq!(loopbell.change_of(notes, file).state, "partly_rolled_back");
    let news = json!({"type": "files_changed", "paths": [notes.path(file)]});
    wait_for("editors to be told", || world.sandbox.json_log("rollback-events").contains(&news));

    linger();
    world.tui(notes).play("What now", &[say("I know.")]);
    let conversation = world.model.heard("user", "What now");
    let note = conversation.messages.iter().position(|(_, text)| text.contains("ends.txt (only a part, at line 10)"));
    let since = &conversation.messages[note.unwrap_or_else(|| panic!("no note in {:#?}", conversation.messages))..];
    assert!(since.iter().all(|(role, _)| role != "assistant"), "the note started a turn: {since:?}");
    world.answers(notes, "I know.");
}

fn r22_shell_changes_are_labelled_and_go_only_by_name_even_once_the_snapshots_are_gone(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    shop.write("stock.txt", AWKWARD);
    shop.write("hours.txt", "opens at 8\n");
    shop.commit();
    shop.write("uncommitted.txt", "only here\n");
    let command = shell("echo none > stock.txt; rm uncommitted.txt; mkdir out; echo made > out/made.txt");
    let step = together([patch("*** Update File: hours.txt\n@@\n-opens at 8\n+opens at 9"), command]);
    let session = world.begin(shop, "Restock", &[step, say("Restocked.")]);
    world.approve("stock.txt");
    world.answers(shop, "Restocked.");
    let change = loopbell.change_of(shop, "stock.txt");
    let files: Vec<_> = change.files.iter().map(|file| file.path.clone()).collect();
    assert_eq!(files, ["out/made.txt", "stock.txt", "uncommitted.txt"].map(|file| shop.path(file)));
    assert!(loopbell.ok(&["changes", "--session", &session]).contains("may be your own work"));
    let git = git_state(shop);

    assert!(loopbell.ok(&["rollback", "--turn", &session]).contains("Left alone"));
    assert_eq!((shop.text("hours.txt"), shop.text("stock.txt")), ("opens at 8\n".into(), "none\n".into()));
    assert!(loopbell.run(&["rollback", "--turn", &session]).exits(3).stderr.contains(&change.id));

    std::fs::remove_dir_all(world.sandbox.home().join(".local/share/opencode/snapshot")).expect("opencode's snapshots");
    loopbell.ok(&[
        "rollback",
        &change.id,
        "--file",
        &shop.path("stock.txt").to_string_lossy(),
        "--file",
        "b/stock.txt",
    ]);
    assert!(shop.bytes("stock.txt") == AWKWARD && shop.has("out/made.txt"));
    loopbell.ok(&["rollback", &change.id]);
    assert!(shop.text("uncommitted.txt") == "only here\n" && !shop.has("out"));
    assert!(git_state(shop) == git, "the project's index or history was touched");
}

fn r21_a_shell_command_outside_git_is_said_to_be_unrecorded(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let session = world.begin(notes, "No git", &[shell("echo made > by-shell.txt"), say("Ran it.")]);
    world.approve("by-shell.txt");
    world.answers(notes, "Ran it.");
    let gap = wait_some("the gap", || listing(world, &session)["gaps"].get(0).cloned());
    assert_eq!(gap["reason"], "no_snapshot");
    assert!(loopbell.ok(&["changes", "--session", &session]).contains("Not recorded"));
    assert!(loopbell.run(&["rollback", "--turn", &session]).exits(3).stderr.contains("not recorded"));
    assert!(notes.has("by-shell.txt"));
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
    assert!(loopbell.run(&["rollback", &id]).exits(3).stdout.contains("new.txt"));
    assert_eq!(shop.text("new.txt"), "the user's\n");
    assert!(!shop.has("gone.txt"));

    shop.write("new.txt", "the agent's\n");
    loopbell.ok(&["rollback", &id]);
    assert_eq!(shop.text("gone.txt"), "was here\n");
    assert!(!shop.has("new.txt"));
}

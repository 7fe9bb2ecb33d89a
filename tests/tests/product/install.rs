//! An installed loopbell over its life: the main job, an upgrade and an uninstall. `scripts/release-check` plays
//! these on the packaged programs.

use std::fs;
use std::path::PathBuf;

use loopbell_tests::process::{Finish, Signal, read_text};
use loopbell_tests::product::programs;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{edit, say, write};
use loopbell_tests::wait::{wait_for, wait_on};
use loopbell_tests::{Project, Sandbox, Tui, Version};

use crate::world::World;

on_both_versions!(once_installed, after_an_upgrade);

#[test]
fn each_opencode_under_test_is_the_release_that_was_asked_for() {
    for version in [Version::One, Version::Two] {
        let said = Sandbox::create().command(version.program()).arg("--version").finish().text();
        assert!(said.contains(&version.number()), "{said}");
        // The release check copies this folder for a user who cannot run npm.
        println!("opencode is in {}", version.folder().display());
    }
}

fn once_installed(version: Version) {
    World::new(version).play(chapters![
        an_edit_rings_is_allowed_in_its_window_and_is_rolled_back,
        with_the_programs_deleted_and_the_bridge_left_behind_edits_no_longer_ask,
    ]);
}

fn an_edit_rings_is_allowed_in_its_window_and_is_rolled_back(world: &World) {
    let (desktop, loopbell, notes) = (world.desktop(), &world.loopbell, &world.notes);
    loopbell.ok(&["setup"]);
    loopbell.ok(&["ask-first", "on"]);
    loopbell.ok(&[]);
    world.tui(notes);
    loopbell.connects_to(notes);

    notes.write("sign.txt", "closed\r\n");
    world.begin(notes, "Turn the sign", &[edit("sign.txt", "closed", "open"), say("Turned.")]);
    let window = world.review("sign.txt");
    assert_eq!(notes.text("sign.txt"), "closed\r\n");
    window.click("Allow");
    world.answers(notes, "Turned.");
    assert_eq!(notes.text("sign.txt"), "open\r\n");
    loopbell.ok(&["rollback", &loopbell.change_of(notes, "sign.txt").id]);
    assert_eq!(notes.text("sign.txt"), "closed\r\n");

    let daemon = world.daemon();
    desktop.tray.click(&["Quit"]);
    wait_for("loopbell to end", || !daemon.is_running());
}

fn with_the_programs_deleted_and_the_bridge_left_behind_edits_no_longer_ask(world: &World) {
    // A copy, since the programs under test are not the test's to delete.
    let copy = world.sandbox.path("loopbell");
    fs::copy(programs().join("loopbell"), &copy).unwrap();
    for arguments in [&["setup"][..], &["ask-first", "on"]] {
        world.sandbox.command(&copy).args(arguments).finish().exits(0);
    }
    fs::remove_file(&copy).unwrap();
    assert!(plugins(world).iter().all(|plugin| plugin.exists()));
    edits_go_through(world, &Project::create(&world.sandbox, "afterwards"));
}

fn after_an_upgrade(version: Version) {
    let world = World::new(version);
    let (loopbell, notes, plugins) = (&world.loopbell, &world.notes, plugins(&world));
    loopbell.ok(&["setup"]);
    let current = plugins.each_ref().map(read_text);
    for (plugin, text) in plugins.iter().zip(&current) {
        write_file(plugin, format!("{text}Object.assign(INSTALLED, {{ protocol: 0, build: '0.0.1' }});\n"));
    }
    world.type_script(notes, "Before", &[write("served.txt", "one\n"), say("Loaded.")]);
    world.answers(notes, "Loaded.");

    let daemon = loopbell.start_daemon();
    wait_for("the bridge to be refreshed", || plugins.each_ref().map(read_text) == current);
    if version == Version::One {
        // 2.x loads the new file at once.
        wait_on(
            "the advice to restart",
            || loopbell.run(&["doctor"]).stdout,
            |report| report.contains("another loopbell version"),
        );
    }
    world.type_script(notes, "During", &[edit("served.txt", "one", "two"), say("Unharmed.")]);
    world.answers(notes, "Unharmed.");
    assert_eq!(notes.text("served.txt"), "two\n");

    let restarted = Project::create(&world.sandbox, "restarted");
    edits_go_through(&world, &restarted);
    loopbell.change_of(&restarted, "plain.txt");

    daemon.end(Signal::Term);
    loopbell.ok(&["ask-first", "on"]);
    loopbell.ok(&["setup", "--remove"]);
    assert!(!plugins.iter().any(|plugin| plugin.exists()));
    edits_go_through(&world, &Project::create(&world.sandbox, "removed"));
}

fn plugins(world: &World) -> [PathBuf; 2] {
    ["loopbell.js", "loopbell-tui/tui.js"].map(|name| world.sandbox.config("opencode/plugins").join(name))
}

/// A newly started opencode edits without asking, as it does by default.
fn edits_go_through(world: &World, project: &Project) {
    let tui = Tui::open(&world.sandbox, project);
    tui.ready();
    tui.play("Plain", &[write("plain.txt", "one\n"), edit("plain.txt", "one", "two"), say("Went through.")]);
    tui.answers("Went through.");
    assert_eq!(project.text("plain.txt"), "two\n");
    tui.quit();
}

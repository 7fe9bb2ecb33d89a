//! The demo, run as a person runs it.

use std::fs;

use loopbell_tests::demo::{COMMAND, TITLE};
use loopbell_tests::process::build_folder;
use loopbell_tests::wait::wait_for;
use loopbell_tests::{Desktop, Project, Sandbox, Tui, Version};

use crate::world::{REVIEW, take_turn};

pub fn the_demo_plays_its_story_on_the_users_desktop_and_leaves_nothing_behind(version: Version) {
    let _turn = take_turn();
    let user = Sandbox::create();
    let desktop = Desktop::start(&user);
    // Installed now, while the network and npm's settings are within reach.
    version.program();
    let line = if version == Version::One { "1" } else { "2" };
    user.set(&format!("OPENCODE_{line}_VERSION"), version.number());
    user.set("LOOPBELL_PROGRAMS", loopbell_tests::product::programs());
    let demo = build_folder().join("loopbell-demo");
    let tui = Tui::running(&user, &Project::create(&user, "anywhere"), &[demo.to_str().unwrap(), line]);
    tui.shows("Press Enter to begin");
    tui.press("Enter");
    tui.ready();
    desktop.tray.item(&["corner-shop"]);

    tui.send("Anything at all");
    for (asked, shown) in [("cart.js", "const discount"), (COMMAND, COMMAND)] {
        let notification = desktop.notifications.about(asked);
        desktop.notifications.click(&notification);
        let window = desktop.window(REVIEW);
        window.shows(shown);
        window.shows(TITLE);
        window.click("Allow");
        window.closes();
    }
    tui.shows("All 3 tests pass");
    desktop.notifications.about("corner-shop finished");

    tui.quit();
    wait_for("the icon to go", || desktop.tray.icons().is_empty());
    let mut temporary = fs::read_dir(user.path("tmp")).unwrap();
    assert!(!temporary.any(|entry| Sandbox::is_at(&entry.unwrap().path())));
    for folder in [".config", ".local/share", ".local/state"] {
        assert!(["opencode", "loopbell"].iter().all(|name| !user.home().join(folder).join(name).exists()));
    }
}

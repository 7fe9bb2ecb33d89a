//! Starting and quitting the tray app.

use loopbell_tests::process::{Signal, read_text};
use loopbell_tests::script::{say, shell};
use loopbell_tests::wait::{linger, wait_for, wait_on};

use crate::world::{MAIN, PROMPT, REVIEW, World};

pub fn the_first_run_installs_the_bridge_and_says_connected_only_once_opencode_is_heard(world: &World) {
    let desktop = world.desktop();
    world.loopbell.ok(&[]);
    let window = desktop.window(MAIN);
    window.shows(&format!("Version {}", world.version.number()));
    window.shows("Installing writes these files");
    let plugins = world.sandbox.config("opencode/plugins");
    let text = window.text();
    let named: Vec<_> = text.lines().filter(|line| line.starts_with(&*plugins.to_string_lossy())).collect();
    assert!(!named.is_empty() && !plugins.exists(), "{text}");

    window.click("Install the bridge");
    window.shows("Waiting for opencode");
    assert!(named.iter().all(|file| std::fs::exists(file).unwrap()), "{named:?}");
    window.click("Ask before edits");
    wait_for("the switch to be on", || !window.texts("[role=switch][aria-checked=true]").is_empty());
    assert!(!window.text().contains("Connected"));
    assert_eq!(world.loopbell.status().bridge, "installed");

    world.connect_both();
    window.shows("Connected");
    assert!(world.loopbell.status().projects.iter().all(|project| project.ask_first));
    window.close();
}

pub fn a_second_start_opens_the_window_and_there_is_still_one_instance(world: &World) {
    let desktop = world.desktop();
    let programs = || (world.sandbox.running("loopbell-tray", &[]), world.sandbox.running("loopbell", &["daemon"]));
    let before = programs();
    assert_eq!((before.0.len(), before.1.len()), (1, 1));
    for start in ["loopbell", "loopbell-tray"] {
        assert!(!desktop.shows_window(MAIN));
        world.sandbox.start("tray", &mut world.sandbox.command(start));
        desktop.window(MAIN).close();
        wait_on("the second instance to give way", programs, |now| *now == before);
    }
    assert_eq!(desktop.tray.icons().len(), 1);

    let views = [("main", MAIN, "shop"), ("settings", MAIN, "Connected"), ("review", REVIEW, "Nothing needs you")];
    for (view, title, text) in [&views[..], &[("prompt", PROMPT, "Send")]].concat() {
        world.loopbell.ok(&["show", view]);
        let window = desktop.window(title);
        window.shows(text);
        window.close();
    }
}

pub fn the_tray_app_restarts_a_dead_daemon_and_stops_it_on_quit(world: &World) {
    world.daemon().end(Signal::Kill);
    world.loopbell.answers();
    world.loopbell.connects_to(&world.shop);
    world.desktop().tray.item(&["shop"]);

    let daemon = world.daemon();
    quit(world);
    wait_for("the daemon to end", || !daemon.is_running());
}

pub fn the_tray_app_attaches_to_a_running_daemon(world: &World) {
    let desktop = world.desktop();
    let daemon = world.loopbell.start_daemon();
    world.loopbell.start_tray();
    let window = desktop.window(MAIN);
    window.shows("Not installed");
    window.close();
    assert_eq!(world.sandbox.running("loopbell", &["daemon"]), [daemon]);
}

pub fn with_no_tray_host_the_window_opens_instead(world: &World) {
    let desktop = world.desktop_without_tray_host();
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.loopbell.start_tray();
    let window = desktop.window(MAIN);
    wait_for("a way to quit", || window.offers("Quit"));
    window.close();
    assert!(desktop.tray.icons().is_empty());
}

pub fn a_restart_of_the_daemon_or_the_tray_app_rings_nothing_twice(world: &World) {
    let (notifications, loopbell) = (&world.desktop().notifications, &world.loopbell);
    world.begin(&world.shop, "Over before", &[say("Over.")]);
    world.rings("finished", "Over before");
    world.begin(&world.notes, "Open throughout", &[shell("touch throughout"), say("Through.")]);
    let asked = notifications.about("touch throughout");
    let before = notifications.ever_sent().len();
    // An alert rings first and is stored just after. A crash in between repeats it, which is better than losing it.
    let stored = world.sandbox.home().join(".local/state/loopbell/alerts.json");
    // The file also holds the turn's prompt, which names the same command and is there earlier.
    let alerts =
        || serde_json::from_str::<serde_json::Value>(&read_text(&stored)).unwrap_or_default()["alerts"].clone();
    wait_for("the alert to be stored", || alerts().to_string().contains("touch throughout"));

    world.daemon().end(Signal::Kill);
    loopbell.answers();
    world.connect_both();
    world.desktop().tray.item(&["touch throughout"]);
    linger();
    assert_eq!(notifications.ever_sent().len(), before, "{:#?}", &notifications.ever_sent()[before..]);

    world.sandbox.running("loopbell-tray", &[])[0].end(Signal::Kill);
    loopbell.start_tray();
    wait_for("the new tray app to take over", || notifications.ever_sent().len() > before);
    linger();
    // The ask's buttons led to the old process, so it is replaced where it stands.
    let since = notifications.ever_sent().split_off(before);
    assert!(since.len() == 1 && since[0].id == asked.id, "{since:#?}");
    notifications.press(&asked, "Allow");
    notifications.goes(&asked);
    world.answers(&world.notes, "Through.");
}

pub fn quit_leaves_a_daemon_that_the_tray_app_did_not_start(world: &World) {
    let daemon = world.daemon();
    quit(world);
    linger();
    assert!(daemon.is_running());
}

pub fn the_window_says_what_the_bridge_would_add(world: &World) {
    world.desktop().tray.click(&["Open loopbell"]);
    let window = world.desktop().window(MAIN);
    window.shows("The bridge would add");
    window.click("Changes");
    window.shows("needs the bridge");
    window.close();
}

fn quit(world: &World) {
    let tray = &world.desktop().tray;
    tray.click(&["Quit"]);
    wait_for("the tray app to end", || world.sandbox.running("loopbell-tray", &[]).is_empty());
    wait_for("the icon to go", || tray.icons().is_empty());
}

//! When loopbell keeps quiet, and how else it reaches the user.

use loopbell_tests::script::{say, shell};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use serde_json::json;

use crate::world::World;

pub fn only_a_session_known_to_be_in_view_is_quiet_and_its_reminder_is_not(world: &World) {
    let (desktop, notes, tui) = (world.desktop(), &world.notes, world.tui(&world.notes));
    let commands = ["touch unsure", "touch in-view", "touch next-tab", "touch behind"];
    let steps: Vec<_> = commands.iter().map(|command| shell(command).held(command)).chain([say("Seen.")]).collect();
    world.begin(notes, "Watch me", &steps);
    let rings = |command: &str| {
        world.model.release(command);
        desktop.notifications.about(command);
        world.approve(command);
    };

    // With focus events off, as by default, tmux never learns that the user has left its window.
    let terminal = tui.attach(desktop, "without focus events");
    let other = desktop.xterm("another program", &["cat"]);
    rings("touch unsure");
    drop(terminal);

    tui.tell_tmux(&["set-option", "-g", "focus-events", "on"]);
    let _terminal = tui.attach(desktop, "with focus events");
    let is_focused = || tui.tell_tmux(&["list-clients", "-F", "#{client_flags}"]).contains("focused");
    wait_for("tmux to have the focus", is_focused);
    world.model.release("touch in-view");
    world.loopbell.ask_about("touch in-view");
    linger();
    assert_eq!(desktop.notifications.count("touch in-view"), 0);
    world.configure("[alerts]\nremind_after_secs = 2");
    world.rings("still needs you", "touch in-view");
    world.approve("touch in-view");
    world.configure("");

    tui.tell_tmux(&["new-window", "cat"]);
    linger();
    rings("touch next-tab");
    tui.tell_tmux(&["kill-window"]);

    other.focus();
    wait_for("tmux to lose the focus", || !is_focused());
    rings("touch behind");
    world.answers(notes, "Seen.");
}

pub fn a_muted_project_is_silent_and_the_users_command_gets_the_other_alerts(world: &World) {
    let (notifications, loopbell, notes, shop) =
        (&world.desktop().notifications, &world.loopbell, &world.notes, &world.shop);
    let command = format!("{{ cat; echo; }} >> '{}'", world.sandbox.path("logs/phone.jsonl").display());
    world.configure(&format!("[alerts]\ncommand = {}", json!(command)));
    loopbell.ok(&["mute", "on", "--dir", &shop.directory]);
    world.desktop().tray.item(&["shop", "muted"]);
    let muted = world.begin(shop, "Hush", &[shell("touch hushed"), say("Hushed.")]);
    loopbell.ask_about("touch hushed");

    let title = "It's $HOME; `date`";
    let session = world.begin(notes, title, &[shell("touch phoned"), say("Phoned.")]);
    notifications.about("touch phoned");
    world.approve("touch hushed");
    loopbell.session_becomes(&muted, "done");
    world.approve("touch phoned");
    let got = wait_on("the command to get two alerts", || world.sandbox.json_log("phone.jsonl"), |got| got.len() >= 2);
    assert_eq!(got.iter().map(|alert| &alert["kind"]).collect::<Vec<_>>(), ["ask", "done"]);
    let is_its_own = |alert: &serde_json::Value| {
        alert["session"] == *session && alert["directory"] == *notes.directory && alert["title"] == title
    };
    assert!(got.iter().all(is_its_own) && got[0]["ask"]["summary"] == "touch phoned", "{got:?}");
    assert_eq!(notifications.count("Hush"), 0);

    loopbell.ok(&["mute", "off", "--dir", &shop.directory]);
    world.begin(shop, "Speak up", &[say("Spoken.")]);
    world.rings("shop finished", "Speak up");
    assert_eq!(notifications.count("Hush"), 0);
}

pub fn a_pause_holds_alerts_back_and_the_burst_after_it_is_folded(world: &World) {
    let (notifications, loopbell, notes) = (&world.desktop().notifications, &world.loopbell, &world.notes);
    loopbell.run(&["pause", "soon"]).exits(2);
    loopbell.ok(&["pause", "15m"]);
    let before = notifications.ever_sent().len();
    let commands = ["touch burst-1", "touch burst-2", "touch burst-3", "touch burst-4"];
    let mut sessions = Vec::new();
    for (command, project) in commands.iter().zip([notes, &world.shop, &world.shop, &world.shop]) {
        sessions.push(world.server().play(project, "In a burst", &[shell(command), say("Burst.")]));
    }
    commands.iter().for_each(|command| drop(loopbell.ask_about(command)));
    linger();
    assert_eq!(notifications.ever_sent().len(), before);
    assert_eq!(loopbell.ok(&["status", "--line"]).matches("paused").count(), 1);

    // A new pause takes the place of the old one, and runs out by itself.
    loopbell.ok(&["pause", "1s"]);
    let summary = notifications.about("4 requests are waiting");
    assert!(
        summary.mentions("shop: 3 requests") && summary.mentions(&format!("{}: 1 request", notes.name)),
        "{summary:?}"
    );
    assert_eq!(notifications.on_screen().len(), 1, "{:?}", notifications.on_screen());

    loopbell.ok(&["abort", "--session", &sessions[0]]);
    assert!(!notifications.about("3 requests are waiting").mentions(&notes.name));
    for session in &sessions[1..] {
        loopbell.ok(&["abort", "--session", session]);
    }
    wait_on("the summary to go", || notifications.on_screen(), Vec::is_empty);

    loopbell.ok(&["pause", "2h"]);
    loopbell.ok(&["pause", "off"]);
    world.begin_on_server(notes, "After the pause", &[say("Back.")]);
    world.rings("finished", "After the pause");
}

//! "Go to session".

use loopbell_tests::script::{ask, question, say, shell};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use loopbell_tests::{Project, Tui, Version};

use crate::world::{MAIN, World};

pub fn r9_it_raises_the_right_terminal_window_and_pane_and_shows_the_session(world: &World) {
    let (desktop, loopbell, notes, shop) = (world.desktop(), &world.loopbell, &world.notes, &world.shop);
    let in_shop = world.begin(shop, "Mind the shop", &[say("Minded.")]);
    let steps = [ask(&[question("Found me?", &["Yes", "No"], false)]).held("hidden"), say("Found.")];
    loopbell.session_becomes_active(&world.begin(notes, "Hide and seek", &steps));
    let tui = world.tui(notes);
    tui.new_session();
    loopbell.start_page_becomes_active(notes);
    tui.tell_tmux(&["split-window", "-l", "1", "cat", ";", "new-window", "cat"]);
    let notes_window = tui.attach(desktop, "terminal");
    let shop_window = world.tui(shop).attach(desktop, "second terminal");
    world.model.release("hidden");

    desktop.notifications.press(&desktop.notifications.about("Found me?"), "Go to session");
    wait_for("the session's window to take the focus", || notes_window.has_the_focus());
    assert!(tui.is_current());
    wait_for("the terminal to leave its home screen", || !tui.is_at_home());
    tui.shows("Found me?");

    loopbell.ok(&["goto", "--session", &in_shop]);
    wait_for("the other window to take the focus", || shop_window.has_the_focus());
    assert!(!desktop.shows_window(MAIN));
    tui.tell_tmux(&["kill-window", "-a", ";", "kill-pane", "-a"]);
    loopbell.ok(&["answer", &loopbell.ask_about("Found me?").id, "Yes"]);
    world.answers(notes, "Found.");
}

pub fn with_no_terminal_it_opens_the_session_in_loopbell(world: &World) {
    let desktop = world.desktop();
    let _unrelated = desktop.xterm("OC - Nowhere", &["cat"]);
    let session = world.begin_on_server(&world.shop, "Nowhere", &[say("Nowhere to be seen.")]);
    desktop.notifications.press(&world.rings("finished", "Nowhere"), "Go to session");
    opens_in_loopbell(world, &session);
}

pub fn it_never_switches_a_terminal_that_approves_by_itself(world: &World) {
    let project = Project::create(&world.sandbox, "unattended");
    let tui = Tui::running(&world.sandbox, &project, &["opencode", "--auto"]);
    tui.ready();
    // 1.x approves the asks of sessions that are not on screen, too.
    let asks = world.version == Version::Two;
    let step = if asks { shell("touch unseen") } else { say("Unseen.") };
    let session = world.begin_in(&tui, "Out of sight", &[step.held("out of sight")]);
    world.loopbell.session_becomes_active(&session);
    tui.new_session();
    world.loopbell.start_page_becomes_active(&project);
    let _window = tui.attach(world.desktop(), "approving");
    world.model.release("out of sight");
    world.rings(if asks { "needs you" } else { "finished" }, "Out of sight");

    world.loopbell.ok(&["goto", "--session", &session]);
    opens_in_loopbell(world, &session);
    linger();
    assert!(tui.is_at_home() && !project.has("unseen"));
    if asks {
        world.loopbell.ask_about("touch unseen");
        world.loopbell.ok(&["abort", "--session", &session]);
    }
}

#[track_caller]
fn opens_in_loopbell(world: &World, session: &str) {
    let window = world.desktop().window(MAIN);
    let row = format!("[data-session={session}][aria-current=true]");
    wait_on("the session to be picked out", || window.texts(&row), |rows| rows.len() == 1);
    window.close();
}

//! opencode 1.x with no bridge, where its log is all there is.

use std::collections::HashSet;

use loopbell_tests::script::{fail, say, shell};
use loopbell_tests::wait::linger;

use crate::alerts::{tray_says, tray_turns};
use crate::world::World;

pub fn the_tray_shows_work_and_a_finish_rings_once(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    let mut shapes = HashSet::new();
    tray_turns(world, "Idle", &mut shapes);
    world.type_script(notes, "Read on", &[say("Read.").held("reading")]);
    desktop.tray.item(&[&notes.name, "working"]);
    tray_turns(world, "1 session working", &mut shapes);

    world.model.release("reading");
    let finished = format!("{} finished", notes.name);
    desktop.notifications.about(&finished);
    desktop.tray.item(&[&notes.name, "finished"]);
    linger();
    assert_eq!(desktop.notifications.count(&finished), 1);
}

pub fn an_ask_may_be_waiting_until_its_process_logs_progress(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    world.type_script(notes, "Tidy up", &[shell("touch tidy"), say("Tidied.").held("after the ask")]);
    let notification = notifications.about("may be waiting for permission");
    tray_says(world, "Needs you: 1");
    let ask = world.loopbell.ask_about("touch tidy");
    assert!(ask.unconfirmed);
    world.loopbell.run(&["approve", &ask.id]).exits(3);

    world.type_script(&world.shop, "Another process", &[say("Elsewhere.")]);
    notifications.about("shop finished");
    assert_eq!(notifications.about("may be waiting for permission").id, notification.id);
    assert!(!notes.has("tidy"));

    world.tui(notes).allow();
    notifications.goes(&notification);
    tray_says(world, "1 session working");
    world.model.release("after the ask");
    world.answers(notes, "Tidied.");
    assert_eq!(notifications.count("may be waiting for permission"), 1);
}

pub fn a_failure_rings_with_its_reason_and_an_abort_is_silent(world: &World) {
    let (notifications, shop) = (&world.desktop().notifications, &world.shop);
    world.type_script(shop, "Pay the bill", &[fail("Your credit has run out")]);
    assert_eq!(notifications.about("Your credit has run out").summary, "shop failed");
    tray_says(world, "1 session failed");

    world.type_script(shop, "Think for ever", &[say("Never said.").held("for ever")]);
    let working = |status: &loopbell_tests::product::Status| status.sessions.iter().any(|one| one.state == "working");
    world.loopbell.status_when("the session to work", working);
    let before = notifications.ever_sent().len();
    world.model.reached("for ever");
    world.tui(shop).interrupt();
    world.loopbell.status_when("the session to stop", |status| !working(status));
    linger();
    assert_eq!(notifications.ever_sent().len(), before);
    assert_eq!(notifications.count("shop failed"), 1);
}

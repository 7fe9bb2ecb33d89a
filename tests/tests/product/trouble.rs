//! Telling retries, stalls and loops from work.

use loopbell_tests::script::{edit, read, say, shell, together};
use loopbell_tests::wait::{linger, wait_for};

use crate::world::World;

pub fn a_retry_is_a_state_and_then_an_alert(world: &World) {
    let (desktop, shop, reason) = (world.desktop(), &world.shop, "Too many teapots");
    world.configure("[alerts]\nretry_after_secs = 3600");
    let session = world.begin(shop, "Try again", &[say("Got through.").after_retries(reason)]);
    world.loopbell.session_becomes(&session, "retrying");
    desktop.tray.item(&["Try again", "retrying"]);
    assert_eq!(desktop.notifications.count("Try again"), 0);

    world.configure("[alerts]\nretry_after_secs = 1");
    let alert = world.rings("shop has stalled", "Try again");
    assert!(alert.mentions("The provider keeps failing") && alert.mentions(reason), "{alert:?}");
    world.model.release(reason);
    world.rings("finished", "Try again");
    desktop.notifications.goes(&alert);
    assert_eq!(world.rang("has stalled", "Try again"), 1);
}

pub fn silence_is_a_stall_that_can_be_stopped_but_output_and_an_open_ask_are_not(world: &World) {
    let (notifications, notes, shop) = (&world.desktop().notifications, &world.notes, &world.shop);
    notes.write("build", "touch building; until [ -e built ]; do date; sleep 0.2; done");
    notes.write("map.txt", "x");
    world.begin(notes, "Build for long", &[shell("sh build"), say("Built at last.")]);
    world.approve("sh build");
    wait_for("the build to start", || notes.has("building"));
    world.begin(shop, "Ask and wait", &[shell("touch waited"), say("Waited long.")]);
    notifications.about("touch waited");

    // The last of the three to do anything but print, so the others have had longer to stall.
    world.tui(notes).new_session();
    let stuck = world.begin(notes, "Get lost", &[read("map.txt"), say("Never said.").held("lost")]);
    world.model.reached("lost");
    world.configure("[alerts]\nstall_after_secs = 8");
    let stalled = world.rings("has stalled", "Get lost");
    assert!(stalled.mentions("No progress for") && stalled.mentions("Last activity: Reading"), "{stalled:?}");
    assert!(stalled.mentions("map.txt"), "{stalled:?}");
    world.loopbell.session_becomes(&stuck, "stalled");

    notifications.press(&stalled, "Stop");
    world.loopbell.session_becomes(&stuck, "idle");
    notifications.goes(&stalled);
    world.configure("");
    notes.write("built", "");
    world.approve("touch waited");
    for title in ["Build for long", "Ask and wait"] {
        world.rings("finished", title);
        assert_eq!(world.rang("has stalled", title), 0, "{title}");
    }
    assert_eq!(notifications.count("Get lost"), 1);
}

pub fn the_same_failing_edit_over_and_over_is_a_loop(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    let mut steps = Vec::new();
    for attempt in 1..=5 {
        let hint = format!("hint-{attempt}.txt");
        notes.write(&hint, "x");
        let again = together([say("Once more."), edit("stubborn.txt", "absent", "present")]);
        steps.extend([if attempt == 4 { again.held("the fourth try") } else { again }, read(&hint)]);
    }
    steps.push(say("Never said.").held("the sixth try"));
    notes.write("stubborn.txt", "as it was\n");
    let session = world.begin(notes, "Insist", &steps);
    world.model.reached("the fourth try");
    linger();
    assert_eq!(notifications.count("Insist"), 0);

    world.model.release("the fourth try");
    world.model.reached("the sixth try");
    let looping = world.rings("is looping", "Insist");
    assert!(looping.mentions("Keeps repeating: Editing") && looping.mentions("stubborn.txt"), "{looping:?}");
    notifications.press(&looping, "Stop");
    world.loopbell.session_becomes(&session, "idle");
    notifications.goes(&looping);
    assert_eq!(notifications.count("Insist"), 1);
}

//! When a session tree has finished, and when it has died.

use loopbell_tests::Version;
use loopbell_tests::process::Signal;
use loopbell_tests::script::{say, shell, subagent, write};
use loopbell_tests::wait::linger;

use crate::world::World;

pub fn a_tree_finishes_once_when_its_last_background_job_ends(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    let still_works = |session: &str, title: &str, said: &str| {
        world.tui(notes).shows(said);
        linger();
        assert_eq!(world.rang("finished", title), 0);
        assert!(world.loopbell.status().sessions.iter().any(|one| one.id == session && one.state == "working"));
    };

    let helper = subagent("Night shift", &[write("night.txt", "x").held("the night"), say("Worked late.")]);
    let steps = [write("day.txt", "x"), helper.in_background(), say("Handed over."), say("Both shifts are done.")];
    let session = world.begin(notes, "Work in shifts", &steps);
    world.model.reached("the night");
    still_works(&session, "Work in shifts", "\nHanded over.");
    world.model.release("the night");
    let finished = world.rings("finished", "Work in shifts");
    for part in ["Took ", "2 files changed", "Both shifts are done."] {
        assert!(finished.mentions(part), "{part:?} in {finished:?}");
    }
    linger();
    assert_eq!([notifications.count("Work in shifts"), notifications.count("Worked late.")], [1, 0]);

    // 1.x has no background commands.
    if world.version == Version::Two {
        notes.write("bake", "until [ -e baked ]; do sleep 0.2; done");
        let steps = [shell("sh bake").in_background(), say("In the oven."), say("Baked.")];
        let session = world.begin(notes, "Bake", &steps);
        world.approve("sh bake");
        still_works(&session, "Bake", "\nIn the oven.");
        notes.write("baked", "");
        assert!(world.rings("finished", "Bake").mentions("Baked."));
        linger();
        assert_eq!(world.rang("finished", "Bake"), 1);
    }
}

pub fn a_process_killed_in_mid_turn_has_failed(world: &World) {
    let notifications = &world.desktop().notifications;
    world.begin_on_server(&world.shop, "At rest", &[say("Resting.")]);
    world.rings("finished", "At rest");
    let session = world.begin_on_server(&world.shop, "Cut short", &[say("Never said.").held("the kill")]);
    world.model.reached("the kill");
    world.loopbell.session_becomes(&session, "working");

    world.server().end(Signal::Kill);
    let failed = world.rings("shop failed", "Cut short");
    assert!(failed.mentions("ended in the middle of the turn"), "{failed:?}");
    world.loopbell.session_becomes(&session, "failed");
    linger();
    assert_eq!([notifications.count("Cut short"), notifications.count("At rest")], [1, 1]);
}

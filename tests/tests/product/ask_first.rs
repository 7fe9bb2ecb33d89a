//! "Ask before edits", which only ever tightens.

use loopbell_tests::script::{self, edit, patch, say, subagent, write};
use loopbell_tests::wait::linger;
use loopbell_tests::{Project, Version};

use crate::world::World;

/// Switches it for one project or for all.
#[track_caller]
pub fn switch(world: &World, on: bool, project: Option<&Project>) {
    let mut command = vec!["ask-first", if on { "on" } else { "off" }];
    command.extend(project.iter().flat_map(|project| ["--dir", &project.directory]));
    world.loopbell.ok(&command);
    let meant = |directory: &str| project.is_none_or(|project| project.directory == directory);
    world.loopbell.status_when("the switch", |status| {
        status.projects.iter().filter(|known| meant(&known.directory)).all(|known| known.ask_first == on)
    });
    reloads(world);
}

/// 1.x takes a switch by reloading the project, and gives no sign of when it has.
fn reloads(world: &World) {
    if world.version == Version::One {
        linger();
        world.connect_both();
    }
}

fn shop_adds(file: &str) -> [loopbell_tests::script::Step; 2] {
    [patch(&format!("*** Add File: {file}\n+added")), say(&format!("Added {file}."))]
}

pub fn a_busy_project_finishes_its_turn_and_then_asks_while_other_projects_do_not(world: &World) {
    let (loopbell, notes, shop) = (&world.loopbell, &world.notes, &world.shop);
    let session = world.begin(notes, "Busy", &[write("before.txt", "unasked\n"), say("Undisturbed.").held("busy")]);
    world.model.reached("busy");
    assert!(notes.has("before.txt"), "by default, edits do not ask");
    loopbell.ok(&["ask-first", "on", "--dir", &notes.directory]);
    linger();
    loopbell.session_becomes(&session, "working");
    let warns = || loopbell.status().problems.iter().any(|problem| problem.message.contains("do not ask yet"));
    assert_eq!(warns(), world.version == Version::One);
    world.model.release("busy");
    world.answers(notes, "Undisturbed.");
    reloads(world);
    assert!(!warns());

    let helper = subagent("Helper", &[write("after.txt", "asked\n"), say("Helped.")]);
    world.tui(notes).play("Now", &[helper, say("Asked first.")]);
    let ask = loopbell.ask_about("after.txt");
    assert!(ask.session == Some(session) && !notes.has("after.txt"));
    loopbell.ok(&["approve", &ask.id]);
    world.answers(notes, "Asked first.");
    assert_eq!(notes.text("after.txt"), "asked\n");

    world.begin(shop, "Unaffected", &shop_adds("free.txt"));
    world.answers(shop, "Added free.txt.");
    assert!(shop.has("free.txt"));
}

pub fn plan_mode_and_deny_rules_stay(world: &World) {
    let (notes, tui) = (&world.notes, world.tui(&world.notes));
    switch(world, true, Some(notes));
    notes.write("locked.txt", "as it was\n");
    // An ask would stop these turns short of their answers.
    world.begin(notes, "Denied", &[edit("locked.txt", "as it was", "changed"), say("Was denied.")]);
    world.answers(notes, "Was denied.");
    assert_eq!(notes.text("locked.txt"), "as it was\n");

    tui.switch_agent("Plan");
    tui.play("Plan", &[write("planned.txt", "too early\n"), say("Only planned.")]);
    world.answers(notes, "Only planned.");
    tui.switch_agent("Build");
    assert!(!notes.has("planned.txt"));
}

pub fn opencode_run_is_left_alone(world: &World) {
    switch(world, true, Some(&world.notes));
    world.opencode_run(&world.notes, &[], "Scripted", &[write("by-run.txt", "written\n"), say("Ran.")]).exits(0);
    assert_eq!(world.notes.text("by-run.txt"), "written\n");
}

pub fn it_is_switched_on_and_off_for_all_projects(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    switch(world, true, None);
    world.begin(shop, "On for all", &shop_adds("asked.txt"));
    loopbell.ok(&["reject", &loopbell.ask_about("asked.txt").id]);
    world.answers(shop, "Added asked.txt.");
    assert!(!shop.has("asked.txt"));

    switch(world, false, None);
    world.begin(shop, "Off for all", &shop_adds("unasked.txt"));
    world.answers(shop, "Added unasked.txt.");
    assert!(shop.has("unasked.txt"));
}

pub fn a_prompt_right_after_it_is_saved_in_the_settings_file_asks(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    switch(world, false, None);
    world.configure("[ask_first]\nall = true");
    loopbell.ok(&["prompt", "--new", "--dir", &shop.directory, &script::prompt("Saved", &shop_adds("saved.txt"))]);
    let ask = loopbell.ask_about("saved.txt");
    assert!(!shop.has("saved.txt"));
    loopbell.ok(&["approve", &ask.id]);
    loopbell.session_becomes(&ask.session.unwrap(), "done");
}

//! Prompts beside the user's own terminal and editor.

use loopbell_tests::process::Signal;
use loopbell_tests::script::{self, edit, say};
use loopbell_tests::wait::{wait_for, wait_on};
use loopbell_tests::{Tui, Version};
use serde_json::json;

use super::managed::servers;
use super::{play, prompt, request, session_in};
use crate::world::World;

pub fn a_private_server_takes_prompts_and_its_session_is_taken_up_once_it_has_quit(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    let command: &[_] = if world.version == Version::One { &["opencode"] } else { &["opencode", "--standalone"] };
    let tui = Tui::running(&world.sandbox, shop, command);
    tui.ready();
    tui.switch_agent("Plan");
    let old = world.begin_in(&tui, "Typed", &[say("Planned.")]);
    tui.answers("Planned.");
    loopbell.session_becomes_active(&old);
    let before = servers(world);
    let outlook =
        || request(world, json!({"type": "outlook", "target": {"type": "session", "id": old}}))["outlook"].take();
    assert_eq!(play(world, &world.shop, &[], "Sent", &[say("Still planning.")]), old);
    tui.answers("Still planning.");
    assert!(outlook()["agent"] == "plan" && outlook()["on_screen"] == true, "{}", outlook());

    tui.undo();
    wait_on("the undo", outlook, |outlook| outlook["undo_pending"] == true);
    assert!(loopbell.run(&["prompt", "Too hasty"]).exits(3).stderr.contains("undo"));
    prompt(world, shop, &["--drop-undo", "--model", "scripted/seeing:8b:deep", "--wait", "/greet the terminal"]);
    let conversation = world.model.heard("user", "Greet the terminal warmly.");
    assert!(conversation.said_by("assistant").eq(["Planned."]) && conversation.effort == "high", "{conversation:?}");
    let catalogue = request(world, json!({"type": "catalogue", "directory": shop.directory}))["catalogue"].take();
    assert!(catalogue["agents"].as_array().unwrap().iter().any(|agent| agent["name"] == "plan"), "{catalogue}");

    // The undo has put its prompt back in the box.
    tui.press("C-u");
    // On the start page, the session that was there before is not meant.
    tui.new_session();
    let active = || request(world, json!({"type": "resolve", "directory": null, "session": null, "new": false}));
    wait_on("the start page", active, |active| active["target"]["type"] == "new_session");
    let new = play(world, shop, &[], "From the start page", &[say("A new one.")]);
    assert_ne!(new, old);
    tui.answers("A new one.");
    // Once it is stopped, the terminal can no longer tell what it shows.
    loopbell.session_becomes_active(&new);
    assert_eq!(servers(world), before);

    // The target holds, though opencode is slow and another session becomes the active one meanwhile.
    let programs = [world.sandbox.running("opencode", &[]), before].concat();
    let mut slow = loopbell.command(&["prompt", "--session", &old, "Meant for the old one"]);
    programs.iter().for_each(|program| program.signal(Signal::Stop));
    let slow = world.sandbox.start("slow", &mut slow);
    wait_on("the active session", active, |active| active["target"]["id"] == new);
    programs.iter().for_each(|program| program.signal(Signal::Continue));
    wait_for("the prompt to be sent", || !slow.is_running());
    assert!(world.model.heard("user", "Meant for the old one").said_by("assistant").any(|said| said == "Planned."));
    loopbell.session_becomes(&old, "done");

    tui.quit_at_once();
    loopbell.status_when("the terminal to be gone", |status| status.sessions.iter().all(|one| one.id != new));
    let printed = prompt(world, shop, &["--session", &new[..new.len() - 4], "--wait", "Taken up"]);
    assert_eq!(session_in(&printed), new);
    assert!(world.model.heard("user", "Taken up").said_by("assistant").any(|said| said == "A new one."));
}

pub fn neovim_saves_sends_its_selection_and_reloads(world: &World) {
    let notes = &world.notes;
    notes.write("verse.lua", "local one\nlocal two\nlocal three\n");
    let recipe = concat!(env!("CARGO_MANIFEST_DIR"), "/../editors/neovim/loopbell.lua");
    let vim = Tui::running(&world.sandbox, notes, &["nvim", "-u", recipe, "-i", "NONE", "-n", "verse.lua"]);
    vim.shows("local three");
    let text = script::prompt("-From Neovim", &[edit("verse.lua", "local one", "local reloaded"), say("Edited.")]);
    for keys in ["jA = 2", "Escape", "Vj", "\\o", &format!(" {text}"), "Enter"] {
        vim.press(keys);
    }
    let said: String = world.model.heard("user", "-From Neovim").said_by("user").collect();
    assert!(said.contains("File: verse.lua:2-3\n```lua\nlocal two = 2\nlocal three\n```"), "{said}");
    wait_for("the edit", || notes.text("verse.lua") == "local reloaded\nlocal two = 2\nlocal three\n");
    let has_reloaded = |screen: &String| screen.lines().any(|line| line == "local reloaded");
    wait_on("the buffer to be reloaded", || vim.screen(), has_reloaded);
}

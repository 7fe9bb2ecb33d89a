//! What the user chooses before a turn, and does to one.

use loopbell_tests::Version;
use loopbell_tests::desktop::Window;
use loopbell_tests::process::read_text;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, call, say, shell, todos};
use loopbell_tests::wait::{wait_for, wait_on};
use serde_json::{Value, json};

use super::{ANSWERS, TAB, begin, has, holds, look_up, new_chat, rests, send};
use crate::world::World;

const OPTIONS: &str = "[role=option] .label";

pub fn set_up(world: &World) {
    world.version.unlock_features(&world.sandbox);
    let file = world.sandbox.config("opencode/opencode.json");
    let mut settings: Value = serde_json::from_str(&read_text(&file)).expect("opencode's settings");
    settings["command"] = json!({"greet": {"template": "Greet $ARGUMENTS warmly."}});
    settings["provider"]["scripted"]["models"]["second"] = json!({"name": "Second"});
    settings["provider"]["scripted"]["models"]["scripted"] = json!({
        "modalities": {"input": ["text", "image", "pdf"], "output": ["text"]},
        "variants": {"deep": {"reasoningEffort": "high"}},
    });
    write_file(&file, settings.to_string());
}

/// Types into a list, until its first row is the one wanted.
#[track_caller]
fn narrow(world: &World, window: &Window, typed: &str, row: &str) {
    world.desktop().type_text(typed);
    wait_on(row, || window.texts(OPTIONS), |rows| rows.first().is_some_and(|first| first.trim() == row));
}

#[track_caller]
fn pick(world: &World, window: &Window, keys: &str, row: &str) {
    world.desktop().press(keys);
    has(window, OPTIONS, row);
    narrow(world, window, row, row);
    world.desktop().press("Return");
    has(window, ".pickers button", &row.to_lowercase());
}

pub fn the_pickers_a_command_and_a_mention_reach_the_model(world: &World) {
    let desktop = world.desktop();
    world.notes.write("recipe.txt", "Steep for three minutes.\n");
    let window = new_chat(world);
    pick(world, &window, "ctrl+shift+l", "deep");
    narrow(world, &window, "/gree", "/greet");
    desktop.press("Tab");
    desktop.type_text("everyone");
    desktop.press("Return");
    let heard = world.model.heard("user", "Greet everyone warmly.");
    assert_eq!([heard.model, heard.effort], ["scripted", "high"]);
    has(&window, ANSWERS, "Noted.");
    holds(&window, "");
    rests(&window);

    desktop.press("ctrl+l");
    has(&window, OPTIONS, "Second");
    narrow(world, &window, "Second", "Second");
    desktop.press("ctrl+p");
    has(&window, "[role=option]", "Pinned");
    desktop.press("Escape");
    desktop.press("ctrl+l");
    wait_on("the pin", || window.texts(OPTIONS), |rows| rows.len() == 3 && rows[0].trim() == "Second");
    window.click("scripted/second");
    has(&window, ".pickers button", "second");
    pick(world, &window, "ctrl+g", "plan");
    narrow(world, &window, "Read @recip", "recipe.txt");
    desktop.press("Tab");
    desktop.press("Return");
    assert_eq!(world.model.heard("user", "Steep for three minutes.").model, "second");
    has(&window, ".receipt", "plan · scripted/second");
}

pub fn a_turn_is_queued_for_steered_rejected_in_compacted_and_forked(world: &World) {
    let desktop = world.desktop();
    let steps = [todos(&["Boil", "Pour"], 1).held("boiling"), shell("touch poured"), say("Left it.")];
    let window = begin(world, "Brewing", &steps);
    world.model.reached("boiling");
    wait_for("the turn to begin", || window.offers("Stop this session"));
    for (text, keys) in [("Afterwards", "alt+Return"), ("Meanwhile", "Return")] {
        desktop.type_text(text);
        desktop.press(keys);
        holds(&window, "");
    }
    has(&window, ".above p", "Afterwards");
    world.model.release("boiling");
    has(&window, "[aria-label=To-dos]", "Pour");
    assert!(world.model.heard("user", "Meanwhile").said_by("user").all(|said| said != "Afterwards"));
    window.click("Reject");
    world.model.heard("user", "Afterwards");
    has(&window, ANSWERS, "Noted.");
    has(&window, ".tool", "Rejected");
    let calls = window.texts(".tool").concat();
    assert!(!calls.contains("Failed") && !calls.contains("The user") && !world.notes.has("poured"), "{calls}");
    rests(&window);

    window.click("Context used");
    window.click("Compact");
    has(&window, ".summary", "Go on.");
    rests(&window);
    desktop.press("ctrl+b");
    wait_for("the star", || !window.texts("[aria-label=Favourite][aria-pressed=true]").is_empty());
    look_up(world, &window, "Brewing");
    desktop.press("ctrl+shift+f");
    has(&window, TAB, "fork");
    has(&window, ANSWERS, "Left it.");
}

pub fn a_plan_is_shown_before_it_is_approved(world: &World) {
    // opencode 2 has no such ask.
    if world.version == Version::Two {
        return;
    }
    let window = new_chat(world);
    pick(world, &window, "ctrl+g", "plan");
    send(
        world,
        &window,
        &script::prompt("Planning", &[call("plan_exit", json!({})).held("planned"), say("Building.")]),
    );
    let told: String = world.model.heard("user", "Planning SCRIPT").said_by("user").collect();
    let file = told.split_whitespace().find(|word| word.contains("/plans/")).expect("the plan's file");
    write_file(file.trim_end_matches('.').as_ref(), "# Tea\n\n1. Boil the **water**\n2. Steep\n");
    world.model.release("planned");
    has(&window, ".card .plan strong", "water");
    window.click("start implementing the plan");
    window.click("Answer");
    has(&window, ".receipt", "build · ");
    has(&window, ".pickers button", "build");
}

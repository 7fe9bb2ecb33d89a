//! The prompt window, worked by keyboard in the real webview and judged by what the model gets.

use loopbell_tests::desktop::Window;
use loopbell_tests::process::{Finish, Signal};
use loopbell_tests::script::{self, say, shell, write};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use loopbell_tests::{Project, Version};
use serde_json::json;

use crate::harmless::Frozen;
use crate::launch;
use crate::world::{PROMPT, World};

const HOTKEY: &str = "ctrl+alt+shift+space";

on_both_versions!(in_the_prompt_window);

fn in_the_prompt_window(version: Version) {
    let world = World::new(version);
    let seeing = json!({"attachment": true, "modalities": {"input": ["text", "image"], "output": ["text"]}});
    let models = json!({"scripted": seeing, "second": {}});
    world.notes.write("opencode.json", json!({"provider": {"scripted": {"models": models}}}).to_string());
    launch::the_tray_app_attaches_to_a_running_daemon(&world);
    world.loopbell.ok(&["setup"]);
    world.connect_both();
    world.play(chapters![
        the_hotkey_sends_the_selection_and_an_instruction_to_the_active_session,
        with_no_session_on_screen_a_new_one_is_named_and_a_selection_leads_to_its_own_project,
        a_slow_send_shows_at_once_and_goes_to_the_session_that_was_shown,
        r28_an_unreadable_selection_is_reported_and_the_clipboard_goes_only_when_attached,
        an_enter_that_ends_a_composition_sends_nothing,
        a_snippet_a_file_and_a_pasted_image_reach_the_model,
        a_plan_session_stays_one_until_its_agent_and_model_are_changed,
        a_waiting_session_shows_its_ask_which_is_rejected_with_the_message,
        r27_a_huge_selection_and_a_huge_paste_arrive_whole,
        a_draft_outlasts_a_kill_and_its_retry_is_not_delivered_twice,
    ]);
}

/// Presses the hotkey with this text selected, and waits for the window to name its target.
#[track_caller]
fn summon(world: &World, selection: &str, target: &str) -> Window {
    let desktop = world.desktop();
    desktop.select(selection);
    desktop.press(HOTKEY);
    let window = desktop.window(PROMPT);
    aims_at(&window, target);
    window.has_the_focus();
    window
}

#[track_caller]
fn aims_at(window: &Window, target: &str) {
    wait_on(&format!("the target {target:?}"), || window.texts("header").concat(), |shown| shown.contains(target));
}

/// Types the words and presses Enter. Gives the message in which the model got them.
#[track_caller]
fn send(world: &World, window: Window, words: &str) -> String {
    world.desktop().type_text(words);
    world.desktop().press("Return");
    window.closes();
    got_once(world, words)
}

#[track_caller]
fn got_once(world: &World, words: &str) -> String {
    let conversation = world.model.heard("user", words);
    let holding: Vec<_> = conversation.said_by("user").filter(|message| message.contains(words)).collect();
    assert_eq!(holding.len(), 1, "{words:?} was delivered more than once");
    holding[0].to_owned()
}

#[track_caller]
fn went_to(world: &World, words: &str) -> Option<String> {
    let conversation = world.model.heard("user", words);
    conversation.said_by("user").find_map(script::parse).map(|(title, _)| title.to_owned())
}

/// Opens a picker, and takes the row that these letters find.
#[track_caller]
fn pick(world: &World, window: &Window, keys: &str, letters: &str, row: &str) {
    world.desktop().press(keys);
    world.desktop().type_text(letters);
    take(world, window, row);
}

#[track_caller]
fn take(world: &World, window: &Window, row: &str) {
    let active = || window.texts("[role=option][aria-selected=true]").concat();
    wait_on(&format!("the row {row:?}"), active, |active| active.contains(row));
    world.desktop().press("Return");
}

#[track_caller]
fn holds(window: &Window, text: &str) {
    let typed = || window.evaluate("return document.querySelector('textarea').value", json!([]));
    wait_on("the text in the box", typed, |typed| typed == text);
}

/// Has an idle session with this title on screen in the project's terminal.
#[track_caller]
fn converse(world: &World, project: &Project, title: &str) -> String {
    let session = world.begin(project, title, &[say("Listening.")]);
    world.answers(project, "Listening.");
    world.loopbell.session_becomes_active(&session);
    session
}

pub fn the_hotkey_sends_the_selection_and_an_instruction_to_the_active_session(world: &World) {
    for (project, title) in [(&world.shop, "Shop talk"), (&world.notes, "Notes talk")] {
        converse(world, project, title);
        let selection = format!("fn 价格() {{\n\t\"```\" <b>$HOME</b> // {title}\n}}");
        let instruction = format!("Explain this to {title}");

        let window = summon(world, &selection, title);
        window.shows("fn 价格()");
        assert!(send(world, window, &instruction).contains(&selection));
        assert_eq!(went_to(world, &instruction).as_deref(), Some(title));
        world.answers(project, "Noted.");
    }
}

fn with_no_session_on_screen_a_new_one_is_named_and_a_selection_leads_to_its_own_project(world: &World) {
    world.shop.write("src/till.py", "import math\n\ndef total(prices):\n    return math.fsum(prices)\n");
    converse(world, &world.shop, "Till talk");
    converse(world, &world.notes, "Left behind");
    world.tui(&world.notes).new_session();
    world.loopbell.start_page_becomes_active(&world.notes);

    send(world, summon(world, "", "New session"), "Begin anew");
    assert_eq!(went_to(world, "Begin anew"), None);

    let lines = "def total(prices):\n    return math.fsum(prices)";
    let window = summon(world, lines, &world.notes.name);
    window.shows("This text is from shop");
    world.desktop().press("ctrl+j");
    window.shows("src/till.py:3-4");
    let message = send(world, window, "Round it");
    assert!(message.contains("File: src/till.py:3-4") && message.contains(lines), "{message}");
    assert_eq!(went_to(world, "Round it").as_deref(), Some("Till talk"));
}

fn a_slow_send_shows_at_once_and_goes_to_the_session_that_was_shown(world: &World) {
    let desktop = world.desktop();
    converse(world, &world.shop, "Meant");
    let window = summon(world, "", "Meant");
    converse(world, &world.notes, "Busybody");
    desktop.type_text("Only for the first");

    let frozen = Frozen::new(world.daemon());
    desktop.press("Return");
    window.shows("Sending…");
    desktop.press("ctrl+n");
    desktop.press("Return");
    drop(frozen);
    window.closes();
    assert_eq!(went_to(world, "Only for the first").as_deref(), Some("Meant"));

    let window = summon(world, "", "");
    pick(world, &window, "ctrl+t", "bsybdy", "Busybody");
    aims_at(&window, "Busybody");
    send(world, window, "Now for the second");
    assert_eq!(went_to(world, "Now for the second").as_deref(), Some("Busybody"));
}

fn r28_an_unreadable_selection_is_reported_and_the_clipboard_goes_only_when_attached(world: &World) {
    let desktop = world.desktop();
    converse(world, &world.shop, "Clipped");
    desktop.copy("copied long ago");
    desktop.select("never handed over");
    let owners = world.sandbox.running("xclip", &["-selection", "primary"]);
    let frozen: Vec<_> = owners.into_iter().map(Frozen::new).collect();
    desktop.press(HOTKEY);
    let window = desktop.window(PROMPT);
    window.shows("did not hand it over");
    drop(frozen);
    window.shows("Clipboard, not attached");
    window.has_the_focus();
    assert!(!send(world, window, "Words alone").contains("copied long ago"));

    let window = summon(world, "marked just now", "Clipped");
    window.shows("marked just now");
    desktop.press("ctrl+s");
    window.shows("copied long ago");
    let message = send(world, window, "With the clipboard");
    assert!(message.contains("copied long ago") && !message.contains("marked just now"), "{message}");
    assert_eq!(desktop.clipboard(), "copied long ago");
}

fn an_enter_that_ends_a_composition_sends_nothing(world: &World) {
    let desktop = world.desktop();
    converse(world, &world.shop, "Composed");
    let window = summon(world, "", "Composed");
    desktop.type_text("Sun ");
    // GTK's own input method composes a character from its code, up to an Enter.
    desktop.press("ctrl+shift+u");
    desktop.type_text("65e5");
    desktop.press("Return");
    holds(&window, "Sun 日");
    assert!(send(world, window, " has risen").contains("Sun 日 has risen"));
}

fn a_snippet_a_file_and_a_pasted_image_reach_the_model(world: &World) {
    let desktop = world.desktop();
    world.notes.write("price list.txt", "Tea costs nine.\n");
    let picture = world.sandbox.path("red.png");
    world.sandbox.command("convert").args(["-size", "8x8", "xc:red"]).arg(&picture).finish().exits(0);
    desktop.copy_as("image/png", &std::fs::read(picture).unwrap());
    converse(world, &world.notes, "Illustrated");

    let window = summon(world, "", "Illustrated");
    desktop.type_text("/expl");
    take(world, &window, "/explain");
    desktop.type_text(" @price");
    take(world, &window, "price list.txt");
    desktop.press("ctrl+v");
    window.shows("Pasted image");
    let spare = || window.evaluate("return innerHeight - document.querySelector('main').offsetHeight", json!([]));
    wait_on("the window to fit its content", spare, |spare| spare.as_i64().is_some_and(|pixels| pixels.abs() <= 1));
    let message = send(world, window, "and the picture");
    assert!(message.contains("Explain what this does") && message.contains("Tea costs nine."), "{message}");
    let images = world.model.heard("user", "and the picture").images;
    assert!(matches!(&images[..], [image] if image.starts_with("data:image/png;base64,")), "{images:?}");

    let window = summon(world, "", "Illustrated");
    desktop.press("Up");
    holds(&window, "Explain what this does and why, briefly. @\"price list.txt\" and the picture");
    desktop.press("Down");
    holds(&window, "");
    desktop.press("Escape");
    window.closes();
}

fn a_plan_session_stays_one_until_its_agent_and_model_are_changed(world: &World) {
    let (notes, tui) = (&world.notes, world.tui(&world.notes));
    tui.idle();
    tui.new_session();
    tui.switch_agent("Plan");
    converse(world, notes, "Planning");
    let writing = |title, answer| script::prompt(title, &[write("planned.txt", "done"), say(answer)]);

    let window = summon(world, "", "Planning");
    window.shows("plan");
    send(world, window, &writing("Try", "Refused."));
    world.answers(notes, "Refused.");
    assert!(!notes.has("planned.txt"));

    let window = summon(world, "", "Planning");
    pick(world, &window, "ctrl+g", "build", "build");
    send(world, window, &writing("Build", "Written."));
    world.answers(notes, "Written.");
    assert!(notes.has("planned.txt"));

    let window = summon(world, "", "Planning");
    pick(world, &window, "ctrl+l", "second", "second");
    send(world, window, "Think again");
    assert_eq!(world.model.heard("user", "Think again").model, "second");
}

fn a_waiting_session_shows_its_ask_which_is_rejected_with_the_message(world: &World) {
    let desktop = world.desktop();
    let session = world.begin(&world.shop, "Asking", &[shell("touch unwanted"), say("Understood.")]);
    world.loopbell.session_becomes_active(&session);
    world.loopbell.ask_about("touch unwanted");
    let window = summon(world, "", "Asking");
    window.shows("touch unwanted");
    desktop.type_text("Leave that file alone");
    desktop.press("alt+Return");
    window.closes();
    world.model.heard("tool", "Leave that file alone");
    world.answers(&world.shop, "Understood.");
    assert!(!world.shop.has("unwanted"));
}

fn r27_a_huge_selection_and_a_huge_paste_arrive_whole(world: &World) {
    let desktop = world.desktop();
    let log =
        |name: &str| (0..8000).map(|line| format!("{name} {line}: ``` 错误 at @src/till.py\n")).collect::<String>();
    let (selection, paste) = (log("selected"), log("pasted"));
    converse(world, &world.shop, "Spared");
    desktop.copy(&paste);

    let window = summon(world, &selection, "Spared");
    // A session that no terminal has to draw.
    desktop.press("ctrl+n");
    aims_at(&window, "New session");
    desktop.press("ctrl+v");
    window.shows("Pasted text");
    holds(&window, "");
    assert!(window.text().len() < 2000);
    let message = send(world, window, "Compare these logs");
    assert!(message.contains(&selection) && message.contains(&paste), "only {} bytes arrived", message.len());
}

/// WebDriver stays with the first tray app, so this chapter comes last.
fn a_draft_outlasts_a_kill_and_its_retry_is_not_delivered_twice(world: &World) {
    let desktop = world.desktop();
    let reopen = |draft: &str| {
        desktop.select("");
        // One start alone: a second would open the main window over the prompt.
        world.loopbell.ok(&["show", "prompt"]);
        wait_for("the window", || desktop.focused_title().as_deref() == Some(PROMPT));
        desktop.focused_box_holds(draft);
    };
    let kill = || {
        // The webview writes its storage a moment after each change.
        linger();
        world.sandbox.running("loopbell-tray", &[]).into_iter().for_each(|tray| tray.end(Signal::Kill));
    };
    let session = converse(world, &world.shop, "Patient");
    let window = summon(world, "kept with the draft", "Patient");
    window.shows("kept with the draft");
    desktop.type_text("Half a thought");
    holds(&window, "Half a thought");
    kill();

    reopen("Half a thought");
    desktop.type_text(" made whole");
    let frozen = Frozen::new(world.daemon());
    desktop.press("Return");
    kill();
    drop(frozen);

    reopen("Half a thought made whole");
    desktop.press("Return");
    wait_for("the window to close", || !desktop.shows_window(PROMPT));
    world.loopbell.ok(&["prompt", "--session", &session, "--wait", "Last word"]);
    assert!(got_once(world, "Half a thought made whole").contains("kept with the draft"));
}

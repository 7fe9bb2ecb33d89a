//! The chat window, by mouse and keyboard in the real webview, beside a terminal that shows the same session.

mod outside;
mod turns;

use loopbell_tests::Version;
use loopbell_tests::desktop::Window;
use loopbell_tests::process::{Signal, read_text};
use loopbell_tests::script::{self, Step, ask, count_to, edit, question, say, shell, subagent};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use serde_json::{Value, json};

use crate::world::World;

const CHAT: &str = "loopbell: chat";
/// What the agent has said. A prompt's own text would not do, since its script holds the answer.
const ANSWERS: &str = ".answer";
const TAB: &str = "[role=tab][aria-selected=true]";

on_both_versions!(in_the_chat_window);

fn in_the_chat_window(version: Version) {
    let world = World::new(version);
    turns::set_up(&world);
    outside::set_up(&world);
    world.desktop();
    world.loopbell.start_tray();
    world.loopbell.ok(&["setup"]);
    world.tui(&world.notes);
    world.loopbell.connects_to(&world.notes);
    world.play(chapters![
        a_terminals_session_stays_in_step_its_answers_stay_text_and_r34_composing_sends_nothing,
        r14_r36_a_long_ask_leaves_its_buttons_in_view_and_the_draft_alone,
        a_new_chat_edits_rolls_back_and_goes_back_to_a_message,
        r35_a_streaming_answer_leaves_a_reader_who_scrolled_up_alone_and_is_stopped,
        turns::the_pickers_a_command_and_a_mention_reach_the_model,
        turns::a_turn_is_queued_for_steered_rejected_in_compacted_and_forked,
        turns::a_plan_is_shown_before_it_is_approved,
        outside::links_the_clipboard_dropped_files_and_the_other_send_key,
        the_history_renames_exports_and_deletes,
        tabs_and_drafts_outlast_a_kill,
    ]);
}

#[track_caller]
fn has(window: &Window, selector: &str, text: &str) {
    let shown = || window.texts(selector);
    wait_on(&format!("{text:?} in {selector}"), shown, |shown| shown.iter().any(|one| one.contains(text)));
}

fn evaluate(window: &Window, expression: &str) -> Value {
    window.evaluate(&format!("return {expression}"), json!([]))
}

#[track_caller]
fn holds(window: &Window, text: &str) {
    let typed = || evaluate(window, "document.querySelector('.composer textarea')?.value");
    wait_on("the text in the box", typed, |typed| typed == text);
}

#[track_caller]
fn show(world: &World) -> Window {
    world.loopbell.ok(&["show", "chat"]);
    let window = world.desktop().window(CHAT);
    window.has_the_focus();
    window
}

/// Plays the steps in the terminal, and opens that session from the history.
#[track_caller]
fn open(world: &World, title: &str, steps: &[Step]) -> Window {
    world.begin(&world.notes, title, steps);
    let window = show(world);
    look_up(world, &window, title);
    world.desktop().press("Return");
    has(&window, "h1", title);
    window
}

#[track_caller]
fn look_up(world: &World, window: &Window, title: &str) {
    world.desktop().press("ctrl+o");
    world.desktop().type_text(title);
    wait_on("the one row", || window.texts("[role=row] .title"), |rows| rows == &[title]);
}

#[track_caller]
fn send(world: &World, window: &Window, text: &str) {
    world.desktop().copy(text);
    world.desktop().press("ctrl+v");
    holds(window, text);
    world.desktop().press("Return");
    holds(window, "");
}

/// Plays the steps in a new chat.
#[track_caller]
fn begin(world: &World, title: &str, steps: &[Step]) -> Window {
    let window = new_chat(world);
    send(world, &window, &script::prompt(title, steps));
    window
}

#[track_caller]
fn new_chat(world: &World) -> Window {
    let window = show(world);
    world.desktop().press("ctrl+t");
    window.shows(&format!("New chat in {}", world.notes.name));
    window
}

#[track_caller]
fn rests(window: &Window) {
    wait_for("the turn to end", || !window.offers("Stop this session"));
}

fn a_terminals_session_stays_in_step_its_answers_stay_text_and_r34_composing_sends_nothing(world: &World) {
    let desktop = world.desktop();
    let markup = "<script>document.title = 'ran'</script>\n\n![chart](chart.png) [press](javascript:void(0))";
    let answer = format!("**Surveyed**\n\n```js\nconst total = 1;\n```\n\n{markup}");
    let window = open(world, "Both ways", &[subagent("Look around", &[say("Nothing amiss.")]), say(&answer)]);
    has(&window, ".markdown strong", "Surveyed");
    has(&window, ".code-keyword", "const");
    has(&window, ANSWERS, "<script>document.title = 'ran'</script>");
    assert_eq!(window.texts("[role=log] :is(script, img, a, [role=link])"), [""; 0]);
    rests(&window);

    desktop.type_text("Sun ");
    // GTK's own input method composes a character from its code, up to an Enter.
    desktop.press("ctrl+shift+u");
    desktop.type_text("65e5");
    desktop.press("Return");
    holds(&window, "Sun 日");
    desktop.type_text(" has risen");
    desktop.press("Return");
    world.model.heard("user", "Sun 日 has risen");
    world.tui(&world.notes).shows("has risen");
    has(&window, ANSWERS, "Noted.");
    rests(&window);

    desktop.copy("!echo pasted");
    desktop.press("ctrl+v");
    holds(&window, " !echo pasted");
    desktop.press("ctrl+a");
    desktop.type_text("!echo $((6 * 7))");
    desktop.press("Return");
    has(&window, "[aria-label=Output]", "42");
    window.click("Open Look around");
    has(&window, TAB, "Look around");
    has(&window, ANSWERS, "Nothing amiss.");
}

fn r14_r36_a_long_ask_leaves_its_buttons_in_view_and_the_draft_alone(world: &World) {
    let desktop = world.desktop();
    let command = format!("touch allowed{}; exit $((1 + 2))", "\n: one more line".repeat(60));
    let asking = ask(&[question("Which tea?", &["Green", "Black"], false)]);
    let window = open(world, "Asking", &[say("Ready.")]);
    has(&window, ANSWERS, "Ready.");
    rests(&window);
    send(world, &window, &script::prompt("Go", &[shell(&command).held("typed"), asking, say("Brewed.")]));
    desktop.type_text("Half thought");
    desktop.xdotool(&["key", "--repeat", "7", "Left"]);
    world.model.release("typed");

    wait_for("Allow to be offered", || window.offers("Allow"));
    wait_on("the tab's mark", || window.texts("[role=tab][aria-label='Asking, Needs you']"), |tabs| tabs.len() == 1);
    let in_view = "[...document.querySelectorAll('.card .answers button, .send button')].map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })";
    let seen: Vec<bool> = serde_json::from_value(evaluate(&window, in_view)).unwrap();
    assert!(seen.len() >= 3 && !seen.contains(&false), "{seen:?}");
    desktop.press("ctrl+Return");
    linger();
    assert!(!world.notes.has("allowed"));

    window.click("Allow");
    has(&window, ".tool", "exit 3");
    has(&window, ".card", "Which tea?");
    has(&window, ".card label", "Black");
    desktop.xdotool(&["key", "ctrl+j", "Tab", "Down"]);
    wait_for("the answer to be ready", || window.offers("Answer"));
    desktop.press("ctrl+Return");
    has(&window, ANSWERS, "Brewed.");
    world.model.heard("tool", "Black");
    desktop.type_text("a ");
    holds(&window, "Half a thought");
}

fn a_new_chat_edits_rolls_back_and_goes_back_to_a_message(world: &World) {
    let (notes, file) = (&world.notes, "prices.txt");
    notes.write(file, "tea = 1\r\n");
    let window = begin(world, "Pricing", &[say("Listening.")]);
    has(&window, ANSWERS, "Listening.");
    rests(&window);
    let raise = script::prompt("Raise it", &[edit(file, "tea = 1", "tea = 2"), say("Raised.")]);
    send(world, &window, &raise);
    has(&window, ANSWERS, "Raised.");
    has(&window, "[role=insertion]", "tea = 2");
    rests(&window);

    window.click("Roll back the edit");
    has(&window, ".tool", "Rolled back");
    assert_eq!(notes.text(file), "tea = 1\r\n");
    window.click("Undo rollback");
    window.shows("was undone");
    assert_eq!(notes.text(file), "tea = 2\r\n");

    evaluate(&window, "[...document.querySelectorAll('[aria-label=\"Go back to this message\"]')].at(-1).focus()");
    world.desktop().press("space");
    holds(&window, &raise);
    wait_on("the fork", || window.texts(ANSWERS).concat(), |said| said.trim() == "Listening.");
    assert_eq!(notes.text(file), "tea = 1\r\n");
}

fn r35_a_streaming_answer_leaves_a_reader_who_scrolled_up_alone_and_is_stopped(world: &World) {
    let window = open(world, "Lengthy", &[say("Ready.")]);
    has(&window, ANSWERS, "Ready.");
    rests(&window);
    let top = || evaluate(&window, "document.querySelector('[role=log]').scrollTop");
    let below = "(({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight)";
    let at_the_end = || evaluate(&window, &format!("{below}(document.querySelector('[role=log]')) < 2")) == true;
    let counting = count_to(1500).paused_at(700, "scrolled").paused_at(1200, "never");
    send(world, &window, &script::prompt("Count", &[counting]));
    has(&window, ANSWERS, "word700");
    has(&window, ".reasoning", script::THOUGHT);
    wait_for("the view to follow", at_the_end);

    world.desktop().press("Prior");
    wait_for("the way back", || window.offers("Go to the latest"));
    let mut last = Value::Null;
    let before = wait_on("the scrolling to end", top, |now| std::mem::replace(&mut last, now.clone()) == *now);
    world.model.release("scrolled");
    has(&window, ANSWERS, "word1200");
    assert_eq!(top(), before);
    world.desktop().press("ctrl+Down");
    wait_for("the view to follow again", at_the_end);
    // As when a card comes: the view is larger for a moment, and then smaller.
    let pad = "document.querySelector('.dock').style.paddingBottom";
    window.evaluate(&format!("{pad} = 0; document.body.offsetHeight; {pad} = '60px'"), json!([]));
    wait_for("the view to stay at the end", at_the_end);
    evaluate(&window, &format!("{pad} = ''"));
    world.desktop().press("ctrl+period");
    has(&window, ".end", "Stopped");

    world.desktop().press("ctrl+f");
    world.desktop().type_text("ready.");
    has(&window, ".found .markdown mark", "Ready.");
    world.desktop().press("Escape");
}

fn the_history_renames_exports_and_deletes(world: &World) {
    let desktop = world.desktop();
    let window = open(world, "Fleeting", &[say("Worth keeping.")]);
    has(&window, ANSWERS, "Worth keeping.");
    rests(&window);
    desktop.press("F2");
    desktop.type_text("Renamed");
    desktop.press("Return");
    has(&window, "h1", "Renamed");

    look_up(world, &window, "Renamed");
    desktop.press("ctrl+s");
    has(&window, ".notice", "Saved as");
    let notice = window.texts(".notice.done").concat();
    let saved = notice.trim().strip_prefix("Saved as ").expect("the file's path");
    assert!(read_text(saved).contains("Worth keeping."));

    window.click("Delete the conversation");
    window.click("Delete for good");
    window.shows("Nothing matches.");
    assert!(!window.texts("[role=tab]").concat().contains("Renamed"));
    desktop.press("Escape");
}

/// WebDriver stays with the first tray app, so this chapter comes last.
fn tabs_and_drafts_outlast_a_kill(world: &World) {
    let desktop = world.desktop();
    let window = open(world, "Patient", &[say("Waiting.")]);
    has(&window, ANSWERS, "Waiting.");
    desktop.type_text("Begun before");
    holds(&window, "Begun before");
    // The webview writes its storage a moment after each change.
    linger();
    world.sandbox.running("loopbell-tray", &[]).into_iter().for_each(|tray| tray.end(Signal::Kill));

    // One start alone: a second would open the main window over the chat.
    let chat = json!({"type": "chat", "session": null}).to_string();
    world.sandbox.start("tray", world.sandbox.command("loopbell-tray").args(["--show", &chat]));
    wait_for("the window", || desktop.focused_title().as_deref() == Some(CHAT));
    desktop.focused_box_holds("Begun before");
    desktop.type_text(" and ended after");
    desktop.press("Return");
    let heard = world.model.heard("user", "Begun before and ended after");
    assert_eq!(heard.said_by("user").find_map(script::parse).map(|(title, _)| title), Some("Patient"));
}

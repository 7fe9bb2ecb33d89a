//! The desktop's side of the prompt: the hotkey, early keys, the selection, the clipboard and the focus.

use loopbell_tests::Version;
use loopbell_tests::desktop::{Window, Xterm};
use loopbell_tests::process::{Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, say};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use loopbell_tests::{Loopbell, Sandbox};
use serde_json::{Value, json};

use crate::world::{MAIN, PROMPT, World};

mod alerts;
mod preferences;
mod wayland;

const HOTKEY: &str = "ctrl+alt+shift+space";
const TYPED: &str = "return document.querySelector('textarea')?.value";

on_both_versions!(from_another_program);

fn from_another_program(version: Version) {
    let world = World::new(version);
    let desktop = world.desktop();
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.loopbell.start_tray();
    desktop.window(MAIN).close();
    world.tui(&world.notes);
    world.loopbell.connects_to(&world.notes);
    world.play(chapters![
        keys_typed_at_once_all_reach_the_box_and_none_the_program_behind,
        a_held_enter_sends_once_and_stays_with_the_prompt_and_the_answer_is_announced,
        the_clipboard_is_offered_as_such_and_a_marked_password_is_not_read,
        a_huge_selection_is_read_whole_and_one_past_the_limit_is_refused,
        alerts::an_overwritten_save_is_restored_from_its_notification_and_a_conflict_opens_the_changes,
        // It makes edits ask, which opencode 1 is slow to give up again.
        alerts::an_edit_reveals_the_review_without_the_focus,
        the_prompt_is_warm_after_a_restart_but_only_while_opencode_runs,
    ]);
}

/// A terminal that has the focus, and writes down every key that reaches it.
struct Behind {
    terminal: Xterm,
    keys: std::path::PathBuf,
}

impl Behind {
    fn open(world: &World) -> Self {
        let keys = world.sandbox.path("tmp/keys");
        let _ = std::fs::remove_file(&keys);
        let record = ["sh", "-c", "stty raw -echo; cat > \"$0\"", keys.to_str().unwrap()];
        let terminal = world.desktop().xterm("behind", &record);
        wait_for("the terminal to listen", || keys.exists());
        Self { terminal, keys }
    }

    #[track_caller]
    fn gets_the_focus_back_and_has_had_no_key(self, world: &World) {
        wait_for("the focus to return", || self.terminal.has_the_focus());
        world.desktop().type_text("!");
        assert_eq!(wait_on("a key", || read_text(&self.keys), |keys| keys.ends_with('!')), "!");
    }
}

#[track_caller]
fn check(loopbell: &Loopbell, id: &str, says: &str) -> Value {
    let find = || {
        let report: Value = serde_json::from_str(&loopbell.run(&["doctor", "--json"]).stdout).unwrap_or_default();
        report["checks"].as_array().into_iter().flatten().find(|check| check["id"] == id).cloned().unwrap_or_default()
    };
    wait_on(&format!("the check {id} to say {says:?}"), find, |check| check.to_string().contains(says))
}

fn pages(sandbox: &Sandbox) -> usize {
    sandbox.running("WebKitWebProcess", &[]).len()
}

fn open_prompt(world: &World) -> Window {
    world.desktop().press(HOTKEY);
    let window = world.desktop().window(PROMPT);
    window.has_the_focus();
    window
}

fn keys_typed_at_once_all_reach_the_box_and_none_the_program_behind(world: &World) {
    let desktop = world.desktop();
    check(&world.loopbell, "hotkey", "opens the prompt");
    check(&world.loopbell, "selection", "can be read");
    wait_on(
        "no page to be kept for someone who has not used the hotkey",
        || pages(&world.sandbox),
        |pages| *pages == 0,
    );
    for text in ["Cold: yes, 1 & 2", "Warm: yes, 3 & 4"] {
        let behind = Behind::open(world);
        desktop.xdotool(&["key", "--delay", "0", HOTKEY, "type", "--delay", "2", text]);
        let window = desktop.window(PROMPT);
        wait_on("every key, in order", || window.evaluate(TYPED, json!([])), |typed| typed == text);
        desktop.xdotool(&["key", "ctrl+a", "BackSpace", "Escape"]);
        window.closes();
        behind.gets_the_focus_back_and_has_had_no_key(world);
    }
}

fn a_held_enter_sends_once_and_stays_with_the_prompt_and_the_answer_is_announced(world: &World) {
    let desktop = world.desktop();
    let session = world.begin(&world.notes, "Read the log", &[say("Listening."), say("It is a timeout.")]);
    world.loopbell.session_becomes_active(&session);
    world.answers(&world.notes, "Listening.");
    desktop.notifications.dismiss_all();
    let selection = "ERROR 超时 after 30 s\n".repeat(100);
    desktop.copy("untouched");
    desktop.select(&selection);
    let behind = Behind::open(world);

    let window = open_prompt(world);
    window.shows("Read the log");
    window.shows("Selection");
    desktop.type_text("Why so slow");
    desktop.xdotool(&["keydown", "Return"]);
    let conversation = world.model.heard("user", "Why so slow");
    linger();
    let stayed = desktop.shows_window(PROMPT);
    desktop.xdotool(&["keyup", "Return"]);
    assert!(stayed, "the prompt closed under a repeating Enter");
    window.closes();
    behind.gets_the_focus_back_and_has_had_no_key(world);

    let prompts: Vec<_> = conversation.said_by("user").filter(|prompt| script::parse(prompt).is_none()).collect();
    assert!(matches!(prompts[..], [once] if once.contains(&selection)), "{} prompts", prompts.len());
    assert_eq!(desktop.clipboard(), "untouched");
    let finished = desktop.notifications.about("It is a timeout.");
    assert!(finished.body.starts_with("It is a timeout."), "{finished:?}");
    desktop.notifications.click(&finished);
    let answer = desktop.window(MAIN);
    answer.shows("It is a timeout.");
    answer.close();
}

fn the_clipboard_is_offered_as_such_and_a_marked_password_is_not_read(world: &World) {
    let desktop = world.desktop();
    desktop.select("");
    desktop.copy("copied a while ago");
    let window = open_prompt(world);
    window.shows("copied a while ago");
    window.shows("Clipboard");
    desktop.press("Escape");
    window.closes();

    desktop.copy_as("x-kde-passwordManagerHint", b"secret");
    let window = open_prompt(world);
    let clipboard = window.evaluate("return window.__TAURI_INTERNALS__.invoke('clipboard')", json!([]));
    assert_eq!(clipboard, json!({"type": "secret"}));
    wait_for("the old clipboard to be gone", || !window.text().contains("copied a while ago"));
    desktop.press("Escape");
    window.closes();
}

fn a_huge_selection_is_read_whole_and_one_past_the_limit_is_refused(world: &World) {
    let desktop = world.desktop();
    // X11 hands this much over in parts.
    let selection: String = (0..2000).map(|line| format!("{line} 行{}\n", "x".repeat(1000))).collect();
    desktop.select(&selection);
    let window = open_prompt(world);
    window.shows("0 行xxx");
    let read = window.evaluate("return window.__TAURI_INTERNALS__.invoke('selection')", json!([]));
    assert!(read["text"] == selection, "{:.200}", read.to_string());
    desktop.press("Escape");
    window.closes();

    desktop.select(&selection.repeat(5));
    let window = open_prompt(world);
    window.shows("over 8 MiB");
    desktop.press("Escape");
    window.closes();
    desktop.select("");
}

fn the_prompt_is_warm_after_a_restart_but_only_while_opencode_runs(world: &World) {
    let (sandbox, desktop) = (&world.sandbox, world.desktop());
    // A chapter's own settings switch the key off, and the tray app takes it again a moment after the daemon says so.
    check(&world.loopbell, "hotkey", "opens the prompt");
    desktop.press(HOTKEY);
    wait_for("the prompt", || desktop.shows_window(PROMPT));
    sandbox.running("loopbell-tray", &[])[0].end(Signal::Term);
    wait_on("the pages to end", || pages(sandbox), |pages| *pages == 0);
    world.loopbell.start_tray();
    wait_on("the prompt to be made ready", || pages(sandbox), |pages| *pages == 1);
    assert!(!desktop.shows_window(PROMPT));

    wait_for("opencode to end", || {
        let running = [sandbox.running("opencode", &[]), sandbox.running("opencode.exe", &[])].concat();
        running.iter().for_each(|opencode| _ = opencode.try_signal(Signal::Kill));
        world.loopbell.status().projects.iter().all(|project| project.source == "gone")
    });
    wait_on("the prompt's memory to be given back", || pages(sandbox), |pages| *pages == 0);
}

fn save_settings(sandbox: &Sandbox, settings: &str) {
    write_file(&sandbox.config("loopbell/settings.toml"), settings);
}

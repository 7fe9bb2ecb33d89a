//! The prompt under Wayland, where no program may take a key: by command under real Sway, and through a mock portal.

use loopbell_tests::desktop::portal::{GRANTED_KEY, Portal};
use loopbell_tests::desktop::sway::Sway;
use loopbell_tests::wait::{wait_for, wait_on};
use loopbell_tests::{Loopbell, Sandbox};
use serde_json::json;

use super::{TYPED, check, save_settings};
use crate::world::{MAIN, PROMPT, take_turn};

#[test]
fn the_prompt_opens_by_command_or_through_the_portal_and_has_the_selection() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let (loopbell, sway) = (Loopbell::install(&sandbox), Sway::start(&sandbox));
    let gets_the_focus = |title: &str, floats| {
        wait_on(title, || sway.focused(), |focused| *focused == Some((title.into(), floats)));
    };
    let shows = |text: &str| {
        let shown = || sway.evaluate("prompt", "return document.body?.innerText").to_string();
        wait_on(text, shown, |shown| shown.contains(text));
    };
    loopbell.start_tray();
    gets_the_focus(MAIN, false);
    check(&loopbell, "hotkey", "loopbell show prompt");
    check(&loopbell, "selection", "can be read");

    sway.copy_as("text/plain", "untouched");
    sway.select("fn 价格() {}");
    loopbell.ok(&["show", "prompt"]);
    gets_the_focus(PROMPT, true);
    sway.type_text("explain it");
    shows("fn 价格() {}");
    wait_on("the keys", || sway.evaluate("prompt", TYPED), |typed| typed == "explain it");
    assert_eq!(sway.clipboard(), "untouched");
    sway.evaluate("prompt", "return window.__TAURI_INTERNALS__.invoke('copy', { text: 'asked for' })");
    wait_on("the copy", || sway.clipboard(), |copied| copied == "asked for");
    sway.copy_as("x-kde-passwordManagerHint", "secret");
    let clipboard = || sway.evaluate("prompt", "return window.__TAURI_INTERNALS__.invoke('clipboard')");
    wait_on("the password to be skipped", clipboard, |content| *content == json!({"type": "secret"}));
    sway.press("Escape");
    gets_the_focus(MAIN, false);

    let portal = Portal::start(&sway.bus_address);
    check(&loopbell, "hotkey", &format!("{GRANTED_KEY} opens the prompt"));
    assert_eq!(portal.calls(), ["Register app.loopbell.tray", "CreateSession", "BindShortcuts CTRL+ALT+SHIFT+space"]);
    save_settings(&sandbox, "[hotkey]\nkey = 'Super+K'");
    wait_for("the new key to be asked for", || portal.calls().ends_with(&["BindShortcuts LOGO+k".into()]));
    sway.select("selected later");
    portal.press();
    gets_the_focus(PROMPT, true);
    shows("selected later");
}

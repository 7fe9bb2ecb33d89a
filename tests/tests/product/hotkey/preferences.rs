//! Settings that the tray app applies to the desktop while it runs. They need no opencode.

use std::os::unix::fs::PermissionsExt;

use loopbell_tests::process::{Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::wait::{linger, wait_for, wait_on, wait_some};
use loopbell_tests::{Desktop, Loopbell, Sandbox};
use serde_json::json;

use super::{HOTKEY, check, pages, save_settings};
use crate::world::{MAIN, PROMPT, take_turn};

#[test]
fn the_desktop_follows_the_settings_live() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let (loopbell, desktop) = (Loopbell::install(&sandbox), Desktop::start(&sandbox));
    let opener = sandbox.path("tmp/bin/xdg-open");
    write_file(&opener, "#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\n");
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.put_first_on_path(&sandbox.path("tmp/bin"));
    let tray = loopbell.start_tray();
    desktop.window(MAIN).close();

    a_clash_is_reported_and_the_key_can_be_changed_or_turned_off(&sandbox, &loopbell, &desktop);
    starting_at_login_comes_and_goes(&sandbox);
    the_debug_log_opens_from_the_menu(&sandbox, &desktop);
    the_menu_follows_the_language_and_a_window_the_theme(&sandbox, &loopbell, &desktop);
    tray.end(Signal::Term);
    a_page_that_is_killed_comes_back(&sandbox, &loopbell, &desktop, Stage::Starting);
    a_page_that_is_killed_comes_back(&sandbox, &loopbell, &desktop, Stage::Loaded);
}

#[derive(PartialEq)]
enum Stage {
    Starting,
    Loaded,
}

fn a_page_that_is_killed_comes_back(sandbox: &Sandbox, loopbell: &Loopbell, desktop: &Desktop, stage: Stage) {
    wait_for("the last tray app's pages to end", || pages(sandbox) == 0);
    save_settings(sandbox, "");
    let tray = loopbell.start_tray();
    let open = || {
        loopbell.ok(&["show", "prompt"]);
        wait_for("the prompt", || desktop.focused_title().as_deref() == Some(PROMPT));
    };
    let close = || {
        desktop.press("Escape");
        wait_for("the page to close its window", || !desktop.shows_window(PROMPT));
    };
    open();
    if stage == Stage::Loaded {
        close();
        open();
    }
    let page = || sandbox.running("WebKitWebProcess", &[]).first().copied();
    let killed = wait_some("its page", page);
    killed.end(Signal::Kill);
    wait_for("another page", || page().is_some_and(|page| page.0 != killed.0));
    close();
    tray.end(Signal::Term);
}

fn a_clash_is_reported_and_the_key_can_be_changed_or_turned_off(
    sandbox: &Sandbox,
    loopbell: &Loopbell,
    desktop: &Desktop,
) {
    // The window manager has this one.
    save_settings(sandbox, "[hotkey]\nkey = 'Alt+F4'");
    let clash = desktop.notifications.about("Another program already uses Alt+F4");
    desktop.tray.item(&["Another program already uses Alt+F4"]);
    assert!(check(loopbell, "hotkey", "already uses")["hint"].is_string());

    save_settings(sandbox, "[hotkey]\nkey = 'Super+F9'");
    check(loopbell, "hotkey", "Super+F9 opens");
    desktop.notifications.goes(&clash);
    desktop.press(HOTKEY);
    linger();
    assert!(!desktop.shows_window(PROMPT));
    desktop.press("super+F9");
    let window = desktop.window(PROMPT);
    window.has_the_focus();
    desktop.press("Escape");
    window.closes();
    wait_on("the prompt to go, since no opencode runs", || pages(sandbox), |pages| *pages == 0);

    save_settings(sandbox, "[hotkey]\nkey = ''");
    check(loopbell, "hotkey", "switched off");
    desktop.press("super+F9");
    linger();
    assert!(!desktop.shows_window(PROMPT));
}

fn starting_at_login_comes_and_goes(sandbox: &Sandbox) {
    let entry = sandbox.config("autostart/loopbell.desktop");
    assert!(!entry.exists());
    save_settings(sandbox, "[app]\nstart_at_login = true");
    wait_on("the entry", || read_text(&entry), |entry| entry.contains("/loopbell-tray\""));
    save_settings(sandbox, "");
    wait_for("the entry to go", || !entry.exists());
}

fn the_debug_log_opens_from_the_menu(sandbox: &Sandbox, desktop: &Desktop) {
    desktop.tray.click(&["Debug log"]);
    let opened = wait_on("the opener", || read_text(sandbox.home().join("opened")), |path| path.ends_with('\n'));
    let logs: String =
        std::fs::read_dir(opened.trim_end()).unwrap().map(|log| read_text(log.unwrap().path())).collect();
    assert!(logs.contains("hotkey: Warning"), "{logs}");
}

fn the_menu_follows_the_language_and_a_window_the_theme(sandbox: &Sandbox, loopbell: &Loopbell, desktop: &Desktop) {
    loopbell.ok(&["show", "main"]);
    let window = desktop.window(MAIN);
    let is_dark = || window.evaluate("return matchMedia('(prefers-color-scheme: dark)').matches", json!([]));
    assert_eq!(is_dark(), false);
    save_settings(sandbox, "[app]\nlanguage = 'zh-CN'\ntheme = 'dark'");
    desktop.tray.item(&["退出"]);
    check(loopbell, "tray", "托盘");
    wait_on("the dark theme", is_dark, |is_dark| is_dark == true);
}

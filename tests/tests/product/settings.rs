//! The settings, from the file, the command line and the window; the languages; the doctor and the debug log.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use loopbell_tests::process::{Finish, Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{edit, say, shell};
use loopbell_tests::wait::{wait_for, wait_on};
use loopbell_tests::{Desktop, Loopbell, Sandbox, Version};
use serde_json::{Value, json};

use crate::world::{MAIN, World, take_turn};

fn file(sandbox: &Sandbox) -> PathBuf {
    sandbox.config("loopbell/settings.toml")
}

fn status(loopbell: &Loopbell) -> Value {
    loopbell.run(&["status", "--json"]).json()
}

/// A server of the test's own, which never answers.
fn silent_server() -> (std::net::TcpListener, String) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

#[test]
fn changes_from_either_side_apply_live_and_a_mistake_changes_nothing_even_across_a_restart() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let loopbell = Loopbell::install(&sandbox);
    let mine = "\u{feff}# Mine\r\n[alerts]\r\nsound = false # for now\r\n";
    write_file(&file(&sandbox), mine);
    let daemon = loopbell.start_daemon();
    loopbell.ok(&["settings", "set", "alerts.sound", "on"]);
    assert_eq!(
        (status(&loopbell)["sound"].as_bool(), read_text(file(&sandbox))),
        (Some(true), mine.replace("false", "true"))
    );
    for refused in [["app.text_size", "99"], ["hotkey.key", "Ctrl+U"], ["app.colour", "red"]] {
        loopbell.run(&[&["settings", "set"], &refused[..]].concat()).exits(2);
    }

    write_file(&file(&sandbox), "[app]\ntheme = 'Dark'\n");
    wait_for("the saved theme", || status(&loopbell)["preferences"]["theme"] == "dark");
    write_file(&file(&sandbox), "[app]\ntheme = 'light'\ntext_size = 'big'\n");
    let keeps_the_last_good = || {
        let problems = loopbell.status_when("the mistake", |status| !status.problems.is_empty()).problems;
        assert!(problems[0].message.contains("line 3 (app.text_size)"), "{problems:?}");
        assert_eq!(status(&loopbell)["preferences"]["theme"], "dark");
    };
    keeps_the_last_good();
    daemon.end(Signal::Kill);
    loopbell.start_daemon();
    keeps_the_last_good();
    loopbell.run(&["settings", "set", "alerts.sound", "on"]).exits(1);
    loopbell.ok(&["settings", "unset", "app.text_size"]);
    assert!(loopbell.status().problems.is_empty());
    assert_eq!(loopbell.ok(&["settings", "get", "app.theme"]), "light\n");
}

#[test]
fn nobody_reads_a_password_and_an_agent_changes_nothing() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let (loopbell, (_server, url)) = (Loopbell::install(&sandbox), silent_server());
    let key = format!("opencode.servers.{url}.password");
    loopbell.command(&["settings", "set", &key, "-"]).finish_with("hunter2\n").exits(0);
    let saved = read_text(file(&sandbox));
    assert!(saved.contains("password = \"hunter2\""), "{saved}");
    assert_eq!(fs::metadata(file(&sandbox)).unwrap().permissions().mode() & 0o077, 0);

    let as_agent = |arguments: &[&str]| loopbell.command(arguments).env("LOOPBELL_AGENT", "1").finish();
    for with_daemon in [false, true] {
        if with_daemon {
            loopbell.start_daemon();
        }
        for read in [&["settings"][..], &["settings", "--json"], &["settings", "get", &key]] {
            assert!(!as_agent(read).text().contains("hunter2"));
        }
        as_agent(&["settings", "set", "ask_first.all", "true"]).exits(3);
        as_agent(&["settings", "unset", &key]).exits(3);
    }
    assert_eq!(read_text(file(&sandbox)), saved);
}

#[test]
fn the_language_follows_the_system_unless_it_is_set_and_the_agent_is_told_in_english() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let loopbell = Loopbell::install(&sandbox);
    let help_in = |locale: &str| loopbell.command(&["--help"]).env("LANG", locale).finish().text();
    assert!(help_in("zh_CN.UTF-8").contains("设置") && help_in("de_DE.UTF-8").contains("settings, or change"));

    loopbell.start_daemon();
    let refusal = || loopbell.run(&["settings", "set", "app.text_size", "1"]).exits(2).stderr;
    loopbell.ok(&["settings", "set", "app.language", "zh-cn"]);
    assert!(refusal().contains("未保存"), "{}", refusal());
    let told = loopbell.command(&["sound", "on"]).env("LOOPBELL_AGENT", "1").finish().exits(3).stderr;
    assert!(told.is_ascii(), "{told}");
    loopbell.ok(&["settings", "set", "app.language", "en"]);
    assert!(refusal().contains("Not saved") && !help_in("zh_CN.UTF-8").contains("设置"));
}

#[test]
fn the_doctor_warns_of_an_untested_opencode_and_of_other_notifiers_with_a_fix_for_each() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let (loopbell, program) = (Loopbell::install(&sandbox), sandbox.path("opencode"));
    write_file(&program, "#!/bin/sh\necho 2.999.0\n");
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    loopbell.ok(&["settings", "set", "opencode.path", &program.to_string_lossy()]);
    write_file(&sandbox.config("opencode/cli.json"), r#"{"attention": {"notifications": true}}"#);
    write_file(&sandbox.config("opencode/opencode.jsonc"), r#"{"plugin": ["opencode-notifier"], /* Mine. */ }"#);

    let report: Value = loopbell.run(&["doctor", "--json"]).json();
    let warnings: Vec<_> =
        report["checks"].as_array().unwrap().iter().filter(|check| check["verdict"] != "ok").collect();
    assert!(warnings.iter().all(|check| check["hint"].is_string()), "{warnings:#?}");
    for expected in ["newer than any tested", "attention.notifications", "opencode-notifier", "loopbell setup"] {
        assert!(json!(warnings).to_string().contains(expected), "{expected}: {warnings:#?}");
    }
    fs::remove_file(&program).unwrap();
    assert!(loopbell.run(&["doctor"]).exits(1).stdout.contains("settings unset opencode.path"));
}

#[test]
fn the_window_and_the_file_follow_each_other() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    let (loopbell, desktop) = (Loopbell::install(&sandbox), Desktop::start(&sandbox));
    let saves = |text: &str| wait_on(text, || read_text(file(&sandbox)), |saved| saved.contains(text));
    // One start alone: a second would turn the window to its first page.
    loopbell.ok(&["show", "settings"]);
    let window = desktop.window(MAIN);
    window.click("General");
    window.click("Text size");
    desktop.press("ctrl+a");
    desktop.type_text("16");
    desktop.press("Return");
    saves("# In pixels, from 10 to 24.\ntext_size = 16\n");
    let style =
        |property: &str| window.evaluate("return getComputedStyle(document.body)[arguments[0]]", json!([property]));
    wait_on("larger text", || style("fontSize"), |size| size == "16px");

    window.click("Prompt");
    window.click("Press to record");
    desktop.press("ctrl+u");
    window.shows("shells and editors need");
    desktop.press("ctrl+alt+k");
    saves("key = \"Ctrl+Alt+K\"");
    window.click("Doctor");
    window.shows("Ctrl+Alt+K");

    window.click("Alerts");
    let light = style("backgroundColor");
    write_file(&file(&sandbox), "[app]\nlanguage = 'zh-CN'\ntheme = 'dark'\n[alerts]\nmuted = ['/from/the/file']\n");
    window.shows("/from/the/file");
    window.shows("静音的文件夹");
    wait_on("the dark theme", || style("backgroundColor"), |colour| *colour != light);
    wait_on("a Chinese menu", || desktop.tray.labels(), |labels| labels.iter().any(|label| label.contains("退出")));
}

fn debug_logs(folder: &Path) -> String {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.inspect(|log| assert_eq!(fs::metadata(log).unwrap().permissions().mode() & 0o077, 0)).map(read_text).collect()
}

#[test]
fn the_debug_log_tells_what_happened_and_holds_no_text_path_or_password() {
    const SECRET: &str = "Quetzal";
    let world = World::new(Version::One);
    let (loopbell, notes, (_server, url)) = (&world.loopbell, &world.notes, silent_server());
    world.desktop();
    loopbell.ok(&["setup"]);
    loopbell.ok(&["ask-first", "on"]);
    loopbell.start_tray();
    loopbell.ok(&["settings", "set", &format!("opencode.servers.{url}.password"), SECRET]);
    loopbell.run(&["settings", "set", SECRET, SECRET]).exits(2);
    let name = format!("{SECRET}.txt");
    notes.write(&name, SECRET);
    world.tui(notes);
    loopbell.connects_to(notes);
    let steps = [edit(&name, SECRET, "Quetzal two"), shell(&format!("touch {SECRET}-ran")), say("Quetzal done.")];
    let session = world.begin(notes, SECRET, &steps);
    world.approve(&name);
    loopbell.ok(&["reject", &loopbell.ask_about("touch").id, "-m", SECRET]);
    world.answers(notes, "Quetzal done.");
    loopbell.ok(&["prompt", "--session", &session, SECRET]);

    let logs = debug_logs(&world.sandbox.home().join(".local/state/loopbell/debug"));
    for told in ["daemon 0.", "tray 0.", "request Answer done", "request Setup.Store ended with Usage"] {
        assert!(logs.contains(told), "{told} in {logs}");
    }
    for private in [SECRET, &notes.name, &url, &world.sandbox.home().to_string_lossy()] {
        assert!(!logs.contains(private), "{private} in {logs}");
    }
}

//! `loopbell opencode`: real opencode takes up each kind of change to its set-up.

mod remote;

use std::fs;
use std::os::unix::fs::symlink;

use loopbell_tests::process::{Finish, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, say};
use loopbell_tests::wait::{wait_for, wait_on};
use loopbell_tests::{Model, Version};
use serde_json::{Value, json};

use crate::world::World;

const SECRET: &str = "hunter2";
const USERS_FILE: &str = "\u{feff}{\r\n\t// Mine.\r\n\t\"$schema\": \"https://opencode.ai/config.json\",\r\n\t\"username\": \"me\", /* too */\r\n}\r\n";

on_both_versions!(managing_opencode);

fn managing_opencode(version: Version) {
    let world = World::new(version);
    let server = include_str!("../../../crates/opencode/tests/config_files/mcp-server.sh");
    write_file(&world.sandbox.path("server.sh"), server);
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.play(chapters![
        a_server_is_added_to_the_users_own_file_and_opencode_is_started,
        a_projects_server_is_edited_with_its_secret_switched_removed_and_had_back,
        agents_skills_and_commands_are_loaded_and_an_agent_may_only_read,
        the_page_mends_a_server_without_seeing_its_secret,
        remote::the_page_adds_a_server_on_the_web,
        neither_a_change_nor_a_restart_stops_a_turn_unasked,
        a_terminal_takes_a_change_up_or_the_user_is_told_when,
    ]);
}

/// Runs `loopbell opencode`, which may never print a secret.
#[track_caller]
fn manage(world: &World, words: &[&str], input: &str) -> Value {
    let mut command = world.loopbell.command(&[&["opencode", "--json"], words].concat());
    let printed = command.finish_with(input).text();
    assert!(!printed.contains(SECRET) && !printed.contains(Model::KEY), "{printed}");
    serde_json::from_str(&printed).unwrap()
}

#[track_caller]
fn in_shop(world: &World, words: &[&str], input: &str) -> Value {
    manage(world, &[&["--dir", world.shop.directory.as_str()], words].concat(), input)
}

#[track_caller]
fn add_server(world: &World, place: &[&str], name: &str) -> Value {
    let [script, starts] = ["server.sh", "starts"].map(|name| world.sandbox.path(name).display().to_string());
    let (token, starts) = (format!("TOKEN={SECRET}"), format!("STARTS={starts}"));
    let words = ["add", "mcp", name, "--env", &token, "--env", &starts, "--", "sh", &script, name];
    manage(world, &[place, &words].concat(), "")
}

/// Waits for what opencode says of the entry in the shop; null for none.
#[track_caller]
fn becomes(world: &World, name: &str, status: Option<&str>) -> Value {
    let entry = || {
        let listed = in_shop(world, &["list"], "");
        listed["extensions"].as_array().unwrap().iter().find(|entry| entry["name"] == name).cloned().unwrap_or_default()
    };
    wait_on(&format!("{name} to be {status:?}"), entry, |entry| entry["status"].as_str() == status)
}

#[track_caller]
fn starts_with_its_secret(world: &World, argument: &str) {
    let line = format!("{argument} {SECRET}\n");
    wait_on(
        "opencode to start the server",
        || read_text(world.sandbox.path("starts")),
        |starts| starts.contains(&line),
    );
}

fn a_server_is_added_to_the_users_own_file_and_opencode_is_started(world: &World) {
    let (real, link) = (world.sandbox.path("dotfiles/opencode.jsonc"), world.sandbox.config("opencode/opencode.jsonc"));
    let users_file =
        USERS_FILE.replace("\t\"username\"", "\t\"mcp\": { \"off\": { \"enabled\": false } },\r\n\t\"username\"");
    write_file(&real, users_file.replace("false", "no"));
    symlink(&real, &link).unwrap();
    let refused = world.loopbell.run(&["opencode", "switch", "off", "on"]).exits(1).stderr;
    assert!(refused.contains("opencode.jsonc has a mistake") && refused.contains("line 4"), "{refused}");
    write_file(&real, &users_file);
    assert_eq!(add_server(world, &[], "everywhere")["uptake"], "at_start");
    let (saved, (head, tail)) = (fs::read_to_string(&real).unwrap(), USERS_FILE.split_once("\t\"username\"").unwrap());
    assert!(link.is_symlink() && saved.starts_with(head) && saved.ends_with(tail) && saved.contains(SECRET), "{saved}");
    assert_eq!(saved.matches('\n').count(), saved.matches("\r\n").count());

    manage(world, &["restart"], "");
    becomes(world, "everywhere", Some("ready"));
    starts_with_its_secret(world, "everywhere");
    assert_eq!(manage(world, &["tools", "everywhere"], "")["tools"][0]["name"], "everywhere");
    let about = in_shop(world, &[], "");
    assert!(about["programs"][0]["version"] == world.version.number() && about["servers"][0]["turns"] == 0, "{about}");
    assert_eq!(about["servers"][0]["version"], world.version.number());
    assert!(about["providers"][0]["id"] == "scripted" && about["providers"][0]["models"] == 2, "{about}");

    manage(world, &["switch", "everywhere", "off"], "");
    becomes(world, "everywhere", Some("off"));
}

fn a_projects_server_is_edited_with_its_secret_switched_removed_and_had_back(world: &World) {
    assert_eq!(add_server(world, &["--dir", &world.shop.directory], "stock")["uptake"], "now");
    becomes(world, "stock", Some("ready"));
    let seen = in_shop(world, &["view", "mcp", "stock"], "");
    let script = world.sandbox.path("server.sh").display().to_string();
    in_shop(world, &["edit", "mcp", "stock", "--", "sh", &script, "renamed"], "");
    becomes(world, "stock", Some("ready"));
    starts_with_its_secret(world, "renamed");
    let revision = seen["revision"].as_str().unwrap();
    world
        .loopbell
        .run(&["opencode", "remove", "mcp", "stock", "--dir", &world.shop.directory, "--revision", revision])
        .exits(3);

    let before = world.shop.text("opencode.json");
    in_shop(world, &["remove", "mcp", "stock"], "");
    becomes(world, "stock", None);
    manage(world, &["undo"], "");
    assert_eq!(world.shop.text("opencode.json"), before);
    in_shop(world, &["edit", "mcp", "stock", "--", "/no/such/program", "--key", SECRET], "");
    assert!(becomes(world, "stock", Some("failed"))["reason"].as_str().unwrap().contains("/no/such/program"));
    in_shop(world, &["switch", "stock", "off"], "");
    becomes(world, "stock", Some("off"));
}

fn agents_skills_and_commands_are_loaded_and_an_agent_may_only_read(world: &World) {
    world.shop.write(".opencode/commands/greet.md", "\u{feff}---\r\ndescription: Greets\r\n---\r\nOld words\r\n");
    in_shop(world, &["add", "agent", "critic"], "---\ndescription: Finds faults\nmode: primary\n---\nFind faults.\n");
    in_shop(world, &["add", "skill", "tidy"], "---\nname: tidy\ndescription: Tidies\n---\nTidy up.\n");
    in_shop(world, &["edit", "command", "greet"], "---\ndescription: Greets\n---\nSay hello to $ARGUMENTS\n");
    let saved = "\u{feff}---\r\ndescription: Greets\r\n---\r\nSay hello to $ARGUMENTS\r\n";
    assert_eq!(world.shop.text(".opencode/commands/greet.md"), saved);
    for name in ["critic", "tidy", "greet"] {
        assert_eq!(becomes(world, name, Some("ready"))["scope"], "project");
    }
    assert_eq!(becomes(world, "plan", Some("ready"))["scope"], "opencode");
    world.loopbell.ok(&["prompt", "--dir", &world.shop.directory, "--new", "--wait", "/greet everyone"]);
    world.model.heard("user", "Say hello to everyone");

    let as_agent = |words: &[&str]| {
        let mut command =
            world.loopbell.command(&[&["opencode", "--dir", world.shop.directory.as_str()], words].concat());
        command.env("LOOPBELL_AGENT", "1").finish()
    };
    assert!(as_agent(&["view", "agent", "critic"]).text().contains("Find faults."));
    let acts = ["remove agent critic", "add mcp x -- true", "switch stock on", "tools stock", "undo", "restart"];
    for act in acts {
        assert!(as_agent(&Vec::from_iter(act.split(' '))).exits(3).stderr.contains("agent"), "{act}");
    }
    in_shop(world, &["remove", "agent", "critic"], "");
    becomes(world, "critic", None);
}

fn the_page_mends_a_server_without_seeing_its_secret(world: &World) {
    let desktop = world.desktop();
    // One start alone: a second would open the main window over the chat.
    world.loopbell.ok(&["show", "chat"]);
    let window = desktop.window("loopbell: chat");
    window.click("Manage opencode");
    window.shows("This project");
    window.click("Edit stock");
    window.shows("Variables");
    let fields = window.evaluate("return [...document.querySelectorAll('input')].map((it) => it.value)", json!([]));
    assert_eq!(fields[0], "/no/such/program --key {hidden:1}");
    assert!(!format!("{fields} {}", window.text()).contains(SECRET));
    desktop.press("ctrl+a");
    desktop.type_text(&format!("sh {} typed", world.sandbox.path("server.sh").display()));
    desktop.press("ctrl+s");
    window.shows("Edited stock.");
    window.click("Use stock");
    window.shows("Connected");
    starts_with_its_secret(world, "typed");
    window.click("Tools of stock");
    window.shows("typed Uses •••");
}

fn neither_a_change_nor_a_restart_stops_a_turn_unasked(world: &World) {
    let (loopbell, is_1) = (&world.loopbell, world.version == Version::One);
    let begin = |title: &str| {
        let prompt = script::prompt(title, &[say("Whole.").held(title)]);
        loopbell.ok(&["prompt", "--dir", &world.shop.directory, "--new", &prompt]);
        world.model.reached(title);
        loopbell.session_titled(title).id
    };
    let session = begin("Busy");
    let uptake = &add_server(world, &["--dir", &world.shop.directory], "later")["uptake"];
    assert_eq!(uptake, if is_1 { "after_turn" } else { "now" });
    becomes(world, "later", Some(if is_1 { "not_loaded" } else { "ready" }));
    let restart: &[&str] = if is_1 { &["opencode", "restart"] } else { &["opencode", "restart", "--service"] };
    assert!(loopbell.run(restart).exits(3).stderr.contains("--interrupt"));
    if !is_1 {
        assert!(loopbell.run(&["opencode", "restart", "--interrupt"]).exits(3).stderr.contains("--service"));
    }
    world.model.release("Busy");
    loopbell.session_becomes(&session, "done");
    becomes(world, "later", Some("ready"));

    let session = begin("Cut short");
    loopbell.ok(&["chat", "open", "--session", &session]);
    let window = world.desktop().window("loopbell: chat");
    window.shows("Working");
    let old = in_shop(world, &[], "")["servers"][0].take();
    assert_eq!(old["turns"], 1);
    loopbell.ok(&[restart, &["--interrupt"]].concat());
    window.shows("Stopped");
    let new = in_shop(world, &[], "")["servers"][0].take();
    assert!(new["process"] != old["process"] && new["role"] == old["role"] && new["turns"] == 0, "{new}");
    world.model.release("Cut short");
}

fn a_terminal_takes_a_change_up_or_the_user_is_told_when(world: &World) {
    let tui = world.tui(&world.shop);
    let is_1 = world.version == Version::One;
    let has_terminal =
        || manage(world, &[], "")["servers"].as_array().unwrap().iter().any(|it| it["role"] == "terminal");
    wait_for("the terminal", || !is_1 || has_terminal());
    assert_eq!(manage(world, &["add", "command", "wave"], "Wave at $ARGUMENTS")["uptake"], "now");
    becomes(world, "wave", Some("ready"));
    // The terminal fetches its own list of commands, and until then would send this one as plain text.
    tui.press("/wav");
    tui.shows("/wave");
    tui.press("C-u");
    wait_on("the box to be empty", || tui.screen(), |screen| !screen.contains("/wav"));
    tui.send("/wave us");
    world.model.heard("user", "Wave at us");
    assert_eq!(add_server(world, &[], "newest")["uptake"] == "after_restart", is_1);
    if is_1 {
        tui.quit();
    }
    becomes(world, "newest", Some("ready"));
    wait_on("the notice to go", || in_shop(world, &["list"], "")["uptake"].take(), |uptake| *uptake == "now");
}

//! The opencode that loopbell starts.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use loopbell_tests::process::{Finish, Process, Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, say, shell};
use loopbell_tests::wait::{linger, wait_for, wait_some};
use loopbell_tests::{Model, Version};
use serde_json::json;

use super::{play, prompt, request, session_in};
use crate::world::World;

pub fn servers(world: &World) -> Vec<Process> {
    ["opencode", "opencode.exe"].iter().flat_map(|name| world.sandbox.running(name, &["serve"])).collect()
}

pub fn a_prompt_starts_loopbell_and_one_guarded_opencode_for_all_projects(world: &World) {
    write_file(&world.sandbox.home().join(".profile"), "echo Welcome; export FROM_THE_SHELL=yes\n");
    let mut first = world.loopbell.command(&["prompt", "--wait", &script::prompt("First", &[say("Started.")])]);
    assert_eq!(first.current_dir(&world.notes.directory).finish().text(), "Started.\n");
    assert_eq!(world.loopbell.session_titled("First").directory.as_ref(), Some(&world.notes.directory));
    play(world, &world.shop, &[], "Second", &[say("Here too.")]);
    assert_eq!(world.loopbell.session_titled("Second").directory.as_ref(), Some(&world.shop.directory));

    let [server] = servers(world)[..] else { panic!("{:?} run", servers(world)) };
    let listed = |file: &str| read_text(format!("/proc/{}/{file}", server.0));
    let (environment, arguments) = (listed("environ"), listed("cmdline"));
    assert!(environment.contains("FROM_THE_SHELL=yes"));
    if world.version == Version::One {
        let password =
            environment.split('\0').find_map(|entry| entry.strip_prefix("OPENCODE_SERVER_PASSWORD=")).unwrap();
        let port = arguments
            .strip_suffix('\0')
            .and_then(|all| all.rsplit_once("--hostname\x00127.0.0.1\0--port\0"))
            .unwrap()
            .1;
        let mut curl = world.sandbox.command("curl");
        curl.args(["--silent", "--write-out", "%{http_code}", &format!("http://127.0.0.1:{port}/global/health")]);
        assert!(curl.finish().text().ends_with("401") && port != "4096" && password.len() >= 32);
        let mut search = world.sandbox.command("grep");
        search
            .args(["--recursive", "--devices=skip", "--file=-"])
            .arg(world.sandbox.home())
            .finish_with(password)
            .exits(1);
        assert!(!arguments.contains(password) && !world.loopbell.ok(&["status", "--json"]).contains(password));
    }
}

pub fn an_ask_rings_once_and_is_rejected_with_a_message(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let events = loopbell.follow_events("rings.jsonl");
    let text = script::prompt("Asking", &[shell("touch unwanted"), say("Left it.")]);
    let session = session_in(&prompt(world, notes, &["--new", &text]));
    assert_eq!(loopbell.ask_about("touch unwanted").session.as_ref(), Some(&session));
    let own_turns = |turns| loopbell.status_when("the turns that Quit would stop", |status| status.own_turns == turns);
    own_turns(usize::from(world.version == Version::One));
    // The log is late, and must not ring for it again.
    linger();
    let reject = ["prompt", "--session", &session, "--reject", "--selection", "--wait", "/test Do this instead"];
    assert_eq!(loopbell.command(&reject).finish_with("ls -l").text(), "Left it.\n");
    assert!(
        world
            .model
            .heard("tool", "Do this instead")
            .said_by("tool")
            .any(|said| said.contains("ls -l") && said.contains("Write a test"))
    );
    loopbell.run(&["prompt", "--session", &session, "--reject", "Again"]).exits(3);
    let rung = || {
        let alerts = world.sandbox.json_log("rings.jsonl").into_iter().filter(|event| event["type"] == "alert");
        alerts.map(|alert| alert["kind"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    wait_for("the finish to ring", || rung().len() >= 2);
    assert_eq!(rung(), ["ask", "done"]);
    assert!(!notes.has("unwanted"));
    own_turns(0);
    events.end(Signal::Term);
}

fn stop_everything(world: &World) {
    world.daemon().end(Signal::Term);
    if world.version == Version::Two {
        assert_eq!(servers(world).len(), 1, "the shared service is never stopped");
        world.sandbox.command("opencode").args(["service", "stop"]).finish().exits(0);
    }
    wait_for("the server to end", || servers(world).is_empty());
}

/// A program in a folder of its own, which runs these shell commands.
fn program(world: &World, path: &str, commands: &str) -> std::path::PathBuf {
    let path = world.sandbox.path(path);
    write_file(&path, format!("#!/bin/sh\n{commands}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

pub fn with_both_versions_installed_the_user_is_asked_once(world: &World) {
    stop_everything(world);
    let other = if world.version == Version::One { Version::Two } else { Version::One };
    program(world, "other/opencode2", &format!("echo {}", other.number()));
    world.sandbox.put_first_on_path(&world.sandbox.path("other"));
    world.loopbell.start_daemon();

    let target = json!({"type": "new_session", "directory": world.notes.directory});
    let outlook = request(world, json!({"type": "outlook", "target": target}))["outlook"].take();
    assert!(outlook["starts_opencode"] == true && outlook["choose_from"].as_array().unwrap().len() == 2, "{outlook}");
    let asked = world.loopbell.run(&["prompt", "--dir", &world.notes.directory, "--new", "Which?"]).exits(3);
    assert!(asked.stderr.contains(&other.number()) && servers(world).is_empty(), "{asked:?}");
    world.loopbell.run(&["prompt", "--opencode", "/bin/true", "Which?"]).exits(2);

    let chosen = world.version.program().display().to_string();
    play(world, &world.notes, &["--new", "--opencode", &chosen], "Chosen", &[say("This one.")]);
    assert!(read_text(world.sandbox.config("loopbell/settings.toml")).contains(&chosen));
}

pub fn its_own_server_is_restarted_given_up_and_stopped_and_the_service_is_left_alone(world: &World) {
    let (loopbell, notes, home) = (&world.loopbell, &world.notes, world.sandbox.home());
    stop_everything(world);
    let fragile = format!(
        "[ \"$1\" = --version ] && echo {} && exit\necho >>starts\n\
         [ -e broken ] && printf 'Error: out of luck\\napiKey: {}\\n' >&2 && exit 7\nexec '{}' \"$@\"",
        world.version.number(),
        Model::KEY,
        world.version.program().display(),
    );
    let fragile = program(world, "fragile/opencode", &fragile);
    loopbell.start_daemon();
    world.configure(&format!("[opencode]\npath = '{}'\nidle_stop_secs = 7", fragile.display()));
    write_file(&home.join("broken"), "");
    let failed = loopbell.run(&["prompt", "--dir", &notes.directory, "--new", "Never sent"]).exits(1).stderr;
    assert!(failed.contains("out of luck") && !failed.contains(Model::KEY), "{failed}");
    if world.version == Version::Two {
        return;
    }
    assert_eq!(read_text(home.join("starts")).len(), 4);
    loopbell.status_when("the reason", |status| status.problems.iter().any(|one| one.message.contains("out of luck")));

    fs::remove_file(home.join("broken")).unwrap();
    let session = session_in(&prompt(world, notes, &["--new", &script::prompt("Waits", &[shell("touch slowly")])]));
    loopbell.ask_about("touch slowly");
    // Longer than the idle limit, which in turn outlasts the loading of a project on a slow machine.
    (0..4).for_each(|_| linger());
    let [server] = servers(world)[..] else { panic!("a server with a waiting session is not idle") };
    assert!(loopbell.status().problems.is_empty());
    server.end(Signal::Kill);
    loopbell.session_becomes(&session, "failed");
    wait_some("a restart", || Some(read_text(home.join("starts")).len()).filter(|starts| *starts == 6));
    assert_eq!(play(world, notes, &["--session", &session], "Goes on", &[say("Back.")]), session);
    wait_for("the idle server to be stopped", || servers(world).is_empty());
    assert!(loopbell.status().problems.is_empty());
}

pub fn the_bridge_keeps_the_servers_password_from_the_agent(world: &World) {
    let steps = [shell("echo \"[$LOOPBELL_AGENT$OPENCODE_SERVER_PASSWORD]\" > seen.txt"), say("Looked.")];
    let session = session_in(&prompt(world, &world.notes, &["--new", &script::prompt("Password", &steps)]));
    world.approve("seen.txt");
    world.loopbell.session_becomes(&session, "done");
    assert_eq!(world.notes.text("seen.txt"), "[1]\n");
}

//! Installing and removing the bridge among the user's own opencode settings.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use loopbell_tests::process::{Finish, Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, say, shell, write};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use loopbell_tests::{Project, Tui, Version};
use serde_json::{Value, json};

use crate::world::World;

/// Every file under `folder` with its bytes, and every folder.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Option<String>> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| tree(&path).into_iter().chain([(path.clone(), fs::read_to_string(&path).ok())])).collect()
}

/// Settings as people keep them: a second file with comments, CRLF and a plugin list of its own.
fn add_own_settings(world: &World) {
    let write = |file: &str, text: &str| write_file(&world.sandbox.config("opencode").join(file), text);
    let mark = json!(world.sandbox.path("own-plugin-ran"));
    let body = format!("process.getBuiltinModule('fs').writeFileSync({mark}, '')");
    write(
        "mine/index.js",
        &format!("{body};\nexport default {{ id: 'mine', server: async () => ({{}}), setup() {{}} }};\n"),
    );
    let schema = r#""$schema": "https://opencode.ai/config.json""#;
    write("opencode.jsonc", &format!("{{\r\n  {schema},\r\n  // Mine.\r\n  \"plugin\": [\"./mine\"],\r\n}}\r\n"));
    write("tui.jsonc", "{\n\t/* Easy on the eyes. */\n\t\"theme\": \"nord\",\n\t\"plugin\": [],\n}");
    write(".npmrc", "fund=false");
}

#[test]
fn removing_the_bridge_leaves_the_users_settings_and_comments_as_they_were() {
    let world = World::new(Version::One);
    let folder = world.sandbox.config("opencode");
    world.loopbell.start_daemon();
    for prepare in [|_: &World| {}, add_own_settings] {
        prepare(&world);
        let before = tree(&folder);
        let said = world.loopbell.ok(&["setup"]);
        let installed = tree(&folder);
        let written = installed.iter().filter(|(path, text)| text.is_some() && before.get(*path) != Some(text));
        let written: Vec<_> = written.map(|(path, _)| path.to_string_lossy()).collect();
        assert!(!written.is_empty() && written.iter().all(|path| said.contains(&**path)), "{written:?} in {said}");
        assert_eq!(world.loopbell.status().bridge, "installed");

        world.loopbell.ok(&["setup"]);
        assert_eq!(tree(&folder), installed);
        world.loopbell.ok(&["setup", "--remove"]);
        assert_eq!(tree(&folder), before);
        assert_eq!(world.loopbell.status().bridge, "absent");
    }
}

#[test]
fn r29_r30_one_install_serves_both_versions_side_by_side_beside_the_users_own_plugin_list() {
    let world = World::new(Version::One);
    let (loopbell, notes, shop) = (&world.loopbell, &world.notes, &world.shop);
    add_own_settings(&world);
    let daemon = loopbell.start_daemon();
    loopbell.ok(&["setup"]);

    // 1.x first, as it cannot open a database that 2.x made.
    let one = world.tui(notes);
    loopbell.connects_to(notes);
    wait_for("the user's own plugin", || world.sandbox.path("own-plugin-ran").exists());
    let two = Tui::running(&world.sandbox, shop, &[Version::Two.program()]);
    two.ready();
    two.shows(&Version::Two.number());
    loopbell.connects_to(shop);

    for (tui, project) in [(one, notes), (&two, shop)] {
        tui.play("Side by side", &[shell("touch served"), say("Served.")]);
        let ask = loopbell.ask_about("touch served");
        assert_eq!(ask.directory.as_ref(), Some(&project.directory));
        loopbell.ok(&["approve", &ask.id]);
        tui.answers("Served.");
        assert!(project.has("served"));
    }
    two.quit();
    both_versions_find_one_bridge_with_a_config_folder_of_the_users_own(&world);
    daemon.end(Signal::Term);
    both_versions_load_an_agent_that_is_added_to_that_folder(&world);
    the_tools_are_those_of_the_server_that_opencode_would_start(&world);
}

fn both_versions_find_one_bridge_with_a_config_folder_of_the_users_own(world: &World) {
    let (loopbell, sandbox, folder) = (&world.loopbell, &world.sandbox, world.sandbox.path("own config"));
    write_file(&folder.join("opencode.json"), read_text(sandbox.config("opencode/opencode.json")));
    // Neither the daemon nor the user's shell has the variable.
    loopbell.command(&["setup"]).env("OPENCODE_CONFIG_DIR", &folder).finish().exits(0);
    loopbell.ok(&["ask-first", "on"]);
    let variable = format!("OPENCODE_CONFIG_DIR={}", folder.display());
    for (version, flags) in [(Version::One, &[][..]), (Version::Two, &["--standalone"])] {
        let project = Project::create(sandbox, &format!("own-{}", version.number()));
        let (program, flags) = (version.program(), flags.iter().copied());
        let command: Vec<_> = ["env", &variable, program.to_str().unwrap()].into_iter().chain(flags).collect();
        let tui = Tui::running(sandbox, &project, &command);
        tui.ready();
        loopbell.connects_to(&project);
        let session = world.begin_in(&tui, &project.name, &[write("own.txt", "seen\n"), say("Seen.")]);
        loopbell.session_becomes_active(&session);
        world.approve("own.txt");
        tui.answers("Seen.");
        loopbell.change_of(&project, "own.txt");
        assert_eq!(loopbell.changes(&["--dir", &project.directory]).len(), 1);
        tui.quit();
        if version == Version::One {
            let log = read_text(sandbox.home().join(".local/share/opencode/log/opencode.log"));
            let about = log.lines().find(|line| line.contains(&project.directory)).unwrap();
            let run = about.split(' ').find(|word| word.starts_with("run=")).unwrap();
            assert_eq!(log.lines().filter(|line| line.contains(run) && line.contains("bridge connected")).count(), 1);
        }
    }
    loopbell.ok(&["setup", "--remove"]);
    assert!(!folder.join("plugins").exists() && !read_text(folder.join(".npmrc")).contains("loopbell"));
}

fn both_versions_load_an_agent_that_is_added_to_that_folder(world: &World) {
    let (loopbell, sandbox, folder) = (&world.loopbell, &world.sandbox, world.sandbox.path("own config"));
    sandbox.set("OPENCODE_CONFIG_DIR", &folder);
    loopbell.start_daemon();
    for (version, flags) in [(Version::One, &[][..]), (Version::Two, &["--standalone"])] {
        let (name, role) = (format!("critic-{}", version.number()), format!("Find faults in {}.", version.number()));
        let agent = format!("---\ndescription: Finds faults\nmode: primary\n---\n{role}\n");
        loopbell.command(&["opencode", "add", "agent", &name]).finish_with(&agent).exits(0);
        assert_eq!(read_text(folder.join(format!("agents/{name}.md"))), agent);
        assert!(loopbell.run(&["opencode", "view", "agent", &name]).text().contains(&role));
        let mut run = sandbox.command(version.program());
        run.args(["run", "--agent", &name]).args(flags).current_dir(&Project::create(sandbox, &name).directory);
        run.finish_with(&script::prompt(&name, &[say("None.")])).exits(0);
        world.model.heard("system", &role);
    }
}

fn the_tools_are_those_of_the_server_that_opencode_would_start(world: &World) {
    let (loopbell, script) = (&world.loopbell, world.sandbox.path("server.sh"));
    write_file(&script, include_str!("../../../crates/opencode/tests/config_files/mcp-server.sh"));
    let in_notes = ["--dir", world.notes.directory.as_str()];
    for (place, tool) in [(&[][..], "chosen"), (&in_notes, "own")] {
        loopbell
            .ok(&[&["opencode"], place, &["add", "mcp", "twin", "--", "sh", script.to_str().unwrap(), tool]].concat());
    }
    let tools = [&["opencode", "--json", "tools", "twin"][..], &in_notes].concat();
    let first_tool = || loopbell.run(&tools).json::<Value>()["tools"][0]["name"].take();
    wait_on("the tool that opencode 2's service would load", first_tool, |name| name == "own");
    world.sandbox.command(Version::Two.program()).args(["service", "stop"]).finish().exits(0);
    wait_on("the tool that opencode 1 would load", first_tool, |name| name == "chosen");
}

pub fn a_bridge_that_fails_to_load_is_reported_with_the_reason_and_setup_repairs_it(version: Version) {
    let world = World::new(version);
    let (loopbell, plugin) = (&world.loopbell, world.sandbox.config("opencode/plugins/loopbell.js"));
    loopbell.start_daemon();
    loopbell.ok(&["setup"]);
    let whole = fs::read_to_string(&plugin).unwrap();
    write_file(&plugin, format!("{whole}\nthrow new Error('a mangled file');\n"));

    // 1.x keeps the error to itself, so there the altered file is the reason.
    let reason = if version == Version::One { "loopbell.js is missing or altered" } else { "a mangled file" };
    world.tui(&world.notes);
    linger();
    let report = wait_on("the reason", || loopbell.run(&["doctor"]), |report| report.stdout.contains(reason));
    report.exits(1);
    assert_eq!(loopbell.status().bridge, "installed");
    loopbell.ok(&["setup"]);
    assert_eq!(fs::read_to_string(&plugin).unwrap(), whole);
}

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;

use crate::Home;

/// Each with its verdict, one to a line.
fn findings(home: &Home, id: &str) -> String {
    let printed = home.command("doctor --json").env("SHELL", home.path("shell")).output().unwrap().stdout;
    let report: Value = serde_json::from_slice(&printed).unwrap();
    let checks = report["checks"].as_array().unwrap().iter().filter(|check| check["id"] == id);
    let lines = checks.map(|check| ["verdict", "message"].map(|field| check[field].as_str().unwrap()).join(": "));
    lines.collect::<Vec<_>>().join("\n").replace(home.root.to_str().unwrap(), "~")
}

#[test]
fn it_checks_each_index_that_is_on() {
    let home = Home::new();
    assert_eq!(findings(&home, "index"), "ok: The code index is off in every project.");
    assert_eq!(home.worker(), None);
    home.says("index on --dir ../ledger");
    assert_eq!(findings(&home, "index"), "ok: The code index is on in 1 project.");
    fs::remove_dir_all(home.path("ledger")).unwrap();
    assert_eq!(findings(&home, "index"), "warning: The code index is on in ~/ledger, which is no longer a folder.");
}

#[test]
fn it_says_when_the_shell_sends_opencode_to_other_folders() {
    let home = Home::new();
    let with = |variable: &str| {
        home.write("shell", format!("#!/bin/sh\nexport {variable}={:?}\neval \"$4\"\n", home.path("mine")));
        fs::set_permissions(home.path("shell"), fs::Permissions::from_mode(0o700)).unwrap();
        findings(&home, "folders")
    };
    assert_eq!(with("UNRELATED"), "");
    let moved = "warning: In your shell, opencode uses ~/mine/opencode, but loopbell goes by ~/.config/opencode.";
    assert_eq!(with("XDG_CONFIG_HOME"), moved);
    assert!(with("OPENCODE_CONFIG_DIR").contains("opencode 2 does not load the bridge from ~/.config/opencode"));
    let set_up = |command: &str| home.command(command).env("SHELL", home.path("shell")).output().unwrap();
    assert!(set_up("setup").status.success());
    assert_eq!(with("OPENCODE_CONFIG_DIR"), "");
    assert!(set_up("setup --remove").status.success() && !home.path("mine").exists());

    // Not even root can write a copy there.
    home.write("mine/plugins", "");
    let partly = set_up("setup");
    assert!(partly.status.success() && home.path(".config/opencode/plugins/loopbell.js").exists());
    assert!(String::from_utf8_lossy(&partly.stdout).contains("mine/plugins"));
    assert!(with("OPENCODE_CONFIG_DIR").contains("opencode 2 does not load the bridge"));
    fs::remove_file(home.path("mine/plugins")).unwrap();

    // Nor can it bring this one up to date.
    assert!(set_up("setup").status.success());
    fs::remove_dir_all(home.path("mine/plugins/loopbell-tui")).unwrap();
    home.write("mine/plugins/loopbell-tui", "");
    let partly = set_up("setup");
    assert!(partly.status.success() && String::from_utf8_lossy(&partly.stdout).contains("mine/plugins/loopbell-tui"));
    fs::remove_dir_all(home.path("mine")).unwrap();

    home.write(".config/opencode/plugins/other.js", "");
    home.write("mine/opencode.json", "{}");
    symlink("../.config/opencode/plugins", home.path("mine/plugins")).unwrap();
    assert!(set_up("setup").status.success());
    assert_eq!(with("OPENCODE_CONFIG_DIR"), "");
    assert!(set_up("setup --remove").status.success());
    assert_eq!(fs::read_dir(home.path("mine/plugins")).unwrap().count(), 1);
}

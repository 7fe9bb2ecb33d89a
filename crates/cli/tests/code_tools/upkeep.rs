use std::fs;
use std::path::Path;

use serde_json::json;

use crate::{Home, each};

#[test]
fn on_builds_the_index_and_off_deletes_it() {
    let home = Home::new();
    let indexes = || fs::read_dir(home.path(".cache/loopbell/index")).unwrap().count();
    assert!(home.says("index list").starts_with("No project"));
    let status = home.json("index on");
    assert_eq!((&status["state"], &status["files"], indexes()), (&json!("ready"), &json!(4), 1));
    home.write("shop/more.py", "x = 1\n");
    assert_eq!(home.json("index status --wait")["files"], 5);
    assert_eq!(each(&home.json("index list")["projects"], "directory"), [home.path("shop").to_str().unwrap()]);
    home.says("index off");
    assert_eq!((&home.json("index status")["state"], indexes()), (&json!("unbuilt"), 0));
    home.refuses("index on --dir nowhere", 2, "is not a folder");
}

#[test]
fn a_project_whose_folder_is_gone_says_so_and_can_be_switched_off() {
    let home = Home::new();
    let ledger = home.path("ledger").display().to_string();
    home.says("index on --dir ../ledger");
    fs::remove_dir_all(&ledger).unwrap();
    assert!(home.says(&format!("index status --dir {ledger}")).contains("is not a folder"));
    home.says(&format!("index off --dir {ledger}"));
    assert_eq!(home.json("index list")["projects"], json!([]));
}

#[test]
fn the_files_are_listed_with_why_each_was_left_out_and_can_be_backed_up() {
    let home = Home::new();
    home.write("shop/src/logo.dat", [0, 1, 2, 0]);
    let listed = home.says("index files");
    assert!(listed.contains(".env: May hold secrets") && listed.contains("src/logo.dat: Binary"), "{listed}");
    assert_eq!(home.json("index files TAX")["indexed"], json!(["src/tax.ts"]));
    assert_eq!(home.json("index summaries")["projects"][0]["state"], "ready");
    for (arguments, folder) in [("index backup", ".local/share/loopbell"), ("index backup --to ../copies", "copies")] {
        let backup = home.json(arguments);
        let path = Path::new(backup["path"].as_str().unwrap());
        assert!(path.canonicalize().unwrap().starts_with(home.path(folder)), "{backup}");
        assert!(fs::read_dir(path).unwrap().next().is_some());
    }
}

#[test]
fn backups_outlast_their_index() {
    let home = Home::new();
    let made = ["index backup", "index backup --to ../copies"];
    let backups = made.map(|arguments| home.json(arguments)["path"].as_str().unwrap().to_owned());
    home.says("index off");
    assert_eq!(backups.map(|backup| home.path("shop").join(backup).exists()), [true, true]);
}

use std::fs;

use crate::{Home, each, printed};

const NONE: [&str; 0] = [];

#[test]
fn a_search_indexes_first_and_leaves_the_project_as_it_was_and_off() {
    let home = Home::new();
    let found = home.json("search value added");
    let best = &found["results"][0];
    assert_eq!((&best["path"], &best["start_line"], &best["end_line"]), (&"src/tax.ts".into(), &1.into(), &3.into()));
    assert!(home.says("search value added").contains("\n  2:   return price * 0.2; // value added\n"));
    assert_eq!(home.finds("search --docs refund"), ["docs/design.md"]);
    assert_eq!(home.finds("search swordfish"), NONE);
    assert_eq!(fs::read_dir(home.path("shop")).unwrap().count(), 4);
    assert_eq!(home.json("index status")["on"], false);
}

#[test]
fn paths_open_from_where_the_command_was_typed_and_json_starts_at_the_project() {
    let home = Home::new();
    let typed_in = |folder: &str, arguments: &str| printed(home.command(arguments).current_dir(home.path(folder)));
    assert!(typed_in("shop/src", "symbol taxOf").starts_with("tax.ts:1-3 function taxOf: "));
    assert!(typed_in("shop/docs", "symbol taxOf").starts_with(home.path("shop/src/tax.ts:1-3").to_str().unwrap()));
    assert!(typed_in("shop/src", "symbol taxOf --json").contains(r#""path":"src/tax.ts""#));
    assert_eq!(home.finds("search reconcile --root ../ledger"), ["books.py"]);
}

#[test]
fn every_kind_of_change_is_in_the_very_next_search() {
    let home = Home::new();
    assert_eq!(home.finds("search quokka"), NONE);
    home.write("shop/src/tax.ts", "export function quokka() {}\n");
    assert_eq!(home.finds("search quokka"), ["src/tax.ts"]);
    home.write("shop/src/tax.ts", "export function wombat() {}\n");
    assert_eq!(home.finds("search quokka"), NONE);
    home.write("shop/new/deep/pet.py", "def quokka(): pass\n");
    assert_eq!(home.finds("search quokka"), ["new/deep/pet.py"]);
    fs::rename(home.path("shop/new"), home.path("shop/moved")).unwrap();
    assert_eq!(home.finds("search quokka"), ["moved/deep/pet.py"]);
    home.write("shop/moved/deep/pet.py", "def numbat(): pass\n");
    assert_eq!(home.finds("search numbat"), ["moved/deep/pet.py"]);
    home.write("shop/.gitignore", "moved/\n");
    assert_eq!(home.finds("search numbat"), NONE);
    fs::remove_file(home.path("shop/.gitignore")).unwrap();
    assert_eq!(home.finds("search numbat"), ["moved/deep/pet.py"]);
    fs::remove_dir_all(home.path("shop/moved")).unwrap();
    assert_eq!(home.finds("search numbat"), NONE);
    fs::rename(home.path("shop"), home.path("old")).unwrap();
    home.write("shop/fresh.go", "package bilby\n");
    assert_eq!((home.finds("search bilby"), home.finds("search wombat")), (vec!["fresh.go".to_owned()], Vec::new()));
}

#[test]
fn impact_and_tree_answer_and_a_list_says_when_it_is_cut_short() {
    let home = Home::new();
    let impact = home.says("impact taxOf");
    assert!(impact.contains("src/cart.ts:5-11 Cart.total [resolved, line 8]"), "{impact}");
    assert!(impact.split_once("Tests affected").unwrap().1.contains("src/cart.test.ts"), "{impact}");
    assert!(home.says("impact src/tax.ts").split_once("Importers").unwrap().1.contains("src/cart.ts"));
    home.refuses("impact nowhere", 1, "no symbol or file called nowhere");

    assert_eq!(each(&home.json("tree src")["entries"], "path"), ["src/cart.test.ts", "src/cart.ts", "src/tax.ts"]);
    assert!(!home.says("tree").contains("Cut short"));
    assert!(home.says("tree --limit 2").contains("Cut short"));
    assert!(home.says("search price --limit 1").contains("Cut short"));
    home.refuses("tree ../ledger", 2, "outside the project");
    home.refuses("symbol Cart --kind gadget", 2, "The kinds are");
}

#[test]
fn a_files_escape_codes_do_not_reach_the_terminal() {
    let home = Home::new();
    home.write("shop/loud.py", "banner = '\u{1b}[2J shouting'\r\n");
    assert!(home.says("search shouting").contains("1: banner = '<U+001B>[2J shouting'\n"));
}

#[test]
fn the_home_folder_is_a_project_only_by_name_and_without_what_programs_keep_there() {
    let home = Home::new();
    home.write(".git/info/exclude", "/ledger/*\n");
    home.write(".bash_history", "login swordfish\n");
    home.write(".config/app/state.js", "swordfish\n");
    home.write("fish.py", "swordfish = 1\n");
    for arguments in ["search swordfish", "index on", "index files"] {
        crate::refused(home.command(arguments).current_dir(home.path("")), 2, "is not one project");
    }
    let status = crate::printed(home.command("index on").current_dir(home.path("ledger")));
    assert!(status.contains("/ledger: on, ready, 1 file,"), "{status}");
    assert_eq!(home.finds("search swordfish --root .."), ["fish.py"]);
}

#[test]
fn a_file_that_git_is_told_to_exclude_is_gone_at_once() {
    let home = Home::new();
    home.write("shop/.git/info/exclude", "");
    assert_eq!(home.finds("symbol taxOf"), ["src/tax.ts"]);
    home.write("shop/.git/info/exclude", "tax.ts\n");
    assert!(home.finds("symbol taxOf").is_empty());
}

#[test]
fn answers_lead_on_to_deep_folders_and_to_the_docs_and_keep_a_name_on_one_line() {
    let home = Home::new();
    home.write("shop/src/main/java/org/shop/Till.java", "class Till {}\n");
    home.write("shop/a\nb.py", "def odd(): pass\n");
    assert!(home.says("tree").contains("Till.java (1 line) Till"));
    assert!(home.says("search refund").contains("--docs"));
    assert!(home.says("symbol odd").starts_with("a<U+000A>b.py:1-1"));
}

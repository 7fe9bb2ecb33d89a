use std::fs;
use std::path::Path;

use loopbell_model::Problem;
use loopbell_settings::Settings;

fn load(text: &str) -> Result<Settings, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    Settings::load(&path)
}

fn switched(text: &str, on: bool, directory: Option<&str>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    Settings::store_ask_first(&path, on, directory.map(Path::new)).unwrap();
    fs::read_to_string(path).unwrap()
}

#[test]
fn what_the_file_leaves_out_has_its_default() {
    assert_eq!(load("").unwrap(), Settings::default());
    let settings = load("\u{feff}# mine\r\njournal = { max_age_days = 3 }\r\n").unwrap();
    assert_eq!((settings.journal.max_age_days.get(), settings.journal.max_size_mib.get()), (3, 1024));
}

#[test]
fn a_mistake_names_its_line_and_key() {
    for (text, expected) in [
        ("\n[ask_first]\nall = \"yes\"\n", "line 3 (all = \"yes\")"),
        ("[hotkey]\n\n\nkye = \"F9\"\n", "line 4 (kye = \"F9\")"),
        ("# a\n[Hotkey]\n", "line 2 ([Hotkey])"),
        ("[journal]\nmax_age_days = 0\n", "line 2 (max_age_days = 0)"),
        ("[hotkey]\nkey = F9\n", "line 2 (key = F9)"),
    ] {
        let message = load(text).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_switch_keeps_comments_and_line_endings() {
    let text = "# top\r\n[ask_first]\r\n# why\r\nall = false # note\r\n[ask_first.projects]\r\n\"/a\" = false\r\n";
    assert_eq!(switched(text, true, None), text.replace("false", "true"));
}

#[test]
fn the_deepest_exception_decides() {
    let text = switched(&switched("ask_first = { all = true }\n", false, Some("/a 目录")), true, Some("/a 目录/b"));
    let ask_first = load(&text).unwrap().ask_first;
    let covered =
        ["/x", "/a 目录", "/a 目录/c", "/a 目录/b/c", "/a 目录2"].map(|path| ask_first.covers(Path::new(path)));
    assert_eq!(covered, [true, false, false, true, true]);
}

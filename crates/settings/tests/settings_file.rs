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
        ("\n[ask_first]\nall = \"yes\"\n", "line 3 (all)"),
        ("[hotkey]\n\n\nkye = \"F9\"\n", "line 4 (kye)"),
        ("# a\n[Hotkey]\n", "line 2 ([Hotkey])"),
        ("[journal]\nmax_age_days = 0\n", "line 2 (max_age_days)"),
        ("[alerts]\nmuted = [\"\"]\n", "line 2 (muted)"),
        ("[ask_first.projects]\nshop = true\n", "\"shop\" is not a whole path"),
        ("[hotkey]\nkey = F9\n", "line 2 (key)"),
        ("[overlay]\nexclude = [\"NOPE\"]\n", "line 2 (exclude)"),
        ("[[opencode.servers]]\nurl = \"localhost:4096\"\n", "line 2 (url)"),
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

#[test]
fn a_mistake_never_repeats_a_password() {
    for line in ["password = 271828", "password = \"271828", "pasword = \"271828\"", "password: 271828"] {
        let problem = load(&format!("[[opencode.servers]]\nurl = \"http://a\"\n{line}\n")).unwrap_err();
        assert!(problem.message.contains("line 3") && !problem.message.contains("271828"), "{problem}");
    }
    for text in
        ["[[opencode.servers]]\nurl = \"http://me:271828@a\"\n", "[opencode]\nservers = [\"http://me:271828@a\"]\n"]
    {
        let problem = load(text).unwrap_err();
        assert!(!problem.message.contains("271828"), "{problem}");
    }
}

#[test]
fn muting_twice_lists_a_folder_once_and_unmuting_restores_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    Settings::create_if_missing(&path).unwrap();
    let untouched = fs::read(&path).unwrap();
    for _ in 0..2 {
        Settings::store_muted(&path, true, Path::new("/a \"b\"")).unwrap();
    }
    assert_eq!(Settings::load(&path).unwrap().alerts.muted, [Path::new("/a \"b\"")]);
    Settings::store_muted(&path, false, Path::new("/a \"b\"")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), untouched);
}

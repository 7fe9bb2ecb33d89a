use std::fs;
use std::path::{Path, PathBuf};

use loopbell_model::{Corner, Preferences, Problem, Setting};
use loopbell_settings::{Folders, Settings, SettingsFile, parse_key};
use tempfile::TempDir;

struct Home {
    file: SettingsFile,
    path: PathBuf,
    _folder: TempDir,
}

fn home(text: impl AsRef<[u8]>) -> Home {
    let _folder = tempfile::tempdir().unwrap();
    let [config, data, state, cache, runtime] = [(); 5].map(|()| _folder.path().to_owned());
    let folders = Folders { config, data, state, cache, runtime };
    fs::write(folders.settings_file(), text).unwrap();
    Home { file: folders.settings(), path: folders.settings_file(), _folder }
}

impl Home {
    fn store(&self, key: &str, value: Option<&str>) -> Result<(), Problem> {
        let key = parse_key(key);
        let key: Vec<_> = key.iter().map(String::as_str).collect();
        self.file.store(&key, value.map(|text| Setting::Text(text.to_owned())))
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

fn load(text: impl AsRef<[u8]>) -> Result<Settings, Problem> {
    Settings::load(&home(text).path)
}

#[track_caller]
fn stored(text: &str, key: &str, value: Option<&str>) -> String {
    let home = home(text);
    home.store(key, value).unwrap();
    home.text()
}

#[test]
fn what_the_file_leaves_out_has_its_default() {
    assert_eq!(load(include_str!("../settings.toml")).unwrap(), Settings::default());
    assert_eq!(Settings::default().app, Preferences::default());
    let settings = load("\u{feff}# mine\r\njournal = { max_age_days = 3 }\r\noverlay.corner = 'Top Left'").unwrap();
    assert_eq!((settings.journal.max_age_days.get(), settings.journal.max_size_mib.get()), (3, 1024));
    assert_eq!(settings.overlay.corner, Corner::TopLeft);
}

#[test]
fn a_mistake_names_its_line_its_key_and_its_cause() {
    for (text, expected) in [
        ("\n[ask_first]\nall = \"yes\"\n", "line 3 (ask_first.all): expected true or false"),
        ("[alerts]\nsound = True\n", "line 2 (sound): expected true or false, in lower case"),
        ("[hotkey]\n\n\nkye = \"F9\"\n", "line 4 (hotkey.kye): there is no such key; here there are key"),
        ("# a\n[Hotkey]\n", "line 2 (Hotkey): it is spelled hotkey"),
        ("theme = 'dark'\n", "line 1 (theme): it belongs under [app]"),
        ("[journal]\nmax_age_days = 0\n", "line 2 (journal.max_age_days): expected a whole number, 1 or more"),
        ("[alerts]\nmuted = [\"\"]\n", "line 2 (alerts.muted)"),
        ("[alerts]\nmuted = [\n  '/a',\n  \"/b\n]\n", "line 4 (muted)"),
        (
            "[ask_first.projects]\n'/a' = true\nshop = true\n",
            "line 3 (ask_first.projects.shop): \"shop\" is not a whole",
        ),
        ("[hotkey]\n\nkey = 'Ctrl+Alt+Spcae'\n", "line 3 (hotkey.key): expected any of Ctrl"),
        ("[hotkey]\nkey = F9\n", "line 2 (key): expected text in quotes"),
        ("[hotkey]\nkey = “F9”\n", "line 2 (key): curly quotes"),
        ("[hotkey]\nkey = ''\nkey = ''\n", "line 3 (key): this is given twice"),
        ("[opencode]\npath = \"C:\\Users\\me\"\n", "line 2 (path): in double quotes a backslash"),
        ("[opencode]\npath = \"C:\\tools\\bin\"\n", "line 2 (opencode.path): in double quotes a backslash"),
        ("[index]\nrerank_model = '../a/b'\n", "line 2 (index.rerank_model): expected a model's name"),
        ("[index]\nsummary_url = 'localhost:11434'\n", "line 2 (index.summary_url): expected an address"),
        ("[overlay]\nexclude = [\"NOPE\"]\n", "line 2 (overlay.exclude)"),
        ("[[opencode.servers]]\nurl = \"localhost:4096\"\n", "line 2 (opencode.servers.url)"),
        ("\n[[opencode.servers]]\nuser = 'me'\n", "line 2 (opencode.servers)"),
    ] {
        let message = load(text).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_misspelled_hotkey_is_refused_for_its_spelling() {
    let home = home("");
    for keys in ["Ctrl+Alt+Spcae", "Ctlr+Alt+K", "Win+Space", "Ctrl-Alt-K", "Ctrl+Alt", "K+Ctrl+Alt"] {
        let message = home.store("hotkey.key", Some(keys)).unwrap_err().message;
        assert!(message.contains("(hotkey.key): expected any of Ctrl"), "{keys}: {message}");
    }
    assert_eq!(home.text(), "");
    for keys in ["ctrl + alt + k", "Meta+Alt+K", "Ctrl+Alt+/", ""] {
        home.store("hotkey.key", Some(keys)).unwrap();
    }
}

#[test]
fn a_hotkey_is_well_spelled_exactly_if_the_tray_app_can_read_it() {
    let keys = "k K keyk 7 Digit7 num7 Numpad7 f9 F24 F0 F09 F99 space Esc pageup Up ArrowUp / \\ ` ' ? + é KK Key7 Spcae \
                Super Shift NumpadAdd MediaPlay IntlYen";
    for held in ["", "Ctrl+Alt+", "control + option + ", "CommandOrControl+Shift+", "Meta+Cmd+", "Win+", "+", "K+"] {
        // Alone, Super is a key to the library, though no system can hold it.
        for spelling in keys.split(' ').map(|key| format!("{held}{key}")).filter(|spelling| spelling != "Super") {
            let (_, mistake) = home(format!("[hotkey]\nkey = {spelling:?}\n")).file.in_force();
            assert_eq!(mistake.is_none(), spelling.parse::<global_hotkey::hotkey::HotKey>().is_ok(), "{spelling}");
        }
    }
}

#[test]
fn utf_16_is_refused_by_name() {
    for text in ["\u{feff}[app]\n", "[app]\n"] {
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(load(bytes).unwrap_err().message.contains("not UTF-8"));
    }
}

#[test]
fn a_mistake_never_repeats_a_password() {
    for line in ["password = 271828", "password = \"271828", "pasword = \"271828\"", "password: 271828", "271828"] {
        let problem = load(format!("[[opencode.servers]]\nurl = \"http://a\"\n{line}\n")).unwrap_err();
        let (_, said) = problem.message.split_once("line 3").unwrap();
        assert!(!said.contains("271828"), "{problem}");
    }
    let url = "http://me:271828@a";
    let problems = [
        load(format!("[[opencode.servers]]\nurl = {url:?}\n")).unwrap_err(),
        load(format!("[opencode]\nservers = [{url:?}]\n")).unwrap_err(),
        home("").store(&format!("opencode.servers.{url}.user"), Some("me")).unwrap_err(),
    ];
    assert!(problems.iter().all(|problem| !problem.message.contains("271828")), "{problems:?}");
}

#[test]
fn the_last_good_settings_outlast_a_mistake() {
    let home = home("app.text_size = 20");
    assert_eq!(home.file.adopt().1, None);
    fs::write(&home.path, "app.text_size = 21\noops").unwrap();
    let (settings, mistake) = home.file.adopt();
    assert!(settings.app.text_size == 20 && mistake.is_some());
    assert!(home.store("alerts.sound", Some("on")).is_err() && home.text().ends_with("oops"));
}

#[test]
fn every_setting_can_be_stored_and_reset_in_any_style_of_file() {
    let template = include_str!("../settings.toml");
    let windows = format!("\u{feff}{}", template.replace('\n', "\r\n"));
    for text in [template, &windows, "", "app.theme = 'system'\nprompt = { agent = '' }\n[ask_first.projects]\n"] {
        let home = home(text);
        for entry in home.file.entries().0 {
            let key: Vec<_> = entry.key.iter().map(String::as_str).collect();
            let other = match entry.value.clone().unwrap() {
                Setting::Flag(on) => Setting::Flag(!on),
                Setting::Number(number) => Setting::Number(number + 1),
                Setting::List(_) if key[0] == "hosts" => Setting::List(vec!["devbox".into()]),
                Setting::List(_) => Setting::List(vec![if key[0] == "overlay" { "read" } else { "/a 'b'" }.into()]),
                Setting::Text(_) => Setting::Text(match key[1] {
                    "language" => "en".into(),
                    "theme" => "dark".into(),
                    "open" => "tool".into(),
                    "corner" => "top-left".into(),
                    "key" => "F9".into(),
                    "send_key" => "ctrl-enter".into(),
                    "summary_url" | "otlp_endpoint" => "http://127.0.0.1:1/v1".into(),
                    "instructions" | "snippets" => "一\n\"\"\" '''\\\n".into(),
                    _ => r#"C:\a "b"/c"#.into(),
                }),
            };
            home.file.store(&key, Some(other.clone())).unwrap();
            assert_eq!(home.file.entries().0.into_iter().find(|now| now.key == key).unwrap().value, Some(other));
            home.file.store(&key, None).unwrap();
        }
        assert_eq!(Settings::load(&home.path).unwrap(), Settings::default());
        assert!(text.len() < template.len() || home.text() == text, "{}", home.text());
    }
}

#[test]
fn comments_outlast_the_entries_beside_them() {
    let table = "[prompt.projects]\n# why\n'/a' = '''x\ny'''\n'/b.c' = 'z' # note\n# end\n";
    assert_eq!(stored(table, "prompt.projects./a", None), table.replace("'/a' = '''x\ny'''\n", ""));
    assert_eq!(stored(table, "prompt.projects./b.c", Some("w")), table.replace("'z'", "\"w\""));

    let list = "[alerts]\nmuted = [\n  # first\n  '/a', # old\n  '/b', # noisy\n]\n";
    let muted = |items| stored(list, "alerts.muted", Some(items));
    assert_eq!(muted("['/b']"), list.replace("  '/a', # old\n", ""));
    assert_eq!(muted("['/a']"), list.replace("  '/b', # noisy\n", ""));
    assert_eq!(muted("['/a', '/b', '/c']"), list.replace("noisy\n", "noisy\n  \"/c\",\n"));
}

#[test]
fn a_server_goes_by_its_address_and_its_password_is_not_given_out() {
    for text in ["# mine\n[opencode]\n", "opencode = { servers = [] }\n"] {
        let home = home(text);
        home.store("opencode.servers.http://a.b:1.password", Some("271828")).unwrap();
        home.store("opencode.servers.http://c.user", Some("me")).unwrap();
        assert_eq!(Settings::load(&home.path).unwrap().opencode.servers[0].password, "271828");
        assert!(!format!("{:?}", home.file.entries()).contains("271828"));
        home.store("opencode.servers.http://a.b:1", None).unwrap();
        let left = Settings::load(&home.path).unwrap().opencode.servers;
        assert!(left.len() == 1 && left[0].url == "http://c" && !home.text().contains("271828"), "{}", home.text());
    }
}

#[test]
fn changes_made_at_once_all_arrive() {
    let home = home("");
    std::thread::scope(|threads| {
        for number in 0..8 {
            let home = &home;
            threads.spawn(move || home.store(&format!("ask_first.projects./{number}"), Some("on")).unwrap());
        }
    });
    assert_eq!(Settings::load(&home.path).unwrap().ask_first.projects.len(), 8);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = home("");
    let real = home.path.with_file_name("dotfile");
    fs::rename(&home.path, &real).and_then(|()| symlink("dotfile", &home.path)).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    home.store("alerts.sound", Some("on")).unwrap();
    assert!(home.path.is_symlink() && home.text().contains("sound = true"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(home.store("alerts.sound", Some("off")).unwrap_err().message.contains("read-only"));
}

#[test]
fn the_deepest_exception_decides_until_all_are_switched() {
    let home = home("ask_first = { all = true }\n");
    home.file.store_ask_first(false, Some(Path::new("/a 目录"))).unwrap();
    home.file.store_ask_first(true, Some(Path::new("/a 目录/b"))).unwrap();
    let covered = || {
        let ask_first = Settings::load(&home.path).unwrap().ask_first;
        ["/x", "/a 目录", "/a 目录/c", "/a 目录/b/c", "/a 目录2"].map(|path| ask_first.covers(Path::new(path)))
    };
    assert_eq!(covered(), [true, false, false, true, true]);
    home.file.store_ask_first(false, None).unwrap();
    assert_eq!(covered(), [false; 5]);
}

#[test]
fn muting_twice_lists_a_folder_once_and_unmuting_restores_the_file() {
    let (template, folder) = (include_str!("../settings.toml"), Path::new("/a \"b\""));
    let home = home(template);
    for _ in 0..2 {
        home.file.store_muted(true, folder).unwrap();
    }
    assert_eq!(Settings::load(&home.path).unwrap().alerts.muted, [folder]);
    home.file.store_muted(false, folder).unwrap();
    assert_eq!(home.text(), template);
}

#[test]
fn a_project_is_indexed_once_however_it_is_spelled_and_those_below_it_stay() {
    let home = home("index.projects = ['/a/b', '/a/']");
    let projects = || Settings::load(&home.path).unwrap().index.projects;
    home.file.store_indexed(true, Path::new("/a")).unwrap();
    assert_eq!(projects(), ["/a/b", "/a"].map(Path::new));
    home.file.store_indexed(false, Path::new("/a")).unwrap();
    assert_eq!(projects(), [Path::new("/a/b")]);
}

use std::fs;

use serde_json::{Value, json};

use crate::{Home, printed};

const TWO_LINES: &str = "message=init directory=/w/shop\nmessage=cleanup directory=/w/blog prune=7.days\n";
const BOOT: &str = "[shop]         BOOT  init";
const CLEAN: &str = "[blog]         CLEAN cleanup  prune=7.days";

#[test]
fn every_spelling_of_a_flag_works() {
    let home = Home::with(TWO_LINES);
    for flag in ["--dir ", "--directory=", "--filter-dir ", "--filter-directory "] {
        assert_eq!(home.shows(&format!("{flag}/w/shop/")), [BOOT]);
    }
    for all in ["--dir all", "--dir *", "--all --dir /w/shop", "--dir /w/shop --all", "--dir /w", "--all -- --x y"] {
        assert_eq!(home.shows(all), [BOOT, CLEAN], "{all}");
    }
    for ending in ["", "-type", "-types", "-tag", "-tags"] {
        assert_eq!(home.shows(&format!("--all --exclude{ending} msg --exclude{ending}=sync,clean")), [BOOT]);
        assert_eq!(home.shows(&format!("--all --raw{ending} boot")), [BOOT, "  message=init directory=/w/shop", CLEAN]);
    }
    assert_eq!(home.shows("--all --lines=0"), [""; 0]);
}

#[test]
fn the_word_after_raw_is_tags_or_else_the_file() {
    let home = Home::with(TWO_LINES);
    fs::write(home.path("other.log"), "message=other\n").unwrap();
    assert_eq!(home.shows("--all --raw other.log"), ["[?]            LOG   other", "  message=other"]);
    assert_eq!(home.shows("--all --raw ERR,perm other.log"), ["[?]            LOG   other"]);
    assert_eq!(home.shows("--all --raw=ERR --raw"), [BOOT, CLEAN]);
    assert_eq!(home.refuses("--raw=EER"), (2, "loopbell: \"EER\" is not a tag.".to_owned()));
}

#[test]
fn the_project_is_the_git_root_or_a_folder_by_its_real_path() {
    let home = Home::new();
    for folder in ["shop/.git", "shop/src"] {
        fs::create_dir_all(home.path(folder)).unwrap();
    }
    std::os::unix::fs::symlink(home.path("shop"), home.path("link")).unwrap();
    let real = home.path("shop").canonicalize().unwrap();
    home.append(&format!("message=init directory={}\nmessage=init directory=/w/blog\n", real.display()));
    assert_eq!(home.shows("--dir link"), [BOOT]);
    let mut below = home.command("--no-follow");
    below.current_dir(home.path("shop/src"));
    assert_eq!(printed(below), format!("????-??-?? ??:??:?? {BOOT}\n"));
}

#[test]
fn a_log_saved_by_an_editor_reads_the_same() {
    let home = Home::with(&format!("\u{feff}{}", TWO_LINES.trim_end().replace('\n', "\r\n\r\n")));
    assert_eq!(home.shows("--all"), [BOOT, CLEAN]);
    assert_eq!(home.shows("--all -n 1"), [CLEAN]);
}

#[test]
fn json_gives_one_entry_a_line() {
    let raw = "timestamp=1970-01-01T00:00:01.5Z level=WARN message=loop session.id=ses_1 step=0 directory=/w/shop";
    let printed = printed(Home::with(&format!("{raw}\n")).command("--no-follow --all --json"));
    let text = "loop  session=ses_1 step=0";
    assert_eq!(
        serde_json::from_str::<Value>(&printed).unwrap(),
        json!({
            "at": 1500, "tag": "LOOP", "level": "warning", "directory": "/w/shop", "session": "ses_1",
            "text": text, "raw": raw,
        })
    );
}

#[test]
fn colour_marks_the_tag_unless_it_is_switched_off() {
    let home = Home::with(TWO_LINES);
    let forced = |no_colour| {
        let mut command = home.command("--no-follow --dir /w/shop");
        command.envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_colour)]);
        printed(command)
    };
    assert!(forced("").ends_with("[shop]         \x1b[36mBOOT\x1b[0m  init\n"));
    assert!(!forced("1").contains('\x1b'));
}

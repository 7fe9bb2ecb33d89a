//! loopbell's own folders and files, on Windows.
#![cfg(windows)]

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use loopbell_settings::{Folders, replace_file, sibling_program};

const SHARE_READ_ONLY: u32 = 1;

fn folders_in(root: &Path) -> Folders {
    let [config, data, state, cache, runtime] =
        ["config", "data", "state", "cache", "runtime"].map(|name| root.join(name));
    Folders { config, data, state, cache, runtime }
}

#[test]
fn settings_roam_and_the_journal_stays_on_this_machine() {
    let folders = Folders::of_user().unwrap();
    let known = |variable| PathBuf::from(std::env::var_os(variable).unwrap()).join("loopbell");
    assert_eq!(folders.config, known("APPDATA"));
    assert_eq!([folders.data, folders.state], [known("LOCALAPPDATA"), known("LOCALAPPDATA")]);
}

#[test]
fn each_user_has_pipes_of_their_own_with_legal_names() {
    let [one, other] = [r"C:\Users\李 雷", r"C:\Users\other"].map(|home| folders_in(Path::new(home)));
    let pipes = [one.api_socket(), one.bridge_socket(), other.api_socket()];
    for (index, pipe) in pipes.iter().enumerate() {
        let name = pipe.to_str().unwrap().strip_prefix(r"\\.\pipe\").unwrap();
        assert!(!name.contains('\\') && !pipes[..index].contains(pipe), "{name}");
    }
}

#[test]
fn the_other_program_is_an_exe_beside_this_one() {
    assert_eq!(sibling_program("loopbell"), std::env::current_exe().unwrap().with_file_name("loopbell.exe"));
}

#[test]
fn one_instance_holds_the_lock_until_it_ends() {
    let root = tempfile::tempdir().unwrap();
    let folders = folders_in(root.path());
    let first = folders.lock_instance("daemon").unwrap().unwrap();
    assert!(folders.lock_instance("daemon").unwrap().is_none());
    drop(first);
    assert!(folders.lock_instance("daemon").unwrap().is_some());
}

#[test]
fn a_file_that_another_program_holds_stays_whole_and_is_replaced_once_it_is_free() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("设置 100%.toml");
    replace_file(&path, b"old\r\n").unwrap();
    let held = File::options().read(true).share_mode(SHARE_READ_ONLY).open(&path).unwrap();
    assert!(replace_file(&path, b"new\n").unwrap_err().message.contains("设置 100%.toml"));
    assert_eq!(fs::read(&path).unwrap(), b"old\r\n");
    drop(held);
    replace_file(&path, b"new\n").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new\n");
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
}

//! Edits of opencode's own files, and undoing them.

use std::fs;
use std::path::{Path, PathBuf};

use loopbell_review::{Error, FileWrite, Journal};

fn open() -> (Journal, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Journal::open(&folder.path().join("journal")).unwrap(), dunce::canonicalize(folder.path()).unwrap(), folder)
}

fn edit(journal: &mut Journal, path: &Path, old: Option<&str>, new: Option<&str>) -> Result<String, Error> {
    let write =
        FileWrite { path: path.into(), expected: old.map(Vec::from), bytes: new.map(Vec::from), moved_from: None };
    journal.edit_config(write, true, "edit", 1)
}

#[test]
fn a_save_made_meanwhile_is_neither_overwritten_nor_undone() {
    let (mut journal, root, _folder) = open();
    let file = root.join("config");
    fs::write(&file, "a\nb\nc\nd\n").unwrap();
    assert!(matches!(edit(&mut journal, &file, Some("older"), Some("mine")), Err(Error::Changed(_))));
    let id = edit(&mut journal, &file, Some("a\nb\nc\nd\n"), Some("a\nb\nc\nmine\n")).unwrap();

    fs::write(&file, "a\nb\nc\ntheirs\n").unwrap();
    assert!(matches!(journal.undo_config(&id, |_| true, "undo", 2), Err(Error::Changed(_))));
    fs::write(&file, "theirs\nb\nc\nmine\n").unwrap();
    assert!(matches!(journal.undo_config(&id, |_| false, "undo", 2), Err(Error::Changed(_))));
    journal.undo_config(&id, |_| true, "undo", 2).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "theirs\nb\nc\nd\n");
    assert!(matches!(journal.undo_config(&id, |_| true, "undo", 3), Err(Error::Unknown(_))));
}

#[test]
fn undoing_an_addition_takes_its_folders_and_can_be_undone_too() {
    let (mut journal, root, _folder) = open();
    let file = root.join("new/agents/a.md");
    let id = edit(&mut journal, &file, None, Some("mine")).unwrap();
    let undo = journal.undo_config(&id, |_| true, "undo", 2).unwrap();
    assert!(!root.join("new").exists());
    assert_eq!(Vec::from_iter(journal.config_edits().unwrap().into_iter().map(|edit| edit.label)), ["undo"]);
    journal.undo_config(&undo, |_| true, "redo", 3).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn links_and_modes_stay_and_a_new_file_is_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (mut journal, root, _folder) = open();
    let [real, link, linked_folder] = ["dotfiles/real", "link", "folder"].map(|name| root.join(name));
    let mode = || fs::metadata(&real).unwrap().permissions().mode() & 0o777;
    edit(&mut journal, &real, None, Some("one")).unwrap();
    assert_eq!(mode(), 0o600);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    edit(&mut journal, &link, Some("one"), Some("two")).unwrap();
    assert!(link.is_symlink() && mode() == 0o640 && fs::read(&real).unwrap() == b"two");

    symlink("dotfiles", &linked_folder).unwrap();
    let id = edit(&mut journal, &linked_folder, None, None).unwrap();
    assert!(!linked_folder.is_symlink() && real.exists());
    journal.undo_config(&id, |_| true, "undo", 2).unwrap();
    assert_eq!(fs::read_link(&linked_folder).unwrap(), Path::new("dotfiles"));
}

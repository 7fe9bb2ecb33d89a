use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use loopbell_model::{Proposal, Stored};
use loopbell_review::{Error, Limits, pick};

use crate::{Bench, proposal, write};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o7777
}

#[test]
fn modes_come_back_and_one_set_since_stays() {
    let mut bench = Bench::new();
    bench.save("tool", "old");
    bench.save("key", "old");
    fs::set_permissions(bench.path("tool"), Permissions::from_mode(0o775)).unwrap();
    let id = bench.edit(&[("tool", None), ("key", Some("new"))]);
    fs::set_permissions(bench.path("key"), Permissions::from_mode(0o600)).unwrap();
    bench.rollback(&id).unwrap();
    assert_eq!([mode(&bench.path("tool")), mode(&bench.path("key"))], [0o775, 0o600]);
}

#[test]
fn symlinks_and_hard_links_stay_links() {
    let mut bench = Bench::new();
    bench.save("real", "old");
    fs::hard_link(bench.path("real"), bench.path("twin")).unwrap();
    symlink("real", bench.path("link")).unwrap();
    symlink("unborn", bench.path("dangling")).unwrap();
    let id = bench.edit(&[("link", Some("new and longer")), ("dangling", Some("new"))]);
    assert_eq!(bench.rollback(&id).unwrap(), [bench.path("real"), bench.path("unborn")]);
    assert_eq!([bench.text("link"), bench.text("twin")], ["old", "old"]);
    assert!(bench.path("link").is_symlink() && bench.path("dangling").is_symlink() && !bench.path("unborn").exists());
}

#[test]
fn deleting_a_symlink_spares_its_target_and_can_be_rolled_back() {
    let mut bench = Bench::new();
    bench.save("real", "text");
    symlink("real", bench.path("link")).unwrap();
    let id = bench.edit(&[("link", None)]);
    bench.rollback(&id).unwrap();
    assert_eq!(fs::read_link(bench.path("link")).unwrap(), Path::new("real"));
    let delete = write(bench.path("link"), Some("text"), None);
    bench.journal.apply(bench.change(vec![]), &[delete]).unwrap();
    assert!(!bench.path("link").is_symlink() && bench.text("real") == "text");
}

#[test]
fn a_folder_that_has_become_a_symlink_is_not_followed() {
    let mut bench = Bench::new();
    let id = bench.edit(&[("folder/a", Some("new"))]);
    fs::rename(bench.path("folder"), bench.path("elsewhere")).unwrap();
    symlink("elsewhere", bench.path("folder")).unwrap();
    assert!(matches!(bench.rollback(&id), Err(Error::Changed(_))));
}

#[test]
fn extended_attributes_stay() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let id = bench.edit(&[("a", Some("new"))]);
    let red = paint(&bench.path("a"));
    bench.rollback(&id).unwrap();
    assert_eq!(colour(&bench.path("a")), red);
    assert_eq!(bench.text("a"), "old");
}

/// What [`colour`] then gives, since some file systems have no extended attributes.
fn paint(path: &Path) -> Option<Vec<u8>> {
    xattr::set(path, "user.colour", b"red").ok().map(|()| b"red".into())
}

fn colour(path: &Path) -> Option<Vec<u8>> {
    xattr::get(path, "user.colour").unwrap_or_default()
}

#[test]
fn a_deleted_file_returns_with_its_extended_attributes_and_a_new_one_has_none() {
    let mut bench = Bench::new();
    let file = bench.path("a");
    bench.save("a", "first");
    let red = paint(&file);
    bench.edit(&[("a", Some("second"))]);
    bench.edit(&[("a", None)]);
    bench.reopen();
    bench.journal.prune(Limits { max_age_days: 1, max_bytes: 1 << 20 }, 1).unwrap();
    bench.roll_back(&crate::session()).unwrap();
    assert_eq!((bench.text("a").as_str(), &colour(&file)), ("first", &red));

    let deleted = bench.journal.apply(bench.change(vec![]), &[write(file.clone(), Some("first"), None)]);
    bench.rollback(&deleted.unwrap().unwrap().id).unwrap();
    assert_eq!(colour(&file), red);
    bench.edit(&[("a", None)]);
    bench.journal.apply(bench.change(vec![]), &[write(file.clone(), None, Some("another"))]).unwrap();
    assert_eq!(colour(&file), None);
}

#[test]
fn files_that_had_one_path_in_turn_each_keep_their_own_extended_attributes() {
    let mut bench = Bench::new();
    let file = bench.path("a");
    bench.save("a", "first");
    let red = paint(&file);
    let first_gone = bench.edit(&[("a", None)]);
    let second_made = bench.edit(&[("a", Some("second"))]);
    let second_gone = bench.edit(&[("a", None)]);
    bench.rollback(&second_gone).unwrap();
    assert_eq!((bench.text("a").as_str(), colour(&file)), ("second", None));
    bench.rollback(&second_made).unwrap();
    bench.rollback(&first_gone).unwrap();
    assert_eq!((bench.text("a").as_str(), colour(&file)), ("first", red));
}

#[test]
fn a_file_that_returns_over_a_later_one_shares_no_extended_attribute_with_it() {
    for paints_first in [true, false] {
        let mut bench = Bench::new();
        let file = bench.path("a");
        bench.save("a", "first");
        let first = paints_first.then(|| paint(&file)).flatten();
        bench.edit(&[("a", None)]);
        bench.edit(&[("a", Some("second"))]);
        let second = (!paints_first).then(|| paint(&file)).flatten();
        bench.roll_back(&crate::session()).unwrap();
        assert_eq!((bench.text("a").as_str(), colour(&file)), ("first", first));
        bench.redo().unwrap();
        assert_eq!((bench.text("a").as_str(), colour(&file)), ("second", second));
    }
}

#[test]
fn a_journal_that_kept_attributes_by_path_gives_them_to_the_last_file_there() {
    let mut bench = Bench::new();
    let file = bench.path("a");
    bench.save("a", "first");
    let first_gone = bench.edit(&[("a", None)]);
    bench.save("a", "second");
    let red = paint(&file);
    let second_gone = bench.edit(&[("a", None)]);
    bench.tamper(
        "ALTER TABLE steps DROP COLUMN attributes; PRAGMA user_version = 2;
         CREATE TABLE attributes (path TEXT NOT NULL, name BLOB NOT NULL, value BLOB NOT NULL);
         CREATE INDEX attributes_by_path ON attributes (path);
         INSERT INTO attributes SELECT DISTINCT path, CAST('user.colour' AS BLOB), CAST('red' AS BLOB) FROM steps",
    );
    bench.reopen();
    bench.rollback(&second_gone).unwrap();
    assert_eq!(colour(&file), red);
    fs::remove_file(&file).unwrap();
    bench.rollback(&first_gone).unwrap();
    assert_eq!((bench.text("a").as_str(), colour(&file)), ("first", None));
}

#[test]
fn a_move_that_is_taken_by_its_hunks_keeps_the_mode_and_the_extended_attributes() {
    let mut bench = Bench::new();
    let (from, to) = (bench.path("run"), bench.path("bin/run"));
    bench.save("run", "old");
    let red = paint(&from);
    fs::set_permissions(&from, Permissions::from_mode(0o750)).unwrap();
    let proposals = [
        Proposal { path: from.clone(), ..proposal("", Some(b"old"), None) },
        Proposal { path: to.clone(), moved_from: Some(from.clone()), ..proposal("", None, Some(b"new")) },
    ];
    let change = bench.journal.apply(bench.change(vec![]), &pick(&proposals, &[1, 2], &[]).unwrap());
    assert_eq!((mode(&to), &colour(&to), from.exists()), (0o750, &red, false));
    bench.rollback(&change.unwrap().unwrap().id).unwrap();
    assert_eq!((mode(&from), colour(&from), to.exists()), (0o750, red, false));
}

#[test]
fn a_journal_from_before_attributes_were_kept_opens() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let id = bench.edit(&[("a", None)]);
    bench.tamper("ALTER TABLE steps DROP COLUMN attributes; PRAGMA user_version = 1");
    bench.reopen();
    bench.rollback(&id).unwrap();
    assert_eq!(bench.text("a"), "old");
}

#[test]
fn a_fifo_is_not_read() {
    let mut bench = Bench::new();
    assert!(std::process::Command::new("mkfifo").arg(bench.path("pipe")).status().unwrap().success());
    assert_eq!(bench.capture("pipe").stored, Stored::Unrecorded);
}

#[test]
fn the_journal_is_private() {
    let mut bench = Bench::new();
    bench.edit(&[("a", Some("secret"))]);
    let folder = bench.root.path().join("journal");
    assert_eq!(mode(&folder), 0o700);
    assert!(fs::read_dir(folder).unwrap().all(|file| mode(&file.unwrap().path()) == 0o600));
}

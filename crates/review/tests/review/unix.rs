use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use loopbell_model::Stored;
use loopbell_review::{Error, FileWrite};

use crate::Bench;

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
    let delete = FileWrite { path: bench.path("link"), expected: Some(b"text".into()), bytes: None };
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
    // Some file systems have none, and then there are none afterwards either.
    let set = xattr::set(bench.path("a"), "user.colour", b"red").is_ok();
    bench.rollback(&id).unwrap();
    assert_eq!(xattr::get(bench.path("a"), "user.colour").unwrap_or_default(), set.then(|| b"red".into()));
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

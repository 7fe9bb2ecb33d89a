use std::fs;

use loopbell_model::{ChangeState, DiffContent, Stored};
use loopbell_review::{Error, FileWrite};

use crate::{Bench, files_in};

#[test]
fn r19_only_a_file_that_this_change_created_and_nobody_touched_is_deleted() {
    let mut bench = Bench::new();
    let created = bench.edit(&[("a", Some("accepted"))]);
    let edited = bench.edit(&[("a", Some("again"))]);
    bench.rollback(&edited).unwrap();
    assert_eq!(bench.text("a"), "accepted");
    bench.save("a", "by hand");
    assert!(matches!(bench.rollback(&created), Err(Error::Changed(path)) if path == bench.path("a")));
    assert_eq!(bench.text("a"), "by hand");
}

#[test]
fn r20_a_rollback_can_be_undone_unless_the_file_has_changed() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let id = bench.edit(&[("a", Some("work")), ("new/b", Some("more work"))]);
    let work = files_in(&bench.project);
    bench.rollback(&id).unwrap();
    assert!(matches!(bench.rollback(&id), Err(Error::AlreadyRolledBack(_))));
    bench.save("a", "by hand");
    assert!(matches!(bench.journal.redo(3), Err(Error::Changed(_))));
    bench.save("a", "old");
    bench.journal.redo(3).unwrap();
    assert_eq!(files_in(&bench.project), work);
    assert_eq!(bench.journal.changes(None, None, None).unwrap()[0].state, ChangeState::Applied);
    assert!(matches!(bench.journal.redo(4), Err(Error::NothingToRedo)));
}

#[test]
fn r21_r32_rollback_names_each_file_without_git_under_any_path() {
    let mut bench = Bench::new();
    let name = "目录 %20/é.txt";
    bench.save(name, "old");
    let id = bench.edit(&[(name, Some("new"))]);
    assert_eq!(bench.rollback(&id).unwrap(), [bench.path(name)]);
    assert_eq!(bench.text(name), "old");
}

#[test]
fn r22_a_missing_or_damaged_copy_is_refused() {
    for harm in ["DELETE FROM blobs", "UPDATE blobs SET bytes = x'00'"] {
        let mut bench = Bench::new();
        bench.save("a", "old");
        let id = bench.edit(&[("a", Some("new"))]);
        bench.tamper(harm);
        assert!(matches!(bench.rollback(&id), Err(Error::Damaged(_))));
        assert_eq!(bench.text("a"), "new");
    }
}

#[test]
fn r22_a_file_too_large_to_record_is_not_taken_for_absent() {
    let mut bench = Bench::new();
    fs::File::create(bench.path("big")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_eq!(bench.capture("big").stored, Stored::Unrecorded);
    let id = bench.edit(&[("big", Some("small"))]);
    assert!(matches!(bench.rollback(&id), Err(Error::Unrecorded(_))));
    assert!(matches!(bench.journal.diff(&id).unwrap()[0].content, DiffContent::Opaque { .. }));
    assert_eq!(bench.text("big"), "small");
}

#[test]
fn r23_bytes_that_opencode_mangled_come_back() {
    let mut bench = Bench::new();
    bench.put("a", Some(b"caf\xe9\r\nx"));
    let id = bench.edit(&[("a", Some("caf\u{fffd}\r\ny"))]);
    bench.rollback(&id).unwrap();
    assert_eq!(fs::read(bench.path("a")).unwrap(), b"caf\xe9\r\nx");
}

#[test]
fn folders_made_for_a_file_go_and_those_of_a_deleted_file_return() {
    let mut bench = Bench::new();
    bench.save("gone/a", "old");
    fs::create_dir(bench.path("mine")).unwrap();
    let id = bench.edit(&[("gone/a", None), ("mine/x/y/b", Some("b")), ("shared/c", Some("c"))]);
    fs::remove_dir(bench.path("gone")).unwrap();
    bench.save("shared/by hand", "d");
    bench.rollback(&id).unwrap();
    assert_eq!([bench.text("gone/a"), bench.text("shared/by hand")], ["old", "d"]);
    assert!(bench.path("mine").exists() && !bench.path("mine/x").exists());
}

#[test]
fn a_read_only_file_refuses_the_whole_set() {
    let mut bench = Bench::new();
    let id = bench.edit(&[("a", Some("1")), ("b", Some("2"))]);
    let mut permissions = fs::metadata(bench.path("b")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(bench.path("b"), permissions).unwrap();
    assert!(matches!(bench.rollback(&id), Err(Error::ReadOnly(path)) if path == bench.path("b")));
    assert_eq!(bench.text("a"), "1");
}

#[test]
fn a_failure_after_the_files_are_written_puts_them_back() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    bench.save("gone/b", "old");
    let id = bench.edit(&[("a", Some("new")), ("gone/b", None), ("c", Some("new"))]);
    fs::remove_dir(bench.path("gone")).unwrap();
    let edited = files_in(&bench.project);
    bench.tamper("CREATE TRIGGER fail BEFORE UPDATE ON changes BEGIN SELECT raise(ABORT, 'no'); END");
    assert!(matches!(bench.rollback(&id), Err(Error::Database(_))));
    assert_eq!(files_in(&bench.project), edited);
    assert!(!bench.path("gone").exists());
}

#[test]
fn a_partial_accept_checks_every_file_and_can_be_rolled_back() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let writes = [
        FileWrite { path: bench.path("x/b"), expected: None, bytes: Some(b"b".into()) },
        FileWrite { path: bench.path("a"), expected: Some(b"old".into()), bytes: Some(b"new".into()) },
    ];
    let change = bench.journal.apply(bench.change(vec![]), &writes).unwrap().unwrap();
    assert_eq!([bench.text("a"), bench.text("x/b")], ["new", "b"]);
    bench.rollback(&change.id).unwrap();
    assert_eq!(bench.text("a"), "old");
    bench.save("a", "by hand");
    assert!(matches!(bench.journal.apply(bench.change(vec![]), &writes), Err(Error::Changed(_))));
    assert!(!bench.path("x").exists());
}

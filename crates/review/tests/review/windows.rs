use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;

use crate::{Bench, files_in};

const SHARE_READ_ONLY: u32 = 1;

#[test]
fn a_file_that_an_editor_has_locked_refuses_the_whole_rollback_until_it_is_free() {
    let mut bench = Bench::new();
    bench.save("a", "old\r\n");
    bench.save("locked", "old\r\n");
    let before = files_in(&bench.project);
    let id = bench.edit(&[("a", Some("new\r\n")), ("locked", Some("new\r\n")), ("z\\new", Some("new"))]);
    let edited = files_in(&bench.project);

    let held = File::options().read(true).share_mode(SHARE_READ_ONLY).open(bench.path("locked")).unwrap();
    assert!(bench.rollback(&id).unwrap_err().to_string().contains("locked"));
    assert_eq!(files_in(&bench.project), edited);
    drop(held);
    bench.rollback(&id).unwrap();
    assert_eq!(files_in(&bench.project), before);
}

#[test]
fn a_file_that_is_open_for_reading_is_rolled_back_with_its_hard_links() {
    let mut bench = Bench::new();
    bench.save("real", "old");
    fs::hard_link(bench.path("real"), bench.path("twin")).unwrap();
    let id = bench.edit(&[("real", Some("new and longer"))]);
    let _reader = File::open(bench.path("real")).unwrap();
    bench.rollback(&id).unwrap();
    assert_eq!([bench.text("real"), bench.text("twin")], ["old", "old"]);
}

#[test]
fn either_slash_names_one_file_and_no_verbatim_prefix_shows() {
    let mut bench = Bench::new();
    bench.save("src\\a", "old");
    let id = bench.edit(&[("src/a", Some("new"))]);
    let paths = bench.rollback(&id).unwrap();
    assert_eq!(paths[0].as_os_str(), bench.path("src\\a").as_os_str());
    assert_eq!(bench.text("src\\a"), "old");
}

#[test]
fn a_path_beyond_260_characters_is_rolled_back_and_redone() {
    let mut bench = Bench::new();
    let name = format!("{}a", "a long folder name\\".repeat(16));
    let id = bench.edit(&[(&name, Some("new"))]);
    bench.rollback(&id).unwrap();
    assert!(files_in(&bench.project).is_empty());
    bench.redo().unwrap();
    assert_eq!(bench.text(&name), "new");
}

#[test]
fn a_read_only_file_that_was_deleted_comes_back_read_only() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let writable = fs::metadata(bench.path("a")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(bench.path("a"), read_only).unwrap();
    let before = vec![bench.capture("a")];
    fs::set_permissions(bench.path("a"), writable).unwrap();
    bench.put("a", None);
    let change = bench.journal.record(bench.change(before)).unwrap().unwrap();
    bench.rollback(&change.id).unwrap();
    assert!(bench.text("a") == "old" && fs::metadata(bench.path("a")).unwrap().permissions().readonly());
}

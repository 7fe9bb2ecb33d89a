use std::fs;

use loopbell_model::{ChangeState, DiffContent, Side, Stored};
use loopbell_review::{Error, Planned, check_writable};

use crate::{Bench, carry_out, choose, conflicts, files_in, page, session, whole, write};

#[test]
fn r17_another_sessions_work_stays_and_a_conflict_writes_nothing() {
    let mut bench = Bench::new();
    bench.save("a", &page(&[]));
    bench.edit(&[("a", Some(&page(&[(5, "A")]))), ("b", Some("A"))]);
    let other_session_writes = |bench: &mut Bench, text: String| {
        bench.agent_writes(&[("a", Some(text.as_bytes()))], |change| change.origin.session = "ses_two".into());
    };
    other_session_writes(&mut bench, page(&[(5, "A"), (6, "B")]));
    let Planned::Ready(plan) = bench.journal.plan_rollback(&session(), &[]).unwrap() else { panic!() };
    assert_eq!(Vec::from_iter(plan.touched.keys()), [&"ses_one".into()]);
    bench.journal.carry_out(&plan, 2).unwrap();
    assert_eq!(bench.text("a"), page(&[(6, "B")]));

    bench.redo().unwrap();
    other_session_writes(&mut bench, page(&[(5, "B too"), (6, "B")]));
    let before = files_in(&bench.project);
    let region = bench.conflicts(&session()).remove(0).regions.remove(0);
    assert_eq!((region.line, &*region.now, &*region.written, &*region.restored), (5, "B too\n", "A\n", "5\n"));
    assert_eq!(files_in(&bench.project), before);
}

#[test]
fn r18_a_hand_edit_stays() {
    let mut bench = Bench::new();
    bench.save("a", "one\ntwo\n");
    let id = bench.edit(&[("a", Some("one\ntwo\nthree\n"))]);
    bench.save("a", "one\nby hand\nthree\n");
    bench.rollback(&id).unwrap();
    assert_eq!(bench.text("a"), "one\nby hand\n");
}

#[test]
fn a_plan_is_refused_once_a_save_or_another_rollback_has_overtaken_it() {
    let mut bench = Bench::new();
    let id = bench.edit(&[("a", Some("1")), ("b", Some("2"))]);
    let [first, second, third] = [(); 3].map(|()| bench.journal.plan_rollback(&whole(&id), &[]));
    bench.save("b", "by hand");
    assert!(matches!(carry_out(&mut bench.journal, first), Err(Error::Changed(_))));
    assert_eq!([bench.text("a"), bench.text("b")], ["1", "by hand"]);
    bench.save("b", "2");
    carry_out(&mut bench.journal, second).unwrap();
    assert!(matches!(carry_out(&mut bench.journal, third), Err(Error::Overtaken)));
}

#[test]
fn hundreds_of_files_go_back_together_or_not_at_all() {
    let mut bench = Bench::in_memory();
    let names: Vec<_> = (0..300).map(|n| format!("{}/{n}", n % 7)).collect();
    names[..200].iter().for_each(|name| bench.save(name, name));
    let old = files_in(&bench.project);
    let edits = names.iter().enumerate().map(|(n, name)| (name.as_str(), (n >= 100).then_some("new")));
    let id = bench.edit(&edits.collect::<Vec<_>>());

    let Ok(Planned::Ready(plan)) = bench.journal.plan_rollback(&whole(&id), &[]) else { panic!("no plan") };
    bench.save(&names[150], "saved meanwhile");
    let saved = files_in(&bench.project);
    assert!(matches!(bench.journal.carry_out(&plan, 2), Err(Error::Changed(path)) if path == bench.path(&names[150])));
    assert_eq!(files_in(&bench.project), saved);

    bench.save(&names[150], "new");
    bench.rollback(&id).unwrap();
    assert_eq!(files_in(&bench.project), old);
}

#[test]
fn a_file_that_has_become_a_folder_is_refused() {
    let mut bench = Bench::new();
    let id = bench.edit(&[("a", Some("1"))]);
    bench.put("a", None);
    bench.save("a/b", "by hand");
    assert!(matches!(bench.rollback(&id), Err(Error::Unreadable(_))));
}

#[test]
fn r19_only_a_file_that_this_change_created_and_nobody_touched_is_deleted() {
    let mut bench = Bench::new();
    let created = bench.edit(&[("a", Some("accepted"))]);
    let edited = bench.edit(&[("a", Some("again"))]);
    bench.rollback(&edited).unwrap();
    assert_eq!(bench.text("a"), "accepted");
    bench.save("a", "by hand");
    assert!(
        matches!(&bench.conflicts(&whole(&created))[..], [it] if it.path == bench.path("a") && it.regions.is_empty())
    );
    bench.settle(&whole(&created), &[Side::Keep]);
    assert_eq!(bench.text("a"), "by hand");
}

#[test]
fn r20_a_rollback_can_be_undone_and_so_can_a_redo_that_overwrote_a_save() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let id = bench.edit(&[("a", Some("work")), ("new/b", Some("more work"))]);
    let work = files_in(&bench.project);
    bench.rollback(&id).unwrap();
    assert!(matches!(bench.rollback(&id), Err(Error::AlreadyRolledBack(_))));
    bench.save("a", "by hand");
    let choice = choose(&conflicts(bench.journal.plan_redo(None, &[]))[0], &[Side::Restore]);
    let planned = bench.journal.plan_redo(None, &[choice]);
    let (redo, _) = carry_out(&mut bench.journal, planned).unwrap();
    assert_eq!(files_in(&bench.project), work);
    assert_eq!(bench.journal.changes(None, None, None).unwrap()[0].state, ChangeState::Applied);
    assert!(matches!(bench.redo(), Err(Error::NothingToRedo)));

    let planned = bench.journal.plan_redo(Some(&redo), &[]);
    carry_out(&mut bench.journal, planned).unwrap();
    assert_eq!((&*bench.text("a"), bench.changes()[0].state), ("by hand", ChangeState::RolledBack));
    assert!(matches!(bench.journal.plan_redo(Some(&redo), &[]), Err(Error::UnknownRollback(_))));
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
    assert!(matches!(check_writable(&[write(bench.path("b"), Some("2"), None)]), Err(Error::ReadOnly(_))));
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
    bench.tamper("CREATE TRIGGER fail BEFORE INSERT ON marks BEGIN SELECT raise(ABORT, 'no'); END");
    assert!(matches!(bench.rollback(&id), Err(Error::Database(_))));
    assert_eq!(files_in(&bench.project), edited);
    assert!(!bench.path("gone").exists());
}

#[test]
fn a_partial_accept_checks_every_file_and_can_be_rolled_back() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let writes = [write(bench.path("x/b"), None, Some("b")), write(bench.path("a"), Some("old"), Some("new"))];
    check_writable(&writes).unwrap();
    assert_eq!(fs::read_dir(&bench.project).unwrap().count(), 1);
    let change = bench.journal.apply(bench.change(vec![]), &writes).unwrap().unwrap();
    assert_eq!([bench.text("a"), bench.text("x/b")], ["new", "b"]);
    bench.rollback(&change.id).unwrap();
    assert_eq!(bench.text("a"), "old");
    bench.save("a", "by hand");
    assert!(matches!(check_writable(&writes), Err(Error::Changed(_))));
    assert!(matches!(bench.journal.apply(bench.change(vec![]), &writes), Err(Error::Changed(_))));
    assert!(!bench.path("x").exists());
}

//! Rollbacks of single hunks and files.

use loopbell_model::ChangeState::{Applied, PartlyRolledBack, RolledBack};
use loopbell_model::{ChangeId, RollbackScope};
use loopbell_review::{Error, Planned, Touched};

use crate::{Bench, carry_out, page, whole};

fn three_hunks_and_a_new_file() -> (Bench, ChangeId) {
    let mut bench = Bench::new();
    bench.save("a", &page(&[]));
    let id = bench.edit(&[("a", Some(&page(&[(1, "x"), (15, "y"), (30, "z")]))), ("b", Some("new"))]);
    (bench, id)
}

fn hunks(change: &ChangeId, hunks: &[usize]) -> RollbackScope {
    RollbackScope::Hunks { change: change.clone(), hunks: hunks.into() }
}

fn rolled_back(bench: &Bench, id: &ChangeId) -> Vec<usize> {
    let hunks = bench.journal.diff(id).unwrap().into_iter().flat_map(|file| file.hunks);
    hunks.filter(|hunk| hunk.rolled_back).map(|hunk| hunk.number).collect()
}

#[test]
fn hunks_go_one_by_one_and_any_of_those_rollbacks_can_be_undone() {
    let (mut bench, id) = three_hunks_and_a_new_file();
    let Planned::Ready(plan) = bench.journal.plan_rollback(&hunks(&id, &[2]), &[]).unwrap() else { panic!() };
    assert_eq!(plan.touched[&"ses_one".into()], [Touched { path: bench.path("a"), removed: false, lines: vec![15] }]);
    let first = bench.journal.carry_out(&plan, 2).unwrap();
    assert_eq!(bench.text("a"), page(&[(1, "x"), (30, "z")]));
    let change = bench.changes().remove(0);
    assert_eq!(
        [change.state, change.files[0].state, change.files[1].state],
        [PartlyRolledBack, PartlyRolledBack, Applied]
    );
    assert!(matches!(bench.roll_back(&hunks(&id, &[2])), Err(Error::NothingToRollBack)));
    for hunk in [0, 5] {
        assert!(matches!(bench.roll_back(&hunks(&id, &[1, hunk])), Err(Error::UnknownHunk { count: 4, .. })));
    }

    bench.save("a", &page(&[(1, "x"), (15, "mine"), (30, "z")]));
    bench.rollback(&id).unwrap();
    assert_eq!((bench.text("a"), bench.changes()[0].state), (page(&[(15, "mine")]), RolledBack));

    bench.save("a", &page(&[(16, "mine")]));
    let planned = bench.journal.plan_redo(Some(&first), &[]);
    carry_out(&mut bench.journal, planned).unwrap();
    assert_eq!(bench.text("a"), page(&[(15, "y"), (16, "mine")]));
    assert_eq!(rolled_back(&bench, &id), [1, 3, 4]);
}

#[test]
fn a_file_goes_alone() {
    let (mut bench, id) = three_hunks_and_a_new_file();
    let files = |bench: &Bench, name| RollbackScope::Files { change: id.clone(), paths: vec![bench.path(name)] };
    assert!(matches!(bench.roll_back(&files(&bench, "c")), Err(Error::UnknownFile(_))));
    assert_eq!(bench.roll_back(&files(&bench, "a")).unwrap(), [bench.path("a")]);
    assert_eq!((bench.text("a"), &*bench.text("b")), (page(&[]), "new"));
    assert_eq!(rolled_back(&bench, &id), [1, 2, 3]);
    bench.roll_back(&hunks(&id, &[4])).unwrap();
    assert_eq!((bench.changes()[0].state, bench.path("b").exists()), (RolledBack, false));
}

#[test]
fn a_redo_cannot_be_undone_once_its_work_is_rolled_back_again() {
    let (mut bench, id) = three_hunks_and_a_new_file();
    bench.roll_back(&whole(&id)).unwrap();
    let planned = bench.journal.plan_redo(None, &[]);
    let (redo, _) = carry_out(&mut bench.journal, planned).unwrap();
    bench.roll_back(&hunks(&id, &[3])).unwrap();
    assert!(matches!(bench.journal.plan_redo(Some(&redo), &[]), Err(Error::AlreadyRolledBack(_))));
}

#[test]
fn r23_a_line_that_opencode_mangled_is_a_hunk_of_its_own() {
    let mut bench = Bench::new();
    bench.put("a", Some(&[b"caf\xe9\n", page(&[]).as_bytes()].concat()));
    let edited = page(&[(30, "wanted")]);
    let id = bench.edit(&[("a", Some(&format!("caf\u{fffd}\n{edited}")))]);
    bench.roll_back(&hunks(&id, &[1])).unwrap();
    assert_eq!(std::fs::read(bench.path("a")).unwrap(), [b"caf\xe9\n", edited.as_bytes()].concat());
}

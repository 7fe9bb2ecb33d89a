use loopbell_model::{Cause, ChangeId, FileChange, Gap, GapReason, RollbackScope};
use loopbell_review::{Error, Journal, Limits};

use crate::{Bench, files_in, session, write};

const DAY: u64 = 86_400_000;

fn ids(bench: &Bench, folder: Option<&str>, session: Option<&str>, limit: Option<usize>) -> Vec<ChangeId> {
    let folder = folder.map(|name| bench.path(name));
    bench.journal.changes(folder.as_deref(), session, limit).unwrap().into_iter().map(|change| change.id).collect()
}

#[test]
fn unchanged_files_are_left_out() {
    let mut bench = Bench::new();
    bench.save("same", "x");
    bench.save("gone", "1\n2\n");
    assert_eq!(bench.agent_writes(&[("same", Some(b"x")), ("never", None)], |_| {}), None);
    let id = bench.edit(&[("same", Some("x")), ("gone", None), ("new", Some(""))]);
    let shown: Vec<_> = bench.journal.diff(&id).unwrap().iter().map(|file| (file.kind, file.deletions)).collect();
    assert_eq!(shown, [(FileChange::Deleted, 2), (FileChange::Created, 0)]);
}

#[test]
fn changes_are_found_by_folder_session_turn_and_prefix() {
    let mut bench = Bench::new();
    let [first, second, other] = [("ses_a1", "app", 1), ("ses_a1", "app/sub", 2), ("ses_a2", "apple", 3)].map(|it| {
        let mut origin = bench.change(vec![]).origin;
        (origin.session, origin.directory, origin.turn) = (it.0.into(), bench.path(it.1), it.2);
        bench.agent_writes(&[(&*it.2.to_string(), Some(b"x"))], |change| change.origin = origin).unwrap().id
    });
    assert_eq!(ids(&bench, Some("app"), None, None), [second, first.clone()]);
    assert_eq!(ids(&bench, None, Some("ses_a"), Some(1)), [other]);
    assert_eq!((bench.changes()[1].origin.turn, &*bench.changes()[1].origin.prompt), (2, "Tidy it up"));
    assert_eq!(bench.journal.versions(&first.0[..7].into()).unwrap(), [write(bench.path("1"), None, Some("x"))]);
    assert!(matches!(bench.journal.diff(&"%".into()), Err(Error::Unknown(_))));

    let turn = |session: &str, turn| RollbackScope::Turn { session: session.into(), turn };
    assert!(matches!(bench.roll_back(&turn("ses_a", None)), Err(Error::Ambiguous(_))));
    assert_eq!(bench.roll_back(&turn("ses_a1", None)).unwrap(), [bench.path("2")]);
    assert!(matches!(bench.roll_back(&turn("ses_a1", None)), Err(Error::NothingToRollBack)));
    assert_eq!(bench.roll_back(&turn("ses_a1", Some(1))).unwrap(), [bench.path("1")]);
}

#[test]
fn a_turn_has_one_gap_for_each_reason_and_a_rollback_says_so() {
    let mut bench = Bench::new();
    for (reason, name) in
        [(GapReason::NoSnapshot, None), (GapReason::EditUnseen, Some("a")), (GapReason::EditUnseen, Some("b"))]
    {
        let paths = name.map(|name| bench.path(name)).into_iter().collect();
        bench.journal.add_gap(Gap { origin: bench.change(vec![]).origin, reason, at: 1, paths }).unwrap();
    }
    let gaps = bench.journal.gaps(Some(&bench.project), None, None).unwrap();
    let listed: Vec<_> = gaps.iter().map(|gap| (gap.reason, gap.paths.len())).collect();
    assert_eq!(listed, [(GapReason::EditUnseen, 2), (GapReason::NoSnapshot, 0)]);
    assert!(matches!(bench.roll_back(&session()), Err(Error::OnlyGaps)));
    bench.edit(&[("c", Some("x"))]);
    let planned = bench.journal.plan_rollback(&session(), &[]).unwrap();
    assert!(matches!(planned, loopbell_review::Planned::Ready(plan) if plan.gaps == gaps));
}

#[test]
fn a_save_that_an_edit_wiped_comes_back() {
    let mut bench = Bench::new();
    bench.save("a", "the agent's");
    let before = vec![bench.journal.keep(&bench.path("a"), Some("the save".into()))];
    let change = loopbell_review::NewChange { cause: Cause::OverwroteSave, ..bench.change(before) };
    let change = bench.journal.record(change).unwrap().unwrap();
    assert_eq!(change.cause, Cause::OverwroteSave);
    bench.rollback(&change.id).unwrap();
    assert_eq!(bench.text("a"), "the save");
}

#[test]
fn a_reader_on_another_thread_sees_what_is_recorded() {
    let mut bench = Bench::new();
    let reader = bench.journal.reader().unwrap();
    let id = bench.edit(&[("a", Some("x\n"))]);
    assert_eq!(std::thread::spawn(move || reader.diff(&id)).join().unwrap().unwrap()[0].additions, 1);
}

#[test]
fn a_burst_of_edits_stays_near_the_cap_and_equal_contents_count_once() {
    let mut bench = Bench::new();
    bench.journal.prune(Limits { max_age_days: 14, max_bytes: 500_000 }, 1).unwrap();
    (0..20).for_each(|n| drop(bench.agent_writes(&[(&format!("same{n}"), Some(&[0; 100_000]))], |_| {})));
    assert_eq!(bench.changes().len(), 20);
    (1..20).for_each(|n| drop(bench.agent_writes(&[(&format!("other{n}"), Some(&[n; 100_000]))], |_| {})));
    assert_eq!(bench.changes().len(), 6);
}

#[test]
fn pruning_drops_the_oldest_and_frees_their_room() {
    let mut bench = Bench::new();
    let [_, _, newest] = [1, 2, 3].map(|n: u8| {
        let files = [(&*n.to_string(), Some(&*vec![n; 1_000_000]))];
        bench.agent_writes(&files, |change| change.at = u64::from(n) * 10 * DAY).unwrap().id
    });
    bench.journal.prune(Limits { max_age_days: 14, max_bytes: u64::MAX }, 30 * DAY).unwrap();
    assert_eq!(ids(&bench, None, None, None).len(), 2);
    bench.journal.prune(Limits { max_age_days: 14, max_bytes: 1_500_000 }, 30 * DAY).unwrap();
    assert_eq!(ids(&bench, None, None, None), [newest]);
    assert!(files_in(&bench.root.path().join("journal")).values().map(Vec::len).sum::<usize>() < 1_500_000);
}

#[test]
fn pruning_spares_the_copy_of_an_ask_that_waits_for_days() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    let before = bench.capture("a");
    for day in [1, 9] {
        bench.journal.prune(Limits { max_age_days: 0, max_bytes: 0 }, day * DAY).unwrap();
    }
    bench.save("a", "new");
    let change = bench.journal.record(bench.change(vec![before])).unwrap().unwrap();
    bench.rollback(&change.id).unwrap();
    assert_eq!(bench.text("a"), "old");
}

#[test]
fn a_newer_format_is_refused() {
    let bench = Bench::new();
    bench.tamper("PRAGMA user_version = 99");
    assert!(matches!(Journal::open(&bench.root.path().join("journal")), Err(Error::NewerFormat(_))));
}

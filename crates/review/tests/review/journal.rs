use loopbell_model::{ChangeId, FileChange};
use loopbell_review::{Error, Journal, Limits};

use crate::{Bench, files_in};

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
        let facts = (it.0.into(), bench.path(it.1), it.2);
        let files = [(&*it.2.to_string(), Some(&b"x"[..]))];
        bench.agent_writes(&files, |change| (change.session, change.directory, change.turn) = facts).unwrap().id
    });
    assert_eq!(ids(&bench, Some("app"), None, None), [second.clone(), first.clone()]);
    assert_eq!(ids(&bench, None, Some("ses_a"), Some(1)), [other]);
    assert_eq!(bench.journal.find(&first.0[..7]).unwrap(), first);
    assert!(matches!(bench.journal.find("%"), Err(Error::Unknown(_))));
    assert!(matches!(bench.journal.of_session("ses_a", false), Err(Error::Ambiguous(_))));

    let last_turn = bench.journal.of_session("ses_a1", true).unwrap();
    assert_eq!(last_turn, [second]);
    bench.journal.rollback(&last_turn, 4).unwrap();
    assert_eq!(bench.journal.of_session("ses_a1", true).unwrap(), []);
    assert_eq!(bench.journal.of_session("ses_a1", false).unwrap(), [first]);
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

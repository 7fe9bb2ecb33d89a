use loopbell_review::Limits;

use crate::{Bench, files_in, page, write};

fn under_trial() -> Bench {
    let mut bench = Bench::new();
    bench.save("a", &page(&[]));
    let writes = [
        write(bench.path("a"), Some(&page(&[])), Some(&page(&[(5, "tried"), (20, "tried too")]))),
        write(bench.path("new/b"), None, Some("tried")),
    ];
    assert_eq!(bench.journal.begin_trial("ask", bench.change(vec![]), &writes).unwrap().len(), 2);
    assert!(bench.journal.begin_trial("ask", bench.change(vec![]), &writes).unwrap().is_empty());
    bench
}

#[test]
fn a_trial_outlasts_a_restart_and_a_prune_and_then_leaves_no_trace() {
    let mut bench = under_trial();
    bench.journal.prune(Limits { max_age_days: 0, max_bytes: 0 }, 9).unwrap();
    bench.reopen();
    assert_eq!(bench.journal.trials().unwrap(), ["ask"]);
    assert!(bench.journal.trial_is_untouched("ask") && bench.changes().is_empty());
    assert_eq!(bench.journal.end_trial("ask", 10).unwrap().0.len(), 2);
    assert_eq!((bench.text("a"), bench.path("new").exists()), (page(&[]), false));
    assert!(bench.journal.trials().unwrap().is_empty() && !bench.journal.trial_is_untouched("ask"));
    assert!(bench.journal.end_trial("ask", 11).unwrap().0.is_empty());
}

#[test]
fn saves_made_meanwhile_win() {
    let mut bench = under_trial();
    bench.save("a", &page(&[(5, "tried"), (6, "mine"), (20, "also mine")]));
    bench.save("new/b", "mine");
    assert!(!bench.journal.trial_is_untouched("ask"));
    assert_eq!(bench.journal.end_trial("ask", 2).unwrap().0, [bench.path("a")]);
    assert_eq!((bench.text("a"), &*bench.text("new/b")), (page(&[(6, "mine"), (20, "also mine")]), "mine"));
}

#[test]
fn a_kept_trial_is_a_change_without_the_saves_made_meanwhile() {
    let mut bench = under_trial();
    bench.save("a", &page(&[(5, "tried"), (6, "mine"), (20, "tried too")]));
    let files = files_in(&bench.project);
    let change = bench.journal.keep_trial("ask", 7).unwrap().unwrap();
    assert_eq!((files_in(&bench.project), change.at, &change.origin), (files, 7, &bench.change(vec![]).origin));
    assert_eq!(bench.journal.keep_trial("ask", 8).unwrap(), None);
    bench.rollback(&change.id).unwrap();
    assert_eq!((bench.text("a"), bench.path("new").exists()), (page(&[(6, "mine")]), false));
}

#[test]
fn a_dropped_trial_stays_in_the_files() {
    let mut bench = under_trial();
    bench.journal.drop_trial("ask").unwrap();
    assert!(bench.journal.trials().unwrap().is_empty() && bench.changes().is_empty());
    assert_eq!(bench.text("new/b"), "tried");
}

#[test]
fn what_a_save_keeps_of_the_proposal_becomes_a_change() {
    let mut bench = under_trial();
    bench.save("a", &page(&[(5, "tried, then changed")]));
    assert!(bench.journal.end_trial("ask", 2).unwrap().1.is_some());
    assert_eq!(under_trial().journal.end_trial("ask", 2).unwrap().1, None);
}

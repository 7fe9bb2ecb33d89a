//! Rollbacks of files that have changed since.

use loopbell_model::Side::{Keep, Restore};
use loopbell_review::Planned;
use proptest::prelude::*;

use crate::{Bench, awkward_bytes, carry_out, choose, conflicts, page, seeded, session, whole};

/// The file after a rollback of the way from `before` to `written`; `None` for a conflict.
fn merged(before: &[u8], written: &[u8], now: &[u8]) -> Option<Vec<u8>> {
    let mut bench = Bench::in_memory();
    bench.put("a", Some(before));
    let id = bench.agent_writes(&[("a", Some(written))], |_| {}).unwrap().id;
    bench.put("a", Some(now));
    let Planned::Ready(plan) = bench.journal.plan_rollback(&whole(&id), &[]).unwrap() else { return None };
    bench.journal.carry_out(&plan, 2).unwrap();
    std::fs::read(bench.path("a")).ok()
}

#[test]
fn only_work_on_the_same_lines_is_a_conflict() {
    let cases = [
        ("the lines on both sides", "a\nb\nc\n", "a\nB\nc\n", "A\nB\nC\n", Some("A\nb\nC\n")),
        ("insertions on both sides", "b\n", "B\n", "x\nB\ny\n", Some("x\nb\ny\n")),
        ("a removal beside an edit", "a\nb\nc\n", "a\nc\n", "a\nC\n", Some("a\nb\nC\n")),
        ("undone by hand", "a\nb\n", "a\nB\n", "x\na\nb\n", Some("x\na\nb\n")),
        ("a line after an open end", "a", "A", "A\nx", Some("a\nx")),
        ("an append to an open end", "a\nb", "a\nb\nc", "a\nB\nc", Some("a\nB")),
        ("a final newline that the agent added", "a\nb", "a\nb\n", "A\nb\n", Some("A\nb")),
        ("a final newline of the user's own", "a", "a\n", "a\nx\n", Some("a\nx\n")),
        ("a switch to CRLF since", "a\nb\n", "a\nB\n", "a\r\nB\r\nx\r\n", Some("a\r\nb\r\nx\r\n")),
        ("the agent's switch to LF", "a\r\nb\r\nc\r\n", "a\nB\nc\n", "a\nB\n", Some("a\r\nb\r\n")),
        ("a line after the BOM", "\u{feff}a\n", "\u{feff}A\n", "\u{feff}x\nA\n", Some("\u{feff}x\na\n")),
        ("a BOM that the agent dropped", "\u{feff}a\nb\n", "A\nb\n", "A\nB\n", Some("\u{feff}a\nB\n")),
        ("carriage returns alone", "a\rb\r", "A\rb\r", "A\rB\r", Some("a\rB\r")),
        (
            "blocks that look alike",
            "#\nf\n}\n",
            "#\nf\n}\n#\ng\n}\n",
            "#\nf\n}\n#\nh\n}\n#\ng\n}\n",
            Some("#\nf\n}\n#\nh\n}\n"),
        ),
        (
            "blocks with more in common than not",
            "#\nf\n;\n}\n",
            "#\ng\n;\n}\n#\nf\n;\n}\n",
            "#\nh\n;\n}\n#\ng\n;\n}\n",
            Some("#\nh\n;\n}\n"),
        ),
        ("the same line", "a\n", "b\n", "c\n", None),
        ("a line amid the agent's", "a\n", "a\nb\nc\n", "a\nb\nx\nc\n", None),
        ("a line where one was removed", "a\nb\nc\n", "a\nc\n", "a\nx\nc\n", None),
        ("a removed line that is back within other work", "a\nb\nc\n", "a\nc\n", "a\nb\nC\n", None),
        ("binary", "\0\na\nb\n", "\0\nA\nb\n", "\0\nA\nB\n", None),
    ];
    for (what, before, written, now, expected) in cases {
        let result = merged(before.as_bytes(), written.as_bytes(), now.as_bytes());
        assert_eq!(result.map(|bytes| String::from_utf8(bytes).unwrap()).as_deref(), expected, "{what}");
    }
}

#[test]
fn r23_latin_1_and_utf_16_keep_their_bytes() {
    let result = merged(b"caf\xe9\nx\ny\n", "caf\u{fffd}\nX\ny\n".as_bytes(), "caf\u{fffd}\nX\nY\n".as_bytes());
    assert_eq!(result.unwrap(), b"caf\xe9\nx\nY\n");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        // Each half of U+0A0A is a line feed, to a reader of bytes.
        let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let result = merged(&wide("a\u{a0a}\r\nb\r\n"), &wide("A\r\nb\r\n"), &wide("A\r\n😀\r\n"));
        assert_eq!(result.unwrap(), wide("a\u{a0a}\r\n😀\r\n"));
    }
}

#[test]
fn one_choice_settles_the_conflicts_of_several_edits() {
    let mut bench = Bench::new();
    bench.save("a", &page(&[]));
    bench.edit(&[("a", Some(&page(&[(1, "two\nlines"), (10, "first")])))]);
    bench.edit(&[("a", Some(&page(&[(1, "two\nlines"), (10, "first"), (20, "second")])))]);
    let by_hand = page(&[(1, "two\nlines"), (10, "mine"), (20, "also mine")]);
    bench.save("a", &by_hand);
    let conflict = bench.conflicts(&session()).remove(0);
    let regions: Vec<_> = conflict.regions.iter().map(|it| (it.line, &*it.now, &*it.written, &*it.restored)).collect();
    assert_eq!(regions, [(11, "mine\n", "first\n", "10\n"), (21, "also mine\n", "second\n", "20\n")]);
    assert_eq!(conflicts(bench.journal.plan_rollback(&session(), &[choose(&conflict, &[Keep])])).len(), 1);

    bench.save("a", &by_hand.replace("also", "newly"));
    let unseen = bench.journal.plan_rollback(&session(), &[choose(&conflict, &[Keep, Restore])]);
    assert_eq!(conflicts(unseen)[0].regions[1].now, "newly mine\n");

    bench.save("a", &by_hand);
    bench.settle(&session(), &[Keep, Restore]);
    assert_eq!(bench.text("a"), page(&[(10, "mine")]));
    bench.redo().unwrap();
    assert_eq!(bench.text("a"), by_hand);
}

#[test]
fn a_file_that_was_deleted_since_is_settled_whole() {
    let mut bench = Bench::new();
    bench.save("a", "old");
    bench.edit(&[("a", Some("new"))]);
    bench.put("a", None);
    bench.settle(&session(), &[Keep]);
    assert!(!bench.path("a").exists());
    bench.redo().unwrap();
    bench.settle(&session(), &[Restore]);
    assert_eq!(bench.text("a"), "old");
}

#[test]
fn a_move_goes_back_with_the_later_work_on_its_target() {
    let mut bench = Bench::new();
    bench.save("a", &page(&[]));
    let id = bench.edit(&[("a", None), ("b", Some(&page(&[(1, "the agent's")])))]);
    assert_eq!(bench.journal.diff(&id).unwrap()[1].moved_from, Some(bench.path("a")));
    bench.save("b", &page(&[(1, "the agent's"), (2, "mine")]));
    bench.rollback(&id).unwrap();
    assert_eq!((bench.text("a"), bench.path("b").exists()), (page(&[(2, "mine")]), false));
    bench.save("a", &page(&[(2, "mine"), (9, "more")]));
    bench.redo().unwrap();
    assert_eq!(
        (bench.text("b"), bench.path("a").exists()),
        (page(&[(1, "the agent's"), (2, "mine"), (9, "more")]), false)
    );
}

#[test]
fn an_edit_is_taken_out_of_a_file_that_has_been_moved_since() {
    let mut bench = Bench::new();
    bench.save("a", &page(&[]));
    let edited = page(&[(1, "the agent's")]);
    let id = bench.edit(&[("a", Some(&edited))]);
    bench.edit(&[("a", None), ("b", Some(&edited))]);
    bench.edit(&[("b", None), ("c", Some(&page(&[(1, "the agent's"), (9, "later")])))]);
    let Planned::Ready(plan) = bench.journal.plan_rollback(&whole(&id), &[]).unwrap() else { panic!() };
    assert_eq!(plan.touched[&"ses_one".into()][0].path, bench.path("c"));
    bench.journal.carry_out(&plan, 2).unwrap();
    assert_eq!((bench.text("c"), bench.path("a").exists()), (page(&[(9, "later")]), false));
    bench.roll_back(&session()).unwrap();
    assert_eq!((bench.text("a"), bench.path("c").exists()), (page(&[]), false));
}

#[test]
fn keeping_a_file_that_was_created_and_then_moved_keeps_the_work_on_it() {
    let mut bench = Bench::new();
    bench.edit(&[("a", Some(&page(&[])))]);
    bench.edit(&[("a", None), ("b", Some(&page(&[])))]);
    bench.save("b", &page(&[(2, "mine")]));
    bench.settle(&session(), &[Keep]);
    assert_eq!(bench.text("a"), page(&[(2, "mine")]));
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The lines repeat so much that no result is the only right one, but the user's own line must stay.
    #[test]
    fn any_bytes_merge_and_come_back(
        rounds in prop::collection::vec((awkward_bytes(), awkward_bytes(), awkward_bytes(), any::<usize>()), 20),
    ) {
        let mut bench = Bench::in_memory();
        for (before, written, mut now, place) in rounds {
            bench.put("a", Some(&before));
            let Some(change) = bench.agent_writes(&[("a", Some(&written))], |_| {}) else { continue };
            now.insert(place % (now.len() + 1), b'!');
            bench.put("a", Some(&now));
            let scope = whole(&change.id);
            match bench.journal.plan_rollback(&scope, &[]).unwrap() {
                Planned::Conflicts(found) => drop(bench.settle(&scope, &vec![Keep; found[0].regions.len()])),
                ready => drop(carry_out(&mut bench.journal, Ok(ready)).unwrap()),
            }
            prop_assert!(std::fs::read(bench.path("a")).unwrap().contains(&b'!'));
            bench.redo().unwrap();
            prop_assert_eq!(std::fs::read(bench.path("a")).unwrap(), now);
        }
    }
}

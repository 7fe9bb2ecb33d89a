use std::path::Path;

use loopbell_model::{DiffContent, FileChange, Proposal, Proposed};
use loopbell_review::{Error, first_changed, pick_hunks, preview, unified};
use proptest::prelude::*;

use crate::{Bench, awkward_bytes, seeded};

fn proposal(name: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> Proposal {
    let after = after.map_or(Proposed::Deleted, |bytes| Proposed::Bytes(bytes.into()));
    Proposal { path: Path::new("/p").join(name), moved_from: None, before: before.map(Vec::from), after }
}

fn shown(proposals: &[Proposal]) -> String {
    unified(&preview(proposals), Path::new("/p"))
}

#[test]
fn hunks_are_numbered_across_files() {
    let proposals = [
        proposal("a", Some(b"x\ny"), Some(b"x\nz\n")),
        proposal("empty", None, Some(b"")),
        proposal("new\nline", Some(b"\0"), None),
    ];
    let expected = "\
diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@ #1\n x\n-y\n\\ No newline at end of file\n+z\n\
diff --git a/empty b/empty\n--- /dev/null\n+++ b/empty\n@@ -0,0 +0,0 @@ #2\n\
diff --git a/new\\nline b/new\\nline\n--- a/new\\nline\n+++ /dev/null\n@@ -0,0 +0,0 @@ #3\n\
Binary files a/new\\nline and /dev/null differ\n";
    assert_eq!(shown(&proposals), expected);
    let writes = pick_hunks(&proposals, &[2]).unwrap();
    assert!(matches!(&writes[..], [write] if write.path == proposals[1].path && write.bytes == Some(vec![])));
    assert!(matches!(pick_hunks(&proposals, &[1, 4]), Err(Error::UnknownHunk { hunk: 4, count: 3 })));
    assert!(matches!(pick_hunks(&proposals, &[0]), Err(Error::UnknownHunk { hunk: 0, .. })));
}

#[test]
fn r23_a_picked_hunk_leaves_other_bytes_alone() {
    let proposals = [proposal("a", Some(b"caf\xe9\r\nx\r\n"), Some("caf\u{fffd}\r\ny\r\n".as_bytes()))];
    assert!(matches!(preview(&proposals)[0].content, DiffContent::Text { lossy: true, .. }));
    assert_eq!(pick_hunks(&proposals, &[1]).unwrap()[0].bytes.as_deref(), Some(&b"caf\xe9\r\ny\r\n"[..]));
}

#[test]
fn half_a_move_and_an_unsure_edit_are_refused() {
    let target = Proposal { moved_from: Some("/p/a".into()), ..proposal("b", None, Some(b"x\n")) };
    let proposals = [proposal("a", Some(b"x\n"), None), target];
    for half in [1, 2] {
        assert!(matches!(pick_hunks(&proposals, &[half]), Err(Error::HalfMove { .. })));
    }
    assert_eq!(pick_hunks(&proposals, &[1, 2]).unwrap().len(), 2);
    let after = Proposed::Unsure("--- a\n+++ a\n@@ -1 +1 @@\n-x\n+y\n".into());
    let unsure = [Proposal { after, ..proposals[0].clone() }];
    assert!(shown(&unsure).ends_with("+++ b/a\n@@ -1 +1 @@ #1\n-x\n+y\n"));
    assert!(matches!(pick_hunks(&unsure, &[1]), Err(Error::Unsure(_))));
}

#[test]
fn a_change_over_very_many_lines_is_one_hunk() {
    let [before, after] = ["a\n", "b\n"].map(|line| format!("top\n{}end\n", line.repeat(260_000)));
    let proposals = [proposal("a", Some(before.as_bytes()), Some(after.as_bytes()))];
    assert!(pick_hunks(&proposals, &[1]).unwrap()[0].bytes == Some(after.into()));
}

#[test]
fn a_save_makes_an_ask_stale_but_an_unreadable_file_does_not() {
    let bench = Bench::new();
    bench.save("a", "old");
    let proposals = [
        Proposal {
            path: bench.project.clone(),
            moved_from: None,
            before: None,
            after: Proposed::Unsure(String::new()),
        },
        Proposal { path: bench.path("a"), ..proposal("", Some(b"old"), None) },
    ];
    assert_eq!((first_changed(&proposals), preview(&proposals)[0].kind), (None, FileChange::Modified));
    bench.save("a", "by hand");
    assert_eq!(first_changed(&proposals), Some(bench.path("a")));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The parts lie between long runs of unique lines, so each one that differs is a hunk.
    #[test]
    fn picked_hunks_are_exactly_those_shown(
        parts in prop::collection::vec((awkward_bytes(), "[xy\r]{0,3}\n?", any::<bool>()), 1..5),
    ) {
        let (mut before, mut after, mut expected, mut picked) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, (kept, added, take)) in parts.iter().enumerate() {
            let gap = (0..8).flat_map(|line| format!("\n{index}.{line}").into_bytes());
            let common: Vec<_> = kept.iter().copied().chain(gap).chain(*b"\n").collect();
            let (old, new) = (format!("old {index}"), format!("new {index}{added}"));
            for (file, part) in [(&mut before, &old), (&mut after, &new), (&mut expected, if *take { &new } else { &old })] {
                file.extend(b"\n".iter().chain(&common).chain(part.as_bytes()));
            }
            picked.extend(take.then_some(index + 1));
        }
        let proposals = [proposal("a", Some(&before), Some(&after))];
        prop_assert_eq!(shown(&proposals).matches("\n@@ ").count(), parts.len());
        let written = pick_hunks(&proposals, &picked).unwrap().pop().map_or(before, |write| write.bytes.unwrap());
        prop_assert_eq!(written, expected);
    }

    #[test]
    fn all_hunks_together_give_the_proposal(before in awkward_bytes(), after in awkward_bytes()) {
        let proposals = [proposal("a", Some(&before), Some(&after))];
        let all: Vec<_> = (1..=shown(&proposals).matches("\n@@ ").count()).collect();
        let written = pick_hunks(&proposals, &all).unwrap().pop().map_or(before, |write| write.bytes.unwrap());
        prop_assert_eq!(written, after);
    }
}

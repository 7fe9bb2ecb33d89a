use std::path::Path;

use loopbell_model::{DiffContent, EditedFile, FileChange, Proposal, Proposed};
use loopbell_review::{Error, first_changed, pick, preview, seal, unified, whole};
use proptest::prelude::*;

use crate::{Bench, awkward_bytes, files_in, git, page, proposal, seeded};

fn shown(proposals: &[Proposal]) -> String {
    unified(&preview(proposals, Path::new("/p")), Path::new("/p"))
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
diff --git a/empty b/empty\nnew file mode 100644\n#2\n\
diff --git \"a/new\\012line\" \"b/new\\012line\"\ndeleted file mode 100644\n\
Binary files \"a/new\\012line\" and /dev/null differ\n#3\n";
    assert_eq!(shown(&proposals), expected);
    let writes = pick(&proposals, &[2], &[]).unwrap();
    assert!(matches!(&writes[..], [write] if write.path == proposals[1].path && write.bytes == Some(vec![])));
    assert!(matches!(pick(&proposals, &[1, 4], &[]), Err(Error::UnknownHunk { hunk: 4, count: 3 })));
    assert!(matches!(pick(&proposals, &[0], &[]), Err(Error::UnknownHunk { hunk: 0, .. })));
}

#[test]
fn r23_a_picked_hunk_leaves_other_bytes_alone() {
    let proposals = [proposal("a", Some(b"caf\xe9\r\nx\r\n"), Some("caf\u{fffd}\r\ny\r\n".as_bytes()))];
    assert!(matches!(preview(&proposals, Path::new("/p"))[0].content, DiffContent::Text { lossy: true, .. }));
    assert_eq!(pick(&proposals, &[1], &[]).unwrap()[0].bytes.as_deref(), Some(&b"caf\xe9\r\ny\r\n"[..]));
}

#[test]
fn half_a_move_and_an_unsure_edit_are_refused() {
    let target = Proposal { moved_from: Some("/p/a".into()), ..proposal("b", None, Some(b"x\n")) };
    let proposals = [proposal("a", Some(b"x\n"), None), target];
    for half in [1, 2] {
        assert!(matches!(pick(&proposals, &[half], &[]), Err(Error::HalfMove { .. })));
    }
    assert_eq!(pick(&proposals, &[1, 2], &[]).unwrap().len(), 2);
    let after = Proposed::Unsure("--- a\n+++ a\n@@ -1 +1 @@\n-x\n+y\n".into());
    let unsure = [Proposal { after, ..proposals[0].clone() }];
    assert!(shown(&unsure).ends_with("+++ b/a\n@@ -1 +1 @@\n-x\n+y\n"));
    assert!(matches!(pick(&unsure, &[1], &[]), Err(Error::Unsure(_))));
    assert!(matches!(whole(&unsure), Err(Error::Unsure(_))) && seal(&unsure).is_none());
    assert_eq!(pick(&unsure, &[], &[]).unwrap(), []);
}

#[test]
fn a_change_over_very_many_lines_is_one_hunk() {
    let [before, after] = ["a\n", "b\n"].map(|line| format!("top\n{}end\n", line.repeat(510_000)));
    let proposals = [proposal("a", Some(before.as_bytes()), Some(after.as_bytes()))];
    assert!(pick(&proposals, &[1], &[]).unwrap()[0].bytes == Some(after.into()));
}

#[test]
fn a_save_makes_an_ask_stale_but_an_unreadable_file_does_not() {
    let bench = Bench::new();
    bench.save("a", "old");
    let proposals = [
        Proposal {
            path: bench.project.clone(),
            moved_from: None,
            adds: false,
            before: None,
            after: Proposed::Unsure(String::new()),
        },
        Proposal { path: bench.path("a"), ..proposal("", Some(b"old"), None) },
    ];
    assert_eq!((first_changed(&proposals), preview(&proposals, Path::new("/p"))[0].kind), (None, FileChange::Modified));
    bench.save("a", "by hand");
    assert_eq!(first_changed(&proposals), Some(bench.path("a")));
}

#[test]
fn a_seal_stands_for_the_paths_and_both_sides() {
    type Content<'a> = Option<&'a [u8]>;
    let sides: [(_, Content, Content); 5] = [
        ("a", None, Some(b"x")),
        ("b", None, Some(b"x")),
        ("a", Some(b""), Some(b"x")),
        ("a", Some(b"x"), Some(b"")),
        ("a", Some(b"x"), None),
    ];
    let seals = || sides.map(|(name, before, after)| seal(&[proposal(name, before, after)]).unwrap());
    assert_eq!(seals(), seals());
    assert_eq!(std::collections::BTreeSet::from(seals()).len(), sides.len());
}

#[test]
fn r23_an_edited_proposal_keeps_the_bytes_of_untouched_lines() {
    let before = b"\xef\xbb\xbfcaf\xe9\r\nx\r\nna\xefve\r\nmixed\nend";
    let proposals = [proposal("a", Some(before), Some("\u{feff}caf\u{fffd}\r\ny\r\nmixed\nend".as_bytes()))];
    let typed =
        |path: &str| [EditedFile { path: path.into(), text: "caf\u{fffd}\nz\nna\u{fffd}ve\nmixed\nend\nmore".into() }];
    let written = pick(&proposals, &[], &typed("/p/a")).unwrap().remove(0).bytes.unwrap();
    assert_eq!(written, b"\xef\xbb\xbfcaf\xe9\r\nz\r\nna\xefve\r\nmixed\nend\r\nmore");
    assert!(matches!(pick(&proposals, &[], &typed("/p/other")), Err(Error::UnknownFile(_))));
    assert!(matches!(pick(&[proposal("a", None, Some(b"\0"))], &[], &typed("/p/a")), Err(Error::NotText(_))));
}

#[test]
fn git_applies_the_patch() {
    let (bench, wanted) = (Bench::new(), Bench::new());
    let (old, new) = (page(&[]), page(&[(1, "first"), (7, "near"), (30, "last")]));
    let files = [
        ("hunks", Some(&*old), Some(&*new)),
        ("empty", None, Some("")),
        ("with space/é 5%", Some("a\r\nb"), Some("a\r\nc\r\n")),
        ("moved from", Some("x\n"), None),
        ("moved\u{202e}to", None, Some("x\n")),
    ];
    let mut proposals = files.map(|(name, before, after)| {
        bench.put(name, before.map(str::as_bytes));
        wanted.put(name, after.map(str::as_bytes));
        proposal(name, before.map(str::as_bytes), after.map(str::as_bytes))
    });
    proposals[4].moved_from = Some(proposals[3].path.clone());
    std::fs::write(bench.root.path().join("patch"), shown(&proposals)).unwrap();
    git(&bench.project, &["apply", "../patch"]);
    let inside = |bench: &Bench| -> Vec<_> {
        files_in(&bench.project)
            .into_iter()
            .map(|(path, bytes)| (path.strip_prefix(&bench.project).unwrap().to_owned(), bytes))
            .collect()
    };
    assert_eq!(inside(&bench), inside(&wanted));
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
        let written = pick(&proposals, &picked, &[]).unwrap().pop().map_or(before, |write| write.bytes.unwrap());
        prop_assert_eq!(written, expected);
    }

    #[test]
    fn an_editor_that_changes_only_line_endings_changes_nothing(before in awkward_bytes(), after in awkward_bytes()) {
        let proposals = [proposal("a", Some(&before), Some(&after))];
        let text = String::from_utf8_lossy(&after).replace("\r\n", "\n").replace('\r', "\n");
        let edited = [EditedFile { path: "/p/a".into(), text }];
        let written = pick(&proposals, &[], &edited).unwrap().pop().map_or(before, |write| write.bytes.unwrap());
        prop_assert_eq!(written, after);
    }

    #[test]
    fn all_hunks_together_give_the_proposal(before in awkward_bytes(), after in awkward_bytes()) {
        let proposals = [proposal("a", Some(&before), Some(&after))];
        let all: Vec<_> = (1..=shown(&proposals).matches("\n@@ ").count()).collect();
        let written = pick(&proposals, &all, &[]).unwrap().pop().map_or(before, |write| write.bytes.unwrap());
        prop_assert_eq!(written, after);
    }
}

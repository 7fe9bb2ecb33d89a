//! The expected bytes are those that real opencode writes.

use std::fs;
use std::path::Path;

use loopbell_model::{Proposal, Proposed};
use loopbell_opencode::Dialect::{self, V1, V2};
use loopbell_opencode::predict::{Intended, proposals, touched_paths, upcoming};
use proptest::prelude::*;
use serde_json::{Value, json};

const BOTH: [Dialect; 2] = [V1, V2];

fn diff(path: &Path, hunks: &str) -> String {
    format!("Index: {0}\n======\n--- {0}\n+++ {0}\n{hunks}", path.display())
}

fn patch(body: &str) -> Value {
    json!({"patchText": format!("*** Begin Patch\n{body}\n*** End Patch")})
}

fn bytes(text: &str) -> Proposed {
    Proposed::Bytes(text.into())
}

/// The prediction for a call on the file `a`, whose ask shows `hunks`.
fn predict(dialect: Dialect, before: &[u8], tool: &str, mut input: Value, hunks: &str) -> Proposed {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, before).unwrap();
    let diff = diff(&path, hunks);
    let (key, metadata) = match dialect {
        V1 => ("filePath", json!({"filepath": path, "diff": diff})),
        V2 => ("path", json!({"files": [{"file": "a", "patch": diff}]})),
    };
    input[key] = "a".into();
    let [proposal] = proposals(dialect, Some((tool, &input)), &metadata, folder.path()).try_into().unwrap();
    assert_eq!(proposal.before.as_deref(), Some(before));
    proposal.after
}

fn edit(dialect: Dialect, before: &[u8], old: &str, new: &str, hunks: &str) -> Proposed {
    predict(dialect, before, "edit", json!({"oldString": old, "newString": new}), hunks)
}

fn update(dialect: Dialect, before: &str, chunks: &str, hunks: &str) -> Proposed {
    predict(dialect, before.as_bytes(), "patch", patch(&format!("*** Update File: a\n{chunks}")), hunks)
}

#[test]
fn r11_the_indent_that_the_diff_lost_is_kept() {
    let hunks = "@@ -1,2 +1,2 @@\n a\n-  b\n+  c\n";
    assert_eq!(edit(V1, b"  a\n    b\n", "b", "c", hunks), bytes("  a\n    c\n"));
    for dialect in BOTH {
        assert_eq!(update(dialect, "  a\n    b\n", "@@\n-b\n+    c", hunks), bytes("  a\n    c\n"));
    }
}

#[test]
fn an_edit_keeps_crlf_and_a_bom_and_mangles_latin_1() {
    let (before, after) = (b"\xef\xbb\xbf\xe9\r\nb", bytes("\u{feff}\u{fffd}\r\nc\r\n"));
    let hunks = "@@ -1,2 +1,2 @@\n \u{fffd}\r\n-b\n\\ No newline at end of file\n+c\r\n";
    assert_eq!(edit(V2, before, "b", "c\n", hunks), after);
    assert_eq!(edit(V1, before, "b", "c\n", &hunks.replace('\r', "")), after);
}

#[test]
fn a_write_keeps_the_bom_but_not_crlf() {
    for dialect in BOTH {
        let hunks = "@@ -1,1 +1,1 @@\n-a\r\n+b\n";
        let after = predict(dialect, "\u{feff}a\r\n".as_bytes(), "write", json!({"content": "b\n"}), hunks);
        assert_eq!(after, bytes("\u{feff}b\n"));
    }
}

#[test]
fn a_loose_match_replaces_whole_lines_and_a_looser_one_is_unsure() {
    assert_eq!(edit(V1, b" a\n b\n", "a\nb", "c", "@@ -1,2 +1,1 @@\n- a\n- b\n+c\n"), bytes("c\n"));
    let after = edit(V1, b"a   b\n", "a b", "c", "@@ -1,1 +1,1 @@\n-a   b\n+c\n");
    assert!(matches!(after, Proposed::Unsure(diff) if diff.ends_with("+c\n")));
}

#[test]
fn replace_all_is_unsure_where_javascript_expands_a_dollar() {
    let all = |new, hunks| {
        predict(V1, b"aa\n", "edit", json!({"oldString": "a", "newString": new, "replaceAll": true}), hunks)
    };
    assert_eq!(all("$1", "@@ -1,1 +1,1 @@\n-aa\n+$1$1\n"), bytes("$1$1\n"));
    assert!(matches!(all("$$", "@@ -1,1 +1,1 @@\n-aa\n+$$\n"), Proposed::Unsure(_)));
}

#[test]
fn the_versions_read_a_patch_differently() {
    let at_end = "@@\n-x\n+y\n*** End of File";
    assert_eq!(update(V1, "x\nx\n", at_end, "@@ -1,2 +1,2 @@\n-x\n+y\n x\n"), bytes("y\nx\n"));
    assert_eq!(update(V2, "x\nx\n", at_end, "@@ -1,2 +1,2 @@\n x\n-x\n+y\n"), bytes("x\ny\n"));
    assert_eq!(update(V1, "a\n\n", "@@\n a\n\n+c", "@@ -1,2 +1,2 @@\n a\n-\n+c\n"), bytes("a\nc\n"));
    assert_eq!(update(V2, "a\n\n", "@@\n a\n\n+c", "@@ -1,2 +1,3 @@\n a\n \n+c\n"), bytes("a\n\nc\n"));
}

#[test]
fn r10_every_file_of_a_patch_is_listed_with_what_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let [added, deleted, from, to] = ["added", "deleted", "源 5%", "to"].map(|name| folder.path().join(name));
    [&added, &deleted, &from].iter().for_each(|path| fs::write(path, "x\n").unwrap());
    let input =
        patch("*** Add File: added\n+n\n*** Delete File: deleted\n*** Update File: 源 5%\n*** Move to: to\n@@\n x");
    let diffs = [diff(&added, "@@ -0,0 +1,1 @@\n+n\n"), diff(&deleted, "@@ -1,1 +0,0 @@\n-x\n"), diff(&from, "")];
    let v1 = json!({"files": [
        {"filePath": added, "type": "add", "patch": diffs[0]},
        {"filePath": deleted, "type": "delete", "patch": diffs[1]},
        {"filePath": from, "movePath": to, "type": "move", "patch": diffs[2]},
    ]});
    let v2 = json!({"files": [
        {"file": "added", "status": "added", "patch": diffs[0]},
        {"file": "deleted", "status": "deleted", "patch": diffs[1]},
        {"file": "to", "status": "modified", "patch": diffs[2]},
    ]});
    let of = |path: &Path, after| Proposal {
        path: path.into(),
        adds: false,
        moved_from: None,
        before: Some(b"x\n".into()),
        after,
    };
    let moved = Proposal { moved_from: Some(from.clone()), before: None, ..of(&to, bytes("x\n")) };
    let expected = [
        Proposal { adds: true, ..of(&added, bytes("n\n")) },
        of(&deleted, Proposed::Deleted),
        of(&from, Proposed::Deleted),
        moved,
    ];
    for (dialect, metadata) in [(V1, v1), (V2, v2)] {
        assert_eq!(proposals(dialect, Some(("patch", &input)), &metadata, folder.path()), expected);
        assert_eq!(touched_paths(dialect, "patch", &input, folder.path()), [&*added, &deleted, &from, &to]);
        let without_call = proposals(dialect, None, &metadata, folder.path());
        let unsure: Vec<_> = without_call.iter().map(|file| matches!(file.after, Proposed::Unsure(_))).collect();
        assert_eq!(unsure, [true, false, false, true]);
    }
}

#[test]
fn paths_resolve_as_each_version_does() {
    let (base, home) = (std::env::temp_dir(), std::env::home_dir().unwrap());
    let touched =
        |dialect, tool, path| touched_paths(dialect, tool, &json!({"path": path, "filePath": path}), &base.join("sub"));
    assert_eq!(touched(V2, "edit", "./../a"), [base.join("a")]);
    assert_eq!(touched(V2, "write", "~/a"), [home.join("a")]);
    assert_eq!(touched(V1, "write", "~/a"), [base.join("sub/~/a")]);
    assert!(touched(V1, "read", "a").is_empty());
}

#[test]
fn a_huge_file_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("a")).unwrap().set_len((64 << 20) + 1).unwrap();
    let metadata = json!({"files": [{"file": "a", "status": "deleted", "patch": ""}]});
    let listed = proposals(V2, None, &metadata, folder.path());
    assert!(matches!(&listed[..], [Proposal { before: None, after: Proposed::Unsure(_), .. }]));
}

fn hunks_between(old: &str, new: &str) -> String {
    similar::TextDiff::from_lines(old, new).unified_diff().to_string()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_prediction_is_sure_only_if_the_diff_agrees(
        [old, new, other] in prop::array::uniform3("((a|b|é|--|\\+\\+|@@)? ?\r?\n){0,12}a?"),
    ) {
        prop_assert_eq!(edit(V2, old.as_bytes(), "x", "y", &hunks_between(&old, &new)), bytes(&new));
        let write = |content| predict(V2, old.as_bytes(), "write", json!({"content": content}), &hunks_between(&old, &new));
        prop_assert_eq!(write(&new), bytes(&new));
        prop_assert!(other == new || matches!(write(&other), Proposed::Unsure(_)));
    }

    #[test]
    fn odd_patches_and_diffs_never_give_bytes_that_the_diff_denies(
        chunks in "((@@|@@ a|\\*\\*\\* End of File|[-+ é]?[aé ]?)\r?\n){0,8}",
        hunks in "((@@ -[0-3],[0-3] \\+[0-3],[0-3] @@|@@ -18446744073709551615 \\+1 @@|[-+ \\\\é]?a?)\n){0,5}",
    ) {
        for dialect in BOTH {
            if let Proposed::Bytes(after) = update(dialect, "a\n\n", &chunks, &hunks) {
                let count = |sign| hunks.lines().filter(|line| line.starts_with(sign)).count();
                prop_assert_eq!(after.split_inclusive(|&byte| byte == b'\n').count() + count('-'), 2 + count('+'));
            }
        }
    }
}

#[test]
fn upcoming_edits_build_on_each_other_and_what_follows_an_unknown_result_is_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let (directory, path) = (folder.path().to_owned(), folder.path().join("a"));
    fs::write(&path, "one\ntwo\n").unwrap();
    let first = Proposal { path, moved_from: None, adds: false, before: None, after: bytes("ONE\ntwo\n") };
    let calls = ["two", "absent", "ONE"].map(|old| Intended {
        dialect: V2,
        tool: "edit".into(),
        input: json!({"path": "a", "oldString": old, "newString": "new"}),
        directory: directory.clone(),
    });
    let results: Vec<_> = upcoming(&[first], calls.iter()).flatten().map(|file| file.after).collect();
    assert_eq!(results, [bytes("ONE\nnew\n"), Proposed::Unsure(String::new()), Proposed::Unsure(String::new())]);
}

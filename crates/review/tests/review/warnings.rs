use std::path::Path;

use loopbell_model::{Proposal, Proposed, Warning};
use loopbell_review::warnings;

use crate::{page, proposal};

#[test]
fn names_are_judged_from_the_project_down() {
    let cases: [(&str, &[Warning]); 11] = [
        ("src/environment.rs", &[]),
        ("src/keyboard.key.ts", &[]),
        (".env.example", &[]),
        (".github/README.md", &[]),
        (".env", &[Warning::Secrets]),
        ("api/.ENV.local", &[Warning::Secrets]),
        ("tls/server.pem", &[Warning::Secrets]),
        (".github/workflows/test.yml", &[Warning::Ci]),
        (".git/hooks/pre-commit", &[Warning::Ci]),
        ("opencode.json", &[Warning::Ci]),
        ("../app-two/a", &[Warning::OutsideProject, Warning::Secrets]),
    ];
    let root = tempfile::tempdir().unwrap();
    let project = root.path().join("secrets/app");
    std::fs::create_dir_all(&project).unwrap();
    for (name, expected) in cases {
        let file = Proposal { path: project.join(name), ..proposal("", None, Some(b"x")) };
        assert_eq!(warnings(&file, &project), expected, "{name}");
    }
    let climbing = Proposal { path: project.join("missing/../../a"), ..proposal("", None, Some(b"x")) };
    assert!(warnings(&climbing, &project).contains(&Warning::OutsideProject));
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_what_it_leads_to() {
    let bench = crate::Bench::new();
    std::os::unix::fs::symlink("../.ssh/config", bench.path("notes")).unwrap();
    let file = Proposal { path: bench.path("notes"), ..proposal("", None, Some(b"x")) };
    assert_eq!(warnings(&file, &bench.project), [Warning::OutsideProject, Warning::Secrets]);
}

#[test]
fn contents_are_judged_by_what_would_be_lost() {
    let long = page(&[]);
    let edit = |before: &[u8], after: &str| proposal("a", Some(before), Some(after.as_bytes()));
    let unsure = Proposed::Unsure(format!("@@ -1,20 +0,0 @@\n{}", "-x\n".repeat(20)));
    let cases: [(Proposal, &[Warning]); 9] = [
        (edit(long.as_bytes(), &page(&[(1, "x")])), &[]),
        (edit(b"a long line\r\n", "x\r\n"), &[]),
        (edit(b"caf\xc3\xa9\n", "caf\u{fffd}\n"), &[]),
        (edit(long.as_bytes(), "1\n2\n"), &[Warning::MostDeleted]),
        (Proposal { after: unsure, ..edit(long.as_bytes(), "") }, &[Warning::MostDeleted]),
        (edit(b"caf\xe9\nx\n", "caf\u{fffd}\ny\n"), &[Warning::Corrupts]),
        (edit(b"a\r\nb\r\n", "a\r\nc\n"), &[Warning::LineEndings]),
        (Proposal { adds: true, ..edit(b"a", "b") }, &[Warning::Overwrites]),
        (Proposal { adds: true, ..proposal("a", None, Some(b"b")) }, &[]),
    ];
    for (file, expected) in cases {
        assert_eq!(warnings(&file, Path::new("/p")), expected, "{file:?}");
    }
}

//! Changes by shell commands, from trees that git makes as it does for opencode.

use std::fs;

use loopbell_model::{Cause, Change, GapReason, RollbackScope, Snapshots};
use loopbell_review::{Error, NewChange, Planned};

use crate::{Bench, files_in, git, page, session};

impl Bench {
    fn snapshot(&self) -> String {
        git(self.root.path(), &["init", "--quiet", "--bare", "snapshots"]);
        let run = |arguments: &[&str]| {
            git(&self.project, &[&["--git-dir=../snapshots", "--work-tree=."], arguments].concat())
        };
        run(&["add", "--all"]);
        run(&["write-tree"])
    }

    /// Records a step, from time 1 to time 5, that does `work`.
    fn step(&mut self, work: impl FnOnce(&mut Self)) -> Option<Change> {
        let before = self.snapshot();
        work(self);
        self.record_trees(before, self.snapshot())
    }

    fn record_trees(&mut self, before: String, after: String) -> Option<Change> {
        let (git_dir, worktree) = (self.root.path().join("snapshots"), self.project.clone());
        let repository = files_in(&git_dir);
        let snapshots = Snapshots { git_dir, worktree, before, after, since: 1 };
        let change = self.journal.record_shell(NewChange { at: 5, ..self.change(vec![]) }, &snapshots).unwrap();
        assert!(files_in(&snapshots.git_dir) == repository, "the repository was written to");
        change
    }
}

#[test]
fn shell_changes_go_only_when_picked_by_name() {
    let mut bench = Bench::new();
    bench.put("é a", Some(b"caf\xe9\r\n"));
    bench.save("gone", "old");
    let old = files_in(&bench.project);
    let change = bench.step(|bench| {
        bench.save("é a", "new");
        bench.put("gone", None);
        bench.save("made/deep/b", "new");
        bench.edit(&[("edited", Some("x"))]);
    });
    let change = change.unwrap();
    let paths: Vec<_> = change.files.iter().map(|file| file.path.clone()).collect();
    assert_eq!(
        (change.cause, &paths),
        (Cause::Shell, &["gone", "made/deep/b", "é a"].map(|name| bench.path(name)).into())
    );

    let Planned::Ready(plan) = bench.journal.plan_rollback(&session(), &[]).unwrap() else { panic!() };
    assert_eq!((plan.paths(), &plan.left), (vec![bench.path("edited")], &paths));
    bench.journal.carry_out(&plan, 6).unwrap();
    assert!(matches!(bench.roll_back(&session()), Err(Error::OnlyShell(id)) if id == change.id));
    bench.rollback(&change.id).unwrap();
    assert_eq!((files_in(&bench.project), bench.path("made").exists()), (old, false));
}

#[test]
fn recorded_edits_are_left_out_wherever_they_fall() {
    for order in ["e", "ee", "es", "se", "ses", "ese", "seses"] {
        let mut bench = Bench::in_memory();
        bench.save("a", &page(&[]));
        let mut lines = Vec::new();
        let change = bench.step(|bench| {
            for (index, by) in order.chars().enumerate() {
                lines.push((index + 1, if by == 'e' { "edit" } else { "shell" }));
                if by == 'e' { drop(bench.edit(&[("a", Some(&page(&lines)))])) } else { bench.save("a", &page(&lines)) }
            }
        });
        assert_eq!(change.is_some(), order.contains('s'), "{order}");
        change.inspect(|change| drop(bench.rollback(&change.id).unwrap()));
        lines.retain(|line| line.1 == "edit");
        assert_eq!(bench.text("a"), page(&lines), "{order}");
    }
}

#[test]
fn line_endings_that_git_normalised_come_back_and_a_filtered_file_is_not_restored() {
    let mut bench = Bench::new();
    bench.save(".gitattributes", "* text=auto\n*.bat text eol=crlf\n*.id ident\n");
    bench.save("a", "one\r\ntwo\r\n");
    bench.save("gone.bat", "echo\r\n");
    bench.save("b.id", "$Id: 1 $\nold\n");
    let change = bench.step(|bench| {
        bench.save("a", "one\r\n");
        bench.put("gone.bat", None);
        bench.save("b.id", "$Id: 1 $\nnew\n");
    });
    let change = change.unwrap();
    assert_eq!(change.files.iter().map(|file| file.recorded).collect::<Vec<_>>(), [true, false, true]);
    assert!(matches!(bench.rollback(&change.id), Err(Error::Unrecorded(_))));
    let paths = vec![bench.path("a"), bench.path("gone.bat")];
    bench.roll_back(&RollbackScope::Files { change: change.id, paths }).unwrap();
    assert_eq!([bench.text("a"), bench.text("gone.bat")], ["one\r\ntwo\r\n", "echo\r\n"]);
}

#[test]
fn a_snapshot_that_began_as_the_projects_index_gives_the_bytes_that_were_on_disk() {
    let mut bench = Bench::new();
    git(&bench.project, &["init", "--quiet"]);
    git(&bench.project, &["config", "core.autocrlf", "true"]);
    bench.save("a", "as the index\nhas it\n");
    let change = bench.step(|bench| bench.save("a", "as the index\r\n"));
    bench.rollback(&change.unwrap().id).unwrap();
    assert_eq!(bench.text("a"), "as the index\r\nhas it\r\n");
}

#[cfg(unix)]
#[test]
fn modes_and_symlinks_come_back() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut bench = Bench::new();
    let chmod =
        |bench: &Bench, name, mode| fs::set_permissions(bench.path(name), fs::Permissions::from_mode(mode)).unwrap();
    ["tool", "key"].into_iter().for_each(|name| bench.save(name, "old"));
    chmod(&bench, "tool", 0o640);
    chmod(&bench, "key", 0o600);
    symlink("key", bench.path("link")).unwrap();
    let change = bench.step(|bench| {
        chmod(bench, "tool", 0o750);
        bench.save("key", "new");
        bench.put("link", None);
        bench.save("link", "key");
    });
    bench.rollback(&change.unwrap().id).unwrap();
    assert_eq!(
        ["tool", "key"].map(|name| fs::metadata(bench.path(name)).unwrap().permissions().mode() & 0o777),
        [0o640, 0o600]
    );
    assert!(bench.path("link").is_symlink() && bench.text("link") == "old");
}

#[test]
fn a_submodule_is_listed_as_not_recorded() {
    let mut bench = Bench::new();
    let before = bench.snapshot();
    let entry = format!("160000,{before},module");
    git(bench.root.path(), &["--git-dir=snapshots", "update-index", "--add", "--cacheinfo", &entry]);
    let after = git(bench.root.path(), &["--git-dir=snapshots", "write-tree"]);
    assert!(matches!(&bench.record_trees(before, after).unwrap().files[..], [file] if !file.recorded));
}

#[test]
fn a_lost_snapshot_and_too_many_files_are_gaps() {
    let mut bench = Bench::in_memory();
    assert_eq!(bench.record_trees(bench.snapshot(), "1".repeat(40)), None);
    assert_eq!(bench.step(|bench| (0..10_001).for_each(|n| fs::write(bench.path(&n.to_string()), "").unwrap())), None);
    let gaps = bench.journal.gaps(None, None, None).unwrap();
    let gaps: Vec<_> = gaps.iter().map(|gap| (gap.reason, gap.paths.len())).collect();
    assert_eq!(gaps, [(GapReason::TooMany, 20), (GapReason::NoSnapshot, 0)]);
}

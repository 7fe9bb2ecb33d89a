mod crash;
#[cfg(target_os = "linux")]
mod full_disk;
mod hunks;
mod journal;
#[cfg(target_os = "linux")]
mod kill;
mod merge;
mod model;
mod oracle;
mod parts;
mod rollback;
mod shell;
mod trial;
#[cfg(unix)]
mod unix;
mod warnings;
#[cfg(windows)]
mod windows;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use loopbell_model::*;
use loopbell_review::{FileWrite, Journal, NewChange, Planned, Result};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A project that is no git repository, with an awkward name, and a journal beside it.
struct Bench {
    journal: Journal,
    project: PathBuf,
    root: tempfile::TempDir,
}

impl Bench {
    fn new() -> Self {
        Self::at(tempfile::tempdir().unwrap())
    }

    /// For tests that write thousands of times, and need not wait for a disk.
    fn in_memory() -> Self {
        Self::at(tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap())
    }

    fn at(root: tempfile::TempDir) -> Self {
        let project = dunce::canonicalize(root.path()).unwrap().join("项目 100%_x");
        fs::create_dir(&project).unwrap();
        Self { journal: Journal::open(&root.path().join("journal")).unwrap(), project, root }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.project.join(name)
    }

    /// Writes or removes a file without the journal knowing.
    fn put(&self, name: &str, bytes: Option<&[u8]>) {
        let path = self.path(name);
        match bytes {
            Some(bytes) => fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap(),
            None if path.exists() => fs::remove_file(path).unwrap(),
            None => {}
        }
    }

    fn save(&self, name: &str, text: &str) {
        self.put(name, Some(text.as_bytes()));
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn capture(&mut self, name: &str) -> FileVersion {
        self.journal.capture(&self.path(name))
    }

    fn change(&self, before: Vec<FileVersion>) -> NewChange {
        NewChange { before, ..change_in(&self.project) }
    }

    fn agent_writes(&mut self, files: &[(&str, Option<&[u8]>)], adjust: impl FnOnce(&mut NewChange)) -> Option<Change> {
        let before = files.iter().map(|(name, _)| self.capture(name)).collect();
        files.iter().for_each(|(name, bytes)| self.put(name, *bytes));
        let mut change = self.change(before);
        adjust(&mut change);
        self.journal.record(change).unwrap()
    }

    fn edit(&mut self, files: &[(&str, Option<&str>)]) -> ChangeId {
        let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.map(str::as_bytes))).collect();
        self.agent_writes(&files, |_| {}).unwrap().id
    }

    fn rollback(&mut self, id: &ChangeId) -> Result<Vec<PathBuf>> {
        self.roll_back(&whole(id))
    }

    fn roll_back(&mut self, scope: &RollbackScope) -> Result<Vec<PathBuf>> {
        let planned = self.journal.plan_rollback(scope, &[]);
        Ok(carry_out(&mut self.journal, planned)?.1)
    }

    fn redo(&mut self) -> Result<Vec<PathBuf>> {
        let planned = self.journal.plan_redo(None, &[]);
        Ok(carry_out(&mut self.journal, planned)?.1)
    }

    #[track_caller]
    fn conflicts(&self, scope: &RollbackScope) -> Vec<Conflict> {
        conflicts(self.journal.plan_rollback(scope, &[]))
    }

    /// Rolls back with these sides for the only conflict.
    fn settle(&mut self, scope: &RollbackScope, sides: &[Side]) -> RollbackId {
        let planned = self.journal.plan_rollback(scope, &[choose(&self.conflicts(scope)[0], sides)]);
        carry_out(&mut self.journal, planned).unwrap().0
    }

    fn changes(&self) -> Vec<Change> {
        self.journal.changes(None, None, None).unwrap()
    }

    fn reopen(&mut self) {
        self.journal = Journal::open(&self.root.path().join("journal")).unwrap();
    }

    fn tamper(&self, sql: &str) {
        rusqlite::Connection::open(self.root.path().join("journal/journal.db")).unwrap().execute_batch(sql).unwrap();
    }
}

fn change_in(project: &Path) -> NewChange {
    let (title, prompt) = ("Tidy".into(), "Tidy it up".into());
    let origin = Origin { session: "ses_one".into(), title, directory: project.into(), turn: 1, prompt };
    NewChange { origin, cause: Cause::Edit, at: 1, before: Vec::new() }
}

fn whole(id: &ChangeId) -> RollbackScope {
    RollbackScope::Changes { ids: vec![id.clone()] }
}

fn session() -> RollbackScope {
    RollbackScope::Session { session: "ses_one".into() }
}

#[track_caller]
fn carry_out(journal: &mut Journal, planned: Result<Planned>) -> Result<(RollbackId, Vec<PathBuf>)> {
    match planned? {
        Planned::Ready(plan) => Ok((journal.carry_out(&plan, 2)?, plan.paths())),
        Planned::Conflicts(conflicts) => panic!("{conflicts:#?}"),
    }
}

#[track_caller]
fn conflicts(planned: Result<Planned>) -> Vec<Conflict> {
    match planned.unwrap() {
        Planned::Conflicts(conflicts) => conflicts,
        Planned::Ready(plan) => panic!("there is no conflict: {plan:?}"),
    }
}

fn choose(conflict: &Conflict, sides: &[Side]) -> Resolution {
    Resolution { path: conflict.path.clone(), seal: conflict.seal.clone(), sides: sides.into() }
}

fn write(path: PathBuf, expected: Option<&str>, bytes: Option<&str>) -> FileWrite {
    FileWrite { path, expected: expected.map(Vec::from), bytes: bytes.map(Vec::from), moved_from: None }
}

fn proposal(name: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> Proposal {
    let after = after.map_or(Proposed::Deleted, |bytes| Proposed::Bytes(bytes.into()));
    Proposal { path: Path::new("/p").join(name), moved_from: None, adds: false, before: before.map(Vec::from), after }
}

/// Thirty numbered lines, some of which say something else.
fn page(changed: &[(usize, &str)]) -> String {
    let line =
        |number| changed.iter().find(|it| it.0 == number).map_or(format!("{number}\n"), |it| format!("{}\n", it.1));
    (1..=30).map(line).collect()
}

/// Git with none of this machine's settings.
fn git(folder: &Path, arguments: &[&str]) -> String {
    let mut git = std::process::Command::new("git");
    git.env("GIT_CONFIG_GLOBAL", folder.join("no-settings")).env("GIT_CONFIG_NOSYSTEM", "1");
    let output = git.current_dir(folder).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// The arguments that make this program run one test alone.
fn only(test: &str) -> [&str; 3] {
    ["--exact", test, "--nocapture"]
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files_in(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() })
        .collect()
}

fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] =
        &[b"a\n", b"b\n", b"b\r\n", b"\n", b"\r", b"caf\xe9\n", b"\xef\xbb\xbf", b"end", b"@@ x #9\n"];
    prop::collection::vec(prop::sample::select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

mod crash;
mod history;
mod hunks;
mod journal;
mod rollback;
#[cfg(unix)]
mod unix;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use loopbell_model::{Change, ChangeId, FileVersion};
use loopbell_review::{Journal, NewChange};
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
        let root = tempfile::tempdir().unwrap();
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
        let directory = self.project.clone();
        NewChange { session: "ses_one".into(), title: "Tidy".into(), directory, turn: 1, at: 1, before }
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

    fn rollback(&mut self, id: &ChangeId) -> Result<Vec<PathBuf>, loopbell_review::Error> {
        self.journal.rollback(std::slice::from_ref(id), 2)
    }

    fn tamper(&self, sql: &str) {
        rusqlite::Connection::open(self.root.path().join("journal/journal.db")).unwrap().execute_batch(sql).unwrap();
    }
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

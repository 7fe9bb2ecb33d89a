//! One project's open index, and keeping it equal to the files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use loopbell_api::IndexProgress;
use loopbell_index::{Error, Index, Job, Options, Progress};
use loopbell_model::Problem;
use parking_lot::Mutex;

use super::changes::Changes;
use crate::models::Models;
use crate::paths::home_folder;
use crate::wording;

/// Names the project that a folder of the cache belongs to.
const LABEL: &str = "project.txt";
/// Watches miss a few things, such as a change to the global ignore file, so they are trusted only this long.
const TRUST: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Chore {
    CatchUp,
    Rescan,
    Summaries,
}

pub struct Project {
    pub index: Arc<Index>,
    max_file_bytes: u64,
    changes: Changes,
    /// When all files were last looked at. Whoever holds it is the one who writes.
    walked: Mutex<Option<Instant>>,
    /// The chores that are under way or wait for their turn.
    chores: AtomicUsize,
    progress: Mutex<IndexProgress>,
    problem: Mutex<Option<Problem>>,
    caught_up: AtomicBool,
    closed: AtomicBool,
}

/// A chore that is announced, and counts as under way until this is dropped.
pub struct Turn(Arc<Project>);

/// The project whose index is in this folder.
pub fn owner(folder: &Path) -> Option<PathBuf> {
    fs::read_to_string(folder.join(LABEL)).ok().map(PathBuf::from)
}

impl Project {
    pub fn open(root: &Path, folder: &Path, max_file_bytes: u64) -> Result<Self, Error> {
        let index = Index::open(root, folder, Options { max_file_bytes, home: home_folder(), ..Options::default() })?;
        if owner(folder).as_deref() != Some(root) {
            let path = folder.join(LABEL);
            fs::write(&path, root.to_string_lossy().as_bytes()).map_err(|source| Error::Io { path, source })?;
        }
        let (walked, chores, progress, problem, caught_up, closed) = Default::default();
        let (index, changes) = (Arc::new(index), Changes::new(root));
        Ok(Self { index, max_file_bytes, changes, walked, chores, progress, problem, caught_up, closed })
    }

    /// False once the user has changed the limit, or has emptied the cache.
    pub fn is_usable(&self, max_file_bytes: u64) -> bool {
        self.max_file_bytes == max_file_bytes && self.index.folder().join(LABEL).exists()
    }

    /// Set while a chore is under way.
    pub fn progress(&self) -> Option<IndexProgress> {
        (self.chores.load(Relaxed) > 0).then(|| *self.progress.lock())
    }

    /// Why the last chore failed.
    pub fn problem(&self) -> Option<Problem> {
        self.problem.lock().clone()
    }

    /// Whether it has been compared with the files since it was opened.
    pub fn has_caught_up(&self) -> bool {
        self.caught_up.load(Relaxed)
    }

    pub fn turn(self: &Arc<Self>) -> Turn {
        self.chores.fetch_add(1, Relaxed);
        Turn(Arc::clone(self))
    }

    /// Stops its chores, and returns once none writes any more.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
        drop(self.walked.lock());
    }
}

impl Turn {
    pub fn run(self, chore: Chore, cancel: &AtomicBool, models: &Models) -> Result<(), Problem> {
        let project = &self.0;
        let mut walked = project.walked.lock();
        if project.closed.load(Relaxed) {
            return Err(wording::index(Error::Cancelled));
        }
        let heed_closing = || _ = cancel.fetch_or(project.closed.load(Relaxed), Relaxed);
        let progress = |Progress { done, total }| {
            *project.progress.lock() = IndexProgress { done: done as u64, total: total as u64 };
            heed_closing();
        };
        let entering = |folder: &Path| {
            project.changes.watch(folder);
            heed_closing();
        };
        let (job, index) = (Job { cancel, progress: &progress, entering: &entering }, &project.index);
        // Taken, so that after a failure all files are looked at again.
        let last_walk = walked.take().filter(|walked| walked.elapsed() < TRUST);
        let (result, now_walked) = match (chore, project.changes.take().zip(last_walk)) {
            (Chore::Rescan, _) => (index.rescan(&job).map(drop), Instant::now()),
            (_, Some((paths, at))) if paths.is_empty() && index.is_intact() => (Ok(()), at),
            (_, Some((paths, at))) => (index.update(&paths, &job).map(drop), at),
            (_, None) => (index.refresh(&job).map(drop), Instant::now()),
        };
        let result = match result {
            Ok(()) if chore == Chore::Summaries => index.rebuild_summaries(&job).map(drop),
            result => result,
        };
        if result.is_ok() {
            *walked = Some(now_walked);
            project.caught_up.store(true, Relaxed);
            models.fill(Arc::clone(index));
        }
        let (was_cancelled, result) = (matches!(result, Err(Error::Cancelled)), result.map_err(wording::index));
        *project.problem.lock() = result.clone().err().filter(|_| !was_cancelled);
        *project.progress.lock() = IndexProgress::default();
        result
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.chores.fetch_sub(1, Relaxed);
    }
}

//! The state of the indexes, and looking after them: the same for a window, a command and an agent.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use loopbell_api::{IndexReply, IndexRequest, IndexState, IndexedProject};
use loopbell_index::{Index, Readable};
use loopbell_model::Problem;
use loopbell_settings::{create_private, real_folder};

use super::project::Chore;
use super::service::Work;
use crate::tool::Status;
use crate::wording;

impl Work<'_> {
    pub(super) fn upkeep(&self, request: IndexRequest) -> Result<IndexReply, Problem> {
        use IndexRequest::*;
        match request {
            IndexStatus | IndexAllow { .. } => {}
            IndexSwitch { directory, on: true } => self.begin(&real_folder(&directory), Chore::CatchUp)?,
            IndexSwitch { directory, on: false } => self.service.delete(&real_folder(&directory))?,
            IndexRescan { directory } => self.begin(&real_folder(&directory), Chore::Rescan)?,
            IndexSummaries { directory } => self.begin(&real_folder(&directory), Chore::Summaries)?,
            IndexFiles { directory, filter, limit } => {
                return self.files(&real_folder(&directory), &filter, limit, &|_| true);
            }
            IndexBackup { directory, to } => return self.back_up(&real_folder(&directory), to),
        }
        Ok(self.overview(&self.known_roots()))
    }

    /// The projects that are on or have an index, sorted.
    pub fn known_roots(&self) -> Vec<PathBuf> {
        let roots: BTreeSet<_> = self.settings.projects.iter().cloned().chain(self.service.indexed_roots()).collect();
        roots.into_iter().collect()
    }

    pub fn overview(&self, roots: &[PathBuf]) -> IndexReply {
        let projects = roots.iter().map(|root| self.look(root, &|_| true).project).collect();
        IndexReply::IndexStatus { projects, models: self.service.models.status() }
    }

    /// An index that is built and at rest first takes in what has changed.
    pub fn status(&self, root: &Path, readable: Readable) -> Status {
        let open = self.service.folder_of(root).exists().then(|| self.project(root).ok()).flatten();
        if open.is_some_and(|open| open.progress().is_none() && open.index.snapshot().files().next().is_some()) {
            // A failure shows as the project's problem.
            let _ = self.finish(root, Chore::CatchUp);
        }
        self.look(root, readable)
    }

    fn look(&self, root: &Path, readable: Readable) -> Status {
        let listed = |list: &[PathBuf]| list.iter().any(|folder| folder == root);
        let (directory, on, allowed) =
            (root.to_owned(), listed(&self.settings.projects), listed(&self.settings.allowed));
        let mut status = Status {
            project: IndexedProject { directory, on, allowed, ..IndexedProject::default() },
            languages: Vec::new(),
            skipped: 0,
            failures: Vec::new(),
            models: self.service.models.status(),
            allowlist: self.settings.allowed.iter().filter(|other| *other != root).cloned().collect(),
        };
        if (on || self.service.folder_of(root).exists())
            && let Err(problem) = self.fill_in(&mut status, root, readable)
        {
            (status.project.state, status.project.problem) = (IndexState::Failed, Some(problem));
        }
        status
    }

    fn fill_in(&self, status: &mut Status, root: &Path, readable: Readable) -> Result<(), Problem> {
        let (project, about) = (self.project(root)?, &mut status.project);
        let mut indexing = project.progress();
        let held = project.index.snapshot().status(readable);
        (about.files, about.chunks, about.failed) = (held.files, held.chunks, held.failed.len());
        (about.bytes, status.languages, status.skipped) = (held.index_bytes, held.languages, held.skipped.len());
        status.failures = held.failed.into_iter().map(wording::failed).collect();
        if indexing.is_none() {
            project.problem().map_or(Ok(()), Err)?;
            // Switched on in the settings file, or left unfinished by a worker that has ended.
            if about.on && !project.has_caught_up() {
                self.begin(root, Chore::CatchUp)?;
                indexing = Some(Default::default());
            }
        }
        (about.state, about.progress) = match (indexing, self.service.models.progress(root)) {
            (Some(progress), _) => (IndexState::Indexing, Some(progress)),
            (None, _) if held.updated.is_none() && !project.has_caught_up() => (IndexState::Unbuilt, None),
            (None, Some((state, progress))) => (state, Some(progress)),
            (None, None) => (IndexState::Ready, None),
        };
        Ok(())
    }

    pub fn files(&self, root: &Path, filter: &str, limit: usize, readable: Readable) -> Result<IndexReply, Problem> {
        let filter = filter.to_lowercase();
        let wanted = |path: &str| path.to_lowercase().contains(&filter) && readable(path);
        let snapshot = self.finish(root, Chore::CatchUp)?.snapshot();
        let indexed: Vec<_> = snapshot.files().map(|file| &file.path).filter(|path| wanted(path)).collect();
        let held = snapshot.status(&wanted);
        let (indexed_total, left_out_total) = (indexed.len(), held.failed.len() + held.skipped.len());
        let left_out =
            held.failed.into_iter().map(wording::failed).chain(held.skipped.into_iter().map(wording::skipped));
        Ok(IndexReply::IndexFiles {
            indexed: indexed.into_iter().take(limit).cloned().collect(),
            indexed_total,
            left_out: left_out.take(limit).collect(),
            left_out_total,
        })
    }

    pub fn back_up(&self, root: &Path, to: Option<PathBuf>) -> Result<IndexReply, Problem> {
        let folder = to.unwrap_or_else(|| self.service.folders.data.join("index-backups"));
        let folder = folder.join(jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ").to_string());
        create_private(&folder)?;
        let path = folder.join(Index::folder_name(root));
        self.with_fresh(root, |index| index.back_up(&path))?;
        Ok(IndexReply::IndexBackup { path })
    }
}

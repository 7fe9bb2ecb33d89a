use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use loopbell_syntax::Facts;
use parking_lot::RwLock;
use tantivy::{IndexWriter, Term};

use crate::catalog::{Edits, Record, State, file_id, hash};
use crate::source::Scope;
use crate::store::{FIELDS, Lock, Store, summary_document};
use crate::terms::Splitter;
use crate::update::{Reread, update};
use crate::{Changes, Error, File, Job, Result, Snapshot, Summary, WrittenSummary};

/// Takes a path, its text, and a function that says when to give up.
pub type Parser = fn(&Path, &str, &dyn Fn() -> bool) -> std::result::Result<Facts, loopbell_syntax::Error>;

#[derive(Clone, Debug)]
pub struct Options {
    pub max_file_bytes: u64,
    pub parser: Parser,
    /// The user's home folder, by its real path. What programs keep there is part of no project.
    pub home: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            max_file_bytes: 2 << 20,
            parser: |path, text, stop| loopbell_syntax::facts(path, text, stop),
            home: None,
        }
    }
}

/// The index of one project. Any number of threads and processes may have it open.
pub struct Index {
    root: PathBuf,
    pub(crate) options: Options,
    pub(crate) store: Arc<Store>,
    current: RwLock<Arc<Snapshot>>,
}

impl Index {
    /// Opens what is in `folder`, and reads nothing of the project. A store that is damaged, or of another version,
    /// is emptied, and so the next update builds it again.
    pub fn open(root: &Path, folder: &Path, options: Options) -> Result<Index> {
        let real = dunce::canonicalize(root).ok().filter(|root| root.is_dir());
        let root = real.ok_or_else(|| Error::NoProject(root.to_owned()))?;
        let store = Arc::new(Store::new(folder)?);
        let current = RwLock::new(Arc::new(Snapshot::empty(&root, &store)));
        let index = Index { root, options, store, current };
        if index.catch_up().is_err() {
            // It may only be that a commit took files away while they were being opened.
            index.lock(&Job::default())?;
        }
        Ok(index)
    }

    /// A name for a project's folder among those of others.
    pub fn folder_name(root: &Path) -> String {
        let root = dunce::canonicalize(root).unwrap_or_else(|_| root.to_owned());
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().filter(|&c| c.is_alphanumeric() || c == '-').take(32).collect();
        format!("{name}-{:016x}", hash(&[root.as_os_str().as_encoded_bytes()]))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// The state after the last update. It does not wait for one that is under way.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.current.read().clone()
    }

    /// A quick look at the store's own files. If one has been changed or deleted, any update mends that.
    pub fn is_intact(&self) -> bool {
        self.store.is_intact()
    }

    /// Looks at every file's size and times, and reads those that have changed.
    pub fn refresh(&self, job: &Job) -> Result<Changes> {
        update(self, &Scope::everything(), Reread::Changed, job)
    }

    /// [`Index::refresh`] for these files and folders, which may be gone, ignored or outside the project.
    pub fn update(&self, paths: &[PathBuf], job: &Job) -> Result<Changes> {
        update(self, &Scope::of(&self.root, paths), Reread::Changed, job)
    }

    /// Indexes every file again, those that failed too.
    pub fn rescan(&self, job: &Job) -> Result<Changes> {
        update(self, &Scope::everything(), Reread::All, job)
    }

    /// Derives every summary anew, in place of any that a model wrote.
    pub fn rebuild_summaries(&self, job: &Job) -> Result<Changes> {
        update(self, &Scope::everything(), Reread::Summarised, job)
    }

    /// Passes over the summaries of files that have changed since they were written.
    pub fn set_summaries(&self, summaries: &[WrittenSummary]) -> Result<()> {
        let lock = self.lock(&Job::default())?;
        let snapshot = self.snapshot();
        let fitting = summaries.iter().filter_map(|summary| {
            let record = snapshot.catalog.get(&summary.path)?;
            let file = record.file().filter(|file| file.hash == summary.hash && file.summary != Summary::None)?;
            Some((summary, record, file))
        });
        let fitting: Vec<_> = fitting.collect();
        if fitting.is_empty() {
            return Ok(());
        }
        let (writer, mut edits, mut splitter) = (self.store.writer(&lock, 1)?, Edits::new(), Splitter::default());
        for (summary, record, file) in fitting {
            writer.delete_term(Term::from_field_u64(FIELDS.summary_of, file_id(&file.path)));
            writer.add_document(summary_document(file, &summary.text, &mut splitter)?)?;
            let state = State::Indexed(File { summary: Summary::Written, ..file.clone() });
            edits.insert(file.path.clone(), Some(Record { state, ..record.clone() }));
        }
        self.commit(writer, edits)
    }

    /// Copies the store to a new folder, which [`Index::open`] accepts, and gives the number of bytes.
    pub fn back_up(&self, target: &Path) -> Result<u64> {
        self.store.copy_to(&self.lock(&Job::default())?, target)
    }

    /// Waits for other writers, and takes in what they committed.
    pub(crate) fn lock(&self, job: &Job) -> Result<Lock> {
        let lock = self.store.lock(job)?;
        if self.catch_up().is_err() || self.store.head().is_empty() {
            self.publish(Snapshot::empty(&self.root, &self.store));
            self.store.clear(&lock)?;
        }
        Ok(lock)
    }

    pub(crate) fn commit(&self, writer: IndexWriter, edits: Edits) -> Result<()> {
        self.store.commit(writer, self.snapshot().catalog.edited(edits))?;
        self.catch_up()
    }

    fn catch_up(&self) -> Result<()> {
        let head = self.store.head();
        if head != self.snapshot().head || !self.is_intact() {
            // tantivy panics at some damage, such as a file that is shorter than its footer.
            let loaded = catch_unwind(AssertUnwindSafe(|| self.snapshot().successor(head)));
            self.publish(loaded.map_err(|_| Error::damaged("unreadable"))??);
        }
        Ok(())
    }

    fn publish(&self, snapshot: Snapshot) {
        *self.current.write() = Arc::new(snapshot);
    }
}

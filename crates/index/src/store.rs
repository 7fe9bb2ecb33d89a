//! The index on disk: tantivy's files, and the catalog that each commit names.

mod directory;
mod documents;
mod flight;

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use foldhash::HashSet;
use parking_lot::{Mutex, MutexGuard};
use tantivy::merge_policy::LogMergePolicy;
use tantivy::{IndexSettings, IndexWriter, SegmentReader};

use crate::catalog::{Catalog, hash};
use crate::source::Stamp;
use crate::{Error, Job, Result};
use directory::Unsynced;
pub(crate) use documents::{FIELDS, Grade, Part, StoredChunk, documents, summary_document};
pub(crate) use flight::{Flights, Seat};

/// Raise the number when the schema, the terms or the facts change between releases.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");
const META: &str = "meta.json";
const CATALOG: &str = "catalog-";
const WRITER_MEMORY: usize = 48 << 20;

pub(crate) struct Store {
    folder: PathBuf,
    files: PathBuf,
    /// The files whose checksums have been found right.
    sound: Mutex<HashSet<(PathBuf, Stamp)>>,
    /// The catalog of a commit that is yet to be loaded, with its name.
    committed: Mutex<Option<(String, Catalog)>>,
}

/// The right to write, among all threads and processes. The system takes it back from one that dies.
pub(crate) struct Lock {
    _file: fs::File,
}

impl Store {
    pub fn new(folder: &Path) -> Result<Store> {
        make_private(folder)?;
        let folder = dunce::canonicalize(folder).map_err(Error::at(folder))?;
        Ok(Store { files: folder.join("store"), folder, sound: Mutex::default(), committed: Mutex::default() })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn lock(&self, job: &Job) -> Result<Lock> {
        // Caches get emptied at any time.
        make_private(&self.folder)?;
        let path = self.folder.join("lock");
        let file =
            fs::File::options().create(true).write(true).truncate(false).open(&path).map_err(Error::at(&path))?;
        loop {
            job.check()?;
            match file.try_lock() {
                Ok(()) => return Ok(Lock { _file: file }),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(4)),
                Err(TryLockError::Error(error)) => return Err(Error::at(&path)(error)),
            }
        }
    }

    /// Differs after each commit, and is empty before the first.
    pub fn head(&self) -> Vec<u8> {
        fs::read(self.files.join(META)).unwrap_or_default()
    }

    /// The last commit. It fails if any byte of it is not as it was written.
    pub fn load(&self) -> Result<(Catalog, Vec<SegmentReader>)> {
        let index = tantivy::Index::open(Unsynced::open(&self.files)?)?;
        let metas = index.load_metas()?;
        let name = metas.payload.as_deref().unwrap_or_default().replace(std::path::is_separator, "");
        if metas.schema != FIELDS.schema {
            return Err(Error::damaged("another version"));
        }
        let own = self.committed.lock().take().filter(|(own, _)| *own == name);
        let catalog = own.map_or_else(|| self.read_catalog(&name), |(_, catalog)| Ok(catalog))?;
        let (known, mut sound) = (self.sound().clone(), HashSet::default());
        for name in metas.list_segment_files() {
            // The list has files that a segment may lack. Opening the segment notices any that it needs.
            let Ok(metadata) = self.files.join(&name).metadata() else { continue };
            let file = (name, Stamp::of(&metadata));
            if !known.contains(&file) && !index.directory().validate_checksum(&file.0).map_err(Error::damaged)? {
                return Err(Error::damaged("wrong checksum"));
            }
            sound.insert(file);
        }
        let readers = metas.segments.into_iter().map(|meta| SegmentReader::open(&index.segment(meta)));
        let loaded = (catalog, readers.collect::<tantivy::Result<_>>()?);
        *self.sound() = sound;
        Ok(loaded)
    }

    fn read_catalog(&self, name: &str) -> Result<Catalog> {
        let bytes = fs::read(self.files.join(name)).map_err(Error::damaged)?;
        if name != catalog_name(&bytes) {
            return Err(Error::damaged("another version"));
        }
        Ok(postcard::from_bytes(&bytes)?)
    }

    /// Whether the files of the last load are as they were then. They are mapped, so any change shows through.
    pub fn is_intact(&self) -> bool {
        let is_unchanged = |(name, stamp): &(PathBuf, Stamp)| {
            self.files.join(name).metadata().is_ok_and(|metadata| Stamp::of(&metadata) == *stamp)
        };
        self.sound().iter().all(is_unchanged)
    }

    pub fn clear(&self, _: &Lock) -> Result<()> {
        self.sound().clear();
        match fs::remove_dir_all(&self.files) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(Error::at(&self.files)(error)),
            _ => Ok(()),
        }
    }

    pub fn writer(&self, _: &Lock, threads: usize) -> Result<IndexWriter> {
        make_private(&self.files)?;
        // A hit costs the unpacking of one block.
        let settings = IndexSettings {
            docstore_blocksize: 8 << 10,
            docstore_compress_dedicated_thread: false,
            ..IndexSettings::default()
        };
        let builder = tantivy::Index::builder().schema(FIELDS.schema.clone()).settings(settings);
        let options = tantivy::indexer::IndexWriterOptions::builder()
            .num_worker_threads(threads)
            .num_merge_threads(1)
            .memory_budget_per_thread(WRITER_MEMORY);
        let writer = builder.open_or_create(Unsynced::open(&self.files)?)?.writer_with_options(options.build())?;
        // The segments of single edits merge with each other, and leave the large ones alone.
        let mut policy = LogMergePolicy::default();
        policy.set_min_layer_size(200);
        policy.set_min_num_segments(6);
        policy.set_level_log_size(2.0);
        policy.set_del_docs_ratio_before_merge(0.4);
        writer.set_merge_policy(Box::new(policy));
        Ok(writer)
    }

    /// Publishes the documents and the catalog in one step.
    pub fn commit(&self, mut writer: IndexWriter, catalog: Catalog) -> Result<()> {
        let bytes = postcard::to_stdvec(&catalog)?;
        let name = catalog_name(&bytes);
        fs::write(self.files.join(&name), bytes).map_err(Error::at(&self.files))?;
        let mut commit = writer.prepare_commit()?;
        commit.set_payload(&name);
        commit.commit()?;
        writer.wait_merging_threads()?;
        for file in self.list() {
            if file.file_name().to_str().is_some_and(|other| other.starts_with(CATALOG) && other != name) {
                // One that is open elsewhere goes with the next commit.
                let _ = fs::remove_file(file.path());
            }
        }
        *self.committed.lock() = Some((name, catalog));
        Ok(())
    }

    pub fn size(&self) -> u64 {
        self.list().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
    }

    pub fn copy_to(&self, _: &Lock, target: &Path) -> Result<u64> {
        if target.symlink_metadata().is_ok() {
            return Err(Error::Exists(target.to_owned()));
        }
        let copy = Store::new(target)?;
        make_private(&copy.files)?;
        let copied = self.list().map(|file| fs::copy(file.path(), copy.files.join(file.file_name())));
        copied.sum::<std::io::Result<u64>>().map_err(Error::at(target))
    }

    fn sound(&self) -> MutexGuard<'_, HashSet<(PathBuf, Stamp)>> {
        self.sound.lock()
    }

    fn list(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.files).into_iter().flatten().flatten()
    }
}

/// The name is the checksum, and fits one version alone.
fn catalog_name(bytes: &[u8]) -> String {
    format!("{CATALOG}{:016x}", hash(&[VERSION.as_bytes(), bytes]))
}

/// The store holds the project's text.
fn make_private(folder: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(Error::at(folder))
}

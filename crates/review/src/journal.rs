//! The record of what agents did to files.

mod config;
mod prune;
mod rewrite;
mod trial;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use loopbell_model::{Cause, Change, FileVersion, Gap, Millis, Origin, Snapshots, Stored};

pub use config::LabelledEdit;
pub use prune::Limits;

use crate::disk::{self, Attributes, FRESH, Found};
use crate::error::{Error, Result};
use crate::history::{History, ShellWork};
use crate::store::{CAUSES, Kind, REASONS, Step, Store, describe, same_content, word};
use crate::writer::{self, Arrivals};
use crate::{FileWrite, proposal};

/// One process at a time may have a journal open. It is also its own [`History`].
pub struct Journal {
    history: History,
    /// By resolved path, from a capture until its record.
    surroundings: HashMap<PathBuf, Surroundings>,
    /// Those of the last prune.
    limits: Option<Limits>,
}

/// What an edit may change around a file, which a [`FileVersion`] cannot say.
#[derive(Default)]
struct Surroundings {
    missing_folder: Option<PathBuf>,
    /// The symlinks through which the file was named. Deleting such a path removes the link, not the file.
    links: Vec<FileVersion>,
    attributes: Attributes,
}

#[derive(Clone, Debug)]
pub struct NewChange {
    pub origin: Origin,
    pub cause: Cause,
    pub at: Millis,
    pub before: Vec<FileVersion>,
}

impl Deref for Journal {
    type Target = History;

    fn deref(&self) -> &History {
        &self.history
    }
}

impl Journal {
    /// Opens or creates the journal in `folder`, which it makes private, and takes back an interrupted write.
    pub fn open(folder: &Path) -> Result<Self> {
        let store = Store::open(folder)?;
        match writer::recover(&store) {
            // Recording must go on. The next write tries again, and reports this.
            Ok(()) | Err(Error::HalfWritten(_) | Error::DiskFull(_)) => {
                Ok(Self { history: History { store }, surroundings: HashMap::new(), limits: None })
            }
            Err(error) => Err(error),
        }
    }

    /// Saves the file as it is now, ahead of an edit.
    pub fn capture(&mut self, path: &Path) -> FileVersion {
        self.capture_as(path, disk::read)
    }

    /// Like [`Self::capture`], for bytes that were read already.
    pub fn keep(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> FileVersion {
        self.capture_as(path, |real| {
            let mode = std::fs::metadata(real).map_or(FRESH, |metadata| disk::os::mode(&metadata));
            bytes.map_or(Found::Absent, |bytes| Found::File { bytes, mode })
        })
    }

    fn capture_as(&mut self, path: &Path, read: impl FnOnce(&Path) -> Found) -> FileVersion {
        let real = disk::resolve(path);
        // Paths travel as JSON, which has no form for one that is not UTF-8.
        if real.to_str().is_none() {
            return FileVersion { path: path.into(), stored: Stored::Unrecorded };
        }
        let mut links = self.surroundings.remove(&real).unwrap_or_default().links;
        links.retain(|link| describe(&disk::read(&link.path)) == link.stored);
        if path.is_symlink() {
            links.push(self.hold(disk::resolve_folder(path), &disk::read(path)));
        }
        let (missing_folder, attributes) = (disk::missing_folder(&real), disk::os::attributes(&real));
        if missing_folder.is_some() || !links.is_empty() || !attributes.is_empty() {
            self.surroundings.insert(real.clone(), Surroundings { missing_folder, links, attributes });
        }
        let found = read(&real);
        self.hold(real, &found)
    }

    /// Records what has become of the captured files; `None` if none of them changed.
    pub fn record(&mut self, change: NewChange) -> Result<Option<Change>> {
        self.prune_if_grown(change.at)?;
        let mut files = Vec::new();
        for file in &change.before {
            let around = self.surroundings.remove(&file.path).unwrap_or_default();
            files.push((file.clone(), around.missing_folder, around.attributes));
            files.extend(around.links.into_iter().map(|link| (link, None, Vec::new())));
        }
        self.store.transaction(|| {
            let (mut steps, mut seen) = (Vec::new(), HashSet::new());
            for (FileVersion { path, stored: before }, made_folder, attributes) in files {
                self.release(&before)?;
                if seen.insert(path.clone()) {
                    let after = self.store.save(&disk::read(&path))?;
                    let attributes = (after == Stored::Absent).then_some(attributes);
                    steps.push(Step { path, before, after, made_folder, attributes });
                }
            }
            steps.retain(|step| !same_content(&step.before, &step.after));
            self.add_change(&change, &steps)
        })
    }

    /// Writes the accepted part of an edit, all or nothing, and records it as a change. `change.before` is not used.
    pub fn apply(&mut self, change: NewChange, writes: &[FileWrite]) -> Result<Option<Change>> {
        let files = proposal::rewrites(writes)?;
        writer::write(&self.store, change.at, &files, &moved(writes), |steps| self.add_change(&change, steps))
    }

    /// Records what changed during a step that ended at `change.at`, or else a gap that says why it could not.
    pub fn record_shell(&mut self, change: NewChange, snapshots: &Snapshots) -> Result<Option<Change>> {
        let work = self.shell_work(snapshots, change.at)?;
        self.record_shell_work(change, work)
    }

    /// The quick half of [`Self::record_shell`], for work that a [`History::reader`] has found.
    pub fn record_shell_work(&mut self, change: NewChange, work: ShellWork) -> Result<Option<Change>> {
        if let Some((reason, paths)) = work.gap {
            self.add_gap(Gap { origin: change.origin.clone(), reason, at: change.at, paths })?;
        }
        self.prune_if_grown(change.at)?;
        self.store.transaction(|| {
            let mut steps = Vec::new();
            for (file, made_folder) in work.files {
                let (before, after) = (self.store.save(&file.old)?, self.store.save(&file.new)?);
                steps.push(Step { path: file.path, before, after, made_folder, attributes: None });
            }
            self.add_change(&NewChange { cause: Cause::Shell, ..change }, &steps)
        })
    }

    /// A turn has one gap for each reason, with the paths of all that were added.
    pub fn add_gap(&mut self, gap: Gap) -> Result<()> {
        let reason = word(REASONS, gap.reason);
        let name = format!("{} {} {reason}", gap.origin.session, gap.origin.turn);
        self.store.transaction(|| {
            let mut paths = BTreeSet::from_iter(gap.paths);
            if let Some(known) = self.store.named(Kind::Gap, &name)? {
                paths.extend(self.store.steps(known.seq)?.into_iter().map(|step| step.path));
                self.store.remove_entry(known.seq)?;
            }
            let step = |path| Step {
                path,
                before: Stored::Unrecorded,
                after: Stored::Unrecorded,
                made_folder: None,
                attributes: None,
            };
            let steps: Vec<_> = paths.into_iter().map(step).collect();
            let (entry, _) = self.store.add_entry(Kind::Gap, Some(&name), gap.at, &steps)?;
            self.store.set_origin(entry, &gap.origin, reason)
        })
    }

    fn add_change(&self, change: &NewChange, steps: &[Step]) -> Result<Option<Change>> {
        if steps.is_empty() {
            return Ok(None);
        }
        let (entry, _) = self.store.add_entry(Kind::Change, None, change.at, steps)?;
        self.store.set_origin(entry, &change.origin, word(CAUSES, change.cause))?;
        self.store.entries("seq = ?1", [entry])?.pop().map(|entry| self.change(entry)).transpose()
    }

    /// Saves a file, and keeps the copy from being pruned until it is released.
    fn hold(&self, path: PathBuf, found: &Found) -> FileVersion {
        let held = self.store.transaction(|| {
            let stored = self.store.save(found)?;
            if let Stored::File { blob, .. } = &stored {
                let sql =
                    "INSERT INTO holds VALUES (?1, 1, NULL) ON CONFLICT DO UPDATE SET count = count + 1, since = NULL";
                self.store.execute(sql, [blob])?;
            }
            Ok(stored)
        });
        FileVersion { path, stored: held.unwrap_or(Stored::Unrecorded) }
    }

    fn release(&self, stored: &Stored) -> Result<()> {
        if let Stored::File { blob, .. } = stored {
            self.store.execute("UPDATE holds SET count = max(count - 1, 0) WHERE hash = ?1", [blob])?;
        }
        Ok(())
    }
}

/// A moved file takes its extended attributes to its new place.
fn moved(writes: &[FileWrite]) -> Arrivals {
    let arrival = |write: &FileWrite| {
        let source = disk::resolve(write.moved_from.as_ref()?);
        Some((disk::resolve(&write.path), disk::os::attributes(&source)))
    };
    writes.iter().filter(|write| write.expected.is_none()).filter_map(arrival).collect()
}

//! The record of what agents did to files.

mod prune;
mod query;
mod rollback;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use loopbell_model::{Cause, Change, ChangeId, FileVersion, Millis, Origin, Stored};
use rusqlite::params;

pub use prune::Limits;

use crate::disk::{self, FRESH, Found, LINK};
use crate::error::{Error, Result};
use crate::store::{Kind, Step, Store, describe, same_content};
use crate::{FileWrite, writer};

/// One process at a time may have a journal open.
pub struct Journal {
    store: Store,
    /// By resolved path, from a capture until its record.
    surroundings: HashMap<PathBuf, Surroundings>,
}

/// What an edit may change around a file, which a [`FileVersion`] cannot say.
#[derive(Default)]
struct Surroundings {
    missing_folder: Option<PathBuf>,
    /// The symlinks through which the file was named. Deleting such a path removes the link, not the file.
    links: Vec<FileVersion>,
}

#[derive(Clone, Debug)]
pub struct NewChange {
    pub origin: Origin,
    pub cause: Cause,
    pub at: Millis,
    pub before: Vec<FileVersion>,
}

impl Journal {
    /// Opens or creates the journal in `folder`, which it makes private, and takes back an interrupted write.
    pub fn open(folder: &Path) -> Result<Self> {
        let store = Store::open(folder)?;
        match writer::recover(&store) {
            // Recording must go on. The next write tries again, and reports this.
            Ok(()) | Err(Error::HalfWritten(_) | Error::DiskFull(_)) => {
                Ok(Self { store, surroundings: HashMap::new() })
            }
            Err(error) => Err(error),
        }
    }

    /// Saves the file as it is now, ahead of an edit.
    pub fn capture(&mut self, path: &Path) -> FileVersion {
        let real = disk::resolve(path);
        // Paths travel as JSON, which has no form for one that is not UTF-8.
        if real.to_str().is_none() {
            return FileVersion { path: path.into(), stored: Stored::Unrecorded };
        }
        let mut links = self.surroundings.remove(&real).unwrap_or_default().links;
        links.retain(|link| describe(&disk::read(&link.path)) == link.stored);
        if path.is_symlink() {
            links.push(self.hold(disk::resolve_folder(path)));
        }
        let missing_folder = disk::missing_folder(&real);
        if missing_folder.is_some() || !links.is_empty() {
            self.surroundings.insert(real.clone(), Surroundings { missing_folder, links });
        }
        self.hold(real)
    }

    /// Records what has become of the captured files; `None` if none of them changed.
    pub fn record(&mut self, change: NewChange) -> Result<Option<Change>> {
        let mut files = Vec::new();
        for file in &change.before {
            let Surroundings { missing_folder, links } = self.surroundings.remove(&file.path).unwrap_or_default();
            files.push((file.clone(), missing_folder));
            files.extend(links.into_iter().map(|link| (link, None)));
        }
        self.store.transaction(|| {
            let (mut steps, mut seen) = (Vec::new(), HashSet::new());
            for (FileVersion { path, stored: before }, made_folder) in files {
                self.release(&before)?;
                if seen.insert(path.clone()) {
                    let after = self.store.save(&disk::read(&path))?;
                    steps.push(Step { path, before, after, made_folder });
                }
            }
            steps.retain(|step| !same_content(&step.before, &step.after));
            self.add_change(&change, &steps)
        })
    }

    /// Writes the accepted part of an edit, all or nothing, and records it as a change. `change.before` is not used.
    pub fn apply(&mut self, change: NewChange, writes: &[FileWrite]) -> Result<Option<Change>> {
        let plan = || {
            let mut steps = writes.iter().map(|write| self.plan_write(write)).collect::<Result<Vec<_>>>()?;
            steps.retain(|step| !same_content(&step.before, &step.after));
            Ok(steps)
        };
        writer::write(&self.store, change.at, plan, |steps| self.add_change(&change, steps))
    }

    fn plan_write(&self, write: &FileWrite) -> Result<Step> {
        let mut path = disk::resolve(&write.path);
        let mut found = disk::read(&path);
        if !found.holds(write.expected.as_deref()) {
            return Err(Error::Changed(write.path.clone()));
        }
        if write.bytes.is_none() && write.path.is_symlink() {
            path = disk::resolve_folder(&write.path);
            found = disk::read(&path);
        }
        let mode = match found {
            Found::File { mode, .. } if mode != LINK => mode,
            _ => FRESH,
        };
        if path.to_str().is_none() {
            return Err(Error::Unrecorded(write.path.clone()));
        }
        let wanted = write.bytes.clone().map_or(Found::Absent, |bytes| Found::File { bytes, mode });
        Ok(Step { path, before: self.store.save(&found)?, after: self.store.save(&wanted)?, made_folder: None })
    }

    fn add_change(&self, change: &NewChange, steps: &[Step]) -> Result<Option<Change>> {
        if steps.is_empty() {
            return Ok(None);
        }
        let entry = self.store.add_entry(Kind::Change, change.at, steps)?;
        let directory = disk::resolve(&change.origin.directory);
        loop {
            let id = ChangeId(format!("{:08x}", fastrand::u32(..)));
            let added = self.store.execute(
                "INSERT INTO changes VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL) ON CONFLICT (id) DO NOTHING",
                params![
                    entry,
                    id.0,
                    change.origin.session.0,
                    change.origin.title,
                    directory.to_string_lossy(),
                    change.origin.turn.cast_signed()
                ],
            )?;
            if added == 1 {
                return Ok(self.changes(None, None, Some(1))?.pop());
            }
        }
    }

    /// Saves a file, and keeps the copy from being pruned until it is released.
    fn hold(&self, path: PathBuf) -> FileVersion {
        let held = self.store.transaction(|| {
            let stored = self.store.save(&disk::read(&path))?;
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

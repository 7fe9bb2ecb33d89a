//! Taking entries back. A rollback is an entry like any other, so a redo takes that one back in the same way.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use loopbell_model::{ChangeId, Millis, Stored};

use super::Journal;
use crate::error::{Error, Result};
use crate::store::{Kind, Seq, Step, same_content};
use crate::{disk, writer};

impl Journal {
    /// Takes back all of these changes or none, and gives the files that it wrote or removed.
    pub fn rollback(&mut self, ids: &[ChangeId], now: Millis) -> Result<Vec<PathBuf>> {
        let applied = |id| match self.entry_of(id)? {
            (entry, true) => Ok(entry),
            (_, false) => Err(Error::AlreadyRolledBack(id.clone())),
        };
        let entries: BTreeSet<Seq> = ids.iter().map(applied).collect::<Result<_>>()?;
        if entries.is_empty() {
            return Err(Error::NothingToRollBack);
        }
        self.revert(&entries, now, |steps| {
            let rollback = self.store.add_entry(Kind::Rollback, now, steps)?;
            for entry in &entries {
                self.store.execute("UPDATE changes SET undone_by = ?1 WHERE entry = ?2", [rollback, *entry])?;
            }
            Ok(())
        })
    }

    /// Undoes the last rollback that still stands, under the same rules.
    pub fn redo(&mut self, now: Millis) -> Result<Vec<PathBuf>> {
        let rollback = self.store.newest(Kind::Rollback)?.ok_or(Error::NothingToRedo)?;
        self.revert(&[rollback].into(), now, |_| {
            self.store.execute("UPDATE changes SET undone_by = NULL WHERE undone_by = ?1", [rollback])?;
            self.store.remove_entry(rollback)
        })
    }

    fn revert(
        &self,
        entries: &BTreeSet<Seq>,
        now: Millis,
        finish: impl FnOnce(&[Step]) -> Result<()>,
    ) -> Result<Vec<PathBuf>> {
        let history = entries.iter().rev().map(|&entry| self.store.steps(entry)).collect::<Result<Vec<_>>>()?.concat();
        let finish = |steps: &[Step]| finish(steps).map(|()| steps.iter().map(|step| step.path.clone()).collect());
        let paths = writer::write(&self.store, now, || self.plan_revert(&history), finish)?;
        writer::remove_made_folders(&history);
        Ok(paths)
    }

    /// One step for each file, from what it holds now back through `history`, which is newest first.
    fn plan_revert(&self, history: &[Step]) -> Result<Vec<Step>> {
        let mut plan = BTreeMap::new();
        for done in history {
            if [&done.before, &done.after].contains(&&Stored::Unrecorded) {
                return Err(Error::Unrecorded(done.path.clone()));
            }
            let step = match plan.entry(&done.path) {
                Entry::Occupied(step) => step.into_mut(),
                Entry::Vacant(slot) => {
                    let now = self.store.save(&disk::read(&done.path))?;
                    slot.insert(Step { path: done.path.clone(), before: now.clone(), after: now, made_folder: None })
                }
            };
            if !same_content(&step.after, &done.after) {
                return Err(Error::Changed(done.path.clone()));
            }
            step.after = taken_back(done, &step.after);
        }
        Ok(plan.into_values().filter(|step| step.before != step.after).collect())
    }
}

/// The file from before `done`. A mode that the user has set since stays, unless `done` itself changed the mode.
fn taken_back(done: &Step, now: &Stored) -> Stored {
    match (&done.before, &done.after, now) {
        (Stored::File { blob, mode: old }, Stored::File { mode: new, .. }, Stored::File { mode, .. }) if old == new => {
            Stored::File { blob: blob.clone(), mode: *mode }
        }
        _ => done.before.clone(),
    }
}

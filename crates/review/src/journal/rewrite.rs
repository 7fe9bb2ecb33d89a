//! Carries out a rollback or a redo. Each is an entry like any other, so each can be taken back in the same way.

use loopbell_model::{Millis, RollbackId};
use rusqlite::params;

use super::Journal;
use crate::error::{Error, Result};
use crate::history::Plan;
use crate::writer;

impl Journal {
    /// Writes all of the plan's files or none, and gives the id by which that can be undone.
    pub fn carry_out(&mut self, plan: &Plan, now: Millis) -> Result<RollbackId> {
        let store = &self.store;
        if store.last_rewrite()? != plan.follows {
            return Err(Error::Overtaken);
        }
        let id = writer::write(store, now, &plan.files, &writer::returning(&plan.steps), |steps| {
            let (rewrite, id) = store.add_entry(plan.kind, None, now, steps)?;
            if let Some(undone) = plan.undoes {
                store.execute("UPDATE entries SET kind = 'spent' WHERE seq = ?1", [undone])?;
                store.execute("DELETE FROM marks WHERE rewrite = ?1", [undone])?;
            }
            for mark in &plan.marks {
                // The change may have been pruned since the plan was made.
                let sql = "INSERT INTO marks SELECT seq, ?2, ?3, ?4, ?5 FROM entries WHERE seq = ?1";
                store.execute(sql, params![mark.entry, mark.file, mark.hunk, mark.hunks, rewrite])?;
            }
            Ok(RollbackId(id))
        })?;
        writer::remove_made_folders(&plan.steps);
        Ok(id)
    }
}

//! "Try it": a proposal that is in the real files until it is kept or taken back. A trial outlasts the process.

use std::path::PathBuf;

use loopbell_model::{Change, Millis};

use super::{Journal, NewChange, moved};
use crate::disk::{self, Found};
use crate::error::Result;
use crate::revert::Revert;
use crate::store::{CAUSES, Kind, Step, describe, meaning, same_content, word};
use crate::{FileWrite, proposal, writer};

impl Journal {
    /// Writes the proposal, all or nothing, and gives the files. A trial that is under way stays as it is.
    pub fn begin_trial(&mut self, key: &str, change: NewChange, writes: &[FileWrite]) -> Result<Vec<PathBuf>> {
        if self.store.named(Kind::Trial, key)?.is_some() {
            return Ok(Vec::new());
        }
        writer::write(&self.store, change.at, &proposal::rewrites(writes)?, &moved(writes), |steps| {
            let (entry, _) = self.store.add_entry(Kind::Trial, Some(key), change.at, steps)?;
            self.store.set_origin(entry, &change.origin, word(CAUSES, change.cause))?;
            Ok(paths(steps))
        })
    }

    /// Whether there is such a trial, and its files hold exactly the proposal.
    pub fn trial_is_untouched(&self, key: &str) -> bool {
        let Ok(Some(trial)) = self.store.named(Kind::Trial, key) else { return false };
        let holds = |step: &Step| same_content(&describe(&disk::read(&step.path)), &step.after);
        self.store.steps(trial.seq).is_ok_and(|steps| steps.iter().all(holds))
    }

    /// Takes the proposal out again, and gives the files that it wrote. Whatever was saved meanwhile stays.
    /// If that keeps some of the proposal in, the trial becomes a change, whose rollback shows the conflict.
    pub fn end_trial(&mut self, key: &str, now: Millis) -> Result<(Vec<PathBuf>, Option<Change>)> {
        let Some(trial) = self.store.named(Kind::Trial, key)? else { return Ok((Vec::new(), None)) };
        let mut tried = self.store.steps(trial.seq)?;
        tried.retain(|step| disk::read(&step.path) != Found::Unreadable);
        let mut revert = Revert::default();
        revert.take_out(&tried.iter().map(|step| self.store.load_step(step)).collect::<Result<Vec<_>>>()?)?;
        let left = revert.has_clash().then(|| NewChange {
            origin: trial.origin,
            cause: meaning(CAUSES, &trial.cause),
            at: now,
            before: vec![],
        });
        let written =
            writer::write(&self.store, now, &revert.keeping_later_work(), &writer::returning(&tried), |steps| {
                self.store.remove_entry(trial.seq)?;
                self.store.add_entry(Kind::Spent, None, now, steps)?;
                Ok((paths(steps), left.map_or(Ok(None), |change| self.add_change(&change, &tried))?))
            })?;
        writer::remove_made_folders(&tried);
        Ok(written)
    }

    /// Turns the trial into a change, and touches no file.
    pub fn keep_trial(&mut self, key: &str, now: Millis) -> Result<Option<Change>> {
        let Some(trial) = self.store.named(Kind::Trial, key)? else { return Ok(None) };
        let change = NewChange { origin: trial.origin, cause: meaning(CAUSES, &trial.cause), at: now, before: vec![] };
        self.store.durably(|| {
            let steps = self.store.steps(trial.seq)?;
            self.store.remove_entry(trial.seq)?;
            self.add_change(&change, &steps)
        })
    }

    /// Forgets the trial, and touches no file.
    pub fn drop_trial(&mut self, key: &str) -> Result<()> {
        let sql = "DELETE FROM entries WHERE kind = 'trial' AND name = ?1";
        self.store.durably(|| self.store.execute(sql, [key]).map(drop))
    }

    /// The keys of the trials that are under way, newest first, which is the order to end them in.
    pub fn trials(&self) -> Result<Vec<String>> {
        Ok(self.store.entries("kind = 'trial' ORDER BY seq DESC", [])?.into_iter().map(|trial| trial.name).collect())
    }
}

fn paths(steps: &[Step]) -> Vec<PathBuf> {
    steps.iter().map(|step| step.path.clone()).collect()
}

//! Reading the journal.

use std::path::Path;

use loopbell_model::{
    Change, ChangeId, ChangeState, ChangedFile, DiffContent, FileChange, FileDiff, SessionId, Stored,
};
use rusqlite::params;

use super::Journal;
use crate::error::{Error, Result};
use crate::store::{Seq, Step};
use crate::{disk, hunks};

impl Journal {
    /// Newest first. `directory` takes in the folders below it, and `session` is an id or the start of one.
    pub fn changes(
        &self,
        directory: Option<&Path>,
        session: Option<&str>,
        limit: Option<usize>,
    ) -> Result<Vec<Change>> {
        let sql = "SELECT entry, id, session, title, directory, undone_by, at FROM changes JOIN entries ON seq = entry
                   WHERE instr(directory || ?1, ?2) = 1 AND instr(session, ?3) = 1 ORDER BY entry DESC LIMIT ?4";
        let folder = directory.map(|folder| disk::resolve(folder).join("")).unwrap_or_default();
        let limit = limit.and_then(|limit| i64::try_from(limit).ok()).unwrap_or(-1);
        let params = params![std::path::MAIN_SEPARATOR_STR, folder.to_string_lossy(), session.unwrap_or(""), limit];
        let changes = self.store.rows(sql, params, |row| {
            let change = Change {
                id: ChangeId(row.get(1)?),
                origin: loopbell_model::Origin {
                    session: SessionId(row.get(2)?),
                    title: row.get(3)?,
                    directory: row.get::<_, String>(4)?.into(),
                    turn: 0,
                    prompt: String::new(),
                },
                cause: loopbell_model::Cause::Edit,
                state: row.get::<_, Option<Seq>>(5)?.map_or(ChangeState::Applied, |_| ChangeState::RolledBack),
                at: row.get::<_, i64>(6)?.cast_unsigned(),
                files: Vec::new(),
            };
            Ok((row.get(0)?, change))
        })?;
        let with_files = |(entry, change)| {
            let steps = self.store.steps(entry)?.into_iter();
            Ok(Change {
                files: steps
                    .map(|step| ChangedFile {
                        kind: kind(&step),
                        path: step.path,
                        state: ChangeState::Applied,
                        recorded: true,
                    })
                    .collect(),
                ..change
            })
        };
        changes.into_iter().map(with_files).collect()
    }

    pub fn directory_of(&self, id: &ChangeId) -> Result<std::path::PathBuf> {
        let found =
            self.store.rows("SELECT directory FROM changes WHERE id = ?1", [&id.0], |row| row.get::<_, String>(0))?;
        found.into_iter().next().map(Into::into).ok_or_else(|| Error::Unknown(id.to_string()))
    }

    pub fn find(&self, id_or_prefix: &str) -> Result<ChangeId> {
        self.complete("id", id_or_prefix).map(ChangeId)
    }

    /// The session's changes that are still applied, newest first. The last turn is the last one that changed
    /// anything, even once it is rolled back, so asking twice never reaches an earlier turn.
    pub fn of_session(&self, session_or_prefix: &str, last_turn_only: bool) -> Result<Vec<ChangeId>> {
        let sql = "SELECT id FROM changes WHERE session = ?1 AND undone_by IS NULL
                   AND (NOT ?2 OR turn = (SELECT max(turn) FROM changes WHERE session = ?1)) ORDER BY entry DESC";
        let session = self.complete("session", session_or_prefix)?;
        self.store.rows(sql, params![session, last_turn_only], |row| row.get(0).map(ChangeId))
    }

    /// A file that was not recorded is opaque, with 0 for each size that is not known.
    pub fn diff(&self, id: &ChangeId) -> Result<Vec<FileDiff>> {
        let diff = |step: &Step| {
            let load = |stored: &Stored| match stored {
                Stored::Unrecorded => Ok(Vec::new()),
                _ => self.store.load(&step.path, stored).map(Option::unwrap_or_default),
            };
            let (before, after) = (load(&step.before)?, load(&step.after)?);
            let content = if [&step.before, &step.after].contains(&&Stored::Unrecorded) {
                DiffContent::Opaque { before_size: before.len() as u64, after_size: after.len() as u64 }
            } else {
                hunks::content(&before, &after)
            };
            Ok(hunks::file_diff(&step.path, kind(step), content))
        };
        self.store.steps(self.entry_of(id)?.0)?.iter().map(diff).collect()
    }

    /// The change's entry, and whether it is still applied.
    pub(super) fn entry_of(&self, id: &ChangeId) -> Result<(Seq, bool)> {
        let sql = "SELECT entry, undone_by IS NULL FROM changes WHERE id = ?1";
        let mut rows = self.store.rows(sql, [&id.0], |row| Ok((row.get(0)?, row.get(1)?)))?;
        rows.pop().ok_or_else(|| Error::Unknown(id.0.clone()))
    }

    /// The value of `column` that is `prefix`, or else the only one that starts with it.
    fn complete(&self, column: &'static str, prefix: &str) -> Result<String> {
        let sql = format!(
            "SELECT DISTINCT {column} FROM changes WHERE ?1 != '' AND instr({column}, ?1) = 1 ORDER BY 1 LIMIT 2"
        );
        match &self.store.rows(&sql, [prefix], |row| row.get::<_, String>(0))?[..] {
            [] => Err(Error::Unknown(prefix.into())),
            [first, rest @ ..] if rest.is_empty() || first == prefix => Ok(first.clone()),
            _ => Err(Error::Ambiguous(prefix.into())),
        }
    }
}

fn kind(step: &Step) -> FileChange {
    hunks::kind(step.before != Stored::Absent, step.after != Stored::Absent)
}

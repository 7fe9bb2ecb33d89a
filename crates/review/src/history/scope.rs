//! Which parts of which changes a rollback is about.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use loopbell_model::{Cause, ChangeId, ChangeState, Gap, Millis, RollbackScope, SessionId};
use rusqlite::params;

use super::History;
use crate::disk;
use crate::error::{Error, Result};
use crate::store::{Entry, Kind};

/// By a file's place in its change, the hunks from 0, or `None` for all that are still applied.
pub type Parts = BTreeMap<usize, Option<BTreeSet<usize>>>;

#[derive(Default)]
pub struct Selection {
    /// Newest first. `None` picks every file.
    pub picks: Vec<(Entry, Option<Parts>)>,
    /// Changes by shell commands that are left alone, with their files.
    pub left: Vec<(ChangeId, Vec<PathBuf>)>,
    pub gaps: Vec<Gap>,
}

impl History {
    pub(super) fn select(&self, scope: &RollbackScope) -> Result<Selection> {
        let picks = match scope {
            RollbackScope::Hunks { change, hunks } => vec![(self.find(change)?, Some(self.hunks_of(change, hunks)?))],
            RollbackScope::Files { change, paths } => vec![(self.find(change)?, Some(self.files_of(change, paths)?))],
            RollbackScope::Changes { ids } => {
                let named = ids.iter().map(|id| self.find(id).map(|entry| (entry.seq, entry)));
                named.collect::<Result<BTreeMap<_, _>>>()?.into_values().rev().map(|entry| (entry, None)).collect()
            }
            RollbackScope::Turn { session, turn } => {
                let session = self.session(session)?;
                return self.work_of(&session, Some(turn.map_or_else(|| self.last_turn(&session), Ok)?));
            }
            RollbackScope::Session { session } => return self.work_of(&self.session(session)?, None),
        };
        for (entry, _) in &picks {
            if self.change(entry.clone())?.state == ChangeState::RolledBack {
                return Err(Error::AlreadyRolledBack(ChangeId(entry.name.clone())));
            }
        }
        Ok(Selection { picks, ..Selection::default() })
    }

    fn hunks_of(&self, change: &ChangeId, numbers: &[usize]) -> Result<Parts> {
        let files = self.diff(change)?;
        let places = files.iter().enumerate().flat_map(|(at, file)| (0..file.hunks.len()).map(move |hunk| (at, hunk)));
        let places: Vec<_> = places.collect();
        let mut parts = Parts::new();
        for &hunk in numbers {
            let place = places.get(hunk.wrapping_sub(1)).ok_or(Error::UnknownHunk { hunk, count: places.len() })?;
            parts.entry(place.0).or_default().get_or_insert_default().insert(place.1);
        }
        Ok(parts)
    }

    fn files_of(&self, change: &ChangeId, paths: &[PathBuf]) -> Result<Parts> {
        let steps = self.store.steps(self.find(change)?.seq)?;
        let places: BTreeMap<_, _> = steps.into_iter().map(|step| step.path).zip(0..).collect();
        let part = |path: &PathBuf| {
            let place = [disk::resolve_folder(path), disk::resolve(path)].iter().find_map(|real| places.get(real));
            place.or(places.get(path)).map(|place| (*place, None)).ok_or_else(|| Error::UnknownFile(path.clone()))
        };
        paths.iter().map(part).collect()
    }

    fn work_of(&self, session: &str, turn: Option<Millis>) -> Result<Selection> {
        let sql = "+kind IN ('change', 'gap') AND session = ?1 AND (?2 IS NULL OR turn = ?2) ORDER BY seq DESC";
        let mut selection = Selection::default();
        for entry in self.store.entries(sql, params![session, turn.map(Millis::cast_signed)])? {
            if entry.kind == Kind::Gap {
                selection.gaps.push(self.gap(entry)?);
                continue;
            }
            let change = self.change(entry.clone())?;
            if change.cause != Cause::Shell {
                selection.picks.push((entry, None));
            } else if change.state != ChangeState::RolledBack {
                let applied = change.files.into_iter().filter(|file| file.state != ChangeState::RolledBack);
                selection.left.push((change.id, applied.map(|file| file.path).collect()));
            }
        }
        Ok(selection)
    }

    /// The last turn that changed a file, even once it is rolled back, so asking twice never reaches an earlier one.
    fn last_turn(&self, session: &str) -> Result<Millis> {
        let sql = "SELECT turn FROM entries WHERE kind IN ('change', 'gap') AND session = ?1
                   ORDER BY cause = 'no_snapshot', turn DESC LIMIT 1";
        let turn = self.store.rows(sql, [session], |row| row.get::<_, i64>(0))?.pop();
        turn.map(i64::cast_unsigned).ok_or_else(|| Error::Unknown(session.into()))
    }

    /// The session with this id, or else the only one whose id starts so.
    fn session(&self, prefix: &SessionId) -> Result<String> {
        let sql = "SELECT DISTINCT session FROM entries
                   WHERE kind IN ('change', 'gap') AND ?1 != '' AND instr(session, ?1) = 1 ORDER BY 1 LIMIT 2";
        match &self.store.rows(sql, [&prefix.0], |row| row.get::<_, String>(0))?[..] {
            [] => Err(Error::Unknown(prefix.0.clone())),
            [first, rest @ ..] if rest.is_empty() || *first == prefix.0 => Ok(first.clone()),
            _ => Err(Error::Ambiguous(prefix.0.clone())),
        }
    }
}

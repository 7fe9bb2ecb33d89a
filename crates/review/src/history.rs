//! Reading the journal.

mod plan;
mod renames;
mod scope;
mod shell;
mod snapshot;

use std::path::{Path, PathBuf};

use loopbell_model::*;
use rusqlite::params;

pub use plan::{Plan, Planned, Touched};
pub use shell::ShellWork;

use crate::disk::{self, Found};
use crate::error::{Error, Result};
use crate::hunks::{self, Hunks};
use crate::store::{CAUSES, Entry, Mark, REASONS, Step, Store, meaning};
use crate::{FileWrite, moves};

/// What a journal holds. Wherever an id or a session is asked for, the start of one will do.
pub struct History {
    pub(crate) store: Store,
}

impl History {
    /// A view for another thread, where a long diff or merge holds up no recording.
    pub fn reader(&self) -> Result<Self> {
        Ok(Self { store: self.store.reader()? })
    }

    /// Newest first. `directory` takes in the folders below it.
    pub fn changes(
        &self,
        directory: Option<&Path>,
        session: Option<&str>,
        limit: Option<usize>,
    ) -> Result<Vec<Change>> {
        self.listed("change", directory, session, limit)?.into_iter().map(|entry| self.change(entry)).collect()
    }

    /// As [`Self::changes`].
    pub fn gaps(&self, directory: Option<&Path>, session: Option<&str>, limit: Option<usize>) -> Result<Vec<Gap>> {
        self.listed("gap", directory, session, limit)?.into_iter().map(|entry| self.gap(entry)).collect()
    }

    fn listed(
        &self,
        kind: &str,
        directory: Option<&Path>,
        session: Option<&str>,
        limit: Option<usize>,
    ) -> Result<Vec<Entry>> {
        // The plus sign has the table read from its end, so that a limit saves work.
        let sql = "+kind = ?1 AND instr(directory || ?2, ?3) = 1 AND instr(session, ?4) = 1 ORDER BY seq DESC LIMIT ?5";
        let folder = directory.map(|folder| disk::resolve(folder).join("")).unwrap_or_default();
        let limit = limit.and_then(|limit| i64::try_from(limit).ok()).unwrap_or(-1);
        let (separator, session) = (std::path::MAIN_SEPARATOR_STR, session.unwrap_or(""));
        self.store.entries(sql, params![kind, separator, folder.to_string_lossy(), session, limit])
    }

    pub(crate) fn change(&self, entry: Entry) -> Result<Change> {
        let undone = self.store.undone(entry.seq)?;
        let file = |(index, step): (usize, Step)| ChangedFile {
            kind: kind(&step),
            state: state(marks_on(&undone, index)),
            recorded: step.is_recorded(),
            path: step.path,
        };
        let files: Vec<_> = self.store.steps(entry.seq)?.into_iter().enumerate().map(file).collect();
        let mixed = |a, b| if a == b { a } else { ChangeState::PartlyRolledBack };
        let state = files.iter().map(|file| file.state).reduce(mixed).unwrap_or(ChangeState::Applied);
        let cause = meaning(CAUSES, &entry.cause);
        Ok(Change { id: ChangeId(entry.name), origin: entry.origin, cause, state, at: entry.at, files })
    }

    fn gap(&self, entry: Entry) -> Result<Gap> {
        let paths = self.store.steps(entry.seq)?.into_iter().map(|step| step.path).collect();
        Ok(Gap { reason: meaning(REASONS, &entry.cause), origin: entry.origin, at: entry.at, paths })
    }

    pub fn directory_of(&self, id: &ChangeId) -> Result<PathBuf> {
        Ok(self.find(id)?.origin.directory)
    }

    /// A file that was not recorded is opaque, with 0 for each size that is not known, and has no hunk.
    pub fn diff(&self, id: &ChangeId) -> Result<Vec<FileDiff>> {
        let entry = self.find(id)?.seq;
        let (steps, undone) = (self.store.steps(entry)?, self.store.undone(entry)?);
        let load = |step: &Step, side: &Stored| match side {
            Stored::Unrecorded => Ok(Found::Unreadable),
            _ => self.store.load(&step.path, side),
        };
        let loaded = steps.iter().map(|step| Ok((load(step, &step.before)?, load(step, &step.after)?)));
        let loaded = loaded.collect::<Result<Vec<_>>>()?;
        let mut sides: Vec<_> = loaded.iter().map(|(old, new)| (old.bytes(), new.bytes())).collect();
        let mut files = Vec::new();
        for (index, (step, sides)) in steps.iter().zip(&mut sides).enumerate() {
            let mut file = if step.is_recorded() {
                Hunks::exact(sides.0, sides.1).shown(&step.path)
            } else {
                let size = |side: &mut Option<&[u8]>| side.take().map_or(0, |bytes| bytes.len() as u64);
                let content = DiffContent::Opaque { before_size: size(&mut sides.0), after_size: size(&mut sides.1) };
                hunks::bare(&step.path, kind(step), content)
            };
            let marks = marks_on(&undone, index);
            file.hunks.iter_mut().enumerate().for_each(|(index, hunk)| hunk.rolled_back = covers(marks, index));
            files.push(file);
        }
        for (source, target) in moves::find(&sides) {
            files[target].moved_from = Some(steps[source].path.clone());
        }
        Ok(hunks::numbered(files))
    }

    /// Each recorded file as the write that was made: `expected` is what it held before.
    pub fn versions(&self, id: &ChangeId) -> Result<Vec<FileWrite>> {
        let steps = self.store.steps(self.find(id)?.seq)?;
        let write = |step| {
            let file = self.store.load_step(step)?;
            let (expected, bytes) = (file.old.bytes().map(Vec::from), file.new.bytes().map(Vec::from));
            Ok(FileWrite { path: file.path, expected, bytes, moved_from: None })
        };
        steps.iter().filter(|step| step.is_recorded()).map(write).collect()
    }

    fn find(&self, id: &ChangeId) -> Result<Entry> {
        self.by_name("kind = 'change'", &id.0)?.ok_or_else(|| Error::Unknown(id.0.clone()))
    }

    fn by_name(&self, kinds: &str, prefix: &str) -> Result<Option<Entry>> {
        let sql = format!("{kinds} AND ?1 != '' AND name >= ?1 AND name < ?1 || '~' LIMIT 2");
        let mut found = self.store.entries(&sql, [prefix])?;
        if found.len() > 1 { Err(Error::Ambiguous(prefix.into())) } else { Ok(found.pop()) }
    }
}

/// Those of a change's `marks`, which are in order, that are on one file.
fn marks_on(marks: &[Mark], file: usize) -> &[Mark] {
    let from = &marks[marks.partition_point(|mark| (mark.file as usize) < file)..];
    &from[..from.partition_point(|mark| mark.file as usize == file)]
}

fn covers(marks: &[Mark], hunk: usize) -> bool {
    marks.iter().any(|mark| mark.hunks == 1 || mark.hunk as usize == hunk)
}

fn state(marks: &[Mark]) -> ChangeState {
    match marks.first() {
        None => ChangeState::Applied,
        Some(mark) if marks.len() < mark.hunks as usize => ChangeState::PartlyRolledBack,
        Some(_) => ChangeState::RolledBack,
    }
}

fn kind(step: &Step) -> FileChange {
    hunks::kind(step.before != Stored::Absent, step.after != Stored::Absent)
}

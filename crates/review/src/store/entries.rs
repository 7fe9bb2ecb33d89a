//! The journal's entries, each of which lists how files moved between saved copies.

use std::path::{Path, PathBuf};

use loopbell_model::{Cause, GapReason, Millis, Origin, SessionId, Stored};
use rusqlite::{Row, params};

use super::{Store, attributes};
use crate::disk::Attributes;
use crate::error::Result;
use crate::writer::Rewrite;

/// An entry's place in the journal; later entries have higher numbers.
pub type Seq = i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Change,
    /// Work that was not recorded. Its steps only name files.
    Gap,
    /// A proposal that is in the real files for a while.
    Trial,
    /// A write that is under way.
    Intent,
    Rollback,
    Redo,
    /// A rollback or a redo that has been undone, or the end of a trial. It keeps what was overwritten.
    Spent,
    /// The user's edit of one of opencode's own files.
    Config,
}

const KINDS: &[(Kind, &str)] = &[
    (Kind::Change, "change"),
    (Kind::Gap, "gap"),
    (Kind::Trial, "trial"),
    (Kind::Intent, "intent"),
    (Kind::Rollback, "rollback"),
    (Kind::Redo, "redo"),
    (Kind::Spent, "spent"),
    (Kind::Config, "config"),
];
pub const CAUSES: &[(Cause, &str)] = &[
    (Cause::Edit, "edit"),
    (Cause::Reviewed, "reviewed"),
    (Cause::OverwroteSave, "overwrote_save"),
    (Cause::Shell, "shell"),
];
pub const REASONS: &[(GapReason, &str)] =
    &[(GapReason::NoSnapshot, "no_snapshot"), (GapReason::EditUnseen, "edit_unseen"), (GapReason::TooMany, "too_many")];

/// How `value` is written in the database.
pub fn word<T: PartialEq>(words: &[(T, &'static str)], value: T) -> &'static str {
    words.iter().find(|it| it.0 == value).unwrap_or(&words[0]).1
}

pub fn meaning<T: Copy>(words: &[(T, &str)], word: &str) -> T {
    words.iter().find(|it| it.1 == word).unwrap_or(&words[0]).0
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub seq: Seq,
    pub kind: Kind,
    pub name: String,
    pub at: Millis,
    /// Blank for a rollback and its like.
    pub origin: Origin,
    /// A word from [`CAUSES`], or for a gap from [`REASONS`].
    pub cause: String,
}

/// How one file moved.
#[derive(Clone, Debug)]
pub struct Step {
    pub path: PathBuf,
    pub before: Stored,
    pub after: Stored,
    /// The outermost folder that was made for a new file.
    pub made_folder: Option<PathBuf>,
    /// Those of the file before, if it was removed or another took its place, and they could be read.
    pub attributes: Option<Attributes>,
}

impl Step {
    pub fn is_recorded(&self) -> bool {
        ![&self.before, &self.after].contains(&&Stored::Unrecorded)
    }
}

/// One of the `hunks` of a change's file. Files and hunks count from 0, and a file taken whole has one hunk.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub entry: Seq,
    pub file: u32,
    pub hunk: u32,
    pub hunks: u32,
}

impl Store {
    /// Adds an entry under `name`, or else under a new random id, and gives its place and its name.
    pub fn add_entry(&self, kind: Kind, name: Option<&str>, at: Millis, steps: &[Step]) -> Result<(Seq, String)> {
        let name = match name {
            Some(name) => name.into(),
            None => self.unused_name()?,
        };
        let sql = "INSERT INTO entries (kind, name, at) VALUES (?1, ?2, ?3)";
        self.execute(sql, params![word(KINDS, kind), name, at.cast_signed()])?;
        let entry = self.db.last_insert_rowid();
        for (step, file) in steps.iter().zip(0_u32..) {
            let ((before_blob, before_mode), (after_blob, after_mode)) = (columns(&step.before), columns(&step.after));
            let (path, folder) = (step.path.to_string_lossy(), step.made_folder.as_deref().and_then(Path::to_str));
            let attributes = step.attributes.as_ref().map(attributes::to_column);
            self.execute(
                "INSERT INTO steps VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
                params![entry, file, path, before_blob, before_mode, after_blob, after_mode, folder, attributes],
            )?;
        }
        Ok((entry, name))
    }

    fn unused_name(&self) -> Result<String> {
        let sql = "SELECT 1 FROM entries WHERE kind IN ('change', 'rollback', 'redo', 'spent', 'config') AND name = ?1";
        loop {
            let name = format!("{:08x}", fastrand::u32(..));
            if self.rows(sql, [&name], |_| Ok(()))?.is_empty() {
                return Ok(name);
            }
        }
    }

    pub fn set_origin(&self, entry: Seq, origin: &Origin, cause: &str) -> Result<()> {
        let sql = "UPDATE entries SET session = ?2, title = ?3, directory = ?4, turn = ?5, prompt = ?6, cause = ?7
                   WHERE seq = ?1";
        let directory = crate::disk::resolve(&origin.directory);
        let (directory, turn) = (directory.to_string_lossy(), origin.turn.cast_signed());
        self.execute(sql, params![entry, origin.session.0, origin.title, directory, turn, origin.prompt, cause])
            .map(drop)
    }

    pub fn remove_entry(&self, entry: Seq) -> Result<()> {
        self.execute("DELETE FROM entries WHERE seq = ?1", [entry]).map(drop)
    }

    /// `rest` is what follows `WHERE`.
    pub fn entries(&self, rest: &str, params: impl rusqlite::Params) -> Result<Vec<Entry>> {
        let sql = format!(
            "SELECT seq, kind, name, at, session, title, directory, turn, prompt, cause FROM entries WHERE {rest}"
        );
        self.rows(&sql, params, entry)
    }

    pub fn named(&self, kind: Kind, name: &str) -> Result<Option<Entry>> {
        Ok(self.entries("kind = ?1 AND name = ?2", [word(KINDS, kind), name])?.pop())
    }

    pub fn steps(&self, entry: Seq) -> Result<Vec<Step>> {
        let sql = "SELECT path, before_blob, before_mode, after_blob, after_mode, made_folder, attributes
                   FROM steps WHERE entry = ?1 ORDER BY file";
        self.rows(sql, [entry], |row| {
            Ok(Step {
                path: row.get::<_, String>(0)?.into(),
                before: from_columns(row.get(1)?, row.get(2)?),
                after: from_columns(row.get(3)?, row.get(4)?),
                made_folder: row.get::<_, Option<String>>(5)?.map(PathBuf::from),
                attributes: row.get::<_, Option<String>>(6)?.as_deref().map(attributes::from_column),
            })
        })
    }

    pub fn load_step(&self, step: &Step) -> Result<Rewrite> {
        let path = step.path.clone();
        Ok(Rewrite { old: self.load(&path, &step.before)?, new: self.load(&path, &step.after)?, path })
    }

    /// The parts of a change that are rolled back, by file.
    pub fn undone(&self, entry: Seq) -> Result<Vec<Mark>> {
        self.marks("entry = ?1 AND (SELECT kind FROM entries WHERE seq = rewrite) = 'rollback'", entry)
    }

    /// The parts that a rollback or a redo is about.
    pub fn marks_of(&self, rewrite: Seq) -> Result<Vec<Mark>> {
        self.marks("rewrite = ?1", rewrite)
    }

    fn marks(&self, condition: &str, seq: Seq) -> Result<Vec<Mark>> {
        let sql = format!("SELECT entry, file, hunk, hunks FROM marks WHERE {condition} ORDER BY entry, file");
        self.rows(&sql, [seq], |row| {
            Ok(Mark { entry: row.get(0)?, file: row.get(1)?, hunk: row.get(2)?, hunks: row.get(3)? })
        })
    }

    /// Changes with every rollback and redo.
    pub fn last_rewrite(&self) -> Result<Option<Seq>> {
        let sql = "SELECT max(seq) FROM entries WHERE kind IN ('rollback', 'redo')";
        Ok(self.rows(sql, [], |row| row.get(0))?.pop().flatten())
    }
}

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    let text = |index| row.get::<_, Option<String>>(index).map(Option::unwrap_or_default);
    let time = |index| row.get::<_, Option<i64>>(index).map(|time| time.unwrap_or_default().cast_unsigned());
    let origin = Origin {
        session: SessionId(text(4)?),
        title: text(5)?,
        directory: text(6)?.into(),
        turn: time(7)?,
        prompt: text(8)?,
    };
    Ok(Entry {
        seq: row.get(0)?,
        kind: meaning(KINDS, &text(1)?),
        name: text(2)?,
        at: time(3)?,
        origin,
        cause: text(9)?,
    })
}

fn columns(stored: &Stored) -> (Option<&str>, Option<u32>) {
    match stored {
        Stored::File { blob, mode } => (Some(blob), Some(*mode)),
        Stored::Absent => (None, Some(0)),
        Stored::Unrecorded => (None, None),
    }
}

fn from_columns(blob: Option<String>, mode: Option<u32>) -> Stored {
    match (blob, mode) {
        (Some(blob), Some(mode)) => Stored::File { blob, mode },
        (None, Some(0)) => Stored::Absent,
        _ => Stored::Unrecorded,
    }
}

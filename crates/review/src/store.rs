//! The journal's database: saved copies, and entries that list how files moved between them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use loopbell_model::{Millis, Stored};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::disk::{Found, os};
use crate::error::{Error, Result};

const FORMAT: u32 = 1;

/// How one file moved.
#[derive(Clone, Debug)]
pub struct Step {
    pub path: PathBuf,
    pub before: Stored,
    pub after: Stored,
    /// The outermost folder that was made for a new file.
    pub made_folder: Option<PathBuf>,
}

/// An entry's place in the journal; later entries have higher numbers.
pub type Seq = i64;

#[derive(Clone, Copy)]
pub enum Kind {
    Change,
    Rollback,
    Intent,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Change => "change",
            Self::Rollback => "rollback",
            Self::Intent => "intent",
        }
    }
}

pub struct Store {
    pub db: Connection,
    path: PathBuf,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        os::create_private_folder(folder).map_err(Error::writing(folder))?;
        let path = folder.join("journal.db");
        // SQLite gives its other files the mode of this one.
        if let Some(error) = os::create(&path, 0o600).err().filter(|error| error.kind() != ErrorKind::AlreadyExists) {
            return Err(Error::writing(&path)(error));
        }
        let store = Self { db: Connection::open(&path)?, path };
        let format: u32 = store.db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if format > FORMAT {
            return Err(Error::NewerFormat(store.path));
        }
        store.db.execute_batch(
            "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
             PRAGMA journal_size_limit = 8388608; PRAGMA foreign_keys = ON;",
        )?;
        if format == 0 {
            store.transaction(|| {
                store.db.execute_batch(include_str!("schema.sql"))?;
                Ok(store.db.pragma_update(None, "user_version", FORMAT)?)
            })?;
        }
        Ok(store)
    }

    /// All of `work` or none of it. It survives a crash of the process, but does not wait for the disk.
    pub fn transaction<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let run = || {
            let transaction = self.db.unchecked_transaction()?;
            let result = work()?;
            transaction.commit()?;
            Ok(result)
        };
        run().map_err(|error| match error {
            Error::Database(cause) if cause.sqlite_error_code() == Some(rusqlite::ErrorCode::DiskFull) => {
                Error::DiskFull(self.path.clone())
            }
            other => other,
        })
    }

    /// A [`Self::transaction`] that also survives a power cut, along with everything before it.
    pub fn durably<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.db.pragma_update(None, "synchronous", "FULL")?;
        let result = self.transaction(work);
        self.db.pragma_update(None, "synchronous", "NORMAL")?;
        result
    }

    pub fn execute(&self, sql: &str, params: impl rusqlite::Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(params)?)
    }

    pub fn rows<T>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }

    pub fn save(&self, found: &Found) -> Result<Stored> {
        let stored = describe(found);
        if let (Found::File { bytes, .. }, Stored::File { blob, .. }) = (found, &stored) {
            // Comparing the bytes mends a damaged copy while a good one is at hand.
            self.execute(
                "INSERT INTO blobs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2 WHERE bytes IS NOT ?2",
                params![blob, bytes],
            )?;
        }
        Ok(stored)
    }

    /// The checked bytes of a saved copy of `path`; `None` only if the file is known not to have existed.
    pub fn load(&self, path: &Path, stored: &Stored) -> Result<Option<Vec<u8>>> {
        let blob = match stored {
            Stored::Absent => return Ok(None),
            Stored::Unrecorded => return Err(Error::Unrecorded(path.into())),
            Stored::File { blob, .. } => blob,
        };
        let mut query = self.db.prepare_cached("SELECT CAST(bytes AS BLOB) FROM blobs WHERE hash = ?1")?;
        match query.query_row([blob], |row| row.get::<_, Vec<u8>>(0)).optional()? {
            Some(bytes) if hash(&bytes) == *blob => Ok(Some(bytes)),
            _ => Err(Error::Damaged(path.into())),
        }
    }

    pub fn add_entry(&self, kind: Kind, at: Millis, steps: &[Step]) -> Result<Seq> {
        self.execute("INSERT INTO entries (kind, at) VALUES (?1, ?2)", params![kind.name(), at.cast_signed()])?;
        let entry = self.db.last_insert_rowid();
        for step in steps {
            let ((before_blob, before_mode), (after_blob, after_mode)) = (columns(&step.before), columns(&step.after));
            let (path, folder) = (step.path.to_string_lossy(), step.made_folder.as_deref().and_then(Path::to_str));
            self.execute(
                "INSERT INTO steps VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                params![entry, path, before_blob, before_mode, after_blob, after_mode, folder],
            )?;
        }
        Ok(entry)
    }

    pub fn remove_entry(&self, entry: Seq) -> Result<()> {
        self.execute("DELETE FROM entries WHERE seq = ?1", [entry]).map(drop)
    }

    pub fn newest(&self, kind: Kind) -> Result<Option<Seq>> {
        Ok(self.db.query_row("SELECT max(seq) FROM entries WHERE kind = ?1", [kind.name()], |row| row.get(0))?)
    }

    pub fn steps(&self, entry: Seq) -> Result<Vec<Step>> {
        let sql = "SELECT path, before_blob, before_mode, after_blob, after_mode, made_folder
                   FROM steps WHERE entry = ?1 ORDER BY rowid";
        self.rows(sql, [entry], |row| {
            Ok(Step {
                path: row.get::<_, String>(0)?.into(),
                before: from_columns(row.get(1)?, row.get(2)?),
                after: from_columns(row.get(3)?, row.get(4)?),
                made_folder: row.get::<_, Option<String>>(5)?.map(PathBuf::from),
            })
        })
    }
}

/// What the journal would call this, without saving it.
pub fn describe(found: &Found) -> Stored {
    match found {
        Found::Absent => Stored::Absent,
        Found::File { bytes, mode } => Stored::File { blob: hash(bytes), mode: *mode },
        Found::Unreadable => Stored::Unrecorded,
    }
}

/// Whether both are known to be the same bytes, or both no file. Modes may differ.
pub fn same_content(a: &Stored, b: &Stored) -> bool {
    match (a, b) {
        (Stored::Absent, Stored::Absent) => true,
        (Stored::File { blob: a, .. }, Stored::File { blob: b, .. }) => a == b,
        _ => false,
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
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

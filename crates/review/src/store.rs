//! The journal's database and its saved copies.

mod attributes;
mod entries;

use std::cell::Cell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use loopbell_model::Stored;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

pub use entries::{CAUSES, Entry, Kind, Mark, REASONS, Seq, Step, meaning, word};

use crate::disk::{Found, LINK, os};
use crate::error::{Error, Result};

/// Each takes a journal to the next format.
const UPGRADES: [&str; 3] = [include_str!("schema.sql"), attributes::BY_PATH, attributes::BY_STEP];
const FORMAT: u32 = UPGRADES.len() as u32;

pub struct Store {
    db: Connection,
    path: PathBuf,
    /// The bytes of the copies that were added since this was last reset.
    pub growth: Cell<u64>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        os::create_private_folder(folder).map_err(Error::writing(folder))?;
        let path = folder.join("journal.db");
        // SQLite gives its other files the mode of this one.
        if let Some(error) = os::create(&path, 0o600).err().filter(|error| error.kind() != ErrorKind::AlreadyExists) {
            return Err(Error::writing(&path)(error));
        }
        let store = Self::connect(path, OpenFlags::default())?;
        let format: u32 = store.db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if format > FORMAT {
            return Err(Error::NewerFormat(store.path));
        }
        store.db.execute_batch(
            "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
             PRAGMA journal_size_limit = 8388608; PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 100;",
        )?;
        if format < FORMAT {
            store.transaction(|| {
                store.db.execute_batch(&UPGRADES[format as usize..].concat())?;
                Ok(store.db.pragma_update(None, "user_version", FORMAT)?)
            })?;
        }
        Ok(store)
    }

    /// Another connection, which only reads and holds no write up.
    pub fn reader(&self) -> Result<Self> {
        Self::connect(self.path.clone(), OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)
    }

    fn connect(path: PathBuf, flags: OpenFlags) -> Result<Self> {
        let db = Connection::open_with_flags(&path, flags)?;
        db.set_prepared_statement_cache_capacity(64);
        Ok(Self { db, path, growth: Cell::new(0) })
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
            let added = self.execute(
                "INSERT INTO blobs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2 WHERE bytes IS NOT ?2",
                params![blob, bytes],
            )?;
            self.growth.update(|growth| growth + (added * bytes.len()) as u64);
        }
        Ok(stored)
    }

    /// The checked contents of a saved copy of `path`. It is absent only if the file is known not to have existed.
    pub fn load(&self, path: &Path, stored: &Stored) -> Result<Found> {
        let (blob, mode) = match stored {
            Stored::Absent => return Ok(Found::Absent),
            Stored::Unrecorded => return Err(Error::Unrecorded(path.into())),
            Stored::File { blob, mode } => (blob, *mode),
        };
        let mut query = self.db.prepare_cached("SELECT CAST(bytes AS BLOB) FROM blobs WHERE hash = ?1")?;
        match query.query_row([blob], |row| row.get::<_, Vec<u8>>(0)).optional() {
            Ok(Some(bytes)) if hash(&bytes) == *blob => Ok(Found::File { bytes, mode }),
            Err(error) if error.sqlite_error_code() != Some(rusqlite::ErrorCode::DatabaseCorrupt) => Err(error.into()),
            _ => Err(Error::Damaged(path.into())),
        }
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

/// Whether both are known to be the same but for their permissions.
pub fn same_content(a: &Stored, b: &Stored) -> bool {
    match (a, b) {
        (Stored::Absent, Stored::Absent) => true,
        (Stored::File { blob: a, mode: x }, Stored::File { blob: b, mode: y }) => {
            a == b && (*x == LINK) == (*y == LINK)
        }
        _ => false,
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

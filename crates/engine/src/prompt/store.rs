//! What prompts leave for later runs, as shelves of JSON values in SQLite. It is opened on first use.

use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use loopbell_model::{Code, Millis, Problem, SessionId};
use loopbell_opencode::now;
use loopbell_opencode::prompting::{Message, SessionRecord};
use loopbell_settings::problem;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::attempt::Attempt;
use super::responder::PendingSwitch;
use crate::chat::{EditLink, Fork};

const VERSION: u32 = 1;
/// A commit survives a killed process without waiting for the disk.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = FAST;
    PRAGMA journal_size_limit = 1000000;
    PRAGMA cache_size = -256;
    CREATE TABLE IF NOT EXISTS item (
        shelf TEXT NOT NULL, key TEXT NOT NULL, at INTEGER NOT NULL, value TEXT NOT NULL, UNIQUE (shelf, key)
    );
    CREATE INDEX IF NOT EXISTS by_age ON item (shelf);
    PRAGMA user_version = 1;
";

/// Past `most` items, the one that was written longest ago goes.
pub struct Shelf<T> {
    name: &'static str,
    pub most: u32,
    holds: PhantomData<T>,
}

const fn shelf<T>(name: &'static str, most: u32) -> Shelf<T> {
    Shelf { name, most, holds: PhantomData }
}

/// By the prompt's id.
pub const ATTEMPTS: Shelf<Attempt> = shelf("attempt", 2_000);
/// Prompts that wait for a turn to end, by their id.
pub const QUEUED: Shelf<Message> = shelf("queued", 100);
/// By the project's folder.
pub const QUICK: Shelf<SessionId> = shelf("quick", 1_000);
/// The sessions that loopbell has made or prompted, by their id.
pub const KNOWN: Shelf<SessionRecord> = shelf("session", 1_000);
/// The sessions that each major version of opencode listed last.
pub const LISTINGS: Shelf<Vec<SessionRecord>> = shelf("listing", 2);
/// By the session's id.
pub const SWITCHES: Shelf<PendingSwitch> = shelf("switch", 200);
/// By the session's id, as is the next.
pub const FAVOURITES: Shelf<SessionRecord> = shelf("favourite", 1_000);
pub const FORKS: Shelf<Fork> = shelf("fork", 1_000);
/// The journal's changes, by the call that made them.
pub const EDITS: Shelf<Vec<EditLink>> = shelf("edit", 10_000);
pub const PROJECTS: Shelf<PathBuf> = shelf("project", 100);
pub const HISTORY: Shelf<String> = shelf("history", 200);

pub struct Store {
    path: PathBuf,
    connection: Mutex<Option<Connection>>,
}

impl Store {
    pub fn at(path: PathBuf) -> Self {
        Self { path, connection: Mutex::new(None) }
    }

    pub fn get<T: DeserializeOwned>(&self, shelf: Shelf<T>, key: &str) -> Result<Option<T>, Problem> {
        let json: Option<String> = self.read(|db| {
            let mut query = db.prepare_cached("SELECT value FROM item WHERE shelf = ? AND key = ?")?;
            query.query_row([shelf.name, key], |row| row.get(0)).optional()
        })?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// Newest first, each with the time at which it was written.
    pub fn list<T: DeserializeOwned>(&self, shelf: Shelf<T>) -> Result<Vec<(Millis, T)>, Problem> {
        let rows = self.rows("SELECT at, value FROM item WHERE shelf = ? ORDER BY rowid DESC", shelf.name)?;
        Ok(rows.into_iter().filter_map(|(at, json)| Some((at, serde_json::from_str(&json).ok()?))).collect())
    }

    /// Oldest first.
    pub fn keys<T>(&self, shelf: Shelf<T>) -> Result<Vec<(Millis, String)>, Problem> {
        self.rows("SELECT at, key FROM item WHERE shelf = ? ORDER BY rowid", shelf.name)
    }

    pub fn put<T: Serialize>(&self, shelf: Shelf<T>, key: &str, value: &T) -> Result<(), Problem> {
        let json = serde_json::to_string(value).map_err(|error| self.problem(&error))?;
        self.with(|db| {
            db.prepare_cached("INSERT OR REPLACE INTO item VALUES (?, ?, ?, ?)")?.execute(params![
                shelf.name,
                key,
                now().cast_signed(),
                json
            ])?;
            let surplus = "SELECT rowid FROM item WHERE shelf = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?";
            let mut trim = db.prepare_cached(&format!("DELETE FROM item WHERE rowid IN ({surplus})"))?;
            trim.execute(params![shelf.name, shelf.most]).map(drop)
        })
    }

    pub fn remove<T>(&self, shelf: Shelf<T>, key: &str) -> Result<(), Problem> {
        self.read(|db| {
            db.prepare_cached("DELETE FROM item WHERE shelf = ? AND key = ?")?.execute([shelf.name, key]).map(drop)
        })
    }

    fn rows(&self, sql: &str, shelf: &str) -> Result<Vec<(Millis, String)>, Problem> {
        self.read(|db| {
            let mut query = db.prepare_cached(sql)?;
            query.query_map([shelf], |row| Ok((row.get::<_, i64>(0)?.cast_unsigned(), row.get(1)?)))?.collect()
        })
    }

    /// Makes no file.
    fn read<T: Default>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Problem> {
        let is_open = self.connection.lock().is_some();
        if is_open || self.path.exists() { self.with(work) } else { Ok(T::default()) }
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Problem> {
        let mut slot = self.connection.lock();
        let connection = slot.take().map_or_else(|| self.open(), Ok)?;
        work(slot.insert(connection)).map_err(|error| self.problem(&error))
    }

    fn open(&self) -> Result<Connection, Problem> {
        let opened = match open(&self.path) {
            Err(error)
                if matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)) =>
            {
                fs::rename(&self.path, self.path.with_extension("damaged")).map_err(|error| self.problem(&error))?;
                open(&self.path)
            }
            opened => opened,
        };
        let opened = opened.map_err(|error| self.problem(&error))?;
        opened.ok_or_else(|| problem!(Code::Failed, "prompt-store-newer", path = self.path.display().to_string()))
    }

    fn problem(&self, cause: &dyn std::fmt::Display) -> Problem {
        problem!(Code::Failed, "prompt-store", path = self.path.display().to_string(), cause = cause.to_string())
    }
}

/// `None` if a newer loopbell has written it.
fn open(path: &Path) -> rusqlite::Result<Option<Connection>> {
    let mut private = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    // If this fails, so does the next step, with the reason.
    let _ = private.create(true).append(true).open(path);
    let connection = Connection::open(path)?;
    if connection.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? > VERSION {
        return Ok(None);
    }
    connection.execute_batch(SCHEMA)?;
    Ok(Some(connection))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEW: Shelf<u8> = shelf("few", 3);

    fn values(store: &Store) -> Vec<u8> {
        store.list(FEW).unwrap().into_iter().map(|(_, value)| value).collect()
    }

    #[test]
    fn a_shelf_keeps_its_newest_items_across_runs_and_spares_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path().join("db"));
        assert!(values(&store).is_empty() && !store.path.exists());
        store.put(HISTORY, "1", &"kept".to_owned()).unwrap();
        [1, 2, 3, 1, 4].iter().for_each(|value| store.put(FEW, &value.to_string(), value).unwrap());
        // As after a kill, the first is never closed.
        let next_run = Store::at(store.path.clone());
        assert_eq!(values(&next_run), [4, 1, 3]);
        assert_eq!(next_run.get(HISTORY, "1").unwrap().as_deref(), Some("kept"));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&store.path.metadata().unwrap()) & 0o077, 0);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        fs::write(&path, "no database".repeat(100)).unwrap();
        Store::at(path.clone()).put(FEW, "a", &1).unwrap();
        assert!(path.with_extension("damaged").exists());
        Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 2").unwrap();
        assert!(Store::at(path).put(FEW, "a", &2).unwrap_err().message.contains("newer"));
    }
}

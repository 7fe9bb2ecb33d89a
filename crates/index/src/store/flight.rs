//! Finds the file that kills the parser, which is C and takes the process with it.
//!
//! Each thread notes on disk what it is parsing. A note that outlives its process makes that file a suspect, and no
//! more: other files were being parsed too, or the process was simply ended. A suspect is parsed while nothing else
//! is, so a second death is its own.

use std::fs;
use std::io::{Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};

use super::Lock;
use crate::catalog::file_id;
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
struct Note {
    file: u64,
    content: u64,
    alone: bool,
}

pub(crate) struct Flights {
    folder: PathBuf,
    suspects: HashMap<u64, Note>,
    runway: RwLock<()>,
}

/// One thread's place for its notes.
pub(crate) struct Seat<'a> {
    flights: &'a Flights,
    notes: fs::File,
}

impl Flights {
    pub fn recover(_: &Lock, folder: &Path) -> Result<Flights> {
        let mut flights =
            Flights { folder: folder.join("parsing"), suspects: HashMap::default(), runway: RwLock::new(()) };
        super::make_private(&flights.folder)?;
        let listed = fs::read_dir(&flights.folder).map_err(Error::at(&flights.folder))?;
        let mut paths: Vec<_> = listed.flatten().map(|entry| entry.path()).collect();
        // The seats' notes are newer than the kept ones, and sort after them.
        paths.sort();
        for path in paths {
            let Some(note) =
                fs::read(&path).ok().and_then(|bytes| postcard::from_bytes::<Option<Note>>(&bytes).ok()?)
            else {
                continue;
            };
            fs::rename(&path, flights.kept(note.file)).map_err(Error::at(&path))?;
            flights.suspects.insert(note.file, note);
        }
        Ok(flights)
    }

    pub fn suspects(&self, path: &str) -> bool {
        !self.suspects.is_empty() && self.suspects.contains_key(&file_id(path))
    }

    /// Call it once the catalog says what became of the file.
    pub fn close_case(&self, path: &str) {
        if self.suspects(path) {
            let _ = fs::remove_file(self.kept(file_id(path)));
        }
    }

    pub fn seat(&self, number: usize) -> Result<Seat<'_>> {
        let path = self.folder.join(format!("seat-{number}"));
        let notes = fs::File::options().create(true).write(true).truncate(false).open(&path);
        Ok(Seat { flights: self, notes: notes.map_err(Error::at(&path))? })
    }

    fn kept(&self, file: u64) -> PathBuf {
        self.folder.join(format!("kept-{file:016x}"))
    }
}

impl Seat<'_> {
    /// What `parse` gives, or nothing if it panics now or has killed a process before.
    pub fn fly<T>(&mut self, path: &str, content: u64, parse: impl FnOnce() -> T) -> Result<Option<T>> {
        let (file, flights) = (file_id(path), self.flights);
        let earlier = flights.suspects.get(&file);
        if earlier.is_some_and(|note| note.alone && note.content == content) {
            return Ok(None);
        }
        let alone = earlier.is_some();
        let _turn = (alone.then(|| flights.runway.write()), (!alone).then(|| flights.runway.read()));
        self.write(Some(Note { file, content, alone }))?;
        let parsed = catch_unwind(AssertUnwindSafe(parse)).ok();
        self.write(None)?;
        Ok(parsed)
    }

    fn write(&mut self, note: Option<Note>) -> Result<()> {
        let bytes = postcard::to_stdvec(&note)?;
        self.notes.rewind().and_then(|()| self.notes.write_all(&bytes)).map_err(Error::at(&self.flights.folder))
    }
}

//! Tells which project a line belongs to. All processes share the log, so a line's neighbours prove nothing: only
//! its session, or what its own process (`run=`) has open, does.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use memchr::memmem::Finder;

use super::record::Record;
use super::selection::is_within;
use crate::log::tail::{lines_in, text};

/// How much is read in full before a starting point, to learn which sessions are running.
const WARM_UP: u64 = 2 << 20;
/// What lies before that is searched for folders in steps of this size, as far as is needed.
const RECALL_STEP: u64 = 4 << 20;
/// At least this many of the latest sessions, and of the latest processes, are remembered.
const REMEMBERED: usize = 7_000;
/// The most folders, and the most running sessions, that are told apart in one process.
const MOST_PER_RUN: usize = 256;

type Name = Arc<str>;

pub struct Projects {
    file: PathBuf,
    /// Nothing before this offset has been read.
    unread: u64,
    /// The folder of each session and question.
    folders: Latest<Name>,
    runs: Latest<Run>,
}

/// What a line does not say itself, but is certain.
#[derive(Default)]
pub struct Place {
    pub directory: Option<Name>,
    pub session: Option<Name>,
}

#[derive(Default)]
struct Run {
    /// Every folder that it has worked in.
    folders: Vec<Name>,
    running: Vec<Name>,
    /// It had more of either than are kept.
    crowded: bool,
}

impl Projects {
    pub fn as_of(file: &Path, position: u64) -> io::Result<Self> {
        let unread = position.saturating_sub(WARM_UP);
        let mut projects = Self { file: file.to_owned(), unread, folders: Latest::default(), runs: Latest::default() };
        projects.recall()?;
        lines_in(file, unread..position, |line| drop(projects.follow(&Record::parse(&text(line)))))?;
        Ok(projects)
    }

    pub fn place(&mut self, record: &Record) -> Place {
        // opencode 2 does not log where its sessions are, so there is nothing to look back for.
        if let (Some(session), None) = (&record.session, &record.directory) {
            while self.unread > 0 && self.folders.get(session).is_none() && !record.is_version_2 {
                if self.recall().is_err() {
                    break;
                }
            }
        }
        self.folders.age();
        self.runs.age();
        self.follow(record).unwrap_or_default()
    }

    /// Notes a session's folder.
    pub fn settle(&mut self, session: &str, directory: &str) {
        if self.folders.get(session).is_none_or(|known| &**known != directory) {
            self.folders.new.insert(session.into(), directory.into());
        }
    }

    /// Reads one more step of the past for folders alone.
    fn recall(&mut self) -> io::Result<()> {
        let end = self.unread;
        self.unread = end.saturating_sub(RECALL_STEP);
        let (file, names_folder) = (self.file.clone(), Finder::new("directory"));
        lines_in(&file, self.unread..end, |line| {
            if names_folder.find(line).is_some() {
                self.learn(&Record::parse(&text(line)));
            }
        })
    }

    fn learn(&mut self, record: &Record) -> Option<()> {
        let directory = record.directory.as_deref()?;
        // A command's own folder may be anywhere, while a snapshot is taken in the project or above it.
        let snapshot = record.message() == "tracking";
        if !snapshot {
            record.line.get("directory")?;
            record.session.iter().for_each(|session| self.settle(session, directory));
        }
        let run = self.runs.get_or_default(record.run.as_deref()?);
        if !(snapshot && run.folders.iter().any(|folder| is_within(folder, directory))) {
            run.crowded |= !add(&mut run.folders, directory);
        }
        Some(())
    }

    fn follow(&mut self, record: &Record) -> Option<Place> {
        self.learn(record);
        if record.directory.is_some() {
            return None;
        }
        let id = match record.message() {
            "replied" | "rejected" => record.line.get("requestID"),
            _ => record.session.as_deref().map(Into::into),
        };
        let known = id.and_then(|id| self.folders.get(&id).cloned());
        let Some(name) = &record.run else { return Some(Place { directory: known, session: None }) };
        let run = self.runs.get_or_default(name);
        run.note(record, known.as_deref());
        let mut place = Place { directory: known.or_else(|| run.folder_of(record)), session: None };
        if matches!(record.message(), "evaluated" | "asking") && !run.crowded {
            // Only a running session asks.
            place.session = only(run.running.iter().cloned());
            let folders = run.running.iter().map(|session| self.folders.get(session).cloned());
            place.directory = place.directory.or_else(|| only(folders).flatten());
        }
        // Of all asks, only a question has its reply logged.
        if let (Some(directory), "asking") = (&place.directory, record.message())
            && let Some(question) = record.line.get("questions").and(record.line.get("id"))
        {
            self.settle(&question, directory);
        }
        Some(place)
    }
}

impl Run {
    fn note(&mut self, record: &Record, folder: Option<&str>) {
        let Some(session) = record.session.as_deref() else { return };
        self.crowded |= folder.is_some_and(|folder| !add(&mut self.folders, folder));
        match record.message() {
            "loop" => self.crowded |= !add(&mut self.running, session),
            "exiting loop" | "cancel" => self.running.retain(|running| &**running != session),
            _ => {}
        }
    }

    fn folder_of(&self, record: &Record) -> Option<Name> {
        match &self.folders[..] {
            // opencode 2's service names a folder only after loading it, and much of its work is for none.
            [only] => (record.session.is_some() || !record.is_version_2).then(|| only.clone()),
            several => {
                let file = record.line.get("file").filter(|_| !self.crowded)?;
                only(several.iter().filter(|folder| is_within(&file, folder))).cloned()
            }
        }
    }
}

/// Whether the list has the name now.
fn add(names: &mut Vec<Name>, name: &str) -> bool {
    let (known, room) = (names.iter().any(|known| &**known == name), names.len() < MOST_PER_RUN);
    if !known && room {
        names.push(name.into());
    }
    known || room
}

/// The one value that all items have.
fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

/// A map that forgets what has long gone unused, so that memory does not grow with the log.
#[derive(Default)]
struct Latest<V> {
    new: HashMap<Box<str>, V>,
    old: HashMap<Box<str>, V>,
}

impl<V: Default> Latest<V> {
    fn get(&mut self, key: &str) -> Option<&mut V> {
        if !self.new.contains_key(key) {
            let (key, value) = self.old.remove_entry(key)?;
            self.new.insert(key, value);
        }
        self.new.get_mut(key)
    }

    fn get_or_default(&mut self, key: &str) -> &mut V {
        if !self.new.contains_key(key) {
            self.new.insert(key.into(), self.old.remove(key).unwrap_or_default());
        }
        self.new.get_mut(key).expect("just inserted")
    }

    fn age(&mut self) {
        if self.new.len() >= REMEMBERED {
            self.old = std::mem::take(&mut self.new);
        }
    }
}

//! What is known of each file without opening it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::source::{Role, Stamp};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    /// When it was committed, in nanoseconds since 1970, and so new even after a rebuild. Zero before the first time.
    pub generation: u64,
    /// Sorted by path. One that an edit leaves alone is shared with the catalog before.
    pub records: Vec<Arc<Record>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub path: String,
    /// Absent if an equal stamp would not prove that the file is unchanged.
    pub stamp: Option<Stamp>,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum State {
    Indexed(File),
    Skipped(Skip),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    /// Of the content.
    pub hash: u64,
    pub bytes: u64,
    pub lines: u32,
    pub chunks: u32,
    pub symbols: u32,
    pub language: Option<String>,
    pub role: Role,
    pub summary: Summary,
    pub(crate) only_declares: bool,
    /// Why it was indexed as plain text, in spite of its language.
    pub(crate) unparsed: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Summary {
    /// The file is one chunk.
    None,
    Derived,
    Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    Binary,
    Generated,
    Minified,
    Secret,
    TooLarge,
    /// What a link points to is indexed under its own name, if it is in the project.
    Link,
    /// The name is not Unicode.
    OddName,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    Crashed,
    Unreadable(String),
    /// Its text can still be searched.
    Unparsed(String),
}

/// The new record of each path, or none for one that is gone.
pub(crate) type Edits = BTreeMap<String, Option<Record>>;

impl Catalog {
    pub fn position(&self, path: &str) -> Option<usize> {
        self.records.binary_search_by(|record| record.path.as_str().cmp(path)).ok()
    }

    pub fn get(&self, path: &str) -> Option<&Record> {
        Some(&self.records[self.position(path)?])
    }

    pub fn edited(&self, edits: Edits) -> Catalog {
        let (mut records, mut rest) = (Vec::with_capacity(self.records.len()), &self.records[..]);
        for (path, new) in edits {
            records.extend_from_slice(&rest[..rest.partition_point(|old| old.path < path)]);
            records.extend(new.map(Arc::new));
            rest = &rest[rest.partition_point(|old| old.path <= path)..];
        }
        records.extend_from_slice(rest);
        let now = crate::source::nanoseconds(std::time::SystemTime::now());
        Catalog { generation: now.max(self.generation + 1), records }
    }

    /// Whether both list the same paths, and have indexed the same of them.
    pub fn has_paths_of(&self, other: &Catalog) -> bool {
        let is_like = |(a, b): (&Arc<Record>, &Arc<Record>)| {
            Arc::ptr_eq(a, b) || (a.path == b.path && a.file().is_some() == b.file().is_some())
        };
        self.records.len() == other.records.len() && self.records.iter().zip(&other.records).all(is_like)
    }
}

impl Record {
    pub fn file(&self) -> Option<&File> {
        match &self.state {
            State::Indexed(file) => Some(file),
            State::Skipped(_) | State::Failed(_) => None,
        }
    }
}

/// A hash that is the same in every process. That of a path is the file's id.
pub(crate) fn hash(parts: &[&[u8]]) -> u64 {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(part).update(&[0]);
    }
    let mut first = [0; 8];
    hasher.finalize_xof().fill(&mut first);
    u64::from_le_bytes(first)
}

pub(crate) fn file_id(path: &str) -> u64 {
    hash(&[path.as_bytes()])
}

//! What an edit does to the structure of its files.

use std::path::PathBuf;

use loopbell_model::Names;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct FileInsight {
    pub path: PathBuf,
    pub hunks: Vec<HunkPlace>,
    /// Of the first syntax error that the edit adds, in the new file and from 1.
    pub error_line: Option<u32>,
    pub symbols: Vec<TouchedSymbol>,
    /// It takes away or re-declares something exported, in a project that has no index to find the callers in.
    pub needs_index: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct HunkPlace {
    pub hunk: usize,
    /// The function around it, or else the type, key or heading.
    pub name: String,
}

/// A symbol that the edit removes or re-declares, and that is still used once all of the edit is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct TouchedSymbol {
    pub name: String,
    /// Its new declaration; `None` if it is removed.
    pub signature: Option<String>,
    /// The first of its `count` callers.
    pub callers: Vec<Caller>,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Caller {
    /// Absolute.
    pub path: PathBuf,
    pub line: u32,
    /// `None` at the top of a file.
    pub name: Option<String>,
    /// Otherwise it matches by name only.
    pub resolved: bool,
}

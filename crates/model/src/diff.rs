//! An edit as it is shown.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum FileChange {
    Created,
    Modified,
    Deleted,
}

/// One file of an ask or a change, ready to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct FileDiff {
    /// Absolute.
    pub path: PathBuf,
    pub kind: FileChange,
    /// Set on the target of a move. The source is listed too, as deleted.
    pub moved_from: Option<PathBuf>,
    pub additions: usize,
    pub deletions: usize,
    pub content: DiffContent,
    /// In file order. A file that is created, deleted or opaque is one hunk, and an inexact one has none.
    pub hunks: Vec<Hunk>,
    pub warnings: Vec<Warning>,
}

/// Differences that lie close together. It is the smallest part that can be accepted or rolled back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Hunk {
    /// Counted from 1 across all the files of the ask or change.
    pub number: usize,
    /// The lines between these are the same on both sides.
    pub runs: Vec<Run>,
    pub rolled_back: bool,
}

/// Lines that are replaced by others. Each side is a start, from 0, and a count. A line ends with its line feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Run {
    pub before: (usize, usize),
    pub after: (usize, usize),
}

/// What is to be said about a proposed file beside its diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Caution {
    pub path: PathBuf,
    pub warnings: Vec<Warning>,
    pub is_inexact: bool,
}

/// What a reviewer would want to be told about a proposed edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Warning {
    /// The file, or what it links to, lies outside the project.
    OutsideProject,
    Secrets,
    /// A CI workflow, a git hook, or another file that runs by itself.
    Ci,
    MostDeleted,
    /// It is not UTF-8, and opencode would replace bytes on lines that the edit does not mean to touch.
    Corrupts,
    /// Lines would lose or mix their line endings.
    LineEndings,
    /// Another file is moved or added over it.
    Overwrites,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum DiffContent {
    /// The whole file on both sides, with its BOM and line endings. Bytes that are not UTF-8 read as U+FFFD,
    /// and `lossy` says that there were some.
    Text { before: String, after: String, lossy: bool },
    /// opencode's own unified diff, for when the exact result cannot be predicted.
    Inexact { patch: String },
    /// Binary, or too large to draw. Sizes are in bytes.
    Opaque { before_size: u64, after_size: u64 },
}

/// What an edit would do to one file, before it happens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// Absolute.
    pub path: PathBuf,
    pub moved_from: Option<PathBuf>,
    /// The edit means to add a new file here, whether or not there is one.
    pub adds: bool,
    /// The file's bytes when the ask was raised; `None` if it did not exist.
    pub before: Option<Vec<u8>>,
    pub after: Proposed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proposed {
    Bytes(Vec<u8>),
    Deleted,
    /// The exact result is not known; this is opencode's own unified diff.
    Unsure(String),
}

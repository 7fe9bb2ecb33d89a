use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ChangeId, Millis, SessionId};

/// One recorded edit of an agent: one tool call, over one or more files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Change {
    pub id: ChangeId,
    /// The root session, even when a subagent made the edit.
    pub session: SessionId,
    /// The session's title when the edit was made.
    pub title: String,
    pub directory: PathBuf,
    pub state: ChangeState,
    pub at: Millis,
    pub files: Vec<ChangedFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChangeState {
    Applied,
    RolledBack,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ChangedFile {
    /// Absolute.
    pub path: PathBuf,
    pub kind: FileChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileChange {
    Created,
    Modified,
    Deleted,
}

/// One file of an ask or a change, ready to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FileDiff {
    /// Absolute.
    pub path: PathBuf,
    pub kind: FileChange,
    /// Set on the target of a move. The source is listed too, as deleted.
    pub moved_from: Option<PathBuf>,
    pub additions: usize,
    pub deletions: usize,
    pub content: DiffContent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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

/// A file as the journal saw it at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileVersion {
    /// Absolute, with symlinks resolved.
    pub path: PathBuf,
    pub stored: Stored,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stored {
    Absent,
    /// `blob` names the bytes in the journal, and `mode` holds the Unix permission bits.
    File {
        blob: String,
        mode: u32,
    },
    /// Too large or unreadable. This never stands for "absent".
    Unrecorded,
}

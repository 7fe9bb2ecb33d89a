//! What the journal has recorded.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ChangeId, FileChange, Millis, Names, SessionId};

/// The root session and the turn that some work belongs to, even when a subagent did it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Origin {
    pub session: SessionId,
    /// The session's title at the time.
    pub title: String,
    pub directory: PathBuf,
    /// When the turn began.
    pub turn: Millis,
    /// The start of the prompt that began the turn; empty if it was not seen.
    pub prompt: String,
}

/// One tool call of an agent, over one or more files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Change {
    pub id: ChangeId,
    #[serde(flatten)]
    pub origin: Origin,
    pub cause: Cause,
    pub state: ChangeState,
    pub at: Millis,
    pub files: Vec<ChangedFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Edit,
    /// The part of an edit that the user accepted, or their own version of it.
    Reviewed,
    /// An edit that wiped what the user had saved while it waited. Rolling it back brings that save back.
    OverwroteSave,
    /// These files changed while a shell command ran, so they may be the user's own work.
    Shell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ChangeState {
    Applied,
    PartlyRolledBack,
    RolledBack,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ChangedFile {
    /// Absolute.
    pub path: PathBuf,
    pub kind: FileChange,
    pub state: ChangeState,
    /// `false` if it was too large or unreadable, so it cannot be rolled back.
    pub recorded: bool,
}

/// Work in a turn that may have changed files, but could not be recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Gap {
    #[serde(flatten)]
    pub origin: Origin,
    pub reason: GapReason,
    pub at: Millis,
    /// The files, where they are known.
    pub paths: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum GapReason {
    /// A shell command ran where opencode keeps no snapshot, as outside git.
    NoSnapshot,
    /// An edit was made that the bridge did not report.
    EditUnseen,
    /// More changed during a shell command than the journal takes in at once.
    TooMany,
}

/// Two of opencode's git trees, from before and after a step that ran a shell command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshots {
    /// A bare repository, with alternates into the project's own.
    pub git_dir: PathBuf,
    /// The folder that the trees' paths start from.
    pub worktree: PathBuf,
    pub before: String,
    pub after: String,
    /// When the step began. The session's edits since then are in the trees too, and are recorded already.
    pub since: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RollbackScope {
    Hunks {
        change: ChangeId,
        hunks: Vec<usize>,
    },
    Files {
        change: ChangeId,
        paths: Vec<PathBuf>,
    },
    Changes {
        ids: Vec<ChangeId>,
    },
    /// By default the session's latest turn that changed a file. Changes by shell commands are left.
    Turn {
        session: SessionId,
        turn: Option<Millis>,
    },
    /// Changes by shell commands are left.
    Session {
        session: SessionId,
    },
}

/// A file where a rollback meets later work on the same lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Conflict {
    pub path: PathBuf,
    /// Stands for the file as it is now, so that a choice is never applied to lines that were not shown.
    pub seal: String,
    /// In file order. Empty when the file can only be settled whole: it is binary, deleted since, or the like.
    pub regions: Vec<Region>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Region {
    /// Where it starts in the file as it is now, from 1.
    pub line: usize,
    /// The lines as they are now.
    pub now: String,
    /// What the agent wrote there.
    pub written: String,
    /// What the rollback would put back.
    pub restored: String,
}

/// The user's choice on a [`Conflict`]: a side for each region, or one for a file that has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Resolution {
    pub path: PathBuf,
    pub seal: String,
    pub sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Keep,
    Restore,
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

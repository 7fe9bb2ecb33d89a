//! How asks are settled.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AskId, AskKind, FileDiff, Millis, Names, SessionId};

/// The user's choice on an ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Answer {
    Allow,
    /// Also allows the [`UpcomingEdit`]s with these seals, each only if it turns out exactly as it was shown.
    AllowSeen {
        seals: Vec<String>,
    },
    /// Also allows the session's later edits until its turn ends, except those that carry a warning.
    AllowTurn,
    /// Refused for an edit, where it would lift plan mode or cross worktrees.
    Always,
    /// Applies these hunks and these edited files alone. With neither, it skips this edit and cancels no other.
    Part {
        hunks: Vec<usize>,
        edited: Vec<EditedFile>,
        feedback: Feedback,
    },
    /// For a question ask: one list for each question, of option labels or the user's own words.
    Choices {
        answers: Vec<Vec<String>>,
    },
    /// The agent reads the feedback, or a stock message, and goes on. A question is dismissed.
    Reject {
        feedback: Feedback,
    },
    /// Rejects and ends the turn. The agent reads any feedback with its next prompt.
    Stop {
        feedback: Feedback,
    },
}

/// The user's own version of a proposed file. It takes the place of that file's hunks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct EditedFile {
    pub path: PathBuf,
    /// Its line endings and BOM do not count: lines keep those that they had, and new ones follow the file.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Feedback {
    /// May be empty.
    pub message: String,
    pub comments: Vec<LineComment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct LineComment {
    pub path: PathBuf,
    /// From 1, in the file as proposed, or as it is now for a line that would be `removed`.
    pub line: usize,
    pub removed: bool,
    pub text: String,
}

/// An edit that waits behind an ask, as it would be if all before it were allowed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct UpcomingEdit {
    /// Stands for these exact bytes; `None` if the result cannot be told yet.
    pub seal: Option<String>,
    pub files: Vec<FileDiff>,
}

/// How an ask that was shown came to its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Settlement {
    pub ask: AskId,
    pub session: Option<SessionId>,
    pub kind: AskKind,
    pub summary: String,
    pub fate: Fate,
    pub at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Allowed,
    PartlyApplied,
    Rejected,
    /// A file was saved while it waited, so the agent was told to read it again.
    SentBack,
    /// In opencode, or along with another ask.
    AllowedElsewhere,
    RejectedElsewhere,
    /// Its turn or its opencode ended.
    Dropped,
}

impl Fate {
    /// Whether opencode was told to go ahead.
    pub fn is_approval(self) -> bool {
        matches!(self, Self::Allowed | Self::AllowedElsewhere)
    }
}

/// Something that "Always" has allowed, and that opencode has saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Grant {
    #[names(id)]
    pub id: String,
    /// A project that it holds for. It also holds in that repository's other worktrees.
    pub directory: PathBuf,
    pub permission: String,
    pub pattern: String,
    pub at: Millis,
}

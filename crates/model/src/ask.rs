use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AskId, FileDiff, Millis, SessionId};

/// Something that an agent is waiting on the user for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Ask {
    pub id: AskId,
    /// The root session, even when a subagent asks. The log cannot always name it.
    pub session: Option<SessionId>,
    pub directory: Option<PathBuf>,
    pub kind: AskKind,
    /// One line: the files, the start of the command, or the question.
    pub summary: String,
    /// The patterns that "Always" would allow from now on. Empty where it is not offered.
    pub always: Vec<String>,
    /// Known from the log alone: it may be answered already, and cannot be answered here.
    pub unconfirmed: bool,
    /// A short one-line command that `summary` gives exactly, so it can be answered from its notification.
    pub quick: bool,
    /// The title of the subagent that asks, if it is one.
    pub subagent: Option<String>,
    pub asked_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AskKind {
    Edit,
    Command,
    Question,
    Other,
}

/// The whole of an ask or of a recorded change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Detail {
    Edit {
        files: Vec<FileDiff>,
    },
    /// `directory` is set when the command names a folder to run in.
    Command {
        command: String,
        directory: Option<String>,
    },
    Question {
        questions: Vec<Question>,
    },
    /// Any other permission, such as reading a `.env` file or leaving the project.
    Other {
        permission: String,
        patterns: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Question {
    pub header: String,
    pub text: String,
    pub options: Vec<QuestionOption>,
    /// More than one option may be chosen.
    pub multiple: bool,
    /// The user may write an answer of their own.
    pub custom: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct QuestionOption {
    pub label: String,
    pub description: String,
}

/// The user's choice on an ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Answer {
    Allow,
    /// Refused for an edit, where it would lift plan mode or cross worktrees.
    Always,
    /// Applies these hunks alone, numbered from 1 across the ask's files.
    Hunks {
        hunks: Vec<usize>,
    },
    /// For a question ask: one list for each question, of option labels or the user's own words.
    Choices {
        answers: Vec<Vec<String>>,
    },
    /// The agent reads the message, or a stock one, and goes on. A question is dismissed.
    Reject {
        message: Option<String>,
    },
}

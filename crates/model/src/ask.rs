use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Activity, AskId, FileDiff, Millis, Names, SessionId};

/// Something that an agent is waiting on the user for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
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
    #[serde(default)]
    pub reach: Reach,
    /// Set while "Try it" has the proposal in the real files: when it will be taken back.
    pub trial_until: Option<Millis>,
}

/// What an answer to an ask settles besides that ask.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Reach {
    /// opencode rejects these along with it.
    pub rejects: Vec<AskId>,
    /// "Always" would allow these too.
    pub always_allows: Vec<AskId>,
    /// "Always" is saved for the repository and its worktrees, and not just until opencode exits.
    pub always_is_saved: bool,
    /// The calls of the same model step that wait behind it, in order. A reject or a stop cancels them.
    pub to_come: Vec<Activity>,
    /// Whether loopbell can write the files itself, as a partial accept and "Try it" need.
    pub divisible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum AskKind {
    Edit,
    Command,
    Question,
    Other,
}

/// The whole of an ask or of a recorded change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Detail {
    Edit {
        files: Vec<FileDiff>,
    },
    /// `directory` is set when the command names a folder to run in.
    Command {
        command: String,
        #[names(skip)]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Question {
    pub header: String,
    pub text: String,
    pub options: Vec<QuestionOption>,
    /// More than one option may be chosen.
    pub multiple: bool,
    /// The user may write an answer of their own.
    pub custom: bool,
    /// The plan that it asks to approve, in Markdown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub plan: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct QuestionOption {
    pub label: String,
    pub description: String,
}

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AlertId, AskKind, Millis, Names, SessionId};

/// What a session is doing, and what it has used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Progress {
    /// When its latest turn began, if that was seen.
    pub started: Option<Millis>,
    /// The tool that runs now. `None` while the model writes, and at rest.
    pub activity: Option<Activity>,
    pub todo: Option<Todo>,
    pub retry: Option<Retry>,
    pub model: Option<String>,
    /// Over the session's whole life, without its subagents.
    pub usage: Usage,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
pub struct Activity {
    pub kind: ActivityKind,
    /// One line: the file, command, pattern, address or task. For [`ActivityKind::Other`], the tool's name.
    pub target: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ActivityKind {
    Read,
    Edit,
    Command,
    Search,
    Web,
    Subagent,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Todo {
    pub done: usize,
    pub total: usize,
    pub current: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Retry {
    pub attempt: u64,
    /// The provider's words.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Usage {
    pub tokens: u64,
    /// In millionths of a US dollar.
    pub cost_micros: u64,
}

/// One live event of a loop, for the overlay and the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Step {
    pub at: Millis,
    pub session: SessionId,
    pub directory: Option<PathBuf>,
    pub what: StepKind,
    /// Its process writes such steps to opencode's log too.
    pub logged: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum StepKind {
    Started,
    /// `permission` is the name that opencode's rules use for the tool, such as `bash`, `read` or `edit`.
    Tool {
        permission: String,
        activity: Activity,
    },
    Edited {
        path: PathBuf,
    },
    Asked {
        kind: AskKind,
        summary: String,
    },
    Answered {
        approved: bool,
    },
    Retrying {
        reason: String,
    },
    Finished,
    Failed {
        reason: String,
    },
    Stopped,
}

/// What the progress overlay shows, for as long as it is to be on screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Overlay {
    pub corner: Corner,
    /// The root session.
    pub session: SessionId,
    pub directory: Option<PathBuf>,
    pub title: String,
    /// The last few, oldest first.
    pub steps: Vec<Step>,
    /// After an error it stays, until this is dismissed or another loop takes its place.
    pub failure: Option<AlertId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    #[default]
    BottomRight,
}

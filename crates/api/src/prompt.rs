//! Sending prompts, and all that the prompt window needs to know first.

use std::path::PathBuf;

use loopbell_model::*;
pub use loopbell_model::{IMAGE_TYPES, Image};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Installation;

/// The most that a prompt and its selection may hold together, in bytes.
pub const MAX_PROMPT: usize = 8 << 20;
/// The most that a prompt's images may hold together, in bytes of base64.
pub const MAX_IMAGES: usize = 20 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PromptRequest {
    /// Finds the active session, or the one that a folder or a shortened id means. Where none is active, it is the
    /// quick session of that project, or of the one used last. Gives [`PromptReply::Target`].
    Resolve {
        directory: Option<PathBuf>,
        session: Option<SessionId>,
        new: bool,
    },
    /// What a prompt would meet there. It starts nothing. Gives [`PromptReply::Outlook`].
    Outlook {
        target: Target,
    },
    /// Gives [`PromptReply::Destinations`], most recent first: with no opencode running, those that were seen last.
    Destinations,
    /// Starts opencode if none runs. Gives [`PromptReply::Catalogue`].
    Catalogue {
        directory: PathBuf,
    },
    /// The project's files that match, best first. Gives [`PromptReply::Files`].
    FindFiles {
        directory: PathBuf,
        query: String,
    },
    /// Looks for a selection in this project, and then in the other running ones. Gives [`PromptReply::Located`].
    Locate {
        directory: Option<PathBuf>,
        text: String,
    },
    /// Gives [`PromptReply::Sent`].
    Prompt(Box<Prompt>),
    /// Waits for the end of the turn that answers the prompt with this id. Gives [`Reply::Text`](crate::Reply::Text).
    AwaitAnswer {
        #[names(skip)]
        id: String,
    },
    /// The user's earlier prompts, newest first, and their snippets. Gives [`PromptReply::Phrases`].
    Phrases,
    Abort {
        session: SessionId,
    },
    /// Aborts the project's quick session and starts another. Gives [`PromptReply::Target`].
    Refresh {
        directory: PathBuf,
    },
    /// The command that resumes a session in a terminal. Gives [`Reply::Text`](crate::Reply::Text).
    ResumeCommand {
        session: SessionId,
    },
    /// Changes them for this session alone. `None` keeps what it has.
    SwitchModel {
        session: SessionId,
        agent: Option<String>,
        model: Option<ModelChoice>,
    },
    /// Stores which opencode to start.
    ChooseOpencode {
        path: PathBuf,
    },
    /// The whole of the agent's latest message in a session. Gives [`Reply::Text`](crate::Reply::Text).
    LastMessage {
        session: SessionId,
    },
}

impl PromptRequest {
    pub fn only_reads(&self) -> bool {
        use PromptRequest::*;
        match self {
            Resolve { .. } | Outlook { .. } | Destinations | Catalogue { .. } | FindFiles { .. } | Locate { .. } => {
                true
            }
            AwaitAnswer { .. } | ResumeCommand { .. } | LastMessage { .. } => true,
            Prompt(_) | Phrases | Abort { .. } | Refresh { .. } | SwitchModel { .. } | ChooseOpencode { .. } => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Prompt {
    /// Chosen by the sender, and kept for a retry. A prompt with the same id is never delivered twice, and another
    /// text under the id of a delivered one is refused. The id of a command that may yet run gives [`Code::Settled`].
    #[names(skip)]
    pub id: String,
    pub target: Target,
    /// A known `/command` at its start is run, and each `@path` or `@"path"` in the project is attached.
    pub text: String,
    pub quote: Option<Quote>,
    /// Each follows as a plain fenced block.
    pub pastes: Vec<String>,
    pub images: Vec<Image>,
    /// `None` keeps the session's own, or for a new session takes the default from the settings.
    pub agent: Option<String>,
    pub model: Option<ModelChoice>,
    pub delivery: PromptDelivery,
    /// The user has agreed to make the session's pending undo permanent.
    pub drop_undo: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PromptDelivery {
    /// A busy session reads it at its next step.
    Steer,
    /// A busy session reads it once its turn is over.
    Queue,
    /// It is the message with which this ask is rejected.
    Reject { ask: AskId },
}

/// Text that goes with a prompt as a fenced block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Quote {
    pub text: String,
    /// Where it is from. If that is not given, it is looked for in the target's project.
    pub origin: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Excerpt {
    /// Absolute.
    pub path: PathBuf,
    /// The first and the last, from 1; `None` for the whole file.
    pub lines: Option<(usize, usize)>,
}

/// What sending would do. Whether the session is busy or waiting is in [`State`](crate::State).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Outlook {
    /// `None` if a session would be made.
    pub session: Option<SessionId>,
    pub title: String,
    pub directory: PathBuf,
    pub agent: Option<String>,
    pub model: Option<ModelChoice>,
    /// A terminal shows the session now.
    pub on_screen: bool,
    /// An undo in opencode is pending, and a prompt would make it permanent.
    pub undo_pending: bool,
    /// No opencode serves the project, so one will be started.
    pub starts_opencode: bool,
    /// Set when one must be started and the user has yet to choose among these.
    pub choose_from: Vec<Installation>,
    /// The standing instructions that go with the prompt; may be empty.
    pub instructions: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Destination {
    pub target: Target,
    /// The session's title; empty for one that is yet to be made.
    pub title: String,
    pub directory: PathBuf,
    /// When it was last used.
    pub at: Millis,
}

/// What opencode offers in a project.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Catalogue {
    pub agents: Vec<Named>,
    pub commands: Vec<Named>,
    pub models: Vec<ModelEntry>,
    /// The model that each agent takes when none is chosen, where opencode tells.
    pub usual_models: Vec<(String, ModelChoice)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Snippet {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PromptReply {
    Target {
        target: Target,
    },
    Outlook {
        outlook: Outlook,
    },
    Destinations {
        destinations: Vec<Destination>,
    },
    Catalogue {
        catalogue: Catalogue,
    },
    /// Relative to the project.
    Files {
        #[names(skip)]
        paths: Vec<String>,
    },
    /// `origin` is set if the text is at exactly one place in the project. If it is at none, `elsewhere` is the
    /// active target of the one other running project that has it.
    Located {
        origin: Option<Excerpt>,
        elsewhere: Option<Destination>,
    },
    Sent {
        session: SessionId,
    },
    Phrases {
        history: Vec<String>,
        snippets: Vec<Snippet>,
    },
}

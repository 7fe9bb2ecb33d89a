//! What users add to opencode: MCP servers, agents, skills and commands.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ExtensionKind {
    Mcp,
    Agent,
    Skill,
    Command,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Extension {
    pub kind: ExtensionKind,
    pub name: String,
    /// Its description, or a server's command or address. It holds no secret.
    pub summary: String,
    pub scope: ExtensionScope,
    pub file: Option<PathBuf>,
    /// Changes whenever this entry does.
    pub revision: Option<String>,
    pub enabled: bool,
    pub status: ExtensionStatus,
    /// Why it failed, in opencode's words.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ExtensionScope {
    Project,
    Global,
    /// Built in, or from a plugin or a file that loopbell does not edit.
    Opencode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ExtensionStatus {
    /// No opencode was asked.
    Unknown,
    /// Loaded, or for a server, connected.
    Ready,
    Connecting,
    Off,
    Failed,
    NeedsSignIn,
    NotLoaded,
    /// Another entry of this name wins.
    Overridden,
}

/// Names an entry that exists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ExtensionRef {
    pub kind: ExtensionKind,
    pub name: String,
    /// The project; `None` looks among the global entries alone.
    pub directory: Option<PathBuf>,
    /// Tells entries of one name apart.
    pub file: Option<PathBuf>,
    /// The request is refused if the entry is no longer as it was then.
    pub revision: Option<String>,
}

/// What a user edits. Each secret is read as `{hidden:N}`, and keeps its value wherever that is written back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ExtensionBody {
    Local {
        command: Vec<String>,
        environment: Vec<(String, String)>,
    },
    Remote {
        url: String,
        headers: Vec<(String, String)>,
    },
    /// A Markdown file, or the prompt of an entry in a JSON file.
    Text {
        text: String,
    },
}

/// A provider of models that opencode has been set up with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ModelProvider {
    #[names(skip)]
    pub id: String,
    pub name: String,
    pub enabled: bool,
    /// How many of its models can be used.
    pub models: usize,
}

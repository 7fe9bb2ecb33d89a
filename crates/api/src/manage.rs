//! opencode's own set-up: what users add to it, and its servers.

use std::path::PathBuf;

use loopbell_model::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Installation;

/// Each request that edits gives [`ManageReply::ConfigEdited`]; the others give the reply of their own name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ManageRequest {
    /// The global entries and the project's. With `live`, a running opencode is asked too, which can take seconds.
    Extensions {
        directory: Option<PathBuf>,
        live: bool,
    },
    OpenExtension {
        target: ExtensionRef,
    },
    /// Adds it to a project, or with no directory for all of them.
    AddExtension {
        kind: ExtensionKind,
        name: String,
        directory: Option<PathBuf>,
        body: ExtensionBody,
    },
    EditExtension {
        target: ExtensionRef,
        body: ExtensionBody,
    },
    SwitchMcp {
        target: ExtensionRef,
        on: bool,
    },
    RemoveExtension {
        target: ExtensionRef,
    },
    /// opencode does not tell a server's tools, so this starts or calls the server itself.
    McpTools {
        target: ExtensionRef,
    },
    ConfigEdits,
    /// With no id, the latest edit that is no undo itself.
    UndoConfigEdit {
        #[names(id)]
        id: Option<String>,
    },
    AboutOpencode {
        directory: Option<PathBuf>,
    },
    /// Restarts loopbell's own server, or starts opencode if none runs. Gives `Done`.
    RestartOpencode {
        /// Restarts opencode 2's shared service in its place.
        service: bool,
        /// Goes ahead although a turn runs.
        interrupt: bool,
    },
}

impl ManageRequest {
    pub fn only_reads(&self) -> bool {
        use ManageRequest::*;
        matches!(self, Extensions { .. } | OpenExtension { .. } | ConfigEdits | AboutOpencode { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ManageReply {
    /// The `problems` are files that were left out, or an opencode that failed to answer.
    Extensions {
        extensions: Vec<Extension>,
        uptake: Uptake,
        problems: Vec<Problem>,
    },
    OpenExtension {
        body: ExtensionBody,
        file: PathBuf,
        revision: String,
    },
    /// With no `edit`, the file was as wanted already.
    ConfigEdited {
        edit: Option<ConfigEdit>,
        uptake: Uptake,
    },
    McpTools {
        tools: Vec<Named>,
    },
    /// Those that can be undone, newest first.
    ConfigEdits {
        edits: Vec<ConfigEdit>,
    },
    AboutOpencode {
        programs: Vec<Installation>,
        install_commands: Vec<String>,
        servers: Vec<OpencodeServer>,
        /// `None` if no opencode has told them, and then the `problem` says why, unless none runs.
        providers: Option<Vec<ModelProvider>>,
        problem: Option<Problem>,
    },
}

/// When opencode goes by its files as they are now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Uptake {
    Now,
    /// None runs.
    AtStart,
    /// loopbell reloads it once its turns have ended.
    AfterTurn,
    /// Once the user has restarted the opencode that they started.
    AfterRestart,
}

/// One edit of opencode's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ConfigEdit {
    #[names(id)]
    pub id: String,
    pub at: Millis,
    pub verb: ConfigVerb,
    pub kind: ExtensionKind,
    pub name: String,
    pub file: PathBuf,
    /// The folder for which the file counts; `None` for a global one.
    pub project: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ConfigVerb {
    Added,
    Edited,
    SwitchedOn,
    SwitchedOff,
    Removed,
    Undone,
}

/// A running opencode that loopbell can reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct OpencodeServer {
    pub role: ServerRole,
    pub process: Option<u32>,
    pub version: Option<String>,
    pub directories: Vec<PathBuf>,
    /// How many turns it runs; `None` if it does not answer.
    pub turns: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ServerRole {
    /// loopbell has started it.
    Own,
    /// opencode 2's shared service.
    Service,
    Terminal,
    Other,
}

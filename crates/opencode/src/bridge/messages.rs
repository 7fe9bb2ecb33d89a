//! What the plugin sends, a line of JSON at a time.

use std::path::PathBuf;

use loopbell_model::{Millis, SessionId, TmuxPane};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Version {
    pub protocol: u32,
    pub pid: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hello {
    /// Names this copy of the plugin across its connections.
    pub instance: String,
    pub dialect: u8,
    pub role: Role,
    pub directory: Option<PathBuf>,
    pub terminal: Option<u32>,
    pub ask_first: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The server behind one terminal.
    Private,
    Server,
    Run,
    /// Inside the shared service, whose events and calls go over HTTP.
    Hooks,
    Terminal,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Incoming {
    Event {
        event: Value,
    },
    Before {
        id: u64,
        call: String,
        session: SessionId,
        tool: String,
        #[serde(default)]
        input: Value,
    },
    After {
        id: u64,
        call: String,
        session: SessionId,
    },
    /// opencode 1 is about to start a command.
    Cleared {
        call: String,
        session: SessionId,
    },
    Reply {
        id: u64,
        status: u16,
        #[serde(default)]
        body: Value,
    },
    Screen {
        directory: PathBuf,
        session: Option<SessionId>,
        active_at: Millis,
        shared: bool,
        history: Vec<SessionId>,
        focused: Option<bool>,
        auto_approves: bool,
        tmux: Option<TmuxPane>,
    },
    /// Stands for a run of streamed output.
    Pulse {
        session: SessionId,
    },
    /// opencode is closing the plugin, so the hang-up that follows is no fault.
    Bye,
}

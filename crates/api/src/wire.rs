//! Each message is one line of JSON. Both sides open with a [`Hello`].

use std::path::PathBuf;
use std::sync::Arc;

use loopbell_model::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Check, SetupStatus};

pub const PROTOCOL: u32 = 1;
pub const BUILD: &str = env!("CARGO_PKG_VERSION");

/// The environment variable that marks an agent's shell.
pub const AGENT_MARKER: &str = "LOOPBELL_AGENT";

/// The most that a prompt and its selection may hold together, in bytes.
pub const MAX_PROMPT: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub build: String,
    pub pid: u32,
    pub role: Role,
    /// The process has the marker that the bridge puts in an agent's shell.
    #[serde(default)]
    pub agent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Daemon,
    /// Gets updates, and is asked to show windows.
    Tray,
    /// Gets updates.
    Watcher,
    Command,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// Gives [`Reply::State`].
    State,
    /// The whole of an ask or a change. Gives [`Reply::Detail`].
    Detail {
        id: String,
    },
    /// An ask or a change as text, with numbered hunks. Gives [`Reply::Text`].
    Patch {
        id: String,
    },
    Answer {
        ask: AskId,
        answer: Answer,
    },
    /// Closes an alert. A finished or failed session becomes idle; an ask stays open, unless it is unconfirmed.
    Dismiss {
        alert: AlertId,
    },
    /// Gives [`Reply::Changes`], newest first.
    Changes {
        directory: Option<PathBuf>,
        session: Option<SessionId>,
        limit: Option<usize>,
    },
    /// All or nothing. Gives [`Reply::Files`].
    Rollback {
        scope: RollbackScope,
    },
    /// Undoes the last rollback. Gives [`Reply::Files`].
    Redo,
    /// Finds the active session, or the one that a folder or a shortened id means. Gives [`Reply::Target`].
    Resolve {
        directory: Option<PathBuf>,
        session: Option<SessionId>,
        new: bool,
    },
    /// Gives [`Reply::Sent`].
    Prompt {
        target: Target,
        text: String,
        quote: Option<Quote>,
    },
    Abort {
        session: SessionId,
    },
    /// The agent's latest message in a session. Gives [`Reply::Text`].
    LastMessage {
        session: SessionId,
    },
    /// Switches "Ask before edits" for one project, or with no directory for all of them.
    AskFirst {
        on: bool,
        directory: Option<PathBuf>,
    },
    /// Silences all alerts for this long; 0 ends a pause.
    Pause {
        seconds: u32,
    },
    /// Silences one project's alerts. Its asks are still listed and counted.
    Mute {
        on: bool,
        directory: PathBuf,
    },
    /// Stores a setting that is either on or off.
    Switch {
        setting: Switch,
        on: bool,
    },
    /// Raises the session's terminal and shows it there, or else opens it in loopbell.
    GoTo {
        session: SessionId,
    },
    /// The last `lines` entries; or with a `cursor`, waits up to half a minute for those after it.
    /// Gives [`Reply::Logs`].
    Logs {
        filter: LogFilter,
        lines: usize,
        cursor: Option<String>,
    },
    /// Gives [`Reply::Setup`], as do the next two.
    SetupStatus,
    InstallBridge,
    RemoveBridge,
    /// Gives [`Reply::Checks`].
    Doctor,
    /// Passed on to the tray app as [`Update::Show`].
    Show {
        view: View,
    },
    /// Fails unless a tray app is attached.
    PingTray,
    /// The tray app's findings about the desktop, which [`Request::Doctor`] includes.
    ReportDesktop {
        checks: Vec<Check>,
    },
    /// Ends the daemon once its writes are done.
    Stop,
}

impl Request {
    /// Whether an agent may make this request.
    pub fn only_reads(&self) -> bool {
        use Request::*;
        match self {
            State | Detail { .. } | Patch { .. } | Changes { .. } | Resolve { .. } | LastMessage { .. } => true,
            SetupStatus | Doctor | PingTray | Show { .. } | ReportDesktop { .. } | Logs { .. } => true,
            Answer { .. } | Dismiss { .. } | Rollback { .. } | Redo | Prompt { .. } | Abort { .. } => false,
            Pause { .. } | Mute { .. } | Switch { .. } | GoTo { .. } => false,
            AskFirst { .. } | InstallBridge | RemoveBridge | Stop => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RollbackScope {
    Changes {
        ids: Vec<ChangeId>,
    },
    /// The session's latest turn that changed a file.
    Turn {
        session: SessionId,
    },
    Session {
        session: SessionId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    Sound,
    Overlay,
}

/// Text that goes with a prompt as a fenced block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Quote {
    pub text: String,
    /// Where it is from, such as `src/cart.ts:10-24`.
    pub origin: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum View {
    /// The main window, on its list of sessions.
    Main,
    /// The main window, on its list of sessions, with this one picked out.
    Session {
        id: SessionId,
    },
    /// The main window, on the log.
    Logs,
    /// The main window, on recorded changes.
    Changes {
        session: Option<SessionId>,
    },
    /// The main window, on set-up. This is also the first-run view.
    Settings,
    Review {
        ask: Option<AskId>,
    },
    Prompt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Logs { entries: Vec<LogEntry>, cursor: String },
    Done,
    State { state: Arc<State> },
    Detail { detail: Detail },
    Text { text: String },
    Changes { changes: Vec<Change> },
    Files { paths: Vec<PathBuf> },
    Target { target: Target },
    Sent { session: SessionId },
    Setup { setup: SetupStatus },
    Checks { checks: Vec<Check> },
}

/// Sent to the tray app and to watchers. The first is always [`Update::State`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Update {
    State(Arc<State>),
    /// A new alert, or a reminder under the id of its ask's alert.
    Alert(Box<Alert>),
    Step(Step),
    /// For the tray app: raise this window, or open [`View::Session`] if it cannot be told from others.
    Raise {
        window: TerminalWindow,
        session: SessionId,
    },
    Withdraw {
        id: AlertId,
    },
    /// An agent's edit was recorded, or loopbell wrote these files.
    FilesChanged {
        paths: Vec<PathBuf>,
    },
    Show {
        view: View,
    },
}

/// All that the tray and the windows draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct State {
    /// Sorted by name.
    pub projects: Vec<Project>,
    /// Most recently active first, subagents included.
    pub sessions: Vec<Session>,
    /// Oldest first.
    pub asks: Vec<Ask>,
    /// The open alerts, oldest first.
    pub alerts: Vec<Alert>,
    /// The latest alerts, open or not, newest first.
    pub recent: Vec<Alert>,
    pub paused_until: Option<Millis>,
    /// Whether alerts play a sound.
    pub sound: bool,
    /// Whether the progress overlay is switched on.
    pub overlay_on: bool,
    /// Set while the overlay is to be on screen.
    pub overlay: Option<Overlay>,
    /// Where the hotkey prompt would go now.
    pub target: Option<Target>,
    pub bridge: BridgeState,
    /// Whether "Ask before edits" is on for all projects.
    pub ask_first: bool,
    /// The key that opens the prompt, as the settings spell it; `None` when it is switched off.
    pub hotkey: Option<String>,
    /// What is wrong right now, such as a mistake in the settings file.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BridgeState {
    #[default]
    Absent,
    /// The files are in place, but no running opencode has been heard from.
    Installed,
    /// A running opencode has said hello through the bridge.
    Connected,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ToDaemon {
    pub id: u64,
    pub request: Request,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromDaemon {
    Reply { id: u64, result: Result<Reply, Problem> },
    Update(Update),
}

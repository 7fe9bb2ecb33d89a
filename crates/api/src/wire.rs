//! Each message is one line of JSON. Both sides open with a [`Hello`].

use std::path::PathBuf;
use std::sync::Arc;

use loopbell_model::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ChatReply, ChatRequest, Check, FileInsight, Host, IndexReply, IndexRequest, JournalReply, JournalRequest,
    ManageReply, ManageRequest, PromptReply, PromptRequest, SetupReply, SetupRequest,
};

pub const PROTOCOL: u32 = 1;
pub const BUILD: &str = env!("CARGO_PKG_VERSION");

/// The environment variable that marks an agent's shell.
pub const AGENT_MARKER: &str = "LOOPBELL_AGENT";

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
    /// Another machine's daemon. It gets updates, and neither sees nor reaches this machine's own hosts.
    Link,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// Gives [`Reply::State`].
    State,
    /// The whole of an ask or a change. Gives [`Reply::Detail`].
    Detail {
        #[names(id)]
        id: String,
    },
    /// An ask or a change as text, with numbered hunks. Gives [`Reply::Text`].
    Patch {
        #[names(id)]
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
    /// Gives [`Reply::Cautions`], which takes no diff.
    Cautions {
        ask: AskId,
    },
    /// What an ask or a change does to the structure of its files. Gives [`Reply::Insights`].
    Insights {
        #[names(id)]
        id: String,
        /// Looking for them may have to wait until the project is indexed.
        callers: bool,
    },
    /// The edits that wait behind an ask. Gives [`Reply::Upcoming`].
    Upcoming {
        ask: AskId,
    },
    /// Puts an edit's proposal in the real files for a while, or takes it back.
    Try {
        ask: AskId,
        on: bool,
    },
    /// Takes back [`Answer::AllowTurn`].
    Distrust {
        session: SessionId,
    },
    /// Shows an ask or a change in the user's own diff tool.
    OpenTool {
        #[names(id)]
        id: String,
    },
    /// Gives [`Reply::Grants`], for the projects that are open.
    Grants,
    Revoke {
        #[names(id)]
        grant: String,
    },
    /// This machine's part of a list of all machines, to show while a host's part is awaited.
    /// Gives [`Reply::Done`] if it is empty, or if that list waits for no host.
    OwnPart {
        list: Box<Request>,
    },
    /// Silences all alerts for this long; 0 ends a pause.
    Pause {
        seconds: u32,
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
    #[serde(untagged)]
    Chat(ChatRequest),
    #[serde(untagged)]
    Journal(JournalRequest),
    #[serde(untagged)]
    Prompt(PromptRequest),
    #[serde(untagged)]
    Setup(SetupRequest),
    #[serde(untagged)]
    Index(IndexRequest),
    #[serde(untagged)]
    Manage(ManageRequest),
}

impl Request {
    /// Whether an agent may make this request.
    pub fn only_reads(&self) -> bool {
        use Request::*;
        match self {
            State | Detail { .. } | Patch { .. } | Cautions { .. } | Upcoming { .. } | Grants | Logs { .. } => true,
            Insights { .. } | OwnPart { .. } | PingTray | Show { .. } | ReportDesktop { .. } => true,
            Answer { .. } | Try { .. } | OpenTool { .. } | Distrust { .. } | Revoke { .. } => false,
            Dismiss { .. } | Pause { .. } | GoTo { .. } | Stop => false,
            Chat(request) => request.only_reads(),
            Journal(request) => request.only_reads(),
            Prompt(request) => request.only_reads(),
            Setup(request) => request.only_reads(),
            Manage(request) => request.only_reads(),
            Index(request) => request.only_reads(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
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
    /// The main window, on recorded changes: all of them, a session's, or with one turn picked out.
    Changes {
        session: Option<SessionId>,
        turn: Option<Millis>,
    },
    /// The main window, on the whole of the agent's latest answer.
    Answer {
        session: SessionId,
    },
    /// The main window, on what "Always" has allowed.
    Grants,
    /// The main window, on set-up. This is also the first-run view.
    Settings,
    Review {
        ask: Option<AskId>,
    },
    Prompt,
    /// The chat window: on this session's tab, or else as it was left.
    Chat {
        session: Option<SessionId>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Logs {
        entries: Vec<LogEntry>,
        cursor: String,
    },
    Done,
    State {
        state: Arc<State>,
    },
    Detail {
        detail: Detail,
        /// The folder from which a patch shows its paths.
        #[serde(default)]
        #[ts(skip)]
        directory: PathBuf,
    },
    Text {
        text: String,
    },
    Cautions {
        files: Vec<Caution>,
    },
    Insights {
        files: Vec<FileInsight>,
    },
    Upcoming {
        edits: Vec<UpcomingEdit>,
    },
    /// The opencode of the `unlisted` projects keeps its grants in memory until it exits, and does not tell them.
    Grants {
        grants: Vec<Grant>,
        unlisted: Vec<PathBuf>,
    },
    #[serde(untagged)]
    Chat(ChatReply),
    #[serde(untagged)]
    Journal(JournalReply),
    #[serde(untagged)]
    Prompt(PromptReply),
    #[serde(untagged)]
    Setup(SetupReply),
    #[serde(untagged)]
    Index(IndexReply),
    #[serde(untagged)]
    Manage(ManageReply),
}

/// Sent to the tray app and to watchers. The first is always [`Update::State`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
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
    /// For the tray app: put this on screen, but leave the focus where it is.
    Reveal {
        view: View,
    },
}

/// All that the tray and the windows draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct State {
    /// Sorted by name.
    pub projects: Vec<Project>,
    /// Most recently active first, subagents included.
    pub sessions: Vec<Session>,
    /// Oldest first.
    pub asks: Vec<Ask>,
    /// How the latest asks ended, newest first.
    pub settled: Vec<Settlement>,
    /// The sessions whose edits the user has allowed until their turn ends.
    pub trusted: Vec<SessionId>,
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
    pub preferences: Preferences,
    /// Grows whenever the settings are read again.
    pub settings_edition: u32,
    /// The turns that would end with the daemon, since they run on the server that it has started.
    pub own_turns: usize,
    /// What is wrong right now, such as a mistake in the settings file.
    pub problems: Vec<Problem>,
    /// The other machines, in the order of the settings.
    pub hosts: Vec<Host>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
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
    Reply {
        id: u64,
        result: Result<Reply, Problem>,
        /// As in [`Served`].
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        left_out: Vec<String>,
    },
    Update(Update),
    /// For a link: how long ago the user was last at [`State::target`]. Two machines' clocks need not agree.
    Used {
        ago: Millis,
    },
}

impl FromDaemon {
    pub fn reply(id: u64, served: Result<Served, Problem>) -> Self {
        match served {
            Ok(Served { reply, left_out }) => Self::Reply { id, result: Ok(reply), left_out },
            Err(problem) => Self::Reply { id, result: Err(problem), left_out: Vec::new() },
        }
    }
}

#[derive(Debug)]
pub struct Served {
    pub reply: Reply,
    /// The hosts whose parts a list of all machines lacks.
    pub left_out: Vec<String>,
}

impl From<Reply> for Served {
    fn from(reply: Reply) -> Self {
        Self { reply, left_out: Vec::new() }
    }
}

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Millis, Names, Progress, SessionId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Session {
    pub id: SessionId,
    /// Set for a subagent.
    pub parent: Option<SessionId>,
    /// Absent when only the log has named the session.
    pub directory: Option<PathBuf>,
    /// Empty until opencode has given it one.
    pub title: String,
    /// Covers the session's subagents too.
    pub state: SessionState,
    /// Why it failed, in the provider's words.
    pub reason: Option<String>,
    /// When it entered this state.
    pub since: Millis,
    pub source: Source,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum SessionState {
    Working,
    Waiting,
    /// The provider has refused a request, and opencode will try again.
    Retrying,
    /// No progress for a long time, or the same calls over and over.
    Stalled,
    Failed,
    Done,
    Idle,
    /// It is on another machine, and the link is down, so nothing is known of it.
    Disconnected,
}

/// How loopbell hears of a session, which decides what it can do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Its opencode has exited. It is listed only until the user has seen how it ended.
    Gone,
    /// opencode's log: late and incomplete. Nothing can be answered or sent.
    Log,
    /// opencode's own server, with no bridge in it. Edits are not recorded.
    Service,
    /// The bridge plugin: everything works.
    Bridge,
}

/// A checkout that an opencode process has open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Project {
    pub directory: PathBuf,
    /// The folder's name, with as much of its path as tells it from the other projects. On another machine it is
    /// labelled, as in `devbox:shop`.
    pub name: String,
    /// `None` on this machine.
    pub host: Option<String>,
    /// The most pressing state among its sessions; idle when it has none.
    pub state: SessionState,
    pub source: Source,
    pub ask_first: bool,
    pub muted: bool,
    /// Whether its code index is switched on.
    pub indexed: bool,
    /// The main checkout of its git repository, which its worktrees share.
    pub repository: Option<PathBuf>,
    /// The branch, or the start of the commit id when none is checked out.
    pub branch: Option<String>,
}

/// What is known of the window that holds a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct TerminalWindow {
    /// The terminal's process and then its ancestors; under tmux, those of the client that shows it.
    pub processes: Vec<u32>,
    /// X11's `WINDOWID`, where the terminal emulator sets one.
    pub window_id: Option<u32>,
    /// Such as `/dev/ttys003`.
    pub tty: Option<String>,
}

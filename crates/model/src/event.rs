//! What opencode reports and what it can be told, in loopbell's own words.

use std::path::PathBuf;

use crate::*;

/// Every event comes from one owner, between its `Connected` and its `Disconnected`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Connected(Owner),
    /// All that was under way when the connection opened has been reported.
    Synced,
    /// Comes before `Synced` if the open asks could not be read, so those known before must be taken as still open.
    AsksUnlisted,
    /// The connection broke, but the process may live and come back as a new owner with the same `place`.
    Lost,
    /// The process ended without a farewell.
    Died,
    Disconnected,
    Opened {
        directory: PathBuf,
    },
    Closed {
        directory: PathBuf,
    },
    /// What a terminal has on screen.
    Viewing(Screen),
    /// A session's first mention, or news of it. Parents come before their subagents.
    Described(SessionInfo),
    Deleted {
        session: SessionId,
    },
    Started {
        session: SessionId,
    },
    /// The start of a prompt that the agent is about to read.
    Prompted {
        session: SessionId,
        text: String,
    },
    /// A step that ran a shell command has ended. `git_dir` starts at opencode's folder of snapshots.
    ShellRan {
        session: SessionId,
        snapshots: Option<Snapshots>,
    },
    /// The next turn is a one-off run's, which answers its own asks.
    Unattended {
        session: SessionId,
    },
    /// Text streams, or a command prints.
    Progressed {
        session: SessionId,
    },
    Retrying {
        session: SessionId,
        retry: Retry,
    },
    ModelChosen {
        session: SessionId,
        model: String,
    },
    Used {
        session: SessionId,
        usage: Usage,
    },
    Planned {
        session: SessionId,
        todo: Todo,
    },
    /// Calls with the same tool and input have the same `fingerprint`.
    CallStarted {
        session: SessionId,
        call: CallId,
        permission: String,
        activity: Activity,
        fingerprint: u64,
    },
    /// The call has all its permissions, so it will ask no more.
    CallCleared {
        session: SessionId,
        call: CallId,
    },
    /// Files that changed during a step, by whatever means.
    StepChanged {
        session: SessionId,
        paths: Vec<PathBuf>,
    },
    /// A command that may outlast its turn.
    JobStarted {
        session: SessionId,
        job: String,
    },
    JobEnded {
        session: SessionId,
        job: String,
    },
    /// The agent's latest whole message.
    Said {
        session: SessionId,
        text: String,
    },
    Ended {
        session: SessionId,
        outcome: Outcome,
    },
    Asked(RaisedAsk),
    Settled {
        ask: AskId,
        approved: bool,
    },
    /// `edited` holds the files of an edit that succeeded.
    CallEnded {
        session: SessionId,
        call: CallId,
        edited: Vec<PathBuf>,
    },
    /// The owner's permission rules are looser than configured, until it reloads.
    RulesLoosened,
}

impl Event {
    /// The session that this is about.
    pub fn session(&self) -> Option<&SessionId> {
        use Event::*;
        match self {
            Described(SessionInfo { id: session, .. })
            | Deleted { session }
            | Started { session }
            | Prompted { session, .. }
            | ShellRan { session, .. }
            | Unattended { session }
            | Progressed { session }
            | Retrying { session, .. }
            | ModelChosen { session, .. }
            | Used { session, .. }
            | Planned { session, .. }
            | CallStarted { session, .. }
            | CallCleared { session, .. }
            | CallEnded { session, .. }
            | StepChanged { session, .. }
            | JobStarted { session, .. }
            | JobEnded { session, .. }
            | Said { session, .. }
            | Ended { session, .. } => Some(session),
            Asked(ask) => ask.session.as_ref(),
            Connected(_)
            | Synced
            | AsksUnlisted
            | Lost
            | Died
            | Disconnected
            | Opened { .. }
            | Closed { .. }
            | Viewing(_) => None,
            Settled { .. } | RulesLoosened => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub source: Source,
    /// The same across reconnections.
    pub place: String,
    /// The log does not name it.
    pub process: Option<u32>,
    pub serves: Serves,
    /// The "Ask before edits" setting that it started with, if changing that takes a reload.
    pub ask_first: Option<bool>,
    /// Whether its steps appear in opencode's log.
    pub logs_steps: bool,
    /// Where it cannot, its terminal can.
    pub answers_questions: bool,
}

/// Whose sessions an owner runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Serves {
    /// The terminal with this process id.
    Terminal(u32),
    /// Any client, in the directories that it has open.
    Clients,
    /// Any client, in any directory: opencode's shared service.
    Everyone,
    /// It takes no prompts: a log, a one-off run, a terminal, or the tool hooks of the shared service.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    pub directory: PathBuf,
    /// `None` on the start page.
    pub session: Option<SessionId>,
    /// When the user last focused the terminal or moved about in it.
    pub active_at: Millis,
    /// Whether its sessions run on the shared service.
    pub shared: bool,
    /// The sessions that it has shown.
    pub history: Vec<SessionId>,
    /// `None` where the terminal does not say.
    pub focused: Option<bool>,
    pub auto_approves: bool,
    pub tmux: Option<TmuxPane>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct TmuxPane {
    pub socket: PathBuf,
    /// The process id of tmux's server.
    pub server: u32,
    pub pane: String,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SessionInfo {
    pub id: SessionId,
    pub parent: Option<SessionId>,
    pub directory: Option<PathBuf>,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    Failed {
        reason: String,
    },
    /// Its process ended in the middle of the turn.
    Died,
    /// The user aborted the turn, or ended it by rejecting an ask.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaisedAsk {
    pub id: AskId,
    /// The session that asks, which may be a subagent.
    pub session: Option<SessionId>,
    pub call: Option<CallId>,
    pub kind: AskKind,
    pub summary: String,
    pub always: Vec<String>,
    /// `summary` is the whole of a command that runs in the project's folder, to the letter.
    pub verbatim: bool,
    /// The files that an edit would write.
    pub paths: Vec<PathBuf>,
    /// Stands for the exact bytes of an edit, where they are known.
    pub seal: Option<String>,
    /// An edit that deletes no file and carries no warning.
    pub is_plain: bool,
    pub scope: Option<Box<Scope>>,
    pub asked_at: Millis,
}

/// What tells whether one ask's "Always" covers another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub permission: String,
    pub patterns: Vec<String>,
    /// "Always" settles the open asks that have the same value here.
    pub within: String,
    pub is_saved: bool,
}

/// The bulk of an ask, which travels beside its event so that decisions never handle bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AskBody {
    /// `saved_since` names a file that was saved between the ask and the moment that loopbell read it.
    Edit {
        proposals: Vec<Proposal>,
        saved_since: Option<PathBuf>,
        project: PathBuf,
    },
    Plain(Detail),
}

/// A tool call that the bridge holds until loopbell releases it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hook {
    Before(Starting),
    After { call: CallId },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starting {
    pub call: CallId,
    pub session: SessionId,
    /// Empty for a tool that edits nothing.
    pub paths: Vec<PathBuf>,
    pub activity: Activity,
    /// Whether [`Event::CallCleared`] will come for it.
    pub reports_clearance: bool,
    /// opencode itself makes such calls take turns on a file, from before they read it until they have written it.
    pub locks_file: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Reply {
        session: SessionId,
        ask: AskId,
        decision: Decision,
    },
    /// Makes sure that an ask whose turn is over can no longer be approved.
    Discard {
        ask: AskId,
        kind: AskKind,
    },
    /// Answers a question, or with no answers dismisses it.
    Respond {
        session: SessionId,
        ask: AskId,
        answers: Option<Vec<Vec<String>>>,
        message: String,
    },
    /// Has the owner send the [`Event::Ended`] of a turn that ended while it was out of reach.
    Recap {
        session: SessionId,
    },
    /// Has the owner send [`Event::Described`].
    Describe {
        session: SessionId,
    },

    Abort {
        session: SessionId,
    },
    /// Leaves text that the model reads at its next step, without starting a turn.
    Note {
        session: SessionId,
        text: String,
    },
    /// Makes an idle owner read its configuration again.
    Reload,
    /// Puts the session on a terminal's screen. One that auto-approves refuses, as it would approve the session's asks.
    Show {
        session: SessionId,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    Once,
    Always,
    /// Always with a message: after a bare reject, opencode 2 resumes the session at its next start.
    Reject {
        message: String,
    },
}

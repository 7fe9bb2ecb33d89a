//! What opencode reports and what it can be told, in loopbell's own words.

use std::path::PathBuf;

use crate::{AskId, AskKind, CallId, Detail, Millis, Proposal, SessionId, Source};

/// Every event comes from one owner, between its `Connected` and its `Disconnected`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Connected(Owner),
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
    CallEnded {
        call: CallId,
    },
    /// The owner's permission rules are looser than configured, until it reloads.
    RulesLoosened,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub source: Source,
    /// The log does not name it.
    pub process: Option<u32>,
    pub serves: Serves,
    /// The "Ask before edits" setting that it started with, if changing that takes a reload.
    pub ask_first: Option<bool>,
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The files that an edit would write.
    pub paths: Vec<PathBuf>,
    pub asked_at: Millis,
}

/// The bulk of an ask, which travels beside its event so that decisions never handle bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AskBody {
    /// `saved_since` names a file that was saved between the ask and the moment that loopbell read it.
    Edit {
        proposals: Vec<Proposal>,
        saved_since: Option<PathBuf>,
    },
    Plain(Detail),
}

/// A tool call that the bridge holds until loopbell releases it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hook {
    /// `paths` is empty for a tool that edits nothing.
    Before {
        call: CallId,
        session: SessionId,
        paths: Vec<PathBuf>,
    },
    After {
        call: CallId,
    },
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
    /// Has the owner send [`Event::Described`].
    Describe {
        session: SessionId,
    },
    Create {
        directory: PathBuf,
    },
    Prompt {
        session: SessionId,
        text: String,
    },
    Abort {
        session: SessionId,
    },
    /// Makes an idle owner read its configuration again.
    Reload,
    /// Puts the session on a terminal's screen.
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

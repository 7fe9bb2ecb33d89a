use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Activity, AlertId, Ask, ChangeId, Millis, Names, SessionId};

/// One thing worth a notification. It stays open until it is settled, superseded or dismissed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Alert {
    pub id: AlertId,
    pub kind: AlertKind,
    /// The root session.
    pub session: Option<SessionId>,
    pub directory: Option<PathBuf>,
    /// The session's title; may be empty.
    pub title: String,
    /// Set for an ask and its reminders.
    pub ask: Option<Ask>,
    /// The provider's reason for a failure or a stall on retries, the start of a finished turn's answer, or the
    /// files that were overwritten.
    pub reason: Option<String>,
    /// The last activity before a stall, or the call that a loop repeats.
    pub activity: Option<Activity>,
    /// How long the turn took, the ask has waited or the stall has lasted, when this rang.
    pub lasted: Option<Millis>,
    /// How many files a finished turn changed.
    pub files: usize,
    /// Each reminder raises this, and is to ring again in place of the last.
    pub reminders: u32,
    /// When the turn that this is about began.
    pub turn: Option<Millis>,
    /// The turn was begun by a prompt from loopbell, so its answer is what the user waits for.
    #[serde(default)]
    pub awaited: bool,
    /// The edit that overwrote a save. Rolling it back restores that save.
    pub change: Option<ChangeId>,
    pub at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Ask,
    Reminder,
    Done,
    Failed,
    Stalled,
    Looping,
    /// An approval in opencode wiped what the user had saved while the ask waited.
    Overwritten,
}

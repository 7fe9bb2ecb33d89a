use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AlertId, Ask, Millis, SessionId};

/// One thing worth a notification. It stays open until it is settled, superseded or dismissed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Alert {
    pub id: AlertId,
    pub kind: AlertKind,
    /// The root session.
    pub session: Option<SessionId>,
    pub directory: Option<PathBuf>,
    /// The session's title; may be empty.
    pub title: String,
    /// Set for [`AlertKind::Ask`].
    pub ask: Option<Ask>,
    /// The provider's reason for a failure, or the start of a finished turn's answer.
    pub reason: Option<String>,
    pub at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Ask,
    Done,
    Failed,
}

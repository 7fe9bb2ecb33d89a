//! Recorded changes, and taking them back.

use std::path::PathBuf;

pub use loopbell_model::RollbackScope;
use loopbell_model::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JournalRequest {
    /// Gives [`JournalReply::Changes`].
    Changes { directory: Option<PathBuf>, session: Option<SessionId>, limit: Option<usize> },
    /// All or nothing. Gives [`JournalReply::Rewritten`], or the conflicts that `resolutions` leaves open.
    Rollback { scope: RollbackScope, resolutions: Vec<Resolution> },
    /// Undoes a rollback, by default the last one. It replies as a rollback does.
    Redo { rollback: Option<RollbackId>, resolutions: Vec<Resolution> },
}

impl JournalRequest {
    pub fn only_reads(&self) -> bool {
        matches!(self, Self::Changes { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum JournalReply {
    /// Both newest first.
    Changes { changes: Vec<Change>, gaps: Vec<Gap> },
    Rewritten {
        /// Given to `Redo`, it undoes this, whether it was a rollback or a redo.
        rollback: RollbackId,
        /// The files that were written or removed.
        paths: Vec<PathBuf>,
        /// Files in the scope that changed while a shell command ran, and were left.
        left: Vec<PathBuf>,
        /// Work in the scope that was never recorded.
        gaps: Vec<Gap>,
    },
    /// Nothing was written.
    Conflicts { conflicts: Vec<Conflict> },
}

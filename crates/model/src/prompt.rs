//! Where a prompt goes, and who answers it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::SessionId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Target {
    Session {
        id: SessionId,
    },
    /// The project's remembered quick session, which is made on first use.
    QuickSession {
        directory: PathBuf,
    },
    NewSession {
        directory: PathBuf,
    },
    /// A new session, in a fresh worktree of this project's repository.
    NewWorktree {
        directory: PathBuf,
    },
}

/// Written as `provider/model` or `provider/model:variant`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ModelChoice {
    pub provider: String,
    pub model: String,
    pub variant: Option<String>,
}

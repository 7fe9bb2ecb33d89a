use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::BridgeState;

/// What the first-run window and `loopbell setup` report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SetupStatus {
    /// Every opencode that was found; empty if there is none.
    pub opencode: Vec<Installation>,
    /// Commands that install opencode on this OS.
    pub install_commands: Vec<String>,
    pub bridge: BridgeState,
    /// The files that installing the bridge writes, or wrote. After a removal, those that it removed or restored.
    pub files: Vec<PathBuf>,
    pub settings_file: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Installation {
    pub path: PathBuf,
    pub version: String,
}

/// One line of `loopbell doctor`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Check {
    /// A stable name for scripts, such as `bridge` or `hotkey`.
    pub id: String,
    pub verdict: Verdict,
    pub message: String,
    /// The fix, when the verdict is not `ok`.
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ok,
    Warning,
    Error,
}

//! Settings, the bridge and the doctor. None of this needs a running daemon.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::BridgeState;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SetupRequest {
    /// Switches "Ask before edits" for one project, or with no directory for all of them.
    AskFirst {
        on: bool,
        directory: Option<PathBuf>,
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
    /// Gives [`SetupReply::Setup`], as do the next two.
    SetupStatus,
    InstallBridge,
    RemoveBridge,
    /// Gives [`SetupReply::Checks`].
    Doctor,
}

impl SetupRequest {
    pub fn only_reads(&self) -> bool {
        matches!(self, Self::SetupStatus | Self::Doctor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    Sound,
    Overlay,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SetupReply {
    Setup { setup: SetupStatus },
    Checks { checks: Vec<Check> },
}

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

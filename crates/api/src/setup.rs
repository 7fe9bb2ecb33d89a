//! Settings, the bridge and the doctor. None of this needs a running daemon.

use std::path::PathBuf;

use loopbell_model::{Names, Problem, Setting, SettingEntry};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BridgeState, HostKind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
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
    /// Stores it. How the link fares is then told by [`State::hosts`](crate::State::hosts).
    AddHost {
        name: String,
        kind: HostKind,
    },
    /// Its daemon and its journal stay as they are.
    RemoveHost {
        name: String,
    },
    /// Tries a lost link again now.
    RetryHost {
        name: String,
    },
    /// Gives [`SetupReply::Settings`].
    Settings,
    /// Changes one key of the settings file. Text is read as the key's type. With no value the key goes back to its
    /// default, or is removed if it has none.
    Store {
        key: Vec<String>,
        value: Option<Setting>,
    },
    /// Gives [`SetupReply::Setup`], as do the next two.
    SetupStatus,
    InstallBridge,
    RemoveBridge,
    /// Gives [`SetupReply::Checks`].
    Doctor,
}

impl SetupRequest {
    pub fn store(key: &[&str], value: Setting) -> Self {
        Self::Store { key: key.iter().map(|name| (*name).to_owned()).collect(), value: Some(value) }
    }

    pub fn only_reads(&self) -> bool {
        matches!(self, Self::Settings | Self::SetupStatus | Self::Doctor)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SetupReply {
    Setup {
        setup: SetupStatus,
    },
    Checks {
        checks: Vec<Check>,
    },
    /// With a `mistake` in the file, these are the last good settings.
    Settings {
        settings: Vec<SettingEntry>,
        mistake: Option<Problem>,
    },
}

/// What the first-run window and `loopbell setup` report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct SetupStatus {
    /// Every opencode that was found; empty if there is none.
    pub opencode: Vec<Installation>,
    /// Commands that install opencode on this OS.
    pub install_commands: Vec<String>,
    pub bridge: BridgeState,
    /// The files that installing the bridge writes, or wrote. After a removal, those that it removed or restored.
    pub files: Vec<PathBuf>,
    /// Why a second config folder did not take its copy.
    #[serde(default)]
    pub left_out: Vec<Problem>,
    pub settings_file: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Installation {
    pub path: PathBuf,
    pub version: String,
    /// A warning, if loopbell was not tested with this version.
    pub untested: Option<Problem>,
}

/// One line of `loopbell doctor`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Check {
    /// A stable name for scripts, such as `bridge` or `hotkey`.
    #[names(skip)]
    pub id: String,
    pub verdict: Verdict,
    pub message: String,
    /// The fix, when the verdict is not `ok`.
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Ok,
    Warning,
    Error,
}

//! Other machines. Each id and path from one starts with its name and a colon, as in `devbox:/srv/shop`, and a
//! request that holds such a name is served there.

use loopbell_model::{Names, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Host {
    pub name: String,
    pub kind: HostKind,
    pub link: HostLink,
    /// Why it is disconnected; or while it is connected, that the bridge is not installed there.
    pub problem: Option<Problem>,
    /// The command that fixes the `problem`. The hint holds it too, and says where to run it.
    pub fix: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum HostKind {
    Ssh,
    Wsl,
}

/// Lists, such as those of changes, hold a host's part only while it is `Connected`, so ask again when it becomes so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum HostLink {
    /// The first try, or one that the user has asked for.
    Connecting,
    Connected,
    /// It is connected, but its part of a list is overdue.
    Slow,
    /// It is tried again by itself.
    Disconnected,
}

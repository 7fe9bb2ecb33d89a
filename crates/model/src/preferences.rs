use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The settings that the tray app and its windows apply themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Preferences {
    pub start_at_login: bool,
}

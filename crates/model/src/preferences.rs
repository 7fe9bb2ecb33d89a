use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Names;

/// The settings that the tray app and its windows apply themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(deny_unknown_fields)]
pub struct Preferences {
    pub language: Language,
    pub theme: Theme,
    /// The size of ordinary text, in pixels.
    pub text_size: u8,
    /// A font family; empty for the system's. So is the next.
    pub font: String,
    pub code_font: String,
    pub start_at_login: bool,
    pub send_key: SendKey,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: Language::System,
            theme: Theme::System,
            text_size: 13,
            font: String::new(),
            code_font: String::new(),
            start_at_login: false,
            send_key: SendKey::Enter,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub enum Language {
    #[serde(rename = "system")]
    System,
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

/// What sends a message in the chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "kebab-case")]
pub enum SendKey {
    Enter,
    /// Cmd+Enter on macOS.
    CtrlEnter,
}

/// The value of one key in the settings file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(untagged)]
pub enum Setting {
    Flag(bool),
    Number(i64),
    Text(String),
    List(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct SettingEntry {
    /// Such as `["alerts", "sound"]`. A server goes by its address: `["opencode", "servers", URL, "user"]`.
    pub key: Vec<String>,
    /// `None` for a password, which is never given out.
    pub value: Option<Setting>,
    /// `None` for what the user has added to a table.
    pub default: Option<Setting>,
}

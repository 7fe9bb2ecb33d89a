//! The settings as values. Their defaults and meanings are in `settings.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

use loopbell_model::{AskFirst, Corner, Exclude, Preferences};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub app: Preferences,
    pub hotkey: Hotkey,
    pub prompt: Prompt,
    pub review: Review,
    #[serde(deserialize_with = "ask_first")]
    pub ask_first: AskFirst,
    pub alerts: Alerts,
    pub overlay: Overlay,
    pub journal: Journal,
    pub opencode: Opencode,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hotkey {
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub instructions: String,
    pub agent: String,
    pub model: String,
    pub projects: BTreeMap<PathBuf, String>,
    pub snippets: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    pub open: Opens,
    pub tool: String,
    pub try_secs: NonZeroU32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opens {
    Nothing,
    Window,
    Tool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alerts {
    pub settle_ms: u16,
    pub remind_after_secs: u32,
    pub stall_after_secs: NonZeroU32,
    pub retry_after_secs: u32,
    #[serde(deserialize_with = "two_or_more")]
    pub loop_repeats: u32,
    pub sound: bool,
    pub command: String,
    #[serde(deserialize_with = "folders")]
    pub muted: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overlay {
    pub on: bool,
    pub corner: Corner,
    #[serde(deserialize_with = "exclude_list")]
    pub exclude: Exclude,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journal {
    pub max_age_days: NonZeroU32,
    pub max_size_mib: NonZeroU32,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opencode {
    pub path: PathBuf,
    #[serde(default)]
    pub servers: Vec<Server>,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    #[serde(deserialize_with = "server_url")]
    pub url: String,
    pub user: Option<String>,
    #[serde(default)]
    pub password: String,
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("url", &self.url).finish_non_exhaustive()
    }
}

fn two_or_more<'de, D: Deserializer<'de>>(value: D) -> Result<u32, D::Error> {
    Some(u32::deserialize(value)?)
        .filter(|count| *count >= 2)
        .ok_or_else(|| D::Error::custom(text!("settings-two-or-more")))
}

/// A bare name would match no project, and an empty one would match them all.
fn whole_paths<'a, E: Error>(mut folders: impl Iterator<Item = &'a PathBuf>) -> Result<(), E> {
    match folders.find(|folder| !folder.has_root() && !folder.starts_with("~")) {
        Some(folder) => Err(E::custom(text!("settings-wants-path", path = folder.display().to_string()))),
        None => Ok(()),
    }
}

fn folders<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<PathBuf>, D::Error> {
    Vec::<PathBuf>::deserialize(value).and_then(|folders| whole_paths(folders.iter()).map(|()| folders))
}

fn ask_first<'de, D: Deserializer<'de>>(value: D) -> Result<AskFirst, D::Error> {
    AskFirst::deserialize(value).and_then(|setting| whole_paths(setting.projects.keys()).map(|()| setting))
}

fn exclude_list<'de, D: Deserializer<'de>>(value: D) -> Result<Exclude, D::Error> {
    let items = Vec::<String>::deserialize(value)?;
    Exclude::parse(items.iter().map(String::as_str))
        .map_err(|item| D::Error::custom(text!("settings-unknown-step", item = item.0)))
}

/// The address is shown in messages, so it may hold no password.
fn server_url<'de, D: Deserializer<'de>>(value: D) -> Result<String, D::Error> {
    let url = String::deserialize(value)?.trim().to_owned();
    let has_scheme = ["http://", "https://"].iter().any(|scheme| url.to_lowercase().starts_with(scheme));
    if has_scheme && !url.contains('@') { Ok(url) } else { Err(D::Error::custom(text!("settings-server-url"))) }
}

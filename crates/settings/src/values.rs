//! The settings as values. Their defaults and meanings are in `settings.toml`, and their limits in `schema`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use loopbell_model::{AskFirst, Corner, Exclude, Preferences};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub app: Preferences,
    pub hotkey: Hotkey,
    pub prompt: Prompt,
    pub review: Review,
    pub ask_first: AskFirst,
    pub alerts: Alerts,
    pub overlay: Overlay,
    pub journal: Journal,
    pub index: Index,
    pub hosts: Hosts,
    pub opencode: Opencode,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hosts {
    pub ssh: Vec<String>,
    pub wsl: Vec<String>,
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
    pub loop_repeats: u32,
    pub sound: bool,
    pub command: String,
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
pub struct Index {
    pub projects: Vec<PathBuf>,
    pub allowed: Vec<PathBuf>,
    pub steer: bool,
    pub max_file_mib: NonZeroU32,
    pub embeddings: bool,
    pub embedding_model: String,
    pub rerank: bool,
    pub rerank_model: String,
    pub summary_url: String,
    pub summary_model: String,
    pub otlp_endpoint: String,
    pub idle_stop_secs: NonZeroU32,
}

impl Index {
    pub fn max_file_bytes(&self) -> u64 {
        u64::from(self.max_file_mib.get()) << 20
    }

    fn resolve(&mut self) {
        self.projects.iter_mut().chain(&mut self.allowed).for_each(|folder| *folder = real_folder(folder));
        for model in [&mut self.embedding_model, &mut self.rerank_model] {
            *model = from_home(model.trim().as_ref()).to_string_lossy().into_owned();
        }
        for text in [&mut self.summary_url, &mut self.summary_model, &mut self.otlp_endpoint] {
            *text = text.trim().to_owned();
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opencode {
    pub path: PathBuf,
    pub idle_stop_secs: NonZeroU32,
    #[serde(default)]
    pub servers: Vec<Server>,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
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

fn exclude_list<'de, D: Deserializer<'de>>(value: D) -> Result<Exclude, D::Error> {
    let items = Vec::<String>::deserialize(value)?;
    Exclude::parse(items.iter().map(String::as_str)).map_err(|item| D::Error::custom(item.0))
}

impl Settings {
    /// opencode reports real paths, so `~` and symlinks are resolved before comparing.
    pub(crate) fn resolved(mut self) -> Self {
        fn by_real_folder<T>(projects: BTreeMap<PathBuf, T>) -> BTreeMap<PathBuf, T> {
            projects.into_iter().map(|(folder, value)| (real_folder(&folder), value)).collect()
        }
        self.ask_first.projects = by_real_folder(self.ask_first.projects);
        self.prompt.projects = by_real_folder(self.prompt.projects);
        self.alerts.muted.iter_mut().for_each(|folder| *folder = real_folder(folder));
        self.index.resolve();
        self.opencode.path = from_home(&self.opencode.path);
        self.opencode.servers.iter_mut().for_each(|server| server.url = server.url.trim().to_owned());
        self
    }
}

fn from_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

pub fn real_folder(folder: &Path) -> PathBuf {
    let expanded = from_home(folder);
    dunce::canonicalize(&expanded).unwrap_or(expanded)
}

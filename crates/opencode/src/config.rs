//! The MCP servers, agents, skills and commands in opencode's files, and what an edit of them has to write.
//! Both versions read the same files, so what is written here suits both.

mod edit;
mod find;
pub mod jsonc;
mod markdown;
mod probe;
mod server;
mod veil;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use loopbell_model::*;
use serde_json::Value;

pub use self::edit::Write;
pub use self::probe::ProbeError;
use self::veil::Veil;
use crate::discover::Environment;
use crate::install;

/// The most that one file may hold, in bytes.
pub const MAX_FILE: usize = 4 << 20;
const SUMMARY: usize = 300;

/// None of these quotes a value, which could be a secret.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] install::Error),
    #[error("{0} is too large")]
    TooLarge(PathBuf),
    #[error("no entry is called {0}")]
    Unknown(String),
    #[error("the entry in {0} has changed")]
    Changed(PathBuf),
    #[error("{0} has an entry of that name")]
    Exists(PathBuf),
    #[error("that is no name for this kind")]
    BadName(ExtensionKind),
    #[error("{0} is missing, or has a value that opencode refuses")]
    BadField(String),
    #[error("line {0} of the front matter is no YAML")]
    BadFrontMatter(usize),
    #[error("a placeholder stands for no secret")]
    UnknownSecret,
    #[error("{0}, which the entry names, cannot be read")]
    MissingFile(PathBuf),
}

/// opencode's files as they were at one moment.
pub struct Config {
    /// Of two with one name, the later wins.
    entries: Vec<Entry>,
    /// Files that were left out.
    pub mistakes: Vec<Error>,
    home: PathBuf,
    usual: PathBuf,
    /// The [`install::chosen_folder`], unless that is the usual one.
    chosen: Option<PathBuf>,
    project: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Entry {
    pub kind: ExtensionKind,
    pub name: String,
    pub file: PathBuf,
    /// The folder for which the file counts; `None` for a global one.
    pub project: Option<PathBuf>,
    /// The whole file.
    text: Arc<str>,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Json { keys: Vec<String>, value: Value },
    Markdown { description: String },
}

impl Config {
    /// Only then does it matter which version reads the files.
    pub fn has_chosen_folder(&self) -> bool {
        self.chosen.is_some()
    }

    /// There, the chosen folder wins even over the project.
    pub fn order_as_version_1(&mut self) {
        let Some(chosen) = &self.chosen else { return };
        self.entries.sort_by_key(|entry| entry.project.is_none() && entry.file.starts_with(chosen));
    }

    pub fn is_skipped_by_version_2(&self, file: &Path) -> bool {
        file.starts_with(&self.usual) && self.chosen.as_ref().is_some_and(|chosen| !file.starts_with(chosen))
    }

    /// All entries, with no word from a running opencode.
    pub fn extensions(&self) -> Vec<Extension> {
        let mut taken = std::collections::BTreeSet::new();
        let listed = self.entries.iter().rev().map(|entry| {
            let is_overridden = taken.contains(&(entry.kind, &entry.name));
            if !entry.is_only_a_switch() {
                taken.insert((entry.kind, &entry.name));
            }
            Extension {
                kind: entry.kind,
                name: entry.name.clone(),
                summary: one_line(&entry.summary(), SUMMARY),
                scope: if entry.project.is_some() { ExtensionScope::Project } else { ExtensionScope::Global },
                file: Some(entry.file.clone()),
                revision: Some(entry.revision()),
                enabled: entry.is_enabled(),
                status: if is_overridden { ExtensionStatus::Overridden } else { ExtensionStatus::Unknown },
                reason: None,
            }
        });
        listed.collect()
    }

    /// The entry that wins among those that fit.
    pub fn find(&self, target: &ExtensionRef) -> Result<&Entry, Error> {
        let fits = |entry: &&Entry| {
            (entry.kind, &entry.name) == (target.kind, &target.name)
                && target.file.as_ref().is_none_or(|file| *file == entry.file)
        };
        let found: Vec<_> = self.entries.iter().rev().filter(fits).collect();
        let first = found.first().ok_or_else(|| Error::Unknown(target.name.clone()))?;
        let is_as_seen = |entry: &&&Entry| target.revision.as_ref().is_none_or(|seen| *seen == entry.revision());
        found.iter().find(is_as_seen).copied().ok_or_else(|| Error::Changed(first.file.clone()))
    }

    /// What a server or opencode has said, without any server's secrets.
    pub fn scrub(&self, said: &str, environment: &Environment) -> String {
        let servers = self.entries.iter().filter(|entry| entry.kind == ExtensionKind::Mcp);
        let secrets = servers.flat_map(|entry| server::secrets(entry.value(), &self.variables(entry, environment)));
        one_line(&veil::scrub(said, secrets.collect()), SUMMARY)
    }

    /// Starts or calls a server as opencode would in `directory`, and asks it for its tools.
    pub async fn tools(
        &self,
        entry: &Entry,
        directory: &Path,
        environment: &Environment,
    ) -> Result<Vec<Named>, ProbeError> {
        let server = self.variables(entry, environment).fill_all(entry.value())?;
        let listed = probe::tools(&server, directory, environment).await.map_err(|error| match error {
            ProbeError::Failed(said) => ProbeError::Failed(self.scrub(&said, environment)),
            other => other,
        })?;
        let secrets = server::secrets(entry.value(), &self.variables(entry, environment));
        let shown = |text: &Value| one_line(&veil::without(text.as_str().unwrap_or_default(), &secrets), SUMMARY);
        Ok(listed
            .iter()
            .map(|tool| Named { name: shown(&tool["name"]), description: shown(&tool["description"]) })
            .collect())
    }

    fn variables<'a>(&'a self, entry: &'a Entry, environment: &'a Environment) -> server::Variables<'a> {
        server::Variables { file: &entry.file, home: &self.home, environment }
    }
}

impl Entry {
    /// It is keyed, so that a weak password cannot be guessed from it.
    pub fn revision(&self) -> String {
        static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let hash = match &self.form {
            Form::Json { keys, value } => KEY.hash_one((keys, value.to_string())),
            Form::Markdown { .. } => KEY.hash_one(&*self.text),
        };
        format!("{hash:016x}")
    }

    pub fn body(&self) -> ExtensionBody {
        self.veiled(&mut Veil::numbered())
    }

    fn veiled(&self, veil: &mut Veil) -> ExtensionBody {
        let text = match &self.form {
            Form::Json { value, .. } if self.kind == ExtensionKind::Mcp => return server::veiled(value, veil),
            Form::Json { value, .. } => value[self.prompt_key()].as_str().unwrap_or_default().to_owned(),
            Form::Markdown { .. } => markdown::veiled(&self.text, veil),
        };
        ExtensionBody::Text { text }
    }

    fn summary(&self) -> String {
        match &self.form {
            Form::Markdown { description } => description.clone(),
            Form::Json { value, .. } => match self.veiled(&mut Veil::default()) {
                ExtensionBody::Local { command, .. } => command.join(" "),
                ExtensionBody::Remote { url, .. } => url,
                ExtensionBody::Text { .. } => value["description"].as_str().unwrap_or_default().to_owned(),
            },
        }
    }

    fn value(&self) -> &Value {
        if let Form::Json { value, .. } = &self.form { value } else { &Value::Null }
    }

    fn prompt_key(&self) -> &'static str {
        match &self.form {
            _ if self.kind == ExtensionKind::Command => "template",
            Form::Json { keys, .. } if keys[0] == "agents" => "system",
            _ => "prompt",
        }
    }

    fn is_enabled(&self) -> bool {
        let value = self.value();
        value["enabled"] != false && value["disabled"] != true && value["disable"] != true
    }

    /// opencode 1 lets an entry hold nothing but `enabled`, for a server that another file describes.
    fn is_only_a_switch(&self) -> bool {
        self.kind == ExtensionKind::Mcp && self.value()["type"].is_null()
    }
}

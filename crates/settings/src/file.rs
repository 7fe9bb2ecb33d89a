//! The settings file. Edits keep the user's comments and order.

use std::path::{Path, PathBuf};
use std::{fs, io};

use loopbell_model::{AskFirst, Code, Problem};
use serde::Deserialize;
use toml_edit::{DocumentMut, Item, TableLike};

use crate::{problem, replace_file};

/// The one place that holds the defaults, and what a new settings file starts as.
const TEMPLATE: &str = include_str!("../settings.toml");

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub hotkey: Hotkey,
    pub ask_first: AskFirst,
    pub alerts: Alerts,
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
pub struct Alerts {
    pub settle_ms: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journal {
    pub max_age_days: std::num::NonZeroU32,
    pub max_size_mib: std::num::NonZeroU32,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opencode {
    pub path: PathBuf,
}

impl Default for Settings {
    fn default() -> Self {
        toml_edit::de::from_str(TEMPLATE).expect("a valid template")
    }
}

impl Settings {
    /// A missing file or key has its default.
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let mut settings = parse(&read(path)?, path)?;
        let projects = std::mem::take(&mut settings.ask_first.projects);
        settings.ask_first.projects = projects.into_iter().map(|(folder, on)| (real_folder(&folder), on)).collect();
        Ok(settings)
    }

    /// Gives the user a commented file to edit, unless they have one.
    pub fn create_if_missing(path: &Path) -> Result<(), Problem> {
        if path.symlink_metadata().is_ok() { Ok(()) } else { replace_file(path, TEMPLATE.as_bytes()) }
    }

    /// Switches one project, or with no directory all of them, which ends their exceptions.
    pub fn store_ask_first(path: &Path, on: bool, directory: Option<&Path>) -> Result<(), Problem> {
        let source = read(path)?;
        parse(&source, path)?;
        let mut document: DocumentMut = source.parse().expect("parsed just above");
        let ask_first = table(document.as_table_mut(), "ask_first");
        let projects = table(ask_first, "projects");
        let names: Vec<String> = projects.iter().map(|(name, _)| name.to_owned()).collect();
        match directory {
            Some(directory) => {
                let spelled = names.into_iter().find(|name| real_folder(name.as_ref()) == directory);
                set(projects, &spelled.unwrap_or_else(|| directory.to_string_lossy().into_owned()), on);
            }
            None => {
                for name in names {
                    set(projects, &name, on);
                }
                set(ask_first, "all", on);
            }
        }
        let text = document.to_string();
        let text = if source.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
        replace_file(path, text.as_bytes())
    }
}

fn read(path: &Path) -> Result<String, Problem> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(TEMPLATE.to_owned()),
        read => read.map_err(|error| {
            problem!(Code::Failed, "settings-unreadable", path = path.display().to_string(), cause = error.to_string())
        }),
    }
}

fn parse(source: &str, path: &Path) -> Result<Settings, Problem> {
    let mistake = |span: Option<std::ops::Range<usize>>, cause: &str| {
        let start = span.map_or(0, |span| span.start);
        let index = source.bytes().take(start).filter(|byte| *byte == b'\n').count();
        let text = loopbell_model::one_line(source.lines().nth(index).unwrap_or_default(), 80);
        let (path, cause) = (path.display().to_string(), cause.trim().to_owned());
        problem!(Code::Failed, "settings-mistake", path = path, line = index + 1, text = text, cause = cause)
    };
    let document = toml_edit::Document::parse(source).map_err(|error| mistake(error.span(), error.message()))?;
    // The user's values keep their places in the file, so a wrong one is reported with its line.
    let mut merged = document.into_table();
    fill_in(&mut merged, TEMPLATE.parse::<DocumentMut>().expect("a valid template").as_table());
    Settings::deserialize(toml_edit::de::Deserializer::from(DocumentMut::from(merged)))
        .map_err(|error| mistake(error.span(), error.message()))
}

fn fill_in(table: &mut dyn TableLike, defaults: &dyn TableLike) {
    for (key, default) in defaults.iter() {
        match (table.get_mut(key).map(Item::as_table_like_mut), default.as_table_like()) {
            (None, _) => drop(table.insert(key, default.clone())),
            (Some(Some(inner)), Some(defaults)) => fill_in(inner, defaults),
            _ => {}
        }
    }
}

fn table<'a>(parent: &'a mut dyn TableLike, name: &str) -> &'a mut dyn TableLike {
    if !parent.contains_key(name) {
        parent.insert(name, toml_edit::table());
    }
    parent.get_mut(name).and_then(Item::as_table_like_mut).expect("valid settings hold a table here")
}

fn set(table: &mut dyn TableLike, key: &str, on: bool) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(value) => {
            let comments = value.decor().clone();
            *value = on.into();
            *value.decor_mut() = comments;
        }
        None => drop(table.insert(key, toml_edit::value(on))),
    }
}

/// opencode reports real paths, so `~` and symlinks are resolved before comparing.
fn real_folder(folder: &Path) -> PathBuf {
    let expanded = match (folder.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.to_owned(),
    };
    dunce::canonicalize(&expanded).unwrap_or(expanded)
}

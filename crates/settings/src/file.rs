//! The settings file. Edits keep the user's comments and order.

use std::path::{Path, PathBuf};
use std::{fs, io};

use loopbell_model::{Code, Problem};
use serde::Deserialize;
use toml_edit::{DocumentMut, Item, TableLike};

use crate::{Settings, problem, replace_file, text};

/// The one place that holds the defaults, and what a new settings file starts as.
const TEMPLATE: &str = include_str!("../settings.toml");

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
        settings.alerts.muted.iter_mut().for_each(|folder| *folder = real_folder(folder));
        Ok(settings)
    }

    /// Gives the user a commented file to edit, unless they have one.
    pub fn create_if_missing(path: &Path) -> Result<(), Problem> {
        if path.symlink_metadata().is_ok() { Ok(()) } else { replace_file(path, TEMPLATE.as_bytes()) }
    }

    /// Switches one project, or with no directory all of them, exceptions included.
    pub fn store_ask_first(path: &Path, on: bool, directory: Option<&Path>) -> Result<(), Problem> {
        rewrite(path, |root| {
            let ask_first = table(root, "ask_first");
            let projects = table(ask_first, "projects");
            let names: Vec<String> = projects.iter().map(|(name, _)| name.to_owned()).collect();
            let Some(directory) = directory else {
                names.iter().for_each(|name| set(projects, name, on));
                return set(ask_first, "all", on);
            };
            let spelled = names.into_iter().find(|name| real_folder(name.as_ref()) == directory);
            set(projects, &spelled.unwrap_or_else(|| directory.to_string_lossy().into_owned()), on);
        })
    }

    /// Unmuting also takes out a folder above the project, which would keep it muted.
    pub fn store_muted(path: &Path, on: bool, directory: &Path) -> Result<(), Problem> {
        rewrite(path, |root| {
            let list = table(root, "alerts").entry("muted").or_insert(toml_edit::value(toml_edit::Array::new()));
            let list = list.as_array_mut().expect("valid settings hold a list here");
            let covers = |item: &toml_edit::Value| {
                item.as_str().is_some_and(|name| directory.starts_with(real_folder(name.as_ref())))
            };
            if !on {
                list.retain(|item| !covers(item));
            } else if !list.iter().any(covers) {
                list.push(directory.to_string_lossy().as_ref());
            }
        })
    }

    pub fn store_switch(path: &Path, section: &str, key: &str, on: bool) -> Result<(), Problem> {
        rewrite(path, |root| set(table(root, section), key, on))
    }
}

/// A file with a mistake in it is left alone.
fn rewrite(path: &Path, change: impl FnOnce(&mut dyn TableLike)) -> Result<(), Problem> {
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let source = read(path)?;
    parse(&source, path)?;
    let mut document: DocumentMut = source.parse().expect("parsed just above");
    change(document.as_table_mut());
    let text = document.to_string();
    let text = if source.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
    replace_file(path, text.as_bytes())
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
        // Any value could be a password or a token, so only the key is repeated.
        let line = source.lines().nth(index).unwrap_or_default().trim_start_matches(['\u{feff}', ' ', '\t']);
        let key = line.split(|c: char| !c.is_alphanumeric() && !"_-.[]".contains(c)).next().unwrap_or_default();
        let cause = match cause.rsplit_once(", expected ").filter(|_| cause.starts_with("invalid")) {
            Some((_, wanted)) => expected(wanted),
            None => cause.trim().to_owned(),
        };
        let (path, key) = (path.display().to_string(), loopbell_model::one_line(key, 60));
        problem!(Code::Failed, "settings-mistake", path = path, line = index + 1, key = key, cause = cause)
    };
    let document = toml_edit::Document::parse(source).map_err(|error| mistake(error.span(), error.message()))?;
    // The user's values keep their places in the file, so a wrong one is reported with its line.
    let mut merged = document.into_table();
    fill_in(&mut merged, TEMPLATE.parse::<DocumentMut>().expect("a valid template").as_table());
    Settings::deserialize(toml_edit::de::Deserializer::from(DocumentMut::from(merged)))
        .map_err(|error| mistake(error.span(), error.message()))
}

/// serde names Rust's types, and quotes the value that it found.
fn expected(wanted: &str) -> String {
    match wanted.trim() {
        "a boolean" => text!("settings-wants-boolean"),
        "a sequence" => text!("settings-wants-list"),
        wanted if wanted.contains("string") => text!("settings-wants-text"),
        wanted if wanted.contains("u16") || wanted.contains("u32") => text!("settings-wants-number"),
        _ => text!("settings-wants-table"),
    }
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

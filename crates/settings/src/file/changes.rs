//! The changes that a window or a command makes to the settings file.

use std::path::{Path, PathBuf};

use loopbell_model::{Code, Problem, Setting, one_line};
use toml_edit::{DocumentMut, Item};

use super::SettingsFile;
use crate::schema::{self, Shape, format_key};
use crate::values::real_folder;
use crate::{Hosts, Index, edit, hotkey, problem, read};

impl SettingsFile {
    /// Stores one setting. With no value it goes back to its default, or is removed if it has none.
    pub fn store(&self, key: &[&str], value: Option<Setting>) -> Result<(), Problem> {
        let refused =
            |cause: String| problem!(Code::Usage, "settings-refused", key = one_line(&shown(key), 80), cause = cause);
        let shape = schema::shape(key).map_err(refused)?;
        let default = schema::default(key);
        let Some(value) = value.or_else(|| schema::setting(default?.as_value()?)) else {
            return match key {
                ["opencode", "servers", _, "url"] => self.store(&key[..3], None),
                _ if default.is_some() || matches!(shape, Shape::Servers) => Err(refused(shape.wanted())),
                _ => self.rewrite(|source| edit::remove(source, &as_strs(&as_spelled(source, key)))),
            };
        };
        let value = shape.accept(Some(shape.convert(value))).map_err(refused)?;
        match (key, &value) {
            (["opencode", "servers", url, _], _) => schema::server_url(url).map_err(refused)?,
            (["hotkey", "key"], Setting::Text(keys)) if hotkey::is_needed_elsewhere(keys) => {
                return Err(problem!(Code::Usage, "settings-editing-key", keys = one_line(keys, 60)));
            }
            _ => {}
        }
        self.rewrite(|source| edit::set(source, &as_strs(&as_spelled(source, key)), &value))
    }

    /// Switches one project, or with no directory all of them, exceptions included.
    pub fn store_ask_first(&self, on: bool, directory: Option<&Path>) -> Result<(), Problem> {
        let on = Setting::Flag(on);
        if let Some(directory) = directory {
            return self.store(&["ask_first", "projects", &directory.to_string_lossy()], Some(on));
        }
        self.rewrite(|source| {
            let all = edit::set(source, &["ask_first", "all"], &on)?;
            let mut projects = names_in(source, &["ask_first", "projects"]).into_iter();
            projects.try_fold(all, |text, name| edit::set(&text, &["ask_first", "projects", &name], &on))
        })
    }

    /// Unmuting also takes out a folder above the project, which would keep it muted.
    pub fn store_muted(&self, on: bool, directory: &Path) -> Result<(), Problem> {
        self.rewrite(|source| {
            let muted = read::parse(source).ok()?.settings.alerts.muted;
            let (covering, mut list): (Vec<_>, Vec<_>) =
                muted.into_iter().partition(|folder| directory.starts_with(real_folder(folder)));
            if on {
                list.extend(if covering.is_empty() { vec![directory.to_owned()] } else { covering });
            }
            edit::set(source, &["alerts", "muted"], &as_list(&list))
        })
    }

    /// Leaves a host in this one list of `[hosts]`, or with `None` in neither. Letter case tells no hosts apart.
    pub fn store_host(&self, name: &str, list: Option<&str>) -> Result<(), Problem> {
        let shown = one_line(name, 80);
        schema::host_name(name).map_err(|_| problem!(Code::Usage, "host-bad-name", name = shown.as_str()))?;
        let is_it = |known: &String| known.eq_ignore_ascii_case(name);
        let Hosts { ssh, wsl } = self.in_force().0.hosts;
        if list.is_none() && !ssh.iter().chain(&wsl).any(is_it) {
            return Err(problem!(Code::Failed, "host-unknown", name = shown));
        }
        self.rewrite(|source| {
            let Hosts { ssh, wsl } = read::parse(source).ok()?.settings.hosts;
            [("ssh", ssh), ("wsl", wsl)].into_iter().try_fold(source.to_owned(), |text, (key, mut names)| {
                if list != Some(key) {
                    names.retain(|known| !is_it(known));
                } else if !names.iter().any(is_it) {
                    names.push(name.to_owned());
                }
                edit::set(&text, &["hosts", key], &Setting::List(names))
            })
        })
    }

    /// Switches the code index of one project.
    pub fn store_indexed(&self, on: bool, project: &Path) -> Result<(), Problem> {
        self.store_in_index_list("projects", |index| index.projects, on, project)
    }

    /// Whether the agent may search this project from the others.
    pub fn store_allowed(&self, on: bool, project: &Path) -> Result<(), Problem> {
        self.store_in_index_list("allowed", |index| index.allowed, on, project)
    }

    fn store_in_index_list(
        &self,
        name: &str,
        list: fn(Index) -> Vec<PathBuf>,
        on: bool,
        project: &Path,
    ) -> Result<(), Problem> {
        let project = real_folder(project);
        self.rewrite(|source| {
            let mut list = list(read::parse(source).ok()?.settings.index);
            if !on {
                list.retain(|folder| real_folder(folder) != project);
            } else if !list.iter().any(|folder| real_folder(folder) == project) {
                list.push(project.clone());
            }
            edit::set(source, &["index", name], &as_list(&list))
        })
    }
}

/// A server's address may be one that is refused for holding a password.
fn shown(key: &[&str]) -> String {
    match key {
        ["opencode", "servers", _, rest @ ..] => format_key(&[&key[..2], rest].concat()),
        _ => format_key(key),
    }
}

fn as_list(folders: &[PathBuf]) -> Setting {
    Setting::List(folders.iter().map(|folder| folder.to_string_lossy().into_owned()).collect())
}

fn as_strs(key: &[String]) -> Vec<&str> {
    key.iter().map(String::as_str).collect()
}

/// The key under which the file has that project already, perhaps by `~` or through a symlink.
fn as_spelled(source: &str, key: &[&str]) -> Vec<String> {
    let mut spelled: Vec<_> = key.iter().map(|name| (*name).to_owned()).collect();
    if let [_, "projects", folder] = key {
        let (names, real) = (names_in(source, &key[..2]), real_folder(folder.as_ref()));
        if !names.iter().any(|name| name == folder)
            && let Some(name) = names.into_iter().find(|name| real_folder(name.as_ref()) == real)
        {
            spelled[2] = name;
        }
    }
    spelled
}

fn names_in(source: &str, table: &[&str]) -> Vec<String> {
    let document: DocumentMut = source.parse().unwrap_or_default();
    let table = edit::find(document.as_item(), table).and_then(Item::as_table_like);
    table.into_iter().flat_map(|table| table.iter()).map(|(name, _)| name.to_owned()).collect()
}

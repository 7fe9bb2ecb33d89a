//! The settings file, and the copy of its last good state.

use std::path::{Path, PathBuf};
use std::{fs, io};

use loopbell_model::{Code, Problem, Setting, SettingEntry, one_line};
use parking_lot::Mutex;
use toml_edit::{DocumentMut, Item};

use crate::folders::replace_file_if;
use crate::read::{self, Complete, Mistake};
use crate::schema::{self, Shape, TEMPLATE, format_key};
use crate::values::real_folder;
use crate::{Folders, Hosts, Index, Settings, cannot_write, edit, hotkey, problem, replace_file, text};

const MAX_BYTES: usize = 1 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// How often a change starts over when something else saves the file meanwhile.
const ATTEMPTS: usize = 5;

pub struct SettingsFile {
    path: PathBuf,
    last_good: PathBuf,
}

impl Folders {
    pub fn settings(&self) -> SettingsFile {
        SettingsFile { path: self.settings_file(), last_good: self.state.join("settings-last-good.toml") }
    }
}

impl Default for Settings {
    fn default() -> Self {
        defaults().settings
    }
}

fn defaults() -> Complete {
    read::parse("").ok().expect("a valid template")
}

impl Settings {
    /// A missing file or key has its default.
    pub fn load(path: &Path) -> Result<Self, Problem> {
        Ok(parse(&read(path)?, path)?.settings.resolved())
    }

    /// Gives the user a commented file to edit, unless they have one.
    pub fn create_if_missing(path: &Path) -> Result<(), Problem> {
        if path.symlink_metadata().is_ok() { Ok(()) } else { replace_file(path, TEMPLATE.as_bytes()) }
    }
}

impl SettingsFile {
    /// The file's settings; or, with its mistake, the last good ones.
    pub fn in_force(&self) -> (Settings, Option<Problem>) {
        /// The last valid text and its meaning. The file is read far more often than it changes.
        static KNOWN: Mutex<Option<(String, Settings)>> = Mutex::new(None);
        let source = read(&self.path);
        let known = KNOWN.lock().clone().filter(|(text, _)| source.as_ref() == Ok(text));
        if let Some((_, settings)) = known {
            return (settings.resolved(), None);
        }
        let (complete, mistake) = self.or_last_good(source.clone());
        *KNOWN.lock() = source.ok().filter(|_| mistake.is_none()).map(|text| (text, complete.settings.clone()));
        (complete.settings.resolved(), mistake)
    }

    /// As [`Self::in_force`], and a valid file becomes the last good one.
    pub fn adopt(&self) -> (Settings, Option<Problem>) {
        let source = read(&self.path);
        let (complete, mistake) = self.or_last_good(source.clone());
        if let (Ok(source), None) = (source, &mistake) {
            self.keep(&source);
        }
        (complete.settings.resolved(), mistake)
    }

    /// The settings in force, key by key and without passwords.
    pub fn entries(&self) -> (Vec<SettingEntry>, Option<Problem>) {
        let (complete, mistake) = self.or_last_good(read(&self.path));
        (complete.entries(), mistake)
    }

    fn or_last_good(&self, source: Result<String, Problem>) -> (Complete, Option<Problem>) {
        match source.and_then(|source| parse(&source, &self.path)) {
            Ok(complete) => (complete, None),
            Err(mistake) => {
                let last_good = read(&self.last_good).and_then(|source| parse(&source, &self.last_good));
                (last_good.unwrap_or_else(|_| defaults()), Some(mistake))
            }
        }
    }

    fn keep(&self, source: &str) {
        if !fs::read(&self.last_good).is_ok_and(|kept| kept == source.as_bytes()) {
            // Without the copy, a later mistake falls back on older settings, and is still reported.
            let _ = replace_file(&self.last_good, source.as_bytes());
        }
    }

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

    /// Writes only what is valid as a whole, so a file with a mistake is left alone unless the change corrects it.
    fn rewrite(&self, change: impl Fn(&str) -> Option<String>) -> Result<(), Problem> {
        let lock = self.last_good.with_file_name("settings.lock");
        let turn = fs::File::create(&lock).and_then(|file| file.lock().map(|()| file));
        let _turn = turn.map_err(|error| cannot_write(&lock, &error))?;
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(problem!(Code::Refused, "settings-read-only", path = self.path.display().to_string()));
        }
        for _ in 0..ATTEMPTS {
            let source = read(&self.path)?;
            let changed = change(&plain(&source)).map(|text| saved_like(&source, &text));
            let checked = changed.map(|text| parse(&text, &self.path).map(|_| text));
            let text = match checked {
                Some(Ok(text)) => text,
                failed => {
                    parse(&source, &self.path)?;
                    return Err(failed.and_then(Result::err).unwrap_or_else(|| self.busy()));
                }
            };
            if replace_file_if(&self.path, text.as_bytes(), || read(&self.path).is_ok_and(|now| now == source))? {
                self.keep(&text);
                return Ok(());
            }
        }
        Err(self.busy())
    }

    fn busy(&self) -> Problem {
        problem!(Code::FileChanged, "settings-busy", path = self.path.display().to_string())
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

fn plain(source: &str) -> String {
    source.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n")
}

fn saved_like(source: &str, text: &str) -> String {
    let mark = if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let mostly_crlf = source.matches("\r\n").count() * 2 > source.matches('\n').count();
    format!("{mark}{}", text.replace('\n', if mostly_crlf { "\r\n" } else { "\n" }))
}

fn unreadable(path: &Path, cause: String) -> Problem {
    problem!(Code::Failed, "settings-unreadable", path = path.display().to_string(), cause = cause)
}

fn read(path: &Path) -> Result<String, Problem> {
    if fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > MAX_BYTES as u64) {
        return Err(unreadable(path, text!("settings-too-large")));
    }
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(TEMPLATE.to_owned()),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(unreadable(path, text!("settings-not-utf8"))),
        read => read.map_err(|error| unreadable(path, error.to_string())),
    }
}

fn parse(source: &str, path: &Path) -> Result<Complete, Problem> {
    if source.len() > MAX_BYTES {
        return Err(unreadable(path, text!("settings-too-large")));
    }
    // UTF-16 without a byte order mark passes for UTF-8.
    if source.contains('\0') {
        return Err(unreadable(path, text!("settings-not-utf8")));
    }
    read::parse(&plain(source)).map_err(|Mistake { line, key, cause }| {
        let (path, line) = (path.display().to_string(), line.to_string());
        if key.is_empty() {
            problem!(Code::Failed, "settings-mistake-line", path = path, line = line, cause = cause)
        } else {
            problem!(Code::Failed, "settings-mistake", path = path, line = line, key = key, cause = cause)
        }
    })
}

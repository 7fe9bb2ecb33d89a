//! The settings file, and the copy of its last good state.

mod changes;

use std::path::{Path, PathBuf};
use std::{fs, io};

use loopbell_model::{Code, Problem, SettingEntry};
use parking_lot::Mutex;

use crate::folders::replace_file_if;
use crate::read::{self, Complete, Mistake};
use crate::schema::TEMPLATE;
use crate::{Folders, Settings, cannot_write, problem, replace_file, text};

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

//! What adding, editing, switching and removing an entry have to write.

use std::path::{Path, PathBuf};

use loopbell_model::ExtensionKind::{self, *};
use loopbell_model::{ExtensionBody, ExtensionRef};
use serde_json::{Value, json};

use super::find::{self, JSON_FILES, OWN_FOLDER, SKILL_FILE};
use super::server::Variables;
use super::veil::Veil;
use super::{Config, Entry, Error, Form, MAX_FILE, jsonc, markdown, server};
use crate::install::Error::Malformed;

/// opencode 1 would rewrite a file that names no schema.
const NEW_FILE: &str = "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n";
const LONGEST_NAME: usize = 64;
/// They are no files on Windows, where a repository may be checked out too.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

#[derive(Clone, PartialEq, Eq)]
pub struct Write {
    pub path: PathBuf,
    /// The folder for which the file counts; `None` for a global one.
    pub project: Option<PathBuf>,
    /// What the file must still hold. `None` stands for no file, here and in `content`.
    pub expected: Option<String>,
    pub content: Option<String>,
    /// The content is JSON, byte for byte. Otherwise it is as typed, and has yet to get the file's line endings.
    pub is_json: bool,
}

impl Config {
    /// Adds to the project that was read, or with none, to the global files.
    pub fn add(&self, kind: ExtensionKind, name: &str, body: &ExtensionBody) -> Result<Write, Error> {
        if !is_name(kind, name) {
            return Err(Error::BadName(kind));
        }
        let is_namesake = |entry: &&Entry| {
            entry.kind == kind && entry.project == self.project && entry.name.to_lowercase() == name.to_lowercase()
        };
        if let Some(namesake) = self.entries.iter().find(is_namesake) {
            return Err(Error::Exists(namesake.file.clone()));
        }
        let global = self.chosen.as_ref().unwrap_or(&self.usual);
        let folder = self.project.as_ref().map_or_else(|| global.clone(), |it| it.join(OWN_FOLDER));
        let file = match kind {
            Mcp => return self.add_server(name, body, &folder),
            Agent => folder.join("agents").join(format!("{name}.md")),
            Command => folder.join("commands").join(format!("{name}.md")),
            Skill => folder.join("skills").join(name).join(SKILL_FILE),
        };
        let (path, text): (PathBuf, _) = (file.components().collect(), typed(body)?);
        if path.symlink_metadata().is_ok() {
            return Err(Error::Exists(path));
        }
        markdown::check(kind, text)?;
        if kind == Skill && markdown::texts(text)("name").as_deref() != Some(name) {
            return Err(Error::BadField("name".into()));
        }
        let project = self.project.clone();
        Write { path, project, expected: None, content: Some(text.to_owned()), is_json: false }.within_limit()
    }

    /// It goes where the other servers are, in the form that they have.
    fn add_server(&self, name: &str, body: &ExtensionBody, folder: &Path) -> Result<Write, Error> {
        let folders = self.project.as_deref().into_iter().chain([folder]);
        let files: Vec<_> = folders.flat_map(|folder| JSON_FILES.map(|name| folder.join(name))).collect();
        let has_servers = |file: &&PathBuf| self.entries.iter().any(|entry| entry.kind == Mcp && entry.file == **file);
        let path = files.iter().rfind(has_servers).or(files.iter().find(|file| file.exists())).unwrap_or(&files[0]);
        let expected = find::read(path)?;
        let text = expected.as_deref().unwrap_or(NEW_FILE);
        let malformed = |cause| Error::from(Malformed { path: path.clone(), cause });
        let root = jsonc::read(text).map_err(malformed)?;
        let table: &[&str] = if find::has_server_table(&root) { &["mcp", "servers"] } else { &["mcp"] };
        if !table.iter().fold(&root, |value, key| &value[*key])[name].is_null() {
            return Err(Error::Exists(path.clone()));
        }
        let keys: Vec<_> = table.iter().chain([&name]).map(|key| (*key).to_owned()).collect();
        let server = self.checked(path, server::edited(&Value::Null, body)?)?;
        let content = Some(jsonc::put(text, &keys, Some(&server)).map_err(malformed)?);
        Write { path: path.clone(), project: self.project.clone(), expected, content, is_json: true }.within_limit()
    }

    pub fn edit(&self, target: &ExtensionRef, body: &ExtensionBody) -> Result<Write, Error> {
        let entry = self.find_own(target)?;
        let value = match &entry.form {
            Form::Json { value, .. } if entry.kind == Mcp => server::edited(value, body)?,
            Form::Json { .. } if *body == entry.body() => entry.value().clone(),
            Form::Json { value, .. } => {
                let mut value = value.clone();
                value[entry.prompt_key()] = json!(typed(body)?);
                value
            }
            Form::Markdown { .. } => {
                let mut veil = Veil::numbered();
                entry.veiled(&mut veil);
                let text = markdown::unveiled(typed(body)?, &veil)?;
                markdown::check(entry.kind, &text)?;
                return entry.write(Some(text)).within_limit();
            }
        };
        entry.put(Some(&self.checked(&entry.file, value)?))
    }

    pub fn switch(&self, target: &ExtensionRef, on: bool) -> Result<Write, Error> {
        let entry = self.find_own(target)?;
        match &entry.form {
            Form::Json { keys, value } if entry.kind == Mcp => {
                entry.put(Some(&server::switched(value, keys.len() > 2, on)))
            }
            _ => Err(Error::Unknown(target.name.clone())),
        }
    }

    /// A skill's other files stay. If its folder is a link, other programs may share it, so only the link goes.
    pub fn remove(&self, target: &ExtensionRef) -> Result<Write, Error> {
        let entry = self.find_own(target)?;
        match entry.file.parent().filter(|folder| entry.kind == Skill && folder.is_symlink()) {
            Some(link) => Ok(Write { path: link.to_owned(), ..entry.write(None) }),
            None => entry.put(None),
        }
    }

    /// An edit that names a project and no file never falls through to a global entry.
    fn find_own(&self, target: &ExtensionRef) -> Result<&Entry, Error> {
        let entry = self.find(target)?;
        // The home folder, or the chosen one, can be the project too.
        let is_inside =
            |project: &Path| entry.file.starts_with(project.join(OWN_FOLDER)) || entry.file.parent() == Some(project);
        let is_meant = target.file.is_some()
            || entry.project.is_some() == self.project.is_some()
            || self.project.as_deref().is_some_and(is_inside);
        if is_meant { Ok(entry) } else { Err(Error::Unknown(target.name.clone())) }
    }

    /// opencode refuses a whole file that names a missing one.
    fn checked(&self, file: &Path, value: Value) -> Result<Value, Error> {
        Variables { file, home: &self.home, environment: &Default::default() }.fill_all(&value)?;
        Ok(value)
    }
}

impl Entry {
    fn put(&self, value: Option<&Value>) -> Result<Write, Error> {
        let Form::Json { keys, .. } = &self.form else { return Ok(self.write(None)) };
        let text = jsonc::put(&self.text, keys, value).map_err(|cause| Malformed { path: self.file.clone(), cause })?;
        self.write(Some(text)).within_limit()
    }

    fn write(&self, content: Option<String>) -> Write {
        let (path, project, is_json) =
            (self.file.clone(), self.project.clone(), matches!(self.form, Form::Json { .. }));
        Write { path, project, expected: Some(self.text.to_string()), content, is_json }
    }
}

impl Write {
    fn within_limit(self) -> Result<Self, Error> {
        if self.content.as_ref().is_some_and(|text| text.len() > MAX_FILE) {
            Err(Error::TooLarge(self.path))
        } else {
            Ok(self)
        }
    }
}

fn typed(body: &ExtensionBody) -> Result<&str, Error> {
    match body {
        ExtensionBody::Text { text } if !text.trim().is_empty() => Ok(text),
        _ => Err(Error::BadField("text".into())),
    }
}

/// Agents and commands may be grouped, as in `git/commit`.
fn is_name(kind: ExtensionKind, name: &str) -> bool {
    let is_part = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
        part.starts_with(char::is_alphanumeric)
            && !part.ends_with('.')
            && part.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
            && (kind == Mcp || !DEVICES.contains(&stem.to_lowercase().as_str()))
    };
    name.chars().count() <= LONGEST_NAME
        && match kind {
            Mcp => is_part(name) && !["servers", "timeout"].contains(&name),
            Skill => is_part(name) && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
            Agent | Command => name.split('/').all(is_part),
        }
}

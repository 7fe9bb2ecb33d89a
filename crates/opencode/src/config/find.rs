//! Where opencode looks for its set-up, from the weakest place to the strongest.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use loopbell_model::ExtensionKind::{self, *};
use serde_json::Value;
use walkdir::WalkDir;

use super::{Config, Entry, Error, Form, MAX_FILE, jsonc, markdown};
use crate::Places;
use crate::install::Error::{Malformed, Unreadable};

pub const JSON_FILES: [&str; 2] = ["opencode.json", "opencode.jsonc"];
pub const OWN_FOLDER: &str = ".opencode";
pub const SKILL_FILE: &str = "SKILL.md";
/// Other agents' folders, whose skills opencode offers too.
const SHARED_FOLDERS: [&str; 2] = [".claude", ".agents"];
/// opencode 1's spelling, and opencode 2's. Each version reads both.
const NAMES: [(ExtensionKind, [&str; 2]); 3] =
    [(Agent, ["agent", "agents"]), (Command, ["command", "commands"]), (Skill, ["skill", "skills"])];
/// For all files together, in bytes.
const MAX_TOTAL: usize = 64 << 20;
const MOST_PATHS: usize = 50_000;

struct Finder {
    config: Config,
    /// The home folder can be a project too, and a file counts once.
    seen: HashSet<PathBuf>,
    total: usize,
}

impl Config {
    /// Reads the global files, those in a [`crate::install::chosen_folder`] and the project's. It blocks.
    pub fn read(places: &Places, chosen: Option<&Path>, project: Option<&Path>) -> Self {
        let (entries, mistakes, seen) = Default::default();
        let real = |folder: &Path| dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let chosen = chosen.filter(|chosen| real(chosen) != real(&places.config));
        let (home, usual) = (places.home.clone(), places.config.clone());
        let config = Self {
            entries,
            mistakes,
            home,
            usual,
            chosen: chosen.map(PathBuf::from),
            project: project.map(PathBuf::from),
        };
        let mut finder = Finder { config, seen, total: 0 };
        SHARED_FOLDERS.iter().for_each(|name| finder.documents(Skill, &places.home.join(name).join("skills"), None));
        finder.json(places.config.join("config.json"), None);
        finder.folder(&places.config, None);
        finder.folder(&places.home.join(OWN_FOLDER), None);
        if let Some(folder) = chosen {
            finder.folder(folder, None);
        }

        let mut folders = Vec::from_iter(project.into_iter().flat_map(Path::ancestors));
        folders
            .truncate(folders.iter().position(|folder| folder.join(".git").exists()).map_or(usize::MAX, |at| at + 1));
        for folder in folders.iter().rev().copied() {
            SHARED_FOLDERS
                .iter()
                .for_each(|name| finder.documents(Skill, &folder.join(name).join("skills"), Some(folder)));
            JSON_FILES.iter().for_each(|name| finder.json(folder.join(name), Some(folder)));
        }
        folders.iter().rev().for_each(|folder| finder.folder(&folder.join(OWN_FOLDER), Some(folder)));
        finder.config
    }
}

impl Finder {
    fn folder(&mut self, folder: &Path, project: Option<&Path>) {
        JSON_FILES.iter().for_each(|name| self.json(folder.join(name), project));
        for (kind, names) in NAMES {
            names.iter().for_each(|name| self.documents(kind, &folder.join(name), project));
        }
    }

    fn json(&mut self, file: PathBuf, project: Option<&Path>) {
        let Some(text) = self.text(&file) else { return };
        let root = match jsonc::read(&text) {
            Ok(root) => root,
            Err(cause) => return self.config.mistakes.push(Malformed { path: file, cause }.into()),
        };
        let mut tables = vec![(Mcp, vec!["mcp"])];
        tables.extend(has_server_table(&root).then(|| (Mcp, vec!["mcp", "servers"])));
        tables.extend(NAMES[..2].iter().flat_map(|(kind, names)| names.map(|name| (*kind, vec![name]))));
        for (kind, table) in tables {
            let listed = table.iter().fold(&root, |value, key| &value[*key]).as_object().into_iter().flatten();
            for (name, value) in listed.filter(|(_, value)| value.is_object()) {
                if table == ["mcp"] && !is_server(value) {
                    continue;
                }
                let keys = table.iter().map(|key| (*key).to_owned()).chain([name.clone()]).collect();
                let (form, project) = (Form::Json { keys, value: value.clone() }, project.map(PathBuf::from));
                let (name, file, text) = (name.clone(), file.clone(), Arc::clone(&text));
                self.config.entries.push(Entry { kind, name, file, project, text, form });
            }
        }
    }

    fn documents(&mut self, kind: ExtensionKind, folder: &Path, project: Option<&Path>) {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let walk = walk.filter_entry(|found| found.file_name() != "node_modules" && found.file_name() != ".git");
        for (count, found) in walk.flatten().enumerate() {
            if count == MOST_PATHS {
                return self.config.mistakes.push(Error::TooLarge(folder.to_owned()));
            }
            let Some(name) = name_of(kind, folder, found.path()).filter(|_| found.file_type().is_file()) else {
                continue;
            };
            let Some(text) = self.text(found.path()) else { continue };
            let field = markdown::texts(&text);
            let name = field("name").filter(|_| kind == Skill).unwrap_or(name);
            let form = Form::Markdown { description: field("description").unwrap_or_default() };
            let (file, project) = (found.into_path(), project.map(PathBuf::from));
            self.config.entries.push(Entry { kind, name, file, project, text, form });
        }
    }

    fn text(&mut self, file: &Path) -> Option<Arc<str>> {
        if self.total > MAX_TOTAL || !self.seen.insert(file.to_owned()) {
            return None;
        }
        let text = read(file).map_err(|mistake| self.config.mistakes.push(mistake)).ok()??;
        self.total += text.len();
        if self.total > MAX_TOTAL {
            self.config.mistakes.push(Error::TooLarge(file.parent()?.to_owned()));
        }
        Some(text.into())
    }
}

/// opencode 2 lists its servers under `mcp.servers`, where opencode 1 would have a server of that name.
pub fn has_server_table(root: &Value) -> bool {
    root["mcp"]["servers"].is_object() && !is_server(&root["mcp"]["servers"])
}

fn is_server(value: &Value) -> bool {
    value["type"].is_string() || value["enabled"].is_boolean()
}

fn name_of(kind: ExtensionKind, folder: &Path, file: &Path) -> Option<String> {
    let parts: Vec<_> = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    match (kind, &parts[..]) {
        (Skill, [.., name, SKILL_FILE]) => Some((*name).to_owned()),
        (Skill, _) => None,
        _ => parts.join("/").strip_suffix(".md").map(str::to_owned),
    }
}

/// `None` where there is no file. Opening a pipe would wait for ever, so that counts as none.
pub fn read(path: &Path) -> Result<Option<String>, Error> {
    if !path.is_file() {
        return Ok(None);
    }
    let unreadable = |cause| Error::from(Unreadable { path: path.to_owned(), cause });
    let file = std::fs::File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_FILE as u64 {
        return Err(Error::TooLarge(path.to_owned()));
    }
    io::read_to_string(file.take(MAX_FILE as u64)).map(Some).map_err(unreadable)
}

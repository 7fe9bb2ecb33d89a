//! The paths of a project, to look up by name and by folder.

use std::cell::OnceCell;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use loopbell_syntax::Language;

/// A path's place in the sorted list.
pub type FileId = usize;

pub struct Files {
    paths: Vec<String>,
    by_name: OnceCell<HashMap<String, Vec<FileId>>>,
    words: OnceCell<HashSet<String>>,
}

/// Languages whose files can use each other's symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Script,
    Python,
    Go,
    Rust,
    Jvm,
    C,
    Other(&'static str),
}

impl Family {
    pub fn of(language: &str) -> Self {
        match language {
            "typescript" | "tsx" | "javascript" => Self::Script,
            "python" => Self::Python,
            "go" => Self::Go,
            "rust" => Self::Rust,
            "java" | "kotlin" => Self::Jvm,
            "c" | "cpp" => Self::C,
            _ => Self::Other(Language::all().map(|known| known.name).find(|name| *name == language).unwrap_or("text")),
        }
    }

    /// By a file's name alone, so none for a script that has only a `#!` line to show it.
    pub fn of_path(path: &str) -> Option<Self> {
        Language::detect(Path::new(path), "").map(|language| Self::of(language.name))
    }

    /// Whether a method may use its class's members with no `this` before them.
    pub fn has_implicit_this(self) -> bool {
        matches!(self, Self::Jvm | Self::C | Self::Other("csharp" | "ruby"))
    }
}

impl Files {
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.sort();
        Self { paths, by_name: OnceCell::new(), words: OnceCell::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = (FileId, &str)> {
        self.paths.iter().map(String::as_str).enumerate()
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.paths[file]
    }

    pub fn id(&self, path: &str) -> Option<FileId> {
        self.paths.binary_search_by(|known| known.as_str().cmp(path)).ok()
    }

    pub fn at(&self, folder: &str, relative: &str) -> Option<FileId> {
        self.id(&join(folder, relative)?)
    }

    /// At any depth.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = FileId> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let first = self.paths.partition_point(|path| *path < start);
        (first..self.paths.len()).take_while(move |file| self.paths[*file].starts_with(&start))
    }

    pub fn directly_in(&self, folder: &str) -> impl Iterator<Item = FileId> {
        self.under(folder).filter(move |file| folder_of(self.path(*file)) == folder)
    }

    /// The files whose paths end in these whole parts.
    pub fn ending(&self, end: &str) -> impl Iterator<Item = FileId> {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
            self.all().for_each(|(file, path)| by_name.entry(name_of(path).to_owned()).or_default().push(file));
            by_name
        });
        by_name.get(name_of(end)).into_iter().flatten().copied().filter(move |file| ends_in(self.path(*file), end))
    }

    /// Of several files, the one that shares the most folders with this one.
    pub fn nearest(&self, from: &str, files: impl Iterator<Item = FileId>) -> Option<FileId> {
        let shared =
            |file: &FileId| self.path(*file).split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
        files.max_by_key(|file| (shared(file), std::cmp::Reverse(*file)))
    }

    /// Whether a folder, or a file without its extensions, is called this.
    pub fn has_word(&self, word: &str) -> bool {
        let words = self.words.get_or_init(|| {
            let parts: HashSet<_> = self.paths.iter().flat_map(|path| path.split('/')).collect();
            parts
                .into_iter()
                .flat_map(|part| {
                    [part.split('.').next(), part.rsplit('.').next().filter(|end| end.starts_with(char::is_uppercase))]
                })
                .flatten()
                .map(str::to_owned)
                .collect()
        });
        words.contains(word)
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn ends_in(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

/// From the path's own folder up to the root, which is empty.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

/// None if it leads out of the project.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

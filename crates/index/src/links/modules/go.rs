//! A package is a folder, under the name that a `go.mod` gives.

use std::cell::OnceCell;

use super::Modules;
use crate::links::files::{FileId, folder_of, join};

/// Each module's name and folder.
pub type Known = OnceCell<Vec<(String, String)>>;

pub fn locate(modules: &Modules, from: &str, package: &str) -> Vec<FileId> {
    let files = &modules.files;
    let known = modules.go.get_or_init(|| {
        let named = |file| Some((name_in(&modules.read(file)?)?, folder_of(files.path(file)).to_owned()));
        files.ending("go.mod").filter_map(named).collect()
    });
    let holding = known.iter().filter_map(|(name, folder)| {
        let rest = package.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
        Some(((name.len(), from.starts_with(folder), folder.len()), join(folder, rest)?))
    });
    let Some((_, folder)) = holding.max() else { return Vec::new() };
    let is_source = |file: &FileId| files.path(*file).ends_with(".go") && !files.path(*file).ends_with("_test.go");
    files.directly_in(&folder).filter(is_source).collect()
}

fn name_in(manifest: &str) -> Option<String> {
    let name = manifest.lines().find_map(|line| line.trim().strip_prefix("module")?.split_whitespace().next())?;
    Some(name.trim_matches('"').to_owned())
}

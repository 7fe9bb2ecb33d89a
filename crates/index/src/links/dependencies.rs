//! A file's imports, sorted into the project's own and the rest, with no index.

use std::fs;
use std::path::Path;

use loopbell_syntax::Facts;
use serde::{Deserialize, Serialize};

use super::files::{Family, folder_of};
use super::modules::Modules;

/// The root may be a home folder. Beyond this, an import is judged by the files that were seen and by its spelling.
const MAX_ENTRIES: usize = 100_000;
const MAX_MANIFEST: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dependency {
    pub module: String,
    pub names: Vec<String>,
    pub line: u32,
    pub is_local: bool,
    /// The file or the package's folder, from the root.
    pub path: Option<String>,
}

/// One for each module and place that it leads to. `file` is absolute.
pub fn dependencies(root: &Path, file: &Path, facts: &Facts, include_tests: bool) -> Vec<Dependency> {
    let own = relative(root, file).filter(|_| !facts.imports.is_empty());
    let paths = own.as_ref().map(|own| paths(root, own)).unwrap_or_default();
    let read = |path: &str| {
        let path = root.join(path);
        fs::symlink_metadata(&path).ok().filter(|it| it.is_file() && it.len() < MAX_MANIFEST)?;
        Some(loopbell_model::file_text(&fs::read(path).ok()?).into_owned())
    };
    let (modules, family) = (Modules::new(paths, Box::new(read)), Family::of(&facts.language));
    let mut all: Vec<Dependency> = Vec::new();
    for import in facts.imports.iter().filter(|import| include_tests || !import.is_test) {
        let path = own.as_ref().and_then(|own| modules.locate(own, family, import, &[])).map(|target| {
            let first = modules.files.path(target.files[0]);
            let place = if family == Family::Go || target.files.len() > 1 { folder_of(first) } else { first };
            if place.is_empty() { ".".to_owned() } else { place.to_owned() }
        });
        let same_statement = all.iter_mut().rev().take_while(|known| known.module == import.module);
        match same_statement.into_iter().find(|known| known.path == path) {
            Some(known) => known.names.extend(import.name.clone()),
            None => all.push(Dependency {
                module: import.module.clone(),
                names: import.name.iter().cloned().collect(),
                line: import.line,
                is_local: path.is_some() || modules.may_be_local(family, import),
                path,
            }),
        }
    }
    all
}

fn relative(root: &Path, path: &Path) -> Option<String> {
    Some(path.strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

fn paths(root: &Path, own: &str) -> Vec<String> {
    let mut walk = ignore::WalkBuilder::new(root);
    walk.require_git(false).filter_entry(|entry| entry.file_name() != "node_modules");
    let files =
        walk.build().take(MAX_ENTRIES).flatten().filter(|entry| entry.file_type().is_some_and(|it| it.is_file()));
    let others = files.filter_map(|entry| relative(root, entry.path())).filter(|path| path != own);
    others.chain([own.to_owned()]).collect()
}

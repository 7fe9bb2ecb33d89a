//! The tree of modules follows the tree of files, from each crate's root.

use std::cell::OnceCell;

use foldhash::HashMap;
use toml_edit::DocumentMut;

use super::{Modules, Target};
use crate::links::files::{FileId, Files, folder_of, folders_above, join, name_of};

/// The root file of each library, by the name that code calls it.
pub type Known = OnceCell<HashMap<String, FileId>>;

/// Each file directly in one of these is a crate of its own.
const TARGET_FOLDERS: [&str; 4] = ["tests", "examples", "benches", "bin"];

pub fn locate(modules: &Modules, from: &str, inline_depth: u8, path: &[&str]) -> Option<Target> {
    let files = &modules.files;
    let own = files.id(from)?;
    let (mut file, mut rest) = match path.split_first()? {
        (&"crate", rest) => (root(files, own)?, rest),
        (&"self", rest) => (own, rest),
        (&"super", _) => (own, path),
        (first, _) if child(files, own, first).is_some() => (own, path),
        (first, rest) => (*libraries(modules).get(*first)?, rest),
    };
    let ups = rest.iter().take_while(|part| **part == "super").count();
    for _ in usize::from(inline_depth)..ups {
        file = parent(files, file)?;
    }
    rest = &rest[ups..];
    while let Some(inner) = rest.first().and_then(|name| child(files, file, name)) {
        (file, rest) = (inner, &rest[1..]);
    }
    Target::new([file], rest)
}

fn libraries<'a>(modules: &'a Modules) -> &'a HashMap<String, FileId> {
    let library = |file| {
        let manifest: DocumentMut = modules.read(file)?.parse().ok()?;
        let setting = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let name = setting("lib", "name").or_else(|| setting("package", "name"))?.replace('-', "_");
        let folder = folder_of(modules.files.path(file));
        Some((name, modules.files.at(folder, setting("lib", "path").unwrap_or("src/lib.rs"))?))
    };
    modules.rust.get_or_init(|| modules.files.ending("Cargo.toml").filter_map(library).collect())
}

fn is_root(files: &Files, file: FileId) -> bool {
    let (folder, name) = (folder_of(files.path(file)), name_of(files.path(file)));
    let is_target = TARGET_FOLDERS.contains(&name_of(folder))
        && (name_of(folder) == "bin" || files.at(folder_of(folder), "Cargo.toml").is_some());
    matches!(name, "lib.rs" | "main.rs" | "build.rs") || is_target
}

/// The folder that holds a module's children.
fn folder(files: &Files, file: FileId) -> &str {
    let path = files.path(file);
    if name_of(path) == "mod.rs" || is_root(files, file) { folder_of(path) } else { path.trim_end_matches(".rs") }
}

fn child(files: &Files, file: FileId, name: &str) -> Option<FileId> {
    let path = join(folder(files, file), name)?;
    files.id(&format!("{path}.rs")).or_else(|| files.at(&path, "mod.rs")).filter(|child| *child != file)
}

fn parent(files: &Files, file: FileId) -> Option<FileId> {
    if is_root(files, file) {
        return None;
    }
    // A folder with no file of its own is an inline module's.
    folders_above(folder(files, file)).find_map(|above| {
        let inside = ["mod.rs", "lib.rs", "main.rs"].iter().find_map(|name| files.at(above, name));
        inside.or_else(|| files.id(&format!("{above}.rs"))).filter(|parent| *parent != file)
    })
}

fn root(files: &Files, file: FileId) -> Option<FileId> {
    let depth = files.path(file).matches('/').count();
    std::iter::successors(Some(file), |file| parent(files, *file)).take(depth + 2).find(|file| is_root(files, *file))
}

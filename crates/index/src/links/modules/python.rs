//! A module is a file or a folder, found from the importing file or from where packages begin.

use super::Target;
use crate::links::files::{FileId, Files, folder_of, folders_above, join};

pub fn locate(files: &Files, from: &str, module: &str, names: &[&str]) -> Option<Target> {
    let dotted = module.trim_start_matches('.');
    let path: Vec<_> = dotted.split('.').filter(|part| !part.is_empty()).chain(names.iter().copied()).collect();
    let needed = path.len() - names.len();
    let within = |root: &str| {
        // `from shop import cart` may take a submodule or a name.
        (needed..=path.len())
            .rev()
            .find_map(|length| Target::new(file_of(files, &join(root, &path[..length].join("/"))?), &path[length..]))
    };
    if let Some(ups) = (module.len() - dotted.len()).checked_sub(1) {
        return within(folders_above(from).nth(ups)?);
    }
    let is_root = |folder: &&str| folder.is_empty() || files.at(folder, "__init__.py").is_none();
    let nearby =
        folders_above(from).filter(is_root).find_map(|root| within(root).or_else(|| within(&join(root, "src")?)));
    nearby.or_else(|| {
        // Another package of the same repository, installed from its folder.
        let marker = format!("{}/__init__.py", path.first()?);
        let root_of = |file| folder_of(folder_of(files.path(file)));
        within(root_of(files.nearest(from, files.ending(&marker).filter(|file| is_root(&root_of(*file))))?))
    })
}

fn file_of(files: &Files, module: &str) -> Option<FileId> {
    files
        .at(module, "__init__.py")
        .or_else(|| ["py", "pyi"].iter().find_map(|end| files.id(&format!("{module}.{end}"))))
}

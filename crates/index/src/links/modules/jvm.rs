//! A package is every folder whose path ends in its name, and a class is the file that has its name.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::{Modules, Target};
use crate::links::files::{FileId, folder_of, name_of};

/// The source files by each ending of their folder's path.
pub type Known = OnceCell<HashMap<String, Vec<FileId>>>;

pub fn locate(modules: &Modules, path: &[&str]) -> Option<Target> {
    let files = &modules.files;
    let packages = modules.jvm.get_or_init(|| {
        let mut packages: HashMap<_, Vec<_>> = HashMap::default();
        for (file, path) in files.all().filter(|(_, path)| path.ends_with(".java") || path.ends_with(".kt")) {
            let folder = folder_of(path);
            // Maven's `src/main/java/util` holds the package `util`, and not the platform's `java.util`.
            let start = ["java/", "kotlin/"].iter().find_map(|root| Some(folder.find(root)? + root.len())).unwrap_or(0);
            let starts = folder.match_indices('/').map(|(at, _)| at + 1).chain([0]).filter(|at| *at >= start);
            starts.for_each(|at| packages.entry(folder[at..].to_owned()).or_default().push(file));
        }
        packages
    });
    // A package's parts are in lower case, and Kotlin's functions may be too.
    let longest = path.iter().position(|part| part.starts_with(char::is_uppercase)).unwrap_or(path.len());
    let (members, names) = [longest, longest.saturating_sub(1)]
        .into_iter()
        .filter(|length| *length == longest || longest == path.len())
        .find_map(|length| Some((packages.get(&path[..length].join("/"))?, &path[length..])))?;
    let is_its_file = |file: &FileId| name_of(files.path(*file)).split('.').next() == names.first().copied();
    let may_hold_it = |file: &FileId| names.is_empty() || files.path(*file).ends_with(".kt");
    Target::new(members.iter().copied().filter(is_its_file), names)
        .or_else(|| Target::new(members.iter().copied().filter(may_hold_it), names))
}

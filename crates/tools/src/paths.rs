//! Which project a folder belongs to, and how paths are spelled in and out.

use std::path::{Component, Path, PathBuf};

use loopbell_api::worker::ToolCall;
use loopbell_model::{Code, Problem};
use loopbell_settings::{problem, real_folder};

/// The nearest folder, from this one upwards, that is indexed or is a checkout; or else the folder itself. A checkout
/// of dotfiles does not make one project of the home folder.
pub fn project_of(folder: &Path, indexed: &[PathBuf]) -> PathBuf {
    let is_checkout = |folder: &Path| folder.join(".git").exists() && !holds_home(folder);
    let is_project = |folder: &&Path| indexed.iter().any(|root| root == folder) || is_checkout(folder);
    folder.ancestors().find(is_project).unwrap_or(folder).to_owned()
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir().map(|home| real_folder(&home))
}

/// Whether it is the user's home folder, or one above that.
pub fn holds_home(folder: &Path) -> bool {
    home_folder().is_some_and(|home| home.starts_with(folder))
}

/// A path as an agent means it, with `~` and `..` worked out and no symlink followed.
pub fn resolve(start: &Path, given: &str) -> PathBuf {
    let joined = match (Path::new(given).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => start.join(given),
    };
    joined.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            part => path.push(part),
        }
        path
    })
}

/// A path that the caller gave, as the index spells it.
pub fn in_project(call: &ToolCall, given: &str) -> Result<String, Problem> {
    let start = if call.directory.starts_with(&call.root) { &call.directory } else { &call.root };
    let path = resolve(start, given);
    let inside = path.strip_prefix(&call.root).map(slashed);
    inside.map_err(|_| problem!(Code::Usage, "index-outside", path = shown(&path), project = shown(&call.root)))
}

/// A path of the index, spelled so that the caller can open it from where it is.
pub fn for_caller(call: &ToolCall, path: impl AsRef<Path>) -> String {
    let whole: PathBuf = call.root.join(path).components().collect();
    let below = whole.strip_prefix(&call.directory).ok().filter(|below| !below.as_os_str().is_empty());
    slashed(below.unwrap_or(&whole)).replace('\n', "<U+000A>")
}

/// The way from `base` to `path`, with `..` where it leads upwards.
pub fn relative(base: &Path, path: &Path) -> PathBuf {
    let mut shared = base.ancestors().enumerate().filter_map(|(ups, top)| Some((ups, path.strip_prefix(top).ok()?)));
    shared.next().map_or_else(|| path.to_owned(), |(ups, rest)| PathBuf::from_iter(vec![".."; ups]).join(rest))
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn shown(path: &Path) -> String {
    path.display().to_string()
}

//! Where opencode takes a path to point.

use std::path::{Component, Path, PathBuf};

use crate::Dialect;

/// `..` is folded without looking at the disk, and only 2.x expands `~`.
pub fn resolve(dialect: Dialect, directory: &Path, path: &str) -> PathBuf {
    let below_home = if path == "~" { Some("") } else { path.strip_prefix("~/") };
    match (dialect, below_home, std::env::home_dir()) {
        (Dialect::V2, Some(rest), Some(home)) => normalize(&home.join(rest.trim_start_matches('/'))),
        _ => normalize(&directory.join(path)),
    }
}

/// The file of `edit` or `write`. 1.x hands an absolute one to the OS as it is, where `..` leaves a symlink's target.
pub fn resolve_argument(dialect: Dialect, directory: &Path, path: &str) -> PathBuf {
    let (raw, folded) = (Path::new(path), resolve(dialect, directory, path));
    let real_folder = |path: &Path| dunce::canonicalize(path.parent()?).ok();
    if dialect == Dialect::V1 && raw.is_absolute() && raw != folded && real_folder(raw) != real_folder(&folded) {
        return raw.into();
    }
    folded
}

pub fn normalize(path: &Path) -> PathBuf {
    let mut folded = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            folded.pop();
        } else {
            folded.push(part);
        }
    }
    folded
}

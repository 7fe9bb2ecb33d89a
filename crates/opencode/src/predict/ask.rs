//! The files that an edit ask lists in its metadata.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::paths;
use crate::Dialect;

pub struct Asked<'a> {
    pub source: PathBuf,
    /// Differs from `source` for a move.
    pub target: PathBuf,
    pub deletes: bool,
    pub diff: &'a str,
}

impl Asked<'_> {
    pub fn move_to(&self) -> Option<&Path> {
        (self.source != self.target).then_some(&self.target)
    }
}

pub fn files<'a>(dialect: Dialect, metadata: &'a Value, directory: &Path) -> Vec<Asked<'a>> {
    let absolute = |path: &str| paths::normalize(&directory.join(path));
    let listed = |file: &'a Value| {
        let diff = file["patch"].as_str().unwrap_or_default();
        let (source, target, deletes) = match dialect {
            Dialect::V1 => {
                let source = file["filePath"].as_str()?;
                (source, file["movePath"].as_str().unwrap_or(source), file["type"] == "delete")
            }
            Dialect::V2 => {
                let target = file["file"].as_str()?;
                (indexed_path(diff).unwrap_or(target), target, file["status"] == "deleted")
            }
        };
        Some(Asked { source: absolute(source), target: absolute(target), deletes, diff })
    };
    match (metadata["files"].as_array(), metadata["filepath"].as_str(), metadata["diff"].as_str()) {
        (Some(files), ..) => files.iter().filter_map(listed).collect(),
        (None, Some(path), Some(diff)) => {
            let path = paths::resolve_argument(dialect, directory, path);
            vec![Asked { source: path.clone(), target: path, deletes: false, diff }]
        }
        _ => Vec::new(),
    }
}

/// The name that heads a diff, which is the only place where 2.x's metadata names the source of a move.
fn indexed_path(diff: &str) -> Option<&str> {
    Some(diff.strip_prefix("Index: ")?.split_once("\n====")?.0)
}

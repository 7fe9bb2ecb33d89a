//! `repo_structure`.

use std::path::PathBuf;

use loopbell_api::worker::ToolCall;
use loopbell_index::Entry;
use loopbell_model::Problem;
use loopbell_settings::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Definition, clipped, ending, limited};
use crate::paths::{for_caller, in_project};
use crate::reading::Reading;
use crate::worker::Work;

/// A map of the project: its folders and files with their sizes, and each file's main symbols. Use it in place of
/// listing folders one by one.
#[derive(Deserialize, JsonSchema)]
pub struct Arguments {
    /// The folder to map. By default the whole project.
    #[serde(default)]
    path: String,
    /// How many levels: by default, as many as the limit has room for.
    #[serde(default)]
    depth: usize,
    /// How many entries: 150 by default. The deepest levels go first.
    #[serde(default)]
    limit: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    root: PathBuf,
    under: String,
    entries: Vec<Entry>,
    more: bool,
}

impl Definition for Arguments {
    const NAME: &'static str = "repo_structure";
    type Found = Found;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        let under = if self.path.is_empty() { String::new() } else { in_project(call, &self.path)? };
        let (depth, limit, reading) =
            (limited(self.depth, 64, 64), limited(self.limit, 150, 100_000), Reading::of(call));
        let readable = |path: &str| reading.allows(path);
        let found =
            work.with_fresh(&call.root, |index| Ok(index.snapshot().structure(&under, depth, limit, &readable)))?;
        Ok(Found { root: call.root.clone(), under, entries: found.results, more: found.more })
    }

    fn lines(Found { under, entries, more, .. }: Found, call: &ToolCall) -> Vec<String> {
        let rows = entries.iter().map(|entry| {
            let (indent, name) = ("  ".repeat(entry.depth + 1), entry.path.rsplit('/').next().unwrap_or_default());
            if entry.is_folder {
                return format!("{indent}{name}/ {}", text!("tool-folder-size", files = entry.files));
            }
            let size = text!("tool-file-size", lines = entry.lines);
            clipped(&format!("{indent}{name} {size} {}", entry.symbols.join(", ")))
        });
        let top = format!("{}/", for_caller(call, under).trim_end_matches('/'));
        std::iter::once(top).chain(rows).chain(ending(entries.is_empty(), more)).collect()
    }
}

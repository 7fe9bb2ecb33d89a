//! The project as a tree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::source::below;
use crate::summary::main_names;
use crate::{Found, Readable, Snapshot};

const MOST_SYMBOLS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub path: String,
    /// Zero for what is directly in the folder that was asked for.
    pub depth: usize,
    pub is_folder: bool,
    pub files: usize,
    pub lines: u64,
    /// The main ones of a file.
    pub symbols: Vec<String>,
}

impl Snapshot {
    /// The indexed files and their folders, `depth` levels down. To fit the limit, the deepest level goes first, and
    /// its files before its folders.
    pub fn structure(&self, under: &str, depth: usize, limit: usize, readable: Readable) -> Found<Entry> {
        let under = under.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
        let mut tree = BTreeMap::<&str, Entry>::new();
        for file in self.files() {
            let Some(rest) = below(&under, &file.path).filter(|_| readable(&file.path)) else { continue };
            let start = file.path.len() - rest.len();
            let ends = rest.match_indices('/').map(|(at, _)| start + at).chain([file.path.len()]);
            for (level, end) in ends.take(depth).enumerate() {
                let entry = tree.entry(&file.path[..end]).or_insert_with_key(|path| Entry {
                    path: (*path).to_owned(),
                    depth: level,
                    is_folder: end < file.path.len(),
                    ..Entry::default()
                });
                entry.files += 1;
                entry.lines += u64::from(file.lines);
            }
        }
        let mut results: Vec<_> = tree.into_values().collect();
        let more = results.len() > limit;
        results.sort_by_key(|entry| (entry.depth, !entry.is_folder, std::cmp::Reverse(entry.lines)));
        results.truncate(limit);
        results.sort_by(|a, b| a.path.split('/').cmp(b.path.split('/')));
        for entry in results.iter_mut().filter(|entry| !entry.is_folder) {
            if let Ok(Some(facts)) = self.facts(&entry.path) {
                entry.symbols = main_names(&facts, MOST_SYMBOLS).into_iter().map(str::to_owned).collect();
            }
        }
        Found { results, more }
    }
}

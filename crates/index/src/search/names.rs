//! How much of each file's name a query holds.

use foldhash::{HashMap, HashSet};

use super::{Query, Weights};
use crate::catalog::Catalog;
use crate::source::{file_name, is_among, stem_and_extension};
use crate::terms::{parts, stem, words};

/// A file with one of these names goes by its folder's.
const FOLDER_FILES: &str = "mod index __init__ init lib main";
/// Shorter beginnings and endings match by chance.
const SHORTEST_BEGINNING: usize = 3;
const SHORTEST_ENDING: usize = 4;

/// The names of a snapshot's files. Each name and each word is kept once, and so is compared once.
#[derive(Default)]
pub(crate) struct PathWords {
    /// Each with its stem.
    words: Vec<(String, String)>,
    names: Vec<Name>,
    /// The name of each.
    records: Vec<usize>,
}

struct Name {
    words: Vec<usize>,
    joined: String,
}

impl PathWords {
    pub fn of(catalog: &Catalog) -> PathWords {
        let mut all = PathWords::default();
        let (mut known_names, mut known_words) = (HashMap::default(), HashMap::default());
        for record in &catalog.records {
            let number = known_names.entry(name_of(&record.path)).or_insert_with_key(|name| {
                let parts: Vec<_> = words(name).flat_map(parts).collect();
                let joined = parts.concat();
                let words = parts.into_iter().map(|part| {
                    *known_words.entry(part).or_insert_with_key(|part| {
                        all.words.push((part.clone(), stem(part)));
                        all.words.len() - 1
                    })
                });
                all.names.push(Name { words: words.collect(), joined });
                all.names.len() - 1
            });
            all.records.push(*number);
        }
        all
    }

    /// For each of the catalog's records.
    pub(super) fn shares(&self, query: &Query, weights: &Weights) -> Vec<f32> {
        let stems: Vec<_> = query.parts.iter().map(|part| stem(part)).collect();
        let whole: HashSet<&str> = query.terms.keys().map(String::as_str).collect();
        let is_cut_short = |word: &String, stem: &String| {
            let begins = |long: &String, short: &String| short.len() >= SHORTEST_BEGINNING && long.starts_with(short);
            query.parts.iter().any(|part| begins(part, stem))
                || stems
                    .iter()
                    .any(|asked| begins(word, asked) || (asked.len() >= SHORTEST_ENDING && stem.ends_with(asked)))
                || query.initials.contains(word)
        };
        let worth = |(word, stem): &(String, String)| match whole.contains(stem.as_str()) {
            true => 1.0,
            false if is_cut_short(word, stem) => weights.abbreviation,
            false => 0.0,
        };
        let matched: Vec<f32> = self.words.iter().map(worth).collect();
        let share = |name: &Name| {
            let share = name.words.iter().map(|&word| matched[word]).sum::<f32>() / name.words.len().max(1) as f32;
            // Half of a name says far less than half as much.
            if whole.contains(name.joined.as_str()) { 1.0 } else { share * share }
        };
        let shares: Vec<f32> = self.names.iter().map(share).collect();
        self.records.iter().map(|&name| shares[name]).collect()
    }
}

fn name_of(path: &str) -> &str {
    let (name, folder) = (file_name(path), path.rsplit('/').nth(1).unwrap_or_default());
    let own = Some(stem_and_extension(name).0).filter(|stem| !stem.is_empty()).unwrap_or(name);
    if is_among(own, FOLDER_FILES) && !matches!(folder, "" | "src") { folder } else { own }
}

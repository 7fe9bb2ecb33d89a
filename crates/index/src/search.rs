//! Ranks files for a query, and picks the chunk of each that answers it best.

mod evidence;
mod names;
mod query;
mod weights;

use serde::{Deserialize, Serialize};

use crate::store::Part;
use crate::{ChunkKey, File, Found, Hit, Readable, Result, Role, Snapshot};
use evidence::Evidence;
pub(crate) use names::PathWords;
use query::Query;
pub use weights::Weights;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Corpus {
    Code,
    Docs,
}

impl Corpus {
    fn holds(self, file: &File) -> bool {
        (file.role == Role::Docs) == (self == Corpus::Docs)
    }
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub query: &'a str,
    pub corpus: Corpus,
    pub limit: usize,
    pub readable: Readable<'a>,
    /// A second opinion, best first, to fuse with that of the words.
    pub similar: &'a [ChunkKey],
}

impl Search<'_> {
    pub fn new(query: &str) -> Search<'_> {
        Search { query, corpus: Corpus::Code, limit: 10, readable: &|_| true, similar: &[] }
    }
}

impl Snapshot {
    /// One hit for each file, best first.
    pub fn search(&self, search: &Search) -> Result<Found<Hit>> {
        self.search_with(search, &Weights::default())
    }

    /// [`Snapshot::search`] under other rules, to measure what each is worth.
    pub fn search_with(&self, search: &Search, weights: &Weights) -> Result<Found<Hit>> {
        let query = Query::new(search.query, weights);
        let evidence = evidence::gather(self, &query, search, weights)?;
        let names = self.path_words().shares(&query, weights);
        // The scores of words depend on their rarity, so they are taken as shares of the best chunk's.
        let unit = evidence.iter().map(|file| file.chunks[0].max(file.summary)).fold(0.0, f32::max);
        let unit = if unit > 0.0 { unit } else { 1.0 };

        let mut ranked = Vec::new();
        for (position, (evidence, name)) in evidence.iter().zip(names).enumerate() {
            let Some(file) = self.file_at(position).filter(|file| search.corpus.holds(file)) else { continue };
            if file.chunks == 0 || (evidence.shown.is_none() && name == 0.0) {
                continue;
            }
            let score = worth_of_words(evidence, weights) / unit
                + evidence.definition
                + evidence.similarity
                + weights.file_name * name
                + weights.size * (self.sizes[position].body as f32).ln_1p();
            let has_only_parts = query.whole_name.is_some() && !evidence.holds_whole_name;
            let score = if has_only_parts { score * weights.only_parts } else { score };
            ranked.push((score * standing(file, &query, weights), file, evidence.shown));
        }
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.path.cmp(&b.1.path)));

        let mut readable = ranked.into_iter().filter(|(_, file, _)| (search.readable)(&file.path));
        let hits = readable.by_ref().take(search.limit).map(|(score, file, shown)| {
            let first = || self.documents_of(&file.path, Part::is_text).map(|chunks| chunks[0]);
            self.hit(shown.map_or_else(first, Ok)?, score)
        });
        Ok(Found { results: hits.collect::<Result<_>>()?, more: readable.next().is_some() })
    }
}

fn worth_of_words(evidence: &Evidence, weights: &Weights) -> f32 {
    let [best, second, third] = evidence.chunks;
    weights.best_chunk * best.max(evidence.summary)
        + weights.next_chunks * (second + third)
        + weights.whole_file * evidence.whole_file
        + weights.defined_names * evidence.defined_names
        + weights.folders * evidence.folders
}

/// How likely a file of this sort is to be what is wanted.
fn standing(file: &File, query: &Query, weights: &Weights) -> f32 {
    match file.role {
        role if query.asks_for == Some(role) => 1.0,
        Role::Source if file.only_declares => weights.declarations,
        Role::Source | Role::Docs => 1.0,
        Role::Test => weights.tests,
        Role::Example => weights.examples,
        Role::Vendored => weights.vendored,
        Role::Data => weights.data,
    }
}

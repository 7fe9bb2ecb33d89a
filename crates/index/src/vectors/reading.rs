//! What a model reads of a chunk, and how much its opinion counts.

use crate::Hit;
use crate::terms::{parts, words};

/// Small, since only a few results are ranked again: a place near the top should count for clearly more.
const RANK_OFFSET: f32 = 5.0;

/// Code as plain words. The models were trained on prose, and would spend half of their few tokens on punctuation.
pub fn as_prose(code: &str) -> String {
    words(code).flat_map(parts).collect::<Vec<_>>().join(" ")
}

/// Merges the order of `hits` with that of a cross-encoder's `scores`, by reciprocal rank. The model does not decide
/// alone, since it knows nothing of definitions, tests or examples.
pub fn rerank(hits: &mut [Hit], scores: &[f32]) {
    let weight = |rank: usize| 1.0 / (RANK_OFFSET + rank as f32);
    for (rank, hit) in hits.iter_mut().enumerate() {
        let models_rank = scores.get(rank).map_or(rank, |own| scores.iter().filter(|other| *other > own).count());
        hit.score = weight(rank) + weight(models_rank);
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
}

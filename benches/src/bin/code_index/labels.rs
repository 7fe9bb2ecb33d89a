//! Queries with known answers, and the score of a list of results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

const RESULTS: usize = 10;

/// A query, put to one folder.
pub struct Case {
    pub query: String,
    pub root: PathBuf,
    pub is_whole: bool,
    /// The column that it counts in.
    pub set: String,
    relevant: Vec<PathBuf>,
}

/// Each query twice: for its own folder, and for the whole checkout.
pub fn read(queries: &str, checkouts: &str) -> Vec<Case> {
    let mut cases = Vec::new();
    for line in std::fs::read_to_string(queries).expect("the query file").lines() {
        let row: Value = serde_json::from_str(line).expect("a query");
        let text = |value: &Value| value.as_str().expect("a text").to_owned();
        let real = |path: PathBuf| path.canonicalize().unwrap_or_else(|_| panic!("{} is missing", path.display()));
        let checkout = real(Path::new(checkouts).join(text(&row["repo"]).replace('/', "+")));
        let relevant = row["relevant"].as_array().expect("paths").iter().map(|path| real(checkout.join(text(path))));
        let relevant: Vec<_> = relevant.collect();
        for (is_whole, root) in [(false, real(checkout.join(text(&row["subdir"])))), (true, checkout.clone())] {
            let set = text(&row["set"]) + if is_whole { ", whole" } else { "" };
            cases.push(Case { query: text(&row["query"]), root, is_whole, set, relevant: relevant.clone() });
        }
    }
    cases
}

impl Case {
    /// NDCG@10, in which a relevant file counts at its first hit alone.
    pub fn score(&self, hits: &[String]) -> f64 {
        let gain = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
        let rank = |path: &PathBuf| hits.iter().take(RESULTS).position(|hit| self.root.join(hit) == *path);
        let best: f64 = (0..self.relevant.len().min(RESULTS)).map(gain).sum();
        self.relevant.iter().filter_map(rank).map(gain).sum::<f64>() / best
    }
}

/// The mean score of each set.
pub fn means<'a>(scored: impl IntoIterator<Item = (&'a Case, f64)>) -> BTreeMap<&'a str, f64> {
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for (case, score) in scored {
        sets.entry(case.set.as_str()).or_default().push(score);
    }
    sets.into_iter().map(|(set, scores)| (set, scores.iter().sum::<f64>() / scores.len() as f64)).collect()
}

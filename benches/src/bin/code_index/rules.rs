//! What each rule of ranking is worth. It calls the library, since the program has no switch for them.

use std::collections::HashMap;

use loopbell_benches::figures::{Spread, print_heading, time};
use loopbell_index::{Index, Job, Options, Search, Weights};

use crate::labels::{Case, means};

/// Each rule, switched off.
const WITHOUT: &str = "stop_word=1 identifier=0 identifier_part=0 joined_words=0 best_chunk=0 next_chunks=0 whole_file=0 \
                       defined_names=0 defined_in_chunk=0 definition=0 file_name=0 \
                       abbreviation=0 folders=0 size=0 tests=1 examples=1 vendored=1 data=1 declarations=1 \
                       only_parts=1";

/// A trial changes some weights, as in `size=0,tests=0.3`.
pub fn run(cases: &[Case], trials: &[String]) {
    let cache = tempfile::tempdir().expect("a scratch folder");
    let mut snapshots = HashMap::new();
    for root in cases.iter().map(|case| &case.root) {
        snapshots.entry(root).or_insert_with(|| {
            let index = Index::open(root, &cache.path().join(Index::folder_name(root)), Options::default());
            index.and_then(|index| index.refresh(&Job::default()).map(|_| index.snapshot())).expect("an index")
        });
    }
    let hits = |case: &Case, weights: &Weights| -> Vec<String> {
        let found = snapshots[&case.root].search_with(&Search::new(&case.query), weights).expect("a search");
        found.results.into_iter().map(|hit| hit.path).collect()
    };
    let scores = |weights: Weights| means(cases.iter().map(|case| (case, case.score(&hits(case, &weights)))));

    let usual = scores(Weights::default());
    print_heading(&format!("NDCG@10 | {}", usual.keys().copied().collect::<Vec<_>>().join(" | ")));
    println!("| All rules |{}", usual.values().map(|score| format!(" {score:.3} |")).collect::<String>());
    let given = trials.join(" ");
    for trial in if trials.is_empty() { WITHOUT } else { &given }.split(' ') {
        let changes = scores(weights(trial)).into_iter().map(|(set, score)| format!(" {:+.3} |", score - usual[set]));
        println!("| `{trial}` |{}", changes.collect::<String>());
    }
    let own = cases.iter().filter(|case| !case.is_whole);
    let warm = Spread::of(own.map(|case| time(|| drop(hits(case, &Weights::default())))));
    println!("\nA warm query in the library: median {:.2} ms, p99 {:.2} ms.", warm.median, warm.p99);
}

fn weights(trial: &str) -> Weights {
    let mut weights = serde_json::json!(Weights::default());
    for change in trial.split(',') {
        let (name, value) = change.split_once('=').expect("name=value");
        *weights.get_mut(name).expect("the name of a weight") = value.parse().expect("a number");
    }
    serde_json::from_value(weights).expect("weights")
}

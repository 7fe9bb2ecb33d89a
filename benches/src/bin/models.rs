//! What each optional model of the code index buys and costs: `models CHECKOUTS QUERIES...`, with the arguments of
//! `benches/index`. It downloads the default models, and embeds every folder that the queries name.

#[cfg(target_os = "linux")]
#[path = "code_index/labels.rs"]
mod labels;

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(&std::env::args().skip(1).collect::<Vec<_>>());
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeSet;
    use std::path::Path;

    use loopbell_benches::figures::{Spread, print_heading, time};
    use loopbell_benches::usage::{process_cpu, pss_megabytes};
    use loopbell_tests::{Loopbell, Sandbox};
    use serde_json::Value;

    use crate::labels::{self, Case, means};

    const SWITCHES: [(&str, &str, &str); 4] =
        [("None", "off", "off"), ("Re-ranker", "off", "on"), ("Embeddings", "on", "off"), ("Both", "on", "on")];

    pub fn run(arguments: &[String]) {
        let (checkouts, files) = arguments.split_first().expect("CHECKOUTS QUERIES...");
        let read = |file: &String| labels::read(file, checkouts).into_iter().filter(|case| !case.is_whole).collect();
        let sets: Vec<Vec<Case>> = files.iter().map(read).collect();
        let roots: BTreeSet<_> = sets.iter().flatten().map(|case| case.root.to_string_lossy()).collect();

        let sandbox = Sandbox::create();
        sandbox.share_network();
        let loopbell = Loopbell::install(&sandbox);
        for root in &roots {
            loopbell.ok(&["index", "on", "--dir", root]);
        }
        let worker = sandbox.running("loopbell-index", &[])[0];
        // Not `Loopbell::run`, which gives up sooner than a large folder is embedded.
        let json = |arguments: &[&str]| -> Value {
            let output = loopbell.command(arguments).output().expect("a start");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            serde_json::from_slice(&output.stdout).expect("JSON")
        };
        let search = |case: &Case| -> Vec<String> {
            let found = json(&["search", "--json", "--root", &case.root.to_string_lossy(), "--", &case.query]);
            let hits = found["results"].as_array().expect("results").iter();
            hits.map(|hit| hit["path"].as_str().expect("a path").to_owned()).collect()
        };

        print_heading("Models | NDCG@10 | One `search` command, median | CPU to get ready | Worker's memory");
        for (name, embeddings, rerank) in SWITCHES {
            let before = process_cpu(worker);
            loopbell.ok(&["settings", "set", "index.embeddings", embeddings]);
            loopbell.ok(&["settings", "set", "index.rerank", rerank]);
            let chunks = |root: &str| json(&["index", "status", "--wait", "--json", "--dir", root])["chunks"].as_u64();
            let chunks: u64 = roots.iter().map(|root| chunks(root).expect("a count of chunks")).sum();
            let preparing = (process_cpu(worker) - before) / 1e3;

            let (mut times, mut scores) = (Vec::new(), Vec::new());
            for (file, cases) in files.iter().zip(&sets) {
                let scored = cases.iter().map(|case| {
                    let mut hits = Vec::new();
                    times.push(time(|| hits = search(case)));
                    (case, case.score(&hits))
                });
                let file = Path::new(file).file_stem().unwrap_or_default().display();
                scores.extend(means(scored).into_iter().map(|(set, mean)| format!("{file}, {set}: {mean:.3}")));
            }
            let (scores, median, memory) = (scores.join("; "), Spread::of(times).median, pss_megabytes(worker));
            println!("| {name} | {scores} | {median:.0} ms | {preparing:.1} s, {chunks} chunks | {memory:.0} MB |");
        }
    }
}

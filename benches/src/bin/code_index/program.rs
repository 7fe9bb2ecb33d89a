//! The real `loopbell`, beside semble.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use loopbell_benches::figures::{Millis, Spread, print_heading, time, verdict};
use loopbell_benches::usage::{peak_megabytes, process_cpu};
use loopbell_index::{Index, Options};
use loopbell_tests::process::{Process, Signal};
use loopbell_tests::{Loopbell, Sandbox};
use serde_json::{Value, json};

use crate::labels::{Case, means};

/// Four times the megabytes for each CPU second that semble indexes with a model. Without one it skips much of its work.
const LEAST_SPEED: f64 = 3.0;
const EDITS: usize = 30;

/// loopbell in a home of its own, with its worker running.
struct Subject {
    loopbell: Loopbell,
    worker: Process,
    sandbox: Sandbox,
}

#[derive(Default)]
struct Cost {
    megabytes: f64,
    cpu: Millis,
    wall: Millis,
}

pub fn run(cases: &[Case], semble: &[String]) {
    let subject = Subject::start();
    let own: Vec<_> = cases.iter().filter(|case| !case.is_whole).collect();
    let roots: BTreeSet<_> = own.iter().map(|case| case.root.as_path()).collect();
    let built = subject.index(roots.iter().copied());
    let commands = Spread::of(own.iter().map(|case| time(|| drop(subject.search(&case.root, &case.query)))));
    let warm = Spread::of(roots.iter().flat_map(|root| subject.over_mcp(root, &own)));
    let ours = means(cases.iter().map(|case| (case, case.score(&subject.search(&case.root, &case.query)))));
    let cold = Spread::of(own.iter().step_by(own.len().div_ceil(20)).map(|case| {
        subject.stop_workers();
        time(|| drop(subject.search(&case.root, &case.query)))
    }));

    let other = ask_semble(semble, cases, &subject.sandbox.path("semble"));
    let number = |name: &str| other[name].as_f64().expect("a figure of semble's");
    let hits: Vec<Vec<String>> = serde_json::from_value(other["hits"].clone()).expect("semble's hits");
    let theirs = means(cases.iter().zip(&hits).map(|(case, hits)| (case, case.score(hits))));

    print_heading(&format!("What | loopbell | {} | Target", other["name"].as_str().expect("a name")));
    for (set, score) in &ours {
        println!("| NDCG@10, {set} | {score:.3} | {:.3} | ahead: {} |", theirs[set], verdict(*score > theirs[set]));
    }
    let (speed, their_speed) = (built.speed(), number("megabytes") / number("cpu"));
    let target = if other["has_model"] == true { 4.0 * their_speed } else { LEAST_SPEED };
    let met = verdict(speed >= target);
    println!("| Indexing, per CPU second | {built} | {their_speed:.2} MB | {target:.1} MB: {met} |");
    let row = |what: &str, ours: Spread, theirs: &str, target: Millis| {
        let (Spread { median, p99, .. }, met) = (ours, verdict(ours.median <= target));
        println!("| {what} | {median:.2} ms, p99 {p99:.2} ms | {theirs} | {target:.1} ms: {met} |");
    };
    row("Warm query, over MCP", warm, &format!("{:.2} ms, in its process", number("warm")), number("warm") / 3.0);
    let their_command = format!("{:.0} ms", number("command"));
    row("One `search` command", commands, &their_command, 30.0);
    row("The same, with no worker running", cold, &their_command, 30.0);

    let subject = Subject::start();
    let sample = subject.sandbox.path("sample");
    copy(&roots, &sample);
    let small = subject.index([sample.as_path()]);
    row("One changed file, to found by `search`", subject.edits(&sample, own[0]), "", 50.0);

    // Copies share their words, so the dictionary is smaller than a real repository's.
    let large = subject.sandbox.path("large");
    let megabytes = std::env::var("MEGABYTES").map_or(100.0, |given| given.parse().expect("a number"));
    for number in 0..(megabytes / small.megabytes).ceil() as usize {
        copy(&roots, &large.join(number.to_string()));
    }
    let built = subject.index([large.as_path()]);
    println!(
        "| Indexing many copies, per CPU second | {built} | | in proportion: {} |",
        verdict(built.speed() >= 0.8 * small.speed())
    );
    let searches = own.iter().step_by(5).map(|case| time(|| drop(subject.search(&large, &case.query))));
    row("One `search` command there", Spread::of(searches), "", 30.0);
    row("One changed file there", subject.edits(&large, own[0]), "", 50.0);
    let peak = peak_megabytes(subject.worker);
    println!("| The worker's peak memory | {peak:.0} MB | | 500 MB: {} |", verdict(peak < 500.0));
}

impl Subject {
    fn start() -> Subject {
        let sandbox = Sandbox::create();
        let loopbell = Loopbell::install(&sandbox);
        loopbell.ok(&["index", "list"]);
        Subject { worker: sandbox.running("loopbell-index", &[])[0], loopbell, sandbox }
    }

    fn stop_workers(&self) {
        for worker in self.sandbox.running("loopbell-index", &[]) {
            worker.end(Signal::Kill);
        }
    }

    fn json(&self, root: &Path, command: &str, rest: &[&str]) -> Value {
        let output =
            self.loopbell.command(&["--json", command, "--root"]).arg(root).args(rest).output().expect("loopbell");
        serde_json::from_slice(&output.stdout)
            .ok()
            .filter(|_| output.status.success())
            .unwrap_or_else(|| panic!("{output:?}"))
    }

    fn search(&self, root: &Path, query: &str) -> Vec<String> {
        let found = self.json(root, "search", &["--", query]);
        let hits = found["results"].as_array().expect("results").iter();
        hits.map(|hit| hit["path"].as_str().expect("a path").to_owned()).collect()
    }

    fn index<'a>(&self, roots: impl IntoIterator<Item = &'a Path>) -> Cost {
        let mut cost = Cost::default();
        for root in roots {
            let before = process_cpu(self.worker);
            cost.wall += time(|| drop(self.json(root, "index", &["on"])));
            cost.cpu += process_cpu(self.worker) - before;
            let folder = self.sandbox.home().join(".cache/loopbell/index").join(Index::folder_name(root));
            let built = Index::open(root, &folder, Options::default()).expect("an index").snapshot();
            assert!(built.generation() > 0, "no index in {}", folder.display());
            cost.megabytes += built.files().map(|file| file.bytes as f64).sum::<f64>() / 1e6;
        }
        cost
    }

    /// The round trip of each of a folder's queries.
    fn over_mcp(&self, root: &Path, cases: &[&Case]) -> Vec<Millis> {
        let mut command = self.loopbell.command(&["mcp", "--root"]);
        let mut server = command.arg(root).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a server");
        let mut input = server.stdin.take().expect("a pipe");
        let mut output = BufReader::new(server.stdout.take().expect("a pipe")).lines();
        let mut send =
            |message: Value| input.write_all(format!("{message}\n").as_bytes()).expect("a server that reads");
        let mut receive = || output.next().and_then(Result::ok).expect("an answer");
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}});
        send(json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello}));
        receive();
        send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        let mut times = Vec::new();
        for (case, id) in cases.iter().filter(|case| case.root == root).zip(1..) {
            let call = json!({"name": "semantic_search", "arguments": {"query": case.query}});
            let mut answer = String::new();
            times.push(time(|| {
                send(json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": call}));
                answer = receive();
            }));
            assert!(answer.contains("\"content\"") && !answer.contains("\"isError\":true"), "{answer}");
        }
        drop(input);
        server.wait().expect("the server's end");
        times
    }

    /// From each write to the end of the command that finds it.
    fn edits(&self, root: &Path, case: &Case) -> Spread {
        let path = self.search(root, &case.query).remove(0);
        let text = std::fs::read_to_string(root.join(&path)).expect("a source file");
        Spread::of((0..EDITS).map(|number| {
            std::thread::sleep(Duration::from_millis(50));
            let word = format!("zqxj{number}");
            time(|| {
                std::fs::write(root.join(&path), format!("{text}\n{word}\n")).expect("a file that can be written");
                assert_eq!(self.search(root, &word).first(), Some(&path));
            })
        }))
    }
}

impl Cost {
    fn speed(&self) -> f64 {
        self.megabytes / self.cpu * 1e3
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.2} MB ({:.1} MB in {:.1} s)", self.speed(), self.megabytes, self.wall / 1e3)
    }
}

fn copy(roots: &BTreeSet<&Path>, to: &Path) {
    std::fs::create_dir_all(to).expect("a folder");
    for (number, root) in roots.iter().enumerate() {
        assert!(
            Command::new("cp").arg("-R").arg(root).arg(to.join(number.to_string())).status().expect("cp").success()
        );
    }
}

fn ask_semble(command: &[String], cases: &[Case], scratch: &Path) -> Value {
    let cases: Vec<_> =
        cases.iter().map(|case| json!({"root": case.root, "query": case.query, "whole": case.is_whole})).collect();
    loopbell_tests::sandbox::write_file(&scratch.join("cases.json"), json!(cases).to_string());
    let output = Command::new(&command[0]).args(&command[1..]).arg(scratch).stderr(Stdio::inherit()).output();
    serde_json::from_slice(&output.expect("Python").stdout).expect("semble's figures")
}

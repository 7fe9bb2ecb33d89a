//! Real turns, replayed to the real daemon in many sessions at once.

pub mod recording;
pub mod schedule;
pub mod server;
mod watcher;

use std::hint::black_box;
use std::thread::sleep;
use std::time::Duration;

use loopbell_tests::process::Process;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::wait::wait_for;
use loopbell_tests::{Loopbell, Project, Sandbox, Version};
use serde_json::Value;

use self::recording::Recording;
use self::schedule::Schedule;
use self::server::Server;
use self::watcher::{Tally, Watcher};
use crate::Sizes;
use crate::figures::{Spread, print_heading, verdict};
use crate::usage::{cpu_of, process_cpu, pss_megabytes};

const CPU_TARGET: f64 = 3.0;
const PROJECTS: usize = 5;
const BASELINE_RUNS: usize = 5;

pub fn run(sizes: &Sizes, versions: &[Version], session_counts: &[usize]) {
    println!(
        "A turn of real opencode (a read, an edit, a command that asks, and text), repeated with fresh ids for {} s \
         in {PROJECTS} projects, with `loopbell events` attached. Its text is cut into an event a word, and what is \
         due is sent each millisecond. The baseline decodes the same events from memory (the median of \
         {BASELINE_RUNS} runs). \"Live\" is that decoding done on the stream as it arrives. The delay is from a \
         loop's end to its alert.\n",
        sizes.replay_seconds
    );
    print_heading(
        "opencode | Sessions | Events a second | Mean event | Alerts due | Lost | Doubled | Stray | Median delay | p99 \
         | API calls | PSS | Daemon CPU | Baseline CPU | Live CPU | Ratio | Each alert once | Within 3x",
    );
    for version in versions {
        let recording = Recording::make(*version);
        session_counts.iter().for_each(|sessions| replay(&recording, *sessions, sizes));
    }
}

fn replay(recording: &Recording, sessions: usize, sizes: &Sizes) {
    let sandbox = Sandbox::create();
    let loopbell = Loopbell::install(&sandbox);
    let projects = (0..PROJECTS).map(|number| Project::create(&sandbox, &format!("project-{number}")));
    let directories: Vec<_> = projects.inspect(Project::commit).map(|project| project.directory).collect();
    let server = Server::start(recording.version, recording.descriptions(sessions, &directories));
    write_file(&sandbox.config("loopbell/settings.toml"), format!("[[opencode.servers]]\nurl = {:?}\n", server.url));
    let daemon = loopbell.start_daemon();
    let watcher = Watcher::attach(&loopbell);
    let mut stream = server.subscriber();
    let Schedule { lead_in, measured } = Schedule::plan(recording, &stream.types, sessions, &directories, sizes);

    let mut due = stream.play(&lead_in).due;
    comes_to_rest(daemon);
    let version = recording.version.number();
    eprintln!("Replaying opencode {version} in {sessions} sessions. The daemon's pid is {}.", daemon.0);
    let live = stream.add_reader(decode);
    let (cpu_before, calls_before) = (process_cpu(daemon), server.calls());
    let played = stream.play(&measured);
    let pss = pss_megabytes(daemon);
    comes_to_rest(daemon);
    let (cpu, calls) = (process_cpu(daemon) - cpu_before, server.calls() - calls_before);
    due.extend(played.due);
    let Tally { lost, doubled, stray, end_delays, was_cut_off } = watcher.tally(&due);
    drop(stream);
    let live = live.join().expect("a reader that ends well");

    let decode_all = || cpu_of(|| measured.iter().for_each(|line| decode(&line.json)));
    let baseline = Spread::of(std::iter::repeat_with(decode_all).take(BASELINE_RUNS)).median;
    let rate = measured.len() as f64 / played.took * 1e3;
    let size = measured.iter().map(|line| line.json.len()).sum::<usize>() / measured.len();
    let (alerts, delays, ratio) = (due.len(), end_delays.cells(), cpu / baseline);
    let once = if was_cut_off { "**missed**: the watcher was cut off" } else { verdict(lost + doubled + stray == 0) };
    let cheap = verdict(ratio <= CPU_TARGET);
    println!(
        "| {version} | {sessions} | {rate:.0} | {size} B | {alerts} | {lost} | {doubled} | {stray} | {delays} \
         | {calls} | {pss:.1} MB | {cpu:.0} ms | {baseline:.0} ms | {live:.0} ms | {ratio:.2}x | {once} | {cheap} |"
    );
}

fn decode(json: &str) {
    black_box(serde_json::from_str::<Value>(json).expect("an event in JSON"));
}

/// Waits until the daemon has worked off what it was sent.
pub fn comes_to_rest(daemon: Process) {
    wait_for("the daemon to rest", || {
        let before = process_cpu(daemon);
        sleep(Duration::from_millis(500));
        process_cpu(daemon) - before <= 10.0
    });
}

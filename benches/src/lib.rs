//! Measures loopbell's real programs from outside, each figure beside a baseline from the same run.
#![cfg(target_os = "linux")]

pub mod apps;
mod commands;
pub mod figures;
mod latency;
pub mod notifier;
pub mod opencode;
pub mod plugin;
pub mod replay;
pub mod usage;

use std::sync::LazyLock;

use loopbell_tests::Version;
use tokio::runtime::Runtime;

pub const VERSIONS: [Version; 2] = [Version::One, Version::Two];

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime"));

pub struct Sizes {
    turns: usize,
    runs: usize,
    replay_seconds: u32,
    events_per_second: u32,
}

const FULL: Sizes = Sizes { turns: 60, runs: 200, replay_seconds: 10, events_per_second: 10_000 };
const QUICK: Sizes = Sizes { turns: 4, runs: 10, replay_seconds: 3, events_per_second: 2_000 };

/// Takes a benchmark's name, and then the options.
pub fn run(mut arguments: impl Iterator<Item = String>) -> Result<(), String> {
    let name = arguments.next().unwrap_or_default();
    let options: Vec<_> = arguments.collect();
    let mut sizes = if options.iter().any(|option| option == "--quick") { QUICK } else { FULL };
    for option in options.iter().filter(|option| *option != "--quick") {
        let seconds = option.strip_prefix("--seconds=").and_then(|seconds| seconds.parse().ok());
        sizes.replay_seconds = seconds.filter(|seconds| *seconds > 0).ok_or(format!("bad option: {option}"))?;
    }
    let sessions = |count: &str| count.parse().ok().filter(|count| *count > 0).ok_or(format!("bad count: {count}"));
    match name.split('-').collect::<Vec<_>>()[..] {
        ["latency"] => latency::run(&sizes),
        ["commands"] => commands::run(&sizes),
        ["replay"] => replay::run(&sizes, &VERSIONS, &[50, 500]),
        ["replay", "1", count] => replay::run(&sizes, &[Version::One], &[sessions(count)?]),
        ["replay", "2", count] => replay::run(&sizes, &[Version::Two], &[sessions(count)?]),
        _ => return Err(format!("no such benchmark: {name}; see `benches/run --help`")),
    }
    Ok(())
}

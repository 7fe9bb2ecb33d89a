//! Measures loopbell's real programs from outside, each figure beside a baseline from the same run.
#![cfg(target_os = "linux")]

pub mod apps;
mod commands;
pub mod figures;
mod latency;
pub mod notifier;
pub mod opencode;
pub mod options;
pub mod plugin;
pub mod replay;
pub mod texts;
pub mod usage;

use std::sync::LazyLock;

use loopbell_tests::Version;
use tokio::runtime::Runtime;

pub const VERSIONS: [Version; 2] = [Version::One, Version::Two];

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime"));

pub struct Sizes {
    replay_seconds: u32,
    events_per_second: u32,
}

const FULL: Sizes = Sizes { replay_seconds: 10, events_per_second: 10_000 };
const QUICK: Sizes = Sizes { replay_seconds: 3, events_per_second: 2_000 };

/// Takes a benchmark's name, and then the options.
pub fn run(mut arguments: impl Iterator<Item = String>) -> Result<(), String> {
    let name = arguments.next().unwrap_or_default();
    let mut sizes = if options::is_quick() { QUICK } else { FULL };
    sizes.replay_seconds = options::value("seconds").unwrap_or(sizes.replay_seconds).max(1);
    let sessions = |count: &str| count.parse().ok().filter(|count| *count > 0).ok_or(format!("bad count: {count}"));
    match name.split('-').collect::<Vec<_>>()[..] {
        ["latency"] => latency::run(options::runs(60, 4)),
        ["commands"] => commands::run(options::runs(200, 10)),
        ["replay"] => replay::run(&sizes, &VERSIONS, &[50, 500]),
        ["replay", "1", count] => replay::run(&sizes, &[Version::One], &[sessions(count)?]),
        ["replay", "2", count] => replay::run(&sizes, &[Version::Two], &[sessions(count)?]),
        _ => return Err(format!("no such benchmark: {name}; see `benches/run --help`")),
    }
    Ok(())
}

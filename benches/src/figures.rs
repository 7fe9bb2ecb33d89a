//! Clocks, percentiles and Markdown tables.

use std::process::Command;
use std::time::{Duration, Instant, UNIX_EPOCH};

/// A moment or a span, in milliseconds.
pub type Millis = f64;

/// The wall clock, which other processes stamp with too.
pub fn now() -> Millis {
    millis(UNIX_EPOCH.elapsed().expect("a clock past 1970"))
}

pub fn millis(span: Duration) -> Millis {
    span.as_secs_f64() * 1e3
}

pub fn sleep_until(moment: Millis) {
    std::thread::sleep(Duration::from_secs_f64((moment - now()).max(0.0) / 1e3));
}

pub fn time(work: impl FnOnce()) -> Millis {
    let start = Instant::now();
    work();
    millis(start.elapsed())
}

/// From its start until it has printed everything and exited with `code`.
pub fn time_process(command: &mut Command, code: i32) -> Millis {
    time(|| assert!(command.output().is_ok_and(|output| output.status.code() == Some(code)), "{command:?} failed"))
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub count: usize,
    pub median: Millis,
    pub p99: Millis,
}

impl Spread {
    /// By nearest rank. With no samples the figures are NaN, which meets no target.
    pub fn of(samples: impl IntoIterator<Item = Millis>) -> Self {
        let mut sorted: Vec<_> = samples.into_iter().collect();
        sorted.sort_by(Millis::total_cmp);
        let count = sorted.len();
        let percentile =
            |percent: usize| sorted.get((count * percent).div_ceil(100).saturating_sub(1)).map_or(f64::NAN, |at| *at);
        Self { count, median: percentile(50), p99: percentile(99) }
    }

    /// For samples that were taken in turns with those of their baseline.
    pub fn of_pairs(pairs: impl IntoIterator<Item = (Millis, Millis)>) -> (Self, Self) {
        let (ours, theirs): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (Self::of(ours), Self::of(theirs))
    }

    /// Two cells of a table.
    pub fn cells(self) -> String {
        format!("{:.2} ms | {:.2} ms", self.median, self.p99)
    }

    /// The cells of both, and the ratio of their medians.
    pub fn beside(self, name: &str, baseline: Self) -> String {
        let ratio =
            if self.median < 0.0 { "ahead".to_owned() } else { format!("{:.2}x", self.median / baseline.median) };
        format!("{} | {name} | {} | {ratio}", self.cells(), baseline.cells())
    }

    pub fn within(self, median: Millis, p99: Millis) -> String {
        format!("median {}, p99 {}", verdict(self.median <= median), verdict(self.p99 <= p99))
    }
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}

/// Takes the headings, with bars between them.
pub fn print_heading(headings: &str) {
    println!("| {headings} |\n|{}", "---|".repeat(headings.split('|').count()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let spread = Spread::of((1..=200).rev().map(f64::from));
        assert_eq!((spread.median, spread.p99), (100.0, 198.0));
        assert_eq!(spread.within(100.0, 100.0), "median met, p99 **missed**");
    }

    #[test]
    fn no_samples_meet_no_target() {
        assert_eq!(Spread::of([]).within(100.0, 100.0), "median **missed**, p99 **missed**");
    }
}

//! What Linux says that a process has used.

use loopbell_tests::process::{Process, read_text};

use crate::figures::Millis;

/// `/proc` counts in hundredths of a second, whatever the kernel's own tick.
const TICK: Millis = 10.0;

/// User and system time, of threads that have ended too.
pub fn process_cpu(process: Process) -> Millis {
    let stat = read_text(format!("/proc/{}/stat", process.0));
    let (_, after_name) = stat.rsplit_once(") ").expect("a process that still runs");
    after_name.split(' ').skip(11).take(2).map(|ticks| number(Some(ticks)) * TICK).sum()
}

/// The CPU time that `work` takes on this thread.
pub fn cpu_of(work: impl FnOnce()) -> Millis {
    let so_far = || {
        // The kernel brings the count up to date when it schedules.
        std::thread::yield_now();
        number(read_text("/proc/thread-self/schedstat").split(' ').next()) / 1e6
    };
    let before = so_far();
    work();
    so_far() - before
}

pub fn pss_megabytes(process: Process) -> f64 {
    let totals = read_text(format!("/proc/{}/smaps_rollup", process.0));
    number(totals.lines().find_map(|line| line.strip_prefix("Pss:")?.split_whitespace().next())) / 1024.0
}

pub fn peak_megabytes(process: Process) -> f64 {
    let status = read_text(format!("/proc/{}/status", process.0));
    number(status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next())) / 1024.0
}

fn number(field: Option<&str>) -> f64 {
    field.and_then(|field| field.parse().ok()).expect("a number in /proc")
}

//! A cost that is paid often: `loopbell status` in a status line.

use loopbell_tests::{Loopbell, Project, Sandbox};

use crate::figures::{Spread, print_heading, time_process};
use crate::options;
use crate::plugin::Plugin;

pub fn run(runs: usize) {
    let (sandbox, sessions) = (Sandbox::create(), 10 * options::size());
    let loopbell = Loopbell::install(&sandbox);
    loopbell.start_daemon();
    let _plugin = Plugin::connect(&sandbox, &Project::create(&sandbox, "notes"), sessions);
    loopbell.status_when("the sessions", |status| status.sessions.len() == sessions);

    print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio");
    let (mut status, mut nothing) = (loopbell.command(&["status"]), sandbox.command("/bin/true"));
    let (ours, theirs) =
        Spread::of_pairs((0..runs).map(|_| (time_process(&mut status, 0), time_process(&mut nothing, 0))));
    let what = format!("`loopbell status` as a whole process, with {sessions} sessions");
    println!("| {what} | {} | {} |", ours.count, ours.beside("`true`", theirs));
}

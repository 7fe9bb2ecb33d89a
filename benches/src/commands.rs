//! A cost that is paid often: `loopbell status` in a status line.

use loopbell_tests::{Loopbell, Project, Sandbox};

use crate::Sizes;
use crate::figures::{Spread, print_heading, time_process};
use crate::plugin::Plugin;

const SESSIONS: usize = 10;

pub fn run(sizes: &Sizes) {
    let sandbox = Sandbox::create();
    let loopbell = Loopbell::install(&sandbox);
    loopbell.start_daemon();
    let _plugin = Plugin::connect(&sandbox, &Project::create(&sandbox, "notes"), SESSIONS);
    loopbell.status_when("the sessions", |status| status.sessions.len() == SESSIONS);

    print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio");
    let (mut status, mut nothing) = (loopbell.command(&["status"]), sandbox.command("/bin/true"));
    let (ours, theirs) =
        Spread::of_pairs((0..sizes.runs).map(|_| (time_process(&mut status, 0), time_process(&mut nothing, 0))));
    let what = format!("`loopbell status` as a whole process, with {SESSIONS} sessions");
    println!("| {what} | {} | {} |", ours.count, ours.beside("`true`", theirs));
}

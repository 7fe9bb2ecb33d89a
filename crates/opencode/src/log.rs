//! Follows opencode's log. It needs no set-up, and fills in for opencode 1 processes that have no bridge.

mod line;
mod runs;
mod tail;
pub mod view;

use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::watch;

use crate::{Reports, now};

/// `changes` fires when the file changes.
pub async fn follow(file: PathBuf, mut changes: watch::Receiver<()>, reports: Reports) {
    let mut runs = runs::Runs::new(reports);
    let mut tail = tail::Tail::near_end(file);
    tokio::task::block_in_place(|| tail.read(|line| runs.recall(line)));
    loop {
        let wait = runs.next_expiry(now()).map(|at| Duration::from_millis(at.saturating_sub(now())));
        tokio::select! {
            changed = changes.changed() => if changed.is_err() { return },
            () = tokio::time::sleep(wait.unwrap_or_default()), if wait.is_some() => {}
        }
        tokio::task::block_in_place(|| tail.read(|line| runs.read(now(), line)));
        tokio::task::block_in_place(|| runs.expire(now()));
    }
}

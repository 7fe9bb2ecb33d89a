//! Waiting is polling. The limit is only reached by a failure, so it allows for a slow and busy machine.

use std::fmt::Debug;
use std::thread::sleep;
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(150);
const LOST_AFTER: Duration = Duration::from_secs(10);

/// How long anything may take: 90 seconds, or as many as `TEST_PATIENCE` says.
pub fn limit() -> Duration {
    Duration::from_secs(std::env::var("TEST_PATIENCE").ok().and_then(|seconds| seconds.parse().ok()).unwrap_or(90))
}

/// Waits until what `look` gives is `good`, and returns it. A failure shows the last thing seen.
#[track_caller]
pub fn wait_on<T: Debug>(what: &str, mut look: impl FnMut() -> T, mut good: impl FnMut(&T) -> bool) -> T {
    let start = Instant::now();
    loop {
        let seen = look();
        if good(&seen) {
            return seen;
        }
        assert!(start.elapsed() < limit(), "gave up waiting for {what}; last seen: {seen:?}");
        sleep(PAUSE);
    }
}

#[track_caller]
pub fn wait_for(what: &str, happened: impl FnMut() -> bool) {
    wait_on(what, happened, |happened| *happened);
}

#[track_caller]
pub fn wait_some<T: Debug>(what: &str, find: impl FnMut() -> Option<T>) -> T {
    wait_on(what, find, Option::is_some).expect("it was just seen")
}

/// Like [`wait_on`], after an `act` that can get lost. It is done again whenever it has had no effect for a while.
#[track_caller]
pub fn insist<T: Debug>(what: &str, act: impl Fn(), look: impl FnMut() -> T, good: impl Fn(&T) -> bool) -> T {
    act();
    let mut acted = Instant::now();
    wait_on(what, look, |seen| {
        let is_good = good(seen);
        if !is_good && acted.elapsed() > LOST_AFTER {
            act();
            acted = Instant::now();
        }
        is_good
    })
}

/// Waits until `look` gives the same thing twice in a row, and returns it.
#[track_caller]
pub fn wait_steady<T: Clone + Debug + PartialEq>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    let mut before = None;
    let steady = |seen: &Option<T>| std::mem::replace(&mut before, seen.clone()) == *seen && seen.is_some();
    wait_on(what, look, steady).expect("it was just seen")
}

/// Gives something that must not happen the time to do so.
pub fn linger() {
    linger_since(Instant::now());
}

pub fn linger_since(start: Instant) {
    sleep(Duration::from_secs(2).saturating_sub(start.elapsed()));
}

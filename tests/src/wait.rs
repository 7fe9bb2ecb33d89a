//! Waiting is polling. The limit is only reached by a failure, so it allows for a slow and busy machine.

use std::fmt::Debug;
use std::thread::sleep;
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(150);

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

/// Gives something that must not happen the time to do so.
pub fn linger() {
    linger_since(Instant::now());
}

pub fn linger_since(start: Instant) {
    sleep(Duration::from_secs(2).saturating_sub(start.elapsed()));
}

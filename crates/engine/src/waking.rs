//! Tells whether the machine has slept during a wait.

use loopbell_model::Millis;
use loopbell_model::clock::now;
use tokio::time::Instant;

/// The wall clock running this far ahead of the wait means that the machine has slept.
const SLEPT: Millis = 5_000;

/// The start of a wait, by both clocks.
#[derive(Clone, Copy)]
pub struct Wait {
    pub wall: Millis,
    pub steady: Instant,
}

impl Wait {
    pub fn begin() -> Self {
        Self { wall: now(), steady: Instant::now() }
    }

    /// `due` is when the wait was to end. Where the steady clock runs on in sleep, only being late shows it.
    pub fn has_slept(&self, due: Option<Instant>) -> bool {
        let end = due.into_iter().fold(Instant::now(), Instant::min);
        now() > self.wall + (end - self.steady).as_millis() as Millis + SLEPT
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_sleep_shows_whether_or_not_the_steady_clock_has_run_on() {
        let wall = now() - 20_000;
        assert!(Wait { wall, steady: Instant::now() }.has_slept(None));

        let steady = Instant::now() - Duration::from_secs(20);
        let wait = Wait { wall, steady };
        assert!(wait.has_slept(Some(steady + Duration::from_secs(1))));
        assert!(!wait.has_slept(Some(steady + MINUTE)) && !wait.has_slept(None));
    }
}

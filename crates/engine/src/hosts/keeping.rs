//! Keeps the link to one host up.

use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{BridgeState, HostKind, Update};
use loopbell_model::clock::now;
use loopbell_opencode::discover::{Environment, detach, shell_environment};
use loopbell_remote::link::{self, News};
use loopbell_remote::{Fault, Obstacle, launch};
use loopbell_settings::debug_log::Kind;
use loopbell_settings::{note, resting_folder};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

use super::{Live, Standing};
use crate::engine::Engine;
use crate::waking::Wait;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// Servers lock out an address that is refused often.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(300);
/// After a link that has lasted this long, the pauses start afresh.
const SOUND_LINK: Duration = Duration::from_secs(10);
/// How often a pause looks whether the machine has slept. A link that is up needs no look: `ssh` finds it dead as soon.
const LOOK_GAP: Duration = Duration::from_secs(20);

impl Engine {
    pub(super) async fn keep_link(self: Arc<Self>, name: String, kind: HostKind, retry: Arc<Notify>) {
        loop {
            tokio::select! {
                () = self.connect_for_ever(&name, kind) => {}
                () = retry.notified() => {}
            }
            self.lose_link(&name, Standing::Connecting);
        }
    }

    async fn connect_for_ever(&self, name: &str, kind: HostKind) {
        // The agent's socket, and the programs that an SSH config runs, may be known to the user's shell alone.
        let environment = shell_environment().await;
        let mut pause = FIRST_PAUSE;
        loop {
            let (fault, lasted) = self.hold_link(name, kind, &environment).await;
            note!("a host's link is down: {}", Kind(&fault));
            let wait = match fault {
                Fault::Ssh(Obstacle::LoginRefused, _) => PAUSE_AFTER_REFUSAL,
                _ if lasted > SOUND_LINK => FIRST_PAUSE,
                _ => pause,
            };
            self.lose_link(name, Standing::Down(fault));
            pause = if wakes_within(wait).await { FIRST_PAUSE } else { LONGEST_PAUSE.min(wait * 2) };
        }
    }

    /// Gives what ended the link, and how long it was up.
    async fn hold_link(&self, name: &str, kind: HostKind, environment: &Environment) -> (Fault, Duration) {
        let mut command = launch::command(name, kind, "link");
        command.envs(environment).current_dir(resting_folder());
        let (link, connection) = match link::connect(name, detach(&mut command)).await {
            Ok(connected) => connected,
            Err(fault) => return (fault, Duration::ZERO),
        };
        note!("a host's link is up, with a round trip of {} ms", link.round_trip.as_millis());
        let (live, since) = (Arc::new(Live::new(link)), Instant::now());
        (connection.follow(|news| self.take_news(name, &live, news)).await, since.elapsed())
    }

    fn take_news(&self, name: &str, live: &Arc<Live>, news: News) {
        let _ = self.change_host(name, |entry| match news {
            News::State(state) => {
                let has_bridge = state.bridge != BridgeState::Absent;
                entry.standing = Standing::Up { live: Arc::clone(live), has_bridge };
                entry.mirror.take(*state);
            }
            News::Used { ago } => entry.mirror.used_at = now().saturating_sub(ago),
            News::FilesChanged(paths) => {
                live.forget_late_parts();
                let _ = self.updates.send(Update::FilesChanged { paths });
            }
        });
    }

    fn lose_link(&self, name: &str, standing: Standing) {
        let _ = self.change_host(name, |entry| {
            entry.standing = standing;
            entry.mirror.lose();
        });
    }
}

/// Waits for this long, or until the machine has woken from sleep, perhaps on another network.
async fn wakes_within(pause: Duration) -> bool {
    let end = Instant::now() + pause;
    while Instant::now() < end {
        let wait = Wait::begin();
        let due = end.min(wait.steady + LOOK_GAP);
        sleep_until(due).await;
        if wait.has_slept(Some(due)) {
            return true;
        }
    }
    false
}

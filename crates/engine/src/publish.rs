//! Keeps the core's time, publishes its state, and carries its memory over a restart.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use loopbell_api::State;
use loopbell_core::{AtWork, Input, Memory};
use loopbell_model::Millis;
use loopbell_opencode::{now, process};
use loopbell_settings::replace_file;

use crate::engine::{Engine, Inner};
use crate::setup::{Setup, bridge_state};

/// Steps and token counts are published at most this often. Alerts never wait.
const ROUTINE_GAP: Duration = Duration::from_millis(50);
/// The wall clock running this far ahead of the steady one means that the machine has slept.
const SLEPT: Millis = 5_000;
const SAVE_GAP: Duration = Duration::from_millis(200);
/// After a longer absence, turns that ended meanwhile are not announced.
const OLD_NEWS: Duration = Duration::from_secs(3_600);

impl Engine {
    pub async fn keep_time(self: Arc<Self>) {
        let mut may_publish = tokio::time::Instant::now();
        loop {
            let (wall, steady) = (now(), Instant::now());
            let wait = self.lock().core.deadline().map(|at| Duration::from_millis(at.saturating_sub(wall)));
            let is_due = tokio::select! {
                () = self.urgent.notified() => false,
                () = async {
                    tokio::time::sleep_until(may_publish).await;
                    self.changed.notified().await;
                } => false,
                () = tokio::time::sleep(wait.unwrap_or_default()), if wait.is_some() => true,
            };
            if now() > wall + steady.elapsed().as_millis() as Millis + SLEPT {
                self.step(Input::Woke);
            } else if is_due || wait.is_some_and(|wait| steady.elapsed() >= wait) {
                self.step(Input::Tick);
            }
            self.publish();
            may_publish = tokio::time::Instant::now() + ROUTINE_GAP;
        }
    }

    pub fn publish(&self) -> State {
        let Inner { core, bodies, settings, problems, bridge_installed, checkouts, .. } = &mut *self.lock();
        bodies.retain(|ask, _| core.holds_ask(ask));
        let mut view = core.view();
        for project in &mut view.projects {
            if let Some(checkout) = checkouts.get(&project.directory) {
                (project.repository, project.branch) = (Some(checkout.repository.clone()), checkout.branch.clone());
            }
        }
        let state = State {
            projects: view.projects,
            sessions: view.sessions,
            asks: view.asks,
            alerts: view.alerts,
            recent: view.recent,
            paused_until: view.paused_until,
            sound: settings.alerts.sound,
            overlay_on: settings.overlay.on,
            overlay: view.overlay,
            target: view.target,
            bridge: bridge_state(*bridge_installed, view.bridged),
            ask_first: settings.ask_first.all,
            hotkey: Some(settings.hotkey.key.clone()).filter(|key| !key.trim().is_empty()),
            problems: problems.values().cloned().collect(),
        };
        self.state.send_if_modified(|published| {
            let differs = *published != state;
            if differs {
                published.clone_from(&state);
            }
            differs
        });
        state
    }

    /// Keeps the open alerts on disk, so that a restart neither repeats nor loses one.
    pub async fn keep_memory(self: Arc<Self>) {
        let mut state = self.state.subscribe();
        let mut remembered = self.lock().core.memory();
        while state.changed().await.is_ok() {
            // The notification goes out first.
            tokio::time::sleep(ROUTINE_GAP / 2).await;
            let memory = self.lock().core.memory();
            if memory != remembered {
                let engine = Arc::clone(&self);
                remembered = memory.clone();
                let _ = tokio::task::spawn_blocking(move || engine.remember(&memory)).await;
                tokio::time::sleep(SAVE_GAP).await;
            }
        }
    }

    /// If this fails, the cost is a repeated notification after a restart.
    pub fn remember(&self, memory: &Memory) {
        let _ = replace_file(&memory_file(&self.setup), &serde_json::to_vec(memory).unwrap_or_default());
    }
}

pub fn recall(setup: &Setup) -> Memory {
    let file = memory_file(setup);
    let mut memory: Memory =
        std::fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
    let age = file.metadata().and_then(|file| file.modified()).ok().and_then(|saved| saved.elapsed().ok());
    let has_alert =
        |session: &AtWork| memory.alerts.iter().any(|alert| alert.session.as_ref() == Some(&session.info.id));
    let still_matters = |session: &AtWork| age.is_some_and(|age| age < OLD_NEWS) || has_alert(session);
    memory.at_work.retain(|session| still_matters(session) && session.process.is_none_or(process::is_alive));
    memory
}

fn memory_file(setup: &Setup) -> PathBuf {
    setup.folders.state.join("alerts.json")
}

//! Keeps the core's time, publishes its state, and carries its memory over a restart.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::State;
use loopbell_core::{AtWork, Input, Memory};
use loopbell_model::Code;
use loopbell_opencode::process;
use loopbell_settings::problem;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

use crate::engine::{Engine, Inner};
use crate::saving::{keep_saved, load, save};
use crate::setup::{Setup, bridge_state};
use crate::waking::Wait;

/// Steps and token counts are published at most this often.
const ROUTINE_GAP: Duration = Duration::from_millis(100);
/// An alert is published at once, unless another just was. In a flood the gap doubles, up to the longest.
const ALERT_GAP: Duration = Duration::from_millis(10);
const LONGEST_GAP: Duration = Duration::from_millis(200);
/// After a longer absence, turns that ended meanwhile are not announced.
const OLD_NEWS: Duration = Duration::from_secs(3_600);

impl Engine {
    pub async fn keep_time(self: Arc<Self>) {
        loop {
            let wait @ Wait { wall, steady } = Wait::begin();
            let due = self.lock().core.deadline().map(|at| steady + Duration::from_millis(at.saturating_sub(wall)));
            tokio::select! {
                () = self.retime.notified() => {}
                () = sleep_until(due.unwrap_or(steady)), if due.is_some() => {}
            }
            if wait.has_slept(due) {
                self.step(Input::Woke);
            } else if due.is_some_and(|due| due <= Instant::now()) {
                self.step(Input::Tick);
            }
        }
    }

    pub async fn keep_publishing(self: Arc<Self>) {
        let (mut routine_at, mut urgent_at, mut gap) = (Instant::now(), Instant::now(), ALERT_GAP);
        loop {
            tokio::select! {
                () = notified_after(&self.urgent, urgent_at) => {
                    let had_to_wait = urgent_at.elapsed() < ALERT_GAP;
                    gap = if had_to_wait { LONGEST_GAP.min(gap * 2) } else { ALERT_GAP };
                    urgent_at = Instant::now() + gap;
                }
                () = notified_after(&self.changed, routine_at) => {}
            }
            self.publish();
            self.retime.notify_one();
            routine_at = Instant::now() + ROUTINE_GAP.max(gap);
        }
    }

    pub fn publish(&self) -> Arc<State> {
        let Inner { core, reviews, settings, problems, bridge_installed, checkouts, .. } = &mut *self.lock();
        let had = reviews.len();
        reviews.retain(|_, review| review.tidy(core));
        if reviews.len() < had {
            self.release_captures(core);
        }
        let mut view = core.view();
        for project in &mut view.projects {
            if let Some(checkout) = checkouts.get(&project.directory) {
                (project.repository, project.branch) = (Some(checkout.repository.clone()), checkout.branch.clone());
            }
        }
        let in_project = |key, folder: &PathBuf| problem!(Code::Failed, key, path = folder.display().to_string());
        let unlisted = view.unlisted.iter().map(|folder| in_project("asks-unlisted", folder));
        let auto_approved = view.auto_approved.iter().map(|folder| in_project("auto-approved", folder));
        let not_asking = core.not_asking_yet().into_iter().map(|folder| in_project("not-asking-yet", folder));
        let state = Arc::new(State {
            own_turns: self.own_turns(core, &view.sessions),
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
            preferences: settings.app.clone(),
            settled: view.settled,
            trusted: view.trusted,
            settings_edition: self.setup.edition(),
            problems: problems.values().cloned().chain(unlisted).chain(auto_approved).chain(not_asking).collect(),
            hosts: Vec::new(),
        });
        let is_new = self.state.send_if_modified(|published| std::mem::replace(published, Arc::clone(&state)) != state);
        let used_at = core.active_since(None).map_or(0, |(_, at)| at);
        if self.hosts.used_at.send_if_modified(|before| std::mem::replace(before, used_at) != used_at) || is_new {
            self.merge_hosts();
        }
        state
    }

    /// Keeps the open alerts on disk, so that a restart neither repeats nor loses one.
    pub async fn keep_memory(self: Arc<Self>) {
        keep_saved(memory_file(&self.setup), self.state.subscribe(), || self.lock().core.memory()).await;
    }

    pub fn remember(&self, memory: &Memory) {
        save(&memory_file(&self.setup), memory);
    }
}

async fn notified_after(news: &Notify, earliest: Instant) {
    if earliest > Instant::now() {
        sleep_until(earliest).await;
    }
    news.notified().await;
}

pub fn recall(setup: &Setup) -> Memory {
    let file = memory_file(setup);
    let mut memory: Memory = load(&file);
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

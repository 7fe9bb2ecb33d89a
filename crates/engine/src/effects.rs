//! Runs what the core has decided.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Reply, Update};
use loopbell_core::{Effect, Input, Ticket};
use loopbell_model::*;
use loopbell_opencode::now;
use loopbell_review::{Limits, NewChange};
use loopbell_settings::text;

use crate::engine::{Engine, Inner, Topic, Waiting};
use crate::{terminal, wording};

/// The longest that an agent's edit waits for the journal. Past it, the edit goes ahead.
const JOURNAL_LIMIT: Duration = Duration::from_secs(10);
const PRUNE_EVERY: Millis = 3_600_000;

impl Engine {
    /// Never waits: whatever takes time is spawned.
    pub fn run(self: &Arc<Self>, inner: &mut Inner, effect: Effect) {
        let engine = Arc::clone(self);
        match effect {
            Effect::Alert(alert) => {
                let _ = self.rung.send(Arc::new((*alert).clone()));
                let _ = self.updates.send(Update::Alert(alert));
                self.urgent.notify_one();
            }
            Effect::Withdraw(id) => {
                let _ = self.updates.send(Update::Withdraw { id });
                self.urgent.notify_one();
            }
            Effect::Step(step) => drop(self.updates.send(Update::Step(step))),
            Effect::Look(owner, screen) => {
                tokio::spawn(async move { engine.step(Input::Looked(owner, terminal::is_in_view(&screen).await)) });
            }
            Effect::Act(owner, action) => {
                if let Some(remote) = inner.remotes.get(&owner).cloned() {
                    tokio::spawn(async move { remote.act(action).await });
                }
            }
            Effect::Deliver(ticket, choice) => {
                tokio::spawn(async move {
                    let result = engine.deliver(choice).await;
                    reply(&mut engine.lock(), ticket, result);
                });
            }
            Effect::Refuse(ticket, refusal) => reply(inner, ticket, Err(wording::refusal(refusal))),
            Effect::Capture(call, paths) => {
                let capture = tokio::time::timeout(JOURNAL_LIMIT, self.capture(paths));
                tokio::spawn(async move { engine.step(Input::Captured(call, capture.await.unwrap_or_default())) });
            }
            Effect::Record(origin, before, ticket) => {
                let held = ticket.and_then(|ticket| inner.waiting.remove(&ticket));
                let mut record = Box::pin(self.journal.run(move |journal| journal.record(new_change(origin, before))));
                self.prune(inner);
                tokio::spawn(async move {
                    let in_time = tokio::time::timeout(JOURNAL_LIMIT, &mut record).await;
                    drop(held);
                    let recorded = if let Ok(recorded) = in_time { recorded } else { record.await };
                    engine.set_problem(Topic::Journal, recorded.as_ref().err().cloned());
                    engine.change_made(recorded.ok().flatten()).await;
                });
            }
            Effect::Release(ticket) => drop(inner.waiting.remove(&ticket)),
            Effect::Cancel(ticket) => {
                if let Some(Waiting::Tool(held)) = inner.waiting.remove(&ticket) {
                    held.cancel(text!("agent-call-cancelled"));
                }
            }
        }
    }

    pub fn capture(&self, paths: Vec<PathBuf>) -> impl Future<Output = Vec<FileVersion>> + use<> {
        let versions = self.journal.run(move |journal| Ok(paths.iter().map(|path| journal.capture(path)).collect()));
        async { versions.await.unwrap_or_default() }
    }

    pub async fn change_made(self: &Arc<Self>, change: Option<Change>) {
        self.files_changed(change.into_iter().flat_map(|change| change.files).map(|file| file.path).collect()).await;
    }

    pub async fn files_changed(self: &Arc<Self>, paths: Vec<PathBuf>) {
        if paths.is_empty() {
            return;
        }
        let _ = self.updates.send(Update::FilesChanged { paths: paths.clone() });
        let an_edit_may_wait = !self.lock().bodies.is_empty();
        if an_edit_may_wait {
            self.step(Input::Recorded(self.capture(paths).await));
        }
    }

    pub fn prune(&self, inner: &mut Inner) {
        // A mistake in the settings must not shrink the journal to the default limits.
        if now() >= inner.pruned_at + PRUNE_EVERY && !inner.problems.contains_key(&Topic::Settings) {
            inner.pruned_at = now();
            let caps = &inner.settings.journal;
            let limits =
                Limits { max_age_days: caps.max_age_days.get(), max_bytes: u64::from(caps.max_size_mib.get()) << 20 };
            drop(self.journal.run(move |journal| journal.prune(limits, now())));
        }
    }
}

fn reply(inner: &mut Inner, ticket: Ticket, result: Result<Reply, Problem>) {
    if let Some(Waiting::Request(reply)) = inner.waiting.remove(&ticket) {
        let _ = reply.send(result);
    }
}

pub fn new_change(origin: Origin, before: Vec<FileVersion>) -> NewChange {
    NewChange { origin, cause: Cause::Edit, at: now(), before }
}

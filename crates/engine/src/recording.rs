//! Journals what agents do, and spreads the news of changed files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::Update;
use loopbell_core::{Core, Input, Recording, Ticket};
use loopbell_model::*;
use loopbell_opencode::now;
use loopbell_review::{Limits, NewChange};

use crate::engine::{Engine, Inner, Topic};

/// The longest that an agent's edit waits for the journal. Past it, the edit goes ahead.
pub const JOURNAL_LIMIT: Duration = Duration::from_secs(10);
const PRUNE_EVERY: Millis = 3_600_000;

impl Engine {
    pub fn capture(&self, paths: Vec<PathBuf>) -> impl Future<Output = Vec<FileVersion>> + use<> {
        let versions = self.journal.run(move |journal| Ok(paths.iter().map(|path| journal.capture(path)).collect()));
        async { versions.await.unwrap_or_default() }
    }

    pub fn record(self: Arc<Self>, inner: &mut Inner, recording: Recording, ticket: Option<Ticket>) {
        let Recording { call, origin, mut before } = recording;
        let (held, saves) = (ticket.and_then(|ticket| inner.waiting.remove(&ticket)), inner.take_saves(&call));
        let mut record = Box::pin(self.journal.run(move |journal| {
            let cause = if saves.wiped(journal, &mut before) { Cause::OverwroteSave } else { Cause::Edit };
            journal.record(NewChange { origin, cause, at: now(), before })
        }));
        self.prune(inner);
        tokio::spawn(async move {
            let in_time = tokio::time::timeout(JOURNAL_LIMIT, &mut record).await;
            drop(held);
            let recorded = if let Ok(recorded) = in_time { recorded } else { record.await };
            self.set_problem(Topic::Journal, recorded.as_ref().err().cloned());
            recorded.iter().flatten().for_each(|change| self.note_edit(&call, change));
            self.change_made(recorded.ok().flatten()).await;
        });
    }

    pub fn record_shell(self: Arc<Self>, origin: Origin, snapshots: Option<Snapshots>) {
        let Some(trees) = snapshots else { return self.record_gap(origin, GapReason::NoSnapshot, Vec::new()) };
        let trees = Snapshots { git_dir: self.setup.places.snapshots.join(&trees.git_dir), ..trees };
        let change = NewChange { origin, cause: Cause::Shell, at: now(), before: Vec::new() };
        tokio::spawn(
            async move { self.change_made(self.journal.record_shell(change, trees).await.ok().flatten()).await },
        );
    }

    pub fn record_gap(self: Arc<Self>, origin: Origin, reason: GapReason, paths: Vec<PathBuf>) {
        let gap = Gap { origin, reason, at: now(), paths: paths.clone() };
        let record = self.journal.run(move |journal| journal.add_gap(gap));
        tokio::spawn(async move {
            let _ = record.await;
            self.files_changed(paths).await;
        });
    }

    pub async fn change_made(self: &Arc<Self>, change: Option<Change>) {
        let Some(change) = change else { return };
        self.files_changed(change.files.iter().map(|file| file.path.clone()).collect()).await;
        if change.cause == Cause::OverwroteSave {
            self.step(Input::Overwrote(Box::new(change)));
        }
    }

    pub async fn files_changed(self: &Arc<Self>, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            let is_over = |topic: &Topic| matches!(topic, Topic::Leftover(files) if files.iter().any(|file| paths.contains(file)));
            self.lock().problems.retain(|topic, _| !is_over(topic));
            self.changed.notify_one();
            let _ = self.updates.send(Update::FilesChanged { paths });
            self.withdraw_restored().await;
        }
    }

    /// An alert for an overwritten save is over once that edit is rolled back.
    async fn withdraw_restored(self: &Arc<Self>) {
        let alerts = self.lock().core.overwrites().to_vec();
        for Alert { id, session, change, .. } in alerts {
            let changes =
                self.journal.run(move |journal| journal.changes(None, session.as_ref().map(AsRef::as_ref), None));
            let is_restored =
                |known: &Change| Some(&known.id) == change.as_ref() && known.state == ChangeState::RolledBack;
            if changes.await.is_ok_and(|changes| changes.iter().any(is_restored)) {
                self.step(Input::Dismissed(id));
            }
        }
    }

    pub fn release_captures(&self, core: &Core) {
        if !core.has_edits_under_way() {
            drop(self.journal.run(|journal| journal.release_captures(now())));
        }
    }

    pub fn prune(&self, inner: &mut Inner) {
        // A mistake in the settings must not shrink the journal to the default limits.
        if now() >= inner.pruned_at + PRUNE_EVERY && !inner.problems.contains_key(&Topic::Settings) {
            inner.pruned_at = now();
            self.release_captures(&inner.core);
            let caps = &inner.settings.journal;
            let limits =
                Limits { max_age_days: caps.max_age_days.get(), max_bytes: u64::from(caps.max_size_mib.get()) << 20 };
            drop(self.journal.run(move |journal| journal.prune(limits, now())));
        }
    }
}

//! opencode works out an edit before it asks, so an approval wipes whatever was saved meanwhile. Such a save is
//! journalled at once, and the agent is sent back. If an approval in opencode wins the race, the save is recorded as
//! what the edit replaced.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loopbell_core::Input;
use loopbell_model::{AskBody, CallId, FileVersion, Proposal, Proposed};
use loopbell_opencode::predict;
use loopbell_review::Journal;
use tokio::sync::watch;
use tokio::task::block_in_place;

use super::UnderReview;
use crate::engine::{Engine, Inner};
use crate::watch::FileWatch;

/// Editors save in several steps, and a file is at rest once it has had none for this long.
const AT_REST: Duration = Duration::from_millis(8);

impl Engine {
    pub(super) async fn follow_saves(self: &Arc<Self>) {
        let mut state = self.state.subscribe();
        let (mut files, mut watch) = (BTreeSet::new(), None);
        let mut changes = watch::channel(()).1;
        loop {
            let mut look = tokio::select! {
                Ok(()) = changes.changed() => true,
                () = self.asked.notified() => true,
                Ok(()) = state.changed(), if watch.is_some() => false,
            };
            let wanted = self.lock().files_under_review();
            if wanted != files {
                files = wanted;
                watch = (!files.is_empty()).then(|| FileWatch::of_all(files.iter().cloned().collect()).ok()).flatten();
                changes = watch.as_ref().map_or_else(|| watch::channel(()).1, FileWatch::changes);
                look = true;
            }
            if look && !files.is_empty() {
                self.look_for_saves(&mut changes).await;
            }
        }
    }

    async fn look_for_saves(self: &Arc<Self>, changes: &mut watch::Receiver<()>) {
        // A file that never rests must not keep the others from being looked at.
        for _ in 0..10 {
            changes.mark_unchanged();
            let open = self.lock().open_edits();
            open.iter().for_each(|review| self.keep_saves(review));
            if !matches!(tokio::time::timeout(AT_REST, changes.changed()).await, Ok(Ok(()))) {
                break;
            }
        }
        let open = self.lock().open_edits();
        for review in open {
            if review.is_on_trial.try_lock().is_ok_and(|is_on_trial| !*is_on_trial) && review.stale_file().is_some() {
                self.step(Input::Stale(review.ask.clone()));
            }
        }
        let unread: Vec<_> = self.lock().core.unread_files().cloned().collect();
        if !unread.is_empty() {
            self.step(Input::Recaptured(None, self.capture(unread).await));
        }
    }

    /// A file can change between the hook's capture and opencode's own read. The ask shows what it really read.
    pub fn recapture(self: &Arc<Self>, review: Arc<UnderReview>) {
        let (Some(call), AskBody::Edit { saved_since: None, .. }) = (review.call.clone(), &review.body) else { return };
        let versions = self.journal.run(move |journal| {
            // Bytes that do not fit the diff may be opencode's own write, if the ask was approved at once.
            let is_known = |file: &&Proposal| !matches!(file.after, Proposed::Unsure(_));
            let files = review.proposals().iter().filter(is_known);
            Ok(files.map(|file| journal.keep(&file.path, file.before.clone())).collect())
        });
        let engine = Arc::clone(self);
        tokio::spawn(async move { engine.step(Input::Recaptured(Some(call), versions.await.unwrap_or_default())) });
    }

    fn keep_saves(&self, review: &UnderReview) {
        for file in review.proposals() {
            let Some(bytes) = block_in_place(|| predict::read(&file.path)) else { continue };
            let mut saves = review.saves.lock();
            if file.before.as_ref() == Some(&bytes) {
                saves.remove(&file.path);
            } else if !may_be_the_edit(file, &bytes) && saves.get(&file.path) != Some(&bytes) {
                saves.insert(file.path.clone(), bytes.clone());
                let path = file.path.clone();
                drop(self.journal.run(move |journal| Ok(journal.keep(&path, Some(bytes)))));
            }
        }
    }
}

impl Inner {
    fn open_edits(&self) -> Vec<Arc<UnderReview>> {
        let edits = self.reviews.values().filter(|review| !review.proposals().is_empty());
        edits.filter(|review| self.core.holds_ask(&review.ask)).cloned().collect()
    }

    fn files_under_review(&self) -> BTreeSet<PathBuf> {
        let edits = self.open_edits();
        let proposed = edits.iter().flat_map(|review| review.proposals()).map(|file| &file.path);
        proposed.chain(self.core.unread_files()).cloned().collect()
    }

    /// What was saved while this call's ask waited.
    pub fn take_saves(&self, call: &CallId) -> Saves {
        let reviews = self.reviews.values().filter(|review| review.call.as_ref() == Some(call));
        Saves(reviews.flat_map(|review| std::mem::take(&mut *review.saves.lock())).collect())
    }
}

pub struct Saves(Vec<(PathBuf, Vec<u8>)>);

impl Saves {
    /// Puts the saves that the edit has wiped in the place of what it began from, and says whether there were any.
    pub fn wiped(self, journal: &mut Journal, before: &mut [FileVersion]) -> bool {
        let mut any = false;
        for (path, bytes) in self.0 {
            // Where the result could not be foreseen, only now can it be told from a save.
            if predict::read(&path).is_some_and(|written| written.starts_with(&bytes)) {
                continue;
            }
            let saved = journal.keep(&path, Some(bytes));
            if let Some(version) = before.iter_mut().find(|version| version.path == saved.path) {
                any |= std::mem::replace(version, saved.clone()) != saved;
            }
        }
        any
    }
}

/// opencode's own write, whole or half done, can be seen before the news that the ask was approved.
fn may_be_the_edit(file: &Proposal, bytes: &[u8]) -> bool {
    bytes.is_empty() || matches!(&file.after, Proposed::Bytes(after) if after.starts_with(bytes))
}

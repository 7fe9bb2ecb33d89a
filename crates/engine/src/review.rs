//! Asks under review: showing them, and all that happens to their files while they wait.

mod answer;
mod grants;
mod insights;
mod messages;
mod promises;
mod question;
mod saves;
mod showing;
mod tool;
mod trial;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use loopbell_core::{Core, Refusal};
use loopbell_model::*;
use parking_lot::Mutex;

use crate::engine::Engine;
use crate::wording;

pub struct UnderReview {
    ask: AskId,
    call: Option<CallId>,
    body: AskBody,
    /// Whether the proposal is in the real files. Whoever writes them for this ask holds the lock.
    is_on_trial: tokio::sync::Mutex<bool>,
    /// What was saved in its files while it waited.
    saves: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    /// The copies that the external tool shows.
    copies: Mutex<Option<tool::Copies>>,
    was_revealed: AtomicBool,
}

impl UnderReview {
    /// Also gives the ask what the core needs to know of its bytes.
    pub fn new(ask: &mut RaisedAsk, body: AskBody) -> Self {
        if let AskBody::Edit { proposals, project, .. } = &body {
            ask.seal = loopbell_review::seal(proposals);
            let is_moved =
                |file: &Proposal| proposals.iter().any(|other| other.moved_from.as_ref() == Some(&file.path));
            let is_plain = |file: &Proposal| {
                (file.after != Proposed::Deleted || is_moved(file))
                    && loopbell_review::warnings(file, project).is_empty()
            };
            ask.is_plain = proposals.iter().all(is_plain);
        }
        let (is_on_trial, saves, copies, was_revealed) = Default::default();
        Self { ask: ask.id.clone(), call: ask.call.clone(), body, is_on_trial, saves, copies, was_revealed }
    }

    /// Lets go of what a settled ask no longer needs, and says whether anything is left.
    pub fn tidy(&self, core: &Core) -> bool {
        if core.holds_ask(&self.ask) {
            return true;
        }
        self.copies.lock().take();
        self.call.as_ref().is_some_and(|call| core.follows_edit(&self.ask, call))
    }

    fn proposals(&self) -> &[Proposal] {
        if let AskBody::Edit { proposals, .. } = &self.body { proposals } else { &[] }
    }

    /// A file that was saved after the agent read it. opencode writes what it computed before it asked.
    fn stale_file(&self) -> Option<PathBuf> {
        let AskBody::Edit { proposals, saved_since, .. } = &self.body else { return None };
        saved_since.clone().or_else(|| tokio::task::block_in_place(|| loopbell_review::first_changed(proposals)))
    }
}

impl Engine {
    fn under_review(&self, ask: &AskId) -> Result<Arc<UnderReview>, Problem> {
        let inner = self.lock();
        let missing = if inner.core.holds_ask(ask) { Refusal::NeedsBridge } else { Refusal::Settled(ask.to_string()) };
        inner.reviews.get(ask).cloned().ok_or_else(|| wording::refusal(missing))
    }

    /// Runs beside the daemon for as long as it lives.
    pub async fn tend_reviews(self: Arc<Self>) {
        self.remove_old_copies();
        self.correct_broken_promises();
        tokio::join!(self.end_old_trials(), self.follow_saves(), self.reveal_asks());
    }
}

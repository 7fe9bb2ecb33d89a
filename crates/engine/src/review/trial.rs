//! "Try it": puts a proposal in the real files, and takes it back or keeps it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::Reply;
use loopbell_core::Input;
use loopbell_model::*;
use loopbell_opencode::{now, witness};
use loopbell_review::NewChange;
use loopbell_settings::{cannot_write, problem, text};

use super::UnderReview;
use crate::engine::{Engine, Topic};
use crate::wording;

/// What the agent must hear of a trial that could not be taken out whole.
pub struct Leftover {
    session: SessionId,
    pub news: String,
}

impl UnderReview {
    fn trial_key(&self) -> String {
        self.call.as_ref().map_or_else(|| self.ask.to_string(), witness::name)
    }
}

impl Engine {
    pub async fn begin_trial(self: &Arc<Self>, ask: &AskId, origin: Origin) -> Result<Reply, Problem> {
        let begun = self.write_trial(&*self.under_review(ask)?, origin).await;
        begun.inspect_err(|_| self.step(Input::TrialOver(ask.clone()))).map(|()| Reply::Done)
    }

    async fn write_trial(self: &Arc<Self>, review: &UnderReview, origin: Origin) -> Result<(), Problem> {
        let mut is_on_trial = review.is_on_trial.lock().await;
        // It may have been settled, or have run out, while this waited for its turn.
        if *is_on_trial || !self.lock().core.is_on_trial(&review.ask) {
            return Ok(());
        }
        if let Some(path) = review.stale_file() {
            return Err(problem!(Code::FileChanged, "ask-stale", path = path.display().to_string()));
        }
        let writes = loopbell_review::intact(review.proposals()).map_err(wording::review)?;
        let (key, change) =
            (review.trial_key(), NewChange { origin, cause: Cause::Reviewed, at: now(), before: Vec::new() });
        let file = self.witness(&key);
        witness::prepare(&file).map_err(|error| cannot_write(&file, &error))?;
        let begun = self.journal.run(move |journal| journal.begin_trial(&key, change, &writes)).await;
        let paths = begun.inspect_err(|_| drop(fs::remove_file(&file)))?;
        *is_on_trial = true;
        self.files_changed(paths).await;
        Ok(())
    }

    /// `approved` means that opencode writes the proposal itself, and that edit is journalled as any other.
    pub async fn end_trial(self: &Arc<Self>, review: &UnderReview, approved: bool) -> Result<Reply, Problem> {
        let mut is_on_trial = review.is_on_trial.lock().await;
        if !approved {
            self.take_back(review, &mut is_on_trial).await?;
        } else if std::mem::take(&mut *is_on_trial) {
            let (file, key) = (self.witness(&review.trial_key()), review.trial_key());
            self.journal.run(move |journal| journal.drop_trial(&key)).await?;
            let _ = fs::remove_file(file);
        }
        Ok(Reply::Done)
    }

    pub(super) async fn take_back(
        self: &Arc<Self>,
        review: &UnderReview,
        is_on_trial: &mut bool,
    ) -> Result<(), Problem> {
        self.take_back_untold(review, is_on_trial).await.map(|left| self.tell_of(left))
    }

    pub(super) async fn take_back_untold(
        self: &Arc<Self>,
        review: &UnderReview,
        is_on_trial: &mut bool,
    ) -> Result<Option<Leftover>, Problem> {
        let mut left = None;
        if *is_on_trial {
            left = self.close_trial(review.trial_key(), false).await?;
            *is_on_trial = false;
            self.step(Input::TrialOver(review.ask.clone()));
            // A save made meanwhile has stayed, and now makes the ask stale.
            self.asked.notify_one();
        }
        Ok(left)
    }

    fn tell_of(self: &Arc<Self>, left: Option<Leftover>) {
        left.into_iter().for_each(|Leftover { session, news }| self.tell_agent(session, news));
    }

    pub(super) async fn keep_trial(
        self: &Arc<Self>,
        review: &UnderReview,
        is_on_trial: &mut bool,
    ) -> Result<(), Problem> {
        *is_on_trial = false;
        self.close_trial(review.trial_key(), true).await.map(drop)
    }

    pub(super) async fn trial_is_untouched(&self, review: &UnderReview) -> Result<bool, Problem> {
        let key = review.trial_key();
        self.journal.run(move |journal| Ok(journal.trial_is_untouched(&key))).await
    }

    /// Ends the trials that a daemon left behind, or that this one is about to.
    pub async fn end_old_trials(self: &Arc<Self>) {
        for key in self.journal.run(|journal| journal.trials()).await.unwrap_or_default() {
            self.tell_of(self.close_trial(key, false).await.unwrap_or_default());
        }
    }

    /// A proposal that opencode has written meanwhile was approved there, with or without loopbell hearing of it.
    async fn close_trial(self: &Arc<Self>, key: String, keep: bool) -> Result<Option<Leftover>, Problem> {
        let file = self.witness(&key);
        let closed = self.journal.run(move |journal| {
            let ending = if keep || witness::saw_it_written(&file) {
                (
                    journal
                        .keep_trial(&key, now())?
                        .into_iter()
                        .flat_map(|change| change.files)
                        .map(|file| file.path)
                        .collect(),
                    None,
                )
            } else {
                journal.end_trial(&key, now())?
            };
            let _ = fs::remove_file(file);
            Ok(ending)
        });
        let closed = closed.await;
        let stuck = |cause: &Problem| problem!(Code::Failed, "trial-stuck", cause = cause.message.as_str());
        self.set_problem(Topic::Trial, closed.as_ref().err().map(stuck));
        let (paths, left) = closed?;
        self.files_changed(paths).await;
        Ok(left.map(|Change { id, origin, files, .. }| {
            let files: Vec<_> = files.into_iter().map(|file| file.path).collect();
            let names = files.iter().map(|path| wording::shown(path)).collect::<Vec<_>>().join(", ");
            let news = text!("agent-trial-left", files = names.as_str());
            self.set_problem(
                Topic::Leftover(files),
                Some(problem!(Code::Failed, "trial-left", files = names, id = id.0)),
            );
            Leftover { session: origin.session, news }
        }))
    }

    fn witness(&self, key: &str) -> PathBuf {
        witness::file(&self.setup.folders.state, key)
    }
}

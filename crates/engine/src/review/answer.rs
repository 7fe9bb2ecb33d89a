//! Carries an answer to opencode.

use std::path::Path;
use std::sync::Arc;

use loopbell_api::Reply;
use loopbell_core::{Choice, Delivery, Input, Intent, Refusal};
use loopbell_model::*;
use loopbell_opencode::{CallError, now};
use loopbell_review::{FileWrite, NewChange};
use loopbell_settings::{note, problem, text};
use tokio::task::block_in_place;

use super::{UnderReview, messages, question};
use crate::engine::Engine;
use crate::wording;

/// One answer on its way, and how far it has got.
struct Courier<'a> {
    engine: &'a Arc<Engine>,
    choice: &'a Choice,
    review: Arc<UnderReview>,
    delivery: Delivery,
}

impl Engine {
    pub async fn deliver(self: &Arc<Self>, choice: &Choice) -> Result<Reply, Problem> {
        let (result, delivery) = match self.under_review(&choice.ask) {
            Ok(review) => {
                let mut courier = Courier { engine: self, choice, review, delivery: Delivery::Failed };
                (courier.deliver().await, courier.delivery)
            }
            Err(problem) => (Err(problem), Delivery::Failed),
        };
        note!("answer to {}: {delivery:?}", choice.ask);
        self.step(Input::Answered(choice.ask.clone(), delivery));
        result.map(|()| Reply::Done)
    }
}

impl Courier<'_> {
    async fn deliver(&mut self) -> Result<(), Problem> {
        let review = Arc::clone(&self.review);
        let mut is_on_trial = review.is_on_trial.lock().await;
        let Intent::Answer(answer) = &self.choice.intent else {
            let Some(path) = review.stale_file().filter(|_| !*is_on_trial) else { return Ok(()) };
            return self.send_back(&path).await;
        };
        if let Answer::Reject { feedback } | Answer::Stop { feedback } = answer {
            let said = messages::feedback(feedback, review.proposals())?;
            // The agent's next read must not find the proposal, and a failure here must not stand in a reject's way.
            let taken_back = self.engine.take_back_untold(&review, &mut is_on_trial).await;
            let news = taken_back.iter().flatten().map(|left| left.news.clone());
            let said = said.into_iter().chain(news).reduce(|said, news| format!("{said}\n\n{news}"));
            if matches!(answer, Answer::Stop { .. }) {
                self.stop(said).await?
            } else {
                self.reject(said).await?
            }
            return taken_back.map(drop);
        }
        if let (Answer::Choices { answers }, AskBody::Plain(Detail::Question { questions })) = (answer, &review.body) {
            return self.respond(Some(question::checked(questions, answers.clone())?), String::new()).await;
        }
        // Where opencode would corrupt a file, loopbell writes what the user has seen.
        let mended = block_in_place(|| mended(review.proposals())).filter(|_| self.choice.may_write);
        if *is_on_trial && !matches!(answer, Answer::Part { .. }) {
            if !self.engine.trial_is_untouched(&review).await? {
                self.refuse(
                    text!("agent-trial-kept", files = messages::names(review.proposals())),
                    Fate::PartlyApplied,
                )
                .await?;
                return self.engine.keep_trial(&review, &mut is_on_trial).await;
            }
            review.saves.lock().clear();
            // opencode writes the same bytes again, but would fail to remove a file that is gone.
            if mended.is_none() && review.proposals().iter().all(|file| file.after != Proposed::Deleted) {
                return self.reply(Decision::Once, Fate::Allowed).await;
            }
        }
        self.engine.take_back(&review, &mut is_on_trial).await?;
        if let Some(path) = review.stale_file() {
            self.send_back(&path).await?;
            return Err(problem!(Code::FileChanged, "ask-stale", path = path.display().to_string()));
        }
        match answer {
            Answer::Part { hunks, edited, feedback } => {
                let said = messages::feedback(feedback, review.proposals())?;
                let writes = block_in_place(|| loopbell_review::pick(review.proposals(), hunks, edited));
                self.apply(writes.map_err(wording::review)?, said).await
            }
            Answer::Allow | Answer::AllowSeen { .. } | Answer::AllowTurn if let Some(writes) = mended => {
                self.apply(writes, None).await
            }
            Answer::Always => self.reply(Decision::Always, Fate::Allowed).await,
            Answer::Allow | Answer::AllowSeen { .. } | Answer::AllowTurn => {
                self.reply(Decision::Once, Fate::Allowed).await
            }
            _ => Err(wording::refusal(Refusal::NotAQuestion)),
        }
    }

    /// opencode applies all of an edit or none, so it is told no, and loopbell writes the chosen part.
    async fn apply(&mut self, writes: Vec<FileWrite>, said: Option<String>) -> Result<(), Problem> {
        let (proposals, origin) = (self.review.proposals(), self.choice.origin.clone());
        block_in_place(|| loopbell_review::check_writable(&writes)).map_err(wording::review)?;
        let message = block_in_place(|| messages::applied(proposals, &writes, &origin.directory, said));
        let files = messages::names(proposals);
        let _promise = self.engine.promise(&self.choice.ask, &self.choice.session, &files)?;
        self.refuse(message, Fate::PartlyApplied).await?;
        let change = NewChange { origin, cause: Cause::Reviewed, at: now(), before: Vec::new() };
        let applied = self.engine.journal.run(move |journal| journal.apply(change, &writes)).await;
        if applied.is_err() {
            self.delivery = Delivery::Made(Fate::SentBack);
            self.engine.tell_agent(self.choice.session.clone(), text!("agent-part-failed", files = files));
        }
        if let (Some(call), Ok(Some(change))) = (&self.review.call, &applied) {
            self.engine.note_edit(call, change);
        }
        self.engine.change_made(applied?).await;
        Ok(())
    }

    async fn send_back(&mut self, path: &Path) -> Result<(), Problem> {
        self.refuse(text!("agent-file-changed", path = path.display().to_string()), Fate::SentBack).await
    }

    async fn reject(&mut self, said: Option<String>) -> Result<(), Problem> {
        if self.choice.kind == AskKind::Question {
            return self.respond(None, said.unwrap_or_else(|| text!("agent-question-dismissed"))).await;
        }
        self.refuse(said.unwrap_or_else(|| text!("agent-rejected")), Fate::Rejected).await
    }

    /// An interrupt, since opencode 2 resumes a session that a bare reject has ended.
    async fn stop(&mut self, said: Option<String>) -> Result<(), Problem> {
        let Choice { owner, ask, kind, origin, .. } = self.choice;
        self.carry(Action::Abort { session: origin.session.clone() }, Fate::Rejected).await?;
        // The end of the turn may have discarded it already.
        let _ = self.engine.remote(owner)?.act(Action::Discard { ask: ask.clone(), kind: *kind }).await;
        if let Some(said) = said {
            self.engine.tell_agent_at_rest(origin.session.clone(), text!("agent-stopped", feedback = said)).await;
        }
        Ok(())
    }

    async fn respond(&mut self, answers: Option<Vec<Vec<String>>>, message: String) -> Result<(), Problem> {
        let fate = if answers.is_some() { Fate::Allowed } else { Fate::Rejected };
        let (session, ask) = (self.choice.session.clone(), self.choice.ask.clone());
        self.carry(Action::Respond { session, ask, answers, message }, fate).await
    }

    async fn refuse(&mut self, message: String, fate: Fate) -> Result<(), Problem> {
        self.reply(Decision::Reject { message }, fate).await
    }

    async fn reply(&mut self, decision: Decision, fate: Fate) -> Result<(), Problem> {
        self.carry(Action::Reply { session: self.choice.session.clone(), ask: self.choice.ask.clone(), decision }, fate)
            .await
    }

    async fn carry(&mut self, action: Action, fate: Fate) -> Result<(), Problem> {
        match self.engine.remote(&self.choice.owner)?.act(action).await {
            Ok(()) => self.delivery = Delivery::Made(fate),
            Err(CallError::NotFound) => {
                self.delivery = Delivery::Expired;
                return Err(wording::refusal(Refusal::Settled(self.choice.ask.to_string())));
            }
            Err(error) => return Err(wording::call(error)),
        }
        Ok(())
    }
}

fn mended(proposals: &[Proposal]) -> Option<Vec<FileWrite>> {
    let is_legacy = |file: &Proposal| file.before.as_deref().is_some_and(|bytes| str::from_utf8(bytes).is_err());
    let intact = proposals.iter().any(is_legacy).then(|| loopbell_review::intact(proposals))?.ok()?;
    (loopbell_review::whole(proposals).ok()? != intact).then_some(intact)
}

//! Carries the user's answer to opencode.

use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::Reply;
use loopbell_core::{Choice, Delivery, Input, Refusal};
use loopbell_model::*;
use loopbell_opencode::CallError;
use loopbell_settings::{problem, text};

use crate::effects::new_change;
use crate::engine::Engine;
use crate::wording;

impl Engine {
    pub async fn deliver(self: &Arc<Self>, choice: Choice) -> Result<Reply, Problem> {
        let mut delivery = Delivery::Failed;
        let result = self.try_deliver(&choice, &mut delivery).await;
        self.step(Input::Answered(choice.ask, delivery));
        result.map(|()| Reply::Done)
    }

    async fn try_deliver(self: &Arc<Self>, choice: &Choice, delivery: &mut Delivery) -> Result<(), Problem> {
        let body = self.lock().bodies.get(&choice.ask).cloned();
        let body = body.ok_or_else(|| wording::refusal(Refusal::Settled(choice.ask.to_string())))?;
        if let AskBody::Plain(Detail::Question { questions }) = &*body {
            let (answers, message) = match choice.answer.clone() {
                Answer::Choices { answers } => (Some(crate::question::checked(questions, answers)?), None),
                Answer::Reject { feedback } => (None, Some(feedback.message).filter(|m| !m.is_empty())),
                _ => return Err(wording::refusal(Refusal::IsQuestion)),
            };
            let (session, ask) = (choice.session.clone(), choice.ask.clone());
            let message = message.unwrap_or_else(|| text!("agent-question-dismissed"));
            return self.carry(choice, Action::Respond { session, ask, answers, message }, delivery).await;
        }
        if let Answer::Reject { feedback } = &choice.answer {
            let message = Some(feedback.message.clone());
            let message = message.clone().filter(|message| !message.trim().is_empty());
            let message = message.unwrap_or_else(|| text!("agent-rejected"));
            return self.send(choice, Decision::Reject { message }, delivery).await;
        }
        // opencode writes what it computed before asking, which would wipe a save made since.
        if let Some(path) = tokio::task::block_in_place(|| changed_file(&body)) {
            let path = path.display().to_string();
            let message = text!("agent-file-changed", path = path.as_str());
            self.send(choice, Decision::Reject { message }, delivery).await?;
            return Err(problem!(Code::FileChanged, "ask-stale", path = path));
        }
        match (&choice.answer, &*body) {
            (Answer::Part { hunks, .. }, AskBody::Edit { proposals, .. }) => {
                self.accept_hunks(choice, proposals, hunks, delivery).await
            }
            (Answer::Part { .. }, _) => Err(wording::refusal(Refusal::HunksForNonEdit)),
            (Answer::Always, _) => self.send(choice, Decision::Always, delivery).await,
            _ => self.send(choice, Decision::Once, delivery).await,
        }
    }

    /// opencode applies all of an edit or none, so it is told no, and loopbell writes the chosen part.
    async fn accept_hunks(
        self: &Arc<Self>,
        choice: &Choice,
        proposals: &[Proposal],
        hunks: &[usize],
        delivery: &mut Delivery,
    ) -> Result<(), Problem> {
        let writes = tokio::task::block_in_place(|| loopbell_review::pick_hunks(proposals, hunks));
        let writes = writes.map_err(wording::review)?;
        let files: Vec<_> = writes.iter().map(|write| write.path.display().to_string()).collect();
        let message = text!("agent-partly-applied", files = files.join(", "));
        self.send(choice, Decision::Reject { message }, delivery).await?;
        let change = new_change(choice.origin.clone(), Vec::new());
        self.change_made(self.journal.run(move |journal| journal.apply(change, &writes)).await?).await;
        Ok(())
    }

    async fn send(&self, choice: &Choice, decision: Decision, delivery: &mut Delivery) -> Result<(), Problem> {
        let action = Action::Reply { session: choice.session.clone(), ask: choice.ask.clone(), decision };
        self.carry(choice, action, delivery).await
    }

    async fn carry(&self, choice: &Choice, action: Action, delivery: &mut Delivery) -> Result<(), Problem> {
        let rejects = matches!(
            action,
            Action::Reply { decision: Decision::Reject { .. }, .. } | Action::Respond { answers: None, .. }
        );
        match self.remote(&choice.owner)?.act(action).await {
            Ok(_) => *delivery = if rejects { Delivery::Rejected } else { Delivery::Approved },
            Err(CallError::NotFound) => {
                *delivery = Delivery::Expired;
                return Err(wording::refusal(Refusal::Settled(choice.ask.to_string())));
            }
            Err(error) => return Err(wording::call(error)),
        }
        Ok(())
    }
}

fn changed_file(body: &AskBody) -> Option<PathBuf> {
    let AskBody::Edit { proposals, saved_since } = body else { return None };
    saved_since.clone().or_else(|| loopbell_review::first_changed(proposals))
}

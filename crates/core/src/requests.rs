//! The user's answers to asks.

use loopbell_model::*;

use crate::{Choice, Core, Delivery, Effect, Refusal, Ticket, by_prefix};

impl Core {
    /// The open ask with this id, which may be shortened.
    pub fn find_ask(&self, prefix: &str) -> Result<Ask, Refusal> {
        let asks = self.asks.iter().map(|entry| (&entry.raised.id, entry));
        by_prefix(asks, prefix, Refusal::Settled).map(|entry| self.ask_view(entry))
    }

    pub fn holds_ask(&self, id: &AskId) -> bool {
        self.asks.get(id).is_some()
    }

    pub(crate) fn choose(&mut self, ticket: Ticket, prefix: &AskId, answer: Answer) -> Result<Effect, Refusal> {
        let ask = self.find_ask(prefix.as_ref())?.id;
        let entry = self.asks.get(&ask).filter(|entry| !entry.answering).ok_or(Refusal::Settled(ask.to_string()))?;
        let session =
            entry.raised.session.clone().filter(|_| entry.source > Source::Log).ok_or(Refusal::NeedsBridge)?;
        let has_siblings = self.asks.iter().filter(|other| other.raised.session == entry.raised.session).count() > 1;
        let mut owner = entry.owner.clone();
        match (&answer, entry.raised.kind) {
            (Answer::Choices { .. } | Answer::Reject { .. }, AskKind::Question) => {
                owner = self.question_route(owner)?
            }
            (_, AskKind::Question) => return Err(Refusal::IsQuestion),
            (Answer::Choices { .. }, _) => return Err(Refusal::NotAQuestion),
            (Answer::Always, AskKind::Edit) => return Err(Refusal::AlwaysForEdit),
            (Answer::Always, _) if entry.raised.always.is_empty() => return Err(Refusal::NoAlways),
            (Answer::Part { .. }, AskKind::Command | AskKind::Other) => return Err(Refusal::HunksForNonEdit),
            (Answer::Part { .. }, _) if self.session_source(&session) < Source::Bridge => {
                return Err(Refusal::NeedsBridge);
            }
            (Answer::Part { .. }, _) if has_siblings => return Err(Refusal::OtherAsksPending),
            (Answer::Part { .. }, _) => self.edits.begin_writing(ask.clone(), session.clone()),
            _ => {}
        }
        let origin = self.sessions.origin(&session);
        self.set_answering(&ask, true);
        Ok(Effect::Deliver(ticket, Choice { owner, session, ask, answer, origin }))
    }

    fn question_route(&self, owner: OwnerId) -> Result<OwnerId, Refusal> {
        if self.owners.get(&owner).is_some_and(|entry| entry.about.answers_questions) {
            return Ok(owner);
        }
        let mut terminals = self.owners.screens().map(|(terminal, _)| terminal);
        terminals
            .find(|terminal| self.owners.behind(terminal) == Some(&owner))
            .cloned()
            .ok_or(Refusal::QuestionOutOfReach)
    }

    pub(crate) fn on_answered(&mut self, ask: &AskId, delivery: Delivery, effects: &mut Vec<Effect>) {
        self.edits.end_writing(ask);
        match delivery {
            Delivery::Approved => self.settle(ask, true, effects),
            Delivery::Rejected => self.settle(ask, false, effects),
            // Someone else answered, and the call's own end will tell how.
            Delivery::Expired => drop(self.asks.take(|entry| entry.raised.id == *ask)),
            Delivery::Failed => self.set_answering(ask, false),
        }
    }

    fn set_answering(&mut self, ask: &AskId, answering: bool) {
        if let Some(entry) = self.asks.get_mut(ask) {
            entry.answering = answering;
        }
    }
}

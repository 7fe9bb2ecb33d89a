//! The user's answers to asks, on their way out.

use std::path::PathBuf;

use loopbell_model::*;

use crate::asks::Intent;
use crate::{Choice, Core, Effect, Refusal, Ticket, asks, by_prefix};

/// An ask that the user's earlier choice covers is announced only if it is still open after this long.
const STANDING_ANSWER: Millis = 1_500;

impl Core {
    /// The open ask with this id, which may be shortened.
    pub fn find_ask(&self, prefix: &str) -> Result<Ask, Refusal> {
        let asks = self.asks.iter().map(|entry| (&entry.raised.id, entry));
        by_prefix(asks, prefix, Refusal::Settled).map(|entry| self.ask_view(entry))
    }

    pub fn holds_ask(&self, id: &AskId) -> bool {
        self.asks.get(id).is_some()
    }

    /// Whether an ask's edit is on trial, or has yet to be journalled.
    pub fn follows_edit(&self, ask: &AskId, call: &CallId) -> bool {
        self.trials.until(ask).is_some() || self.edits.editing().any(|editing| editing == call)
    }

    pub fn has_edits_under_way(&self) -> bool {
        self.edits.editing().next().is_some()
    }

    /// The held calls that wait behind an ask.
    pub fn calls_behind(&self, ask: &AskId) -> Vec<Ticket> {
        let session = self.asks.get(ask).and_then(|entry| entry.raised.session.as_ref());
        session.into_iter().flat_map(|session| self.edits.queued(session)).map(|(ticket, _)| ticket).collect()
    }

    pub fn unread_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.edits.unread_files()
    }

    /// An open ask that nothing is answering yet, and the session that asks.
    pub(crate) fn answerable(&self, prefix: &AskId) -> Result<(&asks::Entry, &SessionId), Refusal> {
        let ask = self.find_ask(prefix.as_ref())?.id;
        let entry = self.asks.get(&ask).filter(|entry| entry.answering.is_none()).ok_or(Refusal::Settled(ask.0))?;
        let session = entry.raised.session.as_ref().filter(|_| entry.source > Source::Log);
        Ok((entry, session.ok_or(Refusal::NeedsBridge)?))
    }

    /// Whether loopbell may write this ask's files itself.
    pub(crate) fn check_divisible(&self, ask: &RaisedAsk) -> Result<(), Refusal> {
        match ask.session.as_ref().map(|session| self.session_source(session)) {
            _ if ask.paths.is_empty() => Err(Refusal::NotAnEdit),
            Some(Source::Bridge) => Ok(()),
            _ => Err(Refusal::NeedsBridge),
        }
    }

    pub(crate) fn choose(&mut self, ticket: Option<Ticket>, ask: &AskId, intent: Intent) -> Result<Effect, Refusal> {
        let (entry, session) = self.answerable(ask)?;
        let owner = match &intent {
            Intent::Answer(answer) => self.route_answer(entry, answer)?,
            Intent::SendBack => entry.owner.clone(),
        };
        let (ask, kind, origin) = (entry.raised.id.clone(), entry.raised.kind, self.sessions.origin(session));
        let may_write =
            self.check_divisible(&entry.raised).is_ok() && self.asks.siblings(&entry.raised).next().is_none();
        let choice = Choice { may_write, owner, session: session.clone(), ask, kind, intent: intent.clone(), origin };
        self.asks.get_mut(&choice.ask).into_iter().for_each(|entry| entry.answering = Some(intent.clone()));
        Ok(Effect::Deliver(ticket, Box::new(choice)))
    }

    /// The owner that can carry this answer, if it fits the ask.
    fn route_answer(&self, entry: &asks::Entry, answer: &Answer) -> Result<OwnerId, Refusal> {
        match (answer, entry.raised.kind) {
            (Answer::Stop { .. }, _) => {}
            (Answer::Choices { .. } | Answer::Reject { .. }, AskKind::Question) => {
                return self.whole_api(&entry.owner).cloned().ok_or(Refusal::QuestionOutOfReach);
            }
            (_, AskKind::Question) => return Err(Refusal::IsQuestion),
            (Answer::Choices { .. }, _) => return Err(Refusal::NotAQuestion),
            (Answer::Always, AskKind::Edit) => return Err(Refusal::AlwaysForEdit),
            (Answer::Always, _) if entry.raised.always.is_empty() => return Err(Refusal::NoAlways),
            (Answer::AllowTurn, AskKind::Command | AskKind::Other) => return Err(Refusal::NotAnEdit),
            (Answer::Part { .. }, _) => {
                self.check_divisible(&entry.raised)?;
                if self.asks.siblings(&entry.raised).next().is_some() {
                    return Err(Refusal::OtherAsksPending);
                }
            }
            _ => {}
        }
        Ok(entry.owner.clone())
    }

    /// The owner itself, or where its plugin reaches only a part of opencode's API, its terminal.
    fn whole_api<'a>(&'a self, owner: &'a OwnerId) -> Option<&'a OwnerId> {
        if self.owners.get(owner).is_some_and(|entry| entry.about.answers_questions) {
            return Some(owner);
        }
        self.owners.screens().map(|(terminal, _)| terminal).find(|terminal| self.owners.behind(terminal) == Some(owner))
    }

    /// Each open project, with an owner that may know its saved grants.
    pub fn grant_routes(&self) -> Vec<(PathBuf, Option<OwnerId>)> {
        let serving = self.owners.iter().filter(|(_, entry)| entry.takes_prompts());
        let routes = serving.flat_map(|(owner, entry)| {
            entry.directories.iter().map(|directory| (directory.clone(), self.whole_api(owner).cloned()))
        });
        routes.collect()
    }

    /// Allows the edits that the user has allowed ahead: those that they saw, and those of a turn that they trust.
    pub(crate) fn apply_standing_answers(&mut self, effects: &mut Vec<Effect>) {
        let waiting = self.asks.iter().filter(|ask| ask.raised.kind == AskKind::Edit && !ask.was_tried);
        let covered = waiting.filter(|ask| ask.answering.is_none() && self.is_allowed_ahead(&ask.raised));
        for RaisedAsk { id, session, seal, .. } in covered.map(|ask| ask.raised.clone()).collect::<Vec<_>>() {
            if let Some(entry) = session.and_then(|session| self.sessions.get_mut(&session)) {
                entry.turn.seen.retain(|seen| Some(seen) != seal.as_ref());
            }
            if let Some(entry) = self.asks.get_mut(&id) {
                entry.was_tried = true;
                if entry.shown_at > self.now || entry.heard_at == self.now {
                    entry.shown_at = self.now + STANDING_ANSWER;
                }
            }
            effects.extend(self.choose(None, &id, Intent::Answer(Answer::Allow)).ok());
        }
    }

    fn is_allowed_ahead(&self, ask: &RaisedAsk) -> bool {
        let Some(session) = ask.session.as_ref().and_then(|session| self.sessions.get(session)) else { return false };
        let is_trusted = self.sessions.root(&session.info.id).is_some_and(|root| root.turn.is_trusted);
        ask.seal.as_ref().is_some_and(|seal| session.turn.seen.contains(seal)) || (is_trusted && ask.is_plain)
    }

    pub(crate) fn distrust(&mut self, session: &SessionId) {
        self.sessions.update(&self.root_of(session.clone()), |root| root.turn.is_trusted = false);
    }
}

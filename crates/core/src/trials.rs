//! "Try it": proposals that are in the real files for a while.

use loopbell_model::*;

use crate::{Core, Effect, Refusal, Ticket};

/// How long opencode takes to report an answer that has beaten loopbell's.
const NEWS_WITHIN: Millis = 2_000;

/// Each with the time at which it is taken back.
#[derive(Default)]
pub struct Trials(Vec<(AskId, Millis)>);

impl Trials {
    pub fn until(&self, ask: &AskId) -> Option<Millis> {
        self.0.iter().find(|(tried, _)| tried == ask).map(|(_, until)| *until)
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Millis> {
        self.0.iter().map(|(_, until)| *until)
    }

    pub fn forget(&mut self, ask: &AskId) -> bool {
        self.0.extract_if(.., |(tried, _)| tried == ask).count() > 0
    }

    pub fn end(&mut self, ask: &AskId, approved: bool) -> Option<Effect> {
        self.forget(ask).then(|| Effect::EndTrial { ask: ask.clone(), approved, ticket: None })
    }

    pub fn await_news(&mut self, now: Millis, ask: &AskId) {
        self.0.iter_mut().filter(|(tried, _)| tried == ask).for_each(|(_, until)| *until = now + NEWS_WITHIN);
    }

    pub fn expire(&mut self, now: Millis, effects: &mut Vec<Effect>) {
        let over = self.0.extract_if(.., |(_, until)| *until <= now);
        effects.extend(over.map(|(ask, _)| Effect::EndTrial { ask, approved: false, ticket: None }));
    }
}

impl Core {
    pub fn is_on_trial(&self, ask: &AskId) -> bool {
        self.trials.until(ask).is_some()
    }

    /// Asking again for a trial that runs gives it its whole time anew.
    pub(crate) fn switch_trial(
        &mut self,
        ticket: Ticket,
        prefix: &AskId,
        time: Option<Millis>,
    ) -> Result<Effect, Refusal> {
        let (entry, session) = self.answerable(prefix)?;
        self.check_divisible(&entry.raised)?;
        let (ask, origin) = (entry.raised.id.clone(), self.sessions.origin(session));
        self.trials.forget(&ask);
        let Some(time) = time else { return Ok(Effect::EndTrial { ask, approved: false, ticket: Some(ticket) }) };
        self.trials.0.push((ask.clone(), self.now + time));
        Ok(Effect::BeginTrial(ticket, ask, origin))
    }
}

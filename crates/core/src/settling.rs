//! The ends of asks: by loopbell's answer, by someone else's, or with their turn.

use loopbell_model::*;

use crate::asks::{self, Intent};
use crate::{Core, Delivery, Effect};

const MOST_SETTLED: usize = 20;
/// No person reads and answers an ask this fast.
const QUICKER_THAN_A_PERSON: Millis = 400;

impl Core {
    /// opencode has reported an answer, which may be loopbell's own.
    pub(crate) fn on_settled(&mut self, id: &AskId, approved: bool, effects: &mut Vec<Effect>) {
        use Answer::{Allow, AllowSeen, AllowTurn, Always, Choices};
        let fate = match self.asks.get_mut(id) {
            // What a reject stands for is known only once the answer has been carried out.
            Some(entry) if entry.answering.is_some() && !approved => return entry.was_rejected = true,
            Some(asks::Entry {
                answering: Some(Intent::Answer(Allow | AllowSeen { .. } | AllowTurn | Always | Choices { .. })),
                ..
            }) => Fate::Allowed,
            _ if approved => Fate::AllowedElsewhere,
            _ => Fate::RejectedElsewhere,
        };
        self.settle(id, fate, effects);
    }

    pub(crate) fn on_answered(&mut self, id: &AskId, delivery: Delivery, effects: &mut Vec<Effect>) {
        let Some(entry) = self.asks.get_mut(id) else { return };
        match delivery {
            Delivery::Made(fate) => return self.settle(id, fate, effects),
            _ => entry.answering = None,
        }
        if entry.was_rejected {
            self.settle(id, Fate::RejectedElsewhere, effects);
        } else if delivery == Delivery::Expired {
            // If someone else has answered, the news of how is still to come.
            self.trials.await_news(self.now, id);
            self.asks.take(|entry| entry.raised.id == *id).iter().for_each(|ask| self.note_fate(ask, Fate::Dropped));
        }
    }

    fn settle(&mut self, id: &AskId, fate: Fate, effects: &mut Vec<Effect>) {
        let ask = self.asks.take(|ask| ask.raised.id == *id).pop();
        let presumed = self.settled.iter_mut().find(|known| known.ask == *id);
        match (&ask, presumed) {
            (None, Some(presumed)) if presumed.fate == Fate::Dropped => presumed.fate = fate,
            (None, Some(_)) => return,
            _ => {}
        }
        effects.extend(self.trials.end(id, fate.is_approval()));
        effects.extend(self.edits.settled(
            self.now,
            id,
            ask.as_ref().and_then(|ask| ask.raised.session.as_ref()),
            fate,
        ));
        let Some(ask) = ask.filter(|ask| ask.source > Source::Log) else { return };
        self.note_fate(&ask, fate);
        let Some(session) = &ask.raised.session else { return };
        match ask.answering.as_ref().filter(|_| matches!(fate, Fate::Allowed | Fate::PartlyApplied)) {
            Some(Intent::Answer(Answer::AllowSeen { seals })) => {
                self.sessions.update(session, |entry| entry.turn.seen.extend(seals.iter().cloned()));
            }
            Some(Intent::Answer(Answer::AllowTurn)) => {
                self.sessions.update(&self.root_of(session.clone()), |root| root.turn.is_trusted = true);
            }
            Some(_) => {}
            None if fate.is_approval() => {}
            None => self.sessions.update(session, |entry| entry.turn.seen.clear()),
        }
        let by_itself = ask.answering.is_none() && self.now < ask.shown_at.max(ask.heard_at + QUICKER_THAN_A_PERSON);
        self.sessions.update(session, |entry| entry.answers_itself = by_itself);
        self.sessions.touch(self.now, session);
        self.report_step(
            session,
            StepKind::Answered { approved: fate.is_approval() || fate == Fate::PartlyApplied },
            effects,
        );
    }

    /// Removes asks whose turn or whose opencode has ended.
    pub(crate) fn drop_asks(
        &mut self,
        matches: impl Fn(&asks::Entry) -> bool,
        effects: &mut Vec<Effect>,
    ) -> Vec<asks::Entry> {
        let dropped = self.asks.take(matches);
        for ask in &dropped {
            effects.extend(self.trials.end(&ask.raised.id, false));
            let fate = match &ask.answering {
                Some(Intent::Answer(Answer::Stop { .. } | Answer::Reject { .. })) => Fate::Rejected,
                Some(Intent::Answer(Answer::Part { .. })) if ask.was_rejected => Fate::PartlyApplied,
                Some(Intent::SendBack) if ask.was_rejected => Fate::SentBack,
                _ => Fate::Dropped,
            };
            self.note_fate(ask, fate);
        }
        dropped
    }

    fn note_fate(&mut self, entry: &asks::Entry, fate: Fate) {
        if entry.source > Source::Log && (entry.shown_at <= self.now || entry.answering.is_some()) {
            let Ask { id: ask, session, kind, summary, .. } = self.ask_view(entry);
            self.settled.push_front(Settlement { ask, session, kind, summary, fate, at: self.now });
            self.settled.truncate(MOST_SETTLED);
        }
    }
}

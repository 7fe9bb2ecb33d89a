//! The asks that opencode is holding.

use loopbell_model::*;

/// Oldest first.
#[derive(Default)]
pub struct Asks(Vec<Entry>);

pub struct Entry {
    pub raised: RaisedAsk,
    pub owner: OwnerId,
    pub source: Source,
    /// Until then it may still settle by itself, and nobody is told of it.
    pub shown_at: Millis,
    /// The user's answer is on its way.
    pub answering: bool,
    /// When loopbell heard of it.
    pub heard_at: Millis,
}

impl Asks {
    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub fn shown(&self, now: Millis) -> impl Iterator<Item = &Entry> {
        self.iter().filter(move |ask| ask.shown_at <= now)
    }

    pub fn get(&self, id: &AskId) -> Option<&Entry> {
        self.iter().find(|ask| ask.raised.id == *id)
    }

    pub fn get_mut(&mut self, id: &AskId) -> Option<&mut Entry> {
        self.0.iter_mut().find(|ask| ask.raised.id == *id)
    }

    pub fn raise(&mut self, owner: OwnerId, source: Source, raised: RaisedAsk, heard_at: Millis, wait: Millis) {
        let shown_at = heard_at + wait;
        if let Some(known) = self.get_mut(&raised.id) {
            (known.raised, known.owner, known.source) = (raised, owner, source);
            known.shown_at = known.shown_at.min(shown_at);
            return;
        }
        let place = self.0.partition_point(|ask| ask.raised.asked_at <= raised.asked_at);
        self.0.insert(place, Entry { raised, owner, source, shown_at, answering: false, heard_at });
    }

    pub fn hand_over(&mut self, old: &OwnerId, new: &OwnerId) {
        self.0.iter_mut().filter(|ask| ask.owner == *old).for_each(|ask| ask.owner = new.clone());
    }

    pub fn take(&mut self, matches: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        self.0.extract_if(.., |ask| matches(ask)).collect()
    }
}

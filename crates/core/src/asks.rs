//! The asks that opencode is holding.

use loopbell_model::*;
use wildmatch::WildMatch;

/// Oldest first.
#[derive(Default)]
pub struct Asks(Vec<Entry>);

pub struct Entry {
    pub raised: RaisedAsk,
    pub owner: OwnerId,
    pub source: Source,
    /// Until then it may still settle by itself, and nobody is told of it.
    pub shown_at: Millis,
    /// An answer is on its way.
    pub answering: Option<Intent>,
    /// opencode has reported a reject while that answer was on its way.
    pub was_rejected: bool,
    /// loopbell has tried to answer it by the user's earlier choice. If that failed, the user is asked.
    pub was_tried: bool,
    /// When loopbell heard of it.
    pub heard_at: Millis,
    /// The open asks that its "Always" would allow too.
    pub covers: Vec<AskId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Answer(Answer),
    /// Rejects an edit that would wipe a save.
    SendBack,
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

    pub fn is_answering(&self, session: &SessionId) -> bool {
        self.iter().any(|ask| ask.answering.is_some() && ask.raised.session.as_ref() == Some(session))
    }

    /// The permissions that opencode rejects along with this one.
    pub fn siblings<'a>(&'a self, ask: &'a RaisedAsk) -> impl Iterator<Item = &'a AskId> {
        let is_permission = |ask: &RaisedAsk| ask.kind != AskKind::Question && ask.session.is_some();
        let others = self.iter().map(|entry| &entry.raised).filter(move |_| is_permission(ask));
        others.filter(move |it| it.session == ask.session && it.id != ask.id && is_permission(it)).map(|it| &it.id)
    }

    pub fn raise(&mut self, owner: OwnerId, source: Source, raised: RaisedAsk, heard_at: Millis, wait: Millis) {
        let shown_at = heard_at + wait;
        if let Some(known) = self.get_mut(&raised.id) {
            (known.raised, known.owner, known.source) = (raised, owner, source);
            known.shown_at = known.shown_at.min(shown_at);
            return;
        }
        let covered = self.iter().filter(|other| always_covers(&raised, &other.raised));
        let covers = covered.map(|other| other.raised.id.clone()).collect();
        let covering = self.0.iter_mut().filter(|other| always_covers(&other.raised, &raised));
        covering.for_each(|other| other.covers.push(raised.id.clone()));
        let place = self.0.partition_point(|ask| ask.raised.asked_at <= raised.asked_at);
        let (answering, was_rejected, was_tried) = Default::default();
        self.0.insert(
            place,
            Entry { raised, owner, source, shown_at, answering, was_rejected, was_tried, heard_at, covers },
        );
    }

    pub fn hand_over(&mut self, old: &OwnerId, new: &OwnerId) {
        self.0.iter_mut().filter(|ask| ask.owner == *old).for_each(|ask| ask.owner = new.clone());
    }

    pub fn take(&mut self, matches: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        let taken: Vec<_> = self.0.extract_if(.., |ask| matches(ask)).collect();
        for gone in &taken {
            self.0.iter_mut().for_each(|ask| ask.covers.retain(|id| *id != gone.raised.id));
        }
        taken
    }
}

fn always_covers(ask: &RaisedAsk, other: &RaisedAsk) -> bool {
    let (Some(own), Some(theirs)) = (&ask.scope, &other.scope) else { return false };
    // To opencode, `ls *` also covers a bare `ls`.
    let fits =
        |pattern: &str, text: &str| pattern.strip_suffix(" *") == Some(text) || WildMatch::new(pattern).matches(text);
    ask.kind != AskKind::Edit
        && (&own.permission, &own.within) == (&theirs.permission, &theirs.within)
        && !theirs.patterns.is_empty()
        && theirs.patterns.iter().all(|text| ask.always.iter().any(|pattern| fits(pattern, text)))
}

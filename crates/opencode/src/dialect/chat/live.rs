//! What opencode has told of a turn but not stored, and who waits for news of which session.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Weak};

use loopbell_model::{MessageId, SessionId};
use parking_lot::Mutex;
use tokio::sync::Notify;

/// Past any of these, a text appears only once it is whole.
const LONGEST_TEXT: usize = 4 << 20;
const MOST_PARTS: usize = 256;
const MOST_SESSIONS: usize = 1_000;

/// It is kept for sessions that nobody watches too, or a window that opens in mid-answer would miss the start.
#[derive(Clone, Debug)]
pub enum Note {
    Text(String),
    Subagent(SessionId),
    /// A command of opencode 2.
    Job(String),
}

/// By the id of the part.
pub type Notes = HashMap<String, Note>;

struct Heard {
    /// A server can be heard over HTTP and through the bridge at once. Only the ear that heard a part begin adds to it.
    ear: u64,
    part: String,
    note: Note,
}

#[derive(Default)]
pub struct Live(Mutex<Inner>);

#[derive(Default)]
struct Inner {
    heard: foldhash::HashMap<String, Vec<Heard>>,
    watches: Vec<Weak<Watch>>,
}

/// What has to be read again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stirs {
    pub messages: BTreeSet<MessageId>,
    /// There may be new messages, and any that was under way may have changed.
    pub tail: bool,
    pub about: bool,
    /// Messages were removed.
    pub rewritten: bool,
    pub deleted: bool,
}

/// Gathers one session's stirs for as long as it lives.
pub struct Watch {
    session: SessionId,
    stirs: Mutex<Stirs>,
    stirred: Notify,
}

impl Watch {
    /// Returns at once if there was any news, streamed text included, since it last returned.
    pub async fn stirred(&self) {
        self.stirred.notified().await;
    }

    pub fn take(&self) -> Stirs {
        std::mem::take(&mut self.stirs.lock())
    }
}

impl Live {
    pub fn watch(&self, session: SessionId) -> Arc<Watch> {
        let watch = Arc::new(Watch { session, stirs: Mutex::default(), stirred: Notify::new() });
        let watches = &mut self.0.lock().watches;
        watches.retain(|watch| watch.strong_count() > 0);
        watches.push(Arc::downgrade(&watch));
        watch
    }

    pub fn is_watched(&self) -> bool {
        self.0.lock().watches.iter().any(|watch| watch.strong_count() > 0)
    }

    /// With no session, it is news for all.
    pub fn stir(&self, session: Option<&str>, mark: impl Fn(&mut Stirs)) {
        let inner = self.0.lock();
        let watches = inner.watches.iter().filter_map(Weak::upgrade);
        for watch in watches.filter(|watch| session.is_none_or(|session| watch.session.0 == session)) {
            mark(&mut watch.stirs.lock());
            watch.stirred.notify_one();
        }
    }

    pub(super) fn notes(&self, session: &SessionId) -> Notes {
        let inner = self.0.lock();
        inner
            .heard
            .get(&session.0)
            .into_iter()
            .flatten()
            .map(|heard| (heard.part.clone(), heard.note.clone()))
            .collect()
    }

    /// What follows `known` in a text that streams.
    pub(super) fn rest(&self, session: &SessionId, part: &str, known: &str) -> Option<String> {
        let inner = self.0.lock();
        let Note::Text(text) = &inner.heard.get(&session.0)?.iter().find(|heard| heard.part == part)?.note else {
            return None;
        };
        text.strip_prefix(known).filter(|rest| !rest.is_empty()).map(str::to_owned)
    }

    pub(super) fn begin(&self, ear: u64, session: &str, part: String, note: Note) {
        let all = &mut self.0.lock().heard;
        if all.len() < MOST_SESSIONS || all.contains_key(session) {
            let parts = all.entry(session.to_owned()).or_default();
            parts.retain(|heard| heard.part != part || heard.ear != ear);
            if parts.len() < MOST_PARTS && parts.iter().all(|heard| heard.part != part) {
                parts.push(Heard { ear, part, note });
            }
        }
    }

    pub(super) fn append(&self, ear: u64, session: &str, part: &str, more: &str) {
        {
            let mut inner = self.0.lock();
            let mut parts = inner.heard.get_mut(session).into_iter().flatten();
            match parts.find(|heard| heard.ear == ear && heard.part == part) {
                Some(Heard { note: Note::Text(text), .. }) if text.len() < LONGEST_TEXT => text.push_str(more),
                _ => return,
            }
        }
        self.stir(Some(session), |_| {});
    }

    /// Drops what this ear has heard: of one part, or with none of the whole session.
    pub(super) fn end(&self, ear: u64, session: &str, part: Option<&str>) {
        let all = &mut self.0.lock().heard;
        let Some(parts) = all.get_mut(session) else { return };
        parts.retain(|heard| heard.ear != ear || part.is_some_and(|part| heard.part != part));
        if parts.is_empty() {
            all.remove(session);
        }
    }

    pub(super) fn forget(&self, ear: u64) {
        let all = &mut self.0.lock().heard;
        all.values_mut().for_each(|parts| parts.retain(|heard| heard.ear != ear));
        all.retain(|_, parts| !parts.is_empty());
    }
}

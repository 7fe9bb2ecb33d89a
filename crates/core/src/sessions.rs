//! Every known session, and how its last turn ended.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use loopbell_model::*;

use crate::turn::Turn;

/// Sessions at rest beyond this many are forgotten, oldest first.
const MOST_AT_REST: usize = 200;
/// A service that is restarted resumes its sessions, so a death is announced only after this long.
const SERVICE_RESUMES: Millis = 3_000;
/// When a background subagent or job ends, its parent starts again by itself within this time.
const PARENT_RESUMES: Millis = 1_500;

/// A prompt is reported this shortly before the turn that it begins, even on a busy machine.
const STARTS_WITHIN: Millis = 30_000;
const ANSWER_PREVIEW: usize = 200;

#[derive(Default)]
pub struct Sessions {
    entries: BTreeMap<SessionId, Entry>,
}

pub struct Holder {
    pub owner: OwnerId,
    pub process: Option<u32>,
}

pub struct Entry {
    pub info: SessionInfo,
    /// `None` once that process has gone.
    pub owner: Option<OwnerId>,
    process: Option<u32>,
    pub running: bool,
    /// When its latest turn began; 0 if none has been seen.
    pub started: Millis,
    /// When it last started or stopped.
    pub since: Millis,
    /// How the last turn ended, until the user has seen that.
    pub unseen: Option<Outcome>,
    /// An ending is announced no sooner than this.
    pub announce_at: Millis,
    /// The start of its latest message.
    pub said: String,
    /// The start of its latest prompt, and when that came.
    pub prompt: (String, Millis),
    /// When loopbell last sent it a prompt.
    pub awaited_since: Millis,
    /// Whether its edits ask; `None` until one has shown that.
    pub edits_ask: Option<bool>,
    pub turn: Turn,
    /// Commands that run in the background.
    pub jobs: BTreeSet<String>,
    /// Its last ask settled by itself, or it belongs to a one-off run.
    pub answers_itself: bool,
    pub todo: Option<Todo>,
    pub model: Option<String>,
    pub usage: Usage,
}

impl Entry {
    /// To the journal, a prompt that a busy session takes in begins a turn too.
    pub fn turn_began(&self) -> Millis {
        self.started.max(self.prompt.1)
    }

    /// Whether its latest prompt came from loopbell.
    pub fn is_awaited(&self) -> bool {
        self.awaited_since > 0
    }
}

impl Sessions {
    pub fn get(&self, id: &SessionId) -> Option<&Entry> {
        self.entries.get(id)
    }

    pub fn get_mut(&mut self, id: &SessionId) -> Option<&mut Entry> {
        self.entries.get_mut(id)
    }

    /// Changes the session, if it is known.
    pub fn update(&mut self, id: &SessionId, change: impl FnOnce(&mut Entry)) {
        if let Some(entry) = self.get_mut(id) {
            change(entry);
        }
    }

    /// Changes the session and each of its parents.
    pub fn update_lineage(&mut self, id: &SessionId, mut change: impl FnMut(&mut Entry)) {
        let mut next = Some(id.clone());
        for _ in 0..self.entries.len() {
            let Some(entry) = next.and_then(|id| self.entries.get_mut(&id)) else { return };
            change(entry);
            next = entry.info.parent.clone();
        }
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.values_mut()
    }

    pub fn running_in(&self, owner: &OwnerId) -> Vec<SessionId> {
        let running = self.iter().filter(|(_, entry)| entry.running && entry.owner.as_ref() == Some(owner));
        running.map(|(id, _)| id.clone()).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&SessionId, &Entry)> {
        self.entries.iter()
    }

    pub fn owner_of(&self, id: &SessionId) -> Option<&OwnerId> {
        self.get(id)?.owner.as_ref()
    }

    /// The session and then its known parents.
    pub fn lineage<'a>(&'a self, id: &SessionId) -> impl Iterator<Item = &'a Entry> + use<'a> {
        // Bounded, since the parents come from outside and could form a ring.
        std::iter::successors(self.get(id), |entry| self.get(entry.info.parent.as_ref()?)).take(self.entries.len())
    }

    pub fn root(&self, id: &SessionId) -> Option<&Entry> {
        self.lineage(id).last()
    }

    /// Sessions that run, or that have a subagent or a background job that does.
    pub fn working(&self) -> impl Iterator<Item = (&SessionId, &Entry)> {
        let works = self.works();
        self.iter().filter(move |(_, entry)| works(entry))
    }

    /// The test behind [`Self::working`].
    pub fn works(&self) -> impl Fn(&Entry) -> bool {
        let is_busy = |entry: &Entry| entry.running || !entry.jobs.is_empty();
        let parents = self.with_parents(
            self.entries.values().filter(|entry| is_busy(entry)).filter_map(|entry| entry.info.parent.as_ref()),
        );
        move |entry| is_busy(entry) || parents.contains(&entry.info.id)
    }

    pub fn with_parents<'a>(&self, ids: impl Iterator<Item = &'a SessionId>) -> BTreeSet<&SessionId> {
        ids.flat_map(|id| self.lineage(id)).map(|entry| &entry.info.id).collect()
    }

    pub fn origin(&self, id: &SessionId) -> Origin {
        let root = self.root(id);
        Origin {
            session: root.map_or(id, |root| &root.info.id).clone(),
            title: root.map(|root| root.info.title.clone()).unwrap_or_default(),
            directory: root.and_then(|root| root.info.directory.clone()).unwrap_or_default(),
            turn: root.map_or(0, Entry::turn_began),
            prompt: root.map(|root| root.prompt.0.clone()).unwrap_or_default(),
        }
    }

    /// `None` while any of the owner's sessions runs.
    pub fn idle_since(&self, owner: &OwnerId) -> Option<Millis> {
        let mut owned = self.entries.values().filter(|entry| entry.owner.as_ref() == Some(owner) && entry.started > 0);
        owned.try_fold(0, |latest, entry| (!entry.running).then_some(entry.since.max(latest)))
    }

    pub fn announce_times(&self) -> impl Iterator<Item = Millis> {
        self.entries.values().filter(|entry| entry.unseen.is_some()).map(|entry| entry.announce_at)
    }

    pub fn describe(&mut self, now: Millis, info: SessionInfo, holder: Option<Holder>) {
        if !self.entries.contains_key(&info.id) {
            self.make_room();
        }
        let entry = self.entry(now, &info.id);
        entry.info = info;
        if let Some(holder) = holder {
            (entry.owner, entry.process) = (Some(holder.owner), holder.process);
        }
    }

    /// Picks a session up where the last daemon's alert for it left off.
    pub fn restore(&mut self, alert: &Alert) {
        let Some(id) = alert.session.as_ref().filter(|_| alert.ask.is_none() && alert.change.is_none()) else { return };
        let reason = alert.reason.clone().unwrap_or_default();
        let entry = self.entry(alert.at, id);
        (entry.info.directory, entry.info.title) = (alert.directory.clone(), alert.title.clone());
        match alert.kind {
            AlertKind::Done => (entry.unseen, entry.said) = (Some(Outcome::Finished), reason),
            AlertKind::Failed => entry.unseen = Some(Outcome::Failed { reason }),
            _ => entry.turn.restore(alert),
        }
    }

    /// Whether this began a turn.
    pub fn start(&mut self, now: Millis, id: &SessionId, holder: Holder) -> bool {
        self.supersede_ending(now, id);
        let entry = self.entry(now, id);
        (entry.owner, entry.process) = (Some(holder.owner), holder.process);
        if entry.running {
            return false;
        }
        let resumes = entry.unseen.is_some() && entry.announce_at > now;

        if !resumes {
            entry.started = now;
            entry.said.clear();
            if entry.prompt.1 + STARTS_WITHIN < now {
                entry.prompt = Default::default();
            }
            entry.turn = Turn::default();
        }
        (entry.running, entry.since, entry.unseen) = (true, now, None);
        self.touch(now, id);
        true
    }

    pub fn await_answer(&mut self, now: Millis, id: &SessionId) {
        self.entry(now, id).awaited_since = now;
    }

    pub fn awaited_at(&self, id: &SessionId) -> Option<Millis> {
        self.get(id).filter(|entry| entry.is_awaited()).map(|entry| entry.awaited_since)
    }

    pub fn prompt(&mut self, now: Millis, id: &SessionId, text: String) {
        self.update(id, |entry| {
            // The first prompt after loopbell's own is that one.
            if entry.prompt.1 >= entry.awaited_since {
                entry.awaited_since = 0;
            }
            entry.prompt = (text, now.max(entry.awaited_since));
        });
    }

    pub fn say(&mut self, id: &SessionId, text: String) {
        self.update(id, |entry| entry.said = one_line(&text, ANSWER_PREVIEW));
    }

    pub fn touch(&mut self, now: Millis, id: &SessionId) {
        self.update(id, |entry| entry.turn.retry = None);
        self.update_lineage(id, |entry| entry.turn.progress_at = now);
    }

    /// Whether this ended a turn.
    pub fn end(&mut self, now: Millis, id: &SessionId, outcome: Outcome) -> bool {
        let Some(entry) = self.entries.get_mut(id) else { return false };
        // A prompt can fail before its turn starts. Any other ending at rest is an echo.
        if !entry.running && (entry.unseen.is_some() || !matches!(outcome, Outcome::Failed { .. })) {
            return false;
        }
        let delay = if outcome == Outcome::Died { SERVICE_RESUMES } else { 0 };
        (entry.running, entry.since, entry.announce_at, entry.answers_itself) = (false, now, now + delay, false);
        entry.turn.stop();
        if outcome != Outcome::Finished {
            entry.jobs.clear();
        }
        if entry.info.parent.is_none() {
            entry.unseen = (outcome != Outcome::Stopped).then_some(outcome);
        } else {
            self.expect_resume(now, id);
        }
        true
    }

    pub fn start_job(&mut self, now: Millis, id: &SessionId, job: String) {
        self.supersede_ending(now, id);
        self.update(id, |entry| entry.jobs.extend([job]));
        self.touch(now, id);
    }

    /// New work in a tree whose ending has been announced makes that old news, which must not ring again.
    fn supersede_ending(&mut self, now: Millis, id: &SessionId) {
        let announced = self.root(id).filter(|root| root.unseen.is_some() && root.announce_at <= now);
        if let Some(root) = announced.filter(|root| !self.works()(root)).map(|root| root.info.id.clone()) {
            self.update(&root, |root| root.unseen = None);
        }
    }

    pub fn end_job(&mut self, now: Millis, id: &SessionId, job: &str) {
        if self.get_mut(id).is_some_and(|entry| entry.jobs.remove(job)) {
            self.expect_resume(now, id);
        }
    }

    fn expect_resume(&mut self, now: Millis, id: &SessionId) {
        self.update_lineage(id, |entry| {
            entry.turn.progress_at = now;
            if entry.unseen == Some(Outcome::Finished) {
                entry.announce_at = now + PARENT_RESUMES;
            }
        });
    }

    /// The user looked at the session at that time.
    pub fn acknowledge(&mut self, id: &SessionId, at: Millis) {
        if let Some(entry) = self.entries.get_mut(id).filter(|entry| entry.since < at) {
            entry.unseen = None;
        }
    }

    pub fn remove(&mut self, id: &SessionId) {
        self.entries.remove(id);
    }

    pub fn close(&mut self, owner: &OwnerId, directory: &Path) {
        self.entries.retain(|_, entry| {
            let there = entry.owner.as_ref() == Some(owner) && entry.info.directory.as_deref() == Some(directory);
            !there || entry.running || entry.unseen.is_some()
        });
    }

    pub fn orphan(&mut self, now: Millis, owner: &OwnerId) {
        for entry in self.entries.values_mut().filter(|entry| entry.owner.as_ref() == Some(owner)) {
            entry.owner = None;
            entry.jobs.clear();
            entry.turn.stop();
            if std::mem::take(&mut entry.running) {
                entry.since = now;
            }
        }
    }

    pub fn hand_over(&mut self, old: &OwnerId, new: &OwnerId) {
        let owned = self.entries.values_mut().filter(|entry| entry.owner.as_ref() == Some(old));
        for entry in owned {
            entry.owner = Some(new.clone());
        }
    }

    /// A process that reloads takes its sessions back.
    pub fn adopt(&mut self, owner: &OwnerId, process: u32, directory: &Path) {
        for entry in self.entries.values_mut().filter(|entry| entry.owner.is_none() && entry.process == Some(process)) {
            if entry.info.directory.as_deref() == Some(directory) {
                entry.owner = Some(owner.clone());
            }
        }
    }

    fn entry(&mut self, now: Millis, id: &SessionId) -> &mut Entry {
        self.entries.entry(id.clone()).or_insert_with(|| Entry {
            info: SessionInfo { id: id.clone(), parent: None, directory: None, title: String::new() },
            owner: None,
            process: None,
            running: false,
            started: 0,
            since: now,
            unseen: None,
            announce_at: now,
            said: String::new(),
            prompt: Default::default(),
            awaited_since: 0,
            edits_ask: None,
            turn: Turn::default(),
            jobs: BTreeSet::new(),
            answers_itself: false,
            todo: None,
            model: None,
            usage: Usage::default(),
        })
    }

    fn make_room(&mut self) {
        let at_rest: Vec<_> = {
            let works = self.works();
            self.iter().filter(|(_, entry)| !works(entry)).collect()
        };
        if at_rest.len() < MOST_AT_REST {
            return;
        }
        let at_rest = at_rest.into_iter();
        let oldest =
            at_rest.min_by_key(|(_, entry)| (entry.unseen.is_some(), entry.info.parent.is_none(), entry.since));
        if let Some(id) = oldest.map(|(id, _)| id.clone()) {
            self.entries.remove(&id);
        }
    }
}

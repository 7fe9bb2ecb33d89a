//! Every known session, and how its last turn ended.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use loopbell_model::*;

use crate::Origin;

/// Sessions at rest beyond this many are forgotten, oldest first.
const MOST_AT_REST: usize = 200;
/// When a background subagent ends, its parent starts again by itself within this time.
const PARENT_RESUMES: Millis = 1_500;

#[derive(Default)]
pub struct Sessions(BTreeMap<SessionId, Entry>);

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
    pub said: String,
}

impl Sessions {
    pub fn get(&self, id: &SessionId) -> Option<&Entry> {
        self.0.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&SessionId, &Entry)> {
        self.0.iter()
    }

    pub fn owner_of(&self, id: &SessionId) -> Option<&OwnerId> {
        self.get(id)?.owner.as_ref()
    }

    /// The session and then its known parents.
    pub fn lineage<'a>(&'a self, id: &SessionId) -> impl Iterator<Item = &'a Entry> + use<'a> {
        // Bounded, since the parents come from outside and could form a ring.
        std::iter::successors(self.get(id), |entry| self.get(entry.info.parent.as_ref()?)).take(self.0.len())
    }

    pub fn root(&self, id: &SessionId) -> Option<&Entry> {
        self.lineage(id).last()
    }

    /// Sessions that run, or that have a subagent that does.
    pub fn working(&self) -> BTreeSet<&SessionId> {
        let running = self.iter().filter(|(_, entry)| entry.running);
        running.flat_map(|(id, _)| self.lineage(id)).map(|entry| &entry.info.id).collect()
    }

    pub fn origin(&self, id: &SessionId) -> Origin {
        let root = self.root(id);
        Origin {
            session: root.map_or(id, |root| &root.info.id).clone(),
            title: root.map(|root| root.info.title.clone()).unwrap_or_default(),
            directory: root.and_then(|root| root.info.directory.clone()).unwrap_or_default(),
            turn: root.map_or(0, |root| root.started),
        }
    }

    /// `None` while any of the owner's sessions runs.
    pub fn idle_since(&self, owner: &OwnerId) -> Option<Millis> {
        let mut owned = self.0.values().filter(|entry| entry.owner.as_ref() == Some(owner) && entry.started > 0);
        owned.try_fold(0, |latest, entry| (!entry.running).then_some(entry.since.max(latest)))
    }

    pub fn announce_times(&self) -> impl Iterator<Item = Millis> {
        self.0.values().filter(|entry| entry.unseen.is_some()).map(|entry| entry.announce_at)
    }

    pub fn describe(&mut self, now: Millis, info: SessionInfo, holder: Option<Holder>) {
        if !self.0.contains_key(&info.id) {
            self.make_room();
        }
        let entry = self.entry(now, &info.id);
        entry.info = info;
        if let Some(holder) = holder {
            (entry.owner, entry.process) = (Some(holder.owner), holder.process);
        }
    }

    pub fn restore(&mut self, alert: &Alert) {
        let (Some(id), AlertKind::Done | AlertKind::Failed) = (&alert.session, alert.kind) else { return };
        let reason = alert.reason.clone().unwrap_or_default();
        let entry = self.entry(alert.at, id);
        (entry.info.directory, entry.info.title) = (alert.directory.clone(), alert.title.clone());
        if alert.kind == AlertKind::Done {
            (entry.unseen, entry.said) = (Some(Outcome::Finished), reason);
        } else {
            entry.unseen = Some(Outcome::Failed { reason });
        }
    }

    /// Whether this began a turn.
    pub fn start(&mut self, now: Millis, id: &SessionId, holder: Holder) -> bool {
        let entry = self.entry(now, id);
        (entry.owner, entry.process) = (Some(holder.owner), holder.process);
        if entry.running {
            return false;
        }
        (entry.running, entry.started, entry.since, entry.unseen) = (true, now, now, None);
        entry.said.clear();
        true
    }

    pub fn say(&mut self, id: &SessionId, text: String) {
        if let Some(entry) = self.0.get_mut(id) {
            entry.said = text;
        }
    }

    pub fn end(&mut self, now: Millis, id: &SessionId, outcome: Outcome) {
        let Some(entry) = self.0.get_mut(id) else { return };
        // A prompt can fail before its turn starts. Any other ending at rest is an echo.
        if !entry.running && (entry.unseen.is_some() || !matches!(outcome, Outcome::Failed { .. })) {
            return;
        }
        (entry.running, entry.since, entry.announce_at) = (false, now, now);
        if entry.info.parent.is_none() {
            entry.unseen = (outcome != Outcome::Stopped).then_some(outcome);
        } else if let Some(root) = self.root(id).map(|root| root.info.id.clone()) {
            self.entry(now, &root).announce_at = now + PARENT_RESUMES;
        }
    }

    /// The user looked at the session at that time.
    pub fn acknowledge(&mut self, id: &SessionId, at: Millis) {
        if let Some(entry) = self.0.get_mut(id).filter(|entry| entry.since < at) {
            entry.unseen = None;
        }
    }

    pub fn remove(&mut self, id: &SessionId) {
        self.0.remove(id);
    }

    pub fn close(&mut self, owner: &OwnerId, directory: &Path) {
        self.0.retain(|_, entry| {
            let there = entry.owner.as_ref() == Some(owner) && entry.info.directory.as_deref() == Some(directory);
            !there || entry.running || entry.unseen.is_some()
        });
    }

    pub fn orphan(&mut self, now: Millis, owner: &OwnerId) {
        for entry in self.0.values_mut().filter(|entry| entry.owner.as_ref() == Some(owner)) {
            entry.owner = None;
            if std::mem::take(&mut entry.running) {
                entry.since = now;
            }
        }
    }

    /// A process that reconnects takes its sessions back.
    pub fn adopt(&mut self, owner: &OwnerId, process: u32, directory: &Path) {
        for entry in self.0.values_mut().filter(|entry| entry.owner.is_none() && entry.process == Some(process)) {
            if entry.info.directory.as_deref() == Some(directory) {
                entry.owner = Some(owner.clone());
            }
        }
    }

    fn entry(&mut self, now: Millis, id: &SessionId) -> &mut Entry {
        self.0.entry(id.clone()).or_insert_with(|| Entry {
            info: SessionInfo { id: id.clone(), parent: None, directory: None, title: String::new() },
            owner: None,
            process: None,
            running: false,
            started: 0,
            since: now,
            unseen: None,
            announce_at: now,
            said: String::new(),
        })
    }

    fn make_room(&mut self) {
        let working = self.working();
        if self.0.len() - working.len() < MOST_AT_REST {
            return;
        }
        let at_rest = self.iter().filter(|(id, _)| !working.contains(id));
        let oldest =
            at_rest.min_by_key(|(_, entry)| (entry.unseen.is_some(), entry.info.parent.is_none(), entry.since));
        if let Some(id) = oldest.map(|(id, _)| id.clone()) {
            self.0.remove(&id);
        }
    }
}

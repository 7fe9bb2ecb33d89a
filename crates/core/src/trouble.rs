//! Tells a hang or a loop from work.

use loopbell_model::*;

use crate::Core;
use crate::owners::Link;

/// A session tree that is in trouble, or will be if nothing happens.
pub struct Trouble<'a> {
    pub root: &'a SessionId,
    pub kind: AlertKind,
    /// The last progress before a stall, or the start of a loop.
    pub began: Millis,
    /// From when it counts.
    pub since: Millis,
    pub activity: Option<&'a Activity>,
    pub retry: Option<&'a Retry>,
}

impl Core {
    /// The trees that are in trouble now, each once.
    pub(crate) fn troubles(&self) -> impl Iterator<Item = Trouble<'_>> {
        let mut found: Vec<_> = self.prospects().filter(|trouble| trouble.since <= self.now).collect();
        found.sort_by_key(|trouble| (trouble.root, trouble.since));
        found.dedup_by_key(|trouble| trouble.root);
        found.into_iter()
    }

    /// For each session that runs, the trouble that it is in or heading for.
    fn prospects(&self) -> impl Iterator<Item = Trouble<'_>> {
        let asking = self.sessions.with_parents(self.asks.iter().filter_map(|ask| ask.raised.session.as_ref()));
        self.sessions.iter().filter(|(_, entry)| entry.running).filter_map(move |(id, entry)| {
            // The log shows too little, and a lost connection nothing, to tell that work has stopped.
            let owner = self.owners.get(entry.owner.as_ref()?).filter(|owner| owner.about.source > Source::Log)?;
            let root = if entry.info.parent.is_some() { self.sessions.root(id)? } else { entry };
            let (began, last) = (root.turn.progress_at, root.turn.last_activity.as_ref());
            let (kind, began, since, activity) = match (&entry.turn.looping, &entry.turn.retry) {
                (Some((call, at)), _) => (AlertKind::Looping, *at, *at, Some(call)),
                _ if asking.contains(&root.info.id) => return None,
                (_, Some(_)) => (AlertKind::Stalled, began, began + self.config.retry, last),
                _ => (AlertKind::Stalled, began, began + self.config.stall, last),
            };
            let (root, retry) = (&root.info.id, entry.turn.retry.as_ref());
            let is_known = owner.link != Link::Lost || self.alerts.is_open_for(root, kind);
            is_known.then_some(Trouble { root, kind, began, since, activity, retry })
        })
    }

    /// A background command that has long been silent, such as a dev server, is not work to wait for.
    pub(crate) fn drop_silent_jobs(&mut self) {
        let silent = |progress_at| progress_at + self.config.stall <= self.now;
        for entry in self.sessions.entries_mut().filter(|entry| !entry.running && silent(entry.turn.progress_at)) {
            entry.jobs.clear();
        }
    }

    pub(crate) fn trouble_times(&self) -> impl Iterator<Item = Millis> {
        let with_jobs = self.sessions.iter().filter(|(_, entry)| !entry.jobs.is_empty());
        let job_limits = with_jobs.map(|(_, entry)| entry.turn.progress_at + self.config.stall);
        self.prospects().map(|trouble| trouble.since).chain(job_limits)
    }

    pub(crate) fn on_waking(&mut self) {
        let working: Vec<_> = self.sessions.working().map(|(id, _)| id.clone()).collect();
        working.iter().for_each(|session| self.excuse_silence(session));
    }

    /// Time in which loopbell could not hear a session is no stall, unless it was stalled before.
    pub(crate) fn excuse_silence(&mut self, session: &SessionId) {
        if !self.alerts.is_open_for(&self.root_of(session.clone()), AlertKind::Stalled) {
            self.sessions.update_lineage(session, |entry| entry.turn.progress_at = self.now);
        }
    }
}

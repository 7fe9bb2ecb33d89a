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
    /// At most one for each tree that runs.
    pub(crate) fn troubles(&self) -> impl Iterator<Item = Trouble<'_>> {
        let asking = self.sessions.with_parents(self.asks.iter().filter_map(|ask| ask.raised.session.as_ref()));
        // The log shows too little, and a lost connection nothing, to tell that work has stopped.
        let watched = self.sessions.iter().filter(|(_, entry)| {
            let owner = entry.owner.as_ref().and_then(|owner| self.owners.get(owner));
            entry.running && owner.is_some_and(|owner| owner.about.source > Source::Log)
        });
        let mut found = std::collections::BTreeMap::<_, Trouble>::new();
        for (id, entry) in watched {
            let Some(root) = self.sessions.root(id) else { continue };
            let (began, last) = (root.turn.progress_at, root.turn.last_activity.as_ref());
            let (kind, began, since, activity) = match (&entry.turn.looping, &entry.turn.retry) {
                (Some((call, at)), _) => (AlertKind::Looping, *at, *at, Some(call)),
                _ if asking.contains(&root.info.id) => continue,
                (_, Some(_)) => (AlertKind::Stalled, began, began + self.config.retry, last),
                _ => (AlertKind::Stalled, began, began + self.config.stall, last),
            };
            let is_lost = entry
                .owner
                .as_ref()
                .and_then(|owner| self.owners.get(owner))
                .is_some_and(|owner| owner.link == Link::Lost);
            if is_lost && !self.alerts.is_open_for(&root.info.id, kind) {
                continue;
            }
            let trouble =
                Trouble { root: &root.info.id, kind, began, since, activity, retry: entry.turn.retry.as_ref() };
            if found.get(trouble.root).is_none_or(|known| trouble.since < known.since) {
                found.insert(trouble.root, trouble);
            }
        }
        found.into_values()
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
        self.troubles().map(|trouble| trouble.since).chain(job_limits)
    }

    pub(crate) fn on_waking(&mut self) {
        let working: Vec<_> = self.sessions.working().into_iter().cloned().collect();
        working.iter().for_each(|session| self.excuse_silence(session));
    }

    /// Time in which loopbell could not hear a session is no stall, unless it was stalled before.
    pub(crate) fn excuse_silence(&mut self, session: &SessionId) {
        if !self.alerts.is_open_for(&self.root_of(session.clone()), AlertKind::Stalled) {
            self.sessions.update_lineage(session, |entry| entry.turn.progress_at = self.now);
        }
    }
}

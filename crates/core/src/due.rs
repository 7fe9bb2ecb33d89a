//! The alerts that the asks and sessions call for right now.

use loopbell_model::*;

use crate::sessions::{self};
use crate::{Core, asks};

pub fn ending_id(entry: &sessions::Entry) -> AlertId {
    AlertId(format!("end-{}-{}", entry.info.id, entry.since))
}

pub fn overwrite_alert(Change { id, origin, at, files, .. }: Change) -> Alert {
    let names: Vec<_> = files
        .iter()
        .map(|file| file.path.strip_prefix(&origin.directory).unwrap_or(&file.path).to_string_lossy())
        .collect();
    Alert {
        id: AlertId(format!("overwritten-{id}")),
        kind: AlertKind::Overwritten,
        reason: Some(one_line(&names.join(", "), 200)),
        session: Some(origin.session),
        directory: Some(origin.directory),
        title: origin.title,
        ask: None,
        activity: None,
        lasted: None,
        files: files.len(),
        reminders: 0,
        turn: Some(origin.turn),
        awaited: false,
        change: Some(id),
        at,
    }
}

impl Core {
    pub(crate) fn due_alerts(&self) -> Vec<Alert> {
        let asks = self.asks.shown(self.now).map(|entry| self.ask_alert(entry));
        let works = self.sessions.works();
        let endings = self.sessions.iter().filter_map(|(_, entry)| self.ending_alert(entry, works(entry)));
        let troubles = self.troubles().map(|trouble| {
            let name = if trouble.kind == AlertKind::Looping { "loop" } else { "stall" };
            Alert {
                reason: trouble.retry.map(|retry| retry.reason.clone()),
                activity: trouble.activity.cloned(),
                lasted: Some(self.now.saturating_sub(trouble.began)),
                ..self.alert(
                    format!("{name}-{}-{}", trouble.root, trouble.began),
                    trouble.kind,
                    Some(trouble.root),
                    trouble.began,
                )
            }
        });
        asks.chain(endings).chain(troubles).chain(self.alerts.overwrites.iter().cloned()).collect()
    }

    fn alert(&self, id: String, kind: AlertKind, session: Option<&SessionId>, at: Millis) -> Alert {
        let info = session.and_then(|id| self.sessions.get(id)).map(|entry| &entry.info);
        Alert {
            id: AlertId(id),
            kind,
            session: session.cloned(),
            directory: info.and_then(|info| info.directory.clone()),
            title: info.map(|info| info.title.clone()).unwrap_or_default(),
            ask: None,
            reason: None,
            activity: None,
            lasted: None,
            files: 0,
            reminders: 0,
            turn: None,
            awaited: false,
            change: None,
            at,
        }
    }

    fn ask_alert(&self, entry: &asks::Entry) -> Alert {
        let ask = self.ask_view(entry);
        let reminders = self.reminders_by(entry, self.now);
        // An old ask that loopbell has only now found is announced as an ask.
        let kind =
            if reminders > self.reminders_by(entry, entry.shown_at) { AlertKind::Reminder } else { AlertKind::Ask };
        let alert = self.alert(format!("ask-{}", ask.id), kind, ask.session.as_ref(), ask.asked_at);
        let lasted = Some(self.now.saturating_sub(ask.asked_at));
        Alert { directory: ask.directory.clone(), lasted, reminders, ask: Some(ask), ..alert }
    }

    /// Reminders fall at 1, 3, 7, … times the first interval. The log cannot tell that an ask is still open.
    fn reminders_by(&self, ask: &asks::Entry, time: Millis) -> u32 {
        let intervals = time.saturating_sub(ask.raised.asked_at).checked_div(self.config.remind);
        intervals.filter(|_| ask.source > Source::Log).map_or(0, |intervals| (intervals + 1).ilog2())
    }

    pub(crate) fn next_reminder(&self, ask: &asks::Entry) -> Millis {
        ask.raised.asked_at + self.config.remind * ((2 << self.reminders_by(ask, self.now)) - 1)
    }

    fn ending_alert(&self, entry: &sessions::Entry, tree_works: bool) -> Option<Alert> {
        let (kind, reason) = match entry.unseen.as_ref().filter(|_| entry.announce_at <= self.now)? {
            Outcome::Finished if !tree_works => (AlertKind::Done, entry.said.clone()),
            _ => (AlertKind::Failed, self.failure(entry)?),
        };
        let id = &entry.info.id;
        Some(Alert {
            reason: Some(reason).filter(|reason| !reason.is_empty()),
            lasted: (entry.started > 0).then(|| entry.since.max(entry.turn.progress_at).saturating_sub(entry.started)),
            files: entry.turn.files.len(),
            turn: Some(entry.turn_began()).filter(|began| *began > 0),
            awaited: entry.is_awaited(),
            ..self.alert(ending_id(entry).0, kind, Some(id), entry.since)
        })
    }

    pub(crate) fn failure(&self, entry: &sessions::Entry) -> Option<String> {
        match entry.unseen.as_ref()? {
            Outcome::Failed { reason } => Some(reason.clone()),
            Outcome::Died => Some(self.config.death_notice.clone()),
            Outcome::Finished | Outcome::Stopped => None,
        }
    }
}

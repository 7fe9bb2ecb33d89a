//! Alerts follow from the asks and the sessions: the open set is compared with what should be open, so an
//! event can neither ring twice nor leave its notification behind.

use std::collections::{BTreeMap, BTreeSet};

use loopbell_model::*;

use crate::{Core, Effect, sessions};

/// How long an ask from before a restart keeps its alert while its opencode reconnects.
const RECONNECT: Millis = 5_000;
const ANSWER_PREVIEW: usize = 160;

pub struct Alerts {
    /// Oldest first.
    pub open: Vec<Alert>,
    /// Remembered alerts for asks that have not been found again yet.
    unconfirmed: BTreeSet<AlertId>,
    confirm_by: Millis,
}

impl Alerts {
    pub fn remembering(now: Millis, open: Vec<Alert>) -> Self {
        let unconfirmed = open.iter().filter(|alert| alert.ask.is_some()).map(|alert| alert.id.clone()).collect();
        Self { open, unconfirmed, confirm_by: now + RECONNECT }
    }

    pub fn deadline(&self) -> Option<Millis> {
        (!self.unconfirmed.is_empty()).then_some(self.confirm_by)
    }
}

impl Core {
    pub(crate) fn sync_alerts(&mut self, effects: &mut Vec<Effect>) {
        let due: Vec<_> = self.ask_alerts().chain(self.ending_alerts()).collect();
        let mut fresh: BTreeMap<_, _> = due.iter().map(|alert| (&alert.id, alert)).collect();
        let Alerts { open, unconfirmed, confirm_by } = &mut self.alerts;
        unconfirmed.retain(|id| self.now < *confirm_by && !fresh.contains_key(id));
        open.retain_mut(|alert| match fresh.remove(&alert.id) {
            Some(current) => {
                alert.clone_from(current);
                true
            }
            None if unconfirmed.contains(&alert.id) => true,
            None => {
                effects.push(Effect::Withdraw(alert.id.clone()));
                false
            }
        });
        for alert in due.iter().filter(|alert| fresh.contains_key(&alert.id)) {
            open.push(alert.clone());
            effects.push(Effect::Alert(Box::new(alert.clone())));
        }
    }

    fn ask_alerts(&self) -> impl Iterator<Item = Alert> {
        self.asks.shown(self.now).filter(|entry| !entry.dismissed).map(|entry| {
            let ask = self.ask_view(entry);
            let root = ask.session.as_ref().and_then(|id| self.sessions.get(id));
            Alert {
                id: AlertId(format!("ask-{}", ask.id)),
                kind: AlertKind::Ask,
                session: ask.session.clone(),
                directory: ask.directory.clone(),
                title: root.map(|root| root.info.title.clone()).unwrap_or_default(),
                reason: None,
activity: None, lasted: None, files: 0, reminders: 0,
                at: ask.asked_at,
                ask: Some(ask),
            }
        })
    }

    fn ending_alerts(&self) -> impl Iterator<Item = Alert> {
        let working = self.sessions.working();
        let at_rest =
            self.sessions.iter().filter(move |(id, entry)| !working.contains(id) && entry.announce_at <= self.now);
        at_rest.filter_map(|(_, entry)| ending_alert(entry))
    }

    pub(crate) fn dismiss(&mut self, id: &AlertId) {
        self.alerts.unconfirmed.remove(id);
        match self.alerts.open.iter().find(|alert| alert.id == *id) {
            Some(Alert { ask: Some(ask), .. }) => {
                self.asks.take(|entry| entry.raised.id == ask.id && entry.source == Source::Log);
                if let Some(entry) = self.asks.get_mut(&ask.id) {
                    entry.dismissed = true;
                }
            }
            Some(Alert { session: Some(session), .. }) => self.sessions.acknowledge(session, Millis::MAX),
            _ => {}
        }
    }
}

fn ending_alert(entry: &sessions::Entry) -> Option<Alert> {
    let (kind, reason) = match entry.unseen.as_ref()? {
        Outcome::Finished => (AlertKind::Done, one_line(&entry.said, ANSWER_PREVIEW)),
        Outcome::Failed { reason } => (AlertKind::Failed, reason.clone()),
        Outcome::Stopped => return None,
    };
    Some(Alert {
        id: AlertId(format!("end-{}-{}", entry.info.id, entry.since)),
        kind,
        session: Some(entry.info.id.clone()),
        directory: entry.info.directory.clone(),
        title: entry.info.title.clone(),
        ask: None,
        reason: Some(reason).filter(|reason| !reason.is_empty()),
activity: None, lasted: None, files: 0, reminders: 0,
        at: entry.since,
    })
}

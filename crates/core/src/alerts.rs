//! The open alerts are compared with those that are due, so an event can neither ring twice nor leave its
//! notification behind.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use loopbell_model::*;

use crate::attention::Sight;
use crate::{Core, Effect, Memory, Refusal, by_prefix};

const MOST_RECENT: usize = 30;

pub struct Alerts {
    /// Oldest first.
    pub open: Vec<Alert>,
    /// Newest first.
    pub recent: VecDeque<Alert>,
    pub paused_until: Millis,
    /// These stay due until they are dismissed.
    pub overwrites: Vec<Alert>,
    /// Alerts that are due but that the user has seen or closed, up to this many reminders.
    silenced: BTreeMap<AlertId, u32>,
    /// Remembered alerts whose cause has not been found again yet.
    unconfirmed: BTreeSet<AlertId>,

    /// When to look again at a terminal that keeps an alert quiet.
    pub look_again: Option<Millis>,
}

fn is_ending(alert: &Alert) -> bool {
    matches!(alert.kind, AlertKind::Done | AlertKind::Failed)
}

impl Alerts {
    pub fn remembering(Memory { alerts, recent, paused_until, .. }: Memory) -> Self {
        Self {
            unconfirmed: alerts.iter().filter(|alert| !is_ending(alert)).map(|alert| alert.id.clone()).collect(),
            overwrites: alerts.iter().filter(|alert| alert.kind == AlertKind::Overwritten).cloned().collect(),
            open: alerts,
            recent: recent.into(),
            paused_until: paused_until.unwrap_or(0),
            silenced: BTreeMap::new(),

            look_again: None,
        }
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Millis> {
        [self.look_again, Some(self.paused_until)].into_iter().flatten()
    }

    pub fn is_caught_up(&self) -> bool {
        self.unconfirmed.is_empty()
    }

    pub fn is_open_for(&self, session: &SessionId, kind: AlertKind) -> bool {
        self.open.iter().any(|alert| alert.kind == kind && alert.session.as_ref() == Some(session))
    }

    fn ring(&mut self, alert: Alert, effects: &mut Vec<Effect>) {
        self.recent.retain(|earlier| earlier.id != alert.id);
        self.recent.push_front(alert.clone());
        self.recent.truncate(MOST_RECENT);
        effects.push(Effect::Alert(Box::new(alert.clone())));
        match self.open.iter_mut().find(|open| open.id == alert.id) {
            Some(open) => *open = alert,
            None => self.open.push(alert),
        }
    }
}

impl Core {
    pub(crate) fn sync_alerts(&mut self, effects: &mut Vec<Effect>) {
        let due = self.due_alerts();
        let ids: BTreeSet<_> = due.iter().map(|alert| &alert.id).collect();
        let awaited = |alert: &&Alert| alert.session.as_ref().is_some_and(|session| self.is_catching_up(session));
        let unconfirmed = self
            .alerts
            .open
            .iter()
            .filter(|alert| self.alerts.unconfirmed.contains(&alert.id) && !ids.contains(&alert.id));
        self.alerts.unconfirmed = unconfirmed.filter(awaited).map(|alert| alert.id.clone()).collect();
        let Alerts { open, silenced, unconfirmed, look_again, .. } = &mut self.alerts;
        silenced.retain(|id, _| ids.contains(id));

        let over = open.extract_if(.., |alert| !ids.contains(&alert.id) && !unconfirmed.contains(&alert.id));
        effects.extend(over.map(|alert| Effect::Withdraw(alert.id)));
        *look_again = None;

        let places: BTreeMap<_, _> = open.iter().enumerate().map(|(place, alert)| (alert.id.clone(), place)).collect();
        for alert in due {
            let open = places.get(&alert.id).map(|place| &mut self.alerts.open[*place]);
            if let Some(open) = open.filter(|open| open.reminders >= alert.reminders) {
                (open.title, open.directory, open.session, open.ask) =
                    (alert.title, alert.directory, alert.session, alert.ask);
            } else if self.may_ring(&alert, effects) {
                self.alerts.ring(alert, effects);
            }
        }
    }

    fn may_ring(&mut self, alert: &Alert, effects: &mut Vec<Effect>) -> bool {
        if self.alerts.silenced.get(&alert.id).is_some_and(|reminders| *reminders >= alert.reminders) {
            return false;
        }
        // Nothing else would tell the user that their work is gone from the file.
        if alert.kind == AlertKind::Overwritten {
            return true;
        }
        let muted = alert.directory.as_ref().is_some_and(|directory| self.is_muted(directory));
        let sight = if muted { Sight::InView } else { self.sight(alert, effects) };
        // An ending is news only once. An ask or a stall rings as soon as the user looks away.
        if sight == Sight::InView && is_ending(alert) {
            self.alerts.silenced.insert(alert.id.clone(), 0);
        }
        sight == Sight::Elsewhere && self.paused_until().is_none()
    }

    /// The alert with this id, which may be shortened.
    pub fn find_alert(&self, prefix: &str) -> Result<AlertId, Refusal> {
        let ids: BTreeSet<_> =
            self.due_alerts().into_iter().chain(self.alerts.open.clone()).map(|alert| alert.id).collect();
        by_prefix(ids.iter().map(|id| (id, id.clone())), prefix, Refusal::AlertOver)
    }

    pub(crate) fn dismiss(&mut self, id: &AlertId, effects: &mut Vec<Effect>) {
        self.alerts.unconfirmed.remove(id);
        self.alerts.overwrites.retain(|alert| alert.id != *id);
        effects
            .extend(self.alerts.open.extract_if(.., |alert| alert.id == *id).map(|alert| Effect::Withdraw(alert.id)));
        // One that stayed quiet can be dismissed too, from the overlay.
        let Some(alert) = self.due_alerts().into_iter().find(|alert| alert.id == *id) else { return };
        self.alerts.silenced.insert(id.clone(), alert.reminders);
        if let Some(ask) = &alert.ask {
            self.asks.take(|entry| entry.raised.id == ask.id && entry.source == Source::Log);
        } else if let Some(session) = alert.session.as_ref().filter(|_| is_ending(&alert)) {
            self.sessions.acknowledge(session, Millis::MAX);
        }
    }
}

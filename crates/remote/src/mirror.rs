//! What is known of a host, and which of its alerts have rung here. It has no clock and does no I/O.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use loopbell_api::{State, Update};
use loopbell_model::*;
use serde::{Deserialize, Serialize};

use crate::allowance::Allowance;
use crate::border::list_missing_projects;
use crate::lists::extend_sorted;

/// A host may ring a hundred times at once, and then twice a second. What is held back rings later.
pub const RING_GAP: Millis = 500;
const RING_BURST: Millis = 100 * RING_GAP;

/// Kept over a restart, so that nothing rings twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    /// They stay while the link is down, since their causes may well last.
    open: Vec<Alert>,
    /// Closed while the link was down, up to this many reminders.
    dismissed: BTreeMap<AlertId, u32>,
    /// While the link is down: the session that was active there, and when it was used.
    #[serde(default)]
    lost_target: Option<(Target, Millis)>,
}

pub struct Mirror {
    /// It has crossed the border.
    state: State,
    is_live: bool,
    memory: Memory,
    rings: Allowance,
    holds_back: bool,
    /// When the user was last at its active session, by this machine's clock.
    pub used_at: Millis,
}

impl Mirror {
    pub fn new(host: &str, memory: Memory) -> Self {
        let asks = memory.open.iter().filter_map(|alert| Some((alert.ask.clone()?, alert.directory.clone())));
        let mut state =
            State { asks: asks.map(|(ask, directory)| Ask { directory, ..ask }).collect(), ..State::default() };
        list_missing_projects(host, &mut state);
        let (rings, used_at) = (Allowance::new(RING_BURST), memory.lost_target.as_ref().map_or(0, |(_, at)| *at));
        let mut mirror = Self { state, is_live: false, memory, rings, holds_back: false, used_at };
        mirror.lose();
        mirror
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn take(&mut self, state: State) {
        (self.state, self.is_live, self.memory.lost_target) = (state, true, None);
    }

    /// Its active session stays so, since what the user means for it must not go to another.
    pub fn lose(&mut self) {
        let State { projects, sessions, trusted, target, problems, .. } = &mut self.state;
        projects.iter_mut().for_each(|project| project.state = SessionState::Disconnected);
        for session in sessions {
            (session.state, session.reason) = (SessionState::Disconnected, None);
            (session.progress.activity, session.progress.retry) = (None, None);
        }
        if let Some(target) = target.take() {
            self.memory.lost_target = Some((target, self.used_at));
        }
        (*trusted, *problems, self.is_live, self.holds_back) = (Vec::new(), Vec::new(), false, false);
    }

    /// Once the user has been at another session, a lost one does not become active again, even when that one closes.
    pub fn give_way(&mut self, used_last: Millis) {
        self.memory.lost_target.take_if(|(_, used_at)| *used_at < used_last);
    }

    /// Whether it has alerts that a later [`Mirror::settle`] rings with no further news.
    pub fn holds_back(&self) -> bool {
        self.holds_back
    }

    /// Makes the open alerts equal to the host's, and gives what that rings and withdraws. `now` is by a steady clock.
    pub fn settle(&mut self, now: Millis, is_paused: bool) -> Vec<Update> {
        if !self.is_live {
            return Vec::new();
        }
        let Memory { open, dismissed, .. } = &mut self.memory;
        let due: HashMap<_, _> = self.state.alerts.iter().map(|alert| (&alert.id, alert)).collect();
        dismissed.retain(|id, _| due.contains_key(id));
        let over = open.extract_if(.., |alert| !due.contains_key(&alert.id));
        let mut news: Vec<_> = over.map(|alert| Update::Withdraw { id: alert.id }).collect();

        let places: HashMap<_, _> = open.iter().enumerate().map(|(place, alert)| (alert.id.clone(), place)).collect();
        let (may_ring, withdrawn) = (self.rings.wait(now) == 0, news.len());
        self.holds_back = false;
        for alert in &self.state.alerts {
            let place = places.get(&alert.id).copied();
            let heard = place.map(|place| open[place].reminders).or_else(|| dismissed.get(&alert.id).copied());
            let is_news = heard.is_none_or(|reminders| alert.reminders > reminders);
            // Nothing else would tell the user that their work is gone from the file.
            if is_news && (!may_ring || (is_paused && alert.kind != AlertKind::Overwritten)) {
                self.holds_back |= !may_ring;
                continue;
            }
            match place {
                Some(place) => {
                    open[place] = Alert { reminders: alert.reminders.max(open[place].reminders), ..alert.clone() }
                }
                None if is_news => open.push(alert.clone()),
                None => {}
            }
            news.extend(is_news.then(|| Update::Alert(Box::new(alert.clone()))));
        }
        if news.len() > withdrawn {
            self.rings.spend(now, RING_GAP);
        }
        news
    }

    /// For when the host cannot be told. Its ask is not listed again until the link is back.
    pub fn dismiss(&mut self, id: &AlertId) -> Option<Update> {
        let alert = self.memory.open.extract_if(.., |alert| alert.id == *id).next()?;
        self.state.asks.retain(|ask| alert.ask.as_ref().is_none_or(|alerted| alerted.id != ask.id));
        self.memory.dismissed.insert(alert.id.clone(), alert.reminders);
        Some(Update::Withdraw { id: alert.id })
    }

    /// For a host that is removed.
    pub fn withdraw_all(&mut self) -> impl Iterator<Item = Update> {
        self.memory.open.drain(..).map(|alert| Update::Withdraw { id: alert.id })
    }
}

/// This machine's state with the hosts' in it. The active session is the one that was used last, on any of them.
pub fn merged<'a>(own: &State, mut used_at: Millis, mirrors: impl IntoIterator<Item = &'a Mirror>) -> State {
    let mut all = own.clone();
    for Mirror { state, memory, used_at: used_there, .. } in mirrors {
        all.projects.extend(state.projects.iter().cloned());
        extend_sorted(&mut all.sessions, state.sessions.iter().cloned(), |session| Reverse(session.since));
        extend_sorted(&mut all.asks, state.asks.iter().cloned(), |ask| ask.asked_at);
        extend_sorted(&mut all.settled, state.settled.iter().cloned(), |settled| Reverse(settled.at));
        extend_sorted(&mut all.recent, state.recent.iter().cloned(), |alert| Reverse(alert.at));
        all.trusted.extend(state.trusted.iter().cloned());
        all.problems.extend(state.problems.iter().cloned());
        // The tray app shows the last ones of a flood, and those must be this machine's own.
        all.alerts.splice(..0, memory.open.iter().cloned());
        let target = state.target.as_ref().or(memory.lost_target.as_ref().map(|(target, _)| target));
        if target.is_some() && (all.target.is_none() || *used_there > used_at) {
            (all.target, used_at) = (target.cloned(), *used_there);
        }
    }
    all
}

//! loopbell's decisions. Nothing here reads a clock, does I/O or waits: the engine hands in the time and an
//! [`Input`], and runs the [`Effect`]s that come back.

mod alerts;
mod asks;
mod edits;
mod io;
mod owners;
mod requests;
mod sessions;
mod target;
mod view;

use loopbell_model::*;

use crate::alerts::Alerts;
use crate::asks::Asks;
use crate::edits::Edits;
pub use crate::io::*;
use crate::owners::Owners;
use crate::sessions::Sessions;
pub use crate::view::View;

/// The log lands in batches, so the line that shows an ask was answered can be this far behind it.
const LOG_SETTLE: Millis = 2_500;
/// A reload aborts whatever runs, and a turn's end is often followed by a queued prompt.
const RELOAD_QUIET: Millis = 1_000;

pub struct Core {
    config: Config,
    owners: Owners,
    sessions: Sessions,
    asks: Asks,
    alerts: Alerts,
    edits: Edits,
    now: Millis,
}

impl Core {
    /// `remembered` holds the alerts that were open when the last daemon stopped.
    pub fn new(now: Millis, config: Config, remembered: Vec<Alert>) -> Self {
        let mut sessions = Sessions::default();
        remembered.iter().for_each(|alert| sessions.restore(alert));
        let alerts = Alerts::remembering(now, remembered);
        Self {
            config,
            owners: Owners::default(),
            sessions,
            asks: Asks::default(),
            alerts,
            edits: Edits::default(),
            now,
        }
    }

    pub fn step(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        self.now = now;
        let mut effects = Vec::new();
        match input {
            Input::Event(owner, event) => self.on_event(owner, event, &mut effects),
            Input::Hook(owner, ticket, Hook::Before { call, session, paths }) => {
                self.edits.before(owner, ticket, call, session, paths);
            }
            Input::Hook(_, ticket, Hook::After { call }) => {
                self.edits.end(&call, Some(ticket), &self.sessions, &mut effects);
            }
            Input::Captured(call, before) => effects.extend(self.edits.captured(&call, before)),
            Input::Recorded(after) => self.edits.recorded(&after),
            Input::Chose(ticket, ask, answer) => {
                effects.push(self.choose(ticket, &ask, answer).unwrap_or_else(|why| Effect::Refuse(ticket, why)));
            }
            Input::Answered(ask, delivery) => self.on_answered(&ask, delivery, &mut effects),
            Input::Dismissed(alert) => self.dismiss(&alert),
            Input::Configured(config) => self.config = config,
            Input::Tick => {}
        }
        self.edits.admit(&mut effects);
        self.describe_screens(&mut effects);
        self.reload_outdated(&mut effects);
        self.sync_alerts(&mut effects);
        effects
    }

    /// When the core next needs an [`Input::Tick`].
    pub fn deadline(&self) -> Option<Millis> {
        let waits = self.asks.iter().map(|ask| ask.shown_at).chain(self.sessions.announce_times());
        waits.chain(self.reload_times()).chain(self.alerts.deadline()).filter(|at| *at > self.now).min()
    }

    fn on_event(&mut self, owner: OwnerId, event: Event, effects: &mut Vec<Effect>) {
        if self.has_better_source(&owner, &event) {
            return;
        }
        let now = self.now;
        match event {
            Event::Connected(about) => self.owners.connect(owner, about),
            Event::Disconnected => self.disconnect(&owner, effects),
            Event::Opened { directory } => {
                if let Some(process) =
                    self.owners.get(&owner).filter(|entry| entry.takes_prompts()).and_then(|entry| entry.about.process)
                {
                    self.sessions.adopt(&owner, process, &directory);
                }
                self.owners.open(&owner, directory);
            }
            Event::Closed { directory } => {
                self.sessions.close(&owner, &directory);
                self.owners.close(&owner, &directory);
            }
            Event::Viewing(screen) => {
                if let Some(session) = &screen.session {
                    self.sessions.acknowledge(session, screen.active_at);
                }
                self.owners.view(&owner, screen);
            }
            Event::Described(info) => {
                let taken =
                    self.sessions.owner_of(&info.id).is_some_and(|held| self.source(held) >= self.source(&owner));
                self.sessions.describe(now, info, (!taken).then(|| self.owners.holder(&owner)));
            }
            Event::Deleted { session } => {
                self.end_turn(&session, effects);
                self.sessions.remove(&session);
            }
            Event::Started { session } => {
                self.owners.cancel_reload(&owner);
                if self.sessions.start(now, &session, self.owners.holder(&owner)) {
                    self.owners.prompted(now, &session);
                }
            }
            Event::Said { session, text } => self.sessions.say(&session, text),
            Event::Ended { session, outcome } => {
                self.end_turn(&session, effects);
                self.sessions.end(now, &session, outcome);
            }
            Event::Asked(ask) => {
                let source = self.source(&owner);
                let bridged = ask.session.as_ref().is_some_and(|id| self.session_source(id) == Source::Bridge);
                self.edits.asked(&owner, &ask, bridged, effects);
                let wait = if source == Source::Log { LOG_SETTLE } else { self.config.settle };
                self.asks.raise(owner, source, ask, now + wait);
            }
            Event::Settled { ask, approved } => self.settle(&ask, approved, effects),
            Event::CallEnded { call } => self.edits.end(&call, None, &self.sessions, effects),
            Event::RulesLoosened => self.owners.loosen(&owner),
        }
    }

    /// The log only fills in: it never speaks over a live connection to the same session.
    fn has_better_source(&self, owner: &OwnerId, event: &Event) -> bool {
        let holder = match event {
            Event::Described(SessionInfo { id: session, .. })
            | Event::Started { session }
            | Event::Ended { session, .. } => self.sessions.owner_of(session),
            Event::Asked(RaisedAsk { id: ask, .. }) | Event::Settled { ask, .. } => {
                self.asks.get(ask).map(|ask| &ask.owner)
            }
            _ => None,
        };
        self.source(owner) == Source::Log && holder.is_some_and(|holder| self.source(holder) > Source::Log)
    }

    pub fn source(&self, owner: &OwnerId) -> Source {
        self.owners.get(owner).map_or(Source::Log, |entry| entry.about.source)
    }

    fn disconnect(&mut self, owner: &OwnerId, effects: &mut Vec<Effect>) {
        self.asks.take(|ask| ask.owner == *owner);
        self.edits.forget(owner, effects);
        self.sessions.orphan(self.now, owner);
        // Whoever closes the terminal has seen how its turn ended.
        if let Some(session) = self.owners.disconnect(owner).and_then(|screen| screen.session) {
            self.sessions.acknowledge(&session, self.now + 1);
        }
    }

    fn settle(&mut self, id: &AskId, approved: bool, effects: &mut Vec<Effect>) {
        if let Some(ask) = self.asks.take(|ask| ask.raised.id == *id).pop() {
            self.edits.settled(&ask.raised, approved, ask.answering, effects);
        }
    }

    /// opencode leaves asks behind when a turn is aborted, and one that is approved later would still write.
    fn end_turn(&mut self, session: &SessionId, effects: &mut Vec<Effect>) {
        for ghost in self.asks.take(|ask| ask.raised.session.as_ref() == Some(session)) {
            if ghost.source > Source::Log {
                effects
                    .push(Effect::Act(ghost.owner, Action::Discard { ask: ghost.raised.id, kind: ghost.raised.kind }));
            }
        }
        self.edits.end_turn(session, &self.sessions, effects);
    }

    /// Whether an idle project has yet to take up the "Ask before edits" setting.
    pub fn is_reloading(&self) -> bool {
        self.reload_times().next().is_some()
    }

    fn reload_times(&self) -> impl Iterator<Item = Millis> {
        let due = self.owners.outdated(&self.config.ask_first).filter_map(|owner| self.reload_time(owner));
        due.chain(self.owners.reload_deadline())
    }

    fn reload_time(&self, owner: &OwnerId) -> Option<Millis> {
        self.sessions.idle_since(owner).map(|since| since + RELOAD_QUIET)
    }

    fn reload_outdated(&mut self, effects: &mut Vec<Effect>) {
        self.owners.give_up_reloads(self.now);
        let outdated = self.owners.outdated(&self.config.ask_first);
        let due: Vec<_> =
            outdated.filter(|owner| self.reload_time(owner).is_some_and(|at| at <= self.now)).cloned().collect();
        for owner in due {
            self.owners.begin_reload(self.now, &owner);
            effects.push(Effect::Act(owner, Action::Reload));
        }
    }
}

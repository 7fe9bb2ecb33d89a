//! loopbell's decisions. Nothing here reads a clock, does I/O or waits: the engine hands in the time and an
//! [`Input`], and runs the [`Effect`]s that come back.

mod alerts;
mod asks;
mod attention;
mod due;
mod edits;
mod events;
mod io;
mod memory;
mod notes;
mod overlay;
mod owners;
mod requests;
mod sessions;
mod settling;
mod target;
mod trials;
mod trouble;
mod turn;
mod view;

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use loopbell_model::*;

use crate::alerts::Alerts;
use crate::asks::Asks;
pub use crate::asks::Intent;
use crate::edits::Edits;
pub use crate::io::*;
pub use crate::memory::{AtWork, Memory};
pub use crate::notes::Note;
use crate::owners::{Look, Owners};
use crate::sessions::Sessions;
pub use crate::target::Claim;
pub use crate::view::View;

/// A reload aborts whatever runs, and a turn's end is often followed by a queued prompt.
const RELOAD_QUIET: Millis = 1_000;

pub struct Core {
    config: Config,
    owners: Owners,
    sessions: Sessions,
    asks: Asks,
    alerts: Alerts,
    edits: Edits,
    trials: trials::Trials,
    notes: Vec<Note>,
    /// Newest first.
    settled: VecDeque<Settlement>,
    feed: Option<overlay::Feed>,
    /// Remembered owners, and until when they may come back.
    awaited: Vec<(OwnerId, Millis)>,
    started_at: Millis,
    now: Millis,
    /// The last pass over all sessions. Whatever fell due since then is still to be done.
    reconciled_at: Millis,
}

impl Core {
    pub fn step(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        self.now = now;
        let mut effects = Vec::new();
        let is_routine = self.is_routine(&input);
        match input {
            Input::Event(owner, event) => self.on_event(owner, event, &mut effects),
            Input::Hook(owner, ticket, Hook::Before(call)) => {
                effects.extend(self.edits.before(now, owner, ticket, call))
            }
            Input::Hook(_, ticket, Hook::After { call }) => {
                effects.push(self.edits.after(&call, ticket, &mut self.sessions))
            }
            Input::Captured(call, before) => effects.extend(self.edits.captured(&call, before)),
            Input::Recaptured(call, versions) => self.edits.recaptured(call.as_ref(), &versions),
            Input::Stale(ask) => effects.extend(self.choose(None, &ask, Intent::SendBack).ok()),
            Input::Overwrote(change) => self.alerts.overwrites.push(due::overwrite_alert(*change)),
            Input::Try(ticket, ask, time) => {
                effects.push(self.switch_trial(ticket, &ask, time).unwrap_or_else(|why| Effect::Refuse(ticket, why)))
            }
            Input::TrialOver(ask) => drop(self.trials.end(&ask, false)),
            Input::Distrust(session) => self.distrust(&session),
            Input::Note(note) => self.keep_note(note),
            Input::Chose(ticket, ask, answer) => {
                let chosen = self.choose(Some(ticket), &ask, Intent::Answer(answer));
                effects.push(chosen.unwrap_or_else(|why| Effect::Refuse(ticket, why)));
            }
            Input::Answered(ask, delivery) => self.on_answered(&ask, delivery, &mut effects),
            Input::Dismissed(alert) => self.dismiss(&alert, &mut effects),
            Input::Looked(terminal, in_view) => {
                self.owners
                    .get_mut(&terminal)
                    .into_iter()
                    .for_each(|entry| entry.look = Look::Seen { at: now, in_view });
            }
            Input::Prompting(session) => self.sessions.await_answer(now, &session),
            Input::Paused(until) => self.alerts.paused_until = until,
            Input::Configured(config) => {
                if config.ask_first != self.config.ask_first {
                    self.sessions.entries_mut().for_each(|entry| entry.edits_ask = None);
                }
                self.config = config;
            }
            Input::Woke => self.on_waking(),
            Input::Tick => {}
        }
        self.edits.admit(now, &self.sessions, &self.asks, &mut effects);
        if !is_routine {
            self.reconciled_at = now;
            self.give_up_on_remembered(&mut effects);
            self.drop_silent_jobs();
            self.trials.expire(now, &mut effects);
            self.apply_standing_answers(&mut effects);
            self.send_notes(&mut effects);
            self.describe_screens(&mut effects);
            self.reload_outdated(&mut effects);
            self.sync_alerts(&mut effects);
        }
        effects
    }

    /// Most inputs can neither raise an alert now nor end one, so they skip the pass over all sessions.
    fn is_routine(&self, input: &Input) -> bool {
        use Event::*;
        let event = match input {
            Input::Hook(..) | Input::Captured(..) | Input::Recaptured(..) => return true,
            Input::Event(_, event) => event,
            _ => return false,
        };
        let is_trouble = |alert: &Alert| matches!(alert.kind, AlertKind::Stalled | AlertKind::Looping);
        let session = event.session().and_then(|id| self.sessions.get(id));
        match event {
            ModelChosen { .. }
            | Used { .. }
            | Planned { .. }
            | Unattended { .. }
            | Prompted { .. }
            | ShellRan { .. }
            | CallCleared { .. } => true,
            _ if self.alerts.open.iter().any(is_trouble) => false,
            Progressed { .. } | Said { .. } | CallStarted { .. } | StepChanged { .. } => true,
            CallEnded { session, .. } => {
                self.sessions.get(session).is_none_or(|entry| !entry.turn.is_near_loop(self.config.repeats))
            }
            Asked(ask) if ask.kind == AskKind::Edit => false,
            // A new ask is announced at its deadline.
            Asked(ask) => self.config.settle > 0 && self.asks.get(&ask.id).is_none() && self.alerts.is_caught_up(),
            JobStarted { .. } | JobEnded { .. } => session.is_some_and(|entry| entry.running),
            Described(info) => session.is_some_and(|entry| entry.info == *info && entry.owner.is_some()),
            _ => false,
        }
    }

    /// When the core next needs an [`Input::Tick`].
    pub fn deadline(&self) -> Option<Millis> {
        let asks = self.asks.iter().flat_map(|ask| [ask.shown_at, self.next_reminder(ask)]);
        let times = asks.chain(self.sessions.announce_times()).chain(self.reload_times()).chain(self.trouble_times());
        let times = times.chain(self.edits.deadlines()).chain(self.trials.deadlines());
        let times = times.chain(self.alerts.deadlines()).chain(self.feed.iter().map(|feed| feed.hide_at));
        times.chain(self.awaited.iter().map(|(_, until)| *until)).filter(|at| *at > self.reconciled_at).min()
    }

    pub fn source(&self, owner: &OwnerId) -> Source {
        self.owners.get(owner).map_or(Source::Log, |entry| entry.about.source)
    }

    pub fn is_running(&self, session: &SessionId) -> bool {
        self.sessions.get(session).is_some_and(|entry| entry.running)
    }

    /// The open alerts for saves that an edit has wiped.
    pub fn overwrites(&self) -> &[Alert] {
        &self.alerts.overwrites
    }

    /// Whether an idle project has yet to take up the "Ask before edits" setting.
    pub fn is_reloading(&self) -> bool {
        self.reload_times().next().is_some()
    }

    /// The same, for the target's project alone. A session whose folder is not known may be in any.
    pub fn is_reloading_for(&self, target: &Target) -> bool {
        let directory: Option<&Path> = match target {
            Target::Session { id } => self.sessions.get(id).and_then(|entry| entry.info.directory.as_deref()),
            Target::QuickSession { directory }
            | Target::NewSession { directory }
            | Target::NewWorktree { directory } => Some(directory),
        };
        let due = self.owners.outdated(&self.config.ask_first).filter(|owner| self.reload_time(owner).is_some());
        let due = due.filter_map(|owner| self.owners.get(owner)).flat_map(|entry| &entry.directories);
        due.chain(self.owners.reloading_folders()).any(|folder| {
            directory.is_none_or(|directory| directory.starts_with(folder) || folder.starts_with(directory))
        })
    }

    /// The projects where a turn runs whose edits do not ask, although the setting says that they do.
    pub fn not_asking_yet(&self) -> BTreeSet<&PathBuf> {
        let places = self.owners.not_asking(&self.config.ask_first);
        places.filter(|(owner, _)| self.sessions.idle_since(owner).is_none()).map(|(_, folder)| folder).collect()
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

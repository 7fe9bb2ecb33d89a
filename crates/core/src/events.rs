//! Applies what opencode reports.

use std::path::PathBuf;

use loopbell_model::*;

use crate::owners::Link;
use crate::{Core, Effect};

/// The log lands in batches, so the line that shows an ask was answered can be this far behind it.
const LOG_SETTLE: Millis = 2_500;
/// The wait for an ask that is expected to settle by itself, even on a busy machine.
const AUTOMATIC_SETTLE: Millis = 1_500;

impl Core {
    pub(crate) fn on_event(&mut self, owner: OwnerId, event: Event, effects: &mut Vec<Effect>) {
        if self.has_better_source(&owner, &event) {
            return;
        }
        let now = self.now;
        match event {
            Event::Connected(about) => self.owners.connect(owner, about),
            Event::Synced => self.set_link(&owner, Link::Synced, effects),
            Event::AsksUnlisted => self.owners.get_mut(&owner).into_iter().for_each(|entry| entry.asks_unlisted = true),
            Event::Lost => {
                self.edits.forget(&owner, effects);
                self.set_link(&owner, Link::Lost, effects);
            }
            Event::Died => {
                self.sessions.running_in(&owner).iter().for_each(|session| self.end(session, Outcome::Died, effects));
                self.owners.forget_screen(&owner);
            }
            Event::Disconnected => self.disconnect(&owner, effects),
            Event::Opened { directory } => {
                if let Some(process) =
                    self.owners.get(&owner).filter(|entry| entry.takes_prompts()).and_then(|entry| entry.about.process)
                {
                    self.sessions.adopt(&owner, process, &directory);
                }
                self.owners.open(&owner, directory);
                if self.source(&owner) == Source::Bridge {
                    self.follow_asking_edits(effects);
                }
            }
            Event::Closed { directory } => {
                self.sessions.close(&owner, &directory);
                self.owners.close(&owner, &directory);
            }
            Event::Viewing(screen) => {
                screen.session.iter().for_each(|session| self.sessions.acknowledge(session, screen.active_at));
                self.owners.view(&owner, screen);
            }
            Event::RulesLoosened => self.owners.loosen(&owner),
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
                let found = self.owners.get(&owner).is_some_and(|entry| entry.link == Link::Syncing);
                self.owners.cancel_reload(&owner);
                self.retry_notes(&session);
                if self.sessions.start(now, &session, self.owners.holder(&owner)) && !found {
                    self.owners.prompted(now, &session);
                    self.report_step(&session, StepKind::Started, effects);
                }
            }
            Event::Ended { session, outcome } => self.end(&session, outcome, effects),
            Event::Asked(ask) => self.on_asked(owner, ask, effects),
            Event::Settled { ask, approved } => self.on_settled(&ask, approved, effects),
            Event::Prompted { session, text } => self.sessions.prompt(now, &session, text),
            Event::ShellRan { session, snapshots } => {
                effects.push(Effect::RecordShell(self.sessions.origin(&session), snapshots))
            }
            Event::Unattended { session } => self.sessions.update(&session, |entry| entry.answers_itself = true),
            Event::Progressed { session } => self.sessions.touch(now, &session),
            Event::Said { session, text } => {
                self.sessions.touch(now, &session);
                self.sessions.say(&session, text);
            }
            Event::Retrying { session, retry } => {
                if self.sessions.get(&session).is_some_and(|entry| entry.turn.retry.is_none()) {
                    self.sessions.touch(now, &session);
                }
                self.report_step(&session, StepKind::Retrying { reason: retry.reason.clone() }, effects);
                self.sessions.update(&session, |entry| entry.turn.retry = entry.running.then_some(retry));
            }
            Event::ModelChosen { session, model } => self.sessions.update(&session, |entry| entry.model = Some(model)),
            Event::Used { session, usage } => self.sessions.update(&session, |entry| entry.usage = usage),
            Event::Planned { session, todo } => {
                self.sessions.update(&session, |entry| entry.todo = Some(todo).filter(|todo| todo.total > 0));
            }
            Event::CallStarted { session, call, permission, activity, fingerprint } => {
                self.sessions.touch(now, &session);
                self.sessions.update_lineage(&session, |entry| entry.turn.last_activity = Some(activity.clone()));
                self.sessions.update(&session, |entry| entry.turn.start_call(call, activity.clone(), fingerprint));
                self.report_step(&session, StepKind::Tool { permission, activity }, effects);
            }
            Event::CallCleared { call, .. } => self.edits.cleared(&call),
            Event::CallEnded { session, call, edited } => {
                if !self.edits.end(&call, &self.sessions, effects) && !edited.is_empty() {
                    effects.push(Effect::RecordUnseen(self.sessions.origin(&session), edited.clone()));
                }
                self.sessions.touch(now, &session);
                if self.sessions.get(&session).is_some_and(|entry| entry.turn.changes_files(&call, &edited)) {
                    self.files_changed(&session, &edited, effects);
                }
                let loop_at = self.config.repeats;
                self.sessions.update(&session, |entry| entry.turn.end_call(now, &call, edited, loop_at));
            }
            Event::StepChanged { session, paths } => {
                let unexplained = self.sessions.get_mut(&session).map(|entry| entry.turn.end_step(paths));
                unexplained
                    .filter(|paths| !paths.is_empty())
                    .iter()
                    .for_each(|paths| self.files_changed(&session, paths, effects));
            }
            Event::JobStarted { session, job } => self.sessions.start_job(now, &session, job),
            Event::JobEnded { session, job } => self.sessions.end_job(now, &session, &job),
        }
    }

    /// A process is heard through one source at a time. The log only fills in, and a listed server that has the
    /// bridge inside would say everything twice.
    fn has_better_source(&self, owner: &OwnerId, event: &Event) -> bool {
        let Some(about) = self.owners.get(owner).map(|entry| &entry.about) else {
            return !matches!(event, Event::Connected(_));
        };
        if about.source == Source::Bridge || about.serves == Serves::Everyone {
            return false;
        }
        let holder = match event {
            Event::Asked(RaisedAsk { id: ask, .. }) | Event::Settled { ask, .. } => {
                self.asks.get(ask).map(|ask| &ask.owner)
            }
            _ => event.session().and_then(|session| self.sessions.owner_of(session)),
        };
        let holder = holder.and_then(|holder| self.owners.get(holder));
        holder.is_some_and(|holder| holder.about.source > about.source && holder.link != Link::Lost)
    }

    /// An owner that is back has reported what is still under way. The rest ended in the gap.
    fn set_link(&mut self, owner: &OwnerId, link: Link, effects: &mut Vec<Effect>) {
        self.owners.set_link(owner, link);
        for (old, new) in self.owners.returned() {
            let ended = self.sessions.running_in(&old).into_iter();
            effects.extend(ended.map(|session| Effect::Act(new.clone(), Action::Recap { session })));
            self.sessions.hand_over(&old, &new);
            if self.owners.get(&new).is_some_and(|entry| entry.asks_unlisted) {
                self.asks.hand_over(&old, &new);
            }
            self.sessions.running_in(&new).iter().for_each(|session| self.excuse_silence(session));
            self.owners.forget_screen(&old);
            self.disconnect(&old, effects);
        }
    }

    pub(crate) fn disconnect(&mut self, owner: &OwnerId, effects: &mut Vec<Effect>) {
        self.drop_asks(|ask| ask.owner == *owner, effects);
        self.edits.forget(owner, effects);
        self.sessions.orphan(self.now, owner);
        // Whoever closes the terminal has seen how its turn ended.
        if let Some(session) = self.owners.disconnect(owner).and_then(|screen| screen.session) {
            self.sessions.acknowledge(&session, self.now + 1);
        }
    }

    /// After a restart, the shared service tells of its asks before the bridge inside it is back.
    fn follow_asking_edits(&mut self, effects: &mut Vec<Effect>) {
        for entry in self.asks.iter().filter(|entry| entry.answering.is_none()) {
            if self.check_divisible(&entry.raised).is_ok() {
                self.edits.asked(&entry.owner, &entry.raised, true, effects);
            }
        }
    }

    fn on_asked(&mut self, owner: OwnerId, ask: RaisedAsk, effects: &mut Vec<Effect>) {
        let source = self.source(&owner);
        let bridged = ask.session.as_ref().is_some_and(|id| self.session_source(id) == Source::Bridge);
        self.edits.asked(&owner, &ask, bridged, effects);
        if let Some(session) = ask.session.as_ref().filter(|_| self.asks.get(&ask.id).is_none()) {
            if ask.kind == AskKind::Edit {
                self.sessions.update(session, |entry| entry.edits_ask = Some(true));
            }
            self.sessions.touch(self.now, session);
            self.report_step(session, StepKind::Asked { kind: ask.kind, summary: ask.summary.clone() }, effects);
        }
        let was_announced =
            self.alerts.open.iter().filter_map(|alert| alert.ask.as_ref()).any(|known| known.id == ask.id);
        let wait = match source {
            _ if was_announced => 0,
            Source::Log => LOG_SETTLE,
            _ if self.expects_automatic_answer(&owner, &ask) => AUTOMATIC_SETTLE.max(self.config.settle),
            _ => self.config.settle,
        };
        self.asks.raise(owner, source, ask, self.now, wait);
    }

    fn expects_automatic_answer(&self, owner: &OwnerId, ask: &RaisedAsk) -> bool {
        let Some(session) = &ask.session else { return false };
        let root = self.root_of(session.clone());
        let on_auto_screen =
            self.owners.screens().any(|(_, screen)| screen.auto_approves && screen.session.as_ref() == Some(&root));
        self.owners.get(owner).is_some_and(|entry| entry.about.serves == Serves::Nobody)
            || (ask.kind != AskKind::Question
                && (on_auto_screen || self.sessions.lineage(session).any(|entry| entry.answers_itself)))
    }

    fn files_changed(&mut self, session: &SessionId, paths: &[PathBuf], effects: &mut Vec<Effect>) {
        const MOST_REPORTED: usize = 20;
        self.sessions.update_lineage(session, |entry| entry.turn.files_changed(paths));
        for path in paths.iter().take(MOST_REPORTED) {
            self.report_step(session, StepKind::Edited { path: path.clone() }, effects);
        }
    }

    fn end(&mut self, session: &SessionId, outcome: Outcome, effects: &mut Vec<Effect>) {
        self.end_turn(session, effects);
        let step = match &outcome {
            Outcome::Finished => StepKind::Finished,
            Outcome::Failed { reason } => StepKind::Failed { reason: reason.clone() },
            Outcome::Died => StepKind::Failed { reason: self.config.death_notice.clone() },
            Outcome::Stopped => StepKind::Stopped,
        };
        let owner = self.sessions.owner_of(session).cloned();
        if self.sessions.end(self.now, session, outcome) {
            if let Some(entry) = owner
                .filter(|owner| self.sessions.running_in(owner).is_empty())
                .and_then(|owner| self.owners.get_mut(&owner))
            {
                entry.asks_unlisted = false;
            }
            self.report_step(session, step, effects);
        }
    }

    /// opencode leaves asks behind when a turn is aborted, and one that is approved later would still write.
    fn end_turn(&mut self, session: &SessionId, effects: &mut Vec<Effect>) {
        for ghost in self.drop_asks(|ask| ask.raised.session.as_ref() == Some(session), effects) {
            if ghost.source > Source::Log {
                effects
                    .push(Effect::Act(ghost.owner, Action::Discard { ask: ghost.raised.id, kind: ghost.raised.kind }));
            }
        }
        self.edits.end_turn(session, &self.sessions, effects);
    }
}

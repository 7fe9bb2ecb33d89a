//! Follows each tool call from the bridge's first hook to its end, so that every edit is journalled with the bytes
//! that it really replaced, and so that an edit asks alone: opencode's reject takes the session's other asks with it.

use std::path::PathBuf;

use loopbell_model::*;

use crate::asks::Asks;
use crate::sessions::Sessions;
use crate::{Effect, Recording, Ticket};

/// A call asks within this time of its start, or of the answer to its last ask, if it asks at all.
const ASKS_WITHIN: Millis = 500;
/// The same on a busy machine, for a call that ends the wait itself once it is cleared.
const CLEARED_WITHIN: Millis = 5_000;

/// The longest that an edit waits for another session to write the same file, where opencode would not make it wait.
const WRITES_WITHIN: Millis = 2_000;

#[derive(Default)]
pub struct Edits {
    /// In order of arrival.
    calls: Vec<Call>,
}

struct Call {
    id: CallId,
    owner: OwnerId,
    session: SessionId,
    /// Empty for a call that edits nothing.
    paths: Vec<PathBuf>,
    stage: Stage,
    /// Its open ask. Until that is approved, whatever changes in its files is someone else's work.
    asking: Option<(AskId, AskKind)>,
    asks_within: Millis,
    locks_file: bool,
    arrived: Millis,
}

enum Stage {
    Queued(Ticket, Activity),
    Capturing(Option<Ticket>),
    Editing(Vec<FileVersion>),
    /// It edits nothing, and may yet ask until then.
    Running(Millis),
    /// opencode has yet to report its end.
    Recorded,
}

impl Call {
    fn held(&self) -> Option<Ticket> {
        match self.stage {
            Stage::Queued(ticket, _) => Some(ticket),
            Stage::Capturing(ticket) => ticket,
            Stage::Editing(_) | Stage::Running(_) | Stage::Recorded => None,
        }
    }

    fn holds_up(&self, later: &Self, edits_ask: bool, now: Millis) -> bool {
        let shares_a_file = || self.paths.iter().any(|path| later.paths.contains(path));
        match self.stage {
            Stage::Recorded => false,
            Stage::Queued(..) if self.session != later.session => false,
            _ if self.session != later.session => {
                let takes_turns = self.locks_file && later.locks_file && self.owner == later.owner;
                let will_write = self.asking.is_none() && now < later.arrived + WRITES_WITHIN;
                (takes_turns || will_write) && shares_a_file()
            }
            _ if !edits_ask => shares_a_file(),
            Stage::Running(until) => !later.paths.is_empty() && (self.asking.is_some() || now < until),
            _ => true,
        }
    }
}

impl Edits {
    pub fn before(&mut self, now: Millis, owner: OwnerId, ticket: Ticket, hook: Starting) -> Option<Effect> {
        let Starting { call: id, session, paths, activity, reports_clearance, locks_file } = hook;
        let asks_within = if reports_clearance { CLEARED_WITHIN } else { ASKS_WITHIN };
        // A call nested in another reuses its id, and must not wait for it.
        if paths.is_empty() && self.find(&id).is_some_and(|outer| matches!(outer.stage, Stage::Running(_))) {
            return Some(Effect::Release(ticket));
        }
        // Some providers use an id again in each step.
        self.calls.retain(|call| call.id != id || call.held().is_some());
        self.calls.push(Call {
            id,
            owner,
            session,
            paths,
            stage: Stage::Queued(ticket, activity),
            asking: None,
            asks_within,
            locks_file,
            arrived: now,
        });
        None
    }

    /// Starts every queued call that has nothing left to wait for.
    pub fn admit(&mut self, now: Millis, sessions: &Sessions, asks: &Asks, effects: &mut Vec<Effect>) {
        for index in 0..self.calls.len() {
            let call = &self.calls[index];
            let Stage::Queued(ticket, _) = call.stage else { continue };
            let edits_ask = sessions.get(&call.session).and_then(|entry| entry.edits_ask).unwrap_or(true);
            // Another session's call may have begun first although it arrived later.
            let others =
                self.calls.iter().enumerate().filter(|(place, other)| *place < index || other.session != call.session);
            let mut others = others.map(|(_, other)| other);
            // While loopbell writes an accepted part, a read could beat that write.
            if others.any(|other| other.holds_up(call, edits_ask, now)) || asks.is_answering(&call.session) {
                continue;
            }
            let call = &mut self.calls[index];
            if call.paths.is_empty() {
                effects.push(Effect::Release(ticket));
                call.stage = Stage::Running(now + call.asks_within);
            } else {
                effects.push(Effect::Capture(call.id.clone(), call.paths.clone()));
                call.stage = Stage::Capturing(Some(ticket));
            }
        }
    }

    pub fn cleared(&mut self, id: &CallId) {
        if let Some(call) = self.find(id).filter(|call| call.paths.is_empty() && call.held().is_none()) {
            (call.stage, call.asks_within) = (Stage::Running(0), 0);
        }
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Millis> {
        let running = self.calls.iter().filter(|call| self.queued(&call.session).next().is_some());
        running.filter_map(|call| match call.stage {
            Stage::Running(until) => Some(until),
            Stage::Queued(..) => Some(call.arrived + WRITES_WITHIN),
            _ => None,
        })
    }

    /// The session's calls that wait their turn.
    pub fn queued(&self, session: &SessionId) -> impl Iterator<Item = (Ticket, &Activity)> {
        self.calls.iter().filter(move |call| call.session == *session).filter_map(|call| match &call.stage {
            Stage::Queued(ticket, activity) => Some((*ticket, activity)),
            _ => None,
        })
    }

    pub fn editing(&self) -> impl Iterator<Item = &CallId> {
        self.calls
            .iter()
            .filter(|call| matches!(call.stage, Stage::Capturing(_) | Stage::Editing(_)))
            .map(|call| &call.id)
    }

    pub fn captured(&mut self, id: &CallId, before: Vec<FileVersion>) -> Option<Effect> {
        let call = self.find(id)?;
        let ticket = call.held();
        call.stage = Stage::Editing(before);
        ticket.map(Effect::Release)
    }

    /// The files of edits that wait for another permission, such as leaving the project, and have yet to read them.
    pub fn unread_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.calls.iter().filter(|call| matches!(call.asking, Some((_, AskKind::Other)))).flat_map(|call| &call.paths)
    }

    pub fn recaptured(&mut self, id: Option<&CallId>, newer: &[FileVersion]) {
        let is_meant = |call: &Call| id.map_or(matches!(call.asking, Some((_, AskKind::Other))), |id| call.id == *id);
        for call in self.calls.iter_mut().filter(|call| is_meant(call)) {
            let Stage::Editing(before) = &mut call.stage else { continue };
            for version in before {
                if let Some(newer) = newer.iter().find(|newer| newer.path == version.path) {
                    version.clone_from(newer);
                }
            }
        }
    }

    pub fn asked(&mut self, owner: &OwnerId, ask: &RaisedAsk, bridged: bool, effects: &mut Vec<Effect>) {
        let (Some(id), Some(session)) = (&ask.call, &ask.session) else { return };
        let asking = Some((ask.id.clone(), ask.kind));
        if let Some(call) = self.find(id) {
            call.asking = asking;
        } else if bridged && !ask.paths.is_empty() {
            // The call began before loopbell did, but it writes nothing while it asks.
            let (id, owner, session, paths) = (id.clone(), owner.clone(), session.clone(), ask.paths.clone());
            effects.push(Effect::Capture(id.clone(), paths.clone()));
            self.calls.push(Call {
                id,
                owner,
                session,
                paths,
                stage: Stage::Capturing(None),
                asking,
                asks_within: 0,
                locks_file: false,
                arrived: 0,
            });
        }
    }

    pub fn settled(&mut self, now: Millis, ask: &AskId, session: Option<&SessionId>, fate: Fate) -> Vec<Effect> {
        let is_asker = |call: &Call| call.asking.as_ref().is_some_and(|(asked, _)| asked == ask);
        let asker = self.calls.iter_mut().find(|call| is_asker(call));
        if fate.is_approval() {
            if let Some(call) = asker {
                call.asking = None;
                if let Stage::Running(until) = &mut call.stage {
                    *until = now + call.asks_within;
                }
            }
            return Vec::new();
        }
        // opencode 2 reports a rejected call only after its siblings end, so they cannot wait for that report.
        let session = session.or(asker.map(|call| &call.session)).cloned();
        let step_goes_on = matches!(fate, Fate::PartlyApplied | Fate::SentBack);
        let is_queued = |call: &Call| Some(&call.session) == session.as_ref() && call.held().is_some();
        let dropped = self.calls.extract_if(.., |call| is_asker(call) || (!step_goes_on && is_queued(call)));
        dropped.filter_map(|call| call.held()).map(Effect::Cancel).collect()
    }

    /// The call has succeeded, and is held until it is journalled.
    pub fn after(&mut self, id: &CallId, ticket: Ticket, sessions: &mut Sessions) -> Effect {
        let Some(call) = self.find(id).filter(|call| call.held().is_none()) else { return Effect::Release(ticket) };
        let Stage::Editing(before) = std::mem::replace(&mut call.stage, Stage::Recorded) else {
            return Effect::Release(ticket);
        };
        sessions.update(&call.session, |entry| entry.edits_ask = entry.edits_ask.or(Some(false)));
        Effect::Record(Recording { call: id.clone(), origin: sessions.origin(&call.session), before }, Some(ticket))
    }

    /// Whether the call's files are accounted for. One that failed may still have written some of them.
    pub fn end(&mut self, id: &CallId, sessions: &Sessions, effects: &mut Vec<Effect>) -> bool {
        let Some(call) = self.calls.extract_if(.., |call| call.id == *id).next() else { return false };
        effects.extend(call.held().map(Effect::Cancel));
        match call.stage {
            Stage::Editing(before) if call.asking.is_none() => {
                let origin = sessions.origin(&call.session);
                effects.push(Effect::Record(Recording { call: call.id, origin, before }, None));
                true
            }
            stage => matches!(stage, Stage::Recorded) && !call.paths.is_empty(),
        }
    }

    /// Held calls are cancelled, not released: one that is released after an abort still writes.
    pub fn end_turn(&mut self, session: &SessionId, sessions: &Sessions, effects: &mut Vec<Effect>) {
        while let Some(id) = self.calls.iter().find(|call| call.session == *session).map(|call| call.id.clone()) {
            self.end(&id, sessions, effects);
        }
    }

    pub fn forget(&mut self, owner: &OwnerId, effects: &mut Vec<Effect>) {
        let dropped = self.calls.extract_if(.., |call| call.owner == *owner);
        effects.extend(dropped.filter_map(|call| call.held()).map(Effect::Release));
    }

    fn find(&mut self, id: &CallId) -> Option<&mut Call> {
        self.calls.iter_mut().find(|call| call.id == *id)
    }
}

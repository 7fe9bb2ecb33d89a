//! Follows each tool call from the bridge's first hook to its end, so that every edit is journalled with the
//! bytes that it really replaced. A session's edits of one file take turns; all other calls pass at once.

use std::path::PathBuf;

use loopbell_model::*;

use crate::sessions::Sessions;
use crate::{Effect, Ticket};

#[derive(Default)]
pub struct Edits {
    /// In order of arrival.
    calls: Vec<Call>,
    /// Partial accepts that loopbell is writing. Their sessions' calls wait, or a read could beat the write.
    writing: Vec<(AskId, SessionId)>,
}

struct Call {
    id: CallId,
    owner: OwnerId,
    session: SessionId,
    paths: Vec<PathBuf>,
    stage: Stage,
    /// It has asked and is not approved, so whatever changes in its files is someone else's work.
    asking: bool,
}

enum Stage {
    Queued(Ticket),
    Capturing(Option<Ticket>),
    Running(Vec<FileVersion>),
}

impl Call {
    fn held(&self) -> Option<Ticket> {
        match self.stage {
            Stage::Queued(ticket) => Some(ticket),
            Stage::Capturing(ticket) => ticket,
            Stage::Running(_) => None,
        }
    }
}

impl Edits {
    pub fn before(&mut self, owner: OwnerId, ticket: Ticket, id: CallId, session: SessionId, paths: Vec<PathBuf>) {
        // A call nested in another reuses its id, and must not wait for it.
        let paths = if self.find(&id).is_some() { Vec::new() } else { paths };
        self.calls.push(Call { id, owner, session, paths, stage: Stage::Queued(ticket), asking: false });
    }

    /// Starts every queued call that has nothing left to wait for.
    pub fn admit(&mut self, effects: &mut Vec<Effect>) {
        let mut index = 0;
        while let Some(call) = self.calls.get(index) {
            match call.stage {
                Stage::Queued(ticket) if !self.must_wait(index) && call.paths.is_empty() => {
                    effects.push(Effect::Release(ticket));
                    self.calls.remove(index);
                    continue;
                }
                Stage::Queued(ticket) if !self.must_wait(index) => {
                    effects.push(Effect::Capture(call.id.clone(), call.paths.clone()));
                    self.calls[index].stage = Stage::Capturing(Some(ticket));
                }
                _ => {}
            }
            index += 1;
        }
    }

    fn must_wait(&self, index: usize) -> bool {
        let call = &self.calls[index];
        let shares_a_file = |earlier: &Call| earlier.paths.iter().any(|path| call.paths.contains(path));
        self.writing.iter().any(|(_, session)| *session == call.session)
            || self.calls[..index].iter().any(|earlier| earlier.session == call.session && shares_a_file(earlier))
    }

    pub fn captured(&mut self, id: &CallId, before: Vec<FileVersion>) -> Option<Effect> {
        let call = self.find(id)?;
        let ticket = call.held();
        call.stage = Stage::Running(before);
        ticket.map(Effect::Release)
    }

    /// An edit that waits for approval will replace what another session has written meanwhile.
    pub fn recorded(&mut self, after: &[FileVersion]) {
        for call in self.calls.iter_mut().filter(|call| call.asking) {
            let Stage::Running(before) = &mut call.stage else { continue };
            for version in before {
                if let Some(newer) = after.iter().find(|newer| newer.path == version.path) {
                    version.clone_from(newer);
                }
            }
        }
    }

    pub fn asked(&mut self, owner: &OwnerId, ask: &RaisedAsk, bridged: bool, effects: &mut Vec<Effect>) {
        let (Some(id), Some(session)) = (&ask.call, &ask.session) else { return };
        if let Some(call) = self.find(id) {
            call.asking = true;
        } else if bridged && !ask.paths.is_empty() {
            // The call began before loopbell did, but it writes nothing while it asks.
            let (id, owner, session, paths) = (id.clone(), owner.clone(), session.clone(), ask.paths.clone());
            effects.push(Effect::Capture(id.clone(), paths.clone()));
            self.calls.push(Call { id, owner, session, paths, stage: Stage::Capturing(None), asking: true });
        }
    }

    /// `by_us` is whether loopbell sent the answer, in which case the turn goes on after a reject.
    pub fn settled(&mut self, ask: &RaisedAsk, approved: bool, by_us: bool, effects: &mut Vec<Effect>) {
        let is_asker = |call: &Call| Some(&call.id) == ask.call.as_ref();
        if approved {
            return self.calls.iter_mut().filter(|call| is_asker(call)).for_each(|call| call.asking = false);
        }
        // opencode 2 reports a rejected call only after its siblings end, so they cannot wait for that report.
        let queued = |call: &Call| Some(&call.session) == ask.session.as_ref() && call.held().is_some();
        let dropped = self.calls.extract_if(.., |call| is_asker(call) || (!by_us && queued(call)));
        effects.extend(dropped.filter_map(|call| call.held()).map(Effect::Cancel));
    }

    /// `after_hook` holds a call that has succeeded.
    pub fn end(&mut self, id: &CallId, after_hook: Option<Ticket>, sessions: &Sessions, effects: &mut Vec<Effect>) {
        match self.calls.iter().position(|call| call.id == *id).map(|index| self.calls.remove(index)) {
            Some(Call { stage: Stage::Running(before), session, asking, .. }) if after_hook.is_some() || !asking => {
                effects.push(Effect::Record(sessions.origin(&session), before, after_hook));
            }
            call => {
                effects.extend(call.and_then(|call| call.held()).map(Effect::Cancel));
                effects.extend(after_hook.map(Effect::Release));
            }
        }
    }

    /// Held calls are cancelled, not released: one that is released after an abort still writes.
    pub fn end_turn(&mut self, session: &SessionId, sessions: &Sessions, effects: &mut Vec<Effect>) {
        let ids: Vec<_> =
            self.calls.iter().filter(|call| call.session == *session).map(|call| call.id.clone()).collect();
        ids.iter().for_each(|id| self.end(id, None, sessions, effects));
    }

    pub fn forget(&mut self, owner: &OwnerId, effects: &mut Vec<Effect>) {
        let dropped = self.calls.extract_if(.., |call| call.owner == *owner);
        effects.extend(dropped.filter_map(|call| call.held()).map(Effect::Release));
    }

    pub fn begin_writing(&mut self, ask: AskId, session: SessionId) {
        self.writing.push((ask, session));
    }

    pub fn end_writing(&mut self, ask: &AskId) {
        self.writing.retain(|(writing, _)| writing != ask);
    }

    fn find(&mut self, id: &CallId) -> Option<&mut Call> {
        self.calls.iter_mut().find(|call| call.id == *id)
    }
}

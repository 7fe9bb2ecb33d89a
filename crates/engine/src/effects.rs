//! Runs what the core has decided.

use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Reply, Update};
use loopbell_core::{Effect, Input, Note, Ticket};
use loopbell_model::*;
use loopbell_settings::debug_log::Kind;
use loopbell_settings::{note, text};

use crate::engine::{Engine, Inner, Waiting};
use crate::recording::JOURNAL_LIMIT;
use crate::{terminal, wording};

/// How long a turn that was interrupted may take to end.
const STOPS_WITHIN: Duration = Duration::from_secs(3);

impl Engine {
    /// Never waits: whatever takes time is spawned.
    pub fn run(self: &Arc<Self>, inner: &mut Inner, effect: Effect) {
        let engine = Arc::clone(self);
        match effect {
            Effect::Alert(alert) => {
                note!("alert {} {}", alert.id, Kind(&alert.kind));
                let _ = self.rung.send(Arc::new((*alert).clone()));
                let _ = self.updates.send(Update::Alert(alert));
                self.urgent.notify_one();
            }
            Effect::Withdraw(id) => {
                let _ = self.updates.send(Update::Withdraw { id });
                self.urgent.notify_one();
            }
            Effect::Step(step) => drop(self.updates.send(Update::Step(step))),
            Effect::Look(owner, screen) => {
                tokio::spawn(async move { engine.step(Input::Looked(owner, terminal::is_in_view(&screen).await)) });
            }
            Effect::Act(owner, action) => {
                if let Some(remote) = inner.remotes.get(&owner).cloned() {
                    tokio::spawn(async move { remote.act(action).await });
                }
            }
            Effect::Tell(owner, note) => drop(tokio::spawn(engine.tell(owner, note))),
            Effect::Deliver(ticket, choice) => self.reply_later(ticket, async move { engine.deliver(&choice).await }),
            Effect::Refuse(ticket, refusal) => reply(inner, ticket, Err(wording::refusal(refusal))),
            Effect::BeginTrial(ticket, ask, origin) => {
                self.reply_later(Some(ticket), async move { engine.begin_trial(&ask, origin).await });
            }
            Effect::EndTrial { ask, approved, ticket } => {
                let review = inner.reviews.get(&ask).cloned();
                self.reply_later(ticket, async move {
                    let Some(review) = review else { return Ok(Reply::Done) };
                    engine.end_trial(&review, approved).await
                });
            }
            Effect::Capture(call, paths) => {
                let capture = tokio::time::timeout(JOURNAL_LIMIT, self.capture(paths));
                tokio::spawn(async move { engine.step(Input::Captured(call, capture.await.unwrap_or_default())) });
            }
            Effect::Record(recording, ticket) => engine.record(inner, recording, ticket),
            Effect::RecordShell(origin, snapshots) => engine.record_shell(origin, snapshots),
            Effect::RecordUnseen(origin, paths) => engine.record_gap(origin, GapReason::EditUnseen, paths),
            Effect::Release(ticket) => drop(inner.waiting.remove(&ticket)),
            Effect::Cancel(ticket) => {
                if let Some(Waiting::Tool(held)) = inner.waiting.remove(&ticket) {
                    held.cancel(text!("agent-call-cancelled"));
                }
            }
        }
    }

    fn reply_later(
        self: &Arc<Self>,
        ticket: Option<Ticket>,
        work: impl Future<Output = Result<Reply, Problem>> + Send + 'static,
    ) {
        let engine = Arc::clone(self);
        tokio::spawn(async move {
            let result = work.await;
            if let Some(ticket) = ticket {
                reply(&mut engine.lock(), ticket, result);
            }
        });
    }

    /// Leaves the agent a note, which starts no turn.
    pub fn tell_agent(self: &Arc<Self>, session: SessionId, text: String) {
        self.step(Input::Note(Note { session, text, was_refused: false }));
    }

    /// A turn that is still winding down would drop the note, or go on for its sake.
    pub async fn tell_agent_at_rest(self: &Arc<Self>, session: SessionId, text: String) {
        let _ = tokio::time::timeout(STOPS_WITHIN, self.until(|core| !core.is_running(&session))).await;
        self.tell_agent(session, text);
    }

    async fn tell(self: Arc<Self>, owner: OwnerId, note: Note) {
        let action = Action::Note { session: note.session.clone(), text: note.text.clone() };
        let told = match self.remote(&owner) {
            Ok(remote) => remote.act(action).await.is_ok(),
            Err(_) => false,
        };
        if !told {
            self.step(Input::Note(Note { was_refused: true, ..note }));
        }
    }
}

fn reply(inner: &mut Inner, ticket: Ticket, result: Result<Reply, Problem>) {
    if let Some(Waiting::Request(reply)) = inner.waiting.remove(&ticket) {
        let _ = reply.send(result);
    }
}

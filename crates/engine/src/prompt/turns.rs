//! What waits for a turn to end: a caller that wants the answer, and prompts that opencode 1 cannot queue itself.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::State;
use loopbell_model::*;
use loopbell_opencode::chat::QUEUED_START;
use loopbell_opencode::now;
use loopbell_opencode::prompting::Message;
use loopbell_settings::problem;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::store::{ATTEMPTS, QUEUED};
use crate::engine::{Engine, Topic};
use crate::wording;

/// A prompt whose turn has not been seen to start after this long is not waited for.
const START_LIMIT: Millis = 15_000;
const QUEUED_KEPT: Millis = 24 * 3_600_000;
const LOOK_AGAIN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Queue {
    /// Each prompt's id and session, oldest first.
    waiting: Mutex<Vec<(String, SessionId)>>,
    /// When each session was last sent something, while that is recent.
    sent: Mutex<HashMap<SessionId, Millis>>,
    added: Notify,
}

/// Whether the session is at rest, after the turn that a prompt at that time started or joined.
fn is_over(state: &State, id: &SessionId, sent_at: Millis, now: Millis) -> bool {
    let is_late = now > sent_at + START_LIMIT;
    let Some(session) = state.sessions.iter().find(|session| session.id == *id) else { return is_late };
    match session.state {
        SessionState::Working | SessionState::Waiting | SessionState::Retrying | SessionState::Stalled => false,
        SessionState::Disconnected => false,
        SessionState::Failed if session.since >= sent_at => true,
        _ => is_late || (session.progress.started.is_some() && session.since >= sent_at),
    }
}

fn returned(Message { command, text, images, .. }: Message) -> ReturnedPrompt {
    match command {
        Some(command) => {
            ReturnedPrompt { text: format!("/{} {}", command.name, command.arguments), paste: text, images }
        }
        None => ReturnedPrompt { text, paste: String::new(), images },
    }
}

impl Engine {
    pub(super) async fn await_answer(self: &Arc<Self>, id: &str) -> Result<String, Problem> {
        let mut states = self.state.subscribe();
        loop {
            let is_queued = self.is_queued(id);
            let attempt = self.prompt_store().get(ATTEMPTS, id)?;
            let attempt = attempt.and_then(|attempt| Some((attempt.session?, attempt.sent_at)));
            let (session, sent_at) = attempt.ok_or_else(|| problem!(Code::Usage, "prompt-id-unknown"))?;
            let state = Arc::clone(&states.borrow_and_update());
            let is_at_rest =
                if is_queued { !self.is_in_turn(&session) } else { is_over(&state, &session, sent_at, now()) };
            if is_at_rest {
                let failed = state.sessions.iter().find(|one| one.id == session && one.since >= sent_at);
                let (text, outcome) = if let Some(reason) = failed.and_then(|failed| failed.reason.clone()) {
                    (String::new(), Some(Outcome::Failed { reason }))
                } else {
                    let answer = self.look_up(&session).await?.0.last_answer(&session).await.map_err(wording::call)?;
                    (answer.text, answer.outcome)
                };
                match outcome {
                    Some(Outcome::Failed { reason }) => {
                        return Err(problem!(Code::Failed, "prompt-turn-failed", reason = reason));
                    }
                    Some(Outcome::Finished) if !is_queued => return Ok(text),
                    Some(Outcome::Finished) => {}
                    None if is_queued || now() <= sent_at + START_LIMIT => {}
                    // Its own turn may have begun while the last one was being read.
                    _ if is_queued && self.is_in_turn(&session) => {}
                    _ => return Err(problem!(Code::Failed, "prompt-turn-stopped")),
                }
            }
            let _ = tokio::time::timeout(LOOK_AGAIN, states.changed()).await;
        }
    }

    pub(super) fn note_sent(&self, session: &SessionId, at: Millis) {
        let mut sent = self.prompts.queue.sent.lock();
        sent.retain(|_, earlier| *earlier + START_LIMIT >= at);
        sent.insert(session.clone(), at);
    }

    /// It runs, or is about to.
    pub fn is_in_turn(&self, session: &SessionId) -> bool {
        let sent_at = self.prompts.queue.sent.lock().get(session).copied().unwrap_or(0);
        let state = self.publish();
        !is_over(&state, session, sent_at, now())
    }

    pub(super) fn is_queued(&self, id: &str) -> bool {
        self.prompts.queue.waiting.lock().iter().any(|(waiting, _)| waiting == id)
    }

    pub(super) fn enqueue(&self, id: &str, session: &SessionId, message: &Message) -> Result<(), Problem> {
        let mut waiting = self.prompts.queue.waiting.lock();
        if waiting.len() >= QUEUED.most as usize {
            return Err(problem!(Code::Refused, "prompt-queue-full", most = QUEUED.most));
        }
        tokio::task::block_in_place(|| self.prompt_store().put(QUEUED, id, message))?;
        waiting.push((id.to_owned(), session.clone()));
        self.prompts.queue.added.notify_one();
        self.stir_chats();
        Ok(())
    }

    pub fn forget_queued(&self, session: &SessionId) -> Result<(), Problem> {
        self.set_problem(Topic::Queue(session.clone()), None);
        let waiting = self.prompts.queue.waiting.lock().clone();
        waiting.iter().filter(|(_, of)| of == session).try_for_each(|(id, _)| self.dequeue(id))
    }

    pub fn queued_for(&self, session: &SessionId) -> Vec<QueuedPrompt> {
        let waiting = self.prompts.queue.waiting.lock().clone().into_iter().filter(|(_, of)| of == session);
        let shown = |(id, _): (String, _)| {
            let text = returned(self.prompt_store().get(QUEUED, &id).ok()??).text;
            Some(QueuedPrompt { id, text: text.chars().take(QUEUED_START).collect(), after_turn: true })
        };
        waiting.filter_map(shown).collect()
    }

    /// `None` if it does not wait here.
    pub async fn take_back_queued(&self, session: &SessionId, id: &str) -> Result<Option<ReturnedPrompt>, Problem> {
        let _only_try = self.prompts.lock(format!("prompt {id}")).await;
        if !self.prompts.queue.waiting.lock().iter().any(|(waiting, of)| waiting == id && of == session) {
            return Ok(None);
        }
        let message = self.prompt_store().get(QUEUED, id)?;
        self.set_problem(Topic::Queue(session.clone()), None);
        self.dequeue(id)?;
        Ok(message.map(returned))
    }

    fn dequeue(&self, id: &str) -> Result<(), Problem> {
        self.prompts.queue.waiting.lock().retain(|(waiting, _)| waiting != id);
        self.stir_chats();
        self.prompt_store().remove(QUEUED, id)
    }

    /// Sends each session's oldest queued prompt once a turn has finished. After a stop or a failure they stay
    /// parked until a later turn finishes, as they do in opencode 2.
    pub(super) async fn release_queued(self: &Arc<Self>) {
        self.recall_queued();
        let mut states = self.state.subscribe();
        // The ending at which each session was last looked at.
        let mut looked = HashMap::new();
        loop {
            let waiting = self.prompts.queue.waiting.lock().clone();
            looked.retain(|session, _| waiting.iter().any(|(_, of)| of == session));
            let (state, mut sessions, mut is_starting) =
                (Arc::clone(&states.borrow_and_update()), HashSet::new(), false);
            for (id, session) in waiting.iter().filter(|(_, session)| sessions.insert(session)) {
                let open = state.sessions.iter().find(|open| open.id == *session && open.source > Source::Log);
                let Some(since) = open.map(|open| open.since).filter(|since| looked.get(session) != Some(since)) else {
                    continue;
                };
                if self.is_in_turn(session) {
                    is_starting = true;
                } else {
                    looked.insert(session.clone(), since);
                    let problem = match self.release(id, session).await {
                        Ok(()) => self
                            .is_queued(id)
                            .then(|| problem!(Code::Failed, "prompt-queued-parked", session = session.as_ref())),
                        Err(Problem { message, .. }) => Some(problem!(
                            Code::Failed,
                            "prompt-queued-failed",
                            session = session.as_ref(),
                            cause = message
                        )),
                    };
                    self.set_problem(Topic::Queue(session.clone()), problem);
                }
            }
            tokio::select! {
                () = self.prompts.queue.added.notified() => looked.clear(),
                Ok(()) = states.changed(), if !waiting.is_empty() => {}
                () = tokio::time::sleep(LOOK_AGAIN), if is_starting => {}
            }
        }
    }

    fn recall_queued(&self) {
        let store = self.prompt_store();
        for (at, id) in store.keys(QUEUED).unwrap_or_default() {
            let attempt = store.get(ATTEMPTS, &id).ok().flatten().filter(|_| now() < at + QUEUED_KEPT);
            match attempt.and_then(|attempt| attempt.session) {
                Some(session) => self.prompts.queue.waiting.lock().push((id, session)),
                None => drop(store.remove(QUEUED, &id)),
            }
        }
    }

    async fn release(self: &Arc<Self>, id: &str, session: &SessionId) -> Result<(), Problem> {
        let _only_try = self.prompts.lock(format!("prompt {id}")).await;
        if let Some((mut attempt, message)) =
            self.prompt_store().get(ATTEMPTS, id)?.zip(self.prompt_store().get(QUEUED, id)?)
            && !self.has_arrived(&mut attempt).await?
        {
            let (host, record) = self.session_host(session).await?;
            let outcome = host.remote.last_answer(session).await.map_err(wording::call)?.outcome;
            if record.undo_pending || outcome.is_some_and(|outcome| outcome != Outcome::Finished) {
                return Ok(());
            }
            self.hand_over(&mut attempt, &host, record, message).await?;
        }
        self.dequeue(id)
    }
}

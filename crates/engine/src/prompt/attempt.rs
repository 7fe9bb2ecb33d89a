//! Sending once. Each step is written down before it is taken, so that a retry can tell how far it got.

use std::ops::ControlFlow;
use std::sync::Arc;

use loopbell_api::Prompt;
use loopbell_core::Input;
use loopbell_model::*;
use loopbell_opencode::prompting::{message_id, session_mark};
use loopbell_opencode::{CallError, now};
use loopbell_settings::problem;
use serde::{Deserialize, Serialize};
use tokio::sync::OwnedMutexGuard;

use super::hosts::is_lost;
use super::store::ATTEMPTS;
use super::worktree;
use crate::engine::Engine;
use crate::wording;

const LONGEST_ID: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cargo {
    Words,
    SlashCommand,
    ShellCommand,
}

/// The one try at an id that is under way.
pub struct Try {
    pub attempt: Attempt,
    pub is_retry: bool,
    _only_one: OwnedMutexGuard<()>,
}

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub id: String,
    pub(super) target: Target,
    /// Of all that it carries.
    digest: String,
    /// Names the session and the worktree that it makes.
    pub(super) mark: String,
    pub(super) worktree: String,
    pub session: Option<SessionId>,
    /// The message that is, or may be, with opencode, and whether it is a command.
    message: Option<(String, bool)>,
    pub sent_at: Millis,
    pub(super) delivered: bool,
    /// opencode would carry it out as often as it got it.
    #[serde(default)]
    runs: bool,
}

impl Attempt {
    fn of(prompt: &Prompt) -> Self {
        let mark = session_mark();
        Self {
            id: prompt.id.clone(),
            target: prompt.target.clone(),
            digest: digest(prompt),
            worktree: worktree::name(&prompt.text, &mark),
            mark,
            session: None,
            message: None,
            sent_at: 0,
            delivered: false,
            runs: false,
        }
    }
}

fn digest(prompt: &Prompt) -> String {
    let (quote, images) =
        (prompt.quote.iter().map(|quote| &quote.text), prompt.images.iter().map(|image| &image.base64));
    let mut hasher = blake3::Hasher::new();
    for part in [&prompt.text].into_iter().chain(quote).chain(&prompt.pastes).chain(images) {
        hasher.update(&part.len().to_le_bytes()).update(part.as_bytes());
    }
    hasher.finalize().to_hex().to_string()
}

impl Engine {
    /// Breaks with the session if an earlier try has got through.
    pub async fn take_up(self: &Arc<Self>, prompt: &mut Prompt) -> Result<ControlFlow<SessionId, Try>, Problem> {
        if !(1..=LONGEST_ID).contains(&prompt.id.len()) {
            return Err(problem!(Code::Usage, "prompt-bad-id", most = LONGEST_ID));
        }
        if let Target::QuickSession { directory }
        | Target::NewSession { directory }
        | Target::NewWorktree { directory } = &mut prompt.target
        {
            *directory = self.folder(directory)?;
        }
        let _only_one = self.prompts.lock(format!("prompt {}", prompt.id)).await;
        let mut earlier = self.prompt_store().get(ATTEMPTS, &prompt.id)?;
        if let Some(earlier) = &mut earlier
            && let Some(session) = earlier.session.clone()
            && (self.is_queued(&prompt.id) || self.has_arrived(earlier).await?)
        {
            let is_same_place = match (&prompt.target, &earlier.target) {
                (Target::Session { id }, _) => *id == session,
                (_, Target::Session { .. }) => true,
                (target, earlier) => target == earlier,
            };
            let is_same = is_same_place && earlier.digest == digest(prompt);
            return if is_same {
                Ok(ControlFlow::Break(session))
            } else {
                Err(problem!(Code::Usage, "prompt-id-used"))
            };
        }
        let earlier = earlier.filter(|earlier| {
            earlier.target == prompt.target
                || earlier.session.clone().is_some_and(|id| prompt.target == Target::Session { id })
        });
        let is_retry = earlier.is_some();
        let mut attempt = earlier.unwrap_or_else(|| Attempt::of(prompt));
        attempt.digest = digest(prompt);
        Ok(ControlFlow::Continue(Try { attempt, is_retry, _only_one }))
    }

    /// Whether an earlier try got through, even if its answer did not.
    pub(super) async fn has_arrived(self: &Arc<Self>, attempt: &mut Attempt) -> Result<bool, Problem> {
        if let (false, Some(session), Some((message, is_command))) =
            (attempt.delivered, &attempt.session, &attempt.message)
        {
            let remote = match self.look_up(session).await {
                Err(problem) if is_lost(&problem) => return Ok(false),
                found => found?.0,
            };
            let arrived = remote.has_message(session, message, is_command.then_some(attempt.sent_at)).await;
            attempt.delivered = arrived.map_err(wording::call)?;
            self.write_down(attempt)?;
        }
        Ok(attempt.delivered)
    }

    /// Gives the id for its message. A command that an earlier try may have left on its way is not sent after it.
    pub fn set_out(
        self: &Arc<Self>,
        attempt: &mut Attempt,
        session: &SessionId,
        cargo: Cargo,
    ) -> Result<String, Problem> {
        if attempt.runs && attempt.message.is_some() {
            return Err(problem!(Code::Settled, "prompt-command-doubtful"));
        }
        let id = attempt.message.take().map_or_else(message_id, |(id, _)| id);
        attempt.message = Some((id.clone(), cargo == Cargo::SlashCommand));
        (attempt.session, attempt.sent_at, attempt.runs) = (Some(session.clone()), now(), cargo != Cargo::Words);
        self.write_down(attempt)?;
        self.step(Input::Prompting(session.clone()));
        Ok(id)
    }

    /// Takes opencode's answer. What it has turned down may be sent again.
    pub fn conclude(&self, attempt: &mut Attempt, sent: Result<(), CallError>) -> Result<(), Problem> {
        if sent == Err(CallError::Unreachable) {
            return Err(problem!(Code::Failed, "prompt-unconfirmed"));
        }
        (attempt.delivered, attempt.runs) = (sent.is_ok(), false);
        // A retry would find out whether it has arrived, so this is no failure.
        let _ = self.write_down(attempt);
        sent.map_err(wording::call)
    }

    pub(super) fn write_down(&self, attempt: &Attempt) -> Result<(), Problem> {
        self.prompt_store().put(ATTEMPTS, &attempt.id, attempt)
    }
}

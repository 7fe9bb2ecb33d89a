//! What the user does to a conversation beside prompting it. It goes only to the process that runs the session.

use std::ops::ControlFlow;
use std::sync::Arc;

use loopbell_api::{Prompt, PromptDelivery};
use loopbell_model::*;
use loopbell_opencode::chat::{Chat, Extent, Mirror};
use loopbell_opencode::now;
use loopbell_opencode::prompting::{Responder, SessionRecord};
use loopbell_settings::problem;

use super::{Fork, PAGE, message_named, taken_up_at};
use crate::engine::Engine;
use crate::prompt::attempt::Cargo;
use crate::prompt::store::{FORKS, KNOWN};
use crate::wording;

/// Linux passes no longer argument to a shell.
const LONGEST_COMMAND: usize = 120 << 10;

impl Engine {
    pub(super) async fn run_shell(
        self: &Arc<Self>,
        id: String,
        target: Target,
        command: &str,
    ) -> Result<SessionId, Problem> {
        if command.trim().is_empty() || command.len() > LONGEST_COMMAND {
            return Err(problem!(Code::Usage, "chat-bad-command", kib = LONGEST_COMMAND >> 10));
        }
        if matches!(target, Target::NewWorktree { .. }) {
            return Err(problem!(Code::Usage, "chat-shell-in-worktree"));
        }
        let (quote, pastes, images, agent, model, drop_undo) = Default::default();
        let (text, delivery) = (format!("!{command}"), PromptDelivery::Steer);
        let mut typed = Prompt { id, target, text, quote, pastes, images, agent, model, delivery, drop_undo };
        let mut this = match self.take_up(&mut typed).await? {
            ControlFlow::Break(session) => return Ok(session),
            ControlFlow::Continue(this) => this,
        };
        let (host, record, _) = self.session_for(&mut this.attempt, &Responder::default(), this.is_retry).await?;
        let chat = self.chat_through(host.remote, record);
        if !chat.can_run_shell() {
            return Err(problem!(Code::Refused, "chat-out-of-reach"));
        }
        self.require_readiness(&chat)?;
        let message = self.set_out(&mut this.attempt, &chat.record.id, Cargo::ShellCommand)?;
        self.show_in(host.terminal.as_ref(), &chat.record.id);
        let sent = chat.run_shell(&message, command, self.responder_of(&chat.record)).await;
        self.conclude(&mut this.attempt, sent)?;
        Ok(chat.record.id)
    }

    pub(super) async fn compact_chat(self: &Arc<Self>, id: &SessionId) -> Result<(), Problem> {
        let chat = self.own_chat(id).await?;
        self.require_readiness(&chat)?;
        let mut mirror = Mirror::default();
        mirror.reset(self.page(&chat, None, PAGE).await?);
        let last = mirror.context().0.and_then(|model| {
            let (provider, model) = model.split_once('/')?;
            Some(ModelChoice { provider: provider.into(), model: model.into(), variant: None })
        });
        let model = self.responder_of(&chat.record).model.or(last);
        chat.compact(&model.ok_or_else(|| problem!(Code::Refused, "chat-nothing-to-compact"))?)
            .await
            .map_err(wording::call)
    }

    pub(super) async fn unqueue(self: &Arc<Self>, session: &SessionId, id: &str) -> Result<ReturnedPrompt, Problem> {
        if let Some(prompt) = self.take_back_queued(session, id).await? {
            return Ok(self.as_typed(prompt, self.recollect(session).as_ref()));
        }
        let chat = self.read_chat(session).await?;
        let taken = chat.unqueue(id).await.map_err(wording::call)?;
        self.stir_chats();
        let prompt = taken.ok_or_else(|| problem!(Code::Settled, "chat-not-queued"))?;
        Ok(self.as_typed(prompt, Some(&chat.record)))
    }

    /// Without the standing instructions, which sending adds again.
    pub(super) fn as_typed(&self, mut prompt: ReturnedPrompt, session: Option<&SessionRecord>) -> ReturnedPrompt {
        let added = self.instructions(&Vec::from_iter(session.map(|session| &*session.directory)));
        for text in [&mut prompt.text, &mut prompt.paste] {
            if let Some(typed) = text.strip_suffix(&added).filter(|_| !added.is_empty()) {
                text.truncate(typed.trim_end().len());
            }
        }
        prompt
    }

    pub(super) async fn fork_chat(
        self: &Arc<Self>,
        id: &SessionId,
        before: Option<MessageId>,
    ) -> Result<SessionId, Problem> {
        let chat = self.chat_to_fork(id).await?;
        let Some(before) = before else { return self.fork(&chat, None, now()).await };
        let before = message_named(&chat, &before, Extent::Brief).await?.id;
        self.fork(&chat, Some(&before), taken_up_at(&chat, &before).await?).await
    }

    pub(super) async fn chat_to_fork(self: &Arc<Self>, id: &SessionId) -> Result<Chat, Problem> {
        Some(self.own_chat(id).await?)
            .filter(Chat::can_fork)
            .ok_or_else(|| problem!(Code::Refused, "chat-out-of-reach"))
    }

    pub(super) async fn fork(
        self: &Arc<Self>,
        chat: &Chat,
        before: Option<&MessageId>,
        until: Millis,
    ) -> Result<SessionId, Problem> {
        let fork = chat.fork(before).await.map_err(wording::call)?;
        // It is there now, so nothing from here on is a failure.
        let source = Fork { of: chat.record.id.clone(), until };
        let _ = self.prompt_store().put(FORKS, fork.id.as_ref(), &source);
        let _ = self.prompt_store().put(KNOWN, fork.id.as_ref(), &fork);
        // opencode 1 would go on with its default agent, and a plan would turn into a build.
        let kept = self.responder_of(&chat.record).unlike(&fork.responder);
        if kept != Default::default() {
            let _ = self.switch_responder(&fork.id, kept).await;
        }
        Ok(fork.id)
    }

    pub(super) fn require_rest(&self, session: &SessionId) -> Result<(), Problem> {
        if self.is_in_turn(session) { Err(problem!(Code::Refused, "chat-busy")) } else { Ok(()) }
    }

    /// A new message would make a pending undo permanent, and only opencode 2 takes these in mid-turn.
    fn require_readiness(&self, chat: &Chat) -> Result<(), Problem> {
        if chat.record.undo_pending {
            return Err(problem!(Code::Refused, "chat-undo-pending"));
        }
        if chat.remote.has_inbox() { Ok(()) } else { self.require_rest(&chat.record.id) }
    }
}

//! Sends a prompt: to which session, with what in it, and when.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use loopbell_api::{Prompt, PromptDelivery};
use loopbell_core::{Input, Refusal};
use loopbell_model::*;
use loopbell_opencode::prompting::{Message, Responder, SessionRecord, SlashCommand};
use loopbell_opencode::{Remote, now};
use loopbell_settings::problem;

use super::attempt::{Attempt, Cargo};
use super::compose::{self, block, paragraphs};
use super::hosts::{Host, is_lost};
use super::responder::checked;
use super::store::{HISTORY, KNOWN, PROJECTS, QUICK, SWITCHES};
use crate::engine::Engine;
use crate::wording::{self, shown};

/// A longer prompt is not kept in the history.
const LONGEST_REMEMBERED: usize = 16 << 10;

impl Engine {
    pub(super) async fn send_prompt(self: &Arc<Self>, mut prompt: Prompt) -> Result<SessionId, Problem> {
        compose::check(&prompt)?;
        let mut this = match self.take_up(&mut prompt).await? {
            ControlFlow::Break(session) => return Ok(session),
            ControlFlow::Continue(this) => this,
        };
        let session = match &prompt.delivery {
            PromptDelivery::Reject { ask } => self.reject_with(ask, &prompt, &mut this.attempt).await?,
            _ => self.send_or_queue(&prompt, &mut this.attempt, this.is_retry).await?,
        };
        self.remember_prompt(&prompt.text);
        Ok(session)
    }

    pub fn remember_prompt(&self, text: &str) {
        if (1..=LONGEST_REMEMBERED).contains(&text.trim().len()) {
            let _ = self.prompt_store().put(HISTORY, &blake3::hash(text.as_bytes()).to_hex(), &text.to_owned());
        }
    }

    async fn send_or_queue(
        self: &Arc<Self>,
        prompt: &Prompt,
        attempt: &mut Attempt,
        is_retry: bool,
    ) -> Result<SessionId, Problem> {
        let wanted = Responder { agent: prompt.agent.clone(), model: prompt.model.clone() };
        // A turn that began now would put the reload off, and edit under the old rules.
        self.until_reloaded(|core| core.is_reloading_for(&attempt.target)).await;
        let (host, session, is_new) = self.session_for(attempt, &wanted, is_retry).await?;
        attempt.session = Some(session.id.clone());
        self.until_stopped(&session.id).await;
        if session.undo_pending && !prompt.drop_undo {
            return Err(problem!(Code::Refused, "prompt-undo-pending"));
        }
        let change = if is_new { Responder::default() } else { wanted.unlike(&self.responder_of(&session)) };
        let responder = checked(&host.remote, &session.directory, change).await?;
        let message = Message { responder, ..self.message(prompt, &host.remote, &session).await? };
        // opencode 2 would switch the agent at once, under the turn that still runs.
        let can_queue = host.remote.has_inbox() && message.responder == Responder::default();
        if message.after_turn && !can_queue && self.is_in_turn(&session.id) {
            self.write_down(attempt)?;
            self.enqueue(&attempt.id, &session.id, &message)?;
        } else {
            self.hand_over(attempt, &host, session.clone(), message).await?;
        }
        Ok(session.id)
    }

    /// With it comes whether it was made just now.
    pub async fn session_for(
        self: &Arc<Self>,
        attempt: &mut Attempt,
        wanted: &Responder,
        is_retry: bool,
    ) -> Result<(Host, SessionRecord, bool), Problem> {
        let (project, is_quick) = match attempt.target.clone() {
            Target::Session { id } => {
                return self.session_host(&id).await.map(|(host, session)| (host, session, false));
            }
            Target::QuickSession { directory } => (directory, true),
            Target::NewSession { directory } | Target::NewWorktree { directory } => (directory, false),
        };
        let _only_one =
            if is_quick { Some(self.prompts.lock(format!("quick {}", shown(&project))).await) } else { None };
        if let Some(id) = attempt.session.clone().or_else(|| self.quick_session(&project).filter(|_| is_quick)) {
            match self.session_host(&id).await {
                Err(problem) if is_lost(&problem) => {}
                found => return found.map(|(host, session)| (host, session, false)),
            }
        }
        self.write_down(attempt)?;
        let directory = if let Target::NewWorktree { .. } = attempt.target {
            // Whatever can be refused is refused before there is a worktree to leave behind.
            checked(&self.host(&project, None).await?.remote, &project, wanted.clone().or(self.default_responder()))
                .await?;
            self.make_worktree(&project, &attempt.worktree).await?
        } else {
            project.clone()
        };
        let (host, session) = self.create_session(&directory, wanted.clone(), &attempt.mark, is_retry).await?;
        attempt.session = Some(session.id.clone());
        self.write_down(attempt)?;
        if is_quick {
            self.prompt_store().put(QUICK, &project.to_string_lossy(), &session.id)?;
        }
        Ok((host, session, !is_retry))
    }

    pub async fn create_session(
        self: &Arc<Self>,
        directory: &Path,
        wanted: Responder,
        mark: &str,
        is_retry: bool,
    ) -> Result<(Host, SessionRecord), Problem> {
        let host = self.host(directory, None).await?;
        let responder = checked(&host.remote, directory, wanted.or(self.default_responder())).await?;
        let made = host.remote.create_session(directory, &responder, mark, is_retry).await;
        let mut session = made.map_err(wording::call)?;
        session.responder = session.responder.or(responder);
        self.remember_use(&session)?;
        Ok((host, session))
    }

    async fn message(&self, prompt: &Prompt, remote: &Remote, session: &SessionRecord) -> Result<Message, Problem> {
        let (mut typed, mut command) = (prompt.text.clone(), None);
        if let Some((name, rest)) = compose::slash(&prompt.text) {
            let commands = remote.commands(&session.directory).await.map_err(wording::call)?;

            if commands.iter().any(|command| command.name == name) {
                (typed, command) = (String::new(), Some(SlashCommand { name: name.into(), arguments: rest.into() }));
            } else {
                typed = self.with_snippet(&prompt.text);
            }
        }
        let (named, mut agents) = (Vec::from_iter(compose::named(&typed).map(compose::unpunctuated)), Vec::new());
        if !named.is_empty() {
            let offered = remote.subagents(&session.directory).await.map_err(wording::call)?;
            agents.extend(offered.into_iter().map(|agent| agent.name).filter(|name| named.contains(&name.as_str())));
        }
        Ok(Message {
            agents,
            files: compose::mentions(if command.is_some() { &prompt.text } else { &typed }, &session.directory),
            text: self.whole_text(&typed, prompt, &session.directory),
            command,
            images: prompt.images.clone(),
            responder: Responder::default(),
            after_turn: prompt.delivery == PromptDelivery::Queue,
        })
    }

    /// The text, with a `/snippet` at its start written out.
    fn with_snippet(&self, text: &str) -> String {
        let snippets = &self.lock().settings.prompt.snippets;
        let named = compose::slash(text)
            .and_then(|(name, rest)| Some((snippets.get(name).filter(|text| !text.is_empty())?, rest)));
        named.map_or_else(|| text.to_owned(), |(snippet, rest)| paragraphs([&**snippet, rest]))
    }

    fn whole_text(&self, typed: &str, prompt: &Prompt, directory: &Path) -> String {
        let project = if let Target::NewWorktree { directory } = &prompt.target { directory } else { directory };
        let quote = prompt.quote.iter().filter(|quote| quote.origin.is_some() || !quote.text.is_empty()).map(|quote| {
            let origin = quote.origin.clone().or_else(|| self.origin_of(directory, &quote.text));
            block(&quote.text, origin.as_ref(), &[directory, project])
        });
        let blocks: Vec<_> = quote.chain(prompt.pastes.iter().map(|paste| block(paste, None, &[]))).collect();
        let instructions = self.instructions(&[directory, project]);
        paragraphs([typed].into_iter().chain(blocks.iter().map(String::as_str)).chain([&*instructions]))
    }

    pub(super) async fn hand_over(
        self: &Arc<Self>,
        attempt: &mut Attempt,
        host: &Host,
        mut session: SessionRecord,
        mut message: Message,
    ) -> Result<(), Problem> {
        message.responder = message.responder.or(self.responder_of(&session));
        let cargo = if message.command.is_some() { Cargo::SlashCommand } else { Cargo::Words };
        let id = self.set_out(attempt, &session.id, cargo)?;
        self.show_in(host.terminal.as_ref(), &session.id);
        let sent = host.remote.send(&session, &id, &message).await;
        self.conclude(attempt, sent)?;
        (session.responder, session.used_at, session.undo_pending) = (message.responder, attempt.sent_at, false);
        // It has arrived, so nothing from here on is a failure.
        let _ = self.prompt_store().remove(SWITCHES, session.id.as_ref());
        let _ = self.remember_use(&session);
        self.note_sent(&session.id, attempt.sent_at);
        Ok(())
    }

    async fn reject_with(
        self: &Arc<Self>,
        ask: &AskId,
        prompt: &Prompt,
        attempt: &mut Attempt,
    ) -> Result<SessionId, Problem> {
        let ask = self.lock().core.find_ask(ask.as_ref()).map_err(wording::refusal)?;
        let session = ask.session.ok_or_else(|| wording::refusal(Refusal::NeedsBridge))?;
        let meant = match &prompt.target {
            Target::Session { id } => Some(self.lock().core.root_of(id.clone())),
            Target::QuickSession { directory } => self.quick_session(directory),
            Target::NewSession { .. } | Target::NewWorktree { .. } => None,
        };
        if meant.as_ref() != Some(&session) {
            return Err(problem!(Code::Refused, "prompt-ask-elsewhere"));
        }
        let wanted = Responder { agent: prompt.agent.clone(), model: prompt.model.clone() };
        if wanted != Responder::default() {
            self.switch_responder(&session, wanted).await?;
        }
        let message = self.whole_text(&self.with_snippet(&prompt.text), prompt, &ask.directory.unwrap_or_default());
        let answer = Answer::Reject { feedback: Feedback { message, ..Feedback::default() } };
        (attempt.session, attempt.sent_at) = (Some(session.clone()), now());
        self.step(Input::Prompting(session.clone()));
        // An ask is settled only once, so this needs no note beforehand.
        self.request(|ticket| Input::Chose(ticket, ask.id, answer)).await?;
        attempt.delivered = true;
        let _ = self.write_down(attempt);
        Ok(session)
    }

    fn remember_use(&self, session: &SessionRecord) -> Result<(), Problem> {
        self.prompt_store().put(KNOWN, session.id.as_ref(), session)?;
        self.prompt_store().put(PROJECTS, &session.directory.to_string_lossy(), &session.directory)
    }
}

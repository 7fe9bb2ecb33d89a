//! Sends a prompt once. Each step is written down before it is taken, so that a retry can tell how far it got.

use std::path::Path;
use std::sync::Arc;

use loopbell_api::{Prompt, PromptDelivery};
use loopbell_core::{Input, Refusal};
use loopbell_model::*;
use loopbell_opencode::prompting::{Message, Responder, SessionRecord, SlashCommand, message_id, session_mark};
use loopbell_opencode::{CallError, Remote, now};
use loopbell_settings::problem;
use serde::{Deserialize, Serialize};

use super::compose::{self, block, paragraphs};
use super::hosts::{Host, is_lost};
use super::responder::checked;
use super::store::{ATTEMPTS, HISTORY, KNOWN, PROJECTS, QUICK, SWITCHES};
use super::worktree;
use crate::engine::Engine;
use crate::wording::{self, shown};

/// A longer prompt is not kept in the history.
const LONGEST_REMEMBERED: usize = 16 << 10;
const LONGEST_ID: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub id: String,
    target: Target,
    /// Of all that it carries.
    digest: String,
    /// Names the session and the worktree that it makes.
    mark: String,
    worktree: String,
    pub session: Option<SessionId>,
    /// The message that is, or may be, with opencode, and whether it is a command.
    message: Option<(String, bool)>,
    pub sent_at: Millis,
    delivered: bool,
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
    pub(super) async fn send_prompt(self: &Arc<Self>, mut prompt: Prompt) -> Result<SessionId, Problem> {
        compose::check(&prompt)?;
        if !(1..=LONGEST_ID).contains(&prompt.id.len()) {
            return Err(problem!(Code::Usage, "prompt-bad-id", most = LONGEST_ID));
        }
        if let Target::QuickSession { directory }
        | Target::NewSession { directory }
        | Target::NewWorktree { directory } = &mut prompt.target
        {
            *directory = self.folder(directory)?;
        }
        let _only_try = self.prompts.lock(format!("prompt {}", prompt.id)).await;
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
            let is_same = is_same_place && earlier.digest == digest(&prompt);
            return if is_same { Ok(session) } else { Err(problem!(Code::Usage, "prompt-id-used")) };
        }
        let earlier = earlier.filter(|earlier| {
            earlier.target == prompt.target
                || earlier.session.clone().is_some_and(|id| prompt.target == Target::Session { id })
        });
        let is_retry = earlier.is_some();
        let mut attempt = earlier.unwrap_or_else(|| Attempt::of(&prompt));
        attempt.digest = digest(&prompt);

        let session = match &prompt.delivery {
            PromptDelivery::Reject { ask } => self.reject_with(ask, &prompt, &mut attempt).await?,
            _ => self.send_or_queue(&prompt, &mut attempt, is_retry).await?,
        };
        if (1..=LONGEST_REMEMBERED).contains(&prompt.text.trim().len()) {
            let _ = self.prompt_store().put(HISTORY, &blake3::hash(prompt.text.as_bytes()).to_hex(), &prompt.text);
        }
        Ok(session)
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

    async fn send_or_queue(
        self: &Arc<Self>,
        prompt: &Prompt,
        attempt: &mut Attempt,
        is_retry: bool,
    ) -> Result<SessionId, Problem> {
        let wanted = Responder { agent: prompt.agent.clone(), model: prompt.model.clone() };
        let (host, session, is_new) = self.session_for(attempt, &wanted, is_retry).await?;
        attempt.session = Some(session.id.clone());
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
    async fn session_for(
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
        let id = attempt.message.take().map_or_else(message_id, |(id, _)| id);
        (attempt.message, attempt.sent_at) = (Some((id.clone(), message.command.is_some())), now());
        self.write_down(attempt)?;
        self.step(Input::Prompting(session.id.clone()));
        self.show_in(host.terminal.as_ref(), &session.id);
        match host.remote.send(&session, &id, &message).await {
            Err(CallError::Unreachable) => return Err(problem!(Code::Failed, "prompt-unconfirmed")),
            sent => sent.map_err(wording::call)?,
        }
        attempt.delivered = true;
        (session.responder, session.used_at, session.undo_pending) = (message.responder, attempt.sent_at, false);
        // It has arrived, and a retry would find that out, so nothing from here on is a failure.
        let _ = self.write_down(attempt);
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

    fn write_down(&self, attempt: &Attempt) -> Result<(), Problem> {
        self.prompt_store().put(ATTEMPTS, &attempt.id, attempt)
    }

    fn remember_use(&self, session: &SessionRecord) -> Result<(), Problem> {
        self.prompt_store().put(KNOWN, session.id.as_ref(), session)?;
        self.prompt_store().put(PROJECTS, &session.directory.to_string_lossy(), &session.directory)
    }
}

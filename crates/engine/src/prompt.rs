//! Sends a prompt, with its quoted text, to a session.

use std::path::Path;

use loopbell_api::{MAX_PROMPT, PromptReply, PromptRequest, Quote, Reply};
use loopbell_model::*;
use loopbell_opencode::CallError;
use loopbell_settings::problem;

use crate::engine::Engine;
use crate::wording;

#[derive(Default)]
pub struct Prompts {}

impl Engine {
    /// Runs beside the daemon for as long as it lives.
    pub async fn tend_prompts(self: std::sync::Arc<Self>) {}

    /// The daemon is stopping.
    pub async fn finish_prompts(&self) {
        let _ = &self.prompts;
    }

    pub async fn serve_prompt(self: &std::sync::Arc<Self>, request: PromptRequest) -> Result<Reply, Problem> {
        match request {
            PromptRequest::Resolve { directory, session, new } => {
                let target = self.lock().core.resolve(directory.as_deref(), session.as_ref(), new);
                Ok(Reply::Prompt(PromptReply::Target { target: target.map_err(wording::refusal)? }))
            }
            PromptRequest::Prompt(prompt) => self.prompt(prompt.target, prompt.text, prompt.quote).await,
            PromptRequest::LastMessage { session } => {
                Ok(Reply::Text { text: self.lock().core.last_message(&session).unwrap_or_default().to_owned() })
            }
            PromptRequest::Abort { session } => {
                let owner = self.lock().core.route(&session).map_err(wording::refusal)?;
                self.remote(&owner)?.act(Action::Abort { session }).await.map_err(wording::call)?;
                Ok(Reply::Done)
            }
            _ => Ok(Reply::Done),
        }
    }

    async fn prompt(
        self: &std::sync::Arc<Self>,
        target: Target,
        text: String,
        quote: Option<Quote>,
    ) -> Result<Reply, Problem> {
        if text.len() + quote.as_ref().map_or(0, |quote| quote.text.len()) > MAX_PROMPT {
            return Err(problem!(Code::Refused, "prompt-too-long", mib = MAX_PROMPT >> 20));
        }
        let text = compose(text, quote);
        if text.trim().is_empty() {
            return Err(problem!(Code::Usage, "prompt-empty"));
        }
        let (owner, session) = match target {
            Target::Session { id } => (self.lock().core.prompt_route(&id).map_err(wording::refusal)?, id),
            Target::NewSession { directory }
            | Target::QuickSession { directory }
            | Target::NewWorktree { directory } => self.new_session(&directory).await?,
        };
        self.step(loopbell_core::Input::Prompting(session.clone()));
        let action = Action::Prompt { session: session.clone(), text };
        self.remote(&owner)?.act(action).await.map_err(wording::call)?;
        Ok(Reply::Prompt(PromptReply::Sent { session }))
    }

    async fn new_session(&self, directory: &Path) -> Result<(OwnerId, SessionId), Problem> {
        let (owner, terminal) = self.lock().core.new_session_route(directory).map_err(wording::refusal)?;
        let created = self.remote(&owner)?.act(Action::Create { directory: directory.to_owned() }).await;
        let session = created.and_then(|id| id.ok_or(CallError::NotFound)).map_err(wording::call)?;
        if let Some(Ok(terminal)) = terminal.map(|terminal| self.remote(&terminal)) {
            // The prompt does not depend on the terminal following it.
            let show = Action::Show { session: session.clone() };
            tokio::spawn(async move { terminal.act(show).await });
        }
        Ok((owner, session))
    }
}

fn compose(text: String, quote: Option<Quote>) -> String {
    let Some(Quote { text: quoted, origin }) = quote else { return text };
    let longest_run = quoted.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let header = origin.map(|origin| format!("File: {}\n", origin.path.display())).unwrap_or_default();
    let newline = if quoted.ends_with('\n') { "" } else { "\n" };
    let gap = if text.is_empty() { "" } else { "\n\n" };
    format!("{text}{gap}{header}{fence}\n{quoted}{newline}{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_cannot_close_its_own_fence() {
        let quote = Quote { text: "a\n````\nb".into(), origin: Some("x.md:1-3".into()) };
        assert_eq!(compose("Fix".into(), Some(quote)), "Fix\n\nFile: x.md:1-3\n`````\na\n````\nb\n`````");
    }
}

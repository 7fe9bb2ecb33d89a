//! What can be done to a conversation, beside prompting it.

use base64::prelude::{BASE64_STANDARD, Engine};
use loopbell_model::*;
use serde_json::{Value, json};

use super::{Chat, Extent, Reading};
use crate::dialect::prompting::{BESIDE_COMMAND, Responder, SessionRecord};
use crate::dialect::{Remote, escaped, items};
use crate::transport::Transport;
use crate::{CallError, Dialect};

impl Remote {
    /// opencode 2's plugins can neither fork, run a command, nor read past the last compaction.
    pub fn is_limited(&self) -> bool {
        self.dialect == Dialect::V2 && matches!(self.transport, Transport::Bridge(_))
    }

    /// Whether both go through one connection of the bridge.
    pub fn shares_link_with(&self, other: &Self) -> bool {
        matches!((&self.transport, &other.transport), (Transport::Bridge(a), Transport::Bridge(b)) if a.same_channel(b))
    }
}

impl Chat {
    pub fn can_fork(&self) -> bool {
        !self.store().is_limited() || self.terminal.is_some()
    }

    pub fn can_run_shell(&self) -> bool {
        !self.remote.is_limited() || self.terminal.is_some()
    }

    pub async fn rename(&self, title: &str) -> Result<(), CallError> {
        self.remote.transport.patch(&self.path(""), json!({ "title": title })).await.map(drop)
    }

    pub async fn delete(&self) -> Result<(), CallError> {
        self.remote.transport.delete(&self.path("")).await.map(drop)
    }

    /// It touches no file. On opencode 1, the fork is in the folder that [`Self::remote`] serves.
    pub async fn fork(&self, before: Option<&MessageId>) -> Result<SessionRecord, CallError> {
        let mut body = json!({});
        before.iter().for_each(|message| body[self.remote.pick("messageID", "before")] = json!(message));
        let mut made = self.store().transport.post(&self.path("/fork"), body).await?;
        self.remote.record(&self.unwrapped(&mut made)).ok_or(CallError::NotFound)
    }

    /// `None` if the agent has read it.
    pub async fn unqueue(&self, id: &str) -> Result<Option<ReturnedPrompt>, CallError> {
        let Some(item) = self.waiting().await.into_iter().find(|item| item["id"] == id) else { return Ok(None) };
        self.store().transport.delete(&self.path(&format!("/inbox/{}", escaped(id)))).await?;
        let id = MessageId(id.to_owned());
        if self.message(&id, Extent::Brief).await.is_ok() {
            return Ok(None);
        }
        let reading =
            Reading { dialect: self.remote.dialect, directory: &self.record.directory, extent: Extent::Whole };
        let is_pasted = |file: &&Value| file["name"] == BESIDE_COMMAND && file["source"]["uri"].is_null();
        let pasted = items(&item["payload"]["files"]).iter().find(is_pasted);
        let paste =
            pasted.and_then(|file| String::from_utf8(BASE64_STANDARD.decode(file["data"].as_str()?).ok()?).ok());
        Ok(Some(ReturnedPrompt {
            paste: paste.unwrap_or_default(),
            ..reading.prompt(&id, &item["payload"]).into_iter().collect()
        }))
    }

    /// opencode 1 has to be told the model.
    pub async fn compact(&self, model: &ModelChoice) -> Result<(), CallError> {
        if self.remote.dialect == Dialect::V2 {
            return self.remote.transport.post(&self.path("/compact"), json!({})).await.map(drop);
        }
        self.begin("/summarize", json!({ "providerID": model.provider, "modelID": model.model })).await
    }

    /// `id` names its message, but opencode runs a command again under the same id. opencode 1 files the command under
    /// an agent and a model, and the session keeps those.
    pub async fn run_shell(&self, id: &str, command: &str, responder: Responder) -> Result<(), CallError> {
        let Responder { agent, model } = responder;
        let mut body = json!({ self.remote.pick("messageID", "id"): id, "command": command });
        if self.remote.dialect == Dialect::V1 {
            let agents = if agent.is_none() { self.remote.agents(&self.record.directory).await? } else { Vec::new() };
            body["agent"] = json!(agent.or_else(|| agents.into_iter().next().map(|first| first.name)));
            model
                .iter()
                .for_each(|model| body["model"] = json!({ "providerID": model.provider, "modelID": model.model }));
        }
        self.begin("/shell", body).await
    }

    /// The call answers only once its work is over, so the work counts as begun when a new message is there.
    async fn begin(&self, action: &str, body: Value) -> Result<(), CallError> {
        let before = &self.newest().await?;
        let has_begun = || async move { self.newest().await.map(|newest| newest != *before) };
        self.owner().transport.begin(self.path(action), body, has_begun).await
    }

    async fn newest(&self) -> Result<Option<MessageId>, CallError> {
        Ok(self.page(None, 1, Extent::Brief).await?.entries.pop().map(|last| last.id))
    }
}

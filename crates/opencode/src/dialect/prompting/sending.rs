//! Hands a message to a session, in a way that can be tried again.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use loopbell_model::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Responder, SessionRecord};
use crate::Dialect;
use crate::dialect::{Remote, items};
use crate::transport::CallError;

/// opencode 2 takes no text beside a command, so that goes as a file of this name.
pub const BESIDE_COMMAND: &str = "context.md";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// With a command, this goes beside it. opencode would run any shell code in a command's arguments.
    pub text: String,
    pub command: Option<SlashCommand>,
    /// Absolute.
    pub files: Vec<PathBuf>,
    pub images: Vec<Image>,
    /// The subagents that it names.
    #[serde(default)]
    pub agents: Vec<String>,
    /// What is to change from now on.
    pub responder: Responder,
    /// Counts only with [`Remote::has_inbox`].
    pub after_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlashCommand {
    pub name: String,
    pub arguments: String,
}

struct Attachment {
    name: String,
    mime: String,
    url: String,
}

impl Message {
    fn attachments(&self) -> impl Iterator<Item = Attachment> {
        let file = |path: &PathBuf| {
            let name = Path::new(path.file_name()?).display().to_string();
            Some(Attachment { name, mime: "text/plain".into(), url: reqwest::Url::from_file_path(path).ok()?.into() })
        };
        let images = self.images.iter().zip(1..).map(|(Image { mime, base64, name }, number)| Attachment {
            name: name.as_ref().map_or_else(|| mime.replace('/', &format!("-{number}.")), |name| one_line(name, 200)),
            mime: mime.clone(),
            url: format!("data:{mime};base64,{base64}"),
        });
        self.files.iter().filter_map(file).chain(images)
    }
}

impl Remote {
    /// `id` is from [`message_id`](super::message_id). After [`CallError::Unreachable`], ask [`Remote::has_message`] before trying again.
    pub async fn send(&self, session: &SessionRecord, id: &str, message: &Message) -> Result<(), CallError> {
        match self.dialect {
            Dialect::V1 => self.send_v1(session, id, message).await,
            Dialect::V2 => self.send_v2(session, id, message).await,
        }
    }

    /// Whether the message has arrived. For a command, give the time at which it was sent.
    pub async fn has_message(
        &self,
        session: &SessionId,
        id: &str,
        command_sent_at: Option<Millis>,
    ) -> Result<bool, CallError> {
        let path = self.path_of(session);
        match self.transport.get(&format!("{path}/message/{id}")).await {
            Err(CallError::NotFound) if self.dialect == Dialect::V2 => {}
            Err(CallError::NotFound) => return Ok(false),
            found => return found.map(|_| true),
        }
        let waiting = self.read(&format!("{path}/inbox")).await.unwrap_or_default();
        if let Some(sent_at) = command_sent_at {
            // opencode 2 takes no id for a command, so any message since then is taken to be its own.
            let prompts = self.read(&format!("{path}/message?type=user&limit=1")).await?;
            let mut all = items(&waiting).iter().chain(items(&prompts));
            return Ok(all.any(|item| item["time"]["created"].as_u64() >= Some(sent_at)));
        }
        Ok(items(&waiting).iter().any(|item| item["id"] == id))
    }

    /// A message that names no agent or model would turn a plan session into a build session.
    async fn send_v1(&self, session: &SessionRecord, id: &str, message: &Message) -> Result<(), CallError> {
        let Responder { agent, model } = message.responder.clone().or(session.responder.clone());
        let mut common = json!({ "messageID": id });
        agent.iter().for_each(|agent| common["agent"] = json!(agent));
        model.iter().flat_map(|model| &model.variant).for_each(|variant| common["variant"] = json!(variant));

        let text = Some(json!({ "type": "text", "text": message.text })).filter(|_| !message.text.is_empty());
        let files = message.attachments().map(
            |Attachment { name, mime, url }| json!({ "type": "file", "filename": name, "mime": mime, "url": url }),
        );
        let agents = message.agents.iter().map(|name| json!({ "type": "agent", "name": name }));
        let mut parts: Vec<_> = text.into_iter().chain(files).chain(agents).collect();
        // With the same ids, a repeat that overtakes the first try overwrites it.
        (0..).zip(&mut parts).for_each(|(place, part)| part["id"] = format!("prt{}{place:03}", &id[3..]).into());
        let has_parts = !parts.is_empty();
        let mut prompt = common.clone();
        prompt["parts"] = parts.into();
        model
            .iter()
            .for_each(|model| prompt["model"] = json!({ "providerID": model.provider, "modelID": model.model }));

        let path = self.path_of(&session.id);
        let Some(SlashCommand { name, arguments }) = &message.command else {
            return self.transport.post(&format!("{path}/prompt_async"), prompt).await.map(drop);
        };
        if has_parts {
            // A command that runs as a subtask drops its parts, so they are a message of their own, sorted before it.
            prompt["messageID"] = id[..id.len() - 1].into();
            prompt["noReply"] = true.into();
            self.transport.post(&format!("{path}/message"), prompt).await?;
        }
        (common["command"], common["arguments"]) = (json!(name), json!(arguments));
        model.iter().for_each(|model| common["model"] = format!("{}/{}", model.provider, model.model).into());
        self.start_command_v1(&session.id, id, common).await
    }

    /// The call answers only when the turn is over, so the command counts as taken once its message is there.
    async fn start_command_v1(&self, session: &SessionId, id: &str, body: Value) -> Result<(), CallError> {
        let path = format!("{}/command", self.path_of(session));
        self.transport.begin(path, body, || self.has_message(session, id, None)).await
    }

    async fn send_v2(&self, session: &SessionRecord, id: &str, message: &Message) -> Result<(), CallError> {
        self.switch(&session.id, &message.responder.clone().unlike(&session.responder)).await?;
        let mut files: Vec<_> =
            message.attachments().map(|Attachment { name, url, .. }| json!({ "uri": url, "name": name })).collect();
        let mut body = json!({ "delivery": if message.after_turn { "queue" } else { "steer" } });
        let action = if let Some(SlashCommand { name, arguments }) = &message.command
            && self.commands_and_skills(&session.directory).await?[1].iter().any(|skill| skill.name == *name)
        {
            let text = format!("/{name} {arguments}\n\n{}", message.text);
            (body["id"], body["text"], body["skills"]) = (json!(id), json!(text.trim_end()), json!([{ "id": name }]));
            "prompt"
        } else if let Some(SlashCommand { name, arguments }) = &message.command {
            if !message.text.is_empty() {
                let url = format!("data:text/plain;base64,{}", BASE64_STANDARD.encode(&message.text));
                files.push(json!({ "uri": url, "name": BESIDE_COMMAND }));
            }
            (body["name"], body["text"]) = (json!(name), json!(arguments));
            "command"
        } else {
            (body["id"], body["text"]) = (json!(id), json!(message.text));
            "prompt"
        };
        if !message.agents.is_empty() {
            body["agents"] = message.agents.iter().map(|name| json!({ "name": name })).collect();
        }
        // An empty list is how a one-off run is recognised.
        if !files.is_empty() {
            body["files"] = files.into();
        }
        self.transport.post(&format!("{}/{action}", self.path_of(&session.id)), body).await.map(drop)
    }
}

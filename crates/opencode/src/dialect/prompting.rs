//! Sending prompts, and reading what a prompt can choose from. Only the fields named here are taken from opencode's
//! replies, since its lists of models hold provider keys.

mod offers;
mod sending;

use std::path::{Path, PathBuf};

use loopbell_model::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) use self::sending::BESIDE_COMMAND;
pub use self::sending::{Message, SlashCommand};
use super::{Remote, escaped, id, items, plan, real_title, text, usage, v1};
use crate::transport::{ALL_SESSIONS, CallError, Transport, error_message};
use crate::{Dialect, now};

/// The most sessions that are listed.
pub const RECENT_SESSIONS: usize = 500;
/// The latest answer is among this many of a session's last messages.
const RECENT_MESSAGES: usize = 8;

/// Who answers in a session. `None` is opencode's own choice, or in a change, whatever was there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Responder {
    pub agent: Option<String>,
    pub model: Option<ModelChoice>,
}

impl Responder {
    pub fn or(self, fallback: Self) -> Self {
        Self { agent: self.agent.or(fallback.agent), model: self.model.or(fallback.model) }
    }

    /// The parts of it that would be a change from `present`.
    pub fn unlike(self, present: &Self) -> Self {
        Self {
            agent: self.agent.filter(|agent| Some(agent) != present.agent.as_ref()),
            model: self.model.filter(|model| Some(model) != present.model.as_ref()),
        }
    }
}

/// A session as opencode has stored it, whether or not any process has it open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SessionRecord {
    pub id: SessionId,
    pub directory: PathBuf,
    pub title: String,
    pub used_at: Millis,
    pub responder: Responder,
    pub undo_pending: bool,
    /// It began a turn that has left no ending. Only opencode 2 says so here.
    pub unfinished: bool,
    /// The major version of the opencode that can resume it.
    pub major: u8,
    pub parent: Option<SessionId>,
    #[serde(default)]
    pub usage: Usage,
    /// The first message that the pending undo hides.
    pub undone_from: Option<MessageId>,
}

pub struct LastAnswer {
    pub text: String,
    /// How the turn ended, if it is over. `None` while the latest word is the user's.
    pub outcome: Option<Outcome>,
}

/// A new id for a message. opencode sorts by ids, so they begin with the time as its own do.
pub fn message_id() -> String {
    format!("msg_{}", sortable((now() << 12) + 1))
}

/// A new mark for [`Remote::create_session`].
pub fn session_mark() -> String {
    format!("ses_{}", sortable(!(now() << 12)))
}

fn sortable(time: u64) -> String {
    format!("{:012x}{}", time & 0xffff_ffff_ffff, &crate::managed::random_hex()[..14])
}

impl Remote {
    /// A way to call a server that has no owner in the core yet.
    pub(crate) fn detached(dialect: Dialect, transport: Transport) -> Self {
        Self { dialect, transport, inbox: tokio::sync::mpsc::unbounded_channel().0.downgrade() }
    }

    pub fn major(&self) -> u8 {
        self.pick(1, 2)
    }

    /// Whether it can hold a prompt until the turn is over, and take a new model with no prompt.
    pub fn has_inbox(&self) -> bool {
        self.dialect == Dialect::V2
    }

    pub async fn session(&self, session: &SessionId) -> Result<SessionRecord, CallError> {
        // opencode fails on an id of another shape, and does not say that it has no such session.
        let session = id::<SessionId>(&session.0.as_str().into()).filter(|id| id.0.starts_with("ses"));
        let session = session.ok_or(CallError::NotFound)?;
        let raw = match self.dialect {
            Dialect::V1 => plan::session(&self.transport, &session).await?,
            Dialect::V2 => self.read(&self.path_of(&session)).await?,
        };
        self.record(&raw).ok_or(CallError::NotFound)
    }

    /// The root sessions of all projects, most recent first.
    pub async fn sessions(&self) -> Result<Vec<SessionRecord>, CallError> {
        self.listed("").await
    }

    /// The same, among those with this in their title.
    pub async fn sessions_titled(&self, word: &str) -> Result<Vec<SessionRecord>, CallError> {
        self.listed(&format!("&search={}", escaped(word))).await
    }

    async fn listed(&self, filter: &str) -> Result<Vec<SessionRecord>, CallError> {
        let (path, roots) = (self.pick(ALL_SESSIONS, "/api/session"), self.pick("roots=true", "parentID=null"));
        let listed = self.read(&format!("{path}?{roots}&limit={RECENT_SESSIONS}{filter}")).await?;
        Ok(items(&listed).iter().filter_map(|raw| self.record(raw)).collect())
    }

    /// With the mark of an earlier try, this gives the session that the try made, if it made one.
    pub async fn create_session(
        &self,
        directory: &Path,
        responder: &Responder,
        mark: &str,
        is_retry: bool,
    ) -> Result<SessionRecord, CallError> {
        if is_retry && self.dialect == Dialect::V1 {
            let listed = self.read(&format!("/session?roots=true&limit={RECENT_SESSIONS}")).await?;
            let made = items(&listed).iter().find(|raw| raw["metadata"]["loopbell"] == mark);
            if let Some(record) = made.and_then(|raw| self.record(raw)) {
                return Ok(record);
            }
        }
        let mut body = match self.dialect {
            Dialect::V1 => json!({ "metadata": { "loopbell": mark } }),
            Dialect::V2 => json!({ "id": mark, "location": { "directory": directory.to_string_lossy() } }),
        };
        responder.agent.iter().for_each(|agent| body["agent"] = json!(agent));
        responder.model.iter().for_each(|model| body["model"] = model_reference(model));
        let made = self.transport.post(self.pick("/session", "/api/session"), body).await?;
        self.record(self.pick(&made, &made["data"])).ok_or(CallError::NotFound)
    }

    /// Needs [`Remote::has_inbox`].
    pub async fn switch(&self, session: &SessionId, change: &Responder) -> Result<(), CallError> {
        let path = self.path_of(session);
        if let Some(agent) = &change.agent {
            self.transport.post(&format!("{path}/agent"), json!({ "agent": agent })).await?;
        }
        if let Some(model) = &change.model {
            self.transport.post(&format!("{path}/model"), json!({ "model": model_reference(model) })).await?;
        }
        Ok(())
    }

    pub async fn last_answer(&self, session: &SessionId) -> Result<LastAnswer, CallError> {
        let messages = self.recent_messages(session).await?;
        let said = messages.iter().filter(|message| self.author(message) == "assistant").map(|message| {
            let parts = items(&message[self.pick("parts", "content")]).iter().filter(|part| part["type"] == "text");
            parts.map(|part| text(&part["text"])).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
        });
        let text = said.into_iter().find(|text| !text.is_empty()).unwrap_or_default();
        let latest = messages.iter().find(|message| matches!(self.author(message), "user" | "assistant"));
        let latest = latest.filter(|message| self.author(message) == "assistant");
        Ok(LastAnswer { text, outcome: latest.map(|message| outcome(self.pick(&message["info"], message))) })
    }

    /// Whether a turn began and left no ending. It then runs in some process, or its process died.
    pub async fn is_unfinished(&self, session: &SessionRecord) -> Result<bool, CallError> {
        if self.dialect == Dialect::V2 {
            return Ok(session.unfinished);
        }
        let latest = &v1::latest_message(&self.transport, &session.id).await?["info"];
        Ok(latest.is_object() && latest["time"]["completed"].is_null())
    }

    /// Newest first.
    async fn recent_messages(&self, session: &SessionId) -> Result<Vec<Value>, CallError> {
        let path = format!("{}/message?limit={RECENT_MESSAGES}", self.path_of(session));
        let Value::Array(mut messages) = self.read(&path).await? else { return Ok(Vec::new()) };
        if self.dialect == Dialect::V1 {
            messages.reverse();
        }
        Ok(messages)
    }

    fn author<'a>(&self, message: &'a Value) -> &'a str {
        self.pick(&message["info"]["role"], &message["type"]).as_str().unwrap_or_default()
    }

    /// Without opencode 2's envelope.
    pub(super) async fn read(&self, path: &str) -> Result<Value, CallError> {
        let mut body = self.transport.get(path).await?;
        Ok(if self.dialect == Dialect::V1 { body } else { body.get_mut("data").map(Value::take).unwrap_or_default() })
    }

    pub(super) fn record(&self, raw: &Value) -> Option<SessionRecord> {
        let model = &raw["model"];
        let model = model["providerID"].as_str().zip(model["id"].as_str()).map(|(provider, name)| ModelChoice {
            provider: provider.to_owned(),
            model: name.to_owned(),
            variant: model["variant"].as_str().filter(|variant| *variant != "default").map(str::to_owned),
        });
        Some(SessionRecord {
            id: id(&raw["id"])?,
            directory: self.pick(&raw["directory"], &raw["location"]["directory"]).as_str()?.into(),
            title: real_title(one_line(&text(&raw["title"]), 200)),
            used_at: raw["time"]["updated"].as_u64().unwrap_or(0),
            responder: Responder { agent: raw["agent"].as_str().map(str::to_owned), model },
            undo_pending: raw["revert"].is_object(),
            unfinished: raw["time"]["busy"].as_f64() > raw["time"]["idle"].as_f64(),
            major: self.major(),
            parent: id(&raw["parentID"]),
            usage: usage(raw),
            undone_from: id(&raw["revert"]["messageID"]),
        })
    }

    pub(super) fn path_of(&self, session: &SessionId) -> String {
        format!("{}/{session}", self.pick("/session", "/api/session"))
    }

    pub(super) fn pick<T>(&self, one: T, two: T) -> T {
        if self.dialect == Dialect::V1 { one } else { two }
    }
}

fn model_reference(choice: &ModelChoice) -> Value {
    let mut reference = json!({ "providerID": choice.provider, "id": choice.model });
    choice.variant.iter().for_each(|variant| reference["variant"] = json!(variant));
    reference
}

fn outcome(message: &Value) -> Outcome {
    let error = &message["error"];
    if error.is_object() && error["name"] != "MessageAbortedError" && error["type"] != "aborted" {
        return Outcome::Failed { reason: error_message(error).unwrap_or_default() };
    }
    let has_finished = error.is_null() && message["finish"].as_str().is_some_and(|finish| finish != "tool-calls");
    if has_finished { Outcome::Finished } else { Outcome::Stopped }
}

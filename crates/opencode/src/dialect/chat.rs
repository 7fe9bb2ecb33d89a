//! Reading a conversation. Events only say which message to read again, so what is shown is always what opencode has
//! stored. Streamed text is the exception: opencode stores it once it is whole, and until then it is in [`Live`].

mod acting;
mod ear;
mod live;
mod messages_v1;
mod messages_v2;
mod mirror;
mod parts;

use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use loopbell_model::*;
use serde_json::{Value, json};

pub use self::ear::Ear;
pub use self::live::{Live, Stirs, Watch};
use self::live::{Note, Notes};
pub use self::mirror::Mirror;
pub use self::parts::Extent;
use self::parts::Reading;
use super::prompting::SessionRecord;
use super::{Remote, escaped, id, text, v2};
use crate::{CallError, Dialect};

/// How much of a queued prompt is shown, in characters.
pub const QUEUED_START: usize = 2_000;

/// One of opencode's messages.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: MessageId,
    /// `None` for opencode's own bookkeeping.
    pub message: Option<ChatMessage>,
    /// The to-do list that it wrote.
    pub todos: Option<Vec<TodoItem>>,
}

#[derive(Clone, Debug)]
pub struct Page {
    /// Oldest first.
    pub entries: Vec<Entry>,
    pub older: Option<String>,
}

impl From<Page> for ChatPage {
    fn from(Page { entries, older }: Page) -> Self {
        Self { messages: entries.into_iter().filter_map(|entry| entry.message).collect(), older }
    }
}

/// One session, and the ways to it.
pub struct Chat {
    pub record: SessionRecord,
    pub remote: Remote,
    /// With [`Remote::is_limited`], the terminal in front of that server.
    pub terminal: Option<Remote>,
    /// With [`Remote::is_limited`], another server on the same database. It must not run the session.
    pub neighbour: Option<Remote>,
    pub live: Arc<Live>,
}

impl Chat {
    /// At most `limit` messages, up to 200: the last ones, or those before another page.
    pub async fn page(&self, older: Option<&str>, limit: usize, extent: Extent) -> Result<Page, CallError> {
        // A text that ends during the call is whole in the reply, or else still in these.
        let notes = self.live.notes(&self.record.id);
        let key = self.remote.pick("before", "cursor");
        let from = older.map(|older| format!("&{key}={}", escaped(older))).unwrap_or_default();
        let mut limit = limit;
        let (body, mut listed) = loop {
            let mut body = self.store().transport.get(&self.path(&format!("/message?limit={limit}{from}"))).await?;
            match self.unwrapped(&mut body) {
                Value::Array(listed) => break (body, listed),
                // Too large to take in.
                _ if limit > 1 => limit = limit.div_ceil(8),
                _ => return Err(CallError::Unreachable),
            }
        };
        if self.remote.dialect == Dialect::V2 {
            listed.reverse();
        }
        let older = listed.first().filter(|_| listed.len() >= limit).map(|oldest| self.before(oldest, &body));
        let mut entries = Vec::new();
        for raw in listed {
            entries.extend(self.entry(&raw, &notes, extent).await);
        }
        Ok(Page { entries, older })
    }

    pub async fn message(&self, message: &MessageId, extent: Extent) -> Result<Entry, CallError> {
        let message = id::<String>(&message.as_ref().into()).filter(|id| id.starts_with("msg"));
        let (message, notes) = (message.ok_or(CallError::NotFound)?, self.live.notes(&self.record.id));
        let raw = self.store().read(&self.path(&format!("/message/{message}"))).await?;
        self.entry(&raw, &notes, extent).await.ok_or(CallError::NotFound)
    }

    /// `None` where only the messages tell.
    pub async fn todos(&self) -> Option<Vec<TodoItem>> {
        let path = Some(self.path("/todo")).filter(|_| self.remote.dialect == Dialect::V1)?;
        self.remote.read(&path).await.ok().map(|todos| parts::todos(&todos))
    }

    /// The prompts that opencode itself is holding.
    pub async fn inbox(&self) -> Vec<QueuedPrompt> {
        let prompt = |item: &Value| {
            let text = text(&item["payload"]["text"]).chars().take(QUEUED_START).collect();
            Some(QueuedPrompt { id: id(&item["id"])?, text, after_turn: item["delivery"] == "queue" })
        };
        self.waiting().await.iter().filter_map(prompt).collect()
    }

    async fn waiting(&self) -> Vec<Value> {
        if !self.remote.has_inbox() {
            return Vec::new();
        }
        let Ok(Value::Array(all)) = self.store().read(&self.path("/inbox")).await else { return Vec::new() };
        all.into_iter().filter(|item| item["type"] == "user").collect()
    }

    /// How the journal names one of its tool calls, as made in `session`.
    pub fn call_in(session: &SessionId, call: &ToolUse) -> CallId {
        super::call_id(session, &call.id)
    }

    /// opencode 1 gives its cursor in a header, which the bridge does not pass on. The plugin of opencode 2 has none.
    fn before(&self, oldest: &Value, body: &Value) -> String {
        if self.remote.dialect == Dialect::V2 {
            return text(body.get("cursor").map_or(&oldest["id"], |cursor| &cursor["next"]));
        }
        let place = json!({ "id": oldest["info"]["id"], "time": oldest["info"]["time"]["created"] });
        BASE64_URL_SAFE_NO_PAD.encode(place.to_string())
    }

    fn unwrapped(&self, body: &mut Value) -> Value {
        if self.remote.dialect == Dialect::V1 {
            body.take()
        } else {
            body.get_mut("data").map(Value::take).unwrap_or_default()
        }
    }

    async fn entry(&self, raw: &Value, notes: &Notes, extent: Extent) -> Option<Entry> {
        let reading = Reading { dialect: self.remote.dialect, directory: &self.record.directory, extent };
        let mut entry = if reading.dialect == Dialect::V1 { reading.entry_v1(raw) } else { reading.entry_v2(raw) }?;
        let Some(message) = &mut entry.message else { return Some(entry) };
        let is_own_job = message.author == Author::Shell && reading.dialect == Dialect::V2;
        for part in &mut message.parts {
            let note = notes.get(part.id());
            match (part, note) {
                (ChatPart::Text(prose) | ChatPart::Reasoning(prose), Some(Note::Text(text))) if prose.streaming => {
                    prose.text.clone_from(text);
                }
                (ChatPart::Tool(call), note) if call.status == ToolStatus::Running => match note {
                    Some(Note::Subagent(session)) => call.subagent = Some(session.clone()),
                    Some(Note::Job(job)) => call.output = self.printed(job).await.unwrap_or_default(),
                    _ if is_own_job => call.output = self.printed(&call.id).await.unwrap_or_default(),
                    _ => {}
                },
                _ => {}
            }
        }
        Some(entry)
    }

    /// The end of what a running command of opencode 2 has printed.
    async fn printed(&self, job: &str) -> Option<String> {
        let (owner, most) = (self.owner(), parts::LONGEST as u64);
        let path = format!("/api/shell/{job}/output?{}", v2::at_location(&self.record.directory.to_string_lossy()));
        let size = owner.read(&format!("{path}&limit=1")).await.ok()?["size"].as_u64()?;
        let end = owner.read(&format!("{path}&limit={most}&cursor={}", size.saturating_sub(most))).await.ok()?;
        Some(parts::plain(end["output"].as_str()?))
    }

    /// Whether a running command's output has to be asked for, as no event tells of it.
    pub fn hides_output(&self) -> bool {
        self.remote.dialect == Dialect::V2
    }

    /// The fullest way to the process that [`Self::remote`] reaches.
    fn owner(&self) -> &Remote {
        self.terminal.as_ref().unwrap_or(&self.remote)
    }

    /// The fullest way to the database.
    fn store(&self) -> &Remote {
        self.terminal.as_ref().or(self.neighbour.as_ref()).unwrap_or(&self.remote)
    }

    fn path(&self, rest: &str) -> String {
        self.remote.path_of(&self.record.id) + rest
    }
}

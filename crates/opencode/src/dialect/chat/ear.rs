//! Takes from opencode's events what a conversation needs. It runs where they arrive, ahead of the core.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use loopbell_model::MessageId;
use serde::Deserialize;
use serde_json::Value;

use super::live::{Live, Note};
use super::messages_v1::is_streaming;
use super::messages_v2::prose_id;
use crate::Dialect;
use crate::dialect::{id, text};

impl Dialect {
    /// The event types that only a conversation needs.
    pub(crate) fn chat_events(self) -> &'static [&'static str] {
        match self {
            Self::V1 => &["message.removed", "message.part.removed"],
            Self::V2 => &[
                "session.text.started",
                "session.reasoning.started",
                "session.reasoning.ended",
                "session.tool.progress",
                "session.shell.started",
                "session.shell.ended",
                "session.compaction.started",
                "session.compaction.ended",
                "session.compaction.failed",
                "session.skill.activated",
                "session.agent.selected",
                "session.model.selected",
                "session.inbox.delivery.changed",
                "session.revert.staged",
                "session.revert.cleared",
                "session.revert.committed",
            ],
        }
    }

    /// The event types that carry a piece of text.
    pub(crate) fn deltas(self) -> &'static [&'static str] {
        match self {
            Self::V1 => &["message.part.delta"],
            Self::V2 => &["session.text.delta", "session.reasoning.delta"],
        }
    }
}

#[derive(Deserialize)]
struct Delta<'a> {
    #[serde(rename = "sessionID")]
    session: &'a str,
    /// opencode 1 names the part, and opencode 2 the message and a place in it.
    #[serde(rename = "partID", alias = "assistantMessageID")]
    within: &'a str,
    ordinal: Option<u64>,
    #[serde(borrow)]
    delta: Cow<'a, str>,
}

/// Listens to one unbroken run of events. A text that outlasts it gets no more pieces, since some may be missing.
pub struct Ear {
    id: u64,
    dialect: Dialect,
    live: Arc<Live>,
}

impl Drop for Ear {
    fn drop(&mut self) {
        self.live.forget(self.id);
    }
}

impl Ear {
    pub fn new(dialect: Dialect, live: Arc<Live>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), dialect, live }
    }

    /// `json` starts at the data of an event of this kind. Most events are these, so no more of them is read.
    pub fn hear_delta(&self, kind: &str, json: &[u8]) {
        match Delta::deserialize(&mut serde_json::Deserializer::from_slice(json)) {
            Ok(delta) => self.append(kind, &delta),
            Err(_) => self.live.forget(self.id),
        }
    }

    pub fn hear(&self, event: &Value) {
        let (kind, data) =
            (event["type"].as_str().unwrap_or_default(), event.get("properties").unwrap_or(&event["data"]));
        if self.dialect.deltas().contains(&kind) {
            Delta::deserialize(data).iter().for_each(|delta| self.append(kind, delta));
        } else if self.dialect == Dialect::V1 {
            self.hear_v1(kind, data);
        } else if let Some((kind, session)) = kind.strip_prefix("session.").zip(data["sessionID"].as_str()) {
            self.hear_v2(kind, session, data);
        }
    }

    fn append(&self, kind: &str, Delta { session, within, ordinal, delta }: &Delta) {
        let kind = if kind.contains("reasoning") { "reasoning" } else { "text" };
        let counted = ordinal.map(|ordinal| prose_id(within, kind, ordinal));
        self.live.append(self.id, session, counted.as_deref().unwrap_or(within), delta);
    }

    fn hear_v1(&self, kind: &str, data: &Value) -> Option<()> {
        let (part, info) = (&data["part"], &data["info"]);
        let session = [&data["sessionID"], &part["sessionID"], &info["sessionID"], &info["id"]]
            .into_iter()
            .find_map(Value::as_str)?;
        match kind {
            "message.part.updated" => {
                if part["text"].is_string() && is_streaming(part) {
                    self.live.begin(self.id, session, text(&part["id"]), Note::Text(text(&part["text"])));
                } else {
                    self.live.end(self.id, session, Some(part["id"].as_str()?));
                }
                self.changed(session, &part["messageID"]);
            }
            // A prompt is updated at every step, with the turn's diffs.
            "message.updated" if info["role"] != "user" => self.changed(session, &info["id"]),
            "message.part.removed" => self.changed(session, &data["messageID"]),
            "message.removed" => self.live.stir(Some(session), |stirs| stirs.rewritten = true),
            "session.updated" | "todo.updated" => self.live.stir(Some(session), |stirs| stirs.about = true),
            "session.status" if data["status"]["type"] == "idle" => self.rested(session),
            "session.deleted" => self.deleted(session),
            _ => {}
        }
        Some(())
    }

    fn hear_v2(&self, kind: &str, session: &str, data: &Value) -> Option<()> {
        let message = &data["assistantMessageID"];
        let prose = |kind| Some(prose_id(message.as_str()?, kind, data["ordinal"].as_u64()?));
        match kind.split_once('.').unwrap_or((kind, "")) {
            (kind @ ("text" | "reasoning"), "started") => {
                self.live.begin(self.id, session, prose(kind)?, Note::Text(String::new()))
            }
            (kind @ ("text" | "reasoning"), "ended") => self.live.end(self.id, session, Some(&prose(kind)?)),
            ("tool", "progress") => {
                let about = &data["metadata"];
                let note =
                    id(&about["sessionID"]).map(Note::Subagent).or_else(|| id(&about["shellID"]).map(Note::Job))?;
                self.live.begin(self.id, session, text(&data["id"]), note);
            }
            ("tool", "success" | "failed") => self.live.end(self.id, session, Some(data["id"].as_str()?)),
            ("execution", "succeeded" | "failed" | "interrupted") => self.rested(session),
            ("revert", "committed") => self.live.stir(Some(session), |stirs| stirs.rewritten = true),
            ("deleted", _) => self.deleted(session),
            _ => {}
        }
        if message.is_string() {
            self.changed(session, message);
        } else {
            let is_of_messages = kind != "usage.updated";
            self.live.stir(Some(session), |stirs| (stirs.about, stirs.tail) = (true, stirs.tail || is_of_messages));
        }
        Some(())
    }

    fn changed(&self, session: &str, message: &Value) {
        self.live.stir(Some(session), |stirs| stirs.messages.extend(id::<MessageId>(message)));
    }

    fn rested(&self, session: &str) {
        self.live.end(self.id, session, None);
        self.live.stir(Some(session), |stirs| (stirs.about, stirs.tail) = (true, true));
    }

    fn deleted(&self, session: &str) {
        self.live.end(self.id, session, None);
        self.live.stir(Some(session), |stirs| stirs.deleted = true);
    }
}

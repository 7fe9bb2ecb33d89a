//! opencode 2's messages.

use loopbell_model::*;
use serde_json::{Value, json};

use super::Entry;
use super::parts::{self, Reading};
use crate::dialect::{id, items, text};

/// Texts have no ids. Events count each kind apart within its message.
pub fn prose_id(message: &str, kind: &str, ordinal: u64) -> String {
    format!("{message}-{kind}-{ordinal}")
}

impl Reading<'_> {
    pub fn entry_v2(&self, raw: &Value) -> Option<Entry> {
        let id: MessageId = id(&raw["id"])?;
        let words = |words: String| vec![parts::said(prose_id(&id.0, "text", 0), words)];
        let shown = match raw["type"].as_str()? {
            "user" => Some((Author::User, self.prompt(&id, raw))),
            "assistant" => Some((Author::Agent, self.step(&id, raw))),
            "shell" => Some((Author::Shell, vec![self.shell(raw)])),
            "compaction" => Some((Author::Summary, words(text(&raw["summary"])))),
            // The command is a message already.
            "synthetic" if raw["metadata"]["source"] != "shell" => Some((Author::Note, words(text(&raw["text"])))),
            "skill" => Some((Author::Note, words(format!("/{}", text(&raw["name"]))))),
            _ => None,
        };
        let message = shown.map(|(author, parts)| {
            let mut message = parts::message(&id, author, raw, parts);
            message.model = parts::model(&raw["model"]["providerID"], &raw["model"]["id"]);
            if author == Author::Summary && raw["status"] != "running" {
                message.ended_at = Some(message.at);
            }
            message
        });
        let is_plan = |call: &&Value| call["name"] == "todowrite" && call["state"]["status"] == "completed";
        let plan = items(&raw["content"]).iter().rfind(is_plan);
        Some(Entry { id, message, todos: plan.map(|call| parts::todos(&call["state"]["input"]["todos"])) })
    }

    pub fn prompt(&self, id: &MessageId, raw: &Value) -> Vec<ChatPart> {
        let files = items(&raw["files"]).iter().zip(0..).map(|(file, place)| {
            self.attachment(prose_id(&id.0, "file", place), &file["name"], &file["mime"], file["data"].as_str())
        });
        [parts::said(prose_id(&id.0, "text", 0), text(&raw["text"]))].into_iter().chain(files).collect()
    }

    fn step(&self, id: &MessageId, raw: &Value) -> Vec<ChatPart> {
        let (mut texts, mut thoughts) = (0.., 0..);
        let prose = |part: &Value, kind, ordinal| {
            let text = text(&part["text"]);
            let streaming = text.is_empty() && raw["time"]["completed"].is_null();
            Prose { id: prose_id(&id.0, kind, ordinal), text, streaming }
        };
        let part = |part: &Value| match part["type"].as_str()? {
            "text" => Some(ChatPart::Text(prose(part, "text", texts.next()?))),
            "reasoning" => Some(ChatPart::Reasoning(prose(part, "reasoning", thoughts.next()?))),
            "tool" => {
                let state = &part["state"];
                let mut output: Vec<_> =
                    items(&state["content"]).iter().filter_map(|one| one["text"].as_str()).collect();
                // The exit code has a place of its own.
                output.pop_if(|last| *last == format!("Exited with code {}", state["metadata"]["exit"]));
                Some(self.tool(text(&part["id"]), text(&part["name"]), state, &output.join("\n")))
            }
            _ => None,
        };
        items(&raw["content"]).iter().filter_map(part).collect()
    }

    fn shell(&self, raw: &Value) -> ChatPart {
        let status = match raw["status"].as_str() {
            Some("running") => "running",
            Some("exited") => "completed",
            _ => "error",
        };
        let state =
            json!({ "status": status, "input": { "command": raw["command"] }, "metadata": { "exit": raw["exit"] } });
        let output = raw["output"]["output"].as_str().unwrap_or_default();
        self.tool(id(&raw["shellID"]).unwrap_or_default(), "shell".into(), &state, output)
    }
}

//! opencode 1's messages.

use loopbell_model::*;
use serde_json::Value;

use super::Entry;
use super::parts::{self, Reading};
use crate::dialect::{id, items, text};

/// It stands before each command that the user runs.
const SHELL_LEAD: &str = "The following tool was executed by the user";

impl Reading<'_> {
    pub fn entry_v1(&self, raw: &Value) -> Option<Entry> {
        let (info, all) = (&raw["info"], items(&raw["parts"]));
        let id: MessageId = id(&info["id"])?;
        let is_under_way = info["time"]["completed"].is_null();
        let read = |wanted: fn(&Value) -> bool| -> Vec<_> {
            all.iter().filter(|part| wanted(part)).filter_map(|part| self.part_v1(part, is_under_way)).collect()
        };
        let (author, parts) = if info["role"] == "user" {
            // A synthetic part is for the model alone, such as the content of an attached file.
            match read(|part| part["synthetic"] != true) {
                typed if typed.is_empty() => (Author::Note, read(|part| part["text"] != SHELL_LEAD)),
                typed => (Author::User, typed),
            }
        } else if info["summary"] == true {
            (Author::Summary, read(|part| part["type"] == "text"))
        } else {
            // A model's step would have begun with a part of its own.
            let is_shell = matches!(all, [only] if only["tool"] == "bash");
            (if is_shell { Author::Shell } else { Author::Agent }, read(|_| true))
        };
        let is_shown = author != Author::Note || !parts.is_empty();
        let model = parts::model(&info["providerID"], &info["modelID"]);
        let message = is_shown.then(|| ChatMessage { model, ..parts::message(&id, author, info, parts) });
        Some(Entry { id, message, todos: None })
    }

    fn part_v1(&self, part: &Value, is_under_way: bool) -> Option<ChatPart> {
        let id = text(&part["id"]);
        let prose = |id| Prose { id, text: text(&part["text"]), streaming: is_under_way && is_streaming(part) };
        Some(match part["type"].as_str()? {
            "text" => ChatPart::Text(prose(id)),
            "reasoning" => ChatPart::Reasoning(prose(id)),
            "subtask" => parts::said(id, text(&part["prompt"])),
            "file" => {
                let inline = part["url"].as_str().filter(|url| url.starts_with("data:"));
                let base64 = inline.and_then(|url| Some(url.split_once(";base64,")?.1));
                self.attachment(id, &part["filename"], &part["mime"], base64)
            }
            "tool" => {
                let state = &part["state"];
                let output = state["output"].as_str().or(state["metadata"]["output"].as_str());
                self.tool(text(&part["callID"]), text(&part["tool"]), state, output.unwrap_or_default())
            }
            _ => return None,
        })
    }
}

pub fn is_streaming(part: &Value) -> bool {
    part["time"]["start"].is_number() && part["time"]["end"].is_null()
}

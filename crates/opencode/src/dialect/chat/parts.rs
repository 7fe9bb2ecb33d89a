//! What the messages of both versions have in common.

use std::path::Path;

use loopbell_model::*;
use serde_json::Value;

use crate::Dialect;
use crate::dialect::{calls, cost_micros, id, items, text};
use crate::transport::error_message;

/// The most that a page holds of one call's input, output or patch, in bytes.
pub const LONGEST: usize = 8 << 10;
/// The largest image that a page holds, in bytes of base64.
const LARGEST_IMAGE: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Long output is cut, and large images are left out.
    Brief,
    /// Nothing is cut, but all images are left out.
    Words,
    Whole,
}

pub struct Reading<'a> {
    pub dialect: Dialect,
    pub directory: &'a Path,
    pub extent: Extent,
}

impl Reading<'_> {
    /// `state` has the status, input, metadata and error, which both versions name alike.
    pub fn tool(&self, id: String, tool: String, state: &Value, output: &str) -> ChatPart {
        let (input, about) = (&state["input"], &state["metadata"]);
        let (_, activity) = calls::activity(self.dialect, &tool, input, self.directory);
        let (status, error) = match state["status"].as_str() {
            Some("completed") => (ToolStatus::Done, ""),
            Some("error") => mishap(&tool, &state["error"]),
            Some("running") => (ToolStatus::Running, ""),
            _ => (ToolStatus::Pending, ""),
        };
        let mut patch = patch(about).filter(|_| status == ToolStatus::Done && activity.kind == ActivityKind::Edit);
        let mut input = match activity.kind {
            ActivityKind::Command => text(&input["command"]),
            ActivityKind::Subagent => text(&input["prompt"]),
            _ if patch.is_some() || input.as_object().is_none_or(|arguments| arguments.is_empty()) => String::new(),
            _ => format!("{input:#}"),
        };
        let is_command = activity.kind == ActivityKind::Command;
        let mut output = if is_command { plain(output) } else { output.to_owned() };
        if !error.is_empty() {
            output = [output.trim_end(), error].join("\n").trim_start().to_owned();
        }
        // A command's verdict is at its end.
        let cuts = [
            self.cut(&mut input, false),
            self.cut(&mut output, is_command),
            patch.iter_mut().any(|patch| self.cut(patch, false)),
        ];
        let subagent = self::id(&about["sessionId"]).or_else(|| self::id(&about["sessionID"]));
        ChatPart::Tool(Box::new(ToolUse {
            subagent: subagent.filter(|_| activity.kind == ActivityKind::Subagent),
            exit_code: about["exit"].as_i64(),
            change: None,
            cut: cuts.contains(&true),
            id,
            tool,
            activity,
            status,
            input,
            output,
            patch,
        }))
    }

    pub fn attachment(&self, id: String, name: &Value, mime: &Value, base64: Option<&str>) -> ChatPart {
        let (name, mime) = (one_line(&text(name), 200), one_line(&text(mime), 100));
        let fits = |base64: &&str| match self.extent {
            Extent::Brief => base64.len() <= LARGEST_IMAGE && IMAGE_TYPES.contains(&&*mime),
            extent => extent == Extent::Whole,
        };
        let image = base64.filter(|_| Image::can_be(&mime)).filter(fits);
        ChatPart::Attachment(Attached {
            image: image.map(|base64| format!("data:{mime};base64,{base64}")),
            id,
            name,
            mime,
        })
    }

    /// Says whether it did.
    fn cut(&self, text: &mut String, keep_end: bool) -> bool {
        let is_long = self.extent == Extent::Brief && text.len() > LONGEST;
        if is_long && keep_end {
            *text = text[text.ceil_char_boundary(text.len() - LONGEST)..].to_owned();
        } else if is_long {
            *text = text[..text.floor_char_boundary(LONGEST)].to_owned();
        }
        is_long
    }
}

/// opencode files whatever a call ended in as an error. Gives which kind it was, and the words that say more.
fn mishap<'a>(tool: &str, error: &'a Value) -> (ToolStatus, &'a str) {
    let words = error.as_str().or(error["message"].as_str()).unwrap_or_default();
    if let Some(rest) = words.strip_prefix("The user rejected ") {
        return (ToolStatus::Rejected, rest.split_once(": ").map_or("", |(_, feedback)| feedback));
    }
    match (words, error["type"].as_str()) {
        ("The user declined this tool call" | "The user dismissed this question", _) => (ToolStatus::Rejected, ""),
        ("Tool execution aborted", _) | (_, Some("aborted")) => (ToolStatus::Stopped, ""),
        (_, Some("permission.rejected")) => (ToolStatus::Rejected, words),
        (_, Some("tool.execution")) if tool == "question" => (ToolStatus::Rejected, words),
        _ => (ToolStatus::Failed, words),
    }
}

/// A command's output without its colours.
pub fn plain(output: &str) -> String {
    anstream::adapter::strip_str(output).to_string()
}

fn patch(about: &Value) -> Option<String> {
    let of_files = items(&about["files"]).iter().filter_map(|file| file["patch"].as_str()).collect::<String>();
    Some(about["diff"].as_str().map_or(of_files, str::to_owned)).filter(|patch| !patch.is_empty())
}

/// `info` has the times, use and error, which both versions name alike. The model is left to the caller.
pub fn message(id: &MessageId, author: Author, info: &Value, parts: Vec<ChatPart>) -> ChatMessage {
    let (error, used) = (&info["error"], &info["tokens"]);
    let stopped = error["name"] == "MessageAbortedError" || error["type"] == "aborted";
    let count = |count: &Value| count.as_u64().unwrap_or(0);
    let at = count(&info["time"]["created"]);
    ChatMessage {
        id: id.clone(),
        author,
        at,
        ended_at: if matches!(author, Author::User | Author::Note) {
            Some(at)
        } else {
            info["time"]["completed"].as_u64()
        },
        agent: info["agent"].as_str().map(|agent| one_line(agent, 80)),
        model: None,
        parts,
        error: error_message(error).filter(|_| !stopped),
        stopped,
        tokens: Tokens {
            input: count(&used["input"]),
            output: count(&used["output"]),
            reasoning: count(&used["reasoning"]),
            cache_read: count(&used["cache"]["read"]),
            cache_write: count(&used["cache"]["write"]),
        },
        cost_micros: cost_micros(info),
    }
}

pub fn model(provider: &Value, name: &Value) -> Option<String> {
    Some(format!("{}/{}", provider.as_str()?, name.as_str()?))
}

pub fn said(id: String, text: String) -> ChatPart {
    ChatPart::Text(Prose { id, text, streaming: false })
}

pub fn todos(list: &Value) -> Vec<TodoItem> {
    let item = |item: &Value| TodoItem {
        text: one_line(&text(&item["content"]), 400),
        status: match item["status"].as_str() {
            Some("in_progress") => TodoStatus::Doing,
            Some("completed") => TodoStatus::Done,
            Some("cancelled") => TodoStatus::Cancelled,
            _ => TodoStatus::Pending,
        },
    };
    items(list).iter().map(item).collect()
}

#[cfg(test)]
mod tests {
    use ToolStatus::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_call_that_went_wrong_has_failed() {
        let rejected = "The user rejected permission to use this specific tool call";
        for (error, wanted) in [
            (json!(format!("{rejected}.")), (Rejected, "")),
            (json!(format!("{rejected} with the following feedback: Use: pnpm")), (Rejected, "Use: pnpm")),
            (json!({"type": "permission.rejected", "message": "Use pnpm"}), (Rejected, "Use pnpm")),
            (json!({"type": "aborted", "message": "The user declined this tool call"}), (Rejected, "")),
            (json!("The user dismissed this question"), (Rejected, "")),
            (json!("Tool execution aborted"), (Stopped, "")),
            (json!({"type": "aborted", "message": "Tool execution interrupted"}), (Stopped, "")),
            (json!({"type": "tool.execution", "message": "No such file"}), (Failed, "No such file")),
        ] {
            assert_eq!(mishap("read", &error), wanted);
        }
    }
}

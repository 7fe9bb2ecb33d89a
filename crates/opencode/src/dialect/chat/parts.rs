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
        let status = match state["status"].as_str() {
            Some("completed") => ToolStatus::Done,
            Some("error") => ToolStatus::Failed,
            Some("running") => ToolStatus::Running,
            _ => ToolStatus::Pending,
        };
        let mut patch = patch(about).filter(|_| status == ToolStatus::Done && activity.kind == ActivityKind::Edit);
        let mut input = match activity.kind {
            ActivityKind::Command => text(&input["command"]),
            ActivityKind::Subagent => text(&input["prompt"]),
            _ if patch.is_some() || input.as_object().is_none_or(|arguments| arguments.is_empty()) => String::new(),
            _ => format!("{input:#}"),
        };
        let is_command = activity.kind == ActivityKind::Command;
        let error = state["error"].as_str().or(state["error"]["message"].as_str()).unwrap_or_default();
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
            Extent::Brief => base64.len() <= LARGEST_IMAGE,
            extent => extent == Extent::Whole,
        };
        let image = base64.filter(|_| IMAGE_TYPES.contains(&&*mime)).filter(fits);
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

//! A conversation as Markdown.

use loopbell_model::*;
use loopbell_opencode::chat::Chat;
use loopbell_settings::text;

use super::walk;
use crate::prompt::compose::{block, paragraphs};
use crate::wording::shown;

pub(super) async fn export(chat: &Chat) -> Result<String, Problem> {
    let (record, mut messages) = (&chat.record, Vec::new());
    walk(chat, |message| {
        // What was undone in opencode is no part of it.
        if record.undone_from.as_ref() == Some(&message.id) {
            messages.clear();
        } else {
            messages.push(message);
        }
        true
    })
    .await?;
    messages.reverse();
    let title = if record.title.is_empty() { text!("tray-untitled") } else { record.title.clone() };
    let place = block(&format!("{}\n{}", shown(&record.directory), record.id), None, &[]);
    Ok(format!("# {title}\n\n{place}\n\n{}\n", as_markdown(&messages, false)))
}

/// The steps of one answer share a heading. `with_ids` puts the first one's id in it.
pub fn as_markdown(messages: &[ChatMessage], with_ids: bool) -> String {
    let turn = |steps: &[ChatMessage]| {
        let author = text!(match steps[0].author {
            Author::User => "chat-by-user",
            Author::Agent => "chat-by-agent",
            Author::Shell => "chat-by-shell",
            Author::Note => "chat-by-note",
            Author::Summary => "chat-by-summary",
        });
        let heading = if with_ids { format!("## {author} ({})", steps[0].id) } else { format!("## {author}") };
        let blocks: Vec<_> = steps.iter().flat_map(|step| step.parts.iter().map(part).chain(ending(step))).collect();
        paragraphs([&heading].into_iter().chain(&blocks).map(String::as_str))
    };
    let turns = messages.chunk_by(|one, next| one.author == Author::Agent && next.author == Author::Agent);
    turns.map(turn).collect::<Vec<_>>().join("\n\n")
}

fn part(part: &ChatPart) -> String {
    match part {
        ChatPart::Text(prose) => prose.text.trim_end().to_owned(),
        ChatPart::Reasoning(prose) => prose.text.lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n"),
        ChatPart::Attachment(attached) => text!("chat-attached", name = attached.name.as_str()),
        ChatPart::Tool(call) => {
            let fenced = [call.input.as_str(), call.patch.as_deref().unwrap_or_default(), call.output.as_str()];
            let fenced = fenced.into_iter().filter(|text| !text.trim().is_empty()).map(|text| block(text, None, &[]));
            let name = format!("**{}**", one_line(&call.tool, 80));
            let exit = call.exit_code.map(|code| text!("chat-exit-code", code = code.to_string()));
            let verdict = match call.status {
                ToolStatus::Rejected => Some(text!("chat-rejected")),
                ToolStatus::Reviewed => Some(text!("chat-reviewed")),
                ToolStatus::Stopped => Some(text!("chat-stopped")),
                _ => None,
            };
            [name].into_iter().chain(fenced).chain(exit).chain(verdict).collect::<Vec<_>>().join("\n\n")
        }
    }
}

fn ending(step: &ChatMessage) -> Option<String> {
    let failed = step.error.as_deref().map(|reason| text!("chat-failed", reason = reason));
    failed.or_else(|| step.stopped.then(|| text!("chat-stopped")))
}

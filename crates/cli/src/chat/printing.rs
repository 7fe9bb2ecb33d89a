//! The chat's replies, for reading.

use loopbell_api::{ChatEntry, ChatMatch, ChatReply};
use loopbell_engine::as_markdown;
use loopbell_model::*;
use loopbell_settings::text;

use crate::journal::timeline;
use crate::output::{listed, path_line};

pub fn lines(reply: &ChatReply) -> Vec<String> {
    match reply {
        ChatReply::Chats { chats } if chats.is_empty() => vec![text!("chat-none")],
        ChatReply::Chats { chats } => chats.iter().map(entry).collect(),
        ChatReply::ChatPage { page } => {
            let older = page.older.iter().map(|page| text!("chat-older", page = page.as_str()) + "\n");
            older.chain([as_markdown(&page.messages, true)]).collect()
        }
        ChatReply::WholeMessage { message } => vec![as_markdown(std::slice::from_ref(message), true)],
        ChatReply::AboutChat { conversation } => about(conversation),
        ChatReply::ChatMatches { matches, .. } if matches.is_empty() => vec![text!("chat-no-match")],
        ChatReply::ChatMatches { matches, more } => {
            let found = matches.iter().map(|ChatMatch { message, excerpt, .. }| format!("{message}  {excerpt}"));
            more.then(|| text!("chat-more-matches")).into_iter().chain(found).collect()
        }
        ChatReply::Subagents { agents } => {
            agents.iter().map(|agent| format!("@{}  {}", agent.name, agent.description)).collect()
        }
        ChatReply::ChatMade { session } => vec![session.to_string()],
        ChatReply::TakenBack { prompt } => {
            [&prompt.text, &prompt.paste].into_iter().filter(|text| !text.is_empty()).cloned().collect()
        }
        ChatReply::WentBack { session, rollback, paths, left, gaps, .. } => {
            let mut lines = vec![text!("chat-went-back", session = session.as_ref())];
            lines.extend(rollback.iter().map(|id| text!("cli-rolled-back", id = id.as_ref())));
            lines.extend(paths.iter().map(|path| listed(path)));
            lines.extend((!left.is_empty()).then(|| text!("cli-left")));
            lines.extend(left.iter().map(|path| listed(path)));
            lines.extend(gaps.iter().flat_map(timeline::gap));
            lines
        }
        ChatReply::ChatNews { .. } => Vec::new(),
    }
}

fn titled(title: &str) -> String {
    if title.is_empty() { text!("tray-untitled") } else { title.to_owned() }
}

fn entry(ChatEntry { id, title, directory, favourite, .. }: &ChatEntry) -> String {
    format!("{} {id}  {}  {}", if *favourite { '*' } else { ' ' }, titled(title), path_line(directory))
}

fn about(about: &Conversation) -> Vec<String> {
    let used = about.context.total().to_string();
    let mut lines = vec![titled(&about.title), format!("{}  {}", about.id, path_line(&about.directory))];
    let responder = about.agent.iter().cloned().chain(about.model.iter().map(ToString::to_string));
    lines.extend(responder.reduce(|agent, model| format!("{agent}  {model}")));
    lines.push(match about.context_limit {
        Some(limit) => text!("chat-context-of", used = used, limit = limit.to_string()),
        None => text!("chat-context", used = used),
    });
    let cost = format!("{:.2}", about.usage.cost_micros as f64 / 1e6);
    lines.push(text!("chat-usage", tokens = about.usage.tokens.to_string(), cost = cost));
    lines.extend(about.todos.iter().map(|TodoItem { text, status }| {
        let mark = match status {
            TodoStatus::Pending => ' ',
            TodoStatus::Doing => '>',
            TodoStatus::Done => 'x',
            TodoStatus::Cancelled => '-',
        };
        format!("[{mark}] {text}")
    }));
    let queued =
        |prompt: &QueuedPrompt| text!("chat-queued", id = prompt.id.as_str(), text = one_line(&prompt.text, 80));
    lines.extend(about.queued.iter().map(queued));
    lines
}

//! What one follower has been told of a conversation's end, from which comes what it has yet to be told.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use loopbell_model::*;

use super::{Entry, Live, Page};

/// Changes to older messages are not passed on.
const REMEMBERED: usize = 100;

struct Seen {
    id: MessageId,
    /// Of all but its streaming text. `None` if it is not shown.
    digest: Option<u64>,
    is_under_way: bool,
    runs_command: bool,
    /// The model that wrote it, and how full the context was afterwards.
    context: Option<(Option<String>, Tokens)>,
}

#[derive(Default)]
pub struct Mirror {
    /// Oldest first.
    seen: Vec<Seen>,
    /// Each text that streams, as far as it was told, by the id of its part.
    streaming: BTreeMap<String, (MessageId, String)>,
    /// The latest list that a message wrote.
    pub todos: Option<Vec<TodoItem>>,
}

impl Mirror {
    pub fn reset(&mut self, mut page: Page) -> ChatNews {
        self.seen.clear();
        self.todos = None;
        page.entries.iter_mut().for_each(|entry| _ = self.see(entry));
        self.streaming.retain(|_, (message, _)| self.seen.iter().any(|seen| seen.id == *message));
        ChatNews::Reset { page: page.into() }
    }

    /// Whether this last page carries on from what was told, with nothing missing, removed or put in between.
    pub fn continues_with(&self, page: &Page) -> bool {
        let start = page.entries.first().and_then(|first| self.seen.iter().position(|seen| seen.id == first.id));
        let Some(start) = start else { return self.seen.is_empty() && page.older.is_none() };
        let told = &self.seen[start..];
        told.len() <= page.entries.len() && told.iter().zip(&page.entries).all(|(seen, entry)| seen.id == entry.id)
    }

    /// Takes a known message, or the one after the last. `false` if only a reset can put it in its place.
    pub fn update(&mut self, mut entry: Entry, news: &mut Vec<ChatNews>) -> bool {
        let mut from_there = self.seen.iter().skip_while(|seen| seen.id != entry.id).map(|seen| seen.digest.is_some());
        let fits = match (from_there.next(), entry.message.is_some()) {
            (Some(true), false) => false,
            (Some(false), true) => !from_there.any(|is_shown| is_shown),
            _ => true,
        };
        if fits && self.see(&mut entry) {
            news.extend(entry.message.map(|message| ChatNews::Message { message: Box::new(message) }));
        }
        fits
    }

    /// The text that has streamed since it was last asked.
    pub fn appends(&mut self, live: &Live, session: &SessionId) -> Vec<ChatNews> {
        let append = |(part, (message, told)): (&String, &mut (MessageId, String))| {
            let text = live.rest(session, part, told)?;
            told.push_str(&text);
            Some(ChatNews::Append { message: message.clone(), part: part.clone(), text })
        };
        self.streaming.iter_mut().filter_map(append).collect()
    }

    pub fn knows(&self, message: &MessageId) -> bool {
        self.seen.iter().any(|seen| seen.id == *message)
    }

    pub fn under_way(&self) -> impl Iterator<Item = &MessageId> {
        self.seen.iter().filter(|seen| seen.is_under_way).map(|seen| &seen.id)
    }

    pub fn runs_command(&self) -> bool {
        self.seen.iter().any(|seen| seen.runs_command)
    }

    /// The model of the latest step, and how full the context is.
    pub fn context(&self) -> (Option<String>, Tokens) {
        self.seen.iter().rev().find_map(|seen| seen.context.clone()).unwrap_or_default()
    }

    /// Says whether it differs from what was told.
    fn see(&mut self, entry: &mut Entry) -> bool {
        let digest = entry.message.as_mut().map(|message| self.digest(message));
        let message = entry.message.as_ref();
        let is_under_way = message.is_some_and(|message| message.ended_at.is_none());
        let is_command = |part: &ChatPart| matches!(part, ChatPart::Tool(call) if call.status == ToolStatus::Running && call.activity.kind == ActivityKind::Command);
        let runs_command = is_under_way && message.is_some_and(|message| message.parts.iter().any(is_command));
        let seen =
            Seen { id: entry.id.clone(), digest, is_under_way, runs_command, context: message.and_then(context) };
        let is_news = match self.seen.iter_mut().find(|known| known.id == entry.id) {
            Some(known) => std::mem::replace(known, seen).digest != digest,
            None => {
                self.seen.push(seen);
                self.seen.drain(..self.seen.len().saturating_sub(REMEMBERED));
                true
            }
        };
        if is_news && entry.todos.is_some() {
            self.todos = entry.todos.take();
        }
        is_news
    }

    /// Also leaves each streaming text as it was told, so that only appends add to it, and it never shrinks.
    fn digest(&mut self, message: &mut ChatMessage) -> u64 {
        let mut texts = Vec::new();
        for prose in message.parts.iter_mut().filter_map(streaming) {
            let fresh = std::mem::take(&mut prose.text);
            texts.push(self.streaming.remove(&prose.id).map_or(fresh, |(_, told)| told));
        }
        self.streaming.retain(|_, (of, _)| *of != message.id);
        let mut hasher = DefaultHasher::new();
        message.hash(&mut hasher);
        for (prose, text) in message.parts.iter_mut().filter_map(streaming).zip(texts) {
            self.streaming.insert(prose.id.clone(), (message.id.clone(), text.clone()));
            prose.text = text;
        }
        hasher.finish()
    }
}

fn streaming(part: &mut ChatPart) -> Option<&mut Prose> {
    match part {
        ChatPart::Text(prose) | ChatPart::Reasoning(prose) if prose.streaming => Some(prose),
        _ => None,
    }
}

fn context(message: &ChatMessage) -> Option<(Option<String>, Tokens)> {
    let tokens = match message.author {
        _ if message.tokens.total() == 0 => return None,
        Author::Agent => message.tokens,
        // The summary is all that is left.
        Author::Summary if message.error.is_none() => Tokens { input: message.tokens.output, ..Tokens::default() },
        _ => return None,
    };
    Some((message.model.clone(), tokens))
}

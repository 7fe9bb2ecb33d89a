//! Conversations. They are read from opencode at each request, and never pass through the core.

mod acting;
mod edits;
mod follow;
mod history;
pub mod markdown;
mod search;
mod verdicts;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::{ChatReply, ChatRequest, Reply};
use loopbell_core::Refusal;
use loopbell_model::*;
use loopbell_opencode::chat::{Chat, Extent, Page};
use loopbell_opencode::prompting::SessionRecord;
use loopbell_opencode::{CallError, Remote, now};
use loopbell_settings::problem;
use parking_lot::Mutex;

pub use self::edits::{EditLink, Fork};
use crate::engine::Engine;
use crate::wording;

/// How many of opencode's messages make a page for a window, and one for reading all.
const PAGE: usize = 40;
const LARGEST_PAGE: usize = 200;

#[derive(Default)]
pub struct Chats {
    /// By the cursor that each was last given.
    followers: Mutex<HashMap<String, follow::Follower>>,
    /// Each model's context limit in each project, for as long as there are followers.
    limits: Mutex<HashMap<(PathBuf, String), Option<u64>>>,
}

impl Engine {
    pub async fn serve_chat(self: &Arc<Self>, request: ChatRequest) -> Result<Reply, Problem> {
        use ChatRequest::*;
        self.prompts.caught_up().await;
        let done = |()| Reply::Done;
        let reply = match request {
            FollowChat { session, cursor } => self.follow_chat(session, cursor).await?,
            AboutChat { session } => ChatReply::AboutChat { conversation: Box::new(self.about_chat(&session).await?) },
            ReadChat { session, older } => {
                let chat = self.read_chat(&session).await?;
                ChatReply::ChatPage { page: self.page(&chat, older.as_deref(), PAGE).await?.into() }
            }
            WholeMessage { session, message } => {
                let chat = self.read_chat(&session).await?;
                let mut message = message_named(&chat, &message, Extent::Whole).await?;
                self.link_edits(&chat, &mut message);
                ChatReply::WholeMessage { message: Box::new(message) }
            }
            FindInChat { session, query } => search::find(&self.read_chat(&session).await?, &query).await?,
            ExportChat { session } => {
                return Ok(Reply::Text { text: markdown::export(&self.read_chat(&session).await?).await? });
            }
            ListChats { query, directory } => ChatReply::Chats { chats: self.list_chats(&query, directory).await? },
            Subagents { directory } => {
                let directory = self.folder(&directory)?;
                let agents = self.host(&directory, None).await?.remote.subagents(&directory).await;
                ChatReply::Subagents { agents: agents.map_err(wording::call)? }
            }
            ForkChat { session, before } => ChatReply::ChatMade { session: self.fork_chat(&session, before).await? },
            RunShell { id, target, command } => {
                ChatReply::ChatMade { session: self.run_shell(id, target, &command).await? }
            }
            Unqueue { session, id } => ChatReply::TakenBack { prompt: self.unqueue(&session, &id).await? },
            RenameChat { session, title } => return self.rename_chat(&session, &title).await.map(done),
            FavouriteChat { session, on } => return self.favour_chat(&session, on).await.map(done),
            DeleteChat { session } => return self.delete_chat(&session).await.map(done),
            CompactChat { session } => return self.compact_chat(&session).await.map(done),
            GoBack { session, message, resolutions } => return self.go_back(&session, &message, resolutions).await,
        };
        Ok(Reply::Chat(reply))
    }

    /// Has followers read again what loopbell itself keeps about their sessions.
    pub fn stir_chats(&self) {
        self.reports.live.stir(None, |stirs| stirs.about = true);
    }

    /// Through any opencode that has it, which is started if need be.
    async fn read_chat(self: &Arc<Self>, id: &SessionId) -> Result<Chat, Problem> {
        self.look_up(id).await.map(|(remote, record)| self.chat_through(remote, record))
    }

    /// Through the process that runs it, or is to.
    async fn own_chat(self: &Arc<Self>, id: &SessionId) -> Result<Chat, Problem> {
        self.session_host(id).await.map(|(host, record)| self.chat_through(host.remote, record))
    }

    fn chat_through(&self, remote: Remote, record: SessionRecord) -> Chat {
        let (mut terminal, mut neighbour) = (None, None);
        if remote.is_limited() {
            let inner = self.lock();
            let owner = inner.remotes.iter().find(|(_, known)| known.shares_link_with(&remote)).map(|(owner, _)| owner);
            let reached = |owner: Option<&OwnerId>| inner.remotes.get(owner?).cloned();
            terminal = reached(owner.and_then(|owner| inner.core.terminal_before(owner)));
            neighbour = reached(inner.core.shared_service());
        }
        Chat { record, remote, terminal, neighbour, live: Arc::clone(&self.reports.live) }
    }

    async fn page(&self, chat: &Chat, older: Option<&str>, limit: usize) -> Result<Page, Problem> {
        let mut page = chat.page(older, limit, Extent::Brief).await.map_err(wording::call)?;
        page.entries.iter_mut().flat_map(|entry| &mut entry.message).for_each(|message| self.link_edits(chat, message));
        Ok(page)
    }
}

/// Gives every message, newest first, for as long as `visit` wants more. Only one page is held at a time.
async fn walk(chat: &Chat, mut visit: impl FnMut(ChatMessage) -> bool) -> Result<(), Problem> {
    let mut from = None;
    loop {
        let page = chat.page(from.as_deref(), LARGEST_PAGE, Extent::Words).await.map_err(wording::call)?;
        let ChatPage { mut messages, older } = page.into();
        messages.iter_mut().for_each(verdicts::reword);
        if !messages.into_iter().rev().all(&mut visit) || older.is_none() || older == from {
            return Ok(());
        }
        from = older;
    }
}

/// When the work on a message began. One that was sent in mid-turn is older than the rest of the work before it.
async fn taken_up_at(chat: &Chat, id: &MessageId) -> Result<Millis, Problem> {
    let mut at = now();
    walk(chat, |message| {
        if !matches!(message.author, Author::User | Author::Note) {
            at = message.at;
        }
        message.id != *id
    })
    .await?;
    Ok(at)
}

/// `id` may be the start of an id.
async fn message_named(chat: &Chat, id: &MessageId, extent: Extent) -> Result<ChatMessage, Problem> {
    let unknown = || problem!(Code::Failed, "chat-no-message", id = one_line(&id.0, 80));
    let entry = match chat.message(id, extent).await {
        Err(CallError::NotFound) if !id.0.is_empty() => {
            let mut fitting = Vec::new();
            walk(chat, |message| {
                fitting.extend(Some(message.id).filter(|whole| whole.0.starts_with(&id.0)));
                fitting.len() < 2
            })
            .await?;
            match &fitting[..] {
                [] => return Err(unknown()),
                [whole] => chat.message(whole, extent).await,
                _ => return Err(wording::refusal(Refusal::Ambiguous(id.0.clone()))),
            }
        }
        Err(CallError::NotFound) => return Err(unknown()),
        entry => entry,
    };
    entry.map_err(wording::call)?.message.ok_or_else(unknown)
}

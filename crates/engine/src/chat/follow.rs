//! Keeps a window's copy of a conversation in step. The window asks for news, so a slow one gets it in larger pieces,
//! and each reply's cursor works once, so a reply that was lost leads to a fresh start.

use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use loopbell_api::ChatReply;
use loopbell_model::*;
use loopbell_opencode::chat::{Chat, Extent, Mirror, Stirs, Watch};
use loopbell_opencode::prompting::message_id;
use loopbell_opencode::{CallError, Remote};
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::PAGE;
use crate::engine::Engine;
use crate::prompt::store::FAVOURITES;
use crate::wording;

/// The least time between replies, and between reads from opencode.
const REPLY_GAP: Duration = Duration::from_millis(30);
const READ_GAP: Duration = Duration::from_millis(60);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// For what raises no event: a session that only the log tells of, and the output of a command.
const POLL: Duration = Duration::from_secs(1);
/// No event tells that an opencode is back from a restart, so a read that failed is tried again for a while.
const RETRY_GAP: Duration = Duration::from_millis(250);
const MOST_RETRIES: u8 = 60;
const LAPSE: Duration = Duration::from_secs(30);
const MOST_FOLLOWERS: usize = 64;
/// New messages are looked for among this many of the last.
const TAIL: usize = 4;

pub struct Follower {
    chat: Chat,
    watch: Arc<Watch>,
    mirror: Mirror,
    about: Conversation,
    /// What could not be read when it was last tried.
    owed: Stirs,
    retries: u8,
    not_before: Instant,
}

impl Engine {
    pub(super) async fn follow_chat(
        self: &Arc<Self>,
        session: SessionId,
        cursor: Option<String>,
    ) -> Result<ChatReply, Problem> {
        let known = cursor.and_then(|cursor| self.chats.followers.lock().remove(&cursor));
        let (news, follower) = match known.filter(|follower| follower.about.id == session) {
            Some(mut follower) => (self.next_news(&mut follower).await, follower),
            None => {
                let (reset, mut follower) = self.new_follower(&session).await?;
                follower.about.context_limit = self.known_limit(&follower);
                tokio::spawn(Arc::clone(self).lapse(Arc::downgrade(&follower.watch)));
                (vec![ChatNews::About { conversation: Box::new(follower.about.clone()) }, reset], follower)
            }
        };
        // Such ids sort by their age.
        let (cursor, mut followers) = (message_id(), self.chats.followers.lock());
        if let Some(oldest) = followers.keys().min().filter(|_| followers.len() >= MOST_FOLLOWERS).cloned() {
            followers.remove(&oldest);
        }
        followers.insert(cursor.clone(), follower);
        Ok(ChatReply::ChatNews { cursor, news })
    }

    pub(super) async fn about_chat(self: &Arc<Self>, session: &SessionId) -> Result<Conversation, Problem> {
        let (_, follower) = self.new_follower(session).await?;
        let (Chat { remote, record, .. }, Some(model)) = (&follower.chat, model_of(&follower)) else {
            return Ok(follower.about);
        };
        Ok(Conversation {
            context_limit: self.context_limit(remote, &record.directory, &model).await,
            ..follower.about
        })
    }

    async fn new_follower(self: &Arc<Self>, session: &SessionId) -> Result<(ChatNews, Follower), Problem> {
        // First, so that nothing falls between the page and the watch.
        let watch = self.reports.live.watch(session.clone());
        let chat = self.read_chat(session).await?;
        let (page, mut about) = tokio::join!(self.page(&chat, None, PAGE), self.describe_chat(&chat));
        let mut mirror = Mirror::default();
        let reset = mirror.reset(page?);
        add_latest(&mut about, &mirror);
        Ok((
            reset,
            Follower { chat, watch, mirror, about, owed: Stirs::default(), retries: 0, not_before: Instant::now() },
        ))
    }

    async fn next_news(self: &Arc<Self>, follower: &mut Follower) -> Vec<ChatNews> {
        let session = follower.about.id.clone();
        let is_logged = self.state.borrow().sessions.iter().any(|one| one.id == session && one.source == Source::Log);
        let polls = is_logged || (follower.chat.hides_output() && follower.mirror.runs_command());
        let deadline = Instant::now() + if polls { POLL } else { LONGEST_WAIT };
        loop {
            sleep_until(follower.not_before).await;
            let is_retrying = (1..MOST_RETRIES).contains(&follower.retries);
            let wake = if is_retrying { deadline.min(Instant::now() + RETRY_GAP) } else { deadline };
            let _ = timeout_at(wake, follower.watch.stirred()).await;
            let (is_due, mut stirs) = (Instant::now() >= deadline, follower.watch.take());
            if stirs.deleted {
                return vec![ChatNews::Deleted];
            }
            let owed = std::mem::take(&mut follower.owed);
            stirs.messages.extend(owed.messages);
            stirs.tail |= owed.tail || (is_due && polls);
            stirs.about |= owed.about || (is_due && is_logged);
            stirs.rewritten |= owed.rewritten;

            let (mut news, reads) = (Vec::new(), stirs != Stirs::default());
            if reads && self.catch_up(follower, &stirs, &mut news).await.is_err() {
                // The way to the session is looked for again, as its opencode may be gone.
                follower.owed = Stirs { about: true, ..stirs };
                follower.retries = follower.retries.saturating_add(1);
            } else {
                follower.retries = 0;
            }
            news.extend(follower.mirror.appends(&self.reports.live, &session));
            follower.not_before = Instant::now() + if reads { READ_GAP } else { REPLY_GAP };
            if is_due || !news.is_empty() {
                return news;
            }
        }
    }

    async fn catch_up(
        self: &Arc<Self>,
        follower: &mut Follower,
        stirs: &Stirs,
        news: &mut Vec<ChatNews>,
    ) -> Result<(), Problem> {
        let mut about = follower.about.clone();
        if stirs.about {
            // An opencode that the user has closed is not started again for a window that is merely open.
            let found = self.peek(&about.id).await?.ok_or_else(|| wording::call(CallError::Unreachable))?;
            follower.chat = self.chat_through(found.0, found.1);
            about = self.describe_chat(&follower.chat).await;
        }
        if stirs.rewritten || !self.read_changes(follower, stirs, news).await? {
            news.push(follower.mirror.reset(self.page(&follower.chat, None, PAGE).await?));
        }
        add_latest(&mut about, &follower.mirror);
        let told = std::mem::replace(&mut follower.about, about);
        follower.about.context_limit = self.known_limit(follower);
        if follower.about != told {
            news.push(ChatNews::About { conversation: Box::new(follower.about.clone()) });
        }
        Ok(())
    }

    /// `false` if it takes a reset.
    async fn read_changes(
        &self,
        follower: &mut Follower,
        stirs: &Stirs,
        news: &mut Vec<ChatNews>,
    ) -> Result<bool, Problem> {
        let Follower { chat, mirror, .. } = follower;
        let mut changed = stirs.messages.clone();
        changed.extend(mirror.under_way().filter(|_| stirs.tail).cloned());
        let mut tail = Vec::new();
        if stirs.tail || changed.iter().any(|message| !mirror.knows(message)) {
            let mut page = self.page(chat, None, TAIL).await?;
            if !mirror.continues_with(&page) {
                page = self.page(chat, None, PAGE).await?;
            }
            if !mirror.continues_with(&page) {
                return Ok(false);
            }
            tail = page.entries;
        }
        changed.retain(|message| mirror.knows(message) && tail.iter().all(|entry| entry.id != *message));
        let mut entries = Vec::new();
        for message in &changed {
            let mut entry = match chat.message(message, Extent::Brief).await {
                Err(CallError::NotFound) => return Ok(false),
                entry => entry.map_err(wording::call)?,
            };
            entry.message.iter_mut().for_each(|message| self.link_edits(chat, message));
            entries.push(entry);
        }
        Ok(entries.into_iter().chain(tail).all(|entry| mirror.update(entry, news)))
    }

    async fn describe_chat(&self, chat: &Chat) -> Conversation {
        let (todos, mut queued) = tokio::join!(chat.todos(), chat.inbox());
        let record = &chat.record;
        queued.extend(self.queued_for(&record.id));
        let responder = self.responder_of(record);
        Conversation {
            id: record.id.clone(),
            parent: record.parent.clone(),
            title: record.title.clone(),
            directory: record.directory.clone(),
            favourite: matches!(self.prompt_store().get(FAVOURITES, record.id.as_ref()), Ok(Some(_))),
            agent: responder.agent,
            model: responder.model,
            usage: record.usage,
            context: Tokens::default(),
            context_limit: None,
            todos: todos.unwrap_or_default(),
            queued,
            undone_from: record.undone_from.clone(),
        }
    }

    /// Listing the models can take seconds, so the limit follows as news of its own.
    fn known_limit(self: &Arc<Self>, follower: &Follower) -> Option<u64> {
        let key = (follower.about.directory.clone(), model_of(follower)?);
        *self.chats.limits.lock().entry(key.clone()).or_insert_with(|| {
            let (engine, remote) = (Arc::clone(self), follower.chat.remote.clone());
            tokio::spawn(async move {
                let limit = engine.context_limit(&remote, &key.0, &key.1).await;
                engine.chats.limits.lock().insert(key, limit);
                engine.stir_chats();
            });
            None
        })
    }

    async fn context_limit(&self, reader: &Remote, directory: &Path, model: &str) -> Option<u64> {
        let directory = self.folder(directory).ok()?;
        let host = self.running_host(&directory, Some(reader.major())).await.ok().flatten();
        host.as_ref().map_or(reader, |host| &host.remote).context_limit(&directory, model).await
    }

    /// Runs for as long as this follower lives.
    async fn lapse(self: Arc<Self>, watch: Weak<Watch>) {
        while watch.strong_count() > 0 {
            sleep(LAPSE / 3).await;
            self.chats.followers.lock().retain(|_, follower| follower.not_before.elapsed() < LAPSE);
        }
        if !self.reports.live.is_watched() {
            self.chats.limits.lock().clear();
        }
    }
}

/// The one that answers next, or else the one that answered last.
fn model_of(Follower { about, mirror, .. }: &Follower) -> Option<String> {
    about.model.as_ref().map(|choice| format!("{}/{}", choice.provider, choice.model)).or(mirror.context().0)
}

fn add_latest(about: &mut Conversation, mirror: &Mirror) {
    about.context = mirror.context().1;
    mirror.todos.iter().for_each(|todos| about.todos.clone_from(todos));
}

//! Prompts: where they go, what they hold, and the opencode that is started for them.

pub mod attempt;
pub mod compose;
mod files;
mod hosts;
mod locate;
mod responder;
mod send;
mod starting;
pub mod store;
mod targets;
mod turns;
mod worktree;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use loopbell_api::{PromptReply, PromptRequest, Reply, Snippet, State};
use loopbell_model::*;
use loopbell_opencode::prompting::Responder;
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;

pub use self::starting::worded;
use self::store::{HISTORY, KNOWN, PROJECTS, Store};
use crate::engine::Engine;
use crate::wording;

/// Running opencodes find a new daemon within this time. Until then it cannot know who owns a session.
const RECONNECT: Duration = Duration::from_millis(1_200);

pub struct Prompts {
    caught_up_at: Instant,
    store: OnceLock<Store>,
    starter: starting::Starter,
    queue: turns::Queue,
    file_lists: files::Lists,
    last_miss: locate::LastMiss,
    locks: Mutex<HashMap<String, Weak<tokio::sync::Mutex<()>>>>,
}

impl Default for Prompts {
    fn default() -> Self {
        let (store, starter, queue, file_lists, last_miss, locks) = Default::default();
        Self { caught_up_at: Instant::now() + RECONNECT, store, starter, queue, file_lists, last_miss, locks }
    }
}

impl Prompts {
    pub async fn caught_up(&self) {
        if Instant::now() < self.caught_up_at {
            tokio::time::sleep_until(self.caught_up_at).await;
        }
    }

    /// Work under one name takes turns, and a frozen opencode holds up no other name.
    async fn lock(&self, name: String) -> OwnedMutexGuard<()> {
        let lock = {
            let mut locks = self.locks.lock();
            locks.retain(|_, lock| lock.strong_count() > 0);
            let lock = locks.get(&name).and_then(Weak::upgrade).unwrap_or_default();
            locks.insert(name, Arc::downgrade(&lock));
            lock
        };
        lock.lock_owned().await
    }
}

impl Engine {
    /// Runs beside the daemon for as long as it lives.
    pub async fn tend_prompts(self: Arc<Self>) {
        tokio::join!(self.release_queued(), self.remember_places());
    }

    /// The daemon is stopping.
    pub async fn finish_prompts(&self) {
        self.prompts.starter.stop().await;
    }

    pub async fn serve_prompt(self: &Arc<Self>, request: PromptRequest) -> Result<Reply, Problem> {
        use PromptRequest::*;
        if !matches!(request, Phrases | FindFiles { .. }) {
            self.prompts.caught_up().await;
        }
        let reply = match request {
            Resolve { directory, session, new } => {
                PromptReply::Target { target: self.resolve(directory, session, new).await? }
            }
            Outlook { target } => PromptReply::Outlook { outlook: self.outlook(target).await? },
            Destinations => PromptReply::Destinations { destinations: self.destinations().await? },
            Catalogue { directory } => PromptReply::Catalogue { catalogue: self.catalogue(&directory).await? },
            FindFiles { directory, query } => {
                PromptReply::Files { paths: self.find_files(self.folder(&directory)?, query).await }
            }
            Locate { directory, text } => self.locate_selection(directory, text).await,
            Prompt(prompt) => PromptReply::Sent { session: self.send_prompt(*prompt).await? },
            Phrases => self.phrases()?,
            Refresh { directory } => PromptReply::Target { target: self.refresh_quick(&directory).await? },
            AwaitAnswer { id } => return Ok(Reply::Text { text: self.await_answer(&id).await? }),
            ResumeCommand { session } => return Ok(Reply::Text { text: self.resume_command(&session).await? }),
            LastMessage { session } => {
                let (remote, _) = self.look_up(&session).await?;
                return Ok(Reply::Text { text: remote.last_answer(&session).await.map_err(wording::call)?.text });
            }
            Abort { session } => return self.abort(&session).await.map(|()| Reply::Done),
            SwitchModel { session, agent, model } => {
                return self.switch_responder(&session, Responder { agent, model }).await.map(|()| Reply::Done);
            }
            ChooseOpencode { path } => return self.choose_opencode(path).await,
        };
        Ok(Reply::Prompt(reply))
    }

    pub fn prompt_store(&self) -> &Store {
        self.prompts.store.get_or_init(|| Store::at(self.setup.folders.data.join("prompts.db")))
    }

    fn phrases(&self) -> Result<PromptReply, Problem> {
        let history = self.prompt_store().list(HISTORY)?.into_iter().map(|(_, text)| text).collect();
        let snippets = self.lock().settings.prompt.snippets.clone().into_iter().filter(|(_, text)| !text.is_empty());
        Ok(PromptReply::Phrases { history, snippets: snippets.map(|(name, text)| Snippet { name, text }).collect() })
    }

    /// Keeps the projects, and the titles of prompted sessions, for when no opencode runs.
    async fn remember_places(&self) {
        let mut states = self.state.subscribe();
        let mut before = Arc::<State>::default();
        while states.changed().await.is_ok() {
            let state = Arc::clone(&states.borrow_and_update());
            let open: HashSet<&PathBuf> = before.projects.iter().map(|project| &project.directory).collect();
            for Project { directory, .. } in state.projects.iter().filter(|project| !open.contains(&project.directory))
            {
                let _ = self.prompt_store().put(PROJECTS, &directory.to_string_lossy(), directory);
            }
            let named: HashSet<_> = before.sessions.iter().map(|session| (&session.id, &session.title)).collect();
            for session in state.sessions.iter().filter(|session| !named.contains(&(&session.id, &session.title))) {
                if let Ok(Some(mut known)) = self.prompt_store().get(KNOWN, session.id.as_ref()) {
                    known.title.clone_from(&session.title);
                    let _ = self.prompt_store().put(KNOWN, session.id.as_ref(), &known);
                }
            }
            drop((open, named));
            before = state;
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
}

//! The conversations of all projects: listing, naming, favouring and deleting them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::ChatEntry;
use loopbell_model::*;
use loopbell_opencode::prompting::{RECENT_SESSIONS, SessionRecord};
use loopbell_settings::problem;

use crate::engine::Engine;
use crate::prompt::store::{FAVOURITES, KNOWN};
use crate::wording::{self, shown};

const LONGEST_TITLE: usize = 200;

impl Engine {
    pub(super) async fn list_chats(
        self: &Arc<Self>,
        query: &str,
        directory: Option<PathBuf>,
    ) -> Result<Vec<ChatEntry>, Problem> {
        self.start_for_first_listing().await?;
        let mut all = self.stored_sessions().await?;
        let query = query.to_lowercase();
        if let Some(word) =
            query.split_whitespace().max_by_key(|word| word.len()).filter(|_| all.len() >= RECENT_SESSIONS)
        {
            for remote in self.readers().await {
                all.extend(remote.sessions_titled(word).await.map_err(wording::call)?);
            }
        }
        let mut favourites = HashSet::new();
        for (_, favourite) in self.prompt_store().list(FAVOURITES)? {
            favourites.insert(favourite.id.clone());
            if all.iter().all(|session| session.id != favourite.id) {
                all.extend(self.unlisted(favourite).await);
            }
        }
        let mut seen = HashSet::new();
        all.retain(|session| {
            let words = format!("{} {}", session.title, shown(&session.directory)).to_lowercase();
            let is_there = directory.iter().all(|directory| session.directory.starts_with(directory));
            is_there && query.split_whitespace().all(|word| words.contains(word)) && seen.insert(session.id.clone())
        });
        let entry = |SessionRecord { id, title, directory, used_at, .. }| ChatEntry {
            favourite: favourites.contains(&id),
            id,
            title,
            directory,
            used_at,
        };
        let mut chats: Vec<_> = all.into_iter().map(entry).collect();
        chats.sort_by_key(|chat| (!chat.favourite, Reverse(chat.used_at)));
        Ok(chats)
    }

    /// A favourite that is older than all that opencode lists, unless it was deleted there.
    async fn unlisted(&self, favourite: SessionRecord) -> Option<SessionRecord> {
        match self.peek(&favourite.id).await {
            Ok(Some((_, record))) => Some(record),
            Ok(None) if self.readers().await.iter().any(|remote| remote.major() == favourite.major) => None,
            _ => Some(favourite),
        }
    }

    pub(super) async fn rename_chat(self: &Arc<Self>, id: &SessionId, title: &str) -> Result<(), Problem> {
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_TITLE).contains(&title.chars().count()) {
            return Err(problem!(Code::Usage, "chat-bad-title", most = LONGEST_TITLE));
        }
        self.read_chat(id).await?.rename(&title).await.map_err(wording::call).inspect(|()| self.stir_chats())
    }

    pub(super) async fn favour_chat(self: &Arc<Self>, id: &SessionId, on: bool) -> Result<(), Problem> {
        let store = self.prompt_store();
        if !on {
            store.remove(FAVOURITES, id.as_ref())?;
        } else if store.keys(FAVOURITES)?.len() >= FAVOURITES.most as usize {
            return Err(problem!(Code::Refused, "chat-too-many-favourites", most = FAVOURITES.most));
        } else {
            let record = if let Some(known) = self.recollect(id) { known } else { self.look_up(id).await?.1 };
            store.put(FAVOURITES, id.as_ref(), &record)?;
        }
        self.stir_chats();
        Ok(())
    }

    pub(super) async fn delete_chat(self: &Arc<Self>, id: &SessionId) -> Result<(), Problem> {
        let chat = self.read_chat(id).await?;
        self.require_rest(id)?;
        chat.delete().await.map_err(wording::call)?;
        self.reports.live.stir(Some(id.as_ref()), |stirs| stirs.deleted = true);
        self.forget_queued(id)?;
        self.prompt_store().remove(FAVOURITES, id.as_ref())?;
        self.prompt_store().remove(KNOWN, id.as_ref())?;
        // The listing that is kept for when no opencode runs.
        self.stored_sessions().await.map(drop)
    }
}

//! Reading and following conversations, and keeping their history. Prompts go by [`PromptRequest`](crate::PromptRequest).

use std::path::PathBuf;

use loopbell_model::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ChatRequest {
    /// With no `cursor`, or one that has lapsed, gives `About` and `Reset` at once, and starts opencode if none runs.
    /// With the last reply's, waits up to ten seconds for news. Gives [`ChatReply::ChatNews`].
    FollowChat {
        session: SessionId,
        cursor: Option<String>,
    },
    /// Gives [`ChatReply::AboutChat`].
    AboutChat {
        session: SessionId,
    },
    /// The page that another's `older` names, or else the last. Gives [`ChatReply::ChatPage`].
    ReadChat {
        session: SessionId,
        older: Option<String>,
    },
    /// With nothing cut. Gives [`ChatReply::WholeMessage`].
    WholeMessage {
        session: SessionId,
        message: MessageId,
    },
    /// Looks through the whole conversation, in any letter case. Gives [`ChatReply::ChatMatches`].
    FindInChat {
        session: SessionId,
        query: String,
    },
    /// As Markdown. Gives [`Reply::Text`](crate::Reply::Text).
    ExportChat {
        session: SessionId,
    },
    /// Those whose title or folder has every word of `query`. Gives [`ChatReply::Chats`].
    ListChats {
        query: String,
        directory: Option<PathBuf>,
    },
    /// The agents that `@name` hands work to. Gives [`ChatReply::Subagents`].
    Subagents {
        directory: PathBuf,
    },
    RenameChat {
        session: SessionId,
        title: String,
    },
    FavouriteChat {
        session: SessionId,
        on: bool,
    },
    /// Copies all of it, or what came before a message. Gives [`ChatReply::ChatMade`].
    ForkChat {
        session: SessionId,
        before: Option<MessageId>,
    },
    /// For good, with its subagents. It is refused while the session works.
    DeleteChat {
        session: SessionId,
    },
    /// Has the model summarise it. The reply comes once that has begun.
    CompactChat {
        session: SessionId,
    },
    /// Runs the user's command where the agent will see its output. Gives [`ChatReply::ChatMade`] once it has begun.
    RunShell {
        /// As a [prompt's](crate::Prompt::id).
        #[names(skip)]
        id: String,
        target: Target,
        command: String,
    },
    /// Takes back one of a conversation's `queued` prompts. Gives [`ChatReply::TakenBack`].
    Unqueue {
        session: SessionId,
        #[names(skip)]
        id: String,
    },
    /// Rolls back the edits made since one of the user's messages, and forks the conversation before it. Gives
    /// [`ChatReply::WentBack`], or with nothing changed [`JournalReply::Conflicts`](crate::JournalReply::Conflicts).
    GoBack {
        session: SessionId,
        message: MessageId,
        resolutions: Vec<Resolution>,
    },
}

impl ChatRequest {
    pub fn only_reads(&self) -> bool {
        use ChatRequest::*;
        match self {
            FollowChat { .. } | ReadChat { .. } | WholeMessage { .. } | FindInChat { .. } | ExportChat { .. } => true,
            AboutChat { .. } | ListChats { .. } | Subagents { .. } => true,
            RenameChat { .. } | FavouriteChat { .. } | ForkChat { .. } | DeleteChat { .. } => false,
            CompactChat { .. } | RunShell { .. } | Unqueue { .. } | GoBack { .. } => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ChatReply {
    AboutChat {
        conversation: Box<Conversation>,
    },
    /// `news` may be empty.
    ChatNews {
        cursor: String,
        news: Vec<ChatNews>,
    },
    ChatPage {
        page: ChatPage,
    },
    WholeMessage {
        message: Box<ChatMessage>,
    },
    /// One for each part that has the text, oldest first. With `more`, older ones were left out.
    ChatMatches {
        matches: Vec<ChatMatch>,
        more: bool,
    },
    /// Favourites first, and then the most recent.
    Chats {
        chats: Vec<ChatEntry>,
    },
    Subagents {
        agents: Vec<Named>,
    },
    ChatMade {
        session: SessionId,
    },
    TakenBack {
        prompt: ReturnedPrompt,
    },
    WentBack {
        /// The fork. The conversation that it was made from stays as it was.
        session: SessionId,
        prompt: ReturnedPrompt,
        /// Given to `Redo`, it puts the edits back. `None` if there were none.
        rollback: Option<RollbackId>,
        paths: Vec<PathBuf>,
        /// Files that changed while a shell command ran, and were left.
        left: Vec<PathBuf>,
        /// Work since the message that was never recorded.
        gaps: Vec<Gap>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ChatMatch {
    pub message: MessageId,
    pub part: String,
    /// One line, around the first place.
    pub excerpt: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ChatEntry {
    pub id: SessionId,
    pub title: String,
    pub directory: PathBuf,
    pub used_at: Millis,
    pub favourite: bool,
}

//! A conversation, as opencode has stored it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Activity, ChangeId, Image, MessageId, Millis, ModelChoice, Names, SessionId, Usage};

/// One prompt, or one step of the agent's answer. A turn with tool calls has many steps in a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
pub struct ChatMessage {
    pub id: MessageId,
    pub author: Author,
    pub at: Millis,
    /// `None` for a step that is under way, or whose process died.
    pub ended_at: Option<Millis>,
    pub agent: Option<String>,
    pub model: Option<String>,
    /// It may be empty.
    pub parts: Vec<ChatPart>,
    /// Why the step failed, in the provider's words.
    pub error: Option<String>,
    /// The user stopped it.
    pub stopped: bool,
    pub tokens: Tokens,
    /// In millionths of a US dollar.
    pub cost_micros: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    User,
    Agent,
    /// A command that the user ran with `!`. Its one part is the tool call.
    Shell,
    /// Words for the model that the user did not type, such as the news of a rollback.
    Note,
    /// What the model reads in place of all that came before it.
    Summary,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
    pub reasoning: u64,
    pub cache_read: u64,
    pub cache_write: u64,
}

impl Tokens {
    pub fn total(self) -> u64 {
        [self.input, self.output, self.reasoning, self.cache_read, self.cache_write]
            .into_iter()
            .fold(0, u64::saturating_add)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ChatPart {
    Text(Prose),
    Reasoning(Prose),
    Attachment(Attached),
    Tool(Box<ToolUse>),
}

impl ChatPart {
    /// Unique within its message.
    pub fn id(&self) -> &str {
        match self {
            Self::Text(Prose { id, .. }) | Self::Reasoning(Prose { id, .. }) => id,
            Self::Attachment(attached) => &attached.id,
            Self::Tool(call) => &call.id,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
pub struct Prose {
    #[names(skip)]
    pub id: String,
    pub text: String,
    /// More may be appended.
    pub streaming: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
pub struct Attached {
    #[names(skip)]
    pub id: String,
    pub name: String,
    pub mime: String,
    /// A `data:` address, for an image of a kind that models read. A large one, or a PDF, comes only with the whole
    /// message.
    pub image: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
pub struct ToolUse {
    #[names(skip)]
    pub id: String,
    pub tool: String,
    pub activity: Activity,
    pub status: ToolStatus,
    /// The whole command, a subagent's task, or else the arguments as JSON. Empty for an edit that has a `patch`.
    pub input: String,
    /// What it has printed so far, or why it failed.
    pub output: String,
    pub exit_code: Option<i64>,
    /// opencode's own unified diff of an edit, for when the journal has no `change`.
    pub patch: Option<String>,
    /// The journal's record of an edit, which has its exact diff and can be rolled back.
    pub change: Option<ChangeId>,
    pub subagent: Option<SessionId>,
    /// `input`, `output` or `patch` is cut short here, and complete in the whole message.
    pub cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum ToolStatus {
    /// The model is still writing its arguments.
    Pending,
    /// It runs, or waits on an ask.
    Running,
    Done,
    Failed,
    /// It did not run. The output is the reason, if one was given.
    Rejected,
    /// The user took the edit, or a part of it, and loopbell wrote that in the agent's place.
    Reviewed,
    /// Its turn was stopped under it.
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ChatPage {
    /// Oldest first.
    pub messages: Vec<ChatMessage>,
    /// Names the page before this one; `None` at the start of the conversation.
    pub older: Option<String>,
}

/// All about a conversation but its messages. Its state and asks are in the daemon's state, if it is open there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Conversation {
    pub id: SessionId,
    /// Set for a subagent.
    pub parent: Option<SessionId>,
    /// Empty until opencode has given it one.
    pub title: String,
    pub directory: PathBuf,
    pub favourite: bool,
    /// Who would answer the next prompt. `None` is opencode's own choice.
    pub agent: Option<String>,
    pub model: Option<ModelChoice>,
    /// Over its whole life.
    pub usage: Usage,
    /// Those of the latest step. Together they are how full the context is.
    pub context: Tokens,
    /// The most tokens that the model reads, if opencode knows.
    pub context_limit: Option<u64>,
    pub todos: Vec<TodoItem>,
    /// Prompts that the agent has yet to read, oldest first.
    pub queued: Vec<QueuedPrompt>,
    /// An undo in opencode hides this message and those after it, and the next prompt drops them.
    pub undone_from: Option<MessageId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct TodoItem {
    pub text: String,
    pub status: TodoStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum TodoStatus {
    Pending,
    Doing,
    Done,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct QueuedPrompt {
    #[names(skip)]
    pub id: String,
    /// Only the start of a long one.
    pub text: String,
    /// It waits for the end of the turn, and not just for the next step.
    pub after_turn: bool,
}

/// All of a prompt, handed back to be changed and sent again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ReturnedPrompt {
    pub text: String,
    /// What went beside a command. It must not join the arguments, in which opencode runs shell code.
    pub paste: String,
    pub images: Vec<Image>,
}

impl FromIterator<ChatPart> for ReturnedPrompt {
    fn from_iter<Parts: IntoIterator<Item = ChatPart>>(parts: Parts) -> Self {
        let (mut texts, mut images) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                ChatPart::Text(prose) => texts.push(prose.text),
                ChatPart::Attachment(Attached { name, mime, image: Some(address), .. }) => {
                    let name = Some(name).filter(|name| !name.is_empty());
                    let image = |(_, base64): (_, &str)| Image { mime, base64: base64.into(), name };
                    images.extend(address.split_once(',').map(image));
                }
                _ => {}
            }
        }
        Self { text: texts.join("\n\n"), paste: String::new(), images }
    }
}

/// One change to a conversation that is being followed. Applied in order, they keep a copy equal to opencode's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ChatNews {
    /// The last page, in place of all messages so far, older pages included.
    Reset {
        page: ChatPage,
    },
    About {
        conversation: Box<Conversation>,
    },
    /// In place of the message with its id, or else at the end.
    Message {
        message: Box<ChatMessage>,
    },
    /// More of a text or a reasoning.
    Append {
        message: MessageId,
        part: String,
        text: String,
    },
    /// The conversation was deleted. Nothing follows.
    Deleted,
}

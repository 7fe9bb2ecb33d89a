//! What goes into the core and what comes out.

use std::path::PathBuf;

use loopbell_model::*;

use crate::{Intent, Note};

/// Stands for a caller that waits: a request, or a tool call that the bridge holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub u64);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// How long an ask may take to settle by itself before anyone is told of it.
    pub settle: Millis,
    pub ask_first: AskFirst,
    /// The first reminder of an open ask. Each later one takes twice as long.
    pub remind: Millis,
    pub stall: Millis,
    /// How long retries may go on before they alert.
    pub retry: Millis,
    /// How often a call is repeated before it counts as a loop.
    pub repeats: u32,
    /// Each covers the folders below it.
    pub muted: Vec<PathBuf>,
    /// The projects whose code index is switched on.
    pub indexed: Vec<PathBuf>,
    /// The user's home folder, which opencode 2 opens unasked.
    pub home: PathBuf,
    /// Where the overlay goes, and what it leaves out; `None` when it is off.
    pub overlay: Option<(Corner, Exclude)>,
    /// The reason to give when a process dies in mid-turn.
    pub death_notice: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Event(OwnerId, Event),
    Hook(OwnerId, Ticket, Hook),
    /// Follows [`Effect::Capture`].
    Captured(CallId, Vec<FileVersion>),
    /// What this edit really started from, or with no call, what [`Core::unread_files`](crate::Core::unread_files) hold now.
    Recaptured(Option<CallId>, Vec<FileVersion>),
    /// A file of this edit was saved while it waited.
    Stale(AskId),
    /// An edit has wiped such a save.
    Overwrote(Box<Change>),
    /// Begins "Try it" for this long, or ends it. The id may be shortened.
    Try(Ticket, AskId, Option<Millis>),
    /// The proposal is out of the files again, or never got there.
    TrialOver(AskId),
    Distrust(SessionId),
    Note(Note),
    /// The id may be shortened.
    Chose(Ticket, AskId, Answer),
    /// Follows [`Effect::Deliver`].
    Answered(AskId, Delivery),
    Dismissed(AlertId),
    /// Follows [`Effect::Look`].
    Looked(OwnerId, bool),
    Paused(Millis),
    /// loopbell is about to prompt this session, and the user waits for its answer.
    Prompting(SessionId),
    Configured(Config),
    /// The machine has been asleep.
    Woke,
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Made(Fate),
    /// opencode no longer holds the ask.
    Expired,
    /// The ask is still open.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Alert(Box<Alert>),
    Withdraw(AlertId),
    Step(Step),
    /// Asks tmux whether the user has this terminal in view.
    Look(OwnerId, Screen),
    Act(OwnerId, Action),
    /// Checks that an edit's files are unchanged, and sends the user's answer.
    Deliver(Option<Ticket>, Box<Choice>),
    BeginTrial(Ticket, AskId, Origin),
    /// Takes the proposal back, unless it was approved.
    EndTrial {
        ask: AskId,
        approved: bool,
        ticket: Option<Ticket>,
    },
    Tell(OwnerId, Note),
    Refuse(Ticket, Refusal),
    /// Saves the files' present bytes in the journal.
    Capture(CallId, Vec<PathBuf>),
    /// Journals an edit, and then releases the call if it is held.
    Record(Recording, Option<Ticket>),
    RecordShell(Origin, Option<Snapshots>),
    /// Journals that these files were edited with no copy taken.
    RecordUnseen(Origin, Vec<PathBuf>),
    Release(Ticket),
    /// Fails a held call, since the user has stopped the step that it belongs to.
    Cancel(Ticket),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub owner: OwnerId,
    /// The session that asks, which may be a subagent.
    pub session: SessionId,
    pub ask: AskId,
    pub kind: AskKind,
    pub intent: Intent,
    /// loopbell may write the files itself, and that would settle no other ask.
    pub may_write: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub call: CallId,
    pub origin: Origin,
    pub before: Vec<FileVersion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// No open ask has this id.
    Settled(String),
    AlertOver(String),
    UnknownSession(String),
    UnknownGrant(String),
    Ambiguous(String),
    /// Only the log speaks of it, or its edits are not hooked.
    NeedsBridge,
    IsQuestion,
    NotAQuestion,
    /// No connection can carry an answer to this question.
    QuestionOutOfReach,
    AlwaysForEdit,
    NoAlways,
    NotAnEdit,
    /// A partial accept is a reject to opencode, which would take the session's other asks with it.
    OtherAsksPending,
    NoActiveSession,
    NothingRunsIn(PathBuf),
    OwnerGone(SessionId),
}

/// The one item whose id is `prefix`, or starts with it.
pub fn by_prefix<'a, I: AsRef<str> + 'a, T>(
    items: impl Iterator<Item = (&'a I, T)>,
    prefix: &str,
    unknown: fn(String) -> Refusal,
) -> Result<T, Refusal> {
    let mut found: Vec<_> = items.filter(|(id, _)| !prefix.is_empty() && id.as_ref().starts_with(prefix)).collect();
    if found.iter().any(|(id, _)| id.as_ref() == prefix) {
        found.retain(|(id, _)| id.as_ref() == prefix);
    }
    match found.pop() {
        Some((_, item)) if found.is_empty() => Ok(item),
        Some(_) => Err(Refusal::Ambiguous(prefix.to_owned())),
        None => Err(unknown(prefix.to_owned())),
    }
}

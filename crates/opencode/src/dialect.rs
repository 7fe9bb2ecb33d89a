//! opencode's two APIs. Each dialect turns raw events into [`Event`]s and [`Action`]s into calls; what they have
//! in common is here.

pub(crate) mod ask;
mod v1;
mod v2;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use loopbell_model::*;
use serde_json::Value;
use tokio::sync::mpsc;

use crate::transport::{CallError, Transport};
use crate::{Dialect, Report, Reporter, Reports};

/// Past this many, sessions are looked up again when they next appear.
const MOST_KNOWN_SESSIONS: usize = 100;
const MOST_NESTING: usize = 32;

impl Dialect {
    /// The event types that are worth sending to loopbell.
    pub(crate) fn events(self) -> &'static [&'static str] {
        match self {
            Self::V1 => v1::EVENTS,
            Self::V2 => v2::EVENTS,
        }
    }
}

/// A way to act on one owner.
#[derive(Clone)]
pub struct Remote {
    dialect: Dialect,
    transport: Transport,
    inbox: mpsc::WeakUnboundedSender<Job>,
}

impl Remote {
    /// Gives the session that an [`Action::Create`] made.
    pub async fn act(&self, action: Action) -> Result<Option<SessionId>, CallError> {
        let created = match (action, self.dialect) {
            (Action::Describe { session }, _) => {
                let inbox = self.inbox.upgrade().ok_or(CallError::Unreachable)?;
                return inbox.send(Job::Describe(session)).map(|()| None).map_err(|_| CallError::Unreachable);
            }
            (Action::Show { session }, _) => {
                return self.transport.post("/show", serde_json::json!({ "sessionID": session })).await.map(|_| None);
            }
            (action, Dialect::V1) => v1::act(&self.transport, action).await?,
            (action, Dialect::V2) => v2::act(&self.transport, action).await?,
        };
        Ok(created.as_str().map(SessionId::from))
    }
}

pub(crate) enum Job {
    /// No stream replays, so each connection starts by reading what is under way.
    Resync,
    Translate(Value),
    Describe(SessionId),
    Pass(Event),
}

/// Connects an owner. Its jobs are done in order, and it is reported gone once the sender is dropped.
pub(crate) fn connect(
    dialect: Dialect,
    transport: Transport,
    owner: OwnerId,
    about: Owner,
    reports: Reports,
) -> mpsc::UnboundedSender<Job> {
    let (inbox, mut jobs) = mpsc::unbounded_channel();
    let remote = Remote { dialect, transport: transport.clone(), inbox: inbox.downgrade() };
    let _ = reports.send(Report::Remote(owner.clone(), remote));
    let reporter = Reporter::connect(owner, about, reports);
    let mut translator = Translator::new(dialect, transport, reporter);
    tokio::spawn(async move {
        while let Some(job) = jobs.recv().await {
            translator.run(job).await;
        }
    });
    inbox
}

struct Translator {
    dialect: Dialect,
    transport: Transport,
    reporter: Reporter,
    sessions: HashMap<SessionId, SessionInfo>,
    directories: HashSet<PathBuf>,
    /// Tool calls under way. An ask names only the call's id.
    calls: HashMap<CallId, ToolCall>,
    /// opencode 1 says only that a session is idle; how its turn went is gathered here.
    turns: HashMap<SessionId, v1::Turn>,
}

#[derive(Clone)]
struct ToolCall {
    session: SessionId,
    tool: String,
    input: Value,
    /// The edit ask that it has raised.
    edit_ask: Option<AskId>,
}

impl Translator {
    fn new(dialect: Dialect, transport: Transport, reporter: Reporter) -> Self {
        let (sessions, directories, calls, turns) = Default::default();
        Self { dialect, transport, reporter, sessions, directories, calls, turns }
    }

    async fn run(&mut self, job: Job) {
        // An event that lacks what it should have is skipped.
        let _ = match (job, self.dialect) {
            (Job::Resync, Dialect::V1) => self.resync_v1().await,
            (Job::Resync, Dialect::V2) => self.resync_v2().await,
            (Job::Translate(event), Dialect::V1) => self.translate_v1(event).await,
            (Job::Translate(event), Dialect::V2) => self.translate_v2(event).await,
            (Job::Describe(session), _) => {
                self.sessions.remove(&session);
                self.introduce(&session).await.map(drop)
            }
            (Job::Pass(event), _) => return self.emit(event),
        };
    }

    fn emit(&self, event: Event) {
        self.reporter.event(event);
    }

    /// Makes sure that the session and its parents have been described.
    async fn introduce(&mut self, id: &SessionId) -> Option<SessionInfo> {
        let mut unknown = Vec::new();
        let mut next = Some(id.clone());
        while let Some(id) = next.filter(|id| !self.sessions.contains_key(id) && unknown.len() < MOST_NESTING) {
            let info = match self.dialect {
                Dialect::V1 => v1::fetch_session(&self.transport, &id).await,
                Dialect::V2 => v2::fetch_session(&self.transport, &id).await,
            };
            next = info.as_ref().and_then(|info| info.parent.clone());
            unknown.extend(info);
        }
        unknown.into_iter().rev().for_each(|info| self.describe(info));
        self.sessions.get(id).cloned()
    }

    fn describe(&mut self, info: SessionInfo) {
        if self.sessions.get(&info.id) == Some(&info) {
            return;
        }
        if self.sessions.len() >= MOST_KNOWN_SESSIONS {
            self.sessions.clear();
        }
        self.sessions.insert(info.id.clone(), info.clone());
        self.emit(Event::Described(info));
    }

    async fn start(&mut self, session: SessionId) {
        // Described anew, since the core forgets sessions that have long been at rest.
        if let Some(info) = self.introduce(&session).await {
            self.emit(Event::Described(info));
        }
        self.emit(Event::Started { session });
    }

    fn end(&mut self, session: SessionId, outcome: Outcome) {
        self.calls.retain(|_, call| call.session != session);
        self.emit(Event::Ended { session, outcome });
    }

    fn end_call(&mut self, call: CallId) {
        self.calls.remove(&call);
        self.emit(Event::CallEnded { call });
    }

    fn delete(&mut self, session: SessionId) {
        self.sessions.remove(&session);
        self.turns.remove(&session);
        self.emit(Event::Deleted { session });
    }

    fn settle(&self, ask: &Value, approved: bool) -> Option<()> {
        self.emit(Event::Settled { ask: id(ask)?, approved });
        Some(())
    }
}

/// An id from opencode. Ids go into URL paths, so anything that would need escaping is no id.
fn id<T: for<'a> From<&'a str>>(value: &Value) -> Option<T> {
    let is_plain =
        |id: &&str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    value.as_str().filter(is_plain).map(T::from)
}

/// Providers choose call ids, which may hold anything. They never go into a URL.
fn call_id(value: &Value) -> Option<CallId> {
    value.as_str().map(CallId::from)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn texts(value: &Value) -> Vec<String> {
    items(value).iter().map(text).collect()
}

fn session_info(id: SessionId, info: &Value, directory: &Value) -> SessionInfo {
    let title = one_line(info["title"].as_str().unwrap_or_default(), 200);
    SessionInfo {
        id,
        parent: self::id(&info["parentID"]),
        directory: directory.as_str().map(PathBuf::from),
        title: real_title(title),
    }
}

/// opencode 1 fills in a time stamp until a model has written the title.
pub(crate) fn real_title(title: String) -> String {
    if title.starts_with("New session - 2") { String::new() } else { title }
}

#[cfg(test)]
mod tests;

//! opencode's two APIs. Each dialect turns raw events into [`Event`]s and [`Action`]s into calls; what they have
//! in common is here.

pub(crate) mod ask;
pub(crate) mod calls;
pub mod chat;
mod first_load;
mod form;
mod grants;
mod managing;
mod plan;
pub mod prompting;
mod steps;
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
const MOST_KNOWN_SESSIONS: usize = 2_000;
/// How much of a prompt is passed on, in characters.
const PROMPT_START: usize = 400;

const MOST_NESTING: usize = 32;
const RESYNC_TRIES: usize = 3;
const RESYNC_PAUSE: std::time::Duration = std::time::Duration::from_millis(300);

impl Dialect {
    /// The event types that are worth sending to loopbell.
    pub(crate) fn events(self) -> &'static [&'static str] {
        match self {
            Self::V1 => v1::EVENTS,
            Self::V2 => v2::EVENTS,
        }
    }

    /// The event types that stream. They only show that a session is alive.
    pub(crate) fn pulses(self) -> &'static [&'static str] {
        match self {
            Self::V1 => &["message.part.delta"],
            Self::V2 => &[
                "session.text.delta",
                "session.reasoning.delta",
                "session.tool.input.delta",
                "session.compaction.delta",
            ],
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
    pub async fn act(&self, action: Action) -> Result<(), CallError> {
        match (action, self.dialect) {
            (Action::Describe { session }, _) => self.queue(Job::Describe(session)),
            (Action::Recap { session }, _) => self.queue(Job::Recap(session)),
            (Action::Show { session }, _) => {
                self.transport.post("/show", serde_json::json!({ "sessionID": session })).await.map(drop)
            }
            // A turn may have begun since the core decided.
            (Action::Reload, Dialect::V1) => self.reload_if_idle().await.map(drop),
            (action, Dialect::V1) => {
                v1::act(&self.transport, action.clone()).await?;
                if let Action::Reply { session, decision: Decision::Reject { message }, .. } = action {
                    let _ = self.queue(Job::Rejected(session, message));
                }
                Ok(())
            }
            (action, Dialect::V2) => v2::act(&self.transport, action).await,
        }
    }

    /// Has a terminal report its screen now if that has changed. Gives the `active_at` of its latest report.
    pub async fn look_at_screen(&self) -> Option<Millis> {
        self.transport.get("/screen").await.ok()?["activeAt"].as_u64()
    }

    fn queue(&self, job: Job) -> Result<(), CallError> {
        self.inbox.upgrade().and_then(|inbox| inbox.send(job).ok()).ok_or(CallError::Unreachable)
    }
}

pub(crate) enum Job {
    /// No stream replays, so each connection starts by reading what is under way.
    Resync,
    Translate(Value),
    Describe(SessionId),
    Recap(SessionId),
    /// loopbell has rejected an ask with this message, so the turn is meant to go on.
    Rejected(SessionId, String),
    Pass(Event),
    /// Keeps a lost owner from being reported gone before its successor has caught up.
    Outlive(mpsc::UnboundedSender<Job>),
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
    reports.send(Report::Remote(owner.clone(), remote));
    let reporter = Reporter::connect(owner, about, reports);
    let mut translator = Translator::new(dialect, transport, reporter);
    tokio::spawn(async move {
        let mut polls = tokio::time::interval(v2::OUTPUT_POLL);
        polls.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                job = jobs.recv() => match job {
                    Some(job) => translator.run(job).await,
                    None => return,
                },
                _ = polls.tick(), if !translator.shells.is_empty() => translator.poll_shells().await,
            }
        }
    });
    inbox
}

struct Translator {
    dialect: Dialect,
    transport: Transport,
    reporter: Reporter,
    sessions: HashMap<SessionId, SessionInfo>,
    /// The id of each session's repository, which its worktrees share.
    projects: HashMap<SessionId, String>,
    steps: HashMap<SessionId, steps::Step>,
    /// opencode 2's prompts that the agent has yet to read, by their id.
    inbox: HashMap<String, (SessionId, String)>,
    directories: HashSet<PathBuf>,
    /// Tool calls under way. An ask names only the call's id.
    calls: HashMap<CallId, ToolCall>,
    /// opencode 1 says only that a session is idle; how its turn went is gathered here.
    turns: HashMap<SessionId, v1::Turn>,
    /// opencode 2's running commands, whose output raises no event.
    shells: HashMap<String, v2::Shell>,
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
        let (sessions, projects, steps, inbox, directories, calls, turns, shells) = Default::default();
        Self { dialect, transport, reporter, sessions, projects, steps, inbox, directories, calls, turns, shells }
    }

    async fn run(&mut self, job: Job) {
        // An event that lacks what it should have is skipped.
        let _ = match (job, self.dialect) {
            (Job::Resync, _) => return self.resync().await,
            (Job::Rejected(session, message), _) => {
                self.turns.get_mut(&session).map(|turn| turn.go_on_with = Some(message))
            }
            (Job::Recap(session), _) => return self.recap(session).await,
            (Job::Translate(event), Dialect::V1) => self.translate_v1(event).await,
            (Job::Translate(event), Dialect::V2) => self.translate_v2(event).await,
            (Job::Describe(session), _) => {
                self.sessions.remove(&session);
                self.introduce(&session).await.map(drop)
            }
            (Job::Outlive(predecessor), _) => return drop(predecessor),
            (Job::Pass(event), _) => return self.emit(event),
        };
    }

    async fn resync(&mut self) {
        for _ in 0..RESYNC_TRIES {
            let synced = if self.dialect == Dialect::V1 { self.resync_v1().await } else { self.resync_v2().await };
            if synced.is_some() {
                return self.emit(Event::Synced);
            }
            tokio::time::sleep(RESYNC_PAUSE).await;
        }
    }

    async fn recap(&mut self, session: SessionId) {
        let outcome = match self.dialect {
            Dialect::V1 => self.recap_v1(&session).await,
            Dialect::V2 => self.recap_v2(&session).await,
        };
        outcome.into_iter().for_each(|outcome| self.end(session.clone(), outcome));
    }

    /// A list that cannot be read is not an empty list.
    async fn open_asks(&mut self, path: &str) -> Value {
        match self.transport.get(path).await {
            Ok(asks) => asks,
            Err(CallError::NotFound) => Value::Null,
            Err(_) => {
                self.emit(Event::AsksUnlisted);
                Value::Null
            }
        }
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
            next = info.as_ref().and_then(|info| self::id(&info["parentID"]));
            unknown.extend(info);
        }
        unknown.iter().rev().for_each(|info| self.describe(self::id(&info["id"]), info));
        self.sessions.get(id).cloned()
    }

    /// `raw` is a session as either version's API gives it.
    fn describe(&mut self, session: Option<SessionId>, raw: &Value) {
        let Some(session) = session else { return };
        let directory = raw["directory"].as_str().or(raw["location"]["directory"].as_str()).map(PathBuf::from);
        let title = real_title(one_line(raw["title"].as_str().unwrap_or_default(), 200));
        let info = SessionInfo { id: session.clone(), parent: id(&raw["parentID"]), directory, title };
        if self.sessions.get(&session) != Some(&info) {
            if self.sessions.len() >= MOST_KNOWN_SESSIONS {
                self.sessions.clear();
                self.projects.clear();
            }
            self.projects.extend(id(&raw["projectID"]).map(|project| (session.clone(), project)));
            self.sessions.insert(session.clone(), info.clone());
            self.emit(Event::Described(info));
        }
        self.report_use(session, raw);
    }

    /// Passes on the model and the running totals, where `raw` has them.
    fn report_use(&self, session: SessionId, raw: &Value) {
        if let Some(model) = raw["model"]["id"].as_str() {
            self.emit(Event::ModelChosen { session: session.clone(), model: one_line(model, 80) });
        }
        if raw["tokens"].is_object() {
            self.emit(Event::Used { session, usage: usage(raw) });
        }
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
        self.end_step(session.clone(), &Value::Null);
        self.emit(Event::Ended { session, outcome });
    }

    fn delete(&mut self, session: SessionId) {
        self.sessions.remove(&session);
        self.turns.remove(&session);
        self.steps.remove(&session);
        self.inbox.retain(|_, (reader, _)| *reader != session);
        self.emit(Event::Deleted { session });
    }

    fn say(&self, session: SessionId, said: &Value) {
        self.emit(Event::Said { session, text: text(said) });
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

/// Providers choose call ids, and some count from zero in each session.
pub(crate) fn call_id(session: &SessionId, theirs: &str) -> CallId {
    CallId(format!("{session}/{theirs}"))
}

fn usage(session: &Value) -> Usage {
    let counts = ["input", "output", "reasoning"].into_iter().filter_map(|kind| session["tokens"][kind].as_u64());
    Usage { tokens: counts.fold(0, u64::saturating_add), cost_micros: cost_micros(session) }
}

fn cost_micros(spender: &Value) -> u64 {
    (spender["cost"].as_f64().unwrap_or(0.0) * 1e6).round() as u64
}

/// As a value in a URL's query.
pub(crate) fn escaped(value: &str) -> String {
    form_urlencoded::byte_serialize(value.as_bytes()).collect()
}

fn start_of_prompt(text: &Value) -> String {
    one_line(text.as_str().unwrap_or_default(), PROMPT_START)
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

/// opencode 1 fills in a time stamp until a model has written the title.
pub(crate) fn real_title(title: String) -> String {
    if title.starts_with("New session - 2") { String::new() } else { title }
}

#[cfg(test)]
mod tests;

//! The daemon's shared state, and the way from a report or a request into the core.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Check, Reply, State, Update};
use loopbell_core::{Config, Core, Input, Ticket};
use loopbell_model::*;
use loopbell_opencode::{BridgeFault, CallError, Held, Remote, Report, Reports, now};
use loopbell_settings::debug_log::Kind;
use loopbell_settings::{Settings, note};
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{Notify, broadcast, mpsc, oneshot, watch};

use crate::checkout::Checkout;
use crate::configure::Followed;
use crate::journal::JournalThread;
use crate::review::UnderReview;
use crate::setup::Setup;
use crate::{publish, wording};

const UPDATE_BACKLOG: usize = 4096;

pub struct Engine {
    inner: Mutex<Inner>,
    pub setup: Setup,
    pub journal: JournalThread,
    pub reports: Reports,
    /// This machine's alone.
    pub state: watch::Sender<Arc<State>>,
    pub updates: broadcast::Sender<Update>,
    /// Each alert that rings, for the user's command.
    pub rung: broadcast::Sender<Arc<Alert>>,
    pub log_panes: crate::logs::LogPanes,
    pub chats: crate::chat::Chats,
    pub hosts: crate::hosts::Hosts,
    pub manager: crate::manage::Manager,
    pub prompts: crate::prompt::Prompts,
    pub stop: Notify,
    /// The state may have changed.
    pub changed: Notify,
    /// The alerts have changed, which cannot wait.
    pub urgent: Notify,
    /// The core may need its next tick sooner.
    pub retime: Notify,
    /// The files of the open asks are to be looked at.
    pub asked: Notify,
}

pub struct Inner {
    pub core: Core,
    pub settings: Settings,
    pub remotes: HashMap<OwnerId, Remote>,
    pub reviews: HashMap<AskId, Arc<UnderReview>>,
    pub waiting: HashMap<Ticket, Waiting>,
    last_ticket: u64,
    pub pruned_at: Millis,
    pub bridge_installed: bool,
    pub problems: BTreeMap<Topic, Problem>,
    /// What the tray app has found; `None` while none is attached.
    pub desktop: Option<Vec<Check>>,
    pub servers: Vec<Followed>,
    pub checkouts: HashMap<PathBuf, Checkout>,
}

/// Each topic has at most one standing problem.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Settings,
    Bridge,
    Journal,
    AlertCommand,
    Trial,
    /// A part of a trial has stayed in these files. It is news until they next change.
    Leftover(Vec<PathBuf>),
    Tool,
    Managed,
    Queue(SessionId),
    Server(String),
}

pub enum Waiting {
    Tool(Held),
    Request(oneshot::Sender<Result<Reply, Problem>>),
}

impl Inner {
    fn ticket_for(&mut self, waiting: Waiting) -> Ticket {
        self.last_ticket += 1;
        self.waiting.insert(Ticket(self.last_ticket), waiting);
        Ticket(self.last_ticket)
    }
}

impl Engine {
    pub fn start(setup: Setup, journal: JournalThread, reports: Reports) -> Arc<Self> {
        let inner = Inner {
            core: Core::new(now(), Config::default(), publish::recall(&setup)),
            settings: setup.folders.settings().in_force().0,
            remotes: HashMap::new(),
            reviews: HashMap::new(),
            waiting: HashMap::new(),
            last_ticket: 0,
            pruned_at: 0,
            bridge_installed: setup.is_installed(),
            problems: BTreeMap::new(),
            desktop: None,
            servers: Vec::new(),
            checkouts: HashMap::new(),
        };
        let engine = Arc::new(Self {
            inner: Mutex::new(inner),
            setup,
            journal,
            reports,
            state: watch::Sender::default(),
            updates: broadcast::Sender::new(UPDATE_BACKLOG),
            rung: broadcast::Sender::new(256),
            log_panes: Default::default(),
            chats: Default::default(),
            hosts: Default::default(),
            manager: Default::default(),
            prompts: Default::default(),
            stop: Notify::new(),
            changed: Notify::new(),
            urgent: Notify::new(),
            retime: Notify::new(),
            asked: Notify::new(),
        });
        engine.set_problem(Topic::Bridge, engine.setup.refresh().err());
        engine.load_settings();
        engine.prune(&mut engine.lock());
        engine.publish();
        engine
    }

    pub fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock()
    }

    pub fn step(self: &Arc<Self>, input: Input) {
        self.step_locked(&mut self.lock(), input);
    }

    fn step_locked(self: &Arc<Self>, inner: &mut Inner, input: Input) {
        for effect in inner.core.step(now(), input) {
            self.run(inner, effect);
        }
        self.changed.notify_one();
    }

    /// Steps the core on behalf of a request, and waits for the effect that answers it.
    pub async fn request(self: &Arc<Self>, input: impl FnOnce(Ticket) -> Input) -> Result<Reply, Problem> {
        let (reply, answered) = oneshot::channel();
        let ticket = self.lock().ticket_for(Waiting::Request(reply));
        self.step(input(ticket));
        answered.await.unwrap_or_else(|_| Err(wording::call(CallError::Unreachable)))
    }

    pub fn remote(&self, owner: &OwnerId) -> Result<Remote, Problem> {
        self.lock().remotes.get(owner).cloned().ok_or_else(|| wording::call(CallError::Unreachable))
    }

    pub fn set_problem(&self, topic: Topic, problem: Option<Problem>) {
        let problems = &mut self.lock().problems;
        if problems.remove(&topic) != problem {
            note!("problem {} {}", Kind(&topic), if problem.is_some() { "raised" } else { "cleared" });
            self.changed.notify_one();
        }
        problems.extend(problem.map(|problem| (topic, problem)));
    }

    pub async fn take_reports(self: Arc<Self>, mut reports: mpsc::UnboundedReceiver<Report>) {
        while let Some(report) = reports.recv().await {
            match report {
                Report::Remote(owner, remote) => drop(self.lock().remotes.insert(owner, remote)),
                Report::Asked(owner, mut ask, body) => {
                    note!("{owner} asks {} {}", ask.id, Kind(&ask.kind));
                    let review = UnderReview::new(&mut ask, body);
                    let inner = &mut *self.lock();
                    self.recapture(Arc::clone(inner.reviews.entry(ask.id.clone()).or_insert_with(|| Arc::new(review))));
                    if matches!(ask.kind, AskKind::Edit | AskKind::Other) {
                        self.asked.notify_one();
                    }
                    self.step_locked(inner, Input::Event(owner, Event::Asked(ask)));
                    self.retime.notify_one();
                }
                Report::Hook(owner, hook, held) => {
                    let ticket = self.lock().ticket_for(Waiting::Tool(held));
                    self.step(Input::Hook(owner, ticket, hook));
                }
                Report::Bridge(BridgeFault::NotLoaded { .. }) if self.lock().problems.contains_key(&Topic::Bridge) => {}
                Report::Bridge(fault) => self.set_problem(Topic::Bridge, Some(wording::bridge_fault(fault))),
                Report::Server(url, fault) => {
                    let problem = fault.map(|fault| wording::server_fault(&url, fault));
                    self.set_problem(Topic::Server(url), problem);
                }
                Report::Event(owner, event) => {
                    if matches!(
                        event,
                        Event::Connected(_) | Event::Synced | Event::Lost | Event::Died | Event::Disconnected
                    ) {
                        note!("{owner} {}", Kind(&event));
                    }
                    match &event {
                        Event::Disconnected => drop(self.lock().remotes.remove(&owner)),
                        Event::Opened { .. } if self.lock().core.source(&owner) == Source::Bridge => {
                            self.set_problem(Topic::Bridge, None);
                        }
                        _ => {}
                    }
                    let has_caught_up = event == Event::Synced;
                    self.step(Input::Event(owner, event));
                    if has_caught_up {
                        self.reports.live.stir(None, |stirs| (stirs.about, stirs.tail) = (true, true));
                    }
                }
            }
        }
    }

    pub async fn until(&self, holds: impl Fn(&Core) -> bool) {
        while !holds(&self.lock().core) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// Takes back what is on trial, and waits for the writes that are queued.
    pub async fn finish(self: &Arc<Self>) {
        self.end_old_trials().await;
        self.remember(&self.lock().core.memory());
        self.finish_hosts();
        self.finish_prompts().await;
        let _ = self.journal.run(|_| Ok(())).await;
    }
}

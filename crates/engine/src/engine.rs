//! The daemon's shared state, and the loop from input to effects to published state.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use loopbell_api::{Check, Reply, State, Update};
use loopbell_core::{Config, Core, Effect, Input, Origin, Ticket};
use loopbell_model::*;
use loopbell_opencode::{BridgeFault, Held, Remote, Report, now};
use loopbell_review::{Limits, NewChange};
use loopbell_settings::{Settings, replace_file, text};
use tokio::sync::{Notify, broadcast, mpsc, oneshot, watch};

use crate::journal::JournalThread;
use crate::setup::Setup;
use crate::wording;

/// The longest that an agent's edit waits for the journal. Past it, the edit goes ahead unrecorded.
const JOURNAL_LIMIT: Duration = Duration::from_secs(10);
const PRUNE_EVERY: Millis = 3_600_000;
/// Editors save in several steps.
const SAVE_SETTLES: Duration = Duration::from_millis(30);
const UPDATE_BACKLOG: usize = 4096;

pub struct Engine {
    inner: Mutex<Inner>,
    pub setup: Setup,
    pub journal: JournalThread,
    pub state: watch::Sender<State>,
    pub updates: broadcast::Sender<Update>,
    pub stop: Notify,
    stepped: Notify,
}

pub struct Inner {
    pub core: Core,
    settings: Settings,
    remotes: HashMap<OwnerId, Remote>,
    pub bodies: HashMap<AskId, Arc<AskBody>>,
    waiting: HashMap<Ticket, Waiting>,
    last_ticket: u64,
    pruned_at: Millis,
    pub bridge_installed: bool,
    pub problems: BTreeMap<Topic, Problem>,
    /// What the tray app has found; `None` while none is attached.
    pub desktop: Option<Vec<Check>>,
}

/// Each topic has at most one standing problem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Settings,
    Bridge,
    Journal,
}

enum Waiting {
    Tool(Held),
    Request(oneshot::Sender<Result<Reply, Problem>>),
}

impl Inner {
    fn ticket_for(&mut self, waiting: Waiting) -> Ticket {
        self.last_ticket += 1;
        self.waiting.insert(Ticket(self.last_ticket), waiting);
        Ticket(self.last_ticket)
    }

    pub fn set_problem(&mut self, topic: Topic, problem: Option<Problem>) {
        self.problems.remove(&topic);
        self.problems.extend(problem.map(|problem| (topic, problem)));
    }
}

impl Engine {
    pub fn start(setup: Setup, journal: JournalThread) -> Arc<Self> {
        let remembered = std::fs::read(alerts_file(&setup)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let settings = Settings { ask_first: setup.last_ask_first(), ..Settings::default() };
        let inner = Inner {
            core: Core::new(now(), Config::default(), remembered.unwrap_or_default()),
            settings,
            remotes: HashMap::new(),
            bodies: HashMap::new(),
            waiting: HashMap::new(),
            last_ticket: 0,
            pruned_at: 0,
            bridge_installed: setup.is_installed(),
            problems: BTreeMap::new(),
            desktop: None,
        };
        let engine = Arc::new(Self {
            inner: Mutex::new(inner),
            setup,
            journal,
            state: watch::Sender::default(),
            updates: broadcast::Sender::new(UPDATE_BACKLOG),
            stop: Notify::new(),
            stepped: Notify::new(),
        });
        engine.lock().set_problem(Topic::Bridge, engine.setup.refresh().err());
        engine.load_settings();
        engine.prune(&mut engine.lock());
        engine.publish();
        engine
    }

    pub fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn step(self: &Arc<Self>, input: Input) {
        self.step_locked(&mut self.lock(), input);
    }

    fn step_locked(self: &Arc<Self>, inner: &mut Inner, input: Input) {
        for effect in inner.core.step(now(), input) {
            self.run(inner, effect);
        }
        self.stepped.notify_one();
    }

    /// Steps the core on behalf of a request, and waits for the effect that answers it.
    pub async fn request(self: &Arc<Self>, input: impl FnOnce(Ticket) -> Input) -> Result<Reply, Problem> {
        let (reply, answered) = oneshot::channel();
        let ticket = self.lock().ticket_for(Waiting::Request(reply));
        self.step(input(ticket));
        answered.await.unwrap_or(Ok(Reply::Done))
    }

    pub fn reply(&self, ticket: Ticket, result: Result<Reply, Problem>) {
        if let Some(Waiting::Request(reply)) = self.lock().waiting.remove(&ticket) {
            let _ = reply.send(result);
        }
    }

    pub fn remote(&self, owner: &OwnerId) -> Result<Remote, Problem> {
        self.lock().remotes.get(owner).cloned().ok_or_else(|| wording::call(loopbell_opencode::CallError::Unreachable))
    }

    fn run(self: &Arc<Self>, inner: &mut Inner, effect: Effect) {
        let engine = Arc::clone(self);
        match effect {
            Effect::Alert(alert) => drop(self.updates.send(Update::Alert(alert))),
            Effect::Withdraw(id) => drop(self.updates.send(Update::Withdraw { id })),
            Effect::Act(owner, action) => {
                if let Some(remote) = inner.remotes.get(&owner).cloned() {
                    tokio::spawn(async move { remote.act(action).await });
                }
            }
            Effect::Deliver(ticket, choice) => {
                tokio::spawn(async move { engine.reply(ticket, engine.deliver(choice).await) });
            }
            Effect::Refuse(ticket, refusal) => {
                tokio::spawn(async move { engine.reply(ticket, Err(wording::refusal(refusal))) });
            }
            Effect::Capture(call, paths) => {
                let capture = tokio::time::timeout(JOURNAL_LIMIT, self.capture(paths));
                tokio::spawn(async move { engine.step(Input::Captured(call, capture.await.unwrap_or_default())) });
            }
            Effect::Record(origin, before, ticket) => {
                let held = ticket.and_then(|ticket| inner.waiting.remove(&ticket));
                let mut record = Box::pin(self.journal.run(move |journal| journal.record(new_change(origin, before))));
                self.prune(inner);
                tokio::spawn(async move {
                    let in_time = tokio::time::timeout(JOURNAL_LIMIT, &mut record).await;
                    drop(held);
                    let recorded = if let Ok(recorded) = in_time { recorded } else { record.await };
                    engine.lock().set_problem(Topic::Journal, recorded.as_ref().err().cloned());
                    engine.change_made(recorded.ok().flatten()).await;
                });
            }
            Effect::Release(ticket) => drop(inner.waiting.remove(&ticket)),
            Effect::Cancel(ticket) => {
                if let Some(Waiting::Tool(held)) = inner.waiting.remove(&ticket) {
                    held.cancel(text!("agent-call-cancelled"));
                }
            }
        }
    }

    fn capture(&self, paths: Vec<PathBuf>) -> impl Future<Output = Vec<FileVersion>> + use<> {
        let versions = self.journal.run(move |journal| Ok(paths.iter().map(|path| journal.capture(path)).collect()));
        async { versions.await.unwrap_or_default() }
    }

    pub async fn change_made(self: &Arc<Self>, change: Option<Change>) {
        self.files_changed(change.into_iter().flat_map(|change| change.files).map(|file| file.path).collect()).await;
    }

    pub async fn files_changed(self: &Arc<Self>, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            let _ = self.updates.send(Update::FilesChanged { paths: paths.clone() });
        }
        let an_edit_may_wait = !self.lock().bodies.is_empty();
        self.step(Input::Recorded(if an_edit_may_wait { self.capture(paths).await } else { Vec::new() }));
    }

    fn prune(&self, inner: &mut Inner) {
        if now() >= inner.pruned_at + PRUNE_EVERY {
            inner.pruned_at = now();
            let caps = &inner.settings.journal;
            let limits =
                Limits { max_age_days: caps.max_age_days.get(), max_bytes: u64::from(caps.max_size_mib.get()) << 20 };
            // A mistake in the settings must not shrink the journal to the default limits.
            if !inner.problems.contains_key(&Topic::Settings) {
                drop(self.journal.run(move |journal| journal.prune(limits, now())));
            }
        }
    }

    pub async fn take_reports(self: Arc<Self>, mut reports: mpsc::UnboundedReceiver<Report>) {
        while let Some(report) = reports.recv().await {
            match report {
                Report::Remote(owner, remote) => drop(self.lock().remotes.insert(owner, remote)),
                Report::Asked(owner, ask, whole) => {
                    let inner = &mut *self.lock();
                    inner.bodies.entry(ask.id.clone()).or_insert_with(|| Arc::new(whole));
                    self.step_locked(inner, Input::Event(owner, Event::Asked(ask)));
                }
                Report::Hook(owner, hook, held) => {
                    let ticket = self.lock().ticket_for(Waiting::Tool(held));
                    self.step(Input::Hook(owner, ticket, hook));
                }
                Report::Bridge(fault) => self.on_bridge_fault(fault),
                Report::Event(owner, event) => {
                    match &event {
                        Event::Disconnected => drop(self.lock().remotes.remove(&owner)),
                        Event::Opened { .. } if self.lock().core.source(&owner) == Source::Bridge => {
                            self.lock().set_problem(Topic::Bridge, None);
                        }
                        _ => {}
                    }
                    self.step(Input::Event(owner, event));
                }
            }
        }
    }

    fn on_bridge_fault(&self, fault: BridgeFault) {
        self.lock().set_problem(Topic::Bridge, Some(wording::bridge_fault(fault)));
        self.stepped.notify_one();
    }

    pub async fn follow_files(self: Arc<Self>, mut settings: watch::Receiver<()>, mut plugin: watch::Receiver<()>) {
        loop {
            tokio::select! {
                Ok(()) = settings.changed() => {
                    tokio::time::sleep(SAVE_SETTLES).await;
                    settings.mark_unchanged();
                    self.load_settings();
                }
                Ok(()) = plugin.changed() => self.bridge_files_changed(),
                else => return,
            }
        }
    }

    pub fn bridge_files_changed(&self) {
        let inner = &mut *self.lock();
        inner.bridge_installed = self.setup.is_installed();
        if !inner.bridge_installed {
            inner.set_problem(Topic::Bridge, None);
        }
        self.stepped.notify_one();
    }

    /// After a mistake in the file, the last good settings stay in force.
    pub fn load_settings(self: &Arc<Self>) {
        let loaded = Settings::load(&self.setup.folders.settings_file());
        let settings = loaded.clone().unwrap_or_else(|_| self.lock().settings.clone());
        let published = self.setup.write_beacon(&settings.ask_first);
        let config = Config { settle: settings.alerts.settle_ms.into(), ask_first: settings.ask_first.clone() };
        {
            let inner = &mut *self.lock();
            inner.settings = settings;
            inner.set_problem(Topic::Settings, loaded.and(published).err());
        }
        self.step(Input::Configured(config));
    }

    /// Ticks the core when it asks for that, and publishes the state after each burst of steps.
    pub async fn keep_time(self: Arc<Self>) {
        loop {
            let wait = self.lock().core.deadline().map(|at| Duration::from_millis(at.saturating_sub(now())));
            tokio::select! {
                () = self.stepped.notified() => {}
                () = tokio::time::sleep(wait.unwrap_or_default()), if wait.is_some() => self.step(Input::Tick),
            }
            self.publish();
        }
    }

    /// Keeps the open alerts on disk, so that a restart neither repeats nor loses one.
    pub async fn remember_alerts(self: Arc<Self>) {
        let mut state = self.state.subscribe();
        let mut remembered = state.borrow().alerts.clone();
        while state.changed().await.is_ok() {
            if state.borrow().alerts != remembered {
                remembered = state.borrow_and_update().alerts.clone();
                let json = serde_json::to_vec(&remembered).unwrap_or_default();
                let _ = tokio::task::block_in_place(|| replace_file(&alerts_file(&self.setup), &json));
            }
        }
    }

    pub fn publish(&self) -> State {
        let Inner { core, bodies, settings, problems, bridge_installed, .. } = &mut *self.lock();
        bodies.retain(|ask, _| core.holds_ask(ask));
        let view = core.view();
        let state = State {
            projects: view.projects,
            sessions: view.sessions,
            asks: view.asks,
            alerts: view.alerts,
            target: view.target,
            bridge: crate::setup::bridge_state(*bridge_installed, view.bridged),
            ask_first: settings.ask_first.all,
            hotkey: Some(settings.hotkey.key.clone()).filter(|key| !key.trim().is_empty()),
            problems: problems.values().cloned().collect(),
            ..State::default()
        };
        self.state.send_if_modified(|published| std::mem::replace(published, state.clone()) != state);
        state
    }

    pub async fn until(&self, holds: impl Fn(&Core) -> bool) {
        while !holds(&self.lock().core) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// Waits for the writes that are queued.
    pub async fn finish(&self) {
        let _ = self.journal.run(|_| Ok(())).await;
    }
}

fn alerts_file(setup: &Setup) -> PathBuf {
    setup.folders.state.join("alerts.json")
}

pub fn new_change(Origin { session, title, directory, turn }: Origin, before: Vec<FileVersion>) -> NewChange {
    NewChange { session, title, directory, turn, at: now(), before }
}

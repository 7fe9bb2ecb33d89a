use loopbell_core::*;
use loopbell_model::*;

pub const SETTLE: Millis = 60;
pub const MINUTE: Millis = 60_000;
pub const SHOP: &str = "/code/shop";

/// A core with a clock, and one bridged opencode called `oc` that has the shop open.
pub struct Rig {
    pub core: Core,
    pub now: Millis,
    pub effects: Vec<Effect>,
}

pub fn config() -> Config {
    let (remind, stall, retry) = (2 * MINUTE, 5 * MINUTE, MINUTE);
    Config { settle: SETTLE, remind, stall, retry, repeats: 4, death_notice: "died".into(), ..Config::default() }
}

pub fn owner(source: Source, serves: Serves) -> Owner {
    let place = format!("{serves:?}");
    Owner { source, place, process: Some(7), serves, ask_first: None, logs_steps: false, answers_questions: true }
}

pub fn screen(session: Option<&str>, active_at: Millis) -> Screen {
    let session = session.map(SessionId::from);
    let (directory, history) = (SHOP.into(), session.iter().cloned().collect());
    Screen { directory, session, active_at, shared: false, history, focused: None, auto_approves: false, tmux: None }
}

pub fn part(hunks: &[usize]) -> Answer {
    Answer::Part { hunks: hunks.into(), edited: Vec::new(), feedback: Feedback::default() }
}

/// The call's id is the number of its ticket.
pub fn starting(ticket: u64, session: &str, paths: &[&str]) -> Starting {
    let kind = if paths.is_empty() { ActivityKind::Command } else { ActivityKind::Edit };
    let (activity, paths) = (Activity { kind, target: paths.join(", ") }, paths.iter().map(Into::into).collect());
    Starting {
        call: CallId(ticket.to_string()),
        session: session.into(),
        paths,
        activity,
        reports_clearance: false,
        locks_file: false,
    }
}

impl Rig {
    pub fn new() -> Self {
        Self::with(config())
    }

    pub fn with(config: Config) -> Self {
        let mut rig = Self::bare(1_000_000, config, Memory::default());
        rig.connect("oc", owner(Source::Bridge, Serves::Terminal(7)));
        rig.event(Event::Synced);
        rig
    }

    pub fn bare(now: Millis, config: Config, memory: Memory) -> Self {
        Self { core: Core::new(now, config, memory), now, effects: Vec::new() }
    }

    pub fn connect(&mut self, name: &str, about: Owner) {
        self.from(name, Event::Connected(about));
        self.from(name, Event::Opened { directory: SHOP.into() });
    }

    pub fn terminal(&mut self, name: &str, screen: Screen) {
        self.from(name, Event::Connected(owner(Source::Bridge, Serves::Nobody)));
        self.from(name, Event::Viewing(screen));
    }

    pub fn step(&mut self, input: Input) -> Vec<Effect> {
        let effects = self.core.step(self.now, input);
        self.effects.extend(effects.clone());
        effects
    }

    pub fn from(&mut self, owner: &str, event: Event) -> Vec<Effect> {
        self.step(Input::Event(owner.into(), event))
    }

    pub fn event(&mut self, event: Event) -> Vec<Effect> {
        self.from("oc", event)
    }

    /// Ticks only when the core has asked for it, as the engine does.
    pub fn wait(&mut self, time: Millis) {
        let end = self.now + time;
        while let Some(deadline) = self.core.deadline().filter(|deadline| *deadline <= end) {
            self.now = self.now.max(deadline);
            self.step(Input::Tick);
        }
        self.now = end;
    }

    pub fn start_in(&mut self, owner: &str, id: &str, parent: Option<&str>) {
        let (parent, directory) = (parent.map(Into::into), Some(SHOP.into()));
        self.from(
            owner,
            Event::Described(SessionInfo { id: id.into(), parent, directory, title: format!("{id} title") }),
        );
        self.from(owner, Event::Started { session: id.into() });
    }

    pub fn start(&mut self, id: &str, parent: Option<&str>) {
        self.start_in("oc", id, parent);
    }

    pub fn end(&mut self, id: &str, outcome: Outcome) -> Vec<Effect> {
        self.event(Event::Ended { session: id.into(), outcome })
    }

    /// The ask's call has the same id as the ask.
    pub fn raised(&self, id: &str, session: &str, kind: AskKind) -> RaisedAsk {
        RaisedAsk {
            id: id.into(),
            session: Some(session.into()),
            call: Some(id.into()),
            kind,
            summary: "ls".into(),
            always: vec!["ls *".into()],
            verbatim: kind == AskKind::Command,
            paths: if kind == AskKind::Edit { vec!["/a".into()] } else { Vec::new() },
            seal: None,
            is_plain: true,
            scope: None,
            asked_at: self.now,
        }
    }

    pub fn ask(&mut self, id: &str, session: &str, kind: AskKind) {
        self.event(Event::Asked(self.raised(id, session, kind)));
    }

    pub fn settle(&mut self, id: &str, approved: bool) -> Vec<Effect> {
        self.event(Event::Settled { ask: id.into(), approved })
    }

    pub fn before(&mut self, ticket: u64, session: &str, paths: &[&str]) -> Vec<Effect> {
        self.step(Input::Hook("oc".into(), Ticket(ticket), Hook::Before(starting(ticket, session, paths))))
    }

    pub fn call(&mut self, session: &str, fingerprint: u64, edited: &[&str]) {
        self.call_of(
            if edited.is_empty() { ActivityKind::Command } else { ActivityKind::Edit },
            session,
            fingerprint,
            edited,
        );
    }

    pub fn call_of(&mut self, kind: ActivityKind, session: &str, fingerprint: u64, edited: &[&str]) {
        let (session, call) = (SessionId::from(session), CallId::from("call"));
        let activity = Activity { kind, target: format!("call {fingerprint}") };
        let permission = "bash".into();
        self.event(Event::CallStarted {
            session: session.clone(),
            call: call.clone(),
            permission,
            activity,
            fingerprint,
        });
        self.event(Event::CallEnded { session, call, edited: edited.iter().map(Into::into).collect() });
    }

    /// Every alert that has rung so far.
    pub fn rung(&self) -> Vec<&Alert> {
        self.effects
            .iter()
            .filter_map(|effect| if let Effect::Alert(alert) = effect { Some(&**alert) } else { None })
            .collect()
    }

    pub fn kinds(&self) -> Vec<AlertKind> {
        self.rung().iter().map(|alert| alert.kind).collect()
    }

    pub fn open(&self) -> usize {
        self.core.view().alerts.len()
    }

    pub fn state(&self, id: &str) -> SessionState {
        self.core.view().sessions.iter().find(|session| session.id.0 == id).unwrap().state
    }

    pub fn actions(&self) -> Vec<(&str, &Action)> {
        let acts = self.effects.iter();
        acts.filter_map(
            |effect| if let Effect::Act(owner, action) = effect { Some((owner.as_ref(), action)) } else { None },
        )
        .collect()
    }
}

//! What the chapters of a journey share.

use std::cell::{Cell, OnceCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use loopbell_tests::desktop::{Notification, Window};
use loopbell_tests::opencode::PATCHING_MODEL;
use loopbell_tests::process::{Finish, Outcome, Process};
use loopbell_tests::script::{self, Step};
use loopbell_tests::wait::{linger_since, wait_for, wait_some};
use loopbell_tests::{Desktop, Loopbell, Model, Project, Sandbox, Server, Tui, Version};
use serde_json::json;

pub const MAIN: &str = "loopbell";
pub const REVIEW: &str = "loopbell: review";
pub const PROMPT: &str = "loopbell: prompt";

pub const OVERLAY: &str = "loopbell: progress";

pub type Chapter = (&'static str, fn(&World));

pub struct World {
    terminals: [OnceCell<Tui>; 2],
    desktop: OnceCell<Desktop>,
    server: OnceCell<Server>,
    /// The chapter has changed loopbell's settings.
    configured: Cell<bool>,
    pub version: Version,
    /// Outside git, with Chinese, a space and a percent sign in its path. Its model edits and writes.
    pub notes: Project,
    /// Under git. Its model patches.
    pub shop: Project,
    pub loopbell: Loopbell,
    pub model: Model,
    pub sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

/// Journeys take turns, whatever the test runner does: several opencodes at once would starve each other.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl World {
    pub fn new(version: Version) -> Self {
        let _turn = take_turn();
        let (sandbox, model) = (Sandbox::create(), Model::scripted());
        version.set_up(&sandbox, &model);
        let loopbell = Loopbell::install(&sandbox);
        let notes = Project::create(&sandbox, "笔记 100% done");
        let shop = Project::create(&sandbox, "shop");
        shop.write("opencode.json", json!({"model": PATCHING_MODEL}).to_string());
        shop.commit();
        let (terminals, desktop, server, configured) = Default::default();
        Self { terminals, desktop, server, configured, version, notes, shop, loopbell, model, sandbox, _turn }
    }

    /// Plays every chapter, even after one has failed, and then fails if any did.
    pub fn play(self, chapters: &[Chapter]) {
        let wanted = std::env::var("TEST_CHAPTERS").unwrap_or_default();
        let mut failed = Vec::new();
        for (name, chapter) in chapters.iter().filter(|(name, _)| wanted.split(',').any(|word| name.contains(word))) {
            let start = Instant::now();
            let passed = catch_unwind(AssertUnwindSafe(|| chapter(&self))).is_ok();
            eprintln!("{} {name} ({} s)", if passed { "ok" } else { "FAILED" }, start.elapsed().as_secs());
            if !passed {
                failed.push(name);
                self.report();
                for tui in self.terminals.iter().filter_map(OnceCell::get) {
                    tui.report();
                    tui.calm_down();
                }
            }
            if self.configured.take() {
                self.loopbell.configure("");
            }
            if let Some(desktop) = self.desktop.get() {
                desktop.notifications.dismiss_all();
            }
        }
        let version = self.version.number();
        drop(self);
        assert!(failed.is_empty(), "these chapters failed on opencode {version}: {failed:#?}");
    }

    fn report(&self) {
        let status = self.loopbell.run(&["status", "--json"]);
        eprintln!("--- loopbell status\n{}{}", status.stdout, status.stderr);
        if let Some(desktop) = self.desktop.get() {
            eprint!("{}", desktop.describe());
        }
        eprintln!("{}", self.sandbox.log_tails());
    }

    /// The headless desktop, started on first use.
    pub fn desktop(&self) -> &Desktop {
        self.desktop.get_or_init(|| Desktop::start(&self.sandbox))
    }

    /// Makes the desktop one that shows no tray icons. This comes before any other use of it.
    pub fn desktop_without_tray_host(&self) -> &Desktop {
        self.desktop.get_or_init(|| Desktop::without_tray_host(&self.sandbox))
    }

    /// `opencode serve`, started on first use.
    pub fn server(&self) -> &Server {
        self.server.get_or_init(|| Server::start(&self.sandbox, self.version))
    }

    /// Makes these loopbell's only settings, until the chapter ends.
    #[track_caller]
    pub fn configure(&self, settings: &str) {
        self.configured.set(true);
        self.loopbell.configure(settings);
    }

    /// The project's plain `opencode`, started on first use.
    pub fn tui(&self, project: &Project) -> &Tui {
        self.terminals[usize::from(project.name == self.shop.name)].get_or_init(|| {
            let tui = Tui::open(&self.sandbox, project);
            tui.ready();
            tui
        })
    }

    /// Starts opencode in both projects, and waits to hear from them through the bridge.
    pub fn connect_both(&self) {
        for project in [&self.notes, &self.shop] {
            self.tui(project);
            self.loopbell.connects_to(project);
        }
    }

    /// Types a prompt that plays `steps` into a new session of the project's terminal.
    #[track_caller]
    pub fn type_script(&self, project: &Project, title: &str, steps: &[Step]) {
        let tui = self.tui(project);
        tui.idle();
        tui.new_session();
        tui.play(title, steps);
    }

    /// The same, but the steps start only once loopbell knows the session by its title. Gives the session's id.
    #[track_caller]
    pub fn begin(&self, project: &Project, title: &str, steps: &[Step]) -> String {
        self.once_known(title, steps, |steps| self.type_script(project, title, steps))
    }

    /// Like [`World::begin`], in a terminal of the chapter's own.
    #[track_caller]
    pub fn begin_in(&self, tui: &Tui, title: &str, steps: &[Step]) -> String {
        self.once_known(title, steps, |steps| {
            tui.new_session();
            tui.play(title, steps);
        })
    }

    /// Like [`World::begin`], through the API of [`World::server`].
    #[track_caller]
    pub fn begin_on_server(&self, project: &Project, title: &str, steps: &[Step]) -> String {
        self.once_known(title, steps, |steps| drop(self.server().play(project, title, steps)))
    }

    #[track_caller]
    fn once_known(&self, title: &str, steps: &[Step], send: impl FnOnce(&[Step])) -> String {
        let mut steps = steps.to_vec();
        steps[0] = steps[0].clone().held(title);
        let last_rang = Instant::now();
        send(&steps);
        let session = self.loopbell.session_titled(title);
        if self.desktop.get().is_some() {
            // Otherwise, on a fast machine, this session's alerts would be folded with those before.
            linger_since(last_rang);
        }
        self.model.release(title);
        session.id
    }

    /// Waits for the answer to appear in the project's terminal, and for the turn to end there.
    #[track_caller]
    pub fn answers(&self, project: &Project, answer: &str) {
        self.tui(project).answers(answer);
    }

    /// Plays `steps` through `opencode run`, to its end.
    pub fn opencode_run(&self, project: &Project, flags: &[&str], title: &str, steps: &[Step]) -> Outcome {
        let mut run = self.sandbox.command("opencode");
        run.arg("run").args(flags).current_dir(&project.directory).finish_with(&script::prompt(title, steps))
    }

    #[track_caller]
    pub fn daemon(&self) -> Process {
        wait_some("the daemon", || self.sandbox.running("loopbell", &["daemon"]).pop())
    }

    /// Clicks the notification that mentions `text`, and gives the review window once it takes answers.
    #[track_caller]
    pub fn review(&self, text: &str) -> Window {
        let desktop = self.desktop();
        desktop.notifications.click(&desktop.notifications.about(text));
        let window = desktop.window(REVIEW);
        window.shows(text);
        window.has_the_focus();
        wait_for("Allow to be offered", || window.offers("Allow"));
        window
    }

    /// Waits for the notification with `word` in its heading, for the session with this title.
    #[track_caller]
    pub fn rings(&self, word: &str, title: &str) -> Notification {
        wait_some(&format!("{word:?} for {title:?}"), || {
            let mut shown = self.desktop().notifications.on_screen().into_iter();
            shown.find(|notification| notification.summary.contains(word) && notification.mentions(title))
        })
    }

    /// Allows the ask that mentions `text`, on the command line.
    #[track_caller]
    pub fn approve(&self, text: &str) {
        self.loopbell.ok(&["approve", &self.loopbell.ask_about(text).id]);
    }

    /// How many notifications were sent with `word` in their heading, for the session with this title.
    pub fn rang(&self, word: &str, title: &str) -> usize {
        let sent = self.desktop().notifications.ever_sent();
        sent.iter().filter(|notification| notification.summary.contains(word) && notification.mentions(title)).count()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.report();
        }
    }
}

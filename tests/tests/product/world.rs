//! What the chapters of a journey share.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use loopbell_tests::desktop::Window;
use loopbell_tests::opencode::PATCHING_MODEL;
use loopbell_tests::process::{Finish, Outcome, Process};
use loopbell_tests::script::{self, Step};
use loopbell_tests::wait::{wait_for, wait_some};
use loopbell_tests::{Desktop, Loopbell, Model, Project, Sandbox, Tui, Version};
use serde_json::json;

pub const MAIN: &str = "loopbell";
pub const REVIEW: &str = "loopbell: review";
pub const PROMPT: &str = "loopbell: prompt";

pub type Chapter = (&'static str, fn(&World));

pub struct World {
    terminals: [OnceCell<Tui>; 2],
    desktop: OnceCell<Desktop>,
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
        let (terminals, desktop) = Default::default();
        Self { terminals, desktop, version, notes, shop, loopbell, model, sandbox, _turn }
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
        let mut steps = steps.to_vec();
        steps[0] = steps[0].clone().held(title);
        self.type_script(project, title, &steps);
        let session = self.loopbell.session_titled(title);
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

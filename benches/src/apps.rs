//! The tray app and the empty Tauri app of src-tauri/examples, each put through the same steps on a headless desktop.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use loopbell_tests::process::{Process, Signal};
use loopbell_tests::product::programs;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::wait::{limit, wait_for};
use loopbell_tests::{Desktop, Loopbell, Project, Sandbox};

use crate::figures::{Millis, millis};
use crate::plugin::Plugin;
use crate::{RUNTIME, options};

const WATCHER: &str = "org.kde.StatusNotifierWatcher";

pub fn sessions() -> usize {
    10 * options::size()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum App {
    Loopbell,
    Empty,
}

impl App {
    pub fn prompt_title(self) -> &'static str {
        if self == Self::Loopbell { "loopbell: prompt" } else { "empty" }
    }
}

pub struct Stage {
    pub desktop: Desktop,
    pub loopbell: Loopbell,
    pub sandbox: Sandbox,
    project: Project,
}

/// It ends when it is dropped. Only one runs at a time, since they would share the hotkey and their libraries' memory.
pub struct Running<'a> {
    stage: &'a Stage,
    process: Process,
    _opencode: Option<Plugin>,
    /// From the start of the process.
    pub icon_after: Millis,
}

impl Stage {
    pub fn start() -> Self {
        let sandbox = Sandbox::create();
        let (loopbell, desktop) = (Loopbell::install(&sandbox), Desktop::start(&sandbox));
        write_file(&sandbox.home().join(".local/state/loopbell/seen-welcome"), "");
        Self { project: Project::create(&sandbox, "notes"), desktop, loopbell, sandbox }
    }

    /// It starts with no window made. loopbell is then watching its [`sessions`].
    pub fn run(&self, app: App) -> Running<'_> {
        self.run_without(app, &["TAURI_WEBVIEW_AUTOMATION", "WEBKIT_INSPECTOR_SERVER"])
    }

    /// The same, with its pages open to the desktop's WebDriver.
    pub fn run_driven(&self, app: App) -> Running<'_> {
        self.run_without(app, &[])
    }

    pub fn command(&self, app: App) -> Command {
        self.sandbox.command(programs().join(if app == App::Loopbell { "loopbell-tray" } else { "examples/empty" }))
    }

    fn run_without(&self, app: App, variables: &[&str]) -> Running<'_> {
        let _ = std::fs::remove_file(self.sandbox.home().join(".local/state/loopbell/hotkey-used"));
        let mut command = self.command(app);
        variables.iter().for_each(|variable| _ = command.env_remove(variable));
        let (process, icon_after) = self.until_an_icon(|| self.sandbox.start("tray", &mut command));
        let _opencode = (app == App::Loopbell).then(|| {
            self.loopbell.answers();
            let plugin = Plugin::connect(&self.sandbox, &self.project, sessions());
            self.loopbell.status_when("the sessions", |status| status.sessions.len() >= sessions());
            plugin
        });
        self.comes_to_rest();
        Running { stage: self, process, _opencode, icon_after }
    }

    fn until_an_icon(&self, start: impl FnOnce() -> Process) -> (Process, Millis) {
        let address = format!("unix:path={}", self.sandbox.path("run/bus").display());
        let watch = async {
            let bus = zbus::connection::Builder::address(address.as_str())?.build().await?;
            let watcher = zbus::Proxy::new(&bus, WATCHER, "/StatusNotifierWatcher", WATCHER).await?;
            let mut icons = watcher.receive_signal("StatusNotifierItemRegistered").await?;
            let (since, process) = (Instant::now(), start());
            tokio::time::timeout(limit(), icons.next()).await.expect("a tray icon");
            zbus::Result::Ok((process, millis(since.elapsed())))
        };
        RUNTIME.block_on(watch).expect("the desktop's bus")
    }

    /// All of the running app's, WebKit's and the daemon included.
    pub fn processes(&self) -> Vec<Process> {
        let names = ["loopbell-tray", "loopbell", "empty", "WebKitWebProcess", "WebKitNetworkProcess"];
        names.into_iter().flat_map(|name| self.sandbox.running(name, &[])).collect()
    }

    /// The CPU time that they use in this span, to the nanosecond.
    pub fn cpu_over(&self, span: Duration) -> Millis {
        let processes = self.processes();
        let threads: Vec<_> = processes.iter().flat_map(|process| entries(*process, "task")).collect();
        let so_far = || -> Vec<Option<f64>> {
            let ran = |thread: &std::path::PathBuf| {
                std::fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').next()?.parse().ok()
            };
            threads.iter().map(ran).collect()
        };
        let before = so_far();
        sleep(span);
        so_far().into_iter().zip(before).filter_map(|(after, before)| Some(after? - before?)).sum::<f64>() / 1e6
    }

    pub fn comes_to_rest(&self) {
        wait_for("the app to rest", || (0..2).all(|_| self.cpu_over(Duration::from_millis(200)) < 10.));
    }

    /// Waits for the window to have the focus and be drawn, and closes it with these keys.
    pub fn close(&self, title: &str, keys: &str) {
        wait_for(title, || self.desktop.focused_title().as_deref() == Some(title));
        self.comes_to_rest();
        self.desktop.press(keys);
        wait_for("the window to close", || !self.desktop.shows_window(title));
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if self.process.try_signal(Signal::Term) && !std::thread::panicking() {
            wait_for("the app to end", || self.stage.processes().is_empty());
        }
    }
}

/// What is in one of a process's folders under `/proc`.
pub fn entries(process: Process, folder: &str) -> Vec<std::path::PathBuf> {
    let listing = std::fs::read_dir(format!("/proc/{}/{folder}", process.0));
    listing.into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

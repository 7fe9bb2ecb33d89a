//! The one owner of the tray app's state. The daemon, the desktop and the pages all feed its queue.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use loopbell_api::{Check, Request, State, Update, View};
use loopbell_desktop::{hotkey, raise, tray_host};
use loopbell_model::{Problem, SessionId, TerminalWindow};
use loopbell_settings::{Folders, text};
use tauri::async_runtime::{self, JoinHandle};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};
use tokio::sync::{oneshot, watch};

use crate::alerts::Announcer;
use crate::click::Click;
use crate::daemon::{Daemon, Keeper};
use crate::prompt::{self, Selection};
use crate::tray::Tray;
use crate::windows::{Kind, News, Opening, Status, Windows};
use crate::{checks, launch, overlay};

/// States that come this close together are drawn as one, after their notifications have gone out.
const REDRAW_DELAY: Duration = Duration::from_millis(30);

pub enum Input {
    Update(Update),
    /// With no problem, the daemon is simply being started again.
    Disconnected(Option<Problem>),
    TrayHost(bool),
    Checked(Check),
    /// With Wayland's permission to take the focus, if the desktop gave it.
    Clicked(Click, Option<String>),
    Show(View),
    PageLoaded(Kind, Channel<News>),
    PageReady(Kind),
    Close(Kind),
    Quit,
}

#[derive(Clone)]
pub struct Inbox(mpsc::Sender<Input>);

impl Inbox {
    pub fn new() -> (Self, mpsc::Receiver<Input>) {
        let (sender, inputs) = mpsc::channel();
        (Self(sender), inputs)
    }

    pub fn send(&self, input: Input) {
        let _ = self.0.send(input);
    }
}

pub struct Controller {
    app: AppHandle,
    status: Status,
    daemon: Daemon,
    reported: watch::Sender<Vec<Check>>,
    /// Dropping the sender makes the daemon's keeper finish.
    keeper: (oneshot::Sender<()>, JoinHandle<()>),
    /// `None` on a desktop where no icon can be made.
    tray: Option<Tray>,
    windows: Windows,
    /// When the pages, and when the tray, are next to catch up with `status`.
    pages_due: Option<Instant>,
    tray_due: Option<Instant>,
    /// The spelling last asked for, once the daemon has given one.
    hotkey: Option<Option<String>>,
    /// A prompt asked for at launch waits until the daemon has said where it goes.
    prompt_waits: bool,
    /// With no tray and no window, a launch would seem to have done nothing.
    launch_unseen: bool,
}

impl Controller {
    pub fn start(app: AppHandle, folders: Folders, asked_for: Option<View>) -> Self {
        let inbox = app.state::<Inbox>().inner().clone();
        let (reported, checks) = watch::channel(Vec::new());
        let (keeper, daemon) = Keeper::new(&folders, checks, inbox.clone());
        app.manage(daemon.clone());
        let (quit, quitting) = oneshot::channel();
        let announcer =
            async_runtime::block_on(async { Announcer::start(&folders, &app.config().identifier, inbox.clone()) });
        let keeper = (quit, async_runtime::spawn(keeper.run(announcer, quitting)));
        listen_to_desktop(&inbox);

        let first_view = asked_for.or_else(|| launch::take_first_run(&folders).then_some(View::Settings));
        let (launch_unseen, prompt_waits) = (first_view.is_none(), first_view == Some(View::Prompt));
        if let Some(view) = first_view.filter(|_| !prompt_waits) {
            inbox.send(Input::Show(view));
        }
        Self {
            status: Status::default(),
            daemon,
            reported,
            keeper,
            tray: Tray::new(&app).inspect_err(complain).ok(),
            pages_due: None,
            tray_due: None,
            windows: Windows::new(app.clone()),
            hotkey: None,
            prompt_waits,
            launch_unseen,
            app,
        }
    }

    pub fn run(mut self, inputs: mpsc::Receiver<Input>) {
        loop {
            let next = match self.pages_due.into_iter().chain(self.tray_due).min() {
                Some(due) => inputs.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inputs.recv().map_err(Into::into),
            };
            match next {
                Ok(Input::Quit | Input::Clicked(Click::Quit, _)) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(input) => drop(self.handle(input).inspect_err(complain)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let _ = self.redraw().inspect_err(complain);
        }
        let (quit, keeper) = self.keeper;
        drop(quit);
        let _ = async_runtime::block_on(keeper);
        self.app.exit(0);
    }

    fn handle(&mut self, input: Input) -> tauri::Result<()> {
        match input {
            Input::Update(Update::State(state)) => {
                self.follow(&state);
                return self.set_link(Some(std::sync::Arc::unwrap_or_clone(state)), None);
            }
            Input::Update(Update::Raise { window, session }) => self.raise(window, session),
            Input::Update(Update::Show { view }) | Input::Show(view) => return self.show(view, None),
            Input::Update(Update::FilesChanged { .. }) => self.windows.tell_all(|| News::FilesChanged),
            Input::Update(_) => {}
            // Notifications and the hotkey stay as they are: the asks are still open in opencode.
            Input::Disconnected(problem) => return self.set_link(None, problem),
            Input::TrayHost(has_host) => {
                let drawn = has_host && self.tray.is_some();
                self.record(checks::tray(drawn));
                if std::mem::take(&mut self.launch_unseen) && !drawn {
                    return self.show(View::Main, None);
                }
            }
            Input::Checked(check) => self.record(check),
            Input::Clicked(click, activation) => return self.click(click, activation),
            Input::PageLoaded(kind, page) => self.windows.page_loaded(kind, page, &self.status),
            Input::PageReady(kind) => return self.windows.page_ready(kind),
            Input::Close(kind) => return self.windows.close(kind),
            Input::Quit => {}
        }
        Ok(())
    }

    fn follow(&mut self, state: &State) {
        let was_on = self.status.state.as_ref().map(|state| state.overlay_on);
        if was_on != Some(state.overlay_on) && !overlay::is_possible() {
            let lack = checks::overlay_impossible();
            self.status.desktop.retain(|old| old.id != lack.id);
            self.status.desktop.extend(state.overlay_on.then_some(lack));
            self.reported.send_replace(self.status.desktop.clone());
        }
        if self.hotkey.as_ref() != Some(&state.hotkey) {
            self.hotkey = Some(state.hotkey.clone());
            prompt::set_hotkey(&self.app, state.hotkey.clone());
        }
    }

    fn set_link(&mut self, state: Option<State>, problem: Option<Problem>) -> tauri::Result<()> {
        (self.status.state, self.status.problem) = (state, problem);
        let soon = Instant::now() + REDRAW_DELAY;
        for due in [&mut self.pages_due, &mut self.tray_due] {
            *due = Some(due.map_or(soon, |due| due.min(soon)));
        }
        if std::mem::take(&mut self.prompt_waits) { self.show(View::Prompt, None) } else { Ok(()) }
    }

    fn redraw(&mut self) -> tauri::Result<()> {
        let now = Instant::now();
        if self.pages_due.is_some_and(|due| due <= now) {
            self.update_pages()?;
        }
        if self.tray_due.take_if(|due| *due <= now).is_some()
            && let Some(tray) = &mut self.tray
        {
            self.tray_due = tray.draw(&self.status, now)?;
        }
        Ok(())
    }

    fn update_pages(&mut self) -> tauri::Result<()> {
        if self.pages_due.take().is_none() {
            return Ok(());
        }
        self.windows.follow(&self.status)
    }

    fn record(&mut self, check: Check) {
        let checks = &mut self.status.desktop;
        checks.retain(|old| old.id != check.id);
        checks.push(check);
        checks.sort_by(|a, b| b.id.cmp(&a.id));
        self.reported.send_replace(checks.clone());
        self.windows.tell_all(|| News::Status(self.status.clone().into()));
    }

    fn click(&mut self, click: Click, activation: Option<String>) -> tauri::Result<()> {
        match click {
            Click::Show(view) => return self.show(view, activation),
            Click::ShowAndDismiss(view, alert) => {
                async_runtime::spawn(self.daemon.clone().request(Request::Dismiss { alert }));
                return self.show(view, activation);
            }
            Click::Request { request, if_refused } => {
                let (daemon, inbox) = (self.daemon.clone(), self.inbox());
                async_runtime::spawn(async move {
                    if let Err(problem) = daemon.request(request).await {
                        eprintln!("{problem}");
                        inbox.send(Input::Clicked(Click::Show(if_refused), activation));
                    }
                });
            }
            Click::Quit => {}
        }
        Ok(())
    }

    fn raise(&self, window: TerminalWindow, id: SessionId) {
        let sessions = || self.status.state.iter().flat_map(|state| &state.sessions);
        let title = sessions().find(|session| session.id == id).map(|session| &session.title);
        // A title that two sessions share names neither.
        let title = title.filter(|title| sessions().all(|other| other.id == id || other.title != **title));
        let (title, inbox) = (title.cloned().unwrap_or_default(), self.inbox());
        async_runtime::spawn_blocking(move || {
            if !raise::terminal(&window, &title) {
                inbox.send(Input::Show(View::Session { id }));
            }
        });
    }

    fn inbox(&self) -> Inbox {
        self.app.state::<Inbox>().inner().clone()
    }

    fn show(&mut self, view: View, activation: Option<String>) -> tauri::Result<()> {
        // A page must already know the ask or the session that it is opened on.
        let _ = self.update_pages().inspect_err(complain);
        let target = self.status.state.as_ref().and_then(|state| state.target.clone());
        let selection = if view == View::Prompt { prompt::read_selection() } else { Selection::Empty };
        self.windows.show(Opening { view, selection, target }, activation)
    }
}

fn listen_to_desktop(inbox: &Inbox) {
    let (for_hotkey, for_host, for_signals) = (inbox.clone(), inbox.clone(), inbox.clone());
    hotkey::on_press(move || for_hotkey.send(Input::Show(View::Prompt)));
    async_runtime::spawn(tray_host::watch(move |has_host| for_host.send(Input::TrayHost(has_host))));
    async_runtime::spawn(async move {
        if told_to_end().await.is_ok() {
            for_signals.send(Input::Quit);
        }
    });
}

#[cfg(unix)]
async fn told_to_end() -> std::io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupt = tokio::signal::ctrl_c() => interrupt,
    }
}

#[cfg(windows)]
use tokio::signal::ctrl_c as told_to_end;

fn complain(error: &tauri::Error) {
    eprintln!("{}", text!("tray-cannot-draw", cause = error.to_string()));
}

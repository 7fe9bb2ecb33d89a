//! The one owner of the tray app's state. The daemon, the desktop and the pages all feed its queue.

use std::sync::mpsc;
use std::time::Duration;

use loopbell_api::{Check, Request, State, Update, View};
use loopbell_desktop::notifications::Notifier;
use loopbell_desktop::{hotkey, tray_host};
use loopbell_model::{AlertId, AlertKind, Problem};
use loopbell_settings::{Folders, text};
use tauri::async_runtime::{self, JoinHandle};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};
use tokio::sync::{oneshot, watch};

use crate::daemon::{Daemon, Keeper};
use crate::prompt::{self, Selection};
use crate::tray::Tray;
use crate::windows::{Kind, News, Opening, Status, Windows};
use crate::{alerts, checks, launch};

/// How long a frozen notification server may hold up Quit.
const WITHDRAW_LIMIT: Duration = Duration::from_secs(2);

pub enum Input {
    Update(Update),
    /// With no problem, the daemon is simply being started again.
    Disconnected(Option<Problem>),
    TrayHost(bool),
    Checked(Check),
    AlertClicked {
        id: AlertId,
        activation: Option<String>,
    },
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
    notifier: Notifier,
    windows: Windows,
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
        let keeper = (quit, async_runtime::spawn(keeper.run(quitting)));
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
            notifier: async_runtime::block_on(async {
                alerts::start_notifier(&folders, &app.config().identifier, inbox)
            }),
            windows: Windows::new(app.clone()),
            hotkey: None,
            prompt_waits,
            launch_unseen,
            app,
        }
    }

    pub fn run(mut self, inputs: mpsc::Receiver<Input>) {
        for input in inputs.iter().take_while(|input| !matches!(input, Input::Quit)) {
            let _ = self.handle(input).inspect_err(complain);
        }
        let (quit, keeper) = self.keeper;
        drop(quit);
        async_runtime::block_on(async {
            let _ = tokio::time::timeout(WITHDRAW_LIMIT, self.notifier.stop()).await;
            let _ = keeper.await;
        });
        self.app.exit(0);
    }

    fn handle(&mut self, input: Input) -> tauri::Result<()> {
        match input {
            Input::Update(Update::State(state)) => {
                self.follow(&state);
                return self.set_link(Some(state), None);
            }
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
            Input::AlertClicked { id, activation } => return self.open_alert(id, activation),
            Input::PageLoaded(kind, page) => self.windows.page_loaded(kind, page, &self.status),
            Input::PageReady(kind) => return self.windows.page_ready(kind),
            Input::Close(kind) => return self.windows.close(kind),
            Input::Quit => {}
        }
        Ok(())
    }

    fn follow(&mut self, state: &State) {
        self.notifier.mirror(alerts::notifications(state));
        if self.hotkey.as_ref() != Some(&state.hotkey) {
            self.hotkey = Some(state.hotkey.clone());
            prompt::set_hotkey(&self.app, state.hotkey.clone());
        }
    }

    fn set_link(&mut self, state: Option<State>, problem: Option<Problem>) -> tauri::Result<()> {
        (self.status.state, self.status.problem) = (state, problem);
        if std::mem::take(&mut self.prompt_waits) {
            self.show(View::Prompt, None)?;
        }
        self.windows.tell_all(|| News::Status(self.status.clone()));
        self.tray.as_mut().map_or(Ok(()), |tray| tray.draw(&self.status))
    }

    fn record(&mut self, check: Check) {
        let checks = &mut self.status.desktop;
        checks.retain(|old| old.id != check.id);
        checks.push(check);
        checks.sort_by(|a, b| b.id.cmp(&a.id));
        self.reported.send_replace(checks.clone());
        self.windows.tell_all(|| News::Status(self.status.clone()));
    }

    fn open_alert(&mut self, id: AlertId, activation: Option<String>) -> tauri::Result<()> {
        let alert = self.status.state.iter().flat_map(|state| &state.alerts).find(|alert| alert.id == id);
        // Dismissing an unconfirmed ask would close it, and looking at an ask must not do that.
        if alert.is_some_and(|alert| alert.kind != AlertKind::Ask) {
            async_runtime::spawn(self.daemon.clone().request(Request::Dismiss { alert: id.clone() }));
        }
        self.show(alert.map_or(View::Main, alerts::view), activation)
    }

    fn show(&mut self, view: View, activation: Option<String>) -> tauri::Result<()> {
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

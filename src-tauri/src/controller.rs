//! The one owner of the tray app's state.

mod clicks;
mod desktop;

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use loopbell_api::{State, Update, View};
use loopbell_desktop::hotkey::Press;
use loopbell_model::{Problem, Target};
use loopbell_settings::{Folders, catalogue, debug_log, note, text};
use tauri::async_runtime::{self, JoinHandle};
use tauri::{AppHandle, Manager};
use tokio::sync::{oneshot, watch};

use crate::alerts::Announcer;
use crate::checks::Finding;
use crate::click::Click;
use crate::content::Selected;
use crate::daemon::{Daemon, Keeper, Own};
use crate::inbox::{Inbox, Input};
use crate::launch;
use crate::prompt::warmth::Warmth;
use crate::tray::Tray;
use crate::windows::{Kind, News, Opening, Status, Windows};

/// States that come this close together are drawn as one, after their notifications have gone out.
const REDRAW_DELAY: Duration = Duration::from_millis(30);
/// A prompt that is not kept warm has this long to store its draft, or for the opencode that it started to be heard.
const COOLING: Duration = Duration::from_secs(3);

pub struct Controller {
    app: AppHandle,
    folders: Folders,
    status: Status,
    daemon: Daemon,
    findings: BTreeMap<(u8, &'static str), Finding>,
    own: watch::Sender<Own>,
    /// Dropping the sender makes the daemon's keeper finish.
    keeper: (oneshot::Sender<()>, JoinHandle<()>),
    /// `None` on a desktop where no icon can be made.
    tray: Option<Tray>,
    windows: Windows,
    /// When the pages, and when the tray, are next to catch up with `status`.
    pages_due: Option<Instant>,
    tray_due: Option<Instant>,
    /// The settings that the desktop was last set up for, once the daemon has given them.
    applied: Option<desktop::Applied>,
    warmth: Warmth,
    cooling_due: Option<Instant>,
    /// How many prompts are on their way.
    sending: usize,
    /// What failed with no window on screen to say so.
    unsent: Option<Problem>,
    unopened: Option<Problem>,
    /// A window asked for at launch waits for the daemon, which knows its theme and where a prompt goes.
    first_view: Option<View>,
    /// With no tray and no window, a launch would seem to have done nothing.
    launch_unseen: bool,
}

impl Controller {
    pub fn start(app: AppHandle, folders: Folders, asked_for: Option<View>) -> Self {
        // The icon comes first, since starting the daemon competes for the processor.
        let tray = Tray::new(&app).inspect_err(complain).ok();
        let inbox = Inbox::of(&app);
        let (own, own_news) = watch::channel(Own::default());
        let (keeper, daemon) = Keeper::new(&folders, own_news, inbox.clone());
        app.manage(daemon.clone());
        let (quit, quitting) = oneshot::channel();
        let announcer =
            async_runtime::block_on(async { Announcer::start(&folders, &app.config().identifier, inbox.clone()) });
        let keeper = (quit, async_runtime::spawn(keeper.run(announcer, quitting)));
        desktop::listen(&inbox);

        let first_view = asked_for.or_else(|| launch::take_first_run(&folders).then_some(View::Settings));
        Self {
            status: Status::default(),
            daemon,
            findings: BTreeMap::new(),
            own,
            keeper,
            tray,
            windows: Windows::new(app.clone()),
            pages_due: None,
            tray_due: None,
            applied: None,
            warmth: Warmth::remembered(&folders),
            cooling_due: None,
            sending: 0,
            unsent: None,
            unopened: None,
            launch_unseen: first_view.is_none(),
            first_view,
            folders,
            app,
        }
    }

    pub fn run(mut self, inputs: mpsc::Receiver<Input>) {
        loop {
            let next = match [self.pages_due, self.tray_due, self.cooling_due].into_iter().flatten().min() {
                Some(due) => inputs.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inputs.recv().map_err(Into::into),
            };
            match next {
                Ok(Input::Quit | Input::Clicked(Click::Quit, _)) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(input) => drop(self.handle(input).inspect_err(complain)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let _ = self.redraw().inspect_err(complain);
            let _ = self.warm_or_cool().inspect_err(complain);
        }
        note!("quitting");
        let (quit, keeper) = self.keeper;
        drop(quit);
        let _ = async_runtime::block_on(keeper);
        self.app.exit(0);
    }

    fn handle(&mut self, input: Input) -> tauri::Result<()> {
        match input {
            Input::Update(Update::State(state)) => {
                let mut state = std::sync::Arc::unwrap_or_clone(state);
                // So that the windows speak the same language as the menu.
                state.preferences.language = catalogue::language();
                self.warmth.follow(&state);
                let _ = self.apply_settings(&state).inspect_err(complain);
                return self.set_link(Some(state), None);
            }
            Input::Update(Update::Raise { window, session }) => self.raise(window, session),
            // `loopbell show prompt` is the hotkey of those who have to bind their own.
            Input::Update(Update::Show { view: View::Prompt }) => return self.hotkey(Press::default()),
            Input::Hotkey(press) => return self.hotkey(press),
            Input::Update(Update::Show { view }) | Input::Show(view) => return self.show(view, None, Press::default()),
            Input::PromptFor(target) => return self.show(View::Prompt, Some(target), Press::default()),
            Input::Update(Update::Reveal { view }) => {
                return self.update_pages().and_then(|()| self.windows.reveal(view));
            }
            Input::Update(Update::FilesChanged { .. }) => self.windows.tell_all(|| News::FilesChanged),
            Input::Update(_) | Input::Quit => {}
            // Notifications and the hotkey stay as they are: the asks are still open in opencode.
            Input::Disconnected(problem) => return self.set_link(None, problem),
            Input::LanguageChanged => {
                self.publish();
                return self.windows.retitle();
            }
            Input::TrayHost(has_host) => {
                let has_host = has_host && self.tray.is_some();
                self.record(Finding::Tray { has_host });
                if std::mem::take(&mut self.launch_unseen) && !has_host {
                    return self.show(View::Main, None, Press::default());
                }
            }
            Input::Checked(finding) => self.record(finding),
            Input::Clicked(click, activation) => return self.click(click, activation),
            Input::Sending => self.sending += 1,
            Input::Sent(problem) => {
                self.sending -= 1;
                self.unsent = problem.filter(|_| !self.windows.shows(Kind::Prompt));
                self.publish();
            }
            Input::CannotOpen(problem) => {
                self.unopened = Some(problem);
                self.publish();
            }
            Input::PageListens { kind, just_loaded, listener } => {
                self.windows.page_listens(kind, just_loaded, listener, &self.status);
            }
            Input::PageReady(kind) => return self.windows.page_ready(kind),
            Input::PageDied(kind) => {
                note!("the page of {kind:?} died");
                return self.windows.page_died(kind);
            }
            Input::DroppedOnChat(files) => self.windows.tell(Kind::Chat, News::Dropped(files)),
            Input::Close(kind) => {
                if kind == Kind::Prompt {
                    self.app.state::<Selected>().forget();
                }
                return self.windows.close(kind);
            }
        }
        Ok(())
    }

    fn set_link(&mut self, state: Option<State>, problem: Option<Problem>) -> tauri::Result<()> {
        (self.status.state, self.status.problem) = (state, problem);
        self.redraw_soon();
        self.first_view.take().map_or(Ok(()), |view| self.handle(Input::Update(Update::Show { view })))
    }

    fn redraw_soon(&mut self) {
        let soon = Instant::now() + REDRAW_DELAY;
        for due in [&mut self.pages_due, &mut self.tray_due] {
            *due = Some(due.map_or(soon, |due| due.min(soon)));
        }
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

    fn hotkey(&mut self, press: Press) -> tauri::Result<()> {
        if !self.windows.has_the_focus(Kind::Prompt) || press.typing.is_some() {
            self.show(View::Prompt, None, press)?;
        }
        self.warmth.set_last_use(Some(SystemTime::now()));
        Ok(())
    }

    fn show(&mut self, view: View, target: Option<Target>, press: Press) -> tauri::Result<()> {
        if view == View::Prompt {
            self.app.state::<Selected>().read(Inbox::of(&self.app));
        }
        if view == View::Prompt && self.unsent.take().is_some() || self.unopened.take().is_some() {
            self.publish();
        }
        // A page must already know the ask or the session that it is opened on.
        let _ = self.update_pages().inspect_err(complain);
        let target = target.or_else(|| self.status.state.as_ref()?.target.clone());
        self.windows.show(Opening { view, target, warming: false }, press)
    }

    fn warm_or_cool(&mut self) -> tauri::Result<()> {
        let is_wanted = self.warmth.is_wanted(SystemTime::now());
        let is_spare = self.windows.has(Kind::Prompt) && !self.windows.shows(Kind::Prompt) && self.sending == 0;
        self.cooling_due = (is_spare && !is_wanted).then(|| self.cooling_due.unwrap_or(Instant::now() + COOLING));
        if self.cooling_due.take_if(|due| *due <= Instant::now()).is_some() {
            self.windows.destroy(Kind::Prompt)
        } else if is_wanted {
            self.windows.warm_prompt()
        } else {
            Ok(())
        }
    }
}

fn complain(error: &tauri::Error) {
    note!("cannot draw: {}", debug_log::Kind(error));
    eprintln!("{}", text!("tray-cannot-draw", cause = error.to_string()));
}

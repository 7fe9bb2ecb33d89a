//! The open windows. Each is made when it is first needed, since a webview costs more than all the rest.

#[cfg(target_os = "linux")]
pub mod early_keys;
pub mod focus;
mod kind;
mod news;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use loopbell_api::View;
use loopbell_desktop::focus::Previous;
use loopbell_desktop::hotkey::Press;
use tauri::window::Color;
use tauri::{AppHandle, DragDropEvent, LogicalSize, Manager, Theme, WebviewWindow, Window, WindowEvent};

use crate::inbox::{Inbox, Input};
use crate::{dropped, overlay, prompt};
pub use kind::Kind;
use news::Feed;
pub use news::{Listener, News, Opening, Status};

/// A page that has not said it is ready by then is shown as it is.
const READY_LIMIT: Duration = Duration::from_secs(2);
/// A page that dies again this soon is loaded anew only when the user asks for it.
const RELAPSE: Duration = Duration::from_secs(10);
/// They stand in for the page's own background until it has loaded.
const LIGHT: Color = Color(255, 255, 255, 255);
const DARK: Color = Color(23, 24, 28, 255);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Hidden,
    /// It appears once its page is ready.
    Coming {
        passive: bool,
    },
    Shown,
}

struct Open {
    window: WebviewWindow,
    /// The latest, kept for a page that is loading or reloads. The overlay has none.
    opening: Option<Opening>,
    feed: Feed,
    presence: Presence,
    died_at: Option<Instant>,
    is_dead: bool,
}

pub struct Windows {
    app: AppHandle,
    open: HashMap<Kind, Open>,
    /// Where the overlay is, while it is to be on screen.
    overlay: Option<overlay::Place>,
    before_prompt: Option<Previous>,
}

impl Windows {
    pub fn new(app: AppHandle) -> Self {
        Self { app, open: HashMap::new(), overlay: None, before_prompt: None }
    }

    /// Only what the user does may lead here, since it takes the focus.
    pub fn show(&mut self, opening: Opening, press: Press) -> tauri::Result<()> {
        let kind = Kind::showing(&opening.view);
        if kind == Kind::Prompt {
            self.before_prompt = Previous::remember();
        }
        let open = self.get_or_make(kind, false)?;
        open.revive(kind)?;
        open.opening = Some(opening.clone());
        open.feed.tell(News::Opening(opening));
        // The prompt cannot wait for its page: what is typed meanwhile would go to the window behind.
        if kind == Kind::Prompt {
            prompt::place::on_current_screen(&open.window)?;
        } else if matches!(open.presence, Presence::Coming { .. }) {
            open.presence = Presence::Coming { passive: false };
            return focus::allow(&open.window, press);
        }
        open.presence = Presence::Shown;
        focus::allow(&open.window, press)?;
        focus::raise(&open.window)
    }

    /// Leaves the focus where it is, and a window that is open on what it shows.
    pub fn reveal(&mut self, view: View) -> tauri::Result<()> {
        let kind = Kind::showing(&view);
        if !overlay::is_possible() || kind == Kind::Prompt {
            return Ok(());
        }
        let open = self.get_or_make(kind, true)?;
        open.opening.get_or_insert(Opening { view, target: None, warming: false });
        if open.presence == Presence::Shown { focus::lift(&open.window) } else { Ok(()) }
    }

    /// Loads the prompt out of sight.
    pub fn warm_prompt(&mut self) -> tauri::Result<()> {
        let open = self.get_or_make(Kind::Prompt, false)?;
        open.opening.get_or_insert(Opening { view: View::Prompt, target: None, warming: true });
        Ok(())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.open.contains_key(&kind)
    }

    pub fn shows(&self, kind: Kind) -> bool {
        self.open.get(&kind).is_some_and(|open| open.presence == Presence::Shown)
    }

    pub fn has_the_focus(&self, kind: Kind) -> bool {
        self.shows(kind) && self.open[&kind].window.is_focused().unwrap_or(false)
    }

    fn get_or_make(&mut self, kind: Kind, passive: bool) -> tauri::Result<&mut Open> {
        if !self.has(kind) {
            let window = kind::build(&self.app, kind, passive)?;
            #[cfg(target_os = "linux")]
            crate::linux::report_death(&window, kind)?;
            let presence = if kind == Kind::Prompt {
                #[cfg(target_os = "linux")]
                early_keys::hold(&window)?;
                window.set_background_color(Some(if window.theme()? == Theme::Dark { DARK } else { LIGHT }))?;
                Presence::Hidden
            } else {
                let inbox = Inbox::of(&self.app);
                tauri::async_runtime::spawn(async move {
                    tokio::time::sleep(READY_LIMIT).await;
                    inbox.send(Input::PageReady(kind));
                });
                Presence::Coming { passive }
            };
            self.open.insert(
                kind,
                Open { window, opening: None, feed: Feed::default(), presence, died_at: None, is_dead: false },
            );
        }
        Ok(self.open.get_mut(&kind).expect("it was just made"))
    }

    /// Tells the pages, and makes, moves, hides or destroys the overlay.
    pub fn follow(&mut self, status: &Status) -> tauri::Result<()> {
        let state = status.state.as_ref();
        let place = state.and_then(overlay::Place::wanted);
        let awake =
            self.open.iter_mut().filter(|(kind, _)| **kind != Kind::Overlay || place.or(self.overlay).is_some());
        awake.for_each(|(_, open)| open.feed.tell(News::Status(status.clone().into())));
        let moved = std::mem::replace(&mut self.overlay, place) != place;
        if state.is_some_and(|state| !state.overlay_on) {
            self.destroy(Kind::Overlay)
        } else if moved {
            self.place_overlay()
        } else {
            Ok(())
        }
    }

    fn place_overlay(&mut self) -> tauri::Result<()> {
        match (self.open.get(&Kind::Overlay), self.overlay) {
            (None, Some(_)) => self.get_or_make(Kind::Overlay, true).map(drop),
            (Some(open), Some(place)) if open.presence == Presence::Shown => overlay::show(&open.window, place),
            (Some(open), None) => open.window.hide(),
            _ => Ok(()),
        }
    }

    pub fn page_listens(&mut self, kind: Kind, just_loaded: bool, listener: Listener, status: &Status) {
        let Some(open) = self.open.get_mut(&kind) else { return };
        if just_loaded {
            open.feed.start_over(status, open.opening.clone());
        }
        open.feed.listen(listener);
    }

    pub fn page_ready(&mut self, kind: Kind) -> tauri::Result<()> {
        let Some(open) = self.open.get_mut(&kind) else { return Ok(()) };
        let Presence::Coming { passive } = open.presence else { return Ok(()) };
        open.presence = Presence::Shown;
        match kind {
            Kind::Overlay => self.place_overlay(),
            _ if passive => focus::show_passively(&open.window).and_then(|()| focus::lift(&open.window)),
            _ => focus::raise(&open.window),
        }
    }

    /// Its process has crashed or was killed, which leaves a blank window that no key closes.
    pub fn page_died(&mut self, kind: Kind) -> tauri::Result<()> {
        let Some(open) = self.open.get_mut(&kind) else { return Ok(()) };
        open.is_dead = true;
        let has_relapsed = open.died_at.replace(Instant::now()).is_some_and(|before| before.elapsed() < RELAPSE);
        if has_relapsed { self.close(kind) } else { open.revive(kind) }
    }

    /// The prompt is only hidden, so that it can come back at once. So is the overlay, until it next appears.
    pub fn close(&mut self, kind: Kind) -> tauri::Result<()> {
        if kind == Kind::Prompt
            && let Some(previous) = self.before_prompt.take().filter(|_| self.has_the_focus(kind))
        {
            previous.restore();
        }
        match (kind, self.open.get_mut(&kind)) {
            (Kind::Overlay, Some(open)) => open.window.hide()?,
            (Kind::Prompt, Some(open)) => {
                open.presence = Presence::Hidden;
                open.window.hide()?;
            }
            _ => self.destroy(kind)?,
        }
        // macOS leaves an app with no window active, unless the whole app hides.
        #[cfg(target_os = "macos")]
        if ![Kind::Main, Kind::Review, Kind::Chat, Kind::Prompt].into_iter().any(|kind| self.shows(kind)) {
            self.app.hide()?;
        }
        Ok(())
    }

    /// Waits until the label is free, so that the same window can be asked for straight away.
    pub fn destroy(&mut self, kind: Kind) -> tauri::Result<()> {
        let Some(Open { window, .. }) = self.open.remove(&kind) else { return Ok(()) };
        let (gone, wait) = std::sync::mpsc::channel();
        window.on_window_event(move |event| {
            if matches!(event, WindowEvent::Destroyed) {
                let _ = gone.send(());
            }
        });
        window.destroy()?;
        let _ = wait.recv_timeout(READY_LIMIT);
        Ok(())
    }

    pub fn retitle(&self) -> tauri::Result<()> {
        self.open.iter().try_for_each(|(kind, open)| open.window.set_title(&kind.title()))
    }

    pub fn tell(&mut self, kind: Kind, news: News) {
        if let Some(open) = self.open.get_mut(&kind) {
            open.feed.tell(news);
        }
    }

    pub fn tell_all(&mut self, news: impl Fn() -> News) {
        self.open.values_mut().for_each(|open| open.feed.tell(news()));
    }
}

impl Open {
    fn revive(&mut self, kind: Kind) -> tauri::Result<()> {
        if !std::mem::take(&mut self.is_dead) {
            return Ok(());
        }
        if kind == Kind::Prompt {
            #[cfg(target_os = "linux")]
            early_keys::hold_again(&self.window)?;
            // Or the new page would read the selection, as if it had just been opened.
            self.opening.iter_mut().for_each(|opening| opening.warming = self.presence == Presence::Hidden);
        }
        // A reload does nothing if the page died before it had begun to load.
        self.window.navigate(kind.address()?)
    }
}

/// Its limits are what fixes a floating window's size, so they move with it.
pub fn resize_floating(window: &WebviewWindow, size: LogicalSize<f64>) -> tauri::Result<()> {
    let (width, height) = (Some(tauri::LogicalUnit(size.width).into()), Some(tauri::LogicalUnit(size.height).into()));
    let limits =
        tauri::WindowSizeConstraints { min_width: width, max_width: width, min_height: height, max_height: height };
    window.set_size_constraints(limits)?;
    window.set_size(size)
}

/// The title bar's close button takes the same path as the page's own.
pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event {
        api.prevent_close();
        window.state::<Inbox>().send(Input::Close(Kind::of(window)));
    } else if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event
        && Kind::of(window) == Kind::Chat
    {
        let (inbox, paths) = (Inbox::of(window.app_handle()), paths.clone());
        tauri::async_runtime::spawn_blocking(move || inbox.send(Input::DroppedOnChat(dropped::read(&paths))));
    }
}

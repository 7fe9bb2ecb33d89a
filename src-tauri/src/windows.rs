//! The four windows. Each is made when it is first asked for, since a webview costs more than all the rest.

use std::collections::HashMap;
use std::time::Duration;

use loopbell_api::{Check, State, View};
use loopbell_model::{Corner, Problem, Target};
use loopbell_settings::text;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Window, WindowEvent};

use crate::controller::{Inbox, Input};
use crate::overlay;
use crate::prompt::Selection;

/// A page that has not said it is ready by then is shown as it is.
const READY_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Main,
    Review,
    Prompt,
    Overlay,
}

impl Kind {
    pub fn of(window: &Window) -> Self {
        [Self::Review, Self::Prompt, Self::Overlay]
            .into_iter()
            .find(|kind| kind.label() == window.label())
            .unwrap_or(Self::Main)
    }

    fn showing(view: &View) -> Self {
        match view {
            View::Main
            | View::Session { .. }
            | View::Logs
            | View::Changes { .. }
            | View::Answer { .. }
            | View::Grants
            | View::Settings => Self::Main,
            View::Review { .. } => Self::Review,
            View::Prompt => Self::Prompt,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Review => "review",
            Self::Prompt => "prompt",
            Self::Overlay => "overlay",
        }
    }
}

/// `Opening` in ui/src/ipc/host.ts.
#[derive(Clone, Serialize)]
pub struct Opening {
    pub view: View,
    pub selection: Selection,
    pub target: Option<Target>,
}

/// `Status` in ui/src/ipc/host.ts.
#[derive(Clone, Default, Serialize)]
pub struct Status {
    pub state: Option<State>,
    pub problem: Option<Problem>,
    pub desktop: Vec<Check>,
}

/// All that a page is told, in order, over one channel.
#[derive(Clone, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum News {
    Status(Box<Status>),
    Opening(Opening),
    FilesChanged,
}

struct Open {
    window: WebviewWindow,
    /// The latest, kept for a page that is loading or reloads. The overlay has none.
    opening: Option<Opening>,
    page: Option<Channel<News>>,
    awaits_page: bool,
}

pub struct Windows {
    app: AppHandle,
    open: HashMap<Kind, Open>,
    /// Where the overlay is, while it is to be on screen.
    overlay: Option<Corner>,
}

impl Windows {
    pub fn new(app: AppHandle) -> Self {
        Self { app, open: HashMap::new(), overlay: None }
    }

    /// `activation` is Wayland's permission to take the focus.
    pub fn show(&mut self, opening: Opening, activation: Option<String>) -> tauri::Result<()> {
        let kind = Kind::showing(&opening.view);
        let Some(open) = self.open.get_mut(&kind) else {
            allow_focus(&self.make(kind, Some(opening))?, activation);
            return Ok(());
        };
        open.opening = Some(opening.clone());
        open.tell(News::Opening(opening));
        allow_focus(&open.window, activation);
        if open.awaits_page { Ok(()) } else { raise(&open.window) }
    }

    fn make(&mut self, kind: Kind, opening: Option<Opening>) -> tauri::Result<WebviewWindow> {
        let window = build(&self.app, kind)?;
        self.open.insert(kind, Open { window: window.clone(), opening, page: None, awaits_page: true });
        let inbox = self.app.state::<Inbox>().inner().clone();
        tauri::async_runtime::spawn(async move {
            tokio::time::sleep(READY_LIMIT).await;
            inbox.send(Input::PageReady(kind));
        });
        Ok(window)
    }

    /// Tells the pages, and makes, moves, hides or destroys the overlay.
    pub fn follow(&mut self, status: &Status) -> tauri::Result<()> {
        let state = status.state.as_ref();
        let corner = state.and_then(|state| Some(state.overlay.as_ref()?.corner)).filter(|_| overlay::is_possible());
        let awake = self.open.iter().filter(|(kind, _)| **kind != Kind::Overlay || corner.or(self.overlay).is_some());
        awake.for_each(|(_, open)| open.tell(News::Status(status.clone().into())));
        let moved = std::mem::replace(&mut self.overlay, corner) != corner;
        if state.is_some_and(|state| !state.overlay_on) {
            self.open.remove(&Kind::Overlay).map_or(Ok(()), |open| destroy(&open.window))
        } else if moved {
            self.place_overlay()
        } else {
            Ok(())
        }
    }

    fn place_overlay(&mut self) -> tauri::Result<()> {
        match (self.open.get(&Kind::Overlay), self.overlay) {
            (None, Some(_)) => self.make(Kind::Overlay, None).map(drop),
            (Some(open), Some(corner)) if !open.awaits_page => overlay::show(&open.window, corner),
            (Some(open), None) => open.window.hide(),
            _ => Ok(()),
        }
    }

    pub fn page_loaded(&mut self, kind: Kind, page: Channel<News>, status: &Status) {
        if let Some(open) = self.open.get_mut(&kind) {
            open.page = Some(page);
            open.tell(News::Status(status.clone().into()));
            open.opening.iter().for_each(|opening| open.tell(News::Opening(opening.clone())));
        }
    }

    pub fn page_ready(&mut self, kind: Kind) -> tauri::Result<()> {
        let Some(open) = self.open.get_mut(&kind).filter(|open| open.awaits_page) else { return Ok(()) };
        open.awaits_page = false;
        if kind == Kind::Overlay { self.place_overlay() } else { raise(&open.window) }
    }

    /// The prompt is only hidden, so that its draft stays and it comes back at once. So is the overlay,
    /// until it next appears.
    pub fn close(&mut self, kind: Kind) -> tauri::Result<()> {
        match kind {
            Kind::Prompt | Kind::Overlay => self.open.get(&kind).map_or(Ok(()), |open| open.window.hide())?,
            _ => self.open.remove(&kind).map_or(Ok(()), |open| destroy(&open.window))?,
        }
        // macOS gives the focus back to the previous program only when the whole app hides.
        #[cfg(target_os = "macos")]
        if !self.open.iter().any(|(kind, open)| *kind != Kind::Overlay && open.window.is_visible().unwrap_or(false)) {
            self.app.hide()?;
        }
        Ok(())
    }

    pub fn tell_all(&self, news: impl Fn() -> News) {
        self.open.values().for_each(|open| open.tell(news()));
    }
}

impl Open {
    fn tell(&self, news: News) {
        let _ = self.page.as_ref().map(|page| page.send(news));
    }
}

/// The title bar's close button takes the same path as the page's own.
pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event {
        api.prevent_close();
        window.state::<Inbox>().send(Input::Close(Kind::of(window)));
    }
}

fn build(app: &AppHandle, kind: Kind) -> tauri::Result<WebviewWindow> {
    let page = if kind == Kind::Overlay { WebviewUrl::App("index.html#overlay".into()) } else { WebviewUrl::default() };
    let builder = WebviewWindowBuilder::new(app, kind.label(), page)
        .visible(false)
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny);
    let builder = if kind == Kind::Overlay { builder } else { builder.center().prevent_overflow() };
    let builder = match kind {
        Kind::Main => builder.title(text!("tray-window-main")).inner_size(900., 620.).min_inner_size(560., 360.),
        Kind::Review => builder.title(text!("tray-window-review")).inner_size(1040., 700.).min_inner_size(560., 360.),
        Kind::Prompt => builder.title(text!("tray-window-prompt")).inner_size(640., 300.),
        // GTK makes a window that cannot be resized at least 200 pixels high, so limits fix the size instead.
        Kind::Overlay => builder
            .title(text!("tray-window-overlay"))
            .inner_size(overlay::SIZE.width, overlay::SIZE.height)
            .min_inner_size(overlay::SIZE.width, overlay::SIZE.height)
            .max_inner_size(overlay::SIZE.width, overlay::SIZE.height)
            .focused(false)
            .focusable(false)
            .accept_first_mouse(true),
    };
    let floats = matches!(kind, Kind::Prompt | Kind::Overlay);
    let builder =
        builder.decorations(!floats).always_on_top(floats).visible_on_all_workspaces(floats).skip_taskbar(floats);
    builder.build()
}

/// Tauri serves the embedded page under a scheme of its own, and on Windows under a host of its own.
fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (url.scheme(), url.host_str()) == own && url.port().is_none()
}

/// Waits until the label is free, so that the same window can be asked for straight away.
fn destroy(window: &WebviewWindow) -> tauri::Result<()> {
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

fn raise(window: &WebviewWindow) -> tauri::Result<()> {
    #[cfg(target_os = "macos")]
    window.app_handle().show()?;
    window.unminimize()?;
    window.show()?;
    window.set_focus()
}

#[cfg(target_os = "linux")]
fn allow_focus(window: &WebviewWindow, activation: Option<String>) {
    use gtk::prelude::GtkWindowExt;
    let Some(token) = activation else { return };
    let target = window.clone();
    let _ = window.run_on_main_thread(move || drop(target.gtk_window().map(|window| window.set_startup_id(&token))));
}

#[cfg(not(target_os = "linux"))]
fn allow_focus(_: &WebviewWindow, _: Option<String>) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_cannot_leave_its_page() {
        let allowed = |url: &str| is_own_page(&url.parse().unwrap());
        assert!(allowed(if cfg!(windows) { "http://tauri.localhost/" } else { "tauri://localhost" }));
        for other in ["https://example.com", "http://localhost", "http://tauri.localhost:81", "file:///a", "data:,a"] {
            assert!(!allowed(other), "{other}");
        }
    }
}

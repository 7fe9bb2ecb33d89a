//! The kinds of window, and how each is made.

use loopbell_api::View;
use loopbell_settings::{Folders, text};
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, LogicalSize, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Window, Wry};

use crate::{overlay, prompt};

/// Tauri serves the embedded page under a scheme of its own, and on Windows under a host of its own.
const ORIGIN: (&str, &str) = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Main,
    Review,
    Chat,
    Prompt,
    Overlay,
}

impl Kind {
    pub fn of(window: &Window) -> Self {
        [Self::Review, Self::Chat, Self::Prompt, Self::Overlay]
            .into_iter()
            .find(|kind| kind.label() == window.label())
            .unwrap_or(Self::Main)
    }

    pub fn showing(view: &View) -> Self {
        match view {
            View::Main
            | View::Session { .. }
            | View::Logs
            | View::Changes { .. }
            | View::Answer { .. }
            | View::Grants
            | View::Settings => Self::Main,
            View::Review { .. } => Self::Review,
            View::Chat { .. } => Self::Chat,
            View::Prompt => Self::Prompt,
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Review => "review",
            Self::Chat => "chat",
            Self::Prompt => "prompt",
            Self::Overlay => "overlay",
        }
    }

    fn page(self) -> String {
        format!("index.html#{}", self.label())
    }

    pub(super) fn address(self) -> tauri::Result<Url> {
        format!("{}://{}/{}", ORIGIN.0, ORIGIN.1, self.page()).parse().map_err(tauri::Error::InvalidUrl)
    }

    pub fn title(self) -> String {
        text!(match self {
            Self::Main => "tray-window-main",
            Self::Review => "tray-window-review",
            Self::Chat => "chat-window",
            Self::Prompt => "tray-window-prompt",
            Self::Overlay => "tray-window-overlay",
        })
    }
}

/// It starts out hidden. A `passive` one will appear without taking the focus.
pub fn build(app: &AppHandle, kind: Kind, passive: bool) -> tauri::Result<WebviewWindow> {
    let builder = WebviewWindowBuilder::new(app, kind.label(), WebviewUrl::App(kind.page().into()))
        .title(kind.title())
        .visible(false)
        .focused(!passive)
        // Drafts are kept there, so it is inside a folder that only the user can read.
        .data_directory(app.state::<Folders>().data.join("webview"))
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny);
    let builder = match kind {
        Kind::Main => framed(builder).inner_size(900., 620.),
        Kind::Review => framed(builder).inner_size(1040., 700.),
        Kind::Chat => framed(builder).inner_size(1040., 760.),
        Kind::Prompt => floating(builder, prompt::place::SIZE),
        Kind::Overlay => floating(builder, overlay::SIZE).focusable(false).accept_first_mouse(true),
    };
    builder.build()
}

type Builder<'a> = WebviewWindowBuilder<'a, Wry, AppHandle>;

fn framed(builder: Builder) -> Builder {
    builder.center().prevent_overflow().min_inner_size(560., 360.)
}

/// Limits fix the size: GTK makes a window that cannot be resized at least 200 pixels high. Tiling desktops float it.
fn floating(builder: Builder, LogicalSize { width, height }: LogicalSize<f64>) -> Builder {
    let builder = builder.inner_size(width, height).min_inner_size(width, height).max_inner_size(width, height);
    builder.decorations(false).always_on_top(true).visible_on_all_workspaces(true).skip_taskbar(true)
}

fn is_own_page(url: &Url) -> bool {
    (url.scheme(), url.host_str()) == (ORIGIN.0, Some(ORIGIN.1)) && url.port().is_none()
}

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

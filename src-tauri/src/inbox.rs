//! The one queue that the daemon, the desktop and the pages all feed.

use std::sync::mpsc;

use loopbell_api::{Update, View};
use loopbell_desktop::hotkey::Press;
use loopbell_model::{Problem, Target};
use tauri::{AppHandle, Manager};

use crate::checks::Finding;
use crate::click::Click;
use crate::dropped::Dropped;
use crate::windows::{Kind, Listener};

pub enum Input {
    Update(Update),
    /// With no problem, the daemon is simply being started again.
    Disconnected(Option<Problem>),
    LanguageChanged,
    TrayHost(bool),
    Checked(Finding),
    /// With Wayland's permission to take the focus, if the desktop gave it.
    Clicked(Click, Option<String>),
    Hotkey(Press),
    Show(View),
    /// Opens the prompt on this target, whichever is active.
    PromptFor(Target),
    /// A page has begun to send a prompt. [`Input::Sent`] follows, with the problem if it failed.
    Sending,
    Sent(Option<Problem>),
    CannotOpen(Problem),
    PageListens {
        kind: Kind,
        just_loaded: bool,
        listener: Listener,
    },
    PageReady(Kind),
    /// WebView2 shows a page of its own instead, with a button that reloads.
    #[cfg_attr(windows, expect(dead_code))]
    PageDied(Kind),
    DroppedOnChat(Vec<Dropped>),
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

    pub fn of(app: &AppHandle) -> Self {
        app.state::<Self>().inner().clone()
    }

    pub fn send(&self, input: Input) {
        let _ = self.0.send(input);
    }
}

//! Carries out what the user has clicked in the menu or on a notification. Nothing here waits.

use loopbell_api::{JournalReply, Reply, Request, View};
use loopbell_desktop::hotkey::Press;
use loopbell_desktop::raise;
use loopbell_model::{SessionId, TerminalWindow};
use loopbell_settings::debug_log::Kind;
use loopbell_settings::note;
use tauri::async_runtime;

use super::Controller;
use crate::click::{self, Click};
use crate::files::{self, OwnFile};
use crate::inbox::{Inbox, Input};

impl Controller {
    pub(super) fn click(&mut self, click: Click, activation: Option<String>) -> tauri::Result<()> {
        match click {
            Click::Show(view) => return self.show(view, None, Press { activation, typing: None }),
            Click::ShowAndDismiss(view, alert) => {
                async_runtime::spawn(self.daemon.clone().request(Request::Dismiss { alert }));
                return self.click(Click::Show(view), activation);
            }
            Click::Request { request, if_refused } => self.ask(vec![request], if_refused, activation),
            Click::Restore { change, alert, if_refused } => {
                self.ask(vec![click::rollback(change), Request::Dismiss { alert }], if_refused, activation);
            }
            Click::OpenDebugLog => {
                let (folders, inbox) = (self.folders.clone(), Inbox::of(&self.app));
                async_runtime::spawn_blocking(move || {
                    files::open(&folders, OwnFile::DebugLog).map_err(|problem| inbox.send(Input::CannotOpen(problem)))
                });
            }
            Click::Quit => {}
        }
        Ok(())
    }

    /// Makes the first request, and the others only if that is granted.
    fn ask(&self, requests: Vec<Request>, if_refused: View, activation: Option<String>) {
        let (daemon, inbox) = (self.daemon.clone(), Inbox::of(&self.app));
        async_runtime::spawn(async move {
            let mut replies = requests.into_iter().map(|request| daemon.clone().request(request));
            let Some(first) = replies.next() else { return };
            match first.await {
                Ok(Reply::Journal(JournalReply::Conflicts { .. })) => {}
                Err(problem) => note!("a click was refused: {}", Kind(&problem.code)),
                Ok(_) => return replies.for_each(|reply| drop(async_runtime::spawn(reply))),
            }
            inbox.send(Input::Clicked(Click::Show(if_refused), activation));
        });
    }

    pub(super) fn raise(&self, window: TerminalWindow, id: SessionId) {
        let sessions = || self.status.state.iter().flat_map(|state| &state.sessions);
        let title = sessions().find(|session| session.id == id).map(|session| &session.title);
        // A title that two sessions share names neither.
        let title = title.filter(|title| sessions().all(|other| other.id == id || other.title != **title));
        let (title, inbox) = (title.cloned().unwrap_or_default(), Inbox::of(&self.app));
        async_runtime::spawn_blocking(move || {
            if !raise::terminal(&window, &title) {
                inbox.send(Input::Show(View::Session { id }));
            }
        });
    }
}

//! Sets the desktop up as the settings say, and tells the daemon, the pages and the user what was found there.

use loopbell_api::{State, View};
use loopbell_desktop::{selection, tray_host};
use loopbell_model::Theme;
use loopbell_settings::note;
use tauri::async_runtime;

use super::Controller;
use crate::alerts::notice;
use crate::checks::Finding;
use crate::daemon::Own;
use crate::inbox::{Inbox, Input};
use crate::{login, overlay, prompt};

pub struct Applied {
    hotkey: Option<String>,
    theme: Theme,
    start_at_login: bool,
}

impl Controller {
    pub(super) fn apply_settings(&mut self, state: &State) -> tauri::Result<()> {
        let (hotkey, theme, start_at_login) =
            (&state.hotkey, state.preferences.theme, state.preferences.start_at_login);
        let before = self.applied.replace(Applied { hotkey: hotkey.clone(), theme, start_at_login });
        let before = before.as_ref();
        self.record(Finding::Overlay { is_withheld: state.overlay_on && !overlay::is_possible() });
        if before.map_or(Theme::System, |before| before.theme) != theme {
            self.app.set_theme(match theme {
                Theme::System => None,
                Theme::Light => Some(tauri::Theme::Light),
                Theme::Dark => Some(tauri::Theme::Dark),
            });
        }
        if before.is_none_or(|before| before.start_at_login != start_at_login) {
            self.record(Finding::Login(login::apply(&self.folders, start_at_login)));
        }
        if before.is_some_and(|before| before.hotkey == *hotkey) {
            return Ok(());
        } else if before.is_some() && hotkey.is_none() {
            self.warmth.set_last_use(None);
        }
        prompt::set_hotkey(&self.app, hotkey.clone())
    }

    pub(super) fn record(&mut self, finding: Finding) {
        if self.findings.insert(finding.slot(), finding.clone()).as_ref() != Some(&finding) {
            finding.check().iter().for_each(|check| note!("{}: {:?}", check.id, check.verdict));
            self.publish();
        }
    }

    pub(super) fn publish(&mut self) {
        self.status.desktop = self.findings.values().filter_map(Finding::check).collect();
        self.status.clash = self.findings.values().find_map(Finding::clash);
        let notices = [
            self.status.clash.as_ref().map(|clash| notice("tray-notice-hotkey", clash, View::Settings)),
            self.unsent.as_ref().map(|problem| notice("tray-notice-unsent", problem, View::Prompt)),
            self.unopened.as_ref().map(|problem| notice("tray-notice-unopened", problem, View::Settings)),
        ];
        let own = Own { checks: self.status.desktop.clone(), notices: notices.into_iter().flatten().collect() };
        self.own.send_if_modified(|before| std::mem::replace(before, own) != *before);
        self.redraw_soon();
    }
}

pub fn listen(inbox: &Inbox) {
    let (for_selection, for_host, for_signals) = (inbox.clone(), inbox.clone(), inbox.clone());
    async_runtime::spawn_blocking(move || for_selection.send(Input::Checked(Finding::Selection(selection::check()))));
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

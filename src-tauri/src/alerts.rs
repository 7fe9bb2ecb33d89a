//! The daemon's open alerts as notifications, and what a click on one does.

use std::path::Path;

use loopbell_api::{State, View};
use loopbell_desktop::notifications::{Event, Identity, Notification, Notifier};
use loopbell_model::{Alert, AlertKind, one_line};
use loopbell_settings::{Folders, replace_file, text};

use crate::controller::{Inbox, Input};
use crate::wording::{self, PRODUCT};

const ICON: &[u8] = include_bytes!("../../icons/app/128.png");
const TITLE_LIMIT: usize = 80;
const DETAIL_LIMIT: usize = 200;

/// Carries on from the notifications of the last run. Needs a tokio runtime.
pub fn start_notifier(folders: &Folders, app_id: &str, inbox: Inbox) -> Notifier {
    let identity = Identity { id: app_id.into(), name: PRODUCT.into(), icon: folders.state.join("icon.png") };
    if !std::fs::read(&identity.icon).is_ok_and(|saved| saved == ICON) {
        save(&identity.icon, ICON);
    }
    let ledger_file = folders.state.join("notifications.json");
    let ledger = serde_json::from_slice(&std::fs::read(&ledger_file).unwrap_or_default()).unwrap_or_default();
    Notifier::start(identity, ledger, move |event| match event {
        Event::Clicked { id, activation } => inbox.send(Input::AlertClicked { id: id.as_str().into(), activation }),
        Event::Health(health) => inbox.send(Input::Checked(crate::checks::notifications(health))),
        Event::Remember(ledger) => save(&ledger_file, &serde_json::to_vec(&ledger).expect("plain data")),
    })
}

/// Notifications still work if this fails.
fn save(path: &Path, bytes: &[u8]) {
    if let Err(problem) = replace_file(path, bytes) {
        eprintln!("{problem}");
    }
}

pub fn notifications(state: &State) -> Vec<Notification> {
    state.alerts.iter().map(|alert| notification(state, alert)).collect()
}

fn notification(state: &State, alert: &Alert) -> Notification {
    let (title, click_label) = match (alert.kind, &alert.ask) {
        (AlertKind::Ask, Some(ask)) if ask.unconfirmed => ("tray-alert-unconfirmed", "tray-alert-open"),
        (AlertKind::Ask, _) => ("tray-alert-ask", "tray-alert-review"),
        (AlertKind::Done, _) => ("tray-alert-done", "tray-alert-changes"),
        (AlertKind::Failed, _) => ("tray-alert-failed", "tray-alert-open"),
    };
    let detail = match &alert.ask {
        Some(ask) => wording::request(ask, DETAIL_LIMIT),
        None => one_line(alert.reason.as_deref().unwrap_or_default(), DETAIL_LIMIT),
    };
    let lines = [one_line(&alert.title, TITLE_LIMIT), detail];
    Notification {
        id: alert.id.to_string(),
        title: text!(title, project = wording::project_name(state, alert.directory.as_deref())),
        body: lines.join("\n").trim().to_owned(),
        click_label: text!(click_label),
        lasting: alert.kind == AlertKind::Ask,
    }
}

/// What a click opens. It never answers anything.
pub fn view(alert: &Alert) -> View {
    match alert.kind {
        AlertKind::Ask => View::Review { ask: alert.ask.as_ref().map(|ask| ask.id.clone()) },
        AlertKind::Done => View::Changes { session: alert.session.clone() },
        AlertKind::Failed => View::Main,
    }
}

#[cfg(test)]
mod tests {
    use loopbell_model::{Ask, SessionState};

    use super::*;
    use crate::examples::{ask, project};

    fn alert(kind: AlertKind, ask: Option<Ask>, reason: Option<&str>) -> Alert {
        let (session, directory) = (Some("s".into()), Some("/code/shop".into()));
        let (title, reason) = ("Fix the cart".into(), reason.map(Into::into));
        Alert { id: "x".into(), kind, session, directory, title, ask, reason, at: 0 }
    }

    fn words(state: &State, alert: &Alert) -> String {
        let Notification { title, body, .. } = notification(state, alert);
        format!("{title}\n{body}")
    }

    #[test]
    fn an_ask_names_the_project_the_session_and_the_request_and_lasts() {
        let mut shop = project("shop", SessionState::Waiting);
        shop.name = "code/shop".into();
        let state = State { projects: vec![shop], ..State::default() };
        let alert = alert(AlertKind::Ask, Some(ask("a", "rm\n-rf \u{202e}x")), None);
        assert_eq!(words(&state, &alert), "code/shop needs you\nFix the cart\nRun: rm -rf <U+202E>x");
        assert!(notification(&state, &alert).lasting);
        assert_eq!(view(&alert), View::Review { ask: Some("a".into()) });
    }

    #[test]
    fn an_ask_from_the_log_claims_no_more_than_is_known() {
        let mut alert = alert(AlertKind::Ask, Some(Ask { unconfirmed: true, ..ask("a", "ls") }), None);
        (alert.directory, alert.title) = (None, String::new());
        assert_eq!(words(&State::default(), &alert), "opencode may be waiting for permission\nRun: ls");
    }

    #[test]
    fn an_end_gives_its_reason_and_falls_back_on_the_folder_name() {
        let failed = alert(AlertKind::Failed, None, Some("Invalid API key"));
        assert_eq!(words(&State::default(), &failed), "shop failed\nFix the cart\nInvalid API key");
        let done = alert(AlertKind::Done, None, None);
        assert_eq!(words(&State::default(), &done), "shop finished\nFix the cart");
        assert_eq!(view(&done), View::Changes { session: Some("s".into()) });
    }
}

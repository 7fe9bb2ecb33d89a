//! The daemon's open alerts as notifications. This runs beside the controller, so no drawing holds it up.

mod fold;
mod single;
mod summary;

use std::path::{Path, PathBuf};

use loopbell_api::{State, View};
use loopbell_desktop::notifications::{Button, CLICK, Event, Identity, Ledger, Notification, Notifier};
use loopbell_model::clock::now;
use loopbell_model::{Alert, AlertKind, Problem, one_line};
use loopbell_settings::{Folders, replace_file, text};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use crate::checks::Finding;
use crate::click::Click;
use crate::inbox::{Inbox, Input};
use crate::wording::PRODUCT;
use fold::{Fold, Shown};

const ICON: &[u8] = include_bytes!("../../icons/app/128.png");

pub struct Announcer {
    notifier: Notifier,
    fold: watch::Sender<Fold>,
    savers: [JoinHandle<()>; 2],
    alerts: Vec<Notification>,
    notices: Vec<Notification>,
}

impl Announcer {
    /// Carries on from the notifications of the last run. Needs a tokio runtime.
    pub fn start(folders: &Folders, app_id: &str, inbox: Inbox) -> Self {
        let identity = Identity { id: app_id.into(), name: PRODUCT.into(), icon: folders.state.join("icon.png") };
        if !std::fs::read(&identity.icon).is_ok_and(|saved| saved == ICON) {
            save(&identity.icon, ICON);
        }
        let (ledger, ledger_saver) = stored::<Ledger>(folders.state.join("notifications.json"));
        let (fold, fold_saver) = stored::<Fold>(folders.state.join("summaries.json"));
        let last_run = ledger.borrow().clone();
        fold.send_modify(|fold| fold.keep_only(|id| last_run.knows(id)));
        let notifier = Notifier::start(identity, last_run, move |event| match event {
            Event::Clicked { action, activation } => {
                Click::decode(&action)
                    .into_iter()
                    .for_each(|click| inbox.send(Input::Clicked(click, activation.clone())));
            }
            Event::Health(health) => inbox.send(Input::Checked(Finding::Notifications(health))),
            Event::Remember(latest) => drop(ledger.send_replace(latest)),
        });
        Self { notifier, fold, savers: [ledger_saver, fold_saver], alerts: Vec::new(), notices: Vec::new() }
    }

    pub fn follow(&mut self, state: &State) {
        let mut fold = self.fold.borrow().clone();
        let notifications = fold.step(now(), &state.alerts).into_iter().map(|shown| match shown {
            Shown::Alone(alert) => single::notification(state, alert),
            Shown::Summary(burst) => summary::notification(state, &burst),
        });
        self.alerts = notifications.collect();
        self.mirror();
        if *self.fold.borrow() != fold {
            self.fold.send_replace(fold);
        }
    }

    /// What the tray app has to say for itself. Call it only after a state has been followed.
    pub fn set_notices(&mut self, notices: Vec<Notification>) {
        self.notices = notices;
        self.mirror();
    }

    fn mirror(&mut self) {
        self.notifier.mirror([&self.alerts[..], &self.notices].concat());
    }

    /// Withdraws everything, and waits until that is stored.
    pub async fn stop(self) {
        drop(self.fold);
        self.notifier.stop().await;
        for saver in self.savers {
            let _ = saver.await;
        }
    }
}

/// A problem that no window is there to show. `title` is a key of the catalogue.
pub fn notice(title: &str, problem: &Problem, opens: View) -> Notification {
    Notification {
        id: title.into(),
        title: text!(title),
        body: one_line(&problem.to_string(), 300),
        buttons: vec![button(CLICK, "tray-alert-open", &Click::Show(opens))],
        lasting: false,
        ring: 0,
        sound: false,
    }
}

/// Whether it stays until it is settled. The others report something that is over.
fn lasts(alert: &Alert) -> bool {
    !matches!(alert.kind, AlertKind::Done | AlertKind::Failed)
}

fn button(key: &'static str, label: &str, click: &Click) -> Button {
    Button { key, label: text!(label), action: click.encode() }
}

/// The value in a file, and a task that writes its changes back, so that nobody waits for the disk.
fn stored<T>(path: PathBuf) -> (watch::Sender<T>, JoinHandle<()>)
where
    T: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let saved = serde_json::from_slice(&std::fs::read(&path).unwrap_or_default()).unwrap_or_default();
    let (value, mut changes) = watch::channel(saved);
    let saver = tokio::spawn(async move {
        while changes.changed().await.is_ok() {
            let (path, bytes) = (path.clone(), serde_json::to_vec(&*changes.borrow_and_update()).expect("plain data"));
            let _ = tokio::task::spawn_blocking(move || save(&path, &bytes)).await;
        }
    });
    (value, saver)
}

/// Notifications still work if this fails.
fn save(path: &Path, bytes: &[u8]) {
    if let Err(problem) = replace_file(path, bytes) {
        eprintln!("{problem}");
    }
}

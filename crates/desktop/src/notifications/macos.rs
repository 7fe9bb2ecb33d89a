//! The User Notifications framework. It knows a notification by our own id, so that is the handle.

use std::collections::HashMap;

use mac_usernotifications::{Action, InterruptionLevel};
use tokio::task::AbortHandle;

use super::{CLICK, Delivery, Error, Handle, Identity, Notification, Signal, Signals};

pub struct Center {
    signals: Signals,
    /// The tasks that wait for a click.
    waiting: HashMap<Handle, AbortHandle>,
}

impl Center {
    /// The name and the icon come from the app bundle.
    pub async fn open(_: Identity, signals: Signals) -> Result<Self, Error> {
        mac_usernotifications::check_bundle().map_err(|_| Error::NotBundled)?;
        Ok(Self { signals, waiting: HashMap::new() })
    }

    /// The system asks the user the first time, and remembers the answer.
    pub async fn check(&mut self) -> Result<(), Error> {
        mac_usernotifications::request_auth().await?.then_some(()).ok_or(Error::NotPermitted)
    }

    pub async fn show(
        &mut self,
        notification: &Notification,
        _: Option<&str>,
        delivery: Delivery,
    ) -> Result<Handle, Error> {
        self.check().await?;
        let id = &notification.id;
        // "Clear All" closes notifications without a word.
        if delivery == Delivery::Update && !mac_usernotifications::get_delivered_notification_ids().await.contains(id) {
            let _ = self.signals.send(Signal::Closed(id.clone()));
            return Ok(id.clone());
        }
        // Ended first, or it would take its replacement for a close.
        if let Some(replaced) = self.waiting.remove(id) {
            replaced.abort();
        }
        let sent = content(notification, delivery).send().await?;
        let (handle, signals) = (id.clone(), self.signals.clone());
        let wait = tokio::spawn(async move {
            let Ok(response) = sent.response().await else { return };
            let button = response.action_identifier.split_once(' ').map(|(key, _)| key);
            if let Some(key) = button.or(response.is_default_action().then_some(CLICK)) {
                let _ = signals.send(Signal::Clicked { handle: handle.clone(), key: key.into(), activation: None });
            }
            let _ = signals.send(Signal::Closed(handle));
        });
        self.waiting.retain(|_, wait| !wait.is_finished());
        self.waiting.insert(id.clone(), wait.abort_handle());
        Ok(id.clone())
    }

    pub async fn withdraw(&mut self, handle: &str) {
        if let Some(wait) = self.waiting.remove(handle) {
            wait.abort();
        }
        mac_usernotifications::close_delivered(handle).await;
    }
}

fn content(notification: &Notification, delivery: Delivery) -> mac_usernotifications::Notification {
    let Notification { id, title, body, buttons, sound, .. } = notification;
    let level = if delivery == Delivery::Ring { InterruptionLevel::Active } else { InterruptionLevel::Passive };
    let content =
        mac_usernotifications::Notification::new().id(id).title(title).message(body).interruption_level(level);
    let content = if *sound { content.default_sound() } else { content };
    // Notifications whose buttons have the same ids share their labels, so an id holds its label.
    let actions =
        buttons.iter().map(|button| Action::button(format!("{} {}", button.key, button.label), &button.label));
    // Nothing is answered from a locked screen.
    actions.fold(content, |content, action| content.action(action.requires_authentication()))
}

impl From<mac_usernotifications::Error> for Error {
    fn from(error: mac_usernotifications::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

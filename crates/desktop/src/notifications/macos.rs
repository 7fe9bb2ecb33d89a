//! The User Notifications framework. It knows a notification by our own id, so that is the handle.

use std::collections::HashMap;

use tokio::task::AbortHandle;

use super::{Error, Handle, Identity, Notification, Signal, Signals};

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
    pub async fn check(&self) -> Result<(), Error> {
        mac_usernotifications::request_auth().await?.then_some(()).ok_or(Error::NotPermitted)
    }

    pub async fn show(&mut self, notification: &Notification, _replaces: Option<&str>) -> Result<Handle, Error> {
        self.check().await?;
        let Notification { id, title, body, .. } = notification;
        let sent = mac_usernotifications::Notification::new().id(id).title(title).message(body).send().await?;
        let (handle, signals) = (id.clone(), self.signals.clone());
        let wait = tokio::spawn(async move {
            if sent.response().await.is_ok_and(|response| response.is_default_action()) {
                let _ = signals.send(Signal::Clicked { handle: handle.clone(), activation: None });
            }
            let _ = signals.send(Signal::Closed(handle));
        });
        self.waiting.retain(|_, wait| !wait.is_finished());
        if let Some(replaced) = self.waiting.insert(id.clone(), wait.abort_handle()) {
            replaced.abort();
        }
        Ok(id.clone())
    }

    pub async fn withdraw(&mut self, handle: &str) {
        if let Some(wait) = self.waiting.remove(handle) {
            wait.abort();
        }
        mac_usernotifications::close_delivered(handle).await;
    }
}

impl From<mac_usernotifications::Error> for Error {
    fn from(error: mac_usernotifications::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

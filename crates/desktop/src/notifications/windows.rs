//! WinRT toasts. A handle is the toast's tag, by which it is replaced and removed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use windows::Data::Xml::Dom::XmlDocument;
use windows::Foundation::TypedEventHandler;
use windows::UI::Notifications::{NotificationSetting, ToastNotification, ToastNotificationManager, ToastNotifier};
use windows::core::{HSTRING, h};

use super::{Error, Handle, Identity, Notification, Signal, Signals};

const GROUP: &HSTRING = h!("alerts");
const PASSING: &HSTRING =
    h!(r#"<toast><visual><binding template="ToastGeneric"><text/><text/></binding></visual></toast>"#);
/// A reminder stays on screen, but only if it has a button. Windows words the dismiss button itself.
const LASTING: &HSTRING = h!(
    r#"<toast scenario="reminder"><visual><binding template="ToastGeneric"><text/><text/></binding></visual>
    <actions><action arguments="default" content=""/><action activationType="system" arguments="dismiss" content=""/></actions></toast>"#
);

pub struct Center {
    app_id: HSTRING,
    notifier: ToastNotifier,
    signals: Signals,
    /// A toast's events fire only while it is kept alive.
    toasts: HashMap<Handle, ToastNotification>,
}

impl Center {
    pub async fn open(identity: Identity, signals: Signals) -> Result<Self, Error> {
        // Toasts under an id that Windows does not know vanish. This makes it known with no installer.
        let key = windows_registry::CURRENT_USER.create(format!(r"Software\Classes\AppUserModelId\{}", identity.id))?;
        key.set_string("DisplayName", &identity.name)?;
        key.set_string("IconUri", identity.icon.to_string_lossy())?;
        let app_id = HSTRING::from(identity.id);
        let notifier = ToastNotificationManager::CreateToastNotifierWithId(&app_id)?;
        Ok(Self { app_id, notifier, signals, toasts: HashMap::new() })
    }

    pub async fn check(&self) -> Result<(), Error> {
        // The setting cannot be read until the app has shown its first toast.
        match self.notifier.Setting() {
            Ok(NotificationSetting::Enabled) | Err(_) => Ok(()),
            Ok(_) => Err(Error::NotPermitted),
        }
    }

    pub async fn show(&mut self, notification: &Notification, replaces: Option<&str>) -> Result<Handle, Error> {
        self.check().await?;
        let handle = replaces.map_or_else(|| tag(&notification.id), str::to_owned);
        let toast = ToastNotification::CreateToastNotification(&content(notification)?)?;
        toast.SetTag(&HSTRING::from(&handle))?;
        toast.SetGroup(GROUP)?;
        let (signals, clicked) = (self.signals.clone(), handle.clone());
        toast.Activated(&TypedEventHandler::new(move |_, _| {
            let _ = signals.send(Signal::Clicked { handle: clicked.clone(), activation: None });
            Ok(())
        }))?;
        self.notifier.Show(&toast)?;
        self.toasts.insert(handle.clone(), toast);
        Ok(handle)
    }

    pub async fn withdraw(&mut self, handle: &str) {
        if let Some(toast) = self.toasts.remove(handle) {
            let _ = self.notifier.Hide(&toast);
        }
        let _ = ToastNotificationManager::History()
            .and_then(|history| history.RemoveGroupedTagWithId(&HSTRING::from(handle), GROUP, &self.app_id));
    }
}

/// A tag holds 64 characters at most.
fn tag(id: &str) -> Handle {
    let mut hasher = DefaultHasher::new();
    id.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The texts go in through the DOM, so that they cannot become markup.
fn content(notification: &Notification) -> windows::core::Result<XmlDocument> {
    let document = XmlDocument::new()?;
    document.LoadXml(if notification.lasting { LASTING } else { PASSING })?;
    let texts = document.GetElementsByTagName(h!("text"))?;
    texts.Item(0)?.SetInnerText(&HSTRING::from(&notification.title))?;
    texts.Item(1)?.SetInnerText(&HSTRING::from(&notification.body))?;
    if notification.lasting {
        let label = document.SelectSingleNode(h!("//action/@content"))?;
        label.SetInnerText(&HSTRING::from(&notification.click_label))?;
    }
    Ok(document)
}

impl From<windows::core::Error> for Error {
    fn from(error: windows::core::Error) -> Self {
        Self::Failed(error.message())
    }
}

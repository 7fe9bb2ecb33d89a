//! WinRT toasts. A handle is the toast's tag, by which it is replaced and removed.

#[path = "windows/activator.rs"]
mod activator;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use windows::Data::Xml::Dom::{XmlDocument, XmlElement};
use windows::Foundation::TypedEventHandler;
use windows::UI::Notifications::{
    NotificationData, NotificationSetting, ToastActivatedEventArgs, ToastNotification, ToastNotificationManager,
    ToastNotifier,
};
use windows::core::{HSTRING, IInspectable, Interface, Ref, h};

use super::clicks::Clicks;
use super::{CLICK, Delivery, Error, Handle, Identity, Notification, Signals};

const GROUP: &HSTRING = h!("alerts");
/// The texts are bound as data, so that they cannot become markup and can change in place.
const TEMPLATE: &HSTRING =
    h!(r#"<toast><visual><binding template="ToastGeneric"><text>{title}</text><text>{body}</text></binding></visual>
    <audio/><actions/></toast>"#);

pub struct Center {
    app_id: HSTRING,
    notifier: ToastNotifier,
    clicks: Clicks,
    /// A toast's events fire only while it is kept alive.
    toasts: HashMap<Handle, ToastNotification>,
}

impl Center {
    pub async fn open(identity: Identity, signals: Signals) -> Result<Self, Error> {
        // Toasts under an id that Windows does not know vanish. This makes it known with no installer.
        let key = windows_registry::CURRENT_USER.create(format!(r"Software\Classes\AppUserModelId\{}", identity.id))?;
        key.set_string("DisplayName", &identity.name)?;
        key.set_string("IconUri", identity.icon.to_string_lossy())?;
        let clicks = Clicks::new(signals);
        // A class that nothing serves would swallow the clicks on a toast that is still on screen too.
        match activator::serve(clicks.clone()) {
            Ok(()) => key.set_string("CustomActivator", format!("{{{:?}}}", activator::CLASS))?,
            Err(_) => drop(key.remove_value("CustomActivator")),
        }
        let app_id = HSTRING::from(identity.id);
        let notifier = ToastNotificationManager::CreateToastNotifierWithId(&app_id)?;
        Ok(Self { app_id, notifier, clicks, toasts: HashMap::new() })
    }

    pub async fn check(&mut self) -> Result<(), Error> {
        // The setting cannot be read until the app has shown its first toast.
        match self.notifier.Setting() {
            Ok(NotificationSetting::Enabled) | Err(_) => Ok(()),
            Ok(_) => Err(Error::NotPermitted),
        }
    }

    pub async fn show(
        &mut self,
        notification: &Notification,
        replaces: Option<&str>,
        delivery: Delivery,
    ) -> Result<Handle, Error> {
        self.check().await?;
        let handle = replaces.map_or_else(|| tag(&notification.id), str::to_owned);
        if delivery == Delivery::Update {
            // This leaves a closed toast closed. Buttons stay as they were until it next rings.
            self.notifier.UpdateWithTagAndGroup(&texts(notification)?, &HSTRING::from(&handle), GROUP)?;
            return Ok(handle);
        }
        let toast = ToastNotification::CreateToastNotification(&content(notification, &self.clicks.begin(&handle))?)?;
        toast.SetTag(&HSTRING::from(&handle))?;
        toast.SetGroup(GROUP)?;
        toast.SetData(&texts(notification)?)?;
        let clicks = self.clicks.clone();
        toast.Activated(&TypedEventHandler::new(move |_, event: Ref<IInspectable>| {
            clicks.report(&event.ok()?.cast::<ToastActivatedEventArgs>()?.Arguments()?.to_string());
            Ok(())
        }))?;
        self.notifier.Show(&toast)?;
        self.toasts.insert(handle.clone(), toast);
        Ok(handle)
    }

    pub async fn withdraw(&mut self, handle: &str) {
        self.clicks.forget(handle);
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

fn texts(notification: &Notification) -> windows::core::Result<NotificationData> {
    let data = NotificationData::new()?;
    data.Values()?.Insert(h!("title"), &HSTRING::from(&notification.title))?;
    data.Values()?.Insert(h!("body"), &HSTRING::from(&notification.body))?;
    Ok(data)
}

fn content(notification: &Notification, arguments: &impl Fn(&str) -> String) -> windows::core::Result<XmlDocument> {
    let document = XmlDocument::new()?;
    document.LoadXml(TEMPLATE)?;
    let toast = document.DocumentElement()?;
    toast.SetAttribute(h!("launch"), &HSTRING::from(arguments(CLICK)))?;
    if notification.lasting {
        toast.SetAttribute(h!("scenario"), h!("reminder"))?;
    }
    let audio: XmlElement = document.SelectSingleNode(h!("//audio"))?.cast()?;
    audio.SetAttribute(h!("silent"), &HSTRING::from((!notification.sound).to_string()))?;
    let actions = document.SelectSingleNode(h!("//actions"))?;
    for button in &notification.buttons {
        let action = document.CreateElement(h!("action"))?;
        action.SetAttribute(h!("arguments"), &HSTRING::from(arguments(button.key)))?;
        action.SetAttribute(h!("content"), &HSTRING::from(&button.label))?;
        actions.AppendChild(&action)?;
    }
    Ok(document)
}

impl From<windows::core::Error> for Error {
    fn from(error: windows::core::Error) -> Self {
        Self::Failed(error.message())
    }
}

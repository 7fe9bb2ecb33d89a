//! Wayland's GlobalShortcuts portal. It is called directly, since ashpd would bring a second D-Bus library.

use std::collections::HashMap;
use std::future::{pending, ready};

use futures_util::StreamExt;
use global_hotkey::hotkey::HotKey;
use tokio::task::JoinHandle;
use zbus::zvariant::{DynamicType, ObjectPath, OwnedObjectPath, OwnedValue, Value};
use zbus::{Connection, Proxy};

use super::{Error, Event, Press, Purpose, Report, keysym};

const PORTAL: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
const REGISTRY: &str = "org.freedesktop.host.portal.Registry";

type Details = HashMap<String, OwnedValue>;
type Shortcuts = Vec<(String, Details)>;

/// Its session ends with its connection to the bus.
pub struct Shortcut(JoinHandle<()>);

impl Shortcut {
    pub fn bind(key: HotKey, purpose: Purpose, report: Report) -> Result<Self, Error> {
        let trigger = keysym::trigger(key)?;
        Ok(Self(tokio::spawn(async move {
            if let Err(error) = follow(&trigger, &purpose, &report).await {
                report(Event::Bound(Err(error)));
            }
        })))
    }
}

impl Drop for Shortcut {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Binds again whenever a portal starts, which at login may be after loopbell.
async fn follow(trigger: &str, purpose: &Purpose, report: &Report) -> Result<(), Error> {
    loop {
        // Its own, because an app may say who it is only before its first call to any portal.
        let bus = Connection::session().await.map_err(|_| Error::NoPortal)?;
        // Older portals have no registry, and need none.
        let _ =
            bus.call_method(Some(PORTAL), PATH, Some(REGISTRY), "Register", &(&purpose.app_id, Details::new())).await;
        let mut starts = crate::bus::owner_changes(PORTAL).await?.filter(|change| ready(change.new.is_some()));
        let portal = Proxy::new(&bus, PORTAL, PATH, "org.freedesktop.portal.GlobalShortcuts").await?;
        let serving = async {
            let lack = session(&portal, trigger, purpose, report).await.err().unwrap_or(Error::NoPortal);
            report(Event::Bound(Err(lack)));
            pending().await
        };
        tokio::select! {
            () = serving => {}
            start = starts.next() => drop(start.ok_or(Error::NoPortal)?),
        }
    }
}

async fn session(portal: &Proxy<'_>, trigger: &str, purpose: &Purpose, report: &Report) -> Result<(), Error> {
    let mut presses = portal.receive_signal("Activated").await?;
    let mut changes = portal.receive_signal("ShortcutsChanged").await?;
    let options = HashMap::from([("handle_token", Value::from("create")), ("session_handle_token", "hotkey".into())]);
    let created = request(portal, "CreateSession", "create", &(options,)).await?;
    let session =
        ObjectPath::try_from(text(&created, "session_handle").ok_or(Error::NoPortal)?).map_err(zbus::Error::from)?;

    // A desktop remembers the key of each id, so a key that was changed in the settings needs a new one.
    let id = format!("prompt-{trigger}");
    let wish =
        HashMap::from([("description", Value::from(&purpose.description)), ("preferred_trigger", trigger.into())]);
    let options = HashMap::from([("handle_token", Value::from("bind"))]);
    let mut bound = request(portal, "BindShortcuts", "bind", &(session, vec![(&id, wish)], "", options)).await?;
    let outcome = |shortcuts: Shortcuts| {
        let (_, details) = shortcuts.iter().find(|(known, _)| *known == id).ok_or(Error::Declined)?;
        text(details, "trigger_description").filter(|key| !key.is_empty()).ok_or(Error::Declined)
    };
    report(Event::Bound(outcome(bound.remove("shortcuts").and_then(|all| all.try_into().ok()).unwrap_or_default())));
    loop {
        tokio::select! {
            Some(press) = presses.next() => {
                let (_, _, _, details): (OwnedObjectPath, String, u64, Details) = press.body().deserialize()?;
                report(Event::Pressed(Press { activation: text(&details, "activation_token"), typing: None }));
            }
            Some(change) = changes.next() => {
                let (_, shortcuts): (OwnedObjectPath, Shortcuts) = change.body().deserialize()?;
                report(Event::Bound(outcome(shortcuts)));
            }
            else => return Ok(()),
        }
    }
}

/// A portal answers with a signal, at a path made from `token`, once the user has had their say.
async fn request(
    portal: &Proxy<'_>,
    method: &str,
    token: &str,
    arguments: &(impl serde::Serialize + DynamicType),
) -> Result<Details, Error> {
    let bus = portal.connection();
    let caller = bus.unique_name().ok_or(Error::NoPortal)?.trim_start_matches(':').replace('.', "_");
    let path = format!("{PATH}/request/{caller}/{token}");
    let request = Proxy::new(bus, PORTAL, path, "org.freedesktop.portal.Request").await?;
    let mut responses = request.receive_signal("Response").await?;
    portal.call_method(method, arguments).await?;
    let (code, results): (u32, Details) = responses.next().await.ok_or(Error::NoPortal)?.body().deserialize()?;
    (code == 0).then_some(results).ok_or(Error::Declined)
}

fn text(details: &Details, key: &str) -> Option<String> {
    details.get(key)?.downcast_ref().ok()
}

impl From<zbus::Error> for Error {
    fn from(error: zbus::Error) -> Self {
        use zbus::fdo::Error::{NameHasNoOwner, ServiceUnknown, UnknownInterface, UnknownMethod, UnknownObject};
        match error.into() {
            ServiceUnknown(_) | NameHasNoOwner(_) | UnknownInterface(_) | UnknownMethod(_) | UnknownObject(_) => {
                Self::NoPortal
            }
            other => Self::Failed(other.to_string()),
        }
    }
}

//! Stands in for a desktop's GlobalShortcuts portal, which Sway lacks. It grants each shortcut on a key of its own choice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use async_io::block_on;
use zbus::message::Header;
use zbus::zvariant::{DynamicType, ObjectPath, OwnedObjectPath, OwnedValue, Value};
use zbus::{Connection, connection, interface};

const PATH: &str = "/org/freedesktop/portal/desktop";
const SESSION: &str = "/org/freedesktop/portal/desktop/session/mock";
pub const GRANTED_KEY: &str = "Super+P";

type Details = HashMap<String, OwnedValue>;

/// Each call so far, with what mattered of its arguments.
#[derive(Clone, Default)]
struct Calls(Arc<Mutex<Vec<String>>>);

pub struct Portal {
    bus: Connection,
    calls: Calls,
}

impl Portal {
    pub fn start(bus_address: &str) -> Self {
        let calls = Calls::default();
        let serve = || {
            let builder = connection::Builder::address(bus_address)?.name("org.freedesktop.portal.Desktop")?;
            block_on(builder.serve_at(PATH, Registry(calls.clone()))?.serve_at(PATH, Shortcuts(calls.clone()))?.build())
        };
        Self { bus: serve().expect("a place on the bus"), calls }
    }

    pub fn calls(&self) -> Vec<String> {
        self.calls.0.lock().expect("a sound lock").clone()
    }

    pub fn press(&self) {
        let press = (ObjectPath::from_static_str_unchecked(SESSION), "any", 0u64, Details::new());
        let sent =
            self.bus.emit_signal(None::<&str>, PATH, "org.freedesktop.portal.GlobalShortcuts", "Activated", &press);
        block_on(sent).expect("a bus that takes signals");
    }
}

impl Calls {
    fn add(&self, call: String) {
        self.0.lock().expect("a sound lock").push(call);
    }
}

struct Registry(Calls);

#[interface(name = "org.freedesktop.host.portal.Registry")]
impl Registry {
    fn register(&self, app_id: &str, _options: Details) {
        self.0.add(format!("Register {app_id}"));
    }
}

struct Shortcuts(Calls);

#[interface(name = "org.freedesktop.portal.GlobalShortcuts")]
impl Shortcuts {
    async fn create_session(
        &self,
        options: Details,
        #[zbus(header)] call: Header<'_>,
        #[zbus(connection)] bus: &Connection,
    ) -> OwnedObjectPath {
        self.0.add("CreateSession".into());
        respond(bus, &call, &options, &(0u32, HashMap::from([("session_handle", Value::from(SESSION))]))).await
    }

    async fn bind_shortcuts(
        &self,
        _session: OwnedObjectPath,
        shortcuts: Vec<(String, Details)>,
        _parent: &str,
        options: Details,
        #[zbus(header)] call: Header<'_>,
        #[zbus(connection)] bus: &Connection,
    ) -> OwnedObjectPath {
        let (id, wish) = &shortcuts[0];
        self.0.add(format!("BindShortcuts {}", text(wish, "preferred_trigger")));
        let granted = vec![(id.clone(), HashMap::from([("trigger_description", Value::from(GRANTED_KEY))]))];
        respond(bus, &call, &options, &(0u32, HashMap::from([("shortcuts", Value::from(granted))]))).await
    }
}

async fn respond(
    bus: &Connection,
    call: &Header<'_>,
    options: &Details,
    response: &(impl serde::Serialize + DynamicType),
) -> OwnedObjectPath {
    let caller = call.sender().expect("a caller");
    let path = format!("{PATH}/request/{}/{}", caller[1..].replace('.', "_"), text(options, "handle_token"));
    let sent = bus.emit_signal(Some(caller.as_str()), &*path, "org.freedesktop.portal.Request", "Response", response);
    sent.await.expect("a bus that takes signals");
    path.try_into().expect("a token that fits in a path")
}

fn text(details: &Details, key: &str) -> String {
    details[key].downcast_ref().expect("a string")
}

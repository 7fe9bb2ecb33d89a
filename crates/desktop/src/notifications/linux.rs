//! The freedesktop notification service. It is called directly, since clicks need one lasting connection.

use std::collections::HashMap;

use futures_util::{Stream, StreamExt};
use zbus::zvariant::{DynamicType, Value};
use zbus::{MatchRule, Message, MessageStream, message};

use super::{Delivery, Error, Handle, Identity, Notification, Signal, Signals};
use crate::bus;

const SERVICE: &str = "org.freedesktop.Notifications";
const PATH: &str = "/org/freedesktop/Notifications";
/// From the freedesktop sound naming specification.
const SOUND: &str = "message-new-instant";
const NEVER_EXPIRES: i32 = 0;
const SERVER_DECIDES: i32 = -1;

/// A handle is `BUS/SERVER/NUMBER`. Numbers start over with each server, so a bare one could close another program's
/// notification.
pub struct Center {
    identity: Identity,
    bus_id: String,
    /// Kept until the server changes, which saves a round trip before each notification.
    server: Option<Server>,
}

struct Server {
    /// Its unique name on the bus.
    name: String,
    reads_markup: bool,
    shows_body: bool,
}

impl Server {
    /// This also wakes a server that the bus starts on demand.
    async fn find() -> Result<Self, Error> {
        let reply = call(SERVICE, "GetCapabilities", &()).await?;
        let body = reply.body();
        let capabilities: Vec<&str> = body.deserialize()?;
        Ok(Self {
            name: sender(&reply),
            reads_markup: reads_markup(&capabilities),
            shows_body: capabilities.contains(&"body"),
        })
    }
}

impl Center {
    pub async fn open(identity: Identity, signals: Signals) -> Result<Self, Error> {
        let session = bus::session().await.map_err(|_| Error::NoServer)?;
        let bus_id = bus::directory().await?.get_id().await?.to_string();
        let rule = MatchRule::builder().msg_type(message::Type::Signal).interface(SERVICE)?.path(PATH)?.build();
        let messages = MessageStream::for_match_rule(rule, session, None).await?;
        tokio::spawn(listen(messages, bus_id.clone(), signals.clone()));
        tokio::spawn(follow_servers(bus::owner_changes(SERVICE).await?, bus_id.clone(), signals));
        Ok(Self { identity, bus_id, server: None })
    }

    /// Some servers are started by the bus on demand and leave when idle, so this asks the bus and wakes none.
    pub async fn check(&mut self) -> Result<(), Error> {
        self.server = None;
        let directory = bus::directory().await?;
        let names = [directory.list_names().await?, directory.list_activatable_names().await?].concat();
        names.iter().any(|name| name.as_str() == SERVICE).then_some(()).ok_or(Error::NoServer)
    }

    pub async fn show(
        &mut self,
        notification: &Notification,
        replaces: Option<&str>,
        _: Delivery,
    ) -> Result<Handle, Error> {
        let server = match self.server.take() {
            Some(server) => server,
            None => Server::find().await?,
        };
        // A server that shows no body would offer to allow a command unseen.
        let buttons = notification.buttons.iter().take(if server.shows_body { usize::MAX } else { 1 });
        let sound = if notification.sound { ("sound-name", SOUND.into()) } else { ("suppress-sound", true.into()) };
        let prefix = prefix(&self.bus_id, &server.name);
        let replaces: u32 = replaces.and_then(|old| old.strip_prefix(&prefix)?.parse().ok()).unwrap_or(0);
        let Identity { name, icon, .. } = &self.identity;
        let arguments = (
            name,
            replaces,
            icon.to_string_lossy(),
            &notification.title,
            if server.reads_markup { escape(&notification.body) } else { notification.body.clone() },
            buttons.flat_map(|button| [button.key, &button.label]).collect::<Vec<_>>(),
            HashMap::from([("desktop-entry", Value::from(name)), sound]),
            if notification.lasting { NEVER_EXPIRES } else { SERVER_DECIDES },
        );
        let number: u32 = call(&server.name, "Notify", &arguments).await?.body().deserialize()?;
        self.server = Some(server);
        Ok(format!("{prefix}{number}"))
    }

    pub async fn withdraw(&mut self, handle: &str) {
        if let [bus_id, server, number] = handle.split('/').collect::<Vec<_>>()[..]
            && bus_id == self.bus_id
            && let Ok(number) = number.parse::<u32>()
        {
            // This fails only if the notification or its server has gone already.
            let _ = call(server, "CloseNotification", &number).await;
        }
    }
}

async fn call(server: &str, method: &str, arguments: &(impl serde::Serialize + DynamicType)) -> zbus::Result<Message> {
    bus::session().await?.call_method(Some(server), PATH, Some(SERVICE), method, arguments).await
}

/// What the handles of one server start with.
fn prefix(bus_id: &str, server: &str) -> String {
    format!("{bus_id}/{server}/")
}

fn sender(message: &Message) -> String {
    message.header().sender().map(ToString::to_string).unwrap_or_default()
}

async fn follow_servers(mut changes: impl Stream<Item = bus::OwnerChange> + Unpin, bus_id: String, signals: Signals) {
    while let Some(change) = changes.next().await {
        let _ = signals.send(Signal::ServerChanged { lost: change.old.map(|server| prefix(&bus_id, &server)) });
    }
}

async fn listen(mut messages: MessageStream, bus_id: String, signals: Signals) {
    let mut activation = None;
    while let Some(Ok(message)) = messages.next().await {
        let handle = |number: u32| format!("{}{number}", prefix(&bus_id, &sender(&message)));
        let body = message.body();
        let signal =
            match message.header().member().map(|member| member.as_str()) {
                Some("NotificationClosed") => {
                    body.deserialize::<(u32, u32)>().ok().map(|(number, _reason)| Signal::Closed(handle(number)))
                }
                // It comes just before the click that it belongs to.
                Some("ActivationToken") => {
                    activation = body.deserialize::<(u32, String)>().ok().map(|(_, token)| token);
                    None
                }
                Some("ActionInvoked") => body.deserialize::<(u32, String)>().ok().map(|(number, key)| {
                    Signal::Clicked { handle: handle(number), key, activation: activation.take() }
                }),
                _ => None,
            };
        if signal.is_some_and(|signal| signals.send(signal).is_err()) {
            return;
        }
    }
}

/// dunst reads markup by default, but says so only if its settings mention it. Unescaped, `cat <a >b` would lose text.
fn reads_markup(capabilities: &[&str]) -> bool {
    capabilities.iter().any(|name| ["body-markup", "x-dunst-stack-tag"].contains(name))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl From<zbus::Error> for Error {
    fn from(error: zbus::Error) -> Self {
        zbus::fdo::Error::from(error).into()
    }
}

impl From<zbus::fdo::Error> for Error {
    fn from(error: zbus::fdo::Error) -> Self {
        match error {
            zbus::fdo::Error::ServiceUnknown(_) | zbus::fdo::Error::NameHasNoOwner(_) => Self::NoServer,
            other => Self::Failed(other.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_servers_that_read_markup_get_it() {
        assert!(reads_markup(&["body", "body-markup"]) && reads_markup(&["body", "x-dunst-stack-tag"]));
        assert!(!reads_markup(&["actions", "body"]));
    }

    #[test]
    fn a_command_stays_text_in_markup() {
        assert_eq!(escape("a && <b>&lt;"), "a &amp;&amp; &lt;b&gt;&amp;lt;");
    }
}

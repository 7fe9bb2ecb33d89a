//! The notifications that dunst was sent, learnt by listening on the bus.

use serde::Deserialize;
use serde_json::Value;

use super::Bus;
use crate::Sandbox;
use crate::process::{Finish, Process};
use crate::sandbox::write_file;
use crate::wait::{wait_for, wait_on, wait_some};

const SERVER: &str = "org.freedesktop.Notifications";
const LOG: &str = "notifications.jsonl";

#[derive(Clone, Debug)]
pub struct Notification {
    pub id: u64,
    pub summary: String,
    /// As it was sent, which is markup.
    pub body: String,
    /// The key and the label of each.
    pub buttons: Vec<[String; 2]>,
    pub on_screen: bool,
}

impl Notification {
    pub fn mentions(&self, text: &str) -> bool {
        self.summary.contains(text) || self.body.contains(text)
    }

    pub fn labels(&self) -> Vec<&str> {
        self.buttons.iter().map(|[_, label]| label.as_str()).collect()
    }
}

pub struct Notifications {
    pub server: Process,
    sandbox: Sandbox,
}

impl Notifications {
    pub(super) fn start(sandbox: &Sandbox, bus: &Bus) -> Self {
        write_file(&sandbox.config("dunst/dunstrc"), include_str!("dunstrc"));
        let server = sandbox.start("desktop", &mut sandbox.command("dunst"));
        bus.wait_for_owner(SERVER);
        sandbox.start(LOG, bus.busctl().args(["monitor", SERVER]));
        wait_for("the bus monitor", || {
            bus.ask(&["call", SERVER, "/org/freedesktop/Notifications", SERVER, "GetServerInformation"]);
            sandbox.log(LOG).contains("GetServerInformation")
        });
        Self { server, sandbox: sandbox.clone() }
    }

    /// Every notification that the server has accepted, oldest first. A replacement counts as one more.
    pub fn ever_sent(&self) -> Vec<Notification> {
        let messages = self.sandbox.json_log(LOG);
        let calls: Vec<_> = messages.iter().filter(|message| message["member"] == "Notify").collect();
        let mut sent: Vec<Notification> = Vec::new();
        for message in &messages {
            let answered =
                |call: &&&Value| call["cookie"] == message["reply_cookie"] && call["sender"] == message["destination"];
            let call = calls.iter().find(answered);
            let Some(id) = message["payload"]["data"][0].as_u64() else { continue };
            if call.is_some() || message["member"] == "NotificationClosed" {
                sent.iter_mut().filter(|old| old.id == id).for_each(|old| old.on_screen = false);
            }
            sent.extend(call.map(|call| {
                let text = |index: usize| call["payload"]["data"][index].as_str().unwrap_or_default().to_owned();
                let actions = Vec::<String>::deserialize(&call["payload"]["data"][5]).unwrap_or_default();
                let buttons = actions.as_chunks().0.to_vec();
                Notification { id, summary: text(3), body: text(4), buttons, on_screen: true }
            }));
        }
        sent
    }

    pub fn on_screen(&self) -> Vec<Notification> {
        self.ever_sent().into_iter().filter(|notification| notification.on_screen).collect()
    }

    /// How many that mention `text` were ever sent.
    pub fn count(&self, text: &str) -> usize {
        self.ever_sent().iter().filter(|notification| notification.mentions(text)).count()
    }

    /// Waits for one on screen that mentions `text`.
    #[track_caller]
    pub fn about(&self, text: &str) -> Notification {
        wait_some(&format!("a notification about {text:?}"), || {
            self.on_screen().into_iter().find(|notification| notification.mentions(text))
        })
    }

    #[track_caller]
    pub fn goes(&self, gone: &Notification) {
        wait_on(&format!("{gone:?} to go"), || self.on_screen(), |shown| shown.iter().all(|one| one.id != gone.id));
    }

    /// Runs its default action, as a click does.
    #[track_caller]
    pub fn click(&self, notification: &Notification) {
        self.invoke(notification, "default");
    }

    #[track_caller]
    pub fn press(&self, notification: &Notification, label: &str) {
        let button = notification.buttons.iter().find(|[_, drawn]| drawn == label);
        let Some([key, _]) = button else { panic!("{notification:?} has no button {label:?}") };
        self.invoke(notification, key);
    }

    #[track_caller]
    fn invoke(&self, notification: &Notification, key: &str) {
        write_file(&self.sandbox.home().join(".chosen-action"), format!("[{},{key}]", notification.id));
        self.dunstctl(&["context"]);
    }

    pub fn dismiss_all(&self) {
        wait_for("the notifications to close", || {
            self.dunstctl(&["close-all"]);
            self.on_screen().is_empty()
        });
    }

    #[track_caller]
    fn dunstctl(&self, arguments: &[&str]) {
        self.sandbox.command("dunstctl").args(arguments).finish().exits(0);
    }
}

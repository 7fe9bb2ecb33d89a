//! The baselines' own notifications, and the times at which the notification server was sent any.

use std::collections::HashMap;

use loopbell_tests::Sandbox;
use zbus::zvariant::Value;

use crate::RUNTIME;
use crate::figures::Millis;

const SERVER: &str = "org.freedesktop.Notifications";
/// Each replaces the last, so that they do not pile up and slow the server down.
const REPLACES: u32 = 1_000_000;

/// A warm connection to the sandbox's bus.
#[derive(Clone)]
pub struct Notifier(zbus::Connection);

impl Notifier {
    pub fn connect(sandbox: &Sandbox) -> Self {
        let address = format!("unix:path={}", sandbox.path("run/bus").display());
        let builder = zbus::connection::Builder::address(address.as_str()).expect("a bus address");
        Self(RUNTIME.block_on(builder.build()).expect("the sandbox's bus"))
    }

    pub async fn show(&self, summary: &str) {
        let (actions, hints) = (Vec::<&str>::new(), HashMap::<&str, Value>::new());
        let arguments = ("baseline", REPLACES, "", summary, "", actions, hints, 0);
        let _ = self
            .0
            .call_method(Some(SERVER), "/org/freedesktop/Notifications", Some(SERVER), "Notify", &arguments)
            .await;
    }
}

/// Each `Notify` call's summary and body, with the time at which the bus passed it on.
pub struct Deliveries(Vec<(Millis, String)>);

impl Deliveries {
    pub fn read(sandbox: &Sandbox) -> Self {
        let calls = sandbox.json_log("notifications.jsonl").into_iter().filter(|call| call["member"] == "Notify");
        let delivery = |call: serde_json::Value| {
            let micros = call["timestamp-realtime"].as_f64().expect("a busctl that stamps what it monitors");
            (micros / 1e3, format!("{} {}", call["payload"]["data"][3], call["payload"]["data"][4]))
        };
        Self(calls.map(delivery).collect())
    }

    pub fn first_mention(&self, text: &str) -> Option<Millis> {
        self.0.iter().find(|(_, said)| said.contains(text)).map(|(at, _)| *at)
    }
}

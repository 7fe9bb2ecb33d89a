//! The desktop's session bus, spoken to through `busctl`, which answers in JSON.

use std::process::Command;

use serde_json::Value;

use crate::Sandbox;
use crate::process::Finish;
use crate::wait::wait_for;

#[derive(Clone)]
pub struct Bus {
    sandbox: Sandbox,
    pub address: String,
}

impl Bus {
    pub fn start(sandbox: &Sandbox) -> Self {
        let address = format!("unix:path={}", sandbox.path("run/bus").display());
        sandbox.set("DBUS_SESSION_BUS_ADDRESS", &address);
        sandbox.start("desktop", sandbox.command("dbus-daemon").args(["--session", "--nofork", "--address", &address]));
        let bus = Self { sandbox: sandbox.clone(), address };
        bus.wait_for_owner("org.freedesktop.DBus");
        bus
    }

    pub fn busctl(&self) -> Command {
        let mut busctl = self.sandbox.command("busctl");
        busctl.args(["--json=short", "--auto-start=no", "--address", &self.address]);
        busctl
    }

    /// The answer's data, which is null for a method that returns nothing. `None` if the call failed.
    pub fn ask(&self, arguments: &[&str]) -> Option<Value> {
        let answer = self.busctl().arg("--").args(arguments).finish().if_done()?;
        Some(serde_json::from_str::<Value>(&answer.stdout).unwrap_or_default()["data"].take())
    }

    #[track_caller]
    pub fn wait_for_owner(&self, name: &str) {
        let bus = "org.freedesktop.DBus";
        wait_for(name, || self.ask(&["call", bus, "/", bus, "GetNameOwner", "s", name]).is_some());
    }
}

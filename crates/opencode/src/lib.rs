//! All that knows opencode. Its log, its servers and the bridge plugin are translated here into loopbell's
//! [`Event`]s and [`Action`](loopbell_model::Action)s, so nothing else knows a version, a route or a log line.

pub mod bridge;
pub mod config;
mod dialect;
pub mod discover;
pub mod install;
pub mod log;
pub mod managed;
pub mod notifiers;
mod places;
pub mod predict;
pub mod process;
pub mod server;
pub mod tested;
mod transport;
pub mod witness;

use std::sync::Arc;

pub use loopbell_model::clock::now;
use loopbell_model::{AskBody, Event, Hook, OwnerId, RaisedAsk};
use tokio::sync::mpsc;

pub use crate::bridge::Held;
pub use crate::dialect::{Remote, chat, prompting};
pub use crate::places::Places;
pub use crate::transport::CallError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    V1,
    V2,
}

/// What the sources tell the engine.
pub enum Report {
    /// How to act on an owner. It comes just before the owner connects.
    Remote(OwnerId, Remote),
    Event(OwnerId, Event),
    /// [`Event::Asked`], with the bulk of the ask.
    Asked(OwnerId, RaisedAsk, AskBody),
    Hook(OwnerId, Hook, Held),
    Bridge(BridgeFault),
    /// A server, by its URL, and what is wrong with it now.
    Server(String, Option<ServerFault>),
}

/// Why an installed bridge does not work in a running opencode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BridgeFault {
    LoadFailed {
        reason: String,
    },
    /// The same, as the shared service words it, which is vaguer than the log.
    NotLoaded {
        reason: String,
    },
    /// That process still runs the plugin of another loopbell version.
    Outdated {
        pid: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerFault {
    /// It was connected, or should be there, but does not answer.
    Disconnected,
    WrongPassword,
    NotOpencode,
}

/// Where the sources' news goes.
#[derive(Clone)]
pub struct Reports {
    engine: mpsc::UnboundedSender<Report>,
    /// News of conversations is too dense for the engine's queue.
    pub live: Arc<chat::Live>,
}

impl Reports {
    pub fn channel() -> (Self, mpsc::UnboundedReceiver<Report>) {
        let (engine, reported) = mpsc::unbounded_channel();
        (Self { engine, live: Arc::default() }, reported)
    }

    /// It is lost only while the daemon is stopping.
    fn send(&self, report: Report) {
        let _ = self.engine.send(report);
    }
}

/// Whether this is the id of a permission or a question, or the start of one.
pub fn is_ask_id(id: &str) -> bool {
    ["per_", "que_", "frm_"].iter().any(|prefix| id.starts_with(prefix))
}

/// Speaks for one owner. Dropping it reports the owner as gone.
struct Reporter {
    owner: OwnerId,
    reports: Reports,
}

impl Reporter {
    fn connect(owner: OwnerId, about: loopbell_model::Owner, reports: Reports) -> Self {
        let reporter = Self { owner, reports };
        reporter.event(Event::Connected(about));
        reporter
    }

    fn event(&self, event: Event) {
        self.report(Report::Event(self.owner.clone(), event));
    }

    fn report(&self, report: Report) {
        self.reports.send(report);
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.event(Event::Disconnected);
    }
}

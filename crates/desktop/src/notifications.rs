//! Keeps the desktop's notifications equal to a wanted set. Callers never wait for the desktop.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

#[cfg(any(windows, test))]
mod clicks;
mod ledger;
#[cfg_attr(target_os = "linux", path = "notifications/linux.rs")]
#[cfg_attr(target_os = "macos", path = "notifications/macos.rs")]
#[cfg_attr(windows, path = "notifications/windows.rs")]
mod os;

pub use ledger::Ledger;
use ledger::{Delivery, Step};

/// How long the desktop may take over one call before it is reported as unresponsive.
const PATIENCE: Duration = Duration::from_secs(5);

/// The key of the first button, which a click on the notification itself also presses.
pub const CLICK: &str = "default";

/// Who the notifications come from.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The reverse-DNS id, which Windows files toasts under.
    pub id: String,
    /// The name that users see, and on Linux that of the desktop entry.
    pub name: String,
    /// A PNG file.
    pub icon: PathBuf,
}

/// Title and body are plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notification {
    pub id: String,
    pub title: String,
    pub body: String,
    /// The first has the key [`CLICK`]. Desktops draw three at most.
    pub buttons: Vec<Button>,
    /// It does not expire, and is put back if the desktop loses it.
    pub lasting: bool,
    /// Raising this rings again, in place of the last. Other changes only update what is still on screen.
    pub ring: u64,
    /// Whether ringing plays the desktop's sound.
    pub sound: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// The desktop's name for it.
    pub key: &'static str,
    pub label: String,
    /// Comes back in [`Event::Clicked`], so a button does what it meant when it was shown.
    pub action: String,
}

#[derive(Debug)]
pub enum Event {
    /// `activation` is Wayland's permission to take the focus.
    Clicked { action: String, activation: Option<String> },
    /// Whether notifications work. Sent at the start, and on every change.
    Health(Result<(), Error>),
    /// To be stored, and passed to the next [`Notifier::start`].
    Remember(Ledger),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("there is no notification server")]
    NoServer,
    #[error("the notification server does not answer")]
    Unresponsive,
    #[error("the user has switched notifications off")]
    NotPermitted,
    #[error("the program is not in an app bundle")]
    NotBundled,
    #[error("{0}")]
    Failed(String),
}

/// The desktop's own name for a notification. It stays meaningful after this process has ended.
type Handle = String;

/// What an OS module hears from the desktop.
enum Signal {
    Clicked {
        handle: Handle,
        key: String,
        activation: Option<String>,
    },
    /// The user closed it, or it expired. A dismissed toast may live on in Windows' notification centre.
    #[cfg(not(windows))]
    Closed(Handle),
    /// A server came or went. The notifications whose handles start with `lost` went with it.
    #[cfg(target_os = "linux")]
    ServerChanged {
        lost: Option<String>,
    },
}

type Signals = mpsc::UnboundedSender<Signal>;

/// The wanted sets that the desktop has yet to show, oldest first. Each has its turn, so a short-lived notification
/// is still seen, unless the desktop is so far behind that it would be old news.
#[derive(Clone, Default)]
struct Backlog(Arc<Mutex<VecDeque<Wanted>>>);

type Wanted = (Instant, Vec<Notification>);

impl Backlog {
    fn push(&self, wanted: Vec<Notification>) {
        self.recent().push_back((Instant::now(), wanted));
    }

    fn pop(&self) -> Option<Vec<Notification>> {
        self.recent().pop_front().map(|(_, wanted)| wanted)
    }

    fn recent(&self) -> std::sync::MutexGuard<'_, VecDeque<Wanted>> {
        let mut sets = self.0.lock().expect("nothing panics with the lock held");
        while sets.len() > 1 && sets[0].0.elapsed() > PATIENCE {
            sets.pop_front();
        }
        sets
    }
}

pub struct Notifier {
    latest: Option<Vec<Notification>>,
    backlog: Backlog,
    wake: watch::Sender<()>,
    task: JoinHandle<()>,
}

impl Notifier {
    /// Needs a tokio runtime. What an earlier process left on screen stays until the first [`Self::mirror`].
    pub fn start(identity: Identity, mut ledger: Ledger, report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        ledger.orphan_all();
        let (backlog, (wake, woken)) = (Backlog::default(), watch::channel(()));
        let reporter = Reporter { report: Box::new(report), health: None };
        let worker = Worker { ledger, reporter, wanted: None };
        Self { latest: None, task: tokio::spawn(worker.run(identity, backlog.clone(), woken)), backlog, wake }
    }

    /// Shows those that are new, updates those that differ, and withdraws those that are gone.
    pub fn mirror(&mut self, wanted: Vec<Notification>) {
        if self.latest.as_ref() != Some(&wanted) {
            self.backlog.push(wanted.clone());
            self.latest = Some(wanted);
            self.wake.send_replace(());
        }
    }

    /// Withdraws everything. Lasting notifications that are still wanted come back on the next start.
    pub async fn stop(self) {
        drop(self.wake);
        let _ = self.task.await;
    }
}

struct Worker {
    ledger: Ledger,
    reporter: Reporter,
    wanted: Option<Vec<Notification>>,
}

impl Worker {
    async fn run(mut self, identity: Identity, backlog: Backlog, mut woken: watch::Receiver<()>) {
        let (signals, mut heard) = mpsc::unbounded_channel();
        let mut center = match os::Center::open(identity, signals).await {
            Ok(center) => center,
            Err(error) => return self.reporter.health(Err(error)),
        };
        let _ = self.reporter.call(center.check()).await;
        loop {
            // Heard first, so that an update does not bring back what the user has just closed.
            while let Ok(signal) = heard.try_recv() {
                self.hear(signal, &mut center).await;
            }
            if let Some(step) = self.wanted.as_ref().and_then(|wanted| self.ledger.next_step(wanted))
                && self.take(step, &mut center).await.is_ok()
            {
                continue;
            }
            if let Some(wanted) = backlog.pop() {
                self.wanted = Some(wanted);
                continue;
            }
            tokio::select! {
                Some(signal) = heard.recv() => self.hear(signal, &mut center).await,
                changed = woken.changed() => if changed.is_err() { break },
            }
        }
        for handle in self.ledger.leave() {
            center.withdraw(&handle).await;
        }
        (self.reporter.report)(Event::Remember(self.ledger));
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only Linux has servers that change"))]
    async fn hear(&mut self, signal: Signal, center: &mut os::Center) {
        match signal {
            Signal::Clicked { handle, key, activation } => {
                if let Some(action) = self.ledger.action_of(&handle, &key) {
                    (self.reporter.report)(Event::Clicked { action, activation });
                }
            }
            #[cfg(not(windows))]
            Signal::Closed(handle) => self.record(|ledger| ledger.closed(&handle)),
            #[cfg(target_os = "linux")]
            Signal::ServerChanged { lost } => {
                self.ledger.orphan(|handle| lost.as_ref().is_some_and(|lost| handle.starts_with(lost)));
                let _ = self.reporter.call(center.check()).await;
            }
        }
    }

    async fn take(&mut self, step: Step, center: &mut os::Center) -> Result<(), Error> {
        match step {
            Step::Show { mut notification, replaces, delivery } => {
                notification.sound &= delivery == Delivery::Ring;
                let shown = center.show(&notification, replaces.as_deref(), delivery);
                let handle = self.reporter.call(shown).await?;
                self.record(|ledger| ledger.shown(notification, handle));
            }
            Step::Withdraw(handle) => {
                center.withdraw(&handle).await;
                self.record(|ledger| ledger.withdrawn(&handle));
            }
        }
        Ok(())
    }

    fn record(&mut self, change: impl FnOnce(&mut Ledger)) {
        let before = self.ledger.clone();
        change(&mut self.ledger);
        if self.ledger != before {
            (self.reporter.report)(Event::Remember(self.ledger.clone()));
        }
    }
}

struct Reporter {
    report: Box<dyn Fn(Event) + Send + Sync>,
    health: Option<Result<(), Error>>,
}

impl Reporter {
    /// A late call is reported but never abandoned: it could still show something that nobody can withdraw.
    async fn call<T>(&mut self, call: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        let mut call = std::pin::pin!(call);
        let result = match tokio::time::timeout(PATIENCE, &mut call).await {
            Ok(result) => result,
            Err(_) => {
                self.health(Err(Error::Unresponsive));
                call.await
            }
        };
        self.health(result.as_ref().map(drop).map_err(Clone::clone));
        result
    }

    fn health(&mut self, health: Result<(), Error>) {
        if self.health.as_ref() != Some(&health) {
            self.health = Some(health.clone());
            (self.report)(Event::Health(health));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_has_its_turn_unless_the_desktop_is_far_behind() {
        let backlog = Backlog::default();
        (0..3).for_each(|_| backlog.push(Vec::new()));
        assert_eq!(backlog.recent().len(), 3);
        backlog.recent().iter_mut().for_each(|(at, _)| *at -= PATIENCE * 2);
        assert_eq!((backlog.pop(), backlog.pop()), (Some(Vec::new()), None));
    }
}

//! Keeps the desktop's notifications equal to a wanted set. Callers never wait for the desktop.

use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

mod ledger;
#[cfg_attr(target_os = "linux", path = "notifications/linux.rs")]
#[cfg_attr(target_os = "macos", path = "notifications/macos.rs")]
#[cfg_attr(windows, path = "notifications/windows.rs")]
mod os;

pub use ledger::Ledger;
use ledger::Step;

/// How long the desktop may take over one call before it is reported as unresponsive.
const PATIENCE: Duration = Duration::from_secs(5);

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
    /// What a click does, for desktops that draw it as a button.
    pub click_label: String,
    /// It does not expire, and is put back if the desktop loses it.
    pub lasting: bool,
}

#[derive(Debug)]
pub enum Event {
    /// `activation` is Wayland's permission to take the focus.
    Clicked { id: String, activation: Option<String> },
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

pub struct Notifier {
    wanted: watch::Sender<Option<Vec<Notification>>>,
    task: JoinHandle<()>,
}

impl Notifier {
    /// Needs a tokio runtime. What an earlier process left on screen stays until the first [`Self::mirror`].
    pub fn start(identity: Identity, mut ledger: Ledger, report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        ledger.orphan_all();
        let (wanted, changes) = watch::channel(None);
        let reporter = Reporter { report: Box::new(report), health: None };
        Self { wanted, task: tokio::spawn(Worker { ledger, reporter }.run(identity, changes)) }
    }

    /// Shows those that are new, and withdraws those that are gone. No id is shown twice.
    pub fn mirror(&self, wanted: Vec<Notification>) {
        let wanted = Some(wanted);
        if *self.wanted.borrow() != wanted {
            self.wanted.send_replace(wanted);
        }
    }

    /// Withdraws everything. Lasting notifications that are still wanted come back on the next start.
    pub async fn stop(self) {
        drop(self.wanted);
        let _ = self.task.await;
    }
}

struct Worker {
    ledger: Ledger,
    reporter: Reporter,
}

impl Worker {
    async fn run(mut self, identity: Identity, mut wanted: watch::Receiver<Option<Vec<Notification>>>) {
        let (signals, mut heard) = mpsc::unbounded_channel();
        let mut center = match os::Center::open(identity, signals).await {
            Ok(center) => center,
            Err(error) => return self.reporter.health(Err(error)),
        };
        let _ = self.reporter.call(center.check()).await;
        loop {
            // A slow desktop is handed only what is still wanted when its turn comes.
            while let Some(step) = self.next_step(&wanted) {
                if self.take(step, &mut center).await.is_err() {
                    break;
                }
            }
            tokio::select! {
                Some(signal) = heard.recv() => match signal {
                    Signal::Clicked { handle, activation } => {
                        if let Some(id) = self.ledger.id_of(&handle) {
                            (self.reporter.report)(Event::Clicked { id, activation });
                        }
                    }
                    #[cfg(not(windows))]
                    Signal::Closed(handle) => self.record(|ledger| ledger.closed(&handle)),
                    #[cfg(target_os = "linux")]
                    Signal::ServerChanged { lost } => {
                        self.ledger.orphan(|handle| lost.as_ref().is_some_and(|lost| handle.starts_with(lost)));
                        let _ = self.reporter.call(center.check()).await;
                    }
                },
                changed = wanted.changed() => if changed.is_err() { break },
            }
        }
        for handle in self.ledger.leave() {
            center.withdraw(&handle).await;
        }
        (self.reporter.report)(Event::Remember(self.ledger));
    }

    fn next_step(&self, wanted: &watch::Receiver<Option<Vec<Notification>>>) -> Option<Step> {
        self.ledger.next_step(wanted.borrow().as_ref()?)
    }

    async fn take(&mut self, step: Step, center: &mut os::Center) -> Result<(), Error> {
        match step {
            Step::Show { notification, replaces } => {
                let handle = self.reporter.call(center.show(&notification, replaces.as_deref())).await?;
                self.record(|ledger| ledger.shown(&notification, handle));
            }
            Step::Withdraw(handle) => {
                center.withdraw(&handle).await;
                self.record(|ledger| ledger.closed(&handle));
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

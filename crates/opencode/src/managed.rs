//! The opencode that loopbell starts when none runs: a server of its own for version 1, the shared service for 2.

mod last_words;
#[cfg_attr(unix, path = "managed/tether_unix.rs")]
#[cfg_attr(windows, path = "managed/tether_windows.rs")]
mod tether;

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::process::{Child, Command};
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

use self::last_words::LastWords;
pub(crate) use self::tether::Tether;
use crate::discover::{Environment, detach};
use crate::server::USER;
use crate::server::own::{Own, Usage};
use crate::{Remote, Reports};

const RESTARTS: u32 = 3;
/// A server that has run this long has all its restarts again.
const STEADY: Duration = Duration::from_secs(600);
const RESTART_PAUSE: Duration = Duration::from_millis(250);
const START_LIMIT: Duration = Duration::from_secs(45);
const STOP_LIMIT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Launch {
    pub program: PathBuf,
    pub environment: Environment,
    pub home: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    CannotRun {
        cause: String,
    },
    Ended {
        status: String,
        said: String,
    },
    NoAnswer,
    /// It was stopped before it was ready.
    Stopped,
}

impl Launch {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().envs(&self.environment).current_dir(&self.home);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        command
    }

    /// Has opencode 2 `start` or `restart` its shared service, which outlives loopbell.
    pub async fn service(&self, verb: &str) -> Result<(), Failure> {
        let mut starter = detach(self.command().args(["service", verb])).spawn().map_err(cannot_run)?;
        let words = LastWords::of(&mut starter);
        match timeout(START_LIMIT, starter.wait()).await.map_err(|_| Failure::NoAnswer)?.map_err(cannot_run)? {
            status if status.success() => Ok(()),
            status => Err(Failure::Ended { status: status.to_string(), said: words.take("").await }),
        }
    }
}

#[derive(Clone)]
enum Phase {
    Starting,
    Up(Own),
    Over(Failure),
}

/// One `opencode serve` for all projects. It ends with this process, however that ends.
pub struct PrivateServer {
    phase: watch::Sender<Phase>,
    usage: Arc<Usage>,
    stop: Notify,
    /// Its process is gone for good.
    gone: watch::Sender<bool>,
}

impl PrivateServer {
    /// It is stopped once it has had no work for `idle_limit`.
    pub fn start(launch: Launch, idle_limit: Duration, reports: Reports) -> Arc<Self> {
        let (phase, gone) = (watch::Sender::new(Phase::Starting), watch::Sender::new(false));
        let server = Arc::new(Self { phase, usage: Arc::new(Usage::new(idle_limit)), stop: Notify::new(), gone });
        tokio::spawn(Arc::clone(&server).supervise(launch, reports));
        server
    }

    /// Waits until it answers. Asking counts as work.
    pub async fn remote(&self, directory: &Path) -> Result<Remote, Failure> {
        self.usage.touch();
        let mut phase = self.phase.subscribe();
        match phase.wait_for(|phase| !matches!(phase, Phase::Starting)).await.as_deref() {
            Ok(Phase::Up(own)) => Ok(own.remote(directory)),
            Ok(Phase::Over(failure)) => Err(failure.clone()),
            _ => Err(Failure::Stopped),
        }
    }

    pub fn process(&self) -> Option<u32> {
        if let Phase::Up(own) = &*self.phase.borrow() { Some(own.process) } else { None }
    }

    pub fn is_over(&self) -> bool {
        matches!(*self.phase.borrow(), Phase::Over(_))
    }

    /// Waits until it is gone, and says why.
    pub async fn ended(&self) -> Failure {
        let _ = self.gone.subscribe().wait_for(|gone| *gone).await;
        if let Phase::Over(failure) = &*self.phase.borrow() { failure.clone() } else { Failure::Stopped }
    }

    pub async fn stop(&self) {
        self.stop.notify_one();
        self.ended().await;
    }

    async fn supervise(self: Arc<Self>, launch: Launch, reports: Reports) {
        let mut restarts = 0;
        loop {
            let began = Instant::now();
            let failure = self.run(&launch, &reports).await.err().unwrap_or(Failure::Stopped);
            restarts = if began.elapsed() >= STEADY { 1 } else { restarts + 1 };
            if failure == Failure::Stopped || restarts > RESTARTS {
                self.phase.send_replace(Phase::Over(failure));
                self.gone.send_replace(true);
                return;
            }
            tokio::time::sleep(RESTART_PAUSE).await;
        }
    }

    /// One life of the process. It is no failure if it was stopped on purpose.
    async fn run(&self, launch: &Launch, reports: &Reports) -> Result<(), Failure> {
        // Told to take any port, opencode would prefer its well-known one.
        let port = std::net::TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
        let (port, password) = (port.map_err(cannot_run)?.port(), random_hex());
        let mut command = launch.command();
        command.args(["serve", "--hostname", "127.0.0.1", "--port", &port.to_string()]);
        command.env("OPENCODE_SERVER_USERNAME", USER).env("OPENCODE_SERVER_PASSWORD", &password);
        // Tells the bridge to keep that password from the agent's shell.
        command.env("LOOPBELL_SERVER", "1");
        let (tether, mut child) = Tether::spawn(command.kill_on_drop(true)).map_err(cannot_run)?;
        let words = LastWords::of(&mut child);
        let own = Own::new(port, password.clone(), child.id().unwrap_or(0), Arc::clone(&self.usage));
        let own = own.ok_or(Failure::NoAnswer)?;

        let mut connection = own.connection(reports.clone());
        let on_open = || drop(self.phase.send_replace(Phase::Up(own.clone())));
        let exit = tokio::select! {
            exit = child.wait() => Some(Some(exit)),
            () = own.follow(&mut connection, START_LIMIT, on_open) => Some(None),
            () = async {
                let _ = self.phase.subscribe().wait_for(|phase| matches!(phase, Phase::Up(_))).await.map(drop);
                own.falls_idle().await;
            } => None,
            () = self.stop.notified() => None,
        };
        if exit.is_some() {
            self.phase.send_replace(Phase::Starting);
            connection.report_death();
        } else {
            self.phase.send_replace(Phase::Over(Failure::Stopped));
            drop(connection);
        }
        end(tether, &mut child).await;
        match exit {
            None => Ok(()),
            Some(None) => Err(Failure::NoAnswer),
            Some(Some(exit)) => {
                Err(Failure::Ended { status: exit.map_err(cannot_run)?.to_string(), said: words.take(&password).await })
            }
        }
    }
}

async fn end(tether: Tether, child: &mut Child) {
    drop(tether);
    if timeout(STOP_LIMIT, child.wait()).await.is_err() {
        let _ = child.kill().await;
    }
}

fn cannot_run(error: std::io::Error) -> Failure {
    Failure::CannotRun { cause: error.to_string() }
}

/// 192 random bits.
pub fn random_hex() -> String {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).expect("the OS has randomness");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

//! Keeps a connection to the daemon, and starts one whenever none answers.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};

use loopbell_api::{Check, Client, ClientError, Reply, Request, Role, Update, Updates};
use loopbell_desktop::notifications::Notification;
use loopbell_desktop::programs;
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::{Folders, cannot_write, catalogue, note, problem, sibling_program};
use tokio::process::{Child, Command};
use tokio::sync::{oneshot, watch};
use tokio::time::{sleep, timeout};

use crate::alerts::Announcer;
use crate::inbox::{Inbox, Input};

const START_LIMIT: Duration = Duration::from_secs(15);
const STOP_LIMIT: Duration = Duration::from_secs(5);
/// How long a frozen notification server may hold up Quit.
const WITHDRAW_LIMIT: Duration = Duration::from_secs(2);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
/// A connection that has lasted this long also resets the pause.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

/// The current connection for requests. Updates come over another, so that no large reply holds up an alert.
#[derive(Clone)]
pub struct Daemon(watch::Receiver<Option<Client>>);

impl Daemon {
    /// Waits a little for a daemon that is starting. A request is never sent twice.
    pub async fn request(mut self, request: Request) -> Result<Reply, Problem> {
        let connected = async { self.0.wait_for(Option::is_some).await.ok()?.clone() };
        let client = timeout(START_LIMIT, connected).await.ok().flatten();
        client.ok_or_else(|| worded(ClientError::NotRunning))?.request(request).await.map_err(worded)
    }
}

/// What the tray app has found out by itself.
#[derive(Clone, Default, PartialEq)]
pub struct Own {
    /// Each daemon is kept informed of these.
    pub checks: Vec<Check>,
    pub notices: Vec<Notification>,
}

pub struct Keeper {
    address: PathBuf,
    /// Where a daemon that was started here writes its errors.
    error_file: PathBuf,
    child: Option<Child>,
    client: watch::Sender<Option<Client>>,
    own: watch::Receiver<Own>,
    inbox: Inbox,
}

impl Keeper {
    pub fn new(folders: &Folders, own: watch::Receiver<Own>, inbox: Inbox) -> (Self, Daemon) {
        let (client, daemon) = watch::channel(None);
        let error_file = folders.state.join("daemon-errors.log");
        (Self { address: folders.api_socket(), error_file, child: None, client, own, inbox }, Daemon(daemon))
    }

    /// Runs until `quit`, and then stops the daemon if it was started here.
    pub async fn run(mut self, mut announcer: Announcer, quit: oneshot::Receiver<()>) {
        tokio::select! {
            () = self.stay_connected(&mut announcer) => {}
            _ = quit => {}
        }
        let _ = tokio::join!(timeout(WITHDRAW_LIMIT, announcer.stop()), timeout(STOP_LIMIT, self.stop_child()));
    }

    async fn stay_connected(&mut self, announcer: &mut Announcer) {
        let mut pause = FIRST_PAUSE;
        loop {
            let problem = match self.connect_or_start().await {
                Ok((client, updates)) => {
                    let since = Instant::now();
                    self.relay(client, updates, announcer).await;
                    if since.elapsed() >= LONGEST_PAUSE {
                        pause = FIRST_PAUSE;
                    }
                    // One death is mended before anyone needs to know.
                    (pause > FIRST_PAUSE).then(|| self.why_it_ended())
                }
                Err(problem) => Some(problem),
            };
            note!("no daemon; trying again in {} ms", pause.as_millis());
            self.inbox.send(Input::Disconnected(problem));
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    async fn relay(&self, client: Client, mut updates: Updates, announcer: &mut Announcer) {
        let Ok((for_requests, _)) = Client::connect(&self.address, Role::Command).await else { return };
        self.client.send_replace(Some(for_requests));
        let ends_on_quit = self.child.as_ref().and_then(Child::id) == Some(client.daemon_pid);
        let reporting = tokio::spawn(report_desktop(client, self.own.clone()));
        let (mut own, mut has_state) = (self.own.clone(), false);
        own.mark_changed();
        loop {
            let update = tokio::select! {
                update = updates.recv() => update,
                Ok(()) = own.changed(), if has_state => {
                    announcer.set_notices(own.borrow_and_update().notices.clone());
                    continue;
                }
            };
            let Some(mut update) = update else { break };
            match &mut update {
                Update::State(state) => {
                    if !ends_on_quit {
                        std::sync::Arc::make_mut(state).own_turns = 0;
                    }
                    if catalogue::speak(state.preferences.language) {
                        self.inbox.send(Input::LanguageChanged);
                    }
                    announcer.follow(state);
                    has_state = true;
                }
                // The state holds all that is drawn of these.
                Update::Alert(_) | Update::Withdraw { .. } | Update::Step(_) => continue,
                _ => {}
            }
            self.inbox.send(Input::Update(update));
        }
        reporting.abort();
        self.client.send_replace(None);
    }

    async fn connect_or_start(&mut self) -> Result<(Client, Updates), Problem> {
        let since = Instant::now();
        let mut started = false;
        loop {
            // Looked at first: a child ends at once when another daemon has won the race, and that one will answer.
            let running = self.child_is_running();
            match Client::connect(&self.address, Role::Tray).await {
                Err(ClientError::NotRunning) => {}
                other => return other.map_err(worded),
            }
            if !running && started {
                return Err(self.why_it_ended());
            } else if !running {
                self.child = Some(self.spawn()?);
                started = true;
            } else if since.elapsed() > START_LIMIT {
                return Err(worded(ClientError::Unresponsive));
            }
            sleep(Duration::from_millis(25)).await;
        }
    }

    fn child_is_running(&mut self) -> bool {
        self.child.as_mut().is_some_and(|child| matches!(child.try_wait(), Ok(None)))
    }

    fn spawn(&self) -> Result<Child, Problem> {
        let errors = File::create(&self.error_file).map_err(|error| cannot_write(&self.error_file, &error))?;
        let program = sibling_program("loopbell");
        let mut command = Command::new(&program);
        command.arg("daemon").stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors);
        programs::leave_bundle(command.as_std_mut());
        // A Ctrl+C meant for the tray app must not cut a write short.
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command.creation_flags(CREATE_NO_WINDOW);
        }
        command.spawn().map_err(|error| {
            let path = program.display().to_string();
            problem!(Code::NotRunning, "tray-daemon-cannot-start", path = path, cause = error.to_string())
        })
    }

    fn why_it_ended(&self) -> Problem {
        let errors = fs::read(&self.error_file).unwrap_or_default();
        let last_words = one_line(&String::from_utf8_lossy(&errors), 300);
        let mut problem = problem!(Code::NotRunning, "tray-daemon-ended", cause = last_words);
        problem.message.truncate(problem.message.trim_end().len());
        problem
    }

    async fn stop_child(&mut self) {
        while self.child_is_running() {
            let ours = self.child.as_ref().and_then(Child::id);
            if let Ok((client, _)) = Client::connect(&self.address, Role::Command).await
                && Some(client.daemon_pid) == ours
            {
                let _ = client.request(Request::Stop).await;
            }
            sleep(Duration::from_millis(25)).await;
        }
    }
}

/// One report at a time, so that an older one never overtakes a newer.
async fn report_desktop(client: Client, mut findings: watch::Receiver<Own>) {
    findings.mark_changed();
    while findings.changed().await.is_ok() {
        let checks = findings.borrow_and_update().checks.clone();
        let _ = client.request(Request::ReportDesktop { checks }).await;
    }
}

fn worded(error: ClientError) -> Problem {
    error.into_problem(|key| problem!(Code::NotRunning, key))
}

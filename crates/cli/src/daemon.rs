//! The command line's way to the daemon.

use std::env::current_exe;
use std::process::Stdio;
use std::time::{Duration, Instant};

use loopbell_api::{Client, ClientError, Reply, Request, Role, Updates};
use loopbell_model::{Code, Problem};
use loopbell_opencode::discover::detach;
use loopbell_remote::lists::spans_hosts;
use loopbell_settings::{Folders, problem};

const START_LIMIT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Daemon(Client);

impl Daemon {
    pub async fn connect(folders: &Folders, role: Role) -> Result<(Self, Updates), Problem> {
        let (client, updates) = Client::connect(&folders.api_socket(), role).await.map_err(worded)?;
        Ok((Self(client), updates))
    }

    pub async fn request(&self, request: Request) -> Result<Reply, Problem> {
        self.0.request(request).await.map_err(worded)
    }
}

/// One request. Set-up and settings are served on the spot when no daemon runs.
pub async fn request(folders: &Folders, request: Request) -> Result<Reply, Problem> {
    match Client::connect(&folders.api_socket(), Role::Command).await {
        Ok((client, _)) => {
            let (daemon, is_list) = (Daemon(client), spans_hosts(&request));
            let reply = daemon.request(request).await?;
            if is_list && let Reply::State { state } = daemon.request(Request::State).await? {
                crate::hosts::note_left_out(&state);
            }
            Ok(reply)
        }
        Err(ClientError::NotRunning) if let Request::Setup(request) = &request => {
            loopbell_engine::serve_alone(folders.clone(), request).await
        }
        Err(error) => Err(worded(error)),
    }
}

pub fn worded(error: ClientError) -> Problem {
    error.into_problem(|key| problem!(Code::NotRunning, key))
}

/// For a reply of another kind than its request has.
pub fn mismatch() -> Problem {
    problem!(Code::Failed, "daemon-mismatch")
}

/// Starts a daemon that outlives this command. Gives its process id, unless another has won the race.
pub async fn start(folders: &Folders) -> Result<Option<u32>, Problem> {
    let failed = |_| problem!(Code::NotRunning, "cli-daemon-did-not-start");
    let mut command = tokio::process::Command::new(current_exe().map_err(failed)?);
    command.arg("daemon").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // It must keep no project's folder in use.
    command.current_dir(std::env::home_dir().unwrap_or_else(std::env::temp_dir));
    let mut child = detach(&mut command).spawn().map_err(failed)?;
    let deadline = Instant::now() + START_LIMIT;
    loop {
        // Looked at first: it ends when another daemon has won the race, and that one will answer.
        let has_ended = !matches!(child.try_wait(), Ok(None));
        if request(folders, Request::State).await.is_ok() {
            return Ok(child.id());
        }
        if has_ended || Instant::now() > deadline {
            return Err(problem!(Code::NotRunning, "cli-daemon-did-not-start"));
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

//! The command line's way to the daemon.

use std::env::current_exe;
use std::process::Stdio;
use std::time::{Duration, Instant};

use loopbell_api::{Client, ClientError, Reply, Request, Role, Served, Updates};
use loopbell_model::{Code, Problem};
use loopbell_opencode::discover::detach;
use loopbell_settings::{Folders, problem, resting_folder, text};

use crate::output;

const START_LIMIT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Daemon(Client);

impl Daemon {
    pub async fn connect(folders: &Folders, role: Role) -> Result<(Self, Updates), Problem> {
        let (client, updates) = Client::connect(&folders.api_socket(), role).await.map_err(worded)?;
        Ok((Self(client), updates))
    }

    /// It says which hosts a list has had to leave out.
    pub async fn request(&self, request: Request) -> Result<Reply, Problem> {
        let Served { reply, left_out } = self.0.served(request).await.map_err(worded)?;
        left_out.into_iter().for_each(|host| output::aside(&text!("host-left-out", name = host)));
        Ok(reply)
    }
}

/// One request. Set-up and settings are served on the spot when no daemon runs.
pub async fn request(folders: &Folders, request: Request) -> Result<Reply, Problem> {
    match Client::connect(&folders.api_socket(), Role::Command).await {
        Ok((client, _)) => Daemon(client).request(request).await,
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
    command.current_dir(resting_folder());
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

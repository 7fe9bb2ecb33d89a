//! The command line's way to the daemon.

use loopbell_api::{Client, ClientError, Reply, Request, Role, Updates};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, problem};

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

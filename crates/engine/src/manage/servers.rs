//! The opencodes that run, and restarting those that loopbell may restart.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use loopbell_api::{ManageReply, OpencodeServer, ServerRole};
use loopbell_model::*;
use loopbell_opencode::managed::{Failure, Launch};
use loopbell_opencode::{Remote, discover};
use loopbell_settings::problem;
use tokio::time::timeout;

use crate::engine::Engine;
use crate::prompt::worded;
use crate::{setup, wording};

const ANSWER_LIMIT: Duration = Duration::from_secs(10);
const STOP_LIMIT: Duration = Duration::from_secs(3);
const SERVICE_LIMIT: Duration = Duration::from_secs(30);

/// One process, with a way to each project that it has open.
struct Running {
    role: ServerRole,
    process: Option<u32>,
    directories: Vec<PathBuf>,
    remotes: Vec<Remote>,
}

impl Running {
    /// `None` if it does not answer.
    async fn turns(&self) -> Option<BTreeMap<SessionId, &Remote>> {
        let turns = timeout(ANSWER_LIMIT, try_join_all(self.remotes.iter().map(Remote::turns))).await.ok()?.ok()?;
        Some(
            turns
                .into_iter()
                .zip(&self.remotes)
                .flat_map(|(ids, remote)| ids.into_iter().map(move |id| (id, remote)))
                .collect(),
        )
    }

    async fn describe(self) -> OpencodeServer {
        let version = async { timeout(ANSWER_LIMIT, self.remotes.first()?.version()).await.ok()? };
        let (version, turns) = tokio::join!(version, self.turns());
        let turns = turns.map(|turns| turns.len());
        OpencodeServer { role: self.role, process: self.process, version, directories: self.directories, turns }
    }
}

impl Engine {
    pub(super) async fn about_opencode(&self, project: Option<PathBuf>) -> ManageReply {
        let place = project.unwrap_or_else(|| self.any_project());
        let providers: Result<_, Problem> = async {
            let Some(host) = self.running_host(&place, None).await? else { return Ok(None) };
            let asked = timeout(ANSWER_LIMIT * 2, host.remote.providers(&place)).await;
            asked.unwrap_or(Err(loopbell_opencode::CallError::Unreachable)).map(Some).map_err(wording::call)
        }
        .await;
        let (finding, servers) =
            tokio::join!(self.finding(), join_all(self.running().await.into_iter().map(Running::describe)));
        ManageReply::AboutOpencode {
            programs: finding
                .programs
                .iter()
                .map(|it| setup::installation(it.path.clone(), it.version.clone()))
                .collect(),
            install_commands: discover::install_commands(),
            servers,
            problem: providers.as_ref().err().cloned(),
            providers: providers.unwrap_or_default(),
        }
    }

    pub(super) async fn restart_opencode(self: &Arc<Self>, service: bool, interrupt: bool) -> Result<(), Problem> {
        let finding = self.finding().await;
        let running = self.running().await;
        let with = |role| running.iter().find(|server| server.role == role);
        let server = with(if service { ServerRole::Service } else { ServerRole::Own });
        if server.is_none() && with(ServerRole::Service).is_some() {
            return Err(problem!(Code::Refused, "manage-service-is-shared"));
        }
        let major = if service { Some(2) } else { server.map(|_| 1) };
        let program = finding.program_for(major)?;
        if major.is_some_and(|major| major != program.major()) {
            return Err(problem!(Code::Refused, "manage-other-version", version = program.version.as_str()));
        }
        let Some(server) = server else { return self.start_opencode(&finding, program).await };
        let turns = match server.turns().await {
            Some(turns) if interrupt || turns.is_empty() => turns,
            Some(turns) => return Err(problem!(Code::Refused, "manage-turns-run", count = turns.len())),
            None if interrupt => BTreeMap::new(),
            None => return Err(problem!(Code::Refused, "manage-turns-unknown")),
        };
        // Otherwise they would be reported as failed, and opencode 2 would resume them unasked.
        let aborts = turns.iter().map(|(session, remote)| remote.act(Action::Abort { session: session.clone() }));
        let _ = timeout(ANSWER_LIMIT, join_all(aborts)).await;
        // opencode answers before it has stored the stop and told of it.
        let _ = timeout(STOP_LIMIT, self.turns_end(turns.keys().cloned().collect())).await;
        if let Some(own) = self.own_server().filter(|_| !service) {
            own.stop().await;
            return self.start_opencode(&finding, program).await;
        }
        let old = self.lock().core.shared_service().cloned();
        let (environment, home) = (finding.environment.clone(), self.setup.places.home.clone());
        Launch { program: program.path.clone(), environment, home }.service("restart").await.map_err(worded)?;
        let is_back = self.until(|core| core.shared_service().is_some_and(|new| Some(new) != old.as_ref()));
        timeout(SERVICE_LIMIT, is_back).await.map_err(|_| worded(Failure::NoAnswer))
    }

    async fn turns_end(&self, sessions: Vec<SessionId>) {
        let mut states = self.state.subscribe();
        while sessions.iter().any(|session| self.is_in_turn(session)) && states.changed().await.is_ok() {}
    }

    /// Waits for loopbell's own server, if that is starting.
    pub(super) async fn own_server_is_up(&self) -> Result<(), Problem> {
        let Some(server) = self.own_server() else { return Ok(()) };
        server.remote(&self.setup.places.home).await.map(drop).map_err(worded)
    }

    async fn running(&self) -> Vec<Running> {
        let mut running = Vec::new();
        if let Some(server) = self.own_server() {
            let remotes = Vec::from_iter(server.remote(&self.any_project()).await);
            running.push(Running {
                role: ServerRole::Own,
                process: server.process(),
                directories: Vec::new(),
                remotes,
            });
        }
        let inner = self.lock();
        for (owner, about, directories) in inner.core.connected() {
            let role = match about.serves {
                Serves::Nobody => continue,
                Serves::Everyone => ServerRole::Service,
                Serves::Terminal(_) => ServerRole::Terminal,
                Serves::Clients => ServerRole::Other,
            };
            let at = running.iter().position(|known| known.process.is_some() && known.process == about.process);
            let at = at.unwrap_or_else(|| {
                running.push(Running { role, process: about.process, directories: Vec::new(), remotes: Vec::new() });
                running.len() - 1
            });
            let server = &mut running[at];
            server.remotes.extend(inner.remotes.get(owner).cloned());
            server.directories.extend(directories.iter().cloned());
            server.directories.sort();
            server.directories.dedup();
        }
        running.sort_by_key(|server| server.role);
        running
    }
}

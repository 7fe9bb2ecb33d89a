//! Starts opencode when none runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use loopbell_api::{AGENT_MARKER, Installation, Reply, SetupRequest};
use loopbell_core::Core;
use loopbell_model::{Code, Problem, Session, SessionState, Setting};
use loopbell_opencode::discover::{self, Environment, Program};
use loopbell_opencode::managed::{Failure, Launch, PrivateServer};
use loopbell_settings::problem;
use parking_lot::Mutex;

use crate::engine::{Engine, Topic};
use crate::wording::shown;

/// Looking runs the user's shell and each opencode, which takes a second or two.
const FINDING_KEPT: Duration = Duration::from_secs(120);
const SERVICE_LIMIT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Starter {
    private: Mutex<Option<Arc<PrivateServer>>>,
    finding: tokio::sync::Mutex<Option<Arc<Finding>>>,
}

pub struct Finding {
    /// The first of each major version.
    pub programs: Vec<Program>,
    pub environment: Environment,
    pub chosen: Option<PathBuf>,
    at: Instant,
}

impl Starter {
    pub fn running(&self) -> Option<Arc<PrivateServer>> {
        self.private.lock().clone().filter(|server| !server.is_over())
    }

    pub async fn stop(&self) {
        if let Some(server) = self.running() {
            server.stop().await;
        }
    }
}

impl Finding {
    pub fn choices(&self) -> Vec<Installation> {
        let choices = self.programs.iter().filter(|_| self.programs.len() > 1).cloned();
        choices.map(|program| crate::setup::installation(program.path, program.version)).collect()
    }

    /// The one that a session of that major version needs, if it is there. Otherwise, the only one.
    pub fn program_for(&self, major: Option<u8>) -> Result<&Program, Problem> {
        let fitting = self.programs.iter().find(|program| Some(program.major()) == major);
        match (fitting, &self.programs[..], &self.chosen) {
            (Some(program), ..) | (_, [program], _) => Ok(program),
            (_, [one, other, ..], _) => {
                let [one, other] =
                    [one, other].map(|program| format!("{} ({})", shown(&program.path), program.version));
                Err(problem!(Code::Refused, "prompt-choose-opencode", one = one, other = other))
            }
            (_, [], Some(chosen)) => Err(not_opencode(chosen)),
            (_, [], None) => {
                Err(problem!(Code::Failed, "prompt-no-opencode", command = discover::install_commands().remove(0)))
            }
        }
    }
}

impl Engine {
    /// The opencode 1 that loopbell has started, if it runs.
    pub fn own_server(&self) -> Option<Arc<PrivateServer>> {
        self.prompts.starter.running()
    }

    /// How many of these sessions are in a turn on that server, which ends with the daemon.
    pub fn own_turns(&self, core: &Core, sessions: &[Session]) -> usize {
        let Some(own) = self.own_server().and_then(|server| server.process()) else { return 0 };
        let is_own = |owner| core.connected().any(|(id, about, _)| *id == owner && about.process == Some(own));
        let rests = |state| matches!(state, SessionState::Failed | SessionState::Done | SessionState::Idle);
        let turns = sessions.iter().filter(|session| session.parent.is_none() && !rests(session.state));
        turns.filter(|session| core.route(&session.id).is_ok_and(is_own)).count()
    }

    pub async fn finding(&self) -> Arc<Finding> {
        let mut last = self.prompts.starter.finding.lock().await;
        let chosen = Some(self.lock().settings.opencode.path.clone()).filter(|path| !path.as_os_str().is_empty());
        let still_holds = |last: &Arc<Finding>| {
            let are_there = !last.programs.is_empty() && last.programs.iter().all(|program| program.path.exists());
            last.chosen == chosen && last.at.elapsed() < FINDING_KEPT && are_there
        };
        if let Some(last) = last.clone().filter(still_holds) {
            return last;
        }
        let environment = discover::shell_environment().await;
        let mut programs = discover::programs_in(&environment, chosen.as_deref(), &self.setup.places.home).await;
        programs.sort_by_key(Program::major);
        programs.dedup_by_key(|program| program.major());
        Arc::clone(last.insert(Arc::new(Finding { programs, environment, chosen, at: Instant::now() })))
    }

    pub(super) async fn choose_opencode(self: &Arc<Self>, path: PathBuf) -> Result<Reply, Problem> {
        if discover::programs(Some(&path), &self.setup.places.home).await.is_empty() {
            return Err(Problem { code: Code::Usage, ..not_opencode(&path) });
        }
        self.serve_setup(SetupRequest::store(&["opencode", "path"], Setting::Text(shown(&path)))).await
    }

    /// Returns once opencode 2's service is connected, or opencode 1's server is on its way.
    pub async fn start_opencode(self: &Arc<Self>, finding: &Finding, program: &Program) -> Result<(), Problem> {
        let _only_start = self.prompts.lock(format!("start {}", program.major())).await;
        let (environment, home) = (finding.environment.clone(), self.setup.places.home.clone());
        let mut launch = Launch { program: program.path.clone(), environment, home };
        if program.major() == 2 {
            if self.lock().core.shared_service().is_none() {
                launch.service("start").await.map_err(worded)?;
            }
            let connected = self.until(|core| core.shared_service().is_some());
            return tokio::time::timeout(SERVICE_LIMIT, connected).await.map_err(|_| worded(Failure::NoAnswer));
        }
        if self.prompts.starter.running().is_none() {
            // Whatever this server starts is an agent's, with or without the bridge.
            launch.environment.insert(AGENT_MARKER.into(), "1".into());
            let idle_limit = Duration::from_secs(self.lock().settings.opencode.idle_stop_secs.get().into());
            let server = PrivateServer::start(launch, idle_limit, self.reports.clone());
            *self.prompts.starter.private.lock() = Some(Arc::clone(&server));
            self.set_problem(Topic::Managed, None);
            let engine = Arc::clone(self);
            tokio::spawn(async move {
                let failure = Some(server.ended().await).filter(|failure| *failure != Failure::Stopped);
                engine.set_problem(Topic::Managed, failure.map(worded));
            });
        }
        Ok(())
    }
}

fn not_opencode(path: &Path) -> Problem {
    problem!(Code::Failed, "prompt-not-opencode", path = shown(path))
}

pub fn worded(failure: Failure) -> Problem {
    match failure {
        Failure::CannotRun { cause } => problem!(Code::Failed, "managed-cannot-run", cause = cause),
        Failure::Ended { status, said } => {
            let mut problem = problem!(Code::Failed, "managed-ended", status = status, said = said);
            problem.message.truncate(problem.message.trim_end().len());
            problem
        }
        Failure::NoAnswer => problem!(Code::Failed, "managed-no-answer"),
        Failure::Stopped => problem!(Code::Failed, "managed-stopped"),
    }
}

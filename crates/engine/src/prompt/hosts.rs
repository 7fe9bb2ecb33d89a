//! Which process a session is read from, and which one may run it. opencode's processes share a database, so any of
//! them can read a session, but a prompt through the wrong one would start a second loop on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use loopbell_core::{Claim, Refusal};
use loopbell_model::*;
use loopbell_opencode::prompting::SessionRecord;
use loopbell_opencode::{CallError, Remote, discover};
use loopbell_settings::problem;

use super::starting;
use super::store::{KNOWN, LISTINGS, PROJECTS};
use crate::engine::Engine;
use crate::wording::{self, shown};

pub struct Host {
    pub remote: Remote,
    /// A terminal on its start page, which should show the session.
    pub terminal: Option<OwnerId>,
}

pub fn is_lost(problem: &Problem) -> bool {
    *problem == wording::call(CallError::NotFound)
}

impl Engine {
    /// A folder by its real path. One that a server on another machine has open need not be here.
    pub fn folder(&self, given: &Path) -> Result<PathBuf, Problem> {
        if self.lock().core.has_open(given) {
            return Ok(given.to_owned());
        }
        let whole = given.strip_prefix("~").map_or_else(|_| given.to_owned(), |rest| self.setup.places.home.join(rest));
        let real = dunce::canonicalize(&whole).ok().filter(|real| whole.has_root() && real.is_dir());
        real.ok_or_else(|| problem!(Code::Usage, "prompt-no-folder", path = shown(given)))
    }

    pub(super) fn last_project(&self) -> Option<PathBuf> {
        let projects = self.prompt_store().list(PROJECTS).unwrap_or_default();
        projects.into_iter().map(|(_, project)| project).find(|project| project.is_dir())
    }

    /// Where a session of that major version, or with `None` any, can run in the project without a start.
    pub async fn running_host(&self, directory: &Path, major: Option<u8>) -> Result<Option<Host>, Problem> {
        let (route, shared) = {
            let core = &self.lock().core;
            (core.new_session_route(directory).ok(), core.shared_service().cloned())
        };
        for (owner, terminal) in route.into_iter().chain(shared.map(|shared| (shared, None))) {
            if let Some(remote) =
                self.remote(&owner).ok().filter(|remote| major.is_none_or(|major| major == remote.major()))
            {
                return Ok(Some(Host { remote, terminal }));
            }
        }
        let Some(server) = self.prompts.starter.running().filter(|_| major != Some(2)) else { return Ok(None) };
        Ok(Some(Host { remote: server.remote(directory).await.map_err(starting::worded)?, terminal: None }))
    }

    /// The same, but it starts opencode if need be.
    pub async fn host(self: &Arc<Self>, directory: &Path, major: Option<u8>) -> Result<Host, Problem> {
        if let Some(host) = self.running_host(directory, major).await? {
            return Ok(host);
        }
        let finding = self.finding().await;
        let program = finding.program_for(major)?;
        if let Some(host) = self.running_host(directory, major.map(|_| program.major())).await? {
            return Ok(host);
        }
        self.start_opencode(&finding, program).await?;
        let host = self.running_host(directory, Some(program.major())).await?;
        host.ok_or_else(|| wording::call(CallError::Unreachable))
    }

    /// One running opencode of each major version.
    pub async fn readers(&self) -> Vec<Remote> {
        let owners = self.lock().core.hosts();
        let mut remotes: Vec<_> = owners.iter().filter_map(|owner| self.remote(owner).ok()).collect();
        if let Some(server) =
            self.prompts.starter.running().filter(|_| remotes.iter().all(|remote| remote.major() != 1))
        {
            remotes.extend(server.remote(&self.any_project()).await);
        }
        remotes.sort_by_key(Remote::major);
        remotes.dedup_by_key(|remote| remote.major());
        remotes
    }

    pub fn any_project(&self) -> PathBuf {
        self.last_project().unwrap_or_else(|| self.setup.places.home.clone())
    }

    /// The session as it was when loopbell last read it.
    pub fn recollect(&self, id: &SessionId) -> Option<SessionRecord> {
        let listed =
            || self.prompt_store().list(LISTINGS).ok()?.into_iter().flat_map(|(_, all)| all).find(|one| one.id == *id);
        self.prompt_store().get(KNOWN, id.as_ref()).ok()?.or_else(listed)
    }

    /// Reads a session from an opencode that runs. `None` if none that runs has it.
    pub async fn peek(&self, id: &SessionId) -> Result<Option<(Remote, SessionRecord)>, Problem> {
        let owner = self.lock().core.route(id).ok();
        let owner = owner.and_then(|owner| self.remote(&owner).ok());
        if let Some(remote) = owner
            && let Ok(record) = remote.session(id).await
        {
            return Ok(Some((remote, record)));
        }
        for remote in self.readers().await {
            match remote.session(id).await {
                Err(CallError::NotFound) => {}
                record => return Ok(Some((remote, record.map_err(wording::call)?))),
            }
        }
        Ok(None)
    }

    /// Reads a session, and starts opencode if that takes one.
    pub async fn look_up(self: &Arc<Self>, id: &SessionId) -> Result<(Remote, SessionRecord), Problem> {
        if let Some(found) = self.peek(id).await? {
            return Ok(found);
        }
        let known = self.recollect(id);
        if known.is_none() && !self.readers().await.is_empty() {
            return Err(wording::call(CallError::NotFound));
        }
        let directory = known.as_ref().map(|known| known.directory.clone()).filter(|directory| directory.is_dir());
        let directory = directory.unwrap_or_else(|| self.any_project());
        let Host { remote, .. } = self.host(&directory, known.map(|known| known.major)).await?;
        let record = remote.session(id).await.map_err(wording::call)?;
        Ok((remote, record))
    }

    /// The process that owns the session, or if none does, the one that is to take it up.
    pub async fn session_host(self: &Arc<Self>, id: &SessionId) -> Result<(Host, SessionRecord), Problem> {
        let claim = self.lock().core.claim(id).map_err(wording::refusal)?;
        let host = if let Claim::Owned { owner, .. } = &claim {
            Host { remote: self.remote(owner)?, terminal: None }
        } else {
            let known = if let Some(known) = self.recollect(id) { known } else { self.look_up(id).await?.1 };
            self.host(&self.folder(&known.directory)?, Some(known.major)).await?
        };
        let record = host.remote.session(id).await.map_err(wording::call)?;
        let is_doubtful = match claim {
            Claim::Owned { at_work, .. } => !at_work && record.unfinished,
            Claim::Logged => true,
            Claim::Free => host.remote.is_unfinished(&record).await.map_err(wording::call)?,
        };
        if is_doubtful && self.has_stranger(&record) {
            return Err(wording::refusal(Refusal::NeedsBridge));
        }
        Ok((host, record))
    }

    /// Whether an opencode that loopbell cannot reach may have the session open.
    fn has_stranger(&self, session: &SessionRecord) -> bool {
        let running = tokio::task::block_in_place(|| discover::servers_around(&session.directory, session.major));
        let private = self.prompts.starter.running().and_then(|server| server.process());
        running.into_iter().any(|process| Some(process) != private && !self.lock().core.reaches(process))
    }

    /// A session that no process runs has nothing to stop. For one at rest, this drops the prompts that are parked.
    pub(super) async fn abort(&self, id: &SessionId) -> Result<(), Problem> {
        if !self.is_in_turn(id) {
            self.forget_queued(id)?;
        }
        let route = self.lock().core.route(id);
        let remote = match route {
            Ok(owner) => self.remote(&owner)?,
            Err(Refusal::OwnerGone(_) | Refusal::UnknownSession(_)) => {
                // Its first event may yet be on its way.
                let Some(known) = self.recollect(id) else { return Ok(()) };
                let Some(host) = self.running_host(&known.directory, Some(known.major)).await? else { return Ok(()) };
                host.remote
            }
            Err(refusal) => return Err(wording::refusal(refusal)),
        };
        let _stopping = self.prompts.lock(format!("stop {id}")).await;
        remote.stop(id).await.map_err(wording::call)
    }

    /// A stop can take a while, and would also end a prompt that was sent meanwhile.
    pub(super) async fn until_stopped(&self, id: &SessionId) {
        drop(self.prompts.lock(format!("stop {id}")).await);
    }

    /// Nothing depends on the terminal following.
    pub fn show_in(&self, terminal: Option<&OwnerId>, session: &SessionId) {
        if let Some(Ok(terminal)) = terminal.map(|terminal| self.remote(terminal)) {
            let show = Action::Show { session: session.clone() };
            tokio::spawn(async move { terminal.act(show).await });
        }
    }
}

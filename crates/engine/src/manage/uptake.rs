//! Brings running opencodes up to date with their files. Version 1 reads a project's when it reloads that project,
//! which aborts its turns, and the global JSON files only when its process starts. Version 2 watches them all, but
//! sees no change behind a symlink.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{ConfigEdit, State, Uptake};
use loopbell_core::Core;
use loopbell_model::{OwnerId, Serves, SessionId, SessionState, Source};
use loopbell_opencode::process;
use parking_lot::{Mutex, MutexGuard};
use tokio::time::{sleep, timeout};

use super::edits::is_json;
use crate::engine::Engine;

/// A turn's end is often followed by a queued prompt.
const QUIET: Duration = Duration::from_secs(1);
const HELLO_LIMIT: Duration = Duration::from_secs(2);
const RETURN_PAUSE: Duration = Duration::from_millis(200);
const RETURN_LIMIT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Lags {
    open: Mutex<BTreeSet<Lag>>,
    mending: tokio::sync::Mutex<()>,
    /// Held by the task that waits for turns to end.
    watching: tokio::sync::Mutex<()>,
}

/// An opencode that goes by older files, by its process and its directory.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Lag {
    Reload(u32, PathBuf),
    RestartOwn(u32),
    ReloadService,
    /// Only the user can restart it.
    Restart(Option<u32>, PathBuf),
}

/// A project that an opencode has open, other than the shared service.
struct Instance {
    owner: OwnerId,
    source: Source,
    is_version_1: bool,
    process: Option<u32>,
    directory: PathBuf,
}

impl Lags {
    fn open(&self) -> MutexGuard<'_, BTreeSet<Lag>> {
        self.open.lock()
    }

    fn to_mend(&self) -> Vec<Lag> {
        self.open().iter().filter(|lag| !matches!(lag, Lag::Restart(..))).cloned().collect()
    }
}

impl Engine {
    /// Returns once those that are idle have taken the edit up.
    pub(super) async fn spread(self: &Arc<Self>, edit: &ConfigEdit) {
        let turn = self.manager.lags.mending.lock().await;
        // One that is starting may have read the file already. If it fails to, it lags no more.
        let _ = self.own_server_is_up().await;
        self.note_lags(edit);
        drop(turn);
        self.mend().await;
        tokio::spawn(Arc::clone(self).mend_as_turns_end());
    }

    fn note_lags(&self, edit: &ConfigEdit) {
        let project = edit.project.as_deref();
        let mut folders = edit.file.ancestors().take_while(|it| Some(*it) != project && *it != self.setup.places.home);
        let is_linked = folders.any(Path::is_symlink);
        let own = self.own_server().and_then(|server| server.process());
        let mut concerned = instances(&self.lock().core);
        concerned.retain(|it| project.is_none_or(|project| it.directory.starts_with(project)));
        let is_reached =
            |directory: &Path| concerned.iter().any(|it| it.process.is_some() && it.directory == directory);
        let lags = concerned.iter().filter_map(|it| match it.process {
            process if !it.is_version_1 => is_linked.then(|| Lag::Restart(process, it.directory.clone())),
            // The log tells of the processes that are reached, too.
            None if is_reached(&it.directory) => None,
            Some(process) if project.is_none() && Some(process) == own => None,
            Some(process) if project.is_some() || !is_json(edit) => Some(Lag::Reload(process, it.directory.clone())),
            process => Some(Lag::Restart(process, it.directory.clone())),
        });
        // It may have projects open that nothing has told of.
        let of_own = own.map(|own| project.map_or(Lag::RestartOwn(own), |project| Lag::Reload(own, project.into())));
        self.manager.lags.open().extend(lags.chain(of_own).chain(is_linked.then_some(Lag::ReloadService)));
    }

    pub(super) fn uptake(&self, project: Option<&Path>) -> Uptake {
        let (running, is_hosted) = {
            let core = &self.lock().core;
            (instances(core), !core.hosts().is_empty())
        };
        let is_idle_machine = running.is_empty() && !is_hosted && self.own_server().is_none();
        let mut lags = self.manager.lags.open();
        lags.retain(|lag| match lag {
            Lag::Restart(Some(process), _) => process::is_alive(*process),
            Lag::Restart(None, directory) => {
                running.iter().any(|it| it.process.is_none() && it.directory == *directory)
            }
            _ => true,
        });
        let is_here = |directory: &Path| project.is_none_or(|project| directory.starts_with(project));
        let delays = lags.iter().filter_map(|lag| match lag {
            Lag::Restart(_, directory) => is_here(directory).then_some(Uptake::AfterRestart),
            Lag::Reload(_, directory) => is_here(directory).then_some(Uptake::AfterTurn),
            Lag::RestartOwn(_) | Lag::ReloadService => Some(Uptake::AfterTurn),
        });
        let longest = delays.max_by_key(|delay| *delay == Uptake::AfterRestart);
        longest.unwrap_or(if is_idle_machine { Uptake::AtStart } else { Uptake::Now })
    }

    async fn mend_as_turns_end(self: Arc<Self>) {
        let _only_watch = self.manager.lags.watching.lock().await;
        let mut states = self.state.subscribe();
        let mut before = Vec::new();
        while !self.manager.lags.to_mend().is_empty() {
            let now = at_work(&states.borrow_and_update());
            if now.is_empty() || before.iter().any(|session| !now.contains(session)) {
                sleep(QUIET).await;
                self.mend().await;
            }
            before = now;
            if !self.manager.lags.to_mend().is_empty() && states.changed().await.is_err() {
                return;
            }
        }
    }

    async fn mend(self: &Arc<Self>) {
        let lags = &self.manager.lags;
        let _turn = lags.mending.lock().await;
        for lag in lags.to_mend() {
            let is_mended = match &lag {
                Lag::Reload(process, directory) => self.reload(*process, directory).await,
                Lag::RestartOwn(process) => self.renew_own(*process).await,
                Lag::ReloadService => self.reload_service().await,
                Lag::Restart(..) => false,
            };
            if is_mended {
                lags.open().remove(&lag);
            }
        }
    }

    /// A server that is gone, or that fails to start again, lags no more.
    async fn renew_own(self: &Arc<Self>, process: u32) -> bool {
        let own = || self.own_server().and_then(|server| server.process());
        own() != Some(process) || self.restart_opencode(false, false).await.is_ok() || own() != Some(process)
    }

    async fn reload_service(&self) -> bool {
        let service = self.lock().core.shared_service().cloned();
        let Some(remote) = service.and_then(|owner| self.remote(&owner).ok()) else { return true };
        // The service does not count a session that waits for its background work.
        at_work(&self.publish()).is_empty() && remote.reload_if_idle().await == Ok(true)
    }

    async fn reload(&self, process: u32, directory: &Path) -> bool {
        let there = |core: &Core| {
            let mut there = instances(core);
            there.retain(|it| it.process == Some(process) && it.directory == directory);
            there
        };
        let plugins = |core: &Core| -> Vec<_> {
            there(core).into_iter().filter(|it| it.source == Source::Bridge).map(|it| it.owner).collect()
        };
        let known = there(&self.lock().core).pop();
        let remote = match self.own_server().filter(|server| server.process() == Some(process)) {
            Some(server) => server.remote(directory).await.ok(),
            None => known.and_then(|it| self.remote(&it.owner).ok()),
        };
        let Some(remote) = remote else { return true };
        // Asking opens a project, and its plugin says hello a moment later.
        if remote.turns().await.is_ok_and(|turns| turns.is_empty()) && self.setup.is_installed() {
            let _ = timeout(HELLO_LIMIT, self.until(|core| !plugins(core).is_empty())).await;
        }
        let old = plugins(&self.lock().core);
        if remote.reload_if_idle().await != Ok(true) {
            return false;
        }
        // It closes the project only after it has answered, and a request that comes too early meets the old one.
        let is_back = async {
            loop {
                sleep(RETURN_PAUSE).await;
                let now = plugins(&self.lock().core);
                let has_gone = now.iter().all(|plugin| !old.contains(plugin));
                if has_gone && (!now.is_empty() || (remote.turns().await.is_ok() && old.is_empty())) {
                    return;
                }
            }
        };
        let _ = timeout(RETURN_LIMIT, is_back).await;
        true
    }
}

fn instances(core: &Core) -> Vec<Instance> {
    let lasting = core.connected().filter(|(_, about, _)| {
        matches!(about.serves, Serves::Terminal(_) | Serves::Clients) || about.source == Source::Log
    });
    let opened = lasting.flat_map(|(owner, about, directories)| {
        directories.iter().map(|directory| Instance {
            owner: owner.clone(),
            source: about.source,
            is_version_1: about.logs_steps,
            process: about.process,
            directory: directory.clone(),
        })
    });
    opened.collect()
}

fn at_work(state: &State) -> Vec<SessionId> {
    use SessionState::*;
    state.sessions.iter().filter(|it| !matches!(it.state, Idle | Done | Failed)).map(|it| it.id.clone()).collect()
}

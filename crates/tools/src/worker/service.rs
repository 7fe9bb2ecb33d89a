//! What the worker holds, and the way from a request to its answer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use loopbell_api::IndexProgress;
use loopbell_api::worker::WorkerRequest;
use loopbell_index::{Error, Index};
use loopbell_model::Problem;
use loopbell_settings::{Folders, catalogue, create_private};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::project::{Chore, Project, owner};
use super::telemetry::Telemetry;
use crate::models::Models;
use crate::tool::Tool;
use crate::wording;

const ROUND: Duration = Duration::from_secs(1);

type Settings = loopbell_settings::Index;

pub struct Service {
    pub folders: Folders,
    pub models: Models,
    telemetry: Telemetry,
    /// Each with the time of its last use.
    projects: Mutex<HashMap<PathBuf, (Arc<Project>, Instant)>>,
    requests: AtomicUsize,
    last_work: Mutex<Instant>,
}

/// What a request's connection and its thread share.
#[derive(Default)]
pub struct Errand {
    cancelled: AtomicBool,
    awaited: Mutex<Option<Arc<Project>>>,
}

/// One request, while it is served.
pub struct Work<'a> {
    pub service: &'a Arc<Service>,
    pub settings: Settings,
    errand: &'a Errand,
}

impl Errand {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn progress(&self) -> Option<IndexProgress> {
        self.awaited.lock().as_ref()?.progress()
    }
}

impl Service {
    pub fn new(folders: Folders) -> Self {
        let models = Models::new(&folders.cache);
        let (telemetry, projects, requests) = Default::default();
        Self { folders, models, telemetry, projects, requests, last_work: Mutex::new(Instant::now()) }
    }

    pub fn serve(self: &Arc<Self>, request: WorkerRequest, errand: &Errand) -> Result<Value, Problem> {
        let began = SystemTime::now();
        let work = Work { service: self, settings: self.adopt_settings(), errand };
        self.requests.fetch_add(1, Relaxed);
        match request {
            WorkerRequest::Index(request) => work.upkeep(request).map(|reply| json!(reply)),
            WorkerRequest::Review(edit) => crate::review::insights(&edit, &work).map(|files| json!(files)),
            WorkerRequest::Tool(call) => {
                let tool = Tool::named(&call.tool)?;
                let found = crate::tool::run(&call, &work);
                self.telemetry.record(&work.settings.otlp_endpoint, tool.name, began, found.is_ok());
                found
            }
        }
    }

    fn adopt_settings(&self) -> Settings {
        let settings = self.folders.settings().in_force().0;
        catalogue::speak(settings.app.language);
        self.models.configure(&settings.index);
        settings.index
    }

    /// Follows the settings and lets go of the projects that nobody uses, until the worker is no longer needed.
    pub fn tend(&self) {
        // Without its socket nobody can reach it, and its lock would keep a successor out.
        while cfg!(windows) || self.folders.index_socket().exists() {
            std::thread::sleep(ROUND);
            let patience = Duration::from_secs(self.adopt_settings().idle_stop_secs.get().into());
            let mut is_busy = self.models.busy() || self.requests.load(Relaxed) > 0;
            let is_needed = is_busy;
            self.projects.lock().retain(|root, (project, used)| {
                is_busy |= project.progress().is_some();
                let stays = is_needed || project.progress().is_some() || used.elapsed() < patience;
                if !stays {
                    self.models.forget(root);
                }
                stays
            });
            let mut last_work = self.last_work.lock();
            if is_busy {
                *last_work = Instant::now();
            } else if last_work.elapsed() >= patience {
                return;
            }
        }
    }

    /// Sends what is unsent, and deletes the indexes of folders that were only searched once and are gone.
    pub fn finish(&self) {
        self.telemetry.finish();
        let on = self.folders.settings().in_force().0.index.projects;
        for root in self.indexed_roots().filter(|root| !on.contains(root) && !root.exists()) {
            let _ = self.delete(&root);
        }
    }

    fn indexes(&self) -> PathBuf {
        self.folders.cache.join("index")
    }

    pub fn folder_of(&self, root: &Path) -> PathBuf {
        self.indexes().join(Index::folder_name(root))
    }

    pub fn indexed_roots(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.indexes()).into_iter().flatten().filter_map(|entry| owner(&entry.ok()?.path()))
    }

    pub fn delete(&self, root: &Path) -> Result<(), Problem> {
        // Held to the end, so that no request opens the index meanwhile.
        let mut projects = self.projects.lock();
        projects.remove(root).into_iter().for_each(|(project, _)| project.close());
        self.models.forget(root);
        let folder = self.folder_of(root);
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(wording::unusable(&folder, &error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        *self.service.last_work.lock() = Instant::now();
        self.service.requests.fetch_sub(1, Relaxed);
    }
}

impl Work<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.errand.cancelled.load(Relaxed)
    }

    /// Opens its index, or makes an empty one.
    pub(super) fn project(&self, root: &Path) -> Result<Arc<Project>, Problem> {
        let (service, limit) = (self.service, self.settings.max_file_bytes());
        let mut projects = service.projects.lock();
        let project = match projects.remove(root) {
            Some((project, _)) if project.is_usable(limit) => project,
            outdated => {
                if let Some((project, _)) = outdated {
                    project.close();
                    service.models.forget(root);
                }
                create_private(&service.indexes())?;
                Arc::new(Project::open(root, &service.folder_of(root), limit).map_err(wording::index)?)
            }
        };
        projects.insert(root.to_owned(), (Arc::clone(&project), Instant::now()));
        Ok(project)
    }

    /// Does the chore now, for as long as the caller waits.
    pub fn finish(&self, root: &Path, chore: Chore) -> Result<Arc<Index>, Problem> {
        let project = self.project(root)?;
        *self.errand.awaited.lock() = Some(Arc::clone(&project));
        project.turn().run(chore, &self.errand.cancelled, &self.service.models)?;
        Ok(Arc::clone(&project.index))
    }

    /// Starts the chore, which goes on without the caller. A failure becomes the project's problem.
    pub(super) fn begin(&self, root: &Path, chore: Chore) -> Result<(), Problem> {
        let (turn, service) = (self.project(root)?.turn(), Arc::clone(self.service));
        std::thread::spawn(move || turn.run(chore, &AtomicBool::new(false), &service.models));
        Ok(())
    }

    /// Asks the project's index, once it has every change. One that turns out to be damaged is built anew.
    pub fn with_fresh<T>(&self, root: &Path, ask: impl Fn(&Index) -> Result<T, Error>) -> Result<T, Problem> {
        let first = ask(&*self.finish(root, Chore::CatchUp)?);
        if !matches!(first, Err(Error::Damaged(_))) {
            return first.map_err(wording::index);
        }
        self.service.delete(root)?;
        ask(&*self.finish(root, Chore::CatchUp)?).map_err(wording::index)
    }
}

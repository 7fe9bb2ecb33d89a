//! Serves [`IndexRequest`]s, in the daemon or without one. The index itself is the worker's.

use std::sync::Arc;

use loopbell_api::worker::{PROGRAM, Worker, WorkerError, WorkerRequest};
use loopbell_api::{IndexProgress, IndexReply, IndexRequest, Reply};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, lasting_program, problem, real_folder, resting_folder};
use serde::de::DeserializeOwned;

use crate::engine::Engine;
use crate::wording::shown;

impl Engine {
    pub async fn serve_index(self: &Arc<Self>, request: IndexRequest) -> Result<Reply, Problem> {
        if tokio::task::block_in_place(|| store(&self.setup.folders, &request))? {
            self.load_settings();
        }
        ask_worker(&self.setup.folders, &WorkerRequest::Index(request), drop).await.map(Reply::Index)
    }
}

pub async fn serve_index_alone(folders: &Folders, request: IndexRequest) -> Result<IndexReply, Problem> {
    if !request.only_reads() {
        crate::refuse_agent()?;
    }
    store(folders, &request)?;
    ask_worker(folders, &WorkerRequest::Index(request), drop).await
}

/// Starts the worker if need be. Dropping the future cancels the request.
pub async fn ask_worker<T: DeserializeOwned>(
    folders: &Folders,
    request: &WorkerRequest,
    on_beat: impl FnMut(Option<IndexProgress>),
) -> Result<T, Problem> {
    let worker =
        Worker { address: folders.index_socket(), program: lasting_program(PROGRAM), folder: resting_folder() };
    worker.request(request, on_beat).await.map_err(|error| match error {
        WorkerError::Problem(problem) => problem,
        WorkerError::CannotStart(cause) => problem!(Code::Failed, "index-worker-cannot-start", cause = cause),
        WorkerError::Unresponsive => problem!(Code::Failed, "index-worker-unresponsive"),
        WorkerError::Crashes => problem!(Code::Failed, "index-worker-crashes"),
    })
}

/// Says whether the request was one that changes the settings.
fn store(folders: &Folders, request: &IndexRequest) -> Result<bool, Problem> {
    let (IndexRequest::IndexSwitch { directory, on } | IndexRequest::IndexAllow { directory, on }) = request else {
        return Ok(false);
    };
    let (file, project) = (folders.settings(), real_folder(directory));
    if *on && !(project.is_absolute() && project.is_dir()) {
        return Err(problem!(Code::Usage, "index-no-folder", path = shown(&project)));
    }
    folders.create()?;
    match (request, *on) {
        (IndexRequest::IndexSwitch { .. }, true) => file.store_indexed(true, &project)?,
        (IndexRequest::IndexSwitch { .. }, false) => {
            file.store_allowed(false, &project)?;
            file.store_indexed(false, &project)?;
        }
        (_, true) if !file.in_force().0.index.projects.contains(&project) => {
            return Err(problem!(Code::Refused, "index-off", path = shown(&project)));
        }
        (_, on) => file.store_allowed(on, &project)?,
    }
    Ok(true)
}

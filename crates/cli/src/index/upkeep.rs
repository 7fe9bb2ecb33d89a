//! `loopbell index`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use loopbell_api::worker::{ToolCall, WorkerRequest};
use loopbell_api::{IndexModel, IndexRequest, IndexState};
use loopbell_engine::{ask_worker, serve_index_alone};
use loopbell_model::Problem;
use loopbell_settings::text;
use loopbell_tools::{Status, Tool};
use serde_json::{Value, json};

use super::args::Upkeep;
use super::{Bar, Shell};
use crate::output;

const LONGEST_PAUSE: Duration = Duration::from_millis(250);

pub async fn run(shell: &Shell, command: Option<Upkeep>, dir: Option<PathBuf>) -> Result<(), Problem> {
    if let Some(Upkeep::On | Upkeep::Files { .. } | Upkeep::Rescan | Upkeep::Summaries | Upkeep::Backup { .. }) =
        command
    {
        shell.refuse_home(dir.as_deref())?;
    }
    let directory = shell.project(dir.as_deref());
    let (project, path) = (json!(directory.to_string_lossy()), output::path_line(&directory));
    let chore = |operation: &str| json!({"operation": operation, "project": project});
    let (request, confirmation) = match command.unwrap_or(Upkeep::Status { wait: false }) {
        Upkeep::Status { wait: false } => return shell.print("index_status", json!({"project": project})).await,
        Upkeep::Status { wait: true } => return follow(shell, &project, true).await,
        Upkeep::On => return switch_on(shell, &directory, &project).await,
        Upkeep::List => return shell.print("index_upkeep", chore("projects")).await,
        Upkeep::Rescan => return shell.print("index_upkeep", chore("rescan")).await,
        Upkeep::Summaries => return shell.print("index_upkeep", chore("summaries")).await,
        Upkeep::Backup { to: None } => return shell.print("index_upkeep", chore("backup")).await,
        Upkeep::Files { filter } => {
            let arguments = json!({"operation": "files", "project": project, "filter": filter, "limit": u32::MAX});
            return shell.print("index_upkeep", arguments).await;
        }
        Upkeep::Backup { to } => (IndexRequest::IndexBackup { directory, to }, None),
        Upkeep::Off => (IndexRequest::IndexSwitch { directory, on: false }, Some(text!("index-now-off", path = path))),
        Upkeep::Allow => {
            (IndexRequest::IndexAllow { directory, on: true }, Some(text!("index-now-allowed", path = path)))
        }
        Upkeep::Disallow => {
            (IndexRequest::IndexAllow { directory, on: false }, Some(text!("index-now-disallowed", path = path)))
        }
    };
    let reply = serve_index_alone(&shell.folders, request).await?;
    let tool = Tool::named("index_upkeep")?;
    match confirmation.filter(|_| !shell.json) {
        Some(confirmation) => output::line(&confirmation),
        None => shell.show(tool, json!(reply), &shell.admit(tool, json!({"project": project}))?)?,
    }
    Ok(())
}

async fn switch_on(shell: &Shell, directory: &Path, project: &Value) -> Result<(), Problem> {
    serve_index_alone(&shell.folders, IndexRequest::IndexSwitch { directory: directory.to_owned(), on: true }).await?;
    follow(shell, project, false).await?;
    if !shell.json {
        output::line(&text!("index-now-on"));
    }
    Ok(())
}

/// Prints the status once the files are indexed, and with `models` once their work is done too.
async fn follow(shell: &Shell, project: &Value, models: bool) -> Result<(), Problem> {
    let tool = Tool::named("index_status")?;
    let (call, began, mut bar) = (shell.admit(tool, json!({"project": project}))?, Instant::now(), Bar::default());
    let mut status = loop {
        let status = status(shell, &call).await?;
        match (status.project.state, status.models.iter().find(|model| is_on_its_way(model))) {
            (IndexState::Indexing, _) => bar.show(text!("index-state-indexing"), status.project.progress),
            _ if !models => break status,
            (_, Some(model)) => bar.show(model.name.clone(), model.download),
            (IndexState::Embedding, _) => bar.show(text!("index-state-embedding"), status.project.progress),
            (IndexState::Summarising, _) => bar.show(text!("index-state-summarising"), status.project.progress),
            (IndexState::Unbuilt | IndexState::Ready | IndexState::Failed, None) => break status,
        }
        tokio::time::sleep((began.elapsed() / 8).min(LONGEST_PAUSE)).await;
    };
    drop(bar);
    let of_a_model = status.models.iter().find_map(|model| model.problem.clone()).filter(|_| models);
    match status.project.problem.take().or(of_a_model) {
        Some(problem) => Err(problem),
        None => shell.show(tool, json!(status), &call),
    }
}

/// After a search that had to do without them.
pub async fn mention_unready_models(shell: &Shell, project: &Value) -> Result<(), Problem> {
    let status = status(shell, &shell.admit(Tool::named("index_status")?, json!({"project": project}))?).await?;
    let problems = status.models.iter().filter_map(|model| model.problem.as_ref());
    problems.for_each(|problem| output::aside(&problem.to_string()));
    if status.project.state == IndexState::Embedding || status.models.iter().any(is_on_its_way) {
        output::aside(&text!("index-models-unready"));
    }
    Ok(())
}

fn is_on_its_way(model: &IndexModel) -> bool {
    !model.ready && model.problem.is_none()
}

async fn status(shell: &Shell, call: &ToolCall) -> Result<Status, Problem> {
    ask_worker(&shell.folders, &WorkerRequest::Tool(call.clone()), drop).await
}

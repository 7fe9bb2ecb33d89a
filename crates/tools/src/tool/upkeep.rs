//! `index_status` and `index_upkeep`.

use loopbell_api::worker::ToolCall;
use loopbell_api::{IndexModel, IndexProgress, IndexReply, IndexState, IndexedProject, LeftOutFile};
use loopbell_model::Problem;
use loopbell_settings::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Definition, Reach, ending, limited};
use crate::paths::{for_caller, shown};
use crate::reading::Reading;
use crate::worker::{Chore, Work};

const LISTED_FAILURES: usize = 20;

/// Whether the code index is on and ready, what it holds, which files failed and why, and which other projects may
/// be searched.
#[derive(Deserialize, JsonSchema)]
pub struct StatusArguments {}

#[derive(Serialize, Deserialize)]
pub struct Status {
    #[serde(flatten)]
    pub project: IndexedProject,
    pub languages: Vec<(String, usize)>,
    pub skipped: usize,
    pub failures: Vec<LeftOutFile>,
    pub models: Vec<IndexModel>,
    pub allowlist: Vec<std::path::PathBuf>,
}

impl Definition for StatusArguments {
    const NAME: &'static str = "index_status";
    const REACH: Reach = Reach::Status;
    type Found = Status;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Status, Problem> {
        let reading = Reading::of(call);
        Ok(work.status(&call.root, &|path| reading.allows(path)))
    }

    fn lines(
        Status { project, languages, skipped, failures, models, allowlist }: Status,
        call: &ToolCall,
    ) -> Vec<String> {
        let mut lines = summary(&project);
        let languages: Vec<_> = languages.iter().map(|(language, files)| format!("{language} {files}")).collect();
        lines.extend((!languages.is_empty()).then(|| text!("index-languages", languages = languages.join(", "))));
        lines.extend((skipped > 0).then(|| text!("index-skipped", count = skipped)));
        lines.extend((!failures.is_empty()).then(|| text!("index-failures", count = failures.len())));
        lines.extend(failures.iter().take(LISTED_FAILURES).map(|file| left_out(file, call)));
        lines.extend((failures.len() > LISTED_FAILURES).then(|| "  …".to_owned()));
        lines.extend(models.iter().map(model));
        lines.extend((!allowlist.is_empty()).then(|| text!("index-allowlist")));
        lines.extend(allowlist.iter().map(|folder| format!("  {}", shown(folder))));
        lines.extend((!project.on).then(|| text!("index-off-note")));
        lines
    }
}

/// Look after this project's code index, which keeps itself up to date. projects: list the indexed projects. files:
/// list what is indexed, and what is left out and why. rescan: read every file again. summaries: rebuild the files'
/// summaries. backup: copy the index. Only the user can switch a project on or allow another one.
#[derive(Deserialize, JsonSchema)]
pub struct Arguments {
    operation: Operation,
    /// files: only paths that hold this text.
    #[serde(default)]
    filter: String,
    /// files: how many, 100 by default.
    #[serde(default)]
    limit: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Operation {
    Projects,
    Files,
    Rescan,
    Summaries,
    Backup,
}

impl Definition for Arguments {
    const NAME: &'static str = "index_upkeep";
    const REACH: Reach = Reach::Upkeep;
    type Found = IndexReply;

    fn run(self, call: &ToolCall, work: &Work) -> Result<IndexReply, Problem> {
        let (root, reading) = (&call.root, Reading::of(call));
        let chore = match self.operation {
            Operation::Projects => {
                let mut roots = work.known_roots();
                // Where else the user works is not the agent's business.
                roots.retain(|other| call.home.is_none() || other == root || work.settings.allowed.contains(other));
                return Ok(work.overview(&roots));
            }
            Operation::Files => {
                let limit = limited(self.limit, 100, usize::MAX);
                return work.files(root, &self.filter, limit, &|path| reading.allows(path));
            }
            Operation::Backup => return work.back_up(root, None),
            Operation::Rescan => Chore::Rescan,
            Operation::Summaries => Chore::Summaries,
        };
        work.finish(root, chore)?;
        Ok(work.overview(std::slice::from_ref(root)))
    }

    fn lines(reply: IndexReply, call: &ToolCall) -> Vec<String> {
        match reply {
            IndexReply::IndexStatus { projects, .. } if projects.is_empty() => vec![text!("index-no-projects")],
            IndexReply::IndexStatus { projects, models } => {
                projects.iter().flat_map(summary).chain(models.iter().map(model)).collect()
            }
            IndexReply::IndexFiles { indexed, indexed_total, left_out: others, left_out_total } => {
                let mut lines = vec![text!("index-files", count = indexed_total)];
                lines.extend(indexed.iter().map(|path| format!("  {}", for_caller(call, path))));
                lines.push(text!("index-left-out", count = left_out_total));
                lines.extend(others.iter().map(|file| left_out(file, call)));
                lines.extend(ending(false, indexed.len() < indexed_total || others.len() < left_out_total));
                lines
            }
            IndexReply::IndexBackup { path } => vec![text!("index-backed-up", path = shown(&path))],
        }
    }
}

fn summary(project: &IndexedProject) -> Vec<String> {
    let state = match project.state {
        IndexState::Unbuilt => text!("index-state-unbuilt"),
        IndexState::Indexing => text!("index-state-indexing"),
        IndexState::Embedding => text!("index-state-embedding"),
        IndexState::Summarising => text!("index-state-summarising"),
        IndexState::Ready => text!("index-state-ready"),
        IndexState::Failed => text!("index-state-failed"),
    };
    let mut facts = vec![if project.on { text!("index-is-on") } else { text!("index-is-off") }];
    facts.push(state + &share(project.progress));
    if project.bytes > 0 {
        let mib = format!("{:.1}", project.bytes as f64 / f64::from(1 << 20));
        facts.push(text!("index-size", files = project.files, chunks = project.chunks, mib = mib));
    }
    facts.extend(project.allowed.then(|| text!("index-is-allowed")));
    let problem = project.problem.iter().map(|problem| format!("  {problem}"));
    std::iter::once(format!("{}: {}", shown(&project.directory), facts.join(", "))).chain(problem).collect()
}

fn share(progress: Option<IndexProgress>) -> String {
    let percent = progress.and_then(|IndexProgress { done, total }| (done * 100).checked_div(total));
    percent.map(|percent| format!(" {percent}%")).unwrap_or_default()
}

fn model(model: &IndexModel) -> String {
    let state = match (&model.problem, model.download) {
        (Some(problem), _) => problem.to_string(),
        (None, Some(_)) => text!("index-model-downloading") + &share(model.download),
        (None, None) if model.ready => text!("index-state-ready"),
        (None, None) => text!("index-model-loading"),
    };
    text!("index-model", name = model.name.as_str(), state = state)
}

fn left_out(file: &LeftOutFile, call: &ToolCall) -> String {
    format!("  {}: {}", loopbell_model::one_line(&for_caller(call, &file.path), 400), file.reason)
}

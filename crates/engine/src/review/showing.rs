//! Asks and changes as windows and commands show them.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use loopbell_api::{Reply, Update, View};
use loopbell_core::Refusal;
use loopbell_model::*;
use loopbell_opencode::predict;
use loopbell_settings::Opens;
use tokio::task::block_in_place;

use super::UnderReview;
use crate::engine::{Engine, Topic, Waiting};
use crate::wording;

impl Engine {
    /// The ask that an id stands for; `None` if it may be a change's.
    pub(super) fn review_named(&self, id: &str) -> Result<Option<Arc<UnderReview>>, Problem> {
        let found = self.lock().core.find_ask(id);
        match found {
            Err(Refusal::Settled(_)) if !loopbell_opencode::is_ask_id(id) => Ok(None),
            found => self.under_review(&found.map_err(wording::refusal)?.id).map(Some),
        }
    }

    /// An ask or a change, with the folder that its paths are shown from.
    pub async fn detail(self: &Arc<Self>, id: String) -> Result<(Detail, PathBuf), Problem> {
        let Some(review) = self.review_named(&id)? else {
            return self.change_detail(id).await.map(|(files, directory)| (Detail::Edit { files }, directory));
        };
        Ok(match &review.body {
            AskBody::Plain(detail) => (detail.clone(), PathBuf::new()),
            AskBody::Edit { proposals, project, .. } => (
                Detail::Edit { files: block_in_place(|| loopbell_review::preview(proposals, project)) },
                project.clone(),
            ),
        })
    }

    pub async fn patch(self: &Arc<Self>, id: String) -> Result<Reply, Problem> {
        let (detail, directory) = self.detail(id).await?;
        Ok(Reply::Text { text: block_in_place(|| as_text(detail, directory)) })
    }

    pub fn cautions(&self, ask: &AskId) -> Result<Reply, Problem> {
        let review = self.review_named(ask.as_ref())?;
        let Some(AskBody::Edit { proposals, project, .. }) = review.as_ref().map(|review| &review.body) else {
            return Ok(Reply::Cautions { files: Vec::new() });
        };
        let caution = |file: &Proposal| Caution {
            path: file.path.clone(),
            warnings: loopbell_review::warnings(file, project),
            is_inexact: matches!(file.after, Proposed::Unsure(_)),
        };
        Ok(Reply::Cautions { files: block_in_place(|| proposals.iter().map(caution).collect()) })
    }

    pub fn upcoming(&self, prefix: &AskId) -> Result<Reply, Problem> {
        let ask = self.lock().core.find_ask(prefix.as_ref()).map_err(wording::refusal)?;
        let (review, project) = (self.under_review(&ask.id)?, ask.directory.unwrap_or_default());
        let inner = self.lock();
        let held =
            inner.core.calls_behind(&ask.id).into_iter().filter_map(|ticket| match inner.waiting.get(&ticket)? {
                Waiting::Tool(held) => held.edit.clone(),
                Waiting::Request(_) => None,
            });
        let calls: Vec<_> = held.collect();
        drop(inner);
        let show = |files: Vec<Proposal>| UpcomingEdit {
            seal: loopbell_review::seal(&files),
            files: loopbell_review::preview(&files, &project),
        };
        let foresee = || predict::upcoming(review.proposals(), calls.iter().map(Arc::as_ref)).map(show).collect();
        Ok(Reply::Upcoming { edits: block_in_place(foresee) })
    }

    /// Opens each edit as it arrives, where the settings say so.
    pub(super) async fn reveal_asks(self: &Arc<Self>) {
        let mut state = self.state.subscribe();
        while state.changed().await.is_ok() {
            // Publishing takes the engine's lock and then this one, so they are never held the other way round.
            let state = Arc::clone(&state.borrow_and_update());
            let opens = self.lock().settings.review.open;
            for ask in state.asks.iter().filter(|_| opens != Opens::Nothing && state.paused_until.is_none()) {
                let Ok(review) = self.under_review(&ask.id) else { continue };
                if review.was_revealed.swap(true, Ordering::Relaxed) {
                    continue;
                }
                if opens == Opens::Window {
                    let _ = self.updates.send(Update::Reveal { view: View::Review { ask: Some(ask.id.clone()) } });
                } else if !review.proposals().is_empty() {
                    self.set_problem(Topic::Tool, self.open_tool(ask.id.to_string()).await.err());
                }
            }
        }
    }
}

fn as_text(detail: Detail, directory: PathBuf) -> String {
    let lines = match detail {
        Detail::Edit { files } => return loopbell_review::unified(&files, &directory),
        Detail::Command { command, directory } => {
            directory.map(|folder| format!("# {folder}")).into_iter().chain([command]).collect()
        }
        Detail::Other { permission, patterns } => {
            patterns.iter().map(|pattern| format!("{permission}: {pattern}")).collect()
        }
        Detail::Question { questions } => {
            let lines = questions.into_iter().flat_map(|question| {
                question
                    .plan
                    .into_iter()
                    .chain([question.text])
                    .chain(question.options.into_iter().map(|option| format!("  - {}", option.label)))
            });
            lines.collect::<Vec<_>>()
        }
    };
    lines.join("\n") + "\n"
}

//! One handler for each request of the API.

use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::{Reply, Request, Update};
use loopbell_core::{Input, Refusal};
use loopbell_model::*;
use loopbell_opencode::now;

use loopbell_settings::problem;

use crate::engine::Engine;
use crate::wording;

impl Engine {
    pub async fn serve(self: &Arc<Self>, request: Request) -> Result<Reply, Problem> {
        match request {
            Request::State => return Ok(Reply::State { state: self.publish() }),
            Request::Detail { id } => return Ok(Reply::Detail { detail: self.detail(id).await?.0 }),
            Request::Patch { id } => {
                let (detail, directory) = self.detail(id).await?;
                return Ok(Reply::Text { text: tokio::task::block_in_place(|| as_text(detail, directory)) });
            }
            Request::Answer { ask, answer } => return self.request(|ticket| Input::Chose(ticket, ask, answer)).await,
            Request::Journal(request) => return self.serve_journal(request).await,
            Request::Prompt(request) => return self.serve_prompt(request).await,
            Request::Setup(request) => return self.serve_setup(request).await,
            Request::Upcoming { .. }
            | Request::Try { .. }
            | Request::Distrust { .. }
            | Request::OpenTool { .. }
            | Request::Grants
            | Request::Revoke { .. } => return Err(wording::refusal(Refusal::NeedsBridge)),
            Request::Dismiss { alert } => {
                let alert = self.lock().core.find_alert(alert.as_ref()).map_err(wording::refusal)?;
                self.step(Input::Dismissed(alert));
            }
            Request::PingTray => self.require_tray()?,
            Request::Show { view } => {
                self.require_tray()?;
                let _ = self.updates.send(Update::Show { view });
            }
            Request::ReportDesktop { checks } => {
                self.lock().desktop.iter_mut().for_each(|known| known.clone_from(&checks))
            }
            Request::Pause { seconds } => self.step(Input::Paused(now() + Millis::from(seconds) * 1000)),
            Request::GoTo { session } => self.go_to(session).await?,
            Request::Logs { filter, lines, cursor } => return self.logs(filter, lines, cursor).await,
            Request::Stop => self.stop.notify_one(),
        }
        Ok(Reply::Done)
    }

    pub fn require_tray(&self) -> Result<(), Problem> {
        self.lock().desktop.as_ref().map(drop).ok_or_else(|| problem!(Code::NotRunning, "tray-not-running"))
    }

    /// An ask or a change, with the folder that its paths are shown from.
    async fn detail(&self, id: String) -> Result<(Detail, PathBuf), Problem> {
        let ask = match self.lock().core.find_ask(&id) {
            Err(Refusal::Settled(_)) if !loopbell_opencode::is_ask_id(&id) => None,
            found => Some(found.map_err(wording::refusal)?),
        };
        let Some(ask) = ask else {
            let change = self.journal.run(move |journal| {
                let id = journal.find(&id)?;
                Ok((Detail::Edit { files: journal.diff(&id)? }, journal.directory_of(&id)?))
            });
            return change.await;
        };
        let body = self.lock().bodies.get(&ask.id).cloned().ok_or_else(|| wording::refusal(Refusal::NeedsBridge))?;
        let detail = match &*body {
            AskBody::Plain(detail) => detail.clone(),
            AskBody::Edit { proposals, .. } => {
                Detail::Edit { files: tokio::task::block_in_place(|| loopbell_review::preview(proposals)) }
            }
        };
        Ok((detail, ask.directory.unwrap_or_default()))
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
                [question.text]
                    .into_iter()
                    .chain(question.options.into_iter().map(|option| format!("  - {}", option.label)))
            });
            lines.collect::<Vec<_>>()
        }
    };
    lines.join("\n") + "\n"
}

//! One handler for each request of the API.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{BridgeState, Reply, Request, RollbackScope, Update};
use loopbell_core::{Input, Refusal};
use loopbell_model::*;
use loopbell_opencode::now;
use loopbell_review::{Error, Journal};
use loopbell_settings::problem;

use crate::engine::Engine;
use crate::{doctor, wording};

/// How long a switch of "Ask before edits" waits for idle projects to come back from their reload.
const RELOAD_LIMIT: Duration = Duration::from_secs(15);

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
            Request::Changes { directory, session, limit } => {
                let session = session.map(|session| self.lock().core.root_of(session).0);
                let changes =
                    self.journal.run(move |journal| journal.changes(directory.as_deref(), session.as_deref(), limit));
                return Ok(Reply::Changes { changes: changes.await? });
            }
            Request::Rollback { scope } => return self.rewrite(move |journal| roll_back(journal, scope)).await,
            Request::Redo => return self.rewrite(|journal| journal.redo(now())).await,
            Request::Resolve { directory, session, new } => {
                let target = self.lock().core.resolve(directory.as_deref(), session.as_ref(), new);
                return Ok(Reply::Target { target: target.map_err(wording::refusal)? });
            }
            Request::Prompt { target, text, quote } => return self.prompt(target, text, quote).await,
            Request::LastMessage { session } => {
                return Ok(Reply::Text {
                    text: self.lock().core.last_message(&session).unwrap_or_default().to_owned(),
                });
            }
            Request::SetupStatus | Request::InstallBridge | Request::RemoveBridge => {
                let reply = self.setup.serve(&request, self.publish().bridge == BridgeState::Connected).await;
                self.bridge_files_changed();
                return reply;
            }
            Request::Doctor => {
                let live = doctor::Live { state: self.publish(), desktop: self.lock().desktop.clone() };
                return Ok(Reply::Checks { checks: doctor::examine(&self.setup, Some(live)).await });
            }
            Request::Dismiss { alert } => {
                let alert = self.lock().core.find_alert(alert.as_ref()).map_err(wording::refusal)?;
                self.step(Input::Dismissed(alert));
            }
            Request::Abort { session } => {
                let owner = self.lock().core.route(&session).map_err(wording::refusal)?;
                self.remote(&owner)?.act(Action::Abort { session }).await.map_err(wording::call)?;
            }
            Request::AskFirst { .. } | Request::Mute { .. } | Request::Switch { .. } => {
                self.setup.store(&request)?;
                self.load_settings();
                if matches!(request, Request::AskFirst { .. }) {
                    let _ = tokio::time::timeout(RELOAD_LIMIT, self.until(|core| !core.is_reloading())).await;
                }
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

    async fn rewrite(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Journal) -> Result<Vec<PathBuf>, Error> + Send + 'static,
    ) -> Result<Reply, Problem> {
        let paths = self.journal.run(job).await?;
        self.files_changed(paths.clone()).await;
        Ok(Reply::Files { paths })
    }
}

fn roll_back(journal: &mut Journal, scope: RollbackScope) -> Result<Vec<PathBuf>, Error> {
    let ids = match scope {
        RollbackScope::Changes { ids } => ids.iter().map(|id| journal.find(id.as_ref())).collect::<Result<_, _>>()?,
        RollbackScope::Turn { session } => journal.of_session(session.as_ref(), true)?,
        RollbackScope::Session { session } => journal.of_session(session.as_ref(), false)?,
    };
    journal.rollback(&ids, now())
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

//! One handler for each request of the API.

use std::sync::Arc;

use loopbell_api::{Reply, Request, Update};
use loopbell_core::Input;
use loopbell_model::*;
use loopbell_opencode::now;

use loopbell_settings::problem;

use crate::engine::Engine;
use crate::wording;

impl Engine {
    pub async fn serve(self: &Arc<Self>, request: Request) -> Result<Reply, Problem> {
        match request {
            Request::State => return Ok(Reply::State { state: self.publish() }),
            Request::Detail { id } => {
                return self.detail(id).await.map(|(detail, directory)| Reply::Detail { detail, directory });
            }
            Request::Patch { id } => return self.patch(id).await,
            Request::Cautions { ask } => return self.cautions(&ask),
            Request::Insights { id, callers } => return self.insights(id, callers).await,
            Request::Upcoming { ask } => return self.upcoming(&ask),
            Request::OpenTool { id } => return self.open_tool(id).await,
            Request::Try { ask, on } => {
                self.until(|core| !core.awaits_bridge(now(), &ask)).await;
                let time = on.then(|| Millis::from(self.lock().settings.review.try_secs.get()) * 1000);
                return self.request(|ticket| Input::Try(ticket, ask, time)).await;
            }
            Request::Distrust { session } => self.step(Input::Distrust(session)),
            Request::Grants => return self.list_grants().await,
            Request::Revoke { grant } => return self.revoke(&grant).await,
            Request::Answer { ask, answer } => {
                if matches!(answer, Answer::Part { .. }) {
                    self.until(|core| !core.awaits_bridge(now(), &ask)).await;
                }
                return self.request(|ticket| Input::Chose(ticket, ask, answer)).await;
            }
            Request::Chat(request) => return self.serve_chat(request).await,
            Request::Journal(request) => return self.serve_journal(request).await,
            Request::Prompt(request) => return self.serve_prompt(request).await,
            Request::Manage(request) => return self.serve_manage(request).await,
            Request::Setup(request) => return self.serve_setup(request).await,
            Request::Index(request) => return self.serve_index(request).await,
            Request::Dismiss { alert } => {
                let alert = self.lock().core.find_alert(alert.as_ref()).map_err(wording::refusal)?;
                self.step(Input::Dismissed(alert));
            }
            // It gets here only if there is no host to wait for.
            Request::OwnPart { .. } => {}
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
}

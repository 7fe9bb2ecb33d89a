//! Serves each request on the machine that it is for.

use std::sync::Arc;

use loopbell_api::*;
use loopbell_model::*;
use loopbell_remote::link::CallError;
use loopbell_remote::lists::spans_hosts;
use loopbell_remote::{Route, launch};
use loopbell_settings::problem;
use tokio::time::timeout;

use super::lists::LONGEST_WAIT;
use super::{Entry, wording};
use crate::engine::Engine;

const MOST_PROMPTS: usize = 100;

impl Engine {
    /// A request for a host has had its labels taken off.
    pub async fn dispatch(self: &Arc<Self>, route: Route, request: Request) -> Result<Served, Problem> {
        self.keep_to_one_machine(&route, &request)?;
        let reply = match route {
            Route::Host(host) => self.serve_for(&host, request).await,
            Route::Mixed => Err(problem!(Code::Usage, "host-mixed")),
            Route::Here if self.hosts.all.lock().entries.is_empty() => self.serve(request).await,
            Route::Here if spans_hosts(&request) => return self.list_everywhere(request).await,
            Route::Here => self.serve_unlabelled(request).await,
        };
        reply.map(Served::from)
    }

    /// Each machine knows only the ids that it has had, and the active session may have changed since.
    fn keep_to_one_machine(&self, route: &Route, request: &Request) -> Result<(), Problem> {
        let id = match request {
            Request::Prompt(PromptRequest::Prompt(prompt)) => &prompt.id,
            Request::Chat(ChatRequest::RunShell { id, .. }) => id,
            _ => return Ok(()),
        };
        let all = &mut *self.hosts.all.lock();
        match (all.host_of_prompt(id), route) {
            (Some(first), Route::Host(host)) if first.eq_ignore_ascii_case(host) => {}
            (Some(first), _) => return Err(problem!(Code::Refused, "host-sent-there", name = first)),
            (None, Route::Host(host)) if all.entry(host)?.live().is_some() => {
                all.prompts.push_front((id.clone(), host.clone()));
                all.prompts.truncate(MOST_PROMPTS);
            }
            (None, _) => {}
        }
        Ok(())
    }

    /// For another machine's daemon.
    pub async fn serve_link(self: &Arc<Self>, request: Request) -> Result<Reply, Problem> {
        let (acts, resumes) =
            (!request.only_reads(), matches!(request, Request::Prompt(PromptRequest::ResumeCommand { .. })));
        let reply = self.serve(request).await;
        if acts {
            // The state then arrives before the reply, as fresh as a local command would find it.
            self.publish();
        }
        match (reply, std::env::var("SHELL")) {
            // A command that is no login has neither the user's PATH nor their provider keys.
            (Ok(Reply::Text { text }), Ok(shell)) if resumes => {
                Ok(Reply::Text { text: shell_words::join([&shell, "-ilc", &text]) })
            }
            (reply, _) => reply,
        }
    }

    async fn serve_unlabelled(self: &Arc<Self>, request: Request) -> Result<Reply, Problem> {
        let host = match &request {
            Request::State => return Ok(Reply::State { state: self.publish_all() }),
            Request::Prompt(PromptRequest::Resolve { directory: None, session: None, new }) => {
                return self.resolve_anywhere(*new).await;
            }
            Request::OwnPart { list } => return self.own_part(list).await,
            Request::Journal(JournalRequest::Redo { rollback: None, resolutions }) if resolutions.is_empty() => {
                self.hosts.all.lock().last_rollback.clone()
            }
            Request::Prompt(PromptRequest::AwaitAnswer { id }) => self.hosts.all.lock().host_of_prompt(id),
            _ => None,
        };
        if let Some(host) = host {
            return self.forward(&host, request).await;
        }
        let reply = self.serve(request).await?;
        if has_rolled_back(&reply) {
            self.note_rollback(None);
        }
        Ok(reply)
    }

    async fn serve_for(self: &Arc<Self>, host: &str, request: Request) -> Result<Reply, Problem> {
        let (name, kind, is_up) = {
            let all = &mut *self.hosts.all.lock();
            all.entry(host).map(|entry| (entry.name.clone(), entry.kind, entry.live().is_some()))?
        };
        match request {
            Request::OpenTool { .. } => Err(problem!(Code::Refused, "host-no-tool", name = name)),
            Request::Manage(_) => Err(problem!(Code::Refused, "host-no-manage", name = name)),
            // A selection may be anything, so it leaves this machine only with a prompt.
            Request::Prompt(PromptRequest::Locate { text, .. }) => {
                self.serve(Request::Prompt(PromptRequest::Locate { directory: None, text })).await
            }
            Request::Dismiss { alert } if !is_up => {
                let id = AlertId(format!("{name}:{alert}"));
                let withdrawal = self.change_host(host, |entry| entry.mirror.dismiss(&id))?;
                let _ = self.updates.send(withdrawal.ok_or_else(|| problem!(Code::Settled, "alert-over", id = id.0))?);
                Ok(Reply::Done)
            }
            // The host selects the pane, but it may raise no window here.
            Request::GoTo { ref session } if self.require_tray().is_ok() => {
                let _ = self
                    .updates
                    .send(Update::Show { view: View::Session { id: SessionId(format!("{name}:{session}")) } });
                let engine = Arc::clone(self);
                tokio::spawn(async move { engine.forward(&name, request).await });
                Ok(Reply::Done)
            }
            Request::Prompt(PromptRequest::ResumeCommand { .. }) => {
                let Reply::Text { text } = self.forward(host, request).await? else {
                    return Err(wording::call(host, CallError::Unreadable));
                };
                let by_hand =
                    || problem!(Code::Refused, "host-resume-there", name = host, command = one_line(&text, 400));
                Ok(Reply::Text { text: launch::in_terminal(&name, kind, &text).ok_or_else(by_hand)? })
            }
            Request::Prompt(PromptRequest::Prompt(ref prompt)) => {
                let text = prompt.text.clone();
                let reply = self.forward(host, request).await?;
                self.remember_prompt(&text);
                Ok(reply)
            }
            request => self.forward(&name, request).await,
        }
    }

    async fn forward(&self, host: &str, request: Request) -> Result<Reply, Problem> {
        let live = self.hosts.all.lock().entry(host)?.live();
        let live = live.ok_or_else(|| problem!(Code::Failed, "host-not-connected", name = host))?;
        let rolls_back = matches!(
            request,
            Request::Journal(JournalRequest::Rollback { .. } | JournalRequest::Redo { .. })
                | Request::Chat(ChatRequest::GoBack { .. })
        );
        let acts = !request.only_reads();
        let answer = live.link.request(request).await;
        if acts {
            live.forget_late_parts();
        }
        // A rollback that has begun is finished there, whatever becomes of the link.
        if rolls_back && answer.as_ref().map_or_else(|error| *error == CallError::Lost, has_rolled_back) {
            self.note_rollback(Some(host));
        }
        answer.map_err(|error| match error {
            CallError::Lost if acts => problem!(Code::Failed, "host-lost-acting", name = host),
            error => wording::call(host, error),
        })
    }

    fn note_rollback(&self, host: Option<&str>) {
        self.hosts.all.lock().last_rollback = host.map(str::to_owned);
        self.hosts.unsaved.send_replace(());
    }

    /// It asks a host only if this machine has no project at all, and then does not wait long.
    async fn resolve_anywhere(self: &Arc<Self>, new: bool) -> Result<Reply, Problem> {
        let state = self.publish_all();
        if let Some(host) = unreachable_target(&state) {
            return Err(problem!(Code::Refused, "host-has-active", name = host));
        }
        let directory = match &state.target {
            Some(Target::Session { id }) => {
                state.sessions.iter().find(|session| session.id == *id).and_then(|session| session.directory.clone())
            }
            Some(Target::NewSession { directory }) => Some(directory.clone()),
            _ => None,
        };
        let target =
            if new { directory.map(|directory| Target::NewSession { directory }) } else { state.target.clone() };
        if let Some(target) = target.filter(|_| state.target != self.state.borrow().target) {
            return Ok(Reply::Prompt(PromptReply::Target { target }));
        }
        let request = Request::Prompt(PromptRequest::Resolve { directory: None, session: None, new });
        let here = self.serve(request.clone()).await;
        let is_prompt = |entry: &&Entry| entry.live().is_some_and(|live| !live.is_slow());
        let host = self.hosts.all.lock().entries.iter().find(is_prompt).map(|entry| entry.name.clone());
        match host {
            Some(host) if here.is_err() => {
                timeout(LONGEST_WAIT, self.forward(&host, request)).await.ok().and_then(Result::ok).map_or(here, Ok)
            }
            _ => here,
        }
    }
}

/// The host that the active session is on, if its link is down.
fn unreachable_target(state: &State) -> Option<&str> {
    let name = match state.target.as_ref()? {
        Target::Session { id } => id.0.as_str(),
        Target::QuickSession { directory } | Target::NewSession { directory } | Target::NewWorktree { directory } => {
            directory.to_str()?
        }
    };
    let (label, _) = split_label(name)?;
    let is_down = |host: &Host| matches!(host.link, HostLink::Connecting | HostLink::Disconnected);
    state.hosts.iter().any(|host| host.name == label && is_down(host)).then_some(label)
}

fn has_rolled_back(reply: &Reply) -> bool {
    matches!(
        reply,
        Reply::Journal(JournalReply::Rewritten { .. }) | Reply::Chat(ChatReply::WentBack { rollback: Some(_), .. })
    )
}

//! opencode 2.

use std::path::PathBuf;

use loopbell_model::*;
use serde_json::{Value, json};

use super::ask::Permission;
use super::{ToolCall, Translator, call_id, form, id, items, start_of_prompt, text, texts};
use crate::transport::{CallError, Transport, error_message};
use crate::{BridgeFault, Report};

pub const EVENTS: &[&str] = &[
    "location.shutdown",
    "plugin.updated",
    "session.created",
    "session.renamed",
    "session.moved",
    "session.deleted",
    "session.execution.started",
    "session.execution.succeeded",
    "session.execution.failed",
    "session.execution.interrupted",
    "session.inbox.enqueued",
    "session.inbox.delivered",
    "session.inbox.cancelled",
    "session.retry.scheduled",
    "session.usage.updated",
    "session.step.started",
    "session.step.ended",
    "session.step.failed",
    "shell.created",
    "shell.exited",
    "shell.deleted",
    "session.text.ended",
    "session.tool.input.started",
    "session.tool.called",
    "session.tool.success",
    "session.tool.failed",
    "permission.asked",
    "permission.replied",
    "form.created",
    "form.replied",
    "form.cancelled",
];

pub const OUTPUT_POLL: std::time::Duration = std::time::Duration::from_secs(1);

pub struct Shell {
    session: SessionId,
    output: PathBuf,
    printed: u64,
}

impl Translator {
    pub(super) async fn resync_v2(&mut self) -> Option<()> {
        let active = self.transport.get("/api/session/active").await.ok()?;
        for session in active["data"].as_object()?.keys().filter_map(|key| id::<SessionId>(&key.as_str().into())) {
            self.start(session.clone()).await;
            for ask in items(&self.open_asks(&format!("/api/session/{session}/permission")).await["data"]) {
                self.on_permission_v2(ask.clone()).await;
            }
            for form in items(&self.open_asks(&format!("/api/session/{session}/form")).await["data"]) {
                self.on_form(form).await;
            }
        }
        for location in items(&self.transport.get("/api/debug/location").await.unwrap_or_default()) {
            self.on_plugins_loaded(&location["directory"]).await;
            let shells = self.list(&format!("/api/shell?{}", at_location(&text(&location["directory"])))).await;
            for shell in shells.iter().filter(|shell| shell["status"] == "running") {
                self.on_shell(shell).await;
            }
        }
        Some(())
    }

    pub(super) async fn recap_v2(&mut self, session: &SessionId) -> Option<Outcome> {
        let info = fetch_session(&self.transport, session).await.unwrap_or_default();
        if info["time"]["busy"].as_f64() > info["time"]["idle"].as_f64() && self.is_active(session).await {
            return None;
        }
        let messages = self.list(&format!("/api/session/{session}/message?limit=3")).await;
        let last = messages.iter().find(|message| message["type"] == "assistant").unwrap_or(&Value::Null);
        let texts = items(&last["content"]).iter().filter(|part| part["type"] == "text");
        texts.for_each(|part| self.say(session.clone(), &part["text"]));
        Some(match info["outcome"].as_str() {
            Some("succeeded") => Outcome::Finished,
            Some("failed") => Outcome::Failed { reason: error_message(&last["error"]).unwrap_or_default() },
            _ => Outcome::Stopped,
        })
    }

    async fn is_active(&self, session: &SessionId) -> bool {
        self.transport.get("/api/session/active").await.is_ok_and(|active| !active["data"][&session.0].is_null())
    }

    async fn on_shell(&mut self, shell: &Value) -> Option<()> {
        let (job, session): (String, SessionId) = (id(&shell["id"])?, id(&shell["metadata"]["sessionID"])?);
        self.introduce(&session).await;
        self.shells
            .insert(job.clone(), Shell { session: session.clone(), output: text(&shell["file"]).into(), printed: 0 });
        self.emit(Event::JobStarted { session, job });
        Some(())
    }

    pub(super) async fn poll_shells(&mut self) {
        for (job, shell) in &mut self.shells {
            let printed = match (shell.output.metadata(), self.sessions.get(&shell.session)) {
                (Ok(file), _) => file.len(),
                // The server is on another machine.
                (_, Some(SessionInfo { directory: Some(directory), .. })) => {
                    let path = format!("/api/shell/{job}/output?limit=1&{}", at_location(&directory.to_string_lossy()));
                    self.transport.get(&path).await.unwrap_or_default()["data"]["size"].as_u64().unwrap_or(0)
                }
                _ => continue,
            };
            if std::mem::replace(&mut shell.printed, printed) != printed {
                self.reporter.event(Event::Progressed { session: shell.session.clone() });
            }
        }
    }

    async fn list(&self, path: &str) -> Vec<Value> {
        items(&self.transport.get(path).await.unwrap_or_default()["data"]).to_vec()
    }

    pub(super) async fn translate_v2(&mut self, mut event: Value) -> Option<()> {
        let mut data = event.get_mut("data")?.take();
        let session = id::<SessionId>(&data["sessionID"]);
        let call = session.as_ref().zip(data["id"].as_str()).map(|(session, call)| call_id(session, call));
        let directory = &event["location"]["directory"];
        match event["type"].as_str()? {
            "plugin.updated" => self.on_plugins_loaded(directory).await?,
            "location.shutdown" => {
                let directory = self.directories.take(&PathBuf::from(directory.as_str()?))?;
                self.emit(Event::Closed { directory });
            }
            "session.created" => {
                if let Some(parent) = id(&data["parentID"]) {
                    self.introduce(&parent).await;
                }
                self.describe(session, &data);
            }
            "session.renamed" | "session.moved" => {
                self.sessions.remove(session.as_ref()?);
                self.introduce(&session?).await;
            }
            "session.deleted" => self.delete(session?),
            "session.execution.started" => self.start(session?).await,
            "session.execution.succeeded" => self.end(session?, Outcome::Finished),
            "session.execution.failed" => {
                self.end(session?, Outcome::Failed { reason: error_message(&data["error"]).unwrap_or_default() });
            }
            "session.execution.interrupted" => self.end(session?, Outcome::Stopped),
            "session.inbox.enqueued" => {
                // `run` sends an empty list of files and no list of agents.
                let prompt = &data["item"]["payload"];
                if data["item"]["type"] == "user" {
                    self.inbox.insert(text(&data["inboxID"]), (session.clone()?, start_of_prompt(&prompt["text"])));
                }
                if prompt["files"] == json!([]) && prompt["agents"].is_null() {
                    self.introduce(session.as_ref()?).await;
                    self.emit(Event::Unattended { session: session? });
                }
            }
            "session.inbox.delivered" => {
                let (session, text) = self.inbox.remove(data["inboxID"].as_str()?)?;
                self.emit(Event::Prompted { session, text });
            }
            "session.inbox.cancelled" => drop(self.inbox.remove(data["inboxID"].as_str()?)),
            "session.retry.scheduled" => self.retry(session?, &data["attempt"], &data["error"]),
            "session.usage.updated" => self.report_use(session?, &data),
            "session.step.started" => {
                self.start_step(session.clone()?, &data["snapshot"]);
                self.report_use(session?, &data);
            }
            "session.step.ended" | "session.step.failed" => {
                let (session, names) = (session?, texts(&data["files"]));
                self.end_step(session.clone(), &data["snapshot"]);
                let top = Some(&session).filter(|_| !names.is_empty()).and_then(|session| self.checkout(session));
                let paths = top.iter().flat_map(|top| names.iter().map(|name| top.join(name))).collect();
                self.emit(Event::StepChanged { session, paths });
            }
            "shell.created" => self.on_shell(&data["info"]).await?,
            "shell.exited" | "shell.deleted" => {
                let (job, shell) = self.shells.remove_entry(data["id"].as_str()?)?;
                self.emit(Event::JobEnded { session: shell.session, job });
            }
            "session.text.ended" => self.say(session?, &data["text"]),
            "session.tool.input.started" => {
                let known =
                    ToolCall { session: session?, tool: text(&data["name"]), input: Value::Null, edit_ask: None };
                self.calls.insert(call?, known);
            }
            "session.tool.called" => {
                let tool = self.calls.get(call.as_ref()?)?.tool.clone();
                self.start_call(session?, call?, tool, data["input"].take());
            }
            "session.tool.success" => self.end_call(session?, call?, true),
            "session.tool.failed" => self.end_call(session?, call?, false),
            "permission.asked" => self.on_permission_v2(data).await?,
            "permission.replied" => self.settle(&data["requestID"], data["reply"] != "reject")?,
            "form.created" => self.on_form(&data["form"]).await?,
            "form.replied" => self.settle(&data["id"], true)?,
            "form.cancelled" => self.settle(&data["id"], false)?,
            _ => {}
        }
        Some(())
    }

    /// A directory's plugins load when it is opened, and again when one changes.
    async fn on_plugins_loaded(&mut self, directory: &Value) -> Option<()> {
        let directory = directory.as_str()?;
        if self.directories.insert(directory.into()) {
            self.emit(Event::Opened { directory: directory.into() });
        }
        let plugins = self.list(&format!("/api/plugin?{}", at_location(directory))).await;
        let ours =
            plugins.iter().find(|plugin| text(&plugin["source"]["path"]).ends_with(crate::install::SERVER_PLUGIN))?;
        if ours["state"]["status"] == "failed" {
            let reason = one_line(&text(&ours["state"]["error"]), 400);
            self.reporter.report(Report::Bridge(BridgeFault::NotLoaded { reason }));
        }
        Some(())
    }

    async fn on_permission_v2(&mut self, mut ask: Value) -> Option<()> {
        let permission = Permission {
            id: id(&ask["id"])?,
            session: id(&ask["sessionID"])?,
            name: text(&ask["action"]),
            patterns: texts(&ask["resources"]),
            always: texts(&ask["save"]),
            call: ask["source"]["id"].as_str().map(str::to_owned),
            message: id(&ask["source"]["messageID"]),
            metadata: ask["metadata"].take(),
        };
        self.ask_permission(permission).await;
        Some(())
    }

    async fn on_form(&mut self, form: &Value) -> Option<()> {
        self.ask_question(id(&form["id"])?, id(&form["sessionID"])?, form::questions(form)).await;
        Some(())
    }
}

pub fn at_location(directory: &str) -> String {
    form_urlencoded::Serializer::new(String::new()).append_pair("location[directory]", directory).finish()
}

pub async fn fetch_session(transport: &Transport, session: &SessionId) -> Option<Value> {
    transport.get(&format!("/api/session/{session}")).await.ok()?.get_mut("data").map(Value::take)
}

pub async fn fetch_call(
    transport: &Transport,
    session: &SessionId,
    message: &str,
    call: &str,
) -> Result<Option<(String, Value)>, CallError> {
    let message = transport.get(&format!("/api/session/{session}/message/{message}")).await?;
    let part = items(&message["data"]["content"])
        .iter()
        .find(|part| part["id"] == call && part["state"]["status"] == "running");
    Ok(part.map(|part| (text(&part["name"]), part["state"]["input"].clone())))
}

pub async fn act(transport: &Transport, action: Action) -> Result<(), CallError> {
    let (path, body) = match action {
        Action::Reply { session, ask, decision } => {
            let body = match decision {
                Decision::Once => json!({ "decision": "once" }),
                Decision::Always => json!({ "decision": "always" }),
                Decision::Reject { message } => json!({ "decision": "reject", "message": message }),
            };
            (format!("/api/session/{session}/permission/{ask}/reply"), body)
        }
        Action::Respond { session, ask, answers: None, message } => {
            let message = form_urlencoded::Serializer::new(String::new()).append_pair("message", &message).finish();
            return transport.delete(&format!("/api/session/{session}/form/{ask}?{message}")).await.map(drop);
        }
        Action::Respond { session, ask, answers: Some(answers), .. } => {
            let forms = transport.get(&format!("/api/session/{session}/form")).await?;
            let form = items(&forms["data"]).iter().find(|form| form["id"] == ask.0).ok_or(CallError::NotFound)?;
            (format!("/api/session/{session}/form/{ask}/reply"), json!({ "answer": form::answer(form, answers) }))
        }
        Action::Note { session, text } => {
            // Any message would make an undo that is pending permanent.
            if fetch_session(transport, &session).await.is_none_or(|info| info["revert"].is_object()) {
                return Err(CallError::NotFound);
            }
            (
                format!("/api/session/{session}/synthetic"),
                json!({ "text": text, "description": "loopbell", "resume": false }),
            )
        }
        Action::Abort { session } => (format!("/api/session/{session}/interrupt"), json!({})),
        // It drops the asks of an ended turn by itself, and its rules change with no reload.
        Action::Discard { .. }
        | Action::Reload
        | Action::Describe { .. }
        | Action::Recap { .. }
        | Action::Show { .. } => {
            return Ok(());
        }
    };
    transport.post(&path, body).await.map(drop)
}

//! opencode 2.

use std::path::PathBuf;

use loopbell_model::*;
use serde_json::{Value, json};

use super::ask::Permission;
use super::{ToolCall, Translator, call_id, id, items, session_info, text, texts};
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

impl Translator {
    pub(super) async fn resync_v2(&mut self) -> Option<()> {
        let active = self.transport.get("/api/session/active").await.ok()?;
        for session in active["data"].as_object()?.keys().filter_map(|key| id::<SessionId>(&key.as_str().into())) {
            self.start(session.clone()).await;
            for ask in self.list(&format!("/api/session/{session}/permission")).await {
                self.on_permission_v2(ask).await;
            }
            for form in self.list(&format!("/api/session/{session}/form")).await {
                self.on_form(&form).await;
            }
        }
        for location in items(&self.transport.get("/api/debug/location").await.ok()?) {
            self.on_plugins_loaded(&location["directory"]).await;
        }
        Some(())
    }

    async fn list(&self, path: &str) -> Vec<Value> {
        items(&self.transport.get(path).await.unwrap_or_default()["data"]).to_vec()
    }

    pub(super) async fn translate_v2(&mut self, mut event: Value) -> Option<()> {
        let mut data = event.get_mut("data")?.take();
        let session = id::<SessionId>(&data["sessionID"]);
        let directory = &event["location"]["directory"];
        match event["type"].as_str()? {
            "plugin.updated" => self.on_plugins_loaded(directory).await?,
            "location.shutdown" => {
                let directory = self.directories.take(&PathBuf::from(directory.as_str()?))?;
                self.emit(Event::Closed { directory });
            }
            "session.created" => {
                let info = session_info(session?, &data, &data["location"]["directory"]);
                if let Some(parent) = &info.parent {
                    self.introduce(parent).await;
                }
                self.describe(info);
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
            "session.text.ended" => self.emit(Event::Said { session: session?, text: text(&data["text"]) }),
            "session.tool.input.started" => {
                let call =
                    ToolCall { session: session?, tool: text(&data["name"]), input: Value::Null, edit_ask: None };
                self.calls.insert(call_id(&data["id"])?, call);
            }
            "session.tool.called" => {
                let call = self.calls.get_mut(&call_id(&data["id"])?)?;
                call.input = data["input"].take();
            }
            "session.tool.success" | "session.tool.failed" => self.end_call(call_id(&data["id"])?),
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
        let query =
            form_urlencoded::Serializer::new(String::new()).append_pair("location[directory]", directory).finish();
        let plugins = self.list(&format!("/api/plugin?{query}")).await;
        let ours =
            plugins.iter().find(|plugin| text(&plugin["source"]["path"]).ends_with(crate::install::SERVER_PLUGIN))?;
        if ours["state"]["status"] == "failed" {
            let reason = one_line(&text(&ours["state"]["error"]), 400);
            self.reporter.report(Report::Bridge(BridgeFault::LoadFailed { reason }));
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
            call: call_id(&ask["source"]["id"]),
            message: id(&ask["source"]["messageID"]),
            metadata: ask["metadata"].take(),
        };
        self.ask_permission(permission).await;
        Some(())
    }

    async fn on_form(&mut self, form: &Value) -> Option<()> {
        let questions = items(&form["fields"]).iter().map(|field| Question {
            text: text(if field["description"].is_string() { &field["description"] } else { &field["title"] }),
            options: items(&field["options"]).iter().map(|option| QuestionOption { label: text(&option["label"]), description: text(&option["description"]) }).collect(), header: text(&field["title"]), multiple: field["type"] == "multiselect", custom: field["custom"] == true,
        });
        self.ask_question(id(&form["id"])?, id(&form["sessionID"])?, questions.collect()).await;
        Some(())
    }
}

pub async fn fetch_session(transport: &Transport, session: &SessionId) -> Option<SessionInfo> {
    let info = &transport.get(&format!("/api/session/{session}")).await.ok()?["data"];
    Some(session_info(id(&info["id"])?, info, &info["location"]["directory"]))
}

pub async fn fetch_call(
    transport: &Transport,
    session: &SessionId,
    message: &str,
    call: &CallId,
) -> Option<(String, Value)> {
    let message = transport.get(&format!("/api/session/{session}/message/{message}")).await.ok()?;
    let part = items(&message["data"]["content"]).iter().find(|part| part["id"] == call.0)?;
    Some((text(&part["name"]), part["state"]["input"].clone()))
}

/// Gives the new session's id, or null.
pub async fn act(transport: &Transport, action: Action) -> Result<Value, CallError> {
    let (path, body) = match action {
        Action::Create { directory } => {
            let body = json!({ "location": { "directory": directory.to_string_lossy() } });
            return Ok(transport.post("/api/session", body).await?["data"]["id"].clone());
        }
        Action::Reply { session, ask, decision } => {
            let body = match decision {
                Decision::Once => json!({ "decision": "once" }),
                Decision::Always => json!({ "decision": "always" }),
                Decision::Reject { message } => json!({ "decision": "reject", "message": message }),
            };
            (format!("/api/session/{session}/permission/{ask}/reply"), body)
        }
        Action::Prompt { session, text } => (format!("/api/session/{session}/prompt"), json!({ "text": text })),
        Action::Abort { session } => (format!("/api/session/{session}/interrupt"), json!({})),
        // It drops the asks of an ended turn by itself, and its rules change with no reload.
        Action::Discard { .. } | Action::Reload | Action::Describe { .. } | Action::Show { .. } => {
            return Ok(Value::Null);
        }
    };
    transport.post(&path, body).await.map(|_| Value::Null)
}

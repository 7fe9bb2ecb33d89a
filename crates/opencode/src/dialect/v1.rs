//! opencode 1.

use loopbell_model::*;
use serde_json::{Value, json};

use super::ask::Permission;
use super::{Translator, call_id, id, items, start_of_prompt, text, texts};
use crate::transport::{CallError, Transport, error_message};

pub const EVENTS: &[&str] = &[
    "session.created",
    "session.updated",
    "session.deleted",
    "session.status",
    "session.error",
    "todo.updated",
    "message.updated",
    "message.part.updated",
    "permission.asked",
    "permission.replied",
    "question.asked",
    "question.replied",
    "question.rejected",
];

#[derive(Default)]
pub struct Turn {
    /// The latest assistant message. Ids sort by time.
    message: String,
    /// What it would mean if the session went idle now.
    outcome: Option<Outcome>,
    /// A reject also rejects the step's other asks, with no message, and that stops the loop. This restarts it.
    pub go_on_with: Option<String>,
}

impl Translator {
    pub(super) async fn resync_v1(&mut self) -> Option<()> {
        // Asks are read first: one whose session is idle afterwards was left behind by an abort.
        let permissions = self.open_asks("/permission").await;
        let questions = self.open_asks("/question").await;
        let statuses = self.transport.get("/session/status").await.ok()?;
        for (session, status) in statuses.as_object()? {
            if let Some(session) = id(&session.as_str().into()) {
                self.on_status(session, status).await;
            }
        }
        for (asks, kind) in [(&permissions, AskKind::Other), (&questions, AskKind::Question)] {
            for ask in items(asks) {
                if !id(&ask["sessionID"]).is_some_and(|session| self.turns.contains_key(&session)) {
                    let _ = act(&self.transport, Action::Discard { ask: id(&ask["id"])?, kind }).await;
                } else if kind == AskKind::Question {
                    self.on_question(ask).await;
                } else {
                    self.on_permission(ask.clone()).await;
                }
            }
        }
        Some(())
    }

    pub(super) async fn recap_v1(&mut self, session: &SessionId) -> Option<Outcome> {
        if self.turns.contains_key(session) {
            return None;
        }
        let latest = latest_message(&self.transport, session).await.unwrap_or_default();
        let texts = items(&latest["parts"]).iter().filter(|part| part["type"] == "text");
        texts.for_each(|part| self.say(session.clone(), &part["text"]));
        Some(outcome_of(&latest["info"]).unwrap_or(Outcome::Stopped))
    }

    pub(super) async fn translate_v1(&mut self, mut event: Value) -> Option<()> {
        let data = event.get_mut("properties")?.take();
        let kind = event["type"].as_str()?;
        if kind.ends_with(".asked") {
            // The user may yet stop the turn at this ask.
            self.turns.entry(id(&data["sessionID"])?).and_modify(|turn| turn.go_on_with = None);
        }
        match kind {
            "session.created" | "session.updated" => {
                if let Some(parent) = id(&data["info"]["parentID"]) {
                    self.introduce(&parent).await;
                }
                self.describe(id(&data["info"]["id"]), &data["info"]);
            }
            "session.deleted" => self.delete(id(&data["info"]["id"])?),
            "session.status" => self.on_status(id(&data["sessionID"])?, &data["status"]).await,
            "session.error" => self.on_error(id(&data["sessionID"])?, &data["error"]).await,
            "todo.updated" => self.plan(id(&data["sessionID"])?, &data["todos"]),
            "message.updated" => self.on_message(&data["info"])?,
            "message.part.updated" => self.on_part(&data["part"])?,
            "permission.asked" => self.on_permission(data).await?,
            "permission.replied" => {
                let ask = id(&data["requestID"]);
                // "Always" on an edit lifts plan mode and deny rules too.
                if data["reply"] == "always" && self.calls.values().any(|call| call.edit_ask == ask) {
                    self.emit(Event::RulesLoosened);
                }
                self.settle(&data["requestID"], data["reply"] != "reject")?;
            }
            "question.asked" => self.on_question(&data).await?,
            "question.replied" => self.settle(&data["requestID"], true)?,
            "question.rejected" => self.settle(&data["requestID"], false)?,
            _ => {}
        }
        Some(())
    }

    async fn on_status(&mut self, session: SessionId, status: &Value) {
        if status["type"] == "idle" {
            return self.on_idle(session).await;
        }
        if !self.turns.contains_key(&session) {
            self.turns.insert(session.clone(), Turn::default());
            self.start(session.clone()).await;
        }
        if status["type"] == "retry" {
            self.retry(session, &status["attempt"], status);
        }
    }

    async fn on_idle(&mut self, session: SessionId) {
        let Some(turn) = self.turns.remove(&session) else { return };
        // A subagent that stops hands back to its parent, which goes on by itself.
        let is_root = self.introduce(&session).await.is_some_and(|info| info.parent.is_none());
        if let Some(text) = turn.go_on_with.filter(|_| is_root && turn.outcome.is_none())
            && tell(&self.transport, &session, text, true).await.is_ok()
        {
            return;
        }
        self.end(session, turn.outcome.unwrap_or(Outcome::Stopped));
    }

    async fn on_error(&mut self, session: SessionId, error: &Value) {
        match self.turns.get_mut(&session) {
            Some(turn) => turn.outcome = Some(failure(error)),
            None => {
                self.introduce(&session).await;
                self.end(session, failure(error));
            }
        }
    }

    fn on_message(&mut self, info: &Value) -> Option<()> {
        let message = info["id"].as_str().filter(|_| info["role"] == "assistant")?;
        let turn = self.turns.get_mut(&id(&info["sessionID"])?).filter(|turn| *turn.message <= *message)?;
        if turn.message != message {
            // The loop went on, as it does after compacting a context that overflowed.
            *turn = Turn { message: message.to_owned(), ..Turn::default() };
        }
        if turn.outcome.is_none() || info["error"].is_object() {
            turn.outcome = outcome_of(info);
        }
        Some(())
    }

    fn on_part(&mut self, part: &Value) -> Option<()> {
        let session = id(&part["sessionID"])?;
        match (part["type"].as_str()?, part["state"]["status"].as_str()) {
            ("text", _) if part["time"]["end"].is_number() => self.say(session, &part["text"]),
            // Only a prompt's text has no times. A synthetic part is an attached file, or a note.
            ("text", _) if part["time"].is_null() && part["synthetic"] != true => {
                self.emit(Event::Prompted { session, text: start_of_prompt(&part["text"]) });
            }
            ("step-start", _) => self.start_step(session, &part["snapshot"]),
            ("step-finish", _) => self.end_step(session, &part["snapshot"]),
            ("tool", Some("running")) => {
                let call = call_id(&session, part["callID"].as_str()?);
                if self.calls.contains_key(&call) {
                    self.emit(Event::Progressed { session });
                } else {
                    self.start_call(session, call, text(&part["tool"]), part["state"]["input"].clone());
                }
            }
            ("tool", Some(status @ ("completed" | "error"))) => {
                self.end_call(session.clone(), call_id(&session, part["callID"].as_str()?), status == "completed");
            }
            ("patch", _) => {
                self.emit(Event::StepChanged {
                    session,
                    paths: texts(&part["files"]).into_iter().map(Into::into).collect(),
                });
            }
            _ => {}
        }
        Some(())
    }

    async fn on_permission(&mut self, mut ask: Value) -> Option<()> {
        let permission = Permission {
            id: id(&ask["id"])?,
            session: id(&ask["sessionID"])?,
            name: text(&ask["permission"]),
            patterns: texts(&ask["patterns"]),
            always: texts(&ask["always"]),
            call: ask["tool"]["callID"].as_str().map(str::to_owned),
            message: id(&ask["tool"]["messageID"]),
            metadata: ask["metadata"].take(),
        };
        self.ask_permission(permission).await;
        Some(())
    }

    async fn on_question(&mut self, ask: &Value) -> Option<()> {
        let questions = items(&ask["questions"]).iter().map(|question| Question {
            text: text(&question["question"]),
            options: items(&question["options"])
                .iter()
                .map(|option| QuestionOption {
                    label: text(&option["label"]),
                    description: text(&option["description"]),
                })
                .collect(),
            header: text(&question["header"]),
            multiple: question["multiple"] == true,
            custom: question["custom"] != false,
            plan: None,
        });
        self.ask_question(id(&ask["id"])?, id(&ask["sessionID"])?, questions.collect()).await;
        Some(())
    }
}

/// How a turn ends if this assistant message is its last.
fn outcome_of(message: &Value) -> Option<Outcome> {
    if message["error"].is_object() {
        return Some(failure(&message["error"]));
    }
    message["finish"].as_str().filter(|finish| *finish != "tool-calls").map(|_| Outcome::Finished)
}

fn failure(error: &Value) -> Outcome {
    if error["name"] == "MessageAbortedError" {
        return Outcome::Stopped;
    }
    Outcome::Failed { reason: error_message(error).unwrap_or_default() }
}

pub async fn fetch_session(transport: &Transport, session: &SessionId) -> Option<Value> {
    transport.get(&format!("/session/{session}")).await.ok()
}

/// Null for a session that has none.
pub async fn latest_message(transport: &Transport, session: &SessionId) -> Result<Value, CallError> {
    let mut messages = transport.get(&format!("/session/{session}/message?limit=1")).await?;
    Ok(messages.get_mut(0).map(Value::take).unwrap_or_default())
}

pub async fn fetch_call(
    transport: &Transport,
    session: &SessionId,
    message: &str,
    call: &str,
) -> Result<Option<(String, Value)>, CallError> {
    let message = transport.get(&format!("/session/{session}/message/{message}")).await?;
    let part =
        items(&message["parts"]).iter().find(|part| part["callID"] == call && part["state"]["status"] == "running");
    Ok(part.map(|part| (text(&part["tool"]), part["state"]["input"].clone())))
}

pub async fn act(transport: &Transport, action: Action) -> Result<(), CallError> {
    let (path, body) = match action {
        Action::Reply { ask, decision, .. } => {
            let body = match decision {
                Decision::Once => json!({ "reply": "once" }),
                Decision::Always => json!({ "reply": "always" }),
                Decision::Reject { message } => json!({ "reply": "reject", "message": message }),
            };
            (format!("/permission/{ask}/reply"), body)
        }
        Action::Discard { ask, kind: AskKind::Question } | Action::Respond { ask, answers: None, .. } => {
            (format!("/question/{ask}/reject"), json!({}))
        }
        Action::Discard { ask, .. } => (format!("/permission/{ask}/reply"), json!({ "reply": "reject" })),
        Action::Respond { ask, answers: Some(answers), .. } => {
            (format!("/question/{ask}/reply"), json!({ "answers": answers }))
        }
        Action::Note { session, text } => return tell(transport, &session, text, false).await,
        Action::Abort { session } => (format!("/session/{session}/abort"), json!({})),
        Action::Reload | Action::Describe { .. } | Action::Recap { .. } | Action::Show { .. } => return Ok(()),
    };
    transport.post(&path, body).await.map(drop)
}

/// Text for the model alone, which the terminal does not show as a prompt.
async fn tell(transport: &Transport, session: &SessionId, text: String, go_on: bool) -> Result<(), CallError> {
    let info = super::plan::session(transport, session).await?;
    // Any message would make an undo that is pending permanent.
    if info["revert"].is_object() {
        return Err(CallError::NotFound);
    }
    let mut body = prompt(&info, text);
    (body["parts"][0]["synthetic"], body["noReply"]) = (true.into(), (!go_on).into());
    transport.post(&format!("/session/{session}/prompt_async"), body).await.map(drop)
}

/// Repeats the session's agent, model and variant. Without them, a plan session would turn into a build session.
pub fn prompt(session: &Value, text: String) -> Value {
    let mut body = json!({ "parts": [{ "type": "text", "text": text }] });
    let model = &session["model"];
    if session["agent"].is_string() {
        body["agent"] = session["agent"].clone();
    }
    if model.is_object() {
        body["model"] = json!({ "providerID": model["providerID"], "modelID": model["id"] });
    }
    if model["variant"].is_string() {
        body["variant"] = model["variant"].clone();
    }
    body
}

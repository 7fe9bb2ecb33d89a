//! Turns a permission or a question into an ask with all that a reviewer needs.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use loopbell_model::*;
use serde_json::Value;

use super::{ToolCall, Translator, call_id, plan, v1, v2};
use crate::{Dialect, Report, now, predict};

const SUMMARY: usize = 200;
const FETCH_PAUSES: [Millis; 6] = [5, 20, 50, 100, 200, 0];

pub struct Permission {
    pub id: AskId,
    pub session: SessionId,
    pub name: String,
    pub patterns: Vec<String>,
    pub always: Vec<String>,
    pub metadata: Value,
    /// As the provider named it.
    pub call: Option<String>,
    pub message: Option<String>,
}

impl Translator {
    pub(super) async fn ask_permission(&mut self, ask: Permission) {
        let directory = self.introduce(&ask.session).await.and_then(|info| info.directory).unwrap_or_default();
        let call = self.call_behind(&ask).await;
        let call_id = ask.call.as_ref().map(|call| call_id(&ask.session, call));
        let input = |name| call.as_ref().and_then(|call| call.input[name].as_str()).map(str::to_owned);
        let asked_at = time_in_id(&ask.id, now());
        // opencode 2 saves an "Always" for the repository. opencode 1 settles only the asks of the same session with it.
        let project = self.projects.get(&ask.session).filter(|_| self.dialect == Dialect::V2);
        let scope = Some(Box::new(Scope {
            permission: ask.name.clone(),
            patterns: ask.patterns.clone(),
            within: project.unwrap_or(&ask.session.0).clone(),
            is_saved: self.dialect == Dialect::V2,
        }));
        let mut paths = Vec::new();
        let mut runs_in_project = false;
        let (kind, summary, body) = match ask.name.as_str() {
            "edit" => {
                let (dialect, metadata, folder) = (self.dialect, ask.metadata, directory.clone());
                let preview = tokio::task::spawn_blocking(move || {
                    let call = call.as_ref().map(|call| (call.tool.as_str(), &call.input));
                    let proposals = predict::proposals(dialect, call, &metadata, &folder);
                    let saved_since = proposals.iter().map(|file| &file.path).find(|path| saved_after(path, asked_at));
                    (saved_since.cloned(), proposals)
                });
                let (saved_since, proposals) = preview.await.unwrap_or_default();
                paths.extend(proposals.iter().map(|file| file.path.clone()));
                if let Some(call) = call_id.as_ref().and_then(|call| self.calls.get_mut(call)) {
                    call.edit_ask = Some(ask.id.clone());
                }
                if proposals.is_empty() {
                    let summary = ask.patterns.join(", ");
                    (
                        AskKind::Edit,
                        summary,
                        AskBody::Plain(Detail::Other { permission: ask.name, patterns: ask.patterns }),
                    )
                } else {
                    (
                        AskKind::Edit,
                        file_list(&paths, &directory),
                        AskBody::Edit { proposals, saved_since, project: directory },
                    )
                }
            }
            "bash" | "shell" => {
                // The patterns are the command cut into parts, which loses pipes and redirections.
                let command = ask.metadata["command"].as_str().map(str::to_owned).or_else(|| input("command"));
                match command {
                    Some(command) => {
                        runs_in_project =
                            call.is_some() && input("workdir").is_none_or(|folder| directory.join(folder) == directory);
                        let detail = Detail::Command { command: command.clone(), directory: input("workdir") };
                        (AskKind::Command, command, AskBody::Plain(detail))
                    }
                    None => other(ask.name, ask.patterns),
                }
            }
            _ => other(ask.name, ask.patterns),
        };
        let (whole, summary) = (summary.clone(), one_line(&summary, SUMMARY));
        let verbatim = runs_in_project && summary == whole;
        let (id, session, call, always) = (ask.id, Some(ask.session), call_id, ask.always);
        let (seal, is_plain) = (None, false);
        self.raise(
            RaisedAsk { id, session, call, kind, summary, always, verbatim, paths, seal, is_plain, scope, asked_at },
            body,
        );
    }

    pub(super) async fn ask_question(&mut self, id: AskId, session: SessionId, mut questions: Vec<Question>) {
        let directory = self.introduce(&session).await.and_then(|info| info.directory);
        if let (Dialect::V1, Some(directory), [question]) = (self.dialect, directory, &mut questions[..]) {
            let asked = question.clone();
            question.plan =
                tokio::task::spawn_blocking(move || plan::named_in(&asked, &directory)).await.ok().flatten();
        }
        let summary = one_line(questions.first().map_or("", |question| &question.text), SUMMARY);
        let (session, kind, asked_at) = (Some(session), AskKind::Question, time_in_id(&id, now()));
        let ask = RaisedAsk {
            id,
            session,
            call: None,
            kind,
            summary,
            always: Vec::new(),
            verbatim: false,
            paths: Vec::new(),
            seal: None,
            is_plain: false,
            scope: None,
            asked_at,
        };
        self.raise(ask, AskBody::Plain(Detail::Question { questions }));
    }

    fn raise(&self, ask: RaisedAsk, body: AskBody) {
        self.reporter.report(Report::Asked(self.reporter.owner.clone(), ask, body));
    }

    /// A call that began before this connection did is read from its message.
    async fn call_behind(&mut self, ask: &Permission) -> Option<ToolCall> {
        let theirs = ask.call.as_deref()?;
        let id = &call_id(&ask.session, theirs);
        if self.calls.get(id).is_none_or(|call| call.input.is_null()) {
            let message = ask.message.as_deref()?;
            let (tool, input) = self.fetch_call(&ask.session, message, theirs).await?;
            self.start_call(ask.session.clone(), id.clone(), tool, input);
        }
        self.calls.get(id).cloned()
    }

    /// opencode 1 can ask before it has stored the call's input.
    async fn fetch_call(&self, session: &SessionId, message: &str, call: &str) -> Option<(String, Value)> {
        for pause in FETCH_PAUSES {
            let found = match self.dialect {
                Dialect::V1 => v1::fetch_call(&self.transport, session, message, call).await,
                Dialect::V2 => v2::fetch_call(&self.transport, session, message, call).await,
            };
            match found.ok()? {
                Some(found) => return Some(found),
                None => tokio::time::sleep(Duration::from_millis(pause)).await,
            }
        }
        None
    }
}

fn other(permission: String, patterns: Vec<String>) -> (AskKind, String, AskBody) {
    let summary = format!("{permission}: {}", patterns.join(", "));
    (AskKind::Other, summary, AskBody::Plain(Detail::Other { permission, patterns }))
}

fn file_list(paths: &[PathBuf], directory: &Path) -> String {
    let names = paths.iter().map(|path| path.strip_prefix(directory).unwrap_or(path).to_string_lossy());
    names.collect::<Vec<_>>().join(", ")
}

fn saved_after(path: &Path, asked_at: Millis) -> bool {
    let asked = SystemTime::UNIX_EPOCH + Duration::from_millis(asked_at + 1);
    // A time in the future comes from another machine's clock, and says nothing.
    let saved = std::fs::metadata(path).and_then(|file| file.modified());
    saved.is_ok_and(|saved| asked < saved && saved <= SystemTime::now())
}

/// An ask has no time field, but its id starts with the low 36 bits of the time, in hexadecimal.
pub fn time_in_id(id: &AskId, now: Millis) -> Millis {
    const SPAN: Millis = 1 << 36;
    const BELIEVABLE_AGE: Millis = 60 * 24 * 3_600_000;
    let stamp = id.0.get(4..13).and_then(|digits| Millis::from_str_radix(digits, 16).ok());
    let age = stamp.map(|stamp| now.wrapping_sub(stamp) % SPAN).filter(|age| *age < BELIEVABLE_AGE);
    now.saturating_sub(age.unwrap_or(0))
}

//! What tool calls say about a session's progress.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use loopbell_model::*;
use serde_json::Value;

use super::{ToolCall, Translator, items};
use crate::transport::error_message;
use crate::{Dialect, predict};

const TARGET: usize = 120;

impl Translator {
    pub(super) fn start_call(&mut self, session: SessionId, call: CallId, tool: String, input: Value) {
        let (permission, activity) = activity(self.dialect, &tool, &input, self.directory(&session));
        if activity.kind == ActivityKind::Command {
            self.steps.entry(session.clone()).or_default().ran_shell = true;
        }
        if tool == "todowrite" {
            self.plan(session.clone(), &input["todos"]);
        }
        let fingerprint = fingerprint(&tool, &input);
        self.emit(Event::CallStarted {
            session: session.clone(),
            call: call.clone(),
            permission,
            activity,
            fingerprint,
        });
        self.calls.insert(call, ToolCall { session, tool, input, edit_ask: None });
    }

    pub(super) fn end_call(&mut self, session: SessionId, call: CallId, succeeded: bool) {
        let known = self.calls.remove(&call).filter(|_| succeeded);
        let edited = known
            .map(|known| predict::touched_paths(self.dialect, &known.tool, &known.input, self.directory(&session)));
        self.emit(Event::CallEnded { session, call, edited: edited.unwrap_or_default() });
    }

    pub(super) fn plan(&self, session: SessionId, todos: &Value) {
        let with = |status: &'static str| items(todos).iter().filter(move |item| item["status"] == status);
        let current = with("in_progress").find_map(|item| item["content"].as_str()).map(|item| one_line(item, TARGET));
        let todo =
            Todo { done: with("completed").count(), total: items(todos).len() - with("cancelled").count(), current };
        self.emit(Event::Planned { session, todo });
    }

    pub(super) fn retry(&self, session: SessionId, attempt: &Value, error: &Value) {
        let retry = Retry { attempt: attempt.as_u64().unwrap_or(1), reason: error_message(error).unwrap_or_default() };
        self.emit(Event::Retrying { session, retry });
    }

    fn directory(&self, session: &SessionId) -> &Path {
        self.sessions.get(session).and_then(|info| info.directory.as_deref()).unwrap_or(Path::new(""))
    }
}

/// The tool's name in opencode's permission rules, and what it does.
pub fn activity(dialect: Dialect, tool: &str, input: &Value, directory: &Path) -> (String, Activity) {
    let short = |path: &Path| path.strip_prefix(directory).unwrap_or(path).display().to_string();
    let first = |keys: &[&str]| keys.iter().find_map(|key| input[key].as_str()).unwrap_or_default().to_owned();
    let (permission, kind, target) = match tool {
        _ if predict::is_edit_tool(tool) => {
            let paths = predict::touched_paths(dialect, tool, input, directory);
            ("edit", ActivityKind::Edit, paths.iter().map(|path| short(path)).collect::<Vec<_>>().join(", "))
        }
        "read" => (tool, ActivityKind::Read, short(first(&["filePath", "path"]).as_ref())),
        "bash" | "shell" => ("bash", ActivityKind::Command, first(&["command"])),
        "grep" | "glob" => (tool, ActivityKind::Search, first(&["pattern"])),
        "webfetch" | "websearch" => (tool, ActivityKind::Web, first(&["url", "query"])),
        "task" | "subagent" => ("task", ActivityKind::Subagent, first(&["description"])),
        _ => (tool, ActivityKind::Other, tool.to_owned()),
    };
    (permission.to_owned(), Activity { kind, target: one_line(&target, TARGET) })
}

/// A model words the description anew each time that it repeats a call, so that is left out.
fn fingerprint(tool: &str, input: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    tool.hash(&mut hasher);
    let mut arguments: Vec<_> =
        input.as_object().into_iter().flatten().filter(|(name, _)| *name != "description").collect();
    arguments.sort_by_key(|(name, _)| *name);
    arguments.hash(&mut hasher);
    hasher.finish()
}

//! Prints replies. Titles, commands and files come from models, so no control character reaches the terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use loopbell_api::{BridgeState, Reply, State};
use loopbell_model::*;
use loopbell_settings::text;
use serde::Serialize;
use serde_json::json;

pub fn line(text: &str) {
    // A closed pipe is the reader's choice.
    let _ = writeln!(io::stdout(), "{}", visible(text));
}

/// A remark beside the output.
pub fn aside(text: &str) {
    let _ = writeln!(io::stderr(), "loopbell: {}", visible(text));
}

pub fn problem(problem: &Problem, json: bool) {
    if json {
        let _ = json_line(&json!({ "error": problem }));
    }
    let hint = problem.hint.iter().map(|hint| format!("\n{hint}")).collect::<String>();
    aside(&format!("{}{hint}", problem.message));
}

pub fn json_line(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

pub fn json(reply: &Reply) {
    let _ = match reply {
        Reply::State { state } => json_line(state),
        Reply::Detail { detail, .. } => json_line(detail),
        reply => {
            let mut fields = json!(reply);
            fields.as_object_mut().map(|fields| fields.remove("type"));
            json_line(&fields)
        }
    };
}

pub fn readable(reply: &Reply, confirmation: Option<String>) {
    let lines = match reply {
        Reply::Text { text } => return patch(text),
        Reply::State { state } => status(state),
        _ => confirmation.into_iter().collect(),
    };
    line(&lines.join("\n"));
}

/// Exact when piped, so that it can be kept in a file or go back into a command.
pub fn document(text: &str) {
    if io::stdout().is_terminal() {
        line(text.trim_end());
    } else {
        let _ = io::stdout().write_all(text.as_bytes());
    }
}

/// Exact when piped, so that other tools can read it.
pub fn patch(text: &str) {
    let mut out = io::stdout().lock();
    if !out.is_terminal() {
        let _ = out.write_all(text.as_bytes());
        return;
    }
    let coloured = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && cfg!(unix);
    for row in text.lines() {
        let colour =
            [("@@", 36), ("+", 32), ("-", 31)].into_iter().find(|(start, _)| coloured && row.starts_with(start));
        let _ = match colour {
            Some((_, colour)) => writeln!(out, "\x1b[{colour}m{}\x1b[0m", visible(row)),
            None => writeln!(out, "{}", visible(row)),
        };
    }
}

pub fn path_line(path: &Path) -> String {
    path.display().to_string().replace('\n', "<U+000A>")
}

pub fn listed(path: &Path) -> String {
    format!("  {}", path_line(path))
}

fn status(state: &State) -> Vec<String> {
    let mut lines = Vec::new();
    let projects = state.projects.iter().map(|project| {
        (
            Some(&project.directory),
            format!("{}  {}  {}", project.name, state_word(project.state), path_line(&project.directory)),
        )
    });
    for (directory, heading) in projects.chain([(None, text!("cli-unknown-project"))]) {
        let roots =
            state.sessions.iter().filter(|session| session.parent.is_none() && session.directory.as_ref() == directory);
        let sessions = roots.map(|session| {
            let step = session.progress.activity.as_ref().map(|activity| &activity.target);
            let retry = session.progress.retry.as_ref().map(|retry| &retry.reason);
            let reason = session
                .reason
                .as_ref()
                .or(retry)
                .or(step)
                .iter()
                .map(|reason| format!(": {reason}"))
                .collect::<String>();
            format!("  {:<8} {}  {}{reason}", state_word(session.state), session.id, session.title)
        });
        let asks = state.asks.iter().filter(|ask| ask.directory.as_ref() == directory).map(|ask| {
            let word = if ask.unconfirmed { text!("cli-may-ask") } else { text!("cli-asks") };
            format!("  {word:<8} {}  {}", ask.id, ask.summary)
        });
        let rows: Vec<_> = sessions.chain(asks).collect();
        if directory.is_some() || !rows.is_empty() {
            lines.push(heading);
            lines.extend(rows);
        }
    }
    if lines.is_empty() {
        lines.push(text!("cli-nothing-running"));
    }
    if state.bridge == BridgeState::Absent {
        lines.push(text!("cli-bridge-absent"));
    }
    lines.extend(state.hosts.iter().map(crate::hosts::described));
    lines.extend(state.paused_until.map(|_| text!("cli-paused")));
    lines.extend(state.problems.iter().map(Problem::to_string));
    lines
}

pub fn state_word(state: SessionState) -> String {
    match state {
        SessionState::Working => text!("cli-state-working"),
        SessionState::Retrying => text!("cli-state-retrying"),
        SessionState::Stalled => text!("cli-state-stalled"),
        SessionState::Waiting => text!("cli-state-waiting"),
        SessionState::Failed => text!("cli-state-failed"),
        SessionState::Done => text!("cli-state-done"),
        SessionState::Idle => text!("cli-state-idle"),
        SessionState::Disconnected => text!("host-state-disconnected"),
    }
}

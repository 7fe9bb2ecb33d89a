//! The state in a few words, for a status bar.

use loopbell_api::{Reply, Request, State};
use loopbell_model::SessionState;
use loopbell_settings::{Folders, text};
use serde_json::json;

use crate::{daemon, output};

/// Never fails, since a bar would show the error for as long as loopbell is off.
pub async fn print(folders: &Folders, waybar: bool) {
    let (line, class, tooltip) = match daemon::request(folders, Request::State).await {
        Ok(Reply::State { state }) => summary(&state),
        _ => (text!("cli-line-off"), "off".into(), text!("daemon-not-running")),
    };
    if waybar {
        // Waybar reads a tooltip as Pango markup.
        let tooltip = tooltip.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = output::json_line(&json!({ "text": line, "class": class, "alt": class, "tooltip": tooltip }));
    } else {
        output::line(&line);
    }
}

/// The line holds only counts. tmux would run `#(…)` in a title or a folder's name.
fn summary(state: &State) -> (String, serde_json::Value, String) {
    use SessionState::*;
    let roots =
        |wanted| state.sessions.iter().filter(|session| session.parent.is_none() && session.state == wanted).count();
    let others = [Failed, Stalled, Retrying, Working, Done].map(|state| (state, roots(state)));
    let counts = [(Waiting, state.asks.len())].into_iter().chain(others).filter(|(_, count)| *count > 0);
    let class = counts.clone().next().map_or(Idle, |(state, _)| state);
    let words = counts.map(|(state, count)| text!("cli-line-state", count = count, state = output::state_word(state)));
    let words: Vec<_> = words.chain(state.paused_until.map(|_| text!("cli-line-paused"))).collect();
    let line = if words.is_empty() { output::state_word(Idle) } else { words.join(", ") };
    let projects =
        state.projects.iter().map(|project| format!("{}: {}", project.name, output::state_word(project.state)));
    (line, json!(class), loopbell_model::visible(&projects.collect::<Vec<_>>().join("\n")))
}

//! The words that the menu and the notifications share. All that comes from a model or a path is cut to one line.

use std::path::Path;

use loopbell_api::State;
use loopbell_model::{Activity, ActivityKind, Ask, AskKind, Millis, one_line, split_label};
use loopbell_remote::border::folder_name;
use loopbell_settings::text;

pub const PRODUCT: &str = "loopbell";

/// The project's name, else its folder's, each with its host. The log cannot always tell the folder.
pub fn project_name(state: &State, directory: Option<&Path>) -> String {
    let Some(directory) = directory else { return text!("tray-unknown-project") };
    let name = match state.projects.iter().find(|project| project.directory == directory) {
        Some(project) => project.name.clone(),
        None => folder_name(directory),
    };
    one_line(&name, 40 + split_label(&name).map_or(0, |(host, _)| host.len()))
}

/// What is asked, as in "Run cargo test".
pub fn request(ask: &Ask, limit: usize) -> String {
    let key = match ask.kind {
        AskKind::Edit => "tray-ask-edit",
        AskKind::Command => "tray-ask-command",
        AskKind::Question => "tray-ask-question",
        AskKind::Other => "tray-ask-other",
    };
    text!(key, summary = one_line(&ask.summary, limit))
}

/// What a tool does, as in "Reading cart.js".
pub fn activity(activity: &Activity, limit: usize) -> String {
    let key = match activity.kind {
        ActivityKind::Read => "tray-step-read",
        ActivityKind::Edit => "tray-step-edit",
        ActivityKind::Command => "tray-step-command",
        ActivityKind::Search => "tray-step-search",
        ActivityKind::Web => "tray-step-web",
        ActivityKind::Subagent => "tray-step-subagent",
        ActivityKind::Other => "tray-step-other",
    };
    text!(key, target = one_line(&activity.target, limit))
}

/// To the nearest second, in two units at most.
pub fn duration(millis: Millis) -> String {
    match (millis.saturating_add(500) / 1000).max(1) {
        seconds @ ..60 => text!("tray-seconds", seconds = seconds),
        seconds @ ..3600 => text!("tray-minutes", minutes = seconds / 60, seconds = seconds % 60),
        seconds => text!("tray-hours", hours = seconds / 3600, minutes = seconds / 60 % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_has_two_units_at_most() {
        let shown = [0, 59_400, 59_600, 125_000, 3_600_000, 7_859_000].map(duration);
        assert_eq!(shown, ["1 s", "59 s", "1 min", "2 min 5 s", "1 h", "2 h 10 min"]);
    }
}

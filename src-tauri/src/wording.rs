//! The words that the menu and the notifications share. All that comes from a model or a path is cut to one line.

use std::path::Path;

use loopbell_api::State;
use loopbell_model::{Ask, AskKind, one_line};
use loopbell_settings::text;

pub const PRODUCT: &str = "loopbell";

/// The project's name, else its folder's. The log cannot always tell the folder.
pub fn project_name(state: &State, directory: Option<&Path>) -> String {
    let Some(directory) = directory else { return text!("tray-unknown-project") };
    let name = match state.projects.iter().find(|project| project.directory == directory) {
        Some(project) => project.name.as_str().into(),
        None => directory.file_name().unwrap_or(directory.as_os_str()).to_string_lossy(),
    };
    one_line(&name, 40)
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

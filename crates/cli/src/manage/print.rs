//! The replies of `loopbell opencode`, for people.

use loopbell_api::{ConfigEdit, ConfigVerb, ManageReply, OpencodeServer, ServerRole, Uptake};
use loopbell_model::*;
use loopbell_settings::text;

use crate::output::{self, path_line};

pub fn readable(reply: ManageReply) {
    let lines: Vec<_> = match reply {
        ManageReply::Extensions { extensions, uptake, problems } => {
            problems.iter().for_each(|problem| output::aside(&problem.to_string()));
            or_none(extensions.iter().map(extension).collect()).into_iter().chain(delay(uptake)).collect()
        }
        ManageReply::OpenExtension { body: ExtensionBody::Text { text }, .. } => return output::document(&text),
        ManageReply::OpenExtension { body: ExtensionBody::Local { command, environment }, .. } => {
            let variables = environment.iter().map(|(name, value)| format!("{name}={value}"));
            [command.join(" ")].into_iter().chain(variables).collect()
        }
        ManageReply::OpenExtension { body: ExtensionBody::Remote { url, headers }, .. } => {
            [url].into_iter().chain(headers.iter().map(|(name, value)| format!("{name}: {value}"))).collect()
        }
        ManageReply::ConfigEdited { edit: None, .. } => vec![text!("manage-unchanged")],
        ManageReply::ConfigEdited { edit: Some(edit), uptake } => {
            let undo = text!("manage-undo-with", id = edit.id.as_str());
            [done(&edit)].into_iter().chain(delay(uptake)).chain([undo]).collect()
        }
        ManageReply::McpTools { tools } => {
            or_none(tools.iter().map(|tool| format!("{}  {}", tool.name, tool.description)).collect())
        }
        ManageReply::ConfigEdits { edits } => {
            or_none(edits.iter().map(|edit| format!("{}  {}", edit.id, done(edit))).collect())
        }
        ManageReply::AboutOpencode { programs, install_commands, servers, providers, problem } => {
            problem.iter().for_each(|problem| output::aside(&problem.to_string()));
            let found = programs
                .iter()
                .map(|it| text!("doctor-opencode", version = it.version.as_str(), path = path_line(&it.path)));
            let missing =
                [text!("cli-no-opencode")].into_iter().chain(install_commands.iter().map(|it| format!("  {it}")));
            (found.chain(missing.filter(|_| programs.is_empty())))
                .chain(servers.is_empty().then(|| text!("manage-none-runs")))
                .chain(servers.iter().map(server))
                .chain(providers.iter().flatten().map(provider))
                .collect()
        }
    };
    output::line(&lines.join("\n"));
}

fn or_none(lines: Vec<String>) -> Vec<String> {
    if lines.is_empty() { vec![text!("manage-none")] } else { lines }
}

fn extension(it: &Extension) -> String {
    let scope = match it.scope {
        ExtensionScope::Project => text!("manage-scope-project"),
        ExtensionScope::Global => text!("manage-scope-global"),
        ExtensionScope::Opencode => "opencode".to_owned(),
    };
    let status = match it.status {
        ExtensionStatus::Unknown if it.enabled => "-".to_owned(),
        ExtensionStatus::Off | ExtensionStatus::Unknown => text!("manage-status-off"),
        ExtensionStatus::Ready => text!("manage-status-ready"),
        ExtensionStatus::Connecting => text!("manage-status-connecting"),
        ExtensionStatus::Failed => text!("cli-state-failed"),
        ExtensionStatus::NeedsSignIn => text!("manage-status-sign-in"),
        ExtensionStatus::NotLoaded => text!("manage-status-not-loaded"),
        ExtensionStatus::Overridden => text!("manage-status-overridden"),
    };
    let (name, about) = (one_line(&it.name, 200), one_line(it.reason.as_ref().unwrap_or(&it.summary), 100));
    format!("{:<8} {name:<20} {scope:<8} {status:<13} {about}", kind(it.kind)).trim_end().to_owned()
}

/// As the commands spell it.
fn kind(kind: ExtensionKind) -> &'static str {
    match kind {
        ExtensionKind::Mcp => "mcp",
        ExtensionKind::Agent => "agent",
        ExtensionKind::Skill => "skill",
        ExtensionKind::Command => "command",
    }
}

fn done(edit: &ConfigEdit) -> String {
    let key = match edit.verb {
        ConfigVerb::Added => "manage-added",
        ConfigVerb::Edited => "manage-edited",
        ConfigVerb::SwitchedOn => "manage-switched-on",
        ConfigVerb::SwitchedOff => "manage-switched-off",
        ConfigVerb::Removed => "manage-removed",
        ConfigVerb::Undone => "manage-undone",
    };
    text!(key, name = format!("{} {}", kind(edit.kind), one_line(&edit.name, 200)), path = path_line(&edit.file))
}

fn delay(uptake: Uptake) -> Option<String> {
    match uptake {
        Uptake::Now => None,
        Uptake::AtStart => Some(text!("manage-at-start")),
        Uptake::AfterTurn => Some(text!("manage-after-turn")),
        Uptake::AfterRestart => Some(text!("manage-after-restart")),
    }
}

fn server(it: &OpencodeServer) -> String {
    let role = match it.role {
        ServerRole::Own => text!("manage-role-own"),
        ServerRole::Service => text!("manage-role-service"),
        ServerRole::Terminal => text!("manage-role-terminal"),
        ServerRole::Other => text!("manage-role-other"),
    };
    let state = it.turns.map_or_else(|| text!("manage-no-answer"), |count| text!("manage-turns", count = count));
    let facts = it.version.clone().into_iter().chain(it.process.map(|process| format!("pid {process}"))).chain([state]);
    let folders: String = it.directories.iter().map(|folder| format!("\n{}", output::listed(folder))).collect();
    format!("{role}: {}{folders}", facts.collect::<Vec<_>>().join(", "))
}

fn provider(it: &ModelProvider) -> String {
    let name = it.name.as_str();
    if it.enabled {
        text!("manage-provider", name = name, count = it.models)
    } else {
        text!("manage-provider-off", name = name)
    }
}

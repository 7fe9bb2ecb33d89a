//! `loopbell settings`: every key of the settings file, by its dotted name.

use std::process::ExitCode;

use clap::Subcommand;
use loopbell_api::{Reply, Request, SetupReply, SetupRequest};
use loopbell_model::{Code, Problem, Setting, SettingEntry};
use loopbell_settings::{Folders, format_key, format_value, parse_key, problem, text};
use serde_json::json;

use crate::{daemon, output};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-settings-get"))]
    Get {
        #[arg(help = text!("help-settings-key"))]
        key: String,
    },
    #[command(about = text!("help-settings-set"))]
    Set {
        #[arg(help = text!("help-settings-key"))]
        key: String,
        #[arg(required = true, allow_negative_numbers = true, help = text!("help-settings-value"))]
        value: Vec<String>,
    },
    #[command(about = text!("help-settings-unset"))]
    Unset {
        #[arg(help = text!("help-settings-key"))]
        key: String,
    },
    #[command(about = text!("help-settings-path"))]
    Path,
}

pub async fn run(folders: &Folders, command: Option<Command>, json: bool) -> Result<ExitCode, Problem> {
    let (key, value) = match command {
        None => return list(folders, &[], json).await,
        Some(Command::Get { key }) => return list(folders, &parse_key(&key), json).await,
        Some(Command::Path) => {
            let path = folders.settings_file().display().to_string();
            print(json, &json!({ "path": path }), &path);
            return Ok(ExitCode::SUCCESS);
        }
        Some(Command::Set { key, value }) => (key, Some(given(value)?)),
        Some(Command::Unset { key }) => (key, None),
    };
    daemon::request(folders, Request::Setup(SetupRequest::Store { key: parse_key(&key), value })).await?;
    print(json, &json!({}), &text!("cli-saved"));
    Ok(ExitCode::SUCCESS)
}

fn print(json: bool, data: &serde_json::Value, readable: &str) {
    if json { drop(output::json_line(data)) } else { output::line(readable) }
}

/// Standard input keeps a password out of the shell's history and the list of processes.
fn given(words: Vec<String>) -> Result<Setting, Problem> {
    match &words[..] {
        [dash] if dash == "-" => match std::io::read_to_string(std::io::stdin()) {
            Ok(text) => Ok(Setting::Text(text.trim_end_matches(['\r', '\n']).to_owned())),
            Err(error) => Err(problem!(Code::Usage, "cli-unreadable-value", cause = error.to_string())),
        },
        [word] => Ok(Setting::Text(word.clone())),
        _ => Ok(Setting::List(words)),
    }
}

/// With a mistake in the file it prints the settings in force, and then fails with the mistake.
async fn list(folders: &Folders, under: &[String], json: bool) -> Result<ExitCode, Problem> {
    let reply = daemon::request(folders, Request::Setup(SetupRequest::Settings)).await?;
    let Reply::Setup(SetupReply::Settings { mut settings, mistake }) = reply else { return Err(daemon::mismatch()) };
    settings.retain(|entry| entry.key.starts_with(under));
    if settings.is_empty() && !loopbell_settings::is_heading(under) {
        return Err(problem!(Code::Usage, "cli-no-such-setting", key = format_key(under)));
    }
    let value = |entry: &SettingEntry| entry.value.as_ref().map_or_else(|| text!("cli-hidden"), format_value);
    let lines: Vec<_> = match &settings[..] {
        [SettingEntry { key, value: Some(Setting::Text(text)), .. }] if key == under => vec![text.clone()],
        [only] if only.key == under => vec![value(only)],
        all => all.iter().map(|entry| format!("{} = {}", format_key(&entry.key), value(entry))).collect(),
    };
    print(json, &json!({ "settings": settings, "mistake": mistake }), &lines.join("\n"));
    let Some(mistake) = mistake else { return Ok(ExitCode::SUCCESS) };
    output::problem(&mistake, false);
    Ok(ExitCode::FAILURE)
}

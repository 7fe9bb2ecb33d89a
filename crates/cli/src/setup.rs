//! The commands for settings, the bridge and the doctor.

mod settings;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use loopbell_api::{BridgeState, Check, Reply, Request, SetupReply, SetupRequest, SetupStatus, Verdict};
use loopbell_model::{Problem, Setting};
use loopbell_opencode::install::chosen_folder;
use loopbell_settings::{Folders, text};

use crate::args::{Switch, project};
use crate::daemon;
use crate::output::{self, listed, path_line};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-mute"))]
    Mute {
        #[arg(ignore_case = true)]
        switch: Switch,
        #[arg(long, value_parser = project, default_value = ".", help = text!("help-dir"))]
        dir: PathBuf,
    },
    #[command(about = text!("help-sound"))]
    Sound {
        #[arg(ignore_case = true)]
        switch: Switch,
    },
    #[command(about = text!("help-overlay"))]
    Overlay {
        #[arg(ignore_case = true)]
        switch: Switch,
    },
    #[command(about = text!("help-ask-first"))]
    AskFirst {
        #[arg(ignore_case = true)]
        switch: Switch,
        #[arg(long, value_parser = project, help = text!("help-ask-first-dir"))]
        dir: Option<PathBuf>,
    },
    #[command(about = text!("help-settings"))]
    Settings {
        #[command(subcommand)]
        command: Option<settings::Command>,
    },
    #[command(about = text!("help-setup"))]
    Setup {
        #[arg(long, help = text!("help-setup-remove"))]
        remove: bool,
    },
    #[command(about = text!("help-doctor"))]
    Doctor,
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<ExitCode, Problem> {
    let (request, confirmation) = match command {
        Command::Mute { switch, dir } => {
            let (on, place) = (switch == Switch::On, dir.display().to_string());
            let said = if on { text!("cli-muted", place = place) } else { text!("cli-unmuted", place = place) };
            (SetupRequest::Mute { on, directory: dir }, Some(said))
        }
        Command::Sound { switch } => {
            (SetupRequest::store(&["alerts", "sound"], Setting::Flag(switch == Switch::On)), Some(text!("cli-saved")))
        }
        Command::Overlay { switch } => {
            (SetupRequest::store(&["overlay", "on"], Setting::Flag(switch == Switch::On)), Some(text!("cli-saved")))
        }
        Command::AskFirst { switch, dir } => {
            let on = switch == Switch::On;
            let place = dir.as_ref().map_or_else(|| text!("cli-all-projects"), |dir| dir.display().to_string());
            let said =
                if on { text!("cli-ask-first-on", place = place) } else { text!("cli-ask-first-off", place = place) };
            (SetupRequest::AskFirst { on, directory: dir }, Some(said))
        }
        Command::Setup { remove: false } => (SetupRequest::InstallBridge, Some(text!("cli-installed"))),
        Command::Setup { remove: true } => (SetupRequest::RemoveBridge, Some(text!("cli-removed"))),
        Command::Settings { command } => return settings::run(folders, command, json).await,
        Command::Doctor => (SetupRequest::Doctor, None),
    };
    // A daemon that runs already cannot see a variable that only this terminal has.
    let is_chosen_here = request == SetupRequest::InstallBridge && chosen_folder(std::env::var_os).is_some();
    let here = if is_chosen_here { Some(loopbell_engine::serve_alone(folders.clone(), &request).await?) } else { None };
    let mut reply = daemon::request(folders, Request::Setup(request)).await?;
    if let (Some(Reply::Setup(SetupReply::Setup { setup: here })), Reply::Setup(SetupReply::Setup { setup })) =
        (here, &mut reply)
    {
        setup.left_out.retain(|problem| !here.left_out.contains(problem));
        setup.left_out.extend(here.left_out);
    }
    match &reply {
        Reply::Setup(SetupReply::Setup { setup }) if json => drop(output::json_line(setup)),
        _ if json => output::json(&reply),
        Reply::Setup(SetupReply::Setup { setup: status }) => output::line(&setup(status, confirmation).join("\n")),
        Reply::Setup(SetupReply::Checks { checks }) => checks.iter().for_each(|found| output::line(&check(found))),
        _ => output::readable(&reply, confirmation),
    }
    let unhealthy = matches!(&reply, Reply::Setup(SetupReply::Checks { checks }) if checks.iter().any(|check| check.verdict == Verdict::Error));
    Ok(if unhealthy { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn setup(status: &SetupStatus, confirmation: Option<String>) -> Vec<String> {
    if status.files.is_empty() {
        return vec![text!("cli-nothing-to-remove")];
    }
    let mut lines: Vec<_> = confirmation.into_iter().chain(status.files.iter().map(|path| listed(path))).collect();
    if status.bridge == BridgeState::Absent {
        lines.push(text!("cli-removed-next"));
        return lines;
    }
    lines.extend(status.left_out.iter().map(ToString::to_string));
    lines.extend(status.opencode.iter().map(|found| match &found.untested {
        Some(warning) => warning.to_string(),
        None => text!("doctor-opencode", version = found.version.as_str(), path = path_line(&found.path)),
    }));
    if status.opencode.is_empty() {
        lines.push(text!("cli-no-opencode"));
        lines.extend(status.install_commands.iter().map(|command| format!("  {command}")));
    }
    lines.push(if status.bridge == BridgeState::Connected {
        text!("doctor-bridge")
    } else {
        text!("cli-installed-next")
    });
    lines
}

fn check(check: &Check) -> String {
    let verdict = match check.verdict {
        Verdict::Ok => text!("cli-ok"),
        Verdict::Warning => text!("cli-warning"),
        Verdict::Error => text!("cli-error"),
    };
    // A Chinese character takes two columns.
    let gap = " ".repeat(9_usize.saturating_sub(verdict.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum()));
    let hint = check.hint.iter().map(|hint| format!("\n{:8} {hint}", "")).collect::<String>();
    format!("{verdict}{gap}{}{hint}", check.message)
}

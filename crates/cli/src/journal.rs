//! `loopbell changes`, `rollback` and `redo`.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use loopbell_api::{JournalReply, JournalRequest, Reply, Request, RollbackScope};
use loopbell_model::*;
use loopbell_settings::{Folders, text};

use crate::args::Place;
use crate::daemon;
use crate::output::{self, listed};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-changes"))]
    Changes(Place),
    #[command(about = text!("help-rollback"))]
    Rollback(Rollback),
    #[command(about = text!("help-redo"))]
    Redo,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Rollback {
    #[arg(value_name = "CHANGE", help = text!("help-rollback-changes"))]
    pub changes: Vec<String>,
    #[arg(long, value_name = "S", help = text!("help-rollback-turn"))]
    pub turn: Option<String>,
    #[arg(long, value_name = "S", help = text!("help-rollback-session"))]
    pub session: Option<String>,
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<ExitCode, Problem> {
    let (request, confirmation) = match command {
        Command::Changes(Place { dir, session }) => (
            JournalRequest::Changes { directory: dir, session: session.map(SessionId), limit: None },
            text!("cli-no-changes"),
        ),
        Command::Rollback(scope) => (
            JournalRequest::Rollback { scope: rollback_scope(scope), resolutions: Vec::new() },
            text!("cli-rolled-back"),
        ),
        Command::Redo => (JournalRequest::Redo { rollback: None, resolutions: Vec::new() }, text!("cli-redone")),
    };
    let lines = match daemon::request(folders, Request::Journal(request)).await? {
        reply if json => {
            output::json(&reply);
            return Ok(ExitCode::SUCCESS);
        }
        Reply::Journal(JournalReply::Changes { changes, .. }) if !changes.is_empty() => {
            changes.iter().map(change).collect()
        }
        Reply::Journal(JournalReply::Rewritten { paths, .. }) => {
            [confirmation].into_iter().chain(paths.iter().map(|path| listed(path))).collect()
        }
        _ => vec![confirmation],
    };
    output::line(&lines.join("\n"));
    Ok(ExitCode::SUCCESS)
}

fn rollback_scope(Rollback { changes, turn, session }: Rollback) -> RollbackScope {
    match (turn, session) {
        (Some(session), _) => RollbackScope::Turn { session: SessionId(session), turn: None },
        (_, Some(session)) => RollbackScope::Session { session: SessionId(session) },
        _ => RollbackScope::Changes { ids: changes.into_iter().map(ChangeId).collect() },
    }
}

fn change(change: &Change) -> String {
    let state = if change.state == ChangeState::Applied { text!("cli-applied") } else { text!("cli-undone") };
    let age = match loopbell_engine::now().saturating_sub(change.at) / 60_000 {
        minutes @ ..60 => text!("cli-minutes-ago", count = minutes),
        minutes @ ..2880 => text!("cli-hours-ago", count = minutes / 60),
        minutes => text!("cli-days-ago", count = minutes / 1440),
    };
    let files: Vec<_> = change.files.iter().map(|file| listed(&file.path)).collect();
    format!("{}  {state}  {age}  {}  {}\n{}", change.id, change.origin.session, change.origin.title, files.join("\n"))
}

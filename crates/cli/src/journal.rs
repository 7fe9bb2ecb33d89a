//! `loopbell changes`, `rollback` and `redo`.

pub mod conflicts;
pub mod timeline;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, Args, Subcommand};
use loopbell_api::{JournalReply, JournalRequest, Reply, Request};
use loopbell_model::*;
use loopbell_settings::{Folders, problem, text};

use self::conflicts::Settle;
use crate::args::Place;
use crate::daemon;
use crate::files::whole_paths;
use crate::output::{self, listed};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-changes"))]
    Changes {
        #[command(flatten)]
        place: Place,
        #[arg(long, value_name = "N", help = text!("help-changes-limit"))]
        limit: Option<usize>,
    },
    #[command(about = text!("help-rollback"))]
    Rollback {
        #[command(flatten)]
        scope: Scope,
        #[command(flatten)]
        settle: Settle,
    },
    #[command(about = text!("help-redo"))]
    Redo {
        #[arg(value_name = "ROLLBACK", help = text!("help-redo-id"))]
        id: Option<String>,
        #[command(flatten)]
        settle: Settle,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("work").args(["changes", "turn", "session"]).required(true))]
pub struct Scope {
    #[arg(value_name = "CHANGE", help = text!("help-rollback-changes"))]
    changes: Vec<String>,
    #[arg(long, value_name = "S", help = text!("help-rollback-turn"))]
    turn: Option<String>,
    #[arg(long, value_name = "TURN", conflicts_with_all = ["changes", "session"], help = text!("help-rollback-at"))]
    at: Option<Millis>,
    #[arg(long, value_name = "S", help = text!("help-rollback-session"))]
    session: Option<String>,
    #[arg(long = "file", value_name = "PATH", help = text!("help-rollback-file"))]
    files: Vec<PathBuf>,
    #[arg(long, value_delimiter = ',', value_name = "1,3", conflicts_with = "files", help = text!("help-rollback-hunks"))]
    hunks: Vec<usize>,
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<ExitCode, Problem> {
    let is_redo = matches!(command, Command::Redo { .. });
    let reply = match command {
        Command::Changes { place: Place { dir, session }, limit } => {
            let request = JournalRequest::Changes { directory: dir, session: session.map(SessionId), limit };
            daemon::request(folders, Request::Journal(request)).await?
        }
        Command::Rollback { scope, settle } => {
            let scope = scope.checked(folders).await?;
            let request = |resolutions| JournalRequest::Rollback { scope: scope.clone(), resolutions };
            settled(folders, &settle, |resolutions| Request::Journal(request(resolutions))).await?
        }
        Command::Redo { id, settle } => {
            let request = |resolutions| JournalRequest::Redo { rollback: id.clone().map(RollbackId), resolutions };
            settled(folders, &settle, |resolutions| Request::Journal(request(resolutions))).await?
        }
    };
    match &reply {
        Reply::Journal(JournalReply::Conflicts { conflicts }) => return Ok(conflicts::report(conflicts, json)),
        _ if json => output::json(&reply),
        Reply::Journal(JournalReply::Changes { changes, gaps }) => {
            output::line(&timeline::lines(changes, gaps).join("\n"))
        }
        Reply::Journal(JournalReply::Rewritten { rollback, paths, left, gaps }) => {
            let id = rollback.0.as_str();
            let mut lines =
                vec![if is_redo { text!("cli-redone", id = id) } else { text!("cli-rolled-back", id = id) }];
            lines.extend(paths.iter().map(|path| listed(path)));
            lines.extend(paths.is_empty().then(|| format!("  {}", text!("cli-nothing-written"))));
            lines.extend((!left.is_empty()).then(|| text!("cli-left")));
            lines.extend(left.iter().map(|path| listed(path)));
            lines.extend(gaps.iter().flat_map(timeline::gap));
            output::line(&lines.join("\n"));
        }
        _ => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Asks once to learn the conflicts, and again if the user has said how to settle them.
pub async fn settled(
    folders: &Folders,
    settle: &Settle,
    request: impl Fn(Vec<Resolution>) -> Request,
) -> Result<Reply, Problem> {
    let reply = daemon::request(folders, request(Vec::new())).await?;
    let Reply::Journal(JournalReply::Conflicts { conflicts }) = &reply else { return Ok(reply) };
    match conflicts.iter().map(|conflict| settle.resolve(conflict)).collect() {
        Some(resolutions) => daemon::request(folders, request(resolutions)).await,
        None => Ok(reply),
    }
}

impl Scope {
    async fn checked(self, folders: &Folders) -> Result<RollbackScope, Problem> {
        let ids: Vec<_> = self.changes.into_iter().map(ChangeId).collect();
        if !self.files.is_empty() || !self.hunks.is_empty() {
            let [change] = <[_; 1]>::try_from(ids).map_err(|_| problem!(Code::Usage, "usage-one-change"))?;
            return Ok(if self.files.is_empty() {
                RollbackScope::Hunks { change, hunks: self.hunks }
            } else {
                RollbackScope::Files { paths: whole_paths(folders, &change.0, &self.files).await?, change }
            });
        }
        Ok(match (self.turn, self.session) {
            (Some(session), _) => RollbackScope::Turn { session: SessionId(session), turn: self.at },
            (_, Some(session)) => RollbackScope::Session { session: SessionId(session) },
            _ => RollbackScope::Changes { ids },
        })
    }
}

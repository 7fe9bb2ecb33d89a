//! `loopbell opencode`: opencode's own set-up and servers.

mod body;
mod print;

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};
use loopbell_api::{ManageReply, ManageRequest, Reply, Request};
use loopbell_model::{ExtensionKind, ExtensionRef, Problem};
use loopbell_settings::{Folders, text};

use self::body::Body;
use crate::args::{Switch, folder};
use crate::{daemon, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, value_parser = folder, help = text!("manage-help-dir"))]
    dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = text!("manage-help-list"))]
    List {
        #[arg(ignore_case = true)]
        kind: Option<Kind>,
    },
    #[command(name = "view", about = text!("manage-help-view"))]
    View(Entry),
    #[command(about = text!("manage-help-add"), after_help = text!("manage-help-body"))]
    Add {
        #[arg(ignore_case = true)]
        kind: Kind,
        name: String,
        #[command(flatten)]
        body: Body,
    },
    #[command(about = text!("manage-help-edit"), after_help = text!("manage-help-body"))]
    Edit {
        #[command(flatten)]
        entry: Entry,
        #[command(flatten)]
        body: Body,
    },
    #[command(about = text!("manage-help-remove"))]
    Remove(Entry),
    #[command(about = text!("manage-help-switch"))]
    Switch {
        #[command(flatten)]
        server: Name,
        #[arg(ignore_case = true)]
        switch: Switch,
    },
    #[command(about = text!("manage-help-tools"))]
    Tools(Name),
    #[command(about = text!("manage-help-edits"))]
    Edits,
    #[command(about = text!("manage-help-undo"))]
    Undo { id: Option<String> },
    #[command(about = text!("manage-help-restart"))]
    Restart {
        #[arg(long, help = text!("manage-help-service"))]
        service: bool,
        #[arg(long, help = text!("manage-help-interrupt"))]
        interrupt: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Mcp,
    #[value(alias = "agents")]
    Agent,
    #[value(alias = "skills")]
    Skill,
    #[value(alias = "commands")]
    Command,
}

#[derive(clap::Args)]
struct Entry {
    #[arg(ignore_case = true)]
    kind: Kind,
    #[command(flatten)]
    name: Name,
}

#[derive(clap::Args)]
struct Name {
    name: String,
    #[arg(long, help = text!("manage-help-file"))]
    file: Option<PathBuf>,
    #[arg(long, help = text!("manage-help-revision"))]
    revision: Option<String>,
}

impl From<Kind> for ExtensionKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Mcp => Self::Mcp,
            Kind::Agent => Self::Agent,
            Kind::Skill => Self::Skill,
            Kind::Command => Self::Command,
        }
    }
}

pub async fn run(folders: &Folders, Args { command, dir }: Args, json: bool) -> Result<(), Problem> {
    use ManageRequest::*;
    let ask = |request| daemon::request(folders, Request::Manage(request));
    let target = |kind: Kind, Name { name, file, revision }: Name| {
        let file = file.map(|file| std::path::absolute(&file).unwrap_or(file));
        ExtensionRef { kind: kind.into(), name, directory: dir.clone(), file, revision }
    };
    let only = if let Some(Command::List { kind }) = &command { kind.map(ExtensionKind::from) } else { None };
    let request = match command {
        None => AboutOpencode { directory: dir.clone() },
        Some(Command::List { .. }) => Extensions { directory: dir.clone(), live: true },
        Some(Command::View(entry)) => OpenExtension { target: target(entry.kind, entry.name) },
        Some(Command::Add { kind, name, body }) => {
            AddExtension { kind: kind.into(), name, directory: dir.clone(), body: body.new_one(kind.into())? }
        }
        Some(Command::Edit { entry, body }) => {
            let target = target(entry.kind, entry.name);
            let text = body.text(target.kind)?;
            let Reply::Manage(ManageReply::OpenExtension { body: old, revision, .. }) =
                ask(OpenExtension { target: target.clone() }).await?
            else {
                return Err(daemon::mismatch());
            };
            let body = text.map_or_else(|| body.over(old), Ok)?;
            EditExtension { target: ExtensionRef { revision: Some(revision), ..target }, body }
        }
        Some(Command::Remove(entry)) => RemoveExtension { target: target(entry.kind, entry.name) },
        Some(Command::Switch { server, switch }) => {
            SwitchMcp { target: target(Kind::Mcp, server), on: switch == Switch::On }
        }
        Some(Command::Tools(server)) => McpTools { target: target(Kind::Mcp, server) },
        Some(Command::Edits) => ConfigEdits,
        Some(Command::Undo { id }) => UndoConfigEdit { id },
        Some(Command::Restart { service, interrupt }) => RestartOpencode { service, interrupt },
    };
    let mut reply = ask(request).await?;
    if let (Reply::Manage(ManageReply::Extensions { extensions, .. }), Some(kind)) = (&mut reply, only) {
        extensions.retain(|extension| extension.kind == kind);
    }
    match reply {
        _ if json => output::json(&reply),
        Reply::Manage(reply) => print::readable(reply),
        _ => output::line(&text!("manage-restarted")),
    }
    Ok(())
}

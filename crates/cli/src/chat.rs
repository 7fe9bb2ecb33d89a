//! `loopbell chat`.

mod printing;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use loopbell_api::{ChatReply, ChatRequest, JournalReply, Reply, Request, View};
use loopbell_model::*;
use loopbell_settings::{Folders, text};

use crate::args::{Place, Switch, project};
use crate::journal::conflicts::{self, Settle};
use crate::prompt::{Prompter, with_retry};
use crate::{daemon, output, tray};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-chat-list"))]
    List {
        #[arg(value_name = "WORD")]
        words: Vec<String>,
        #[arg(long, value_parser = project, help = text!("help-dir"))]
        dir: Option<PathBuf>,
    },
    #[command(about = text!("help-chat-open"))]
    Open(Place),
    #[command(about = text!("help-chat-read"))]
    Read {
        #[command(flatten)]
        place: Place,
        #[arg(long, value_name = "PAGE", help = text!("help-chat-older"))]
        older: Option<String>,
        #[arg(long, conflicts_with = "older", help = text!("help-chat-message"))]
        message: Option<String>,
    },
    #[command(about = text!("help-chat-follow"))]
    Follow(Place),
    #[command(about = text!("help-chat-about"))]
    About(Place),
    #[command(about = text!("help-chat-find"))]
    Find {
        text: String,
        #[command(flatten)]
        place: Place,
    },
    #[command(about = text!("help-chat-export"))]
    Export(Place),
    #[command(about = text!("help-chat-subagents"))]
    Subagents(Place),
    #[command(about = text!("help-chat-rename"))]
    Rename {
        title: String,
        #[command(flatten)]
        place: Place,
    },
    #[command(about = text!("help-chat-favourite"), alias = "favorite")]
    Favourite {
        #[arg(ignore_case = true)]
        switch: Switch,
        #[command(flatten)]
        place: Place,
    },
    #[command(about = text!("help-chat-fork"))]
    Fork {
        #[arg(long, value_name = "MESSAGE", help = text!("help-chat-before"))]
        before: Option<String>,
        #[command(flatten)]
        place: Place,
    },
    #[command(about = text!("help-chat-back"))]
    Back {
        message: String,
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        settle: Settle,
    },
    #[command(about = text!("help-chat-compact"))]
    Compact(Place),
    #[command(about = text!("help-chat-shell"))]
    Shell {
        command: String,
        #[command(flatten)]
        place: Place,
        #[arg(long, conflicts_with = "session", help = text!("help-prompt-new"))]
        new: bool,
        #[arg(long, help = text!("help-prompt-id"))]
        id: Option<String>,
    },
    #[command(about = text!("help-chat-unqueue"))]
    Unqueue {
        id: String,
        #[command(flatten)]
        place: Place,
    },
    // It cannot be undone, so it never means the active session.
    #[command(about = text!("help-chat-delete"))]
    Delete { session: String },
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<ExitCode, Problem> {
    use ChatRequest::*;
    let prompter = Prompter::connect(folders).await?;
    let at = async |place| prompter.session_at(place).await;
    let mut confirmation = text!("chat-done");
    let request = match command {
        Command::Open(place) => {
            tray::open(folders, Some(View::Chat { session: Some(at(place).await?) })).await?;
            return Ok(ExitCode::SUCCESS);
        }
        Command::Follow(place) => return follow(&prompter, at(place).await?).await,
        Command::Back { message, place, settle } => {
            let (session, message) = (at(place).await?, MessageId(message));
            let request =
                |resolutions| Request::Chat(GoBack { session: session.clone(), message: message.clone(), resolutions });
            return Ok(print(&crate::journal::settled(folders, &settle, request).await?, confirmation, json));
        }
        Command::List { words, dir } => ListChats { query: words.join(" "), directory: dir },
        Command::Read { place, message: Some(message), .. } => {
            WholeMessage { session: at(place).await?, message: MessageId(message) }
        }
        Command::Read { place, older, .. } => ReadChat { session: at(place).await?, older },
        Command::About(place) => AboutChat { session: at(place).await? },
        Command::Find { text, place } => FindInChat { session: at(place).await?, query: text },
        Command::Export(place) => ExportChat { session: at(place).await? },
        Command::Subagents(place) => Subagents { directory: prompter.project_at(place).await? },
        Command::Rename { title, place } => RenameChat { session: at(place).await?, title },
        Command::Favourite { switch, place } => FavouriteChat { session: at(place).await?, on: switch == Switch::On },
        Command::Fork { before, place } => ForkChat { session: at(place).await?, before: before.map(MessageId) },
        Command::Compact(place) => {
            confirmation = text!("chat-compacting");
            CompactChat { session: at(place).await? }
        }
        Command::Shell { command, place, new, id } => {
            let id = id.unwrap_or_else(loopbell_opencode::managed::random_hex);
            let request = RunShell { id: id.clone(), target: prompter.resolve(place, new).await?, command };
            let made = prompter.0.request(Request::Chat(request)).await.map_err(|problem| with_retry(problem, &id))?;
            return Ok(print(&made, confirmation, json));
        }
        Command::Unqueue { id, place } => Unqueue { session: at(place).await?, id },
        Command::Delete { session } => DeleteChat { session: at(Place { dir: None, session: Some(session) }).await? },
    };
    Ok(print(&prompter.0.request(Request::Chat(request)).await?, confirmation, json))
}

fn print(reply: &Reply, confirmation: String, json: bool) -> ExitCode {
    match reply {
        Reply::Journal(JournalReply::Conflicts { conflicts }) => return conflicts::report(conflicts, json),
        _ if json => output::json(reply),
        Reply::Chat(reply) => printing::lines(reply).iter().for_each(|line| output::line(line)),
        Reply::Text { text } => output::document(text),
        _ => output::line(&confirmation),
    }
    ExitCode::SUCCESS
}

async fn follow(prompter: &Prompter, session: SessionId) -> Result<ExitCode, Problem> {
    let mut last = None;
    loop {
        let request = Request::Chat(ChatRequest::FollowChat { session: session.clone(), cursor: last });
        let Reply::Chat(ChatReply::ChatNews { cursor, news }) = prompter.0.request(request).await? else {
            return Err(daemon::mismatch());
        };
        // A line that cannot be written means that the reader has had enough.
        if news.iter().any(|news| output::json_line(news).is_err() || *news == ChatNews::Deleted) {
            return Ok(ExitCode::SUCCESS);
        }
        last = Some(cursor);
    }
}

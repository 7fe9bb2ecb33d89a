//! Turns each command into requests.

pub mod review;

use std::process::ExitCode;

use loopbell_api::{ClientError, PromptReply, PromptRequest, Reply, Request, Role, View};
use loopbell_model::*;
use loopbell_settings::{Folders, problem, text};

use crate::args::{Cli, Command, Place, Window};
use crate::daemon::{self, Daemon};
use crate::{journal, output, prompt, setup, status_line, tray};

pub async fn run(Cli { command, json }: Cli) -> Result<ExitCode, Problem> {
    let folders = Folders::of_user()?;
    let done = |()| ExitCode::SUCCESS;
    let Some(command) = command else { return tray::open(&folders, None).await.map(done) };
    let (request, confirmation) = match command {
        Command::Daemon => return loopbell_engine::run(folders).await.map(done),
        Command::Manual(command) => {
            crate::manual::run(command);
            return Ok(ExitCode::SUCCESS);
        }
        Command::Host(command) => return crate::hosts::run(&folders, command, json).await.map(done),
        Command::Link => return crate::hosts::relay(&folders).await.map(done),
        Command::Events => return events(&folders).await.map(done),
        Command::Logs(arguments) => return crate::logs::show(&folders, arguments, json).await.map(done),
        Command::Show { window } => return tray::open(&folders, Some(view(window))).await.map(done),
        Command::Chat(command) => return crate::chat::run(&folders, command, json).await,
        Command::Prompt(command) => return prompt::run(&folders, command, json).await.map(done),
        Command::Review(command) => return review::run(&folders, command, json).await.map(done),
        Command::Journal(command) => return journal::run(&folders, command, json).await,
        Command::Opencode(arguments) => return crate::manage::run(&folders, arguments, json).await.map(done),
        Command::Index(command) => return crate::index::run(&folders, command, json).await.map(done),
        Command::Setup(command) => return setup::run(&folders, command, json).await,
        Command::Status { line: false, waybar: false } => (Request::State, None),
        Command::Status { waybar, .. } => {
            status_line::print(&folders, waybar).await;
            return Ok(ExitCode::SUCCESS);
        }
        Command::Goto(place) => {
            (Request::GoTo { session: session_at(&folders, place).await? }, Some(text!("cli-shown")))
        }
        Command::Pause { seconds } => {
            (Request::Pause { seconds }, Some(if seconds > 0 { text!("cli-paused") } else { text!("cli-resumed") }))
        }
        Command::Dismiss { alert } => (Request::Dismiss { alert: AlertId(alert) }, Some(text!("cli-dismissed"))),
    };
    let reply = daemon::request(&folders, request).await?;
    if json {
        output::json(&reply);
    } else {
        output::readable(&reply, confirmation);
    }
    Ok(ExitCode::SUCCESS)
}

async fn events(folders: &Folders) -> Result<(), Problem> {
    let (_daemon, mut updates) = Daemon::connect(folders, Role::Watcher).await?;
    while let Some(update) = updates.recv().await {
        if output::json_line(&update).is_err() {
            return Ok(()); // The reader has had enough.
        }
    }
    Err(daemon::worded(ClientError::Lost))
}

pub async fn session_at(folders: &Folders, Place { dir, session }: Place) -> Result<SessionId, Problem> {
    // An agent is told that it may not act, whether or not there is a session to act on.
    loopbell_engine::refuse_agent()?;
    let request =
        Request::Prompt(PromptRequest::Resolve { directory: dir, session: session.map(SessionId), new: false });
    match daemon::request(folders, request).await? {
        Reply::Prompt(PromptReply::Target { target: Target::Session { id } }) => Ok(id),
        _ => Err(problem!(Code::Refused, "cli-no-session-there")),
    }
}

fn view(window: Window) -> View {
    match window {
        Window::Main => View::Main,
        Window::Chat => View::Chat { session: None },
        Window::Changes => View::Changes { session: None, turn: None },
        Window::Grants => View::Grants,
        Window::Logs => View::Logs,
        Window::Review => View::Review { ask: None },
        Window::Prompt => View::Prompt,
        Window::Settings => View::Settings,
    }
}

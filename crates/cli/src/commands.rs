//! Turns each command into requests.

use std::process::ExitCode;

use loopbell_api::{ClientError, Reply, Request, Role, RollbackScope, Switch as Setting, Verdict, View};
use loopbell_model::*;
use loopbell_settings::{Folders, problem, text};

use crate::args::{Cli, Command, Place, Rollback, Switch, Window};
use crate::daemon::{self, Daemon};
use crate::{output, prompt, status_line, tray};

pub async fn run(Cli { command, json }: Cli) -> Result<ExitCode, Problem> {
    let folders = Folders::of_user()?;
    let done = |()| ExitCode::SUCCESS;
    let Some(command) = command else { return tray::open(&folders, None).await.map(done) };
    let (request, confirmation) = match command {
        Command::Daemon => return loopbell_engine::run(folders).await.map(done),
        Command::Events => return events(&folders).await.map(done),
        Command::Logs(arguments) => return crate::logs::show(&folders, arguments, json).await.map(done),
        Command::Show { window } => return tray::open(&folders, Some(view(window))).await.map(done),
        Command::Prompt(arguments) => return prompt::send(&folders, arguments, json).await.map(done),
        Command::Status { line: false, waybar: false } => (Request::State, None),
        Command::Status { waybar, .. } => {
            status_line::print(&folders, waybar).await;
            return Ok(ExitCode::SUCCESS);
        }
        Command::Answer { ask, values } => {
            let answer = choices(&folders, &ask, values).await?;
            (Request::Answer { ask: AskId(ask), answer }, Some(text!("cli-answered")))
        }
        Command::Goto(place) => {
            (Request::GoTo { session: session_at(&folders, place).await? }, Some(text!("cli-shown")))
        }
        Command::Pause { seconds } => {
            (Request::Pause { seconds }, Some(if seconds > 0 { text!("cli-paused") } else { text!("cli-resumed") }))
        }
        Command::Mute { switch, dir } => {
            let (on, place) = (switch == Switch::On, dir.display().to_string());
            let said = if on { text!("cli-muted", place = place) } else { text!("cli-unmuted", place = place) };
            (Request::Mute { on, directory: dir }, Some(said))
        }
        Command::Dismiss { alert } => (Request::Dismiss { alert: AlertId(alert) }, Some(text!("cli-dismissed"))),
        Command::Sound { switch } => {
            (Request::Switch { setting: Setting::Sound, on: switch == Switch::On }, Some(text!("cli-saved")))
        }
        Command::Overlay { switch } => {
            (Request::Switch { setting: Setting::Overlay, on: switch == Switch::On }, Some(text!("cli-saved")))
        }
        Command::Diff { id } if json => (Request::Detail { id }, None),
        Command::Diff { id } => (Request::Patch { id }, None),
        Command::Approve { ask, always, hunks } => {
            let whole = if always { Answer::Always } else { Answer::Allow };
            let answer = hunks.map_or(whole, |hunks| Answer::Hunks { hunks });
            (Request::Answer { ask: AskId(ask), answer }, Some(text!("cli-allowed")))
        }
        Command::Reject { ask, message } => {
            (Request::Answer { ask: AskId(ask), answer: Answer::Reject { message } }, Some(text!("cli-rejected")))
        }
        Command::AskFirst { switch, dir } => {
            let on = switch == Switch::On;
            let place = dir.as_ref().map_or_else(|| text!("cli-all-projects"), |dir| dir.display().to_string());
            let said =
                if on { text!("cli-ask-first-on", place = place) } else { text!("cli-ask-first-off", place = place) };
            (Request::AskFirst { on, directory: dir }, Some(said))
        }
        Command::Changes(Place { dir, session }) => {
            (Request::Changes { directory: dir, session: session.map(SessionId), limit: None }, None)
        }
        Command::Rollback(scope) => {
            (Request::Rollback { scope: rollback_scope(scope) }, Some(text!("cli-rolled-back")))
        }
        Command::Redo => (Request::Redo, Some(text!("cli-redone"))),
        Command::Abort(place) => {
            (Request::Abort { session: session_at(&folders, place).await? }, Some(text!("cli-aborted")))
        }
        Command::Setup { remove: false } => (Request::InstallBridge, Some(text!("cli-installed"))),
        Command::Setup { remove: true } => (Request::RemoveBridge, Some(text!("cli-removed"))),
        Command::Doctor => (Request::Doctor, None),
    };
    let reply = daemon::request(&folders, request).await?;
    if json {
        output::json(&reply);
    } else {
        output::readable(&reply, confirmation);
    }
    let unhealthy =
        matches!(&reply, Reply::Checks { checks } if checks.iter().any(|check| check.verdict == Verdict::Error));
    Ok(if unhealthy { ExitCode::FAILURE } else { ExitCode::SUCCESS })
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

async fn session_at(folders: &Folders, Place { dir, session }: Place) -> Result<SessionId, Problem> {
    // An agent is told that it may not act, whether or not there is a session to act on.
    loopbell_engine::refuse_agent()?;
    let request = Request::Resolve { directory: dir, session: session.map(SessionId), new: false };
    match daemon::request(folders, request).await? {
        Reply::Target { target: Target::Session { id } } => Ok(id),
        _ => Err(problem!(Code::Refused, "cli-no-session-there")),
    }
}

/// One value for each question. A multiple choice takes all the values if it is alone, or else options joined by commas.
async fn choices(folders: &Folders, ask: &str, values: Vec<String>) -> Result<Answer, Problem> {
    let detail = daemon::request(folders, Request::Detail { id: ask.to_owned() }).await;
    let questions =
        if let Ok(Reply::Detail { detail: Detail::Question { questions } }) = detail { questions } else { Vec::new() };
    if matches!(&questions[..], [only] if only.multiple) && values.len() > 1 {
        return Ok(Answer::Choices { answers: vec![values] });
    }
    let split = |(index, value): (usize, String)| {
        let options =
            questions.get(index).filter(|question| question.multiple).map_or(&[][..], |question| &question.options);
        let is_option =
            |part: &str| options.iter().any(|option| option.label.to_lowercase() == part.trim().to_lowercase());
        if !is_option(&value) && value.split(',').all(is_option) {
            value.split(',').map(String::from).collect()
        } else {
            vec![value]
        }
    };
    Ok(Answer::Choices { answers: values.into_iter().enumerate().map(split).collect() })
}

fn rollback_scope(Rollback { changes, turn, session }: Rollback) -> RollbackScope {
    match (turn, session) {
        (Some(session), _) => RollbackScope::Turn { session: SessionId(session) },
        (_, Some(session)) => RollbackScope::Session { session: SessionId(session) },
        _ => RollbackScope::Changes { ids: changes.into_iter().map(ChangeId).collect() },
    }
}

fn view(window: Window) -> View {
    match window {
        Window::Main => View::Main,
        Window::Changes => View::Changes { session: None },
        Window::Logs => View::Logs,
        Window::Review => View::Review { ask: None },
        Window::Prompt => View::Prompt,
        Window::Settings => View::Settings,
    }
}

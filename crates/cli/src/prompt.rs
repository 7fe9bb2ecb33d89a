//! `loopbell prompt`, and the commands that act on the active session.

pub mod input;
mod launch;
mod send;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;
use loopbell_api::{Outlook, PromptReply, PromptRequest, Reply, Request, Role, State};
use loopbell_model::*;
use loopbell_settings::{Folders, problem, text};
use serde_json::{Value, json};

use crate::args::Place;
use crate::daemon::{self, Daemon};
use crate::output;

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-prompt"))]
    Prompt(Box<send::Args>),
    #[command(about = text!("help-abort"))]
    Abort(Place),
    #[command(about = text!("help-refresh"))]
    Refresh(Place),
    #[command(about = text!("help-session-command"))]
    Session(Place),
    #[command(about = text!("help-model"))]
    Model {
        #[command(flatten)]
        place: Place,
        #[arg(value_name = "PROVIDER/MODEL[:VARIANT]", value_parser = model, help = text!("help-prompt-model"))]
        model: Option<ModelChoice>,
        #[arg(long, help = text!("help-prompt-agent"))]
        agent: Option<String>,
        #[arg(long, conflicts_with_all = ["model", "agent"], help = text!("help-model-list"))]
        list: bool,
    },
}

fn model(given: &str) -> Result<ModelChoice, String> {
    given.parse().map_err(|()| text!("usage-model"))
}

/// What a command prints with `--json`, and without.
type Printed = (Value, String);

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<(), Problem> {
    if !matches!(command, Command::Session(_) | Command::Model { model: None, agent: None, .. }) {
        // An agent is told that it may not act, whether or not there is a session to act on.
        loopbell_engine::refuse_agent()?;
    }
    let (data, readable) = match command {
        Command::Prompt(arguments) => send::run(folders, *arguments).await?,
        Command::Refresh(place) => Prompter::starting(folders).await?.refresh(place).await?,
        Command::Abort(place) => {
            let prompter = Prompter::connect(folders).await?;
            let session = prompter.session_at(place).await?;
            prompter.ask(PromptRequest::Abort { session: session.clone() }).await?;
            (json!({ "session": session }), text!("cli-aborted"))
        }
        Command::Session(place) => {
            let prompter = Prompter::connect(folders).await?;
            let session = prompter.session_at(place).await?;
            let command = prompter.text(PromptRequest::ResumeCommand { session: session.clone() }).await?;
            (json!({ "session": session, "command": command }), command)
        }
        Command::Model { place, list: true, .. } => Prompter::connect(folders).await?.models(place).await?,
        Command::Model { place, model, agent, .. } => {
            Prompter::connect(folders).await?.model(place, agent, model).await?
        }
    };
    if json {
        let _ = output::json_line(&data);
    } else {
        output::line(&readable);
    }
    Ok(())
}

pub struct Prompter(pub Daemon);

impl Prompter {
    pub async fn connect(folders: &Folders) -> Result<Self, Problem> {
        Ok(Self(Daemon::connect(folders, Role::Command).await?.0))
    }

    /// Starts loopbell if it does not run, since someone has to show the asks that a prompt leads to.
    async fn starting(folders: &Folders) -> Result<Self, Problem> {
        match Self::connect(folders).await {
            Err(problem) if problem == daemon::worded(loopbell_api::ClientError::NotRunning) => {
                launch::start(folders).await?;
                Self::connect(folders).await
            }
            connected => connected,
        }
    }

    async fn ask(&self, request: PromptRequest) -> Result<Reply, Problem> {
        self.0.request(Request::Prompt(request)).await
    }

    async fn text(&self, request: PromptRequest) -> Result<String, Problem> {
        if let Reply::Text { text } = self.ask(request).await? { Ok(text) } else { Err(daemon::mismatch()) }
    }

    async fn target(&self, request: PromptRequest) -> Result<Target, Problem> {
        let Reply::Prompt(PromptReply::Target { target }) = self.ask(request).await? else {
            return Err(daemon::mismatch());
        };
        Ok(target)
    }

    /// With no place given and no session active anywhere, the working folder is meant.
    pub async fn resolve(&self, Place { dir, session }: Place, new: bool) -> Result<Target, Problem> {
        let mut directory = dir;
        if directory.is_none() && session.is_none() {
            // Anything else is the daemon's fallback, which is the project that was used last.
            let active = self.target(PromptRequest::Resolve { directory: None, session: None, new: false }).await;
            match active {
                Ok(active @ (Target::Session { .. } | Target::NewSession { .. })) if !new => return Ok(active),
                Ok(Target::Session { .. } | Target::NewSession { .. }) => {}
                Err(refusal) if refusal.code == Code::Refused => return Err(refusal),
                _ => directory = Some(working_folder()?),
            }
        }
        self.target(PromptRequest::Resolve { directory, session: session.map(SessionId), new }).await
    }

    async fn state(&self) -> Result<Arc<State>, Problem> {
        if let Reply::State { state } = self.0.request(Request::State).await? {
            Ok(state)
        } else {
            Err(daemon::mismatch())
        }
    }

    /// The working folder, if it is in a checkout or in an open project.
    async fn working_project(&self) -> Result<Option<PathBuf>, Problem> {
        let (Ok(here), state) = (working_folder(), self.state().await?) else { return Ok(None) };
        let is_open = |folder: &Path| state.projects.iter().any(|project| project.directory == folder);
        let home = std::env::home_dir();
        let mut around = here.ancestors().take_while(|folder| Some(*folder) != home.as_deref());
        Ok(around.any(|folder| is_open(folder) || folder.join(".git").exists()).then(|| here.clone()))
    }

    async fn outlook(&self, target: Target) -> Result<Outlook, Problem> {
        match self.ask(PromptRequest::Outlook { target }).await? {
            Reply::Prompt(PromptReply::Outlook { outlook }) => Ok(outlook),
            _ => Err(daemon::mismatch()),
        }
    }

    async fn session_of(&self, target: Target) -> Result<SessionId, Problem> {
        let session = match target {
            Target::Session { id } => Some(id),
            Target::QuickSession { .. } => self.outlook(target).await?.session,
            Target::NewSession { .. } | Target::NewWorktree { .. } => None,
        };
        session.ok_or_else(|| problem!(Code::Refused, "cli-no-session-there"))
    }

    pub async fn session_at(&self, place: Place) -> Result<SessionId, Problem> {
        self.session_of(self.resolve(place, false).await?).await
    }

    pub async fn project_at(&self, place: Place) -> Result<PathBuf, Problem> {
        Ok(match self.resolve(place, false).await? {
            target @ Target::Session { .. } => self.outlook(target).await?.directory,
            Target::QuickSession { directory }
            | Target::NewSession { directory }
            | Target::NewWorktree { directory } => directory,
        })
    }

    async fn refresh(&self, place: Place) -> Result<Printed, Problem> {
        let directory = self.project_at(place).await?;
        let session =
            self.session_of(self.target(PromptRequest::Refresh { directory: directory.clone() }).await?).await?;
        let readable = text!("cli-refreshed", session = session.as_ref(), path = output::path_line(&directory));
        Ok((json!({ "session": session, "directory": directory }), readable))
    }

    async fn model(&self, place: Place, agent: Option<String>, model: Option<ModelChoice>) -> Result<Printed, Problem> {
        let target = self.resolve(place, false).await?;
        if agent.is_some() || model.is_some() {
            let session = self.session_of(target.clone()).await?;
            self.ask(PromptRequest::SwitchModel { session, agent, model }).await?;
        }
        let Outlook { session, agent, model, .. } = self.outlook(target).await?;
        let model = model.map(|model| model.to_string());
        let readable = model.clone().unwrap_or_else(|| text!("cli-default-model"));
        Ok((json!({ "session": session, "agent": agent, "model": model }), readable))
    }

    async fn models(&self, place: Place) -> Result<Printed, Problem> {
        let directory = self.project_at(place).await?;
        let Reply::Prompt(PromptReply::Catalogue { catalogue }) =
            self.ask(PromptRequest::Catalogue { directory }).await?
        else {
            return Err(daemon::mismatch());
        };
        let line = |entry: &ModelEntry| {
            let variants: String = entry.variants.iter().map(|variant| format!(" :{variant}")).collect();
            format!("{}/{}{variants}", entry.provider, entry.model)
        };
        Ok((json!(catalogue), catalogue.models.iter().map(line).collect::<Vec<_>>().join("\n")))
    }
}

/// Names the id under which what may have arrived can be sent again.
pub fn with_retry(mut problem: Problem, id: &str) -> Problem {
    if matches!(problem.code, Code::Failed | Code::NotRunning) {
        let retry = text!("cli-retry-with", id = id);
        problem.hint = Some(problem.hint.map_or_else(|| retry.clone(), |hint| format!("{hint} {retry}")));
    }
    problem
}

fn working_folder() -> Result<PathBuf, Problem> {
    crate::args::folder(".").map_err(|_| problem!(Code::Usage, "prompt-no-folder", path = "."))
}

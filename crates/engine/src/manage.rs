//! opencode's own set-up: its MCP servers, agents, skills and commands, and its servers.

mod edits;
mod servers;
mod uptake;
mod wording;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use loopbell_api::{ConfigVerb, ManageReply, ManageRequest, Reply};
use loopbell_model::*;
use loopbell_opencode::config::{Config, Error};
use loopbell_opencode::discover;
use loopbell_settings::text;
use tokio::task::block_in_place;

use crate::engine::Engine;

#[derive(Default)]
pub struct Manager {
    /// Edits take turns, so that each starts from the one before.
    editing: tokio::sync::Mutex<()>,
    lags: uptake::Lags,
}

impl Engine {
    pub async fn serve_manage(self: &Arc<Self>, request: ManageRequest) -> Result<Reply, Problem> {
        use ManageRequest::*;
        self.prompts.caught_up().await;
        let reply = match request {
            Extensions { directory, live } => self.extensions(self.project(directory.as_deref())?, live).await,
            OpenExtension { target } => {
                let (config, worded) = self.config(target.directory.as_deref()).await?;
                let entry = config.find(&target).map_err(worded)?;
                ManageReply::OpenExtension { body: entry.body(), file: entry.file.clone(), revision: entry.revision() }
            }
            AddExtension { kind, name, directory, body } => {
                let target = ExtensionRef { kind, name, directory, file: None, revision: None };
                self.edit_config(ConfigVerb::Added, &target, |config| config.add(kind, &target.name, &body)).await?
            }
            EditExtension { target, body } => {
                self.edit_config(ConfigVerb::Edited, &target, |config| config.edit(&target, &body)).await?
            }
            SwitchMcp { target, on } => {
                let verb = if on { ConfigVerb::SwitchedOn } else { ConfigVerb::SwitchedOff };
                self.edit_config(verb, &target, |config| config.switch(&target, on)).await?
            }
            RemoveExtension { target } => {
                self.edit_config(ConfigVerb::Removed, &target, |config| config.remove(&target)).await?
            }
            McpTools { target } => ManageReply::McpTools { tools: self.mcp_tools(&target).await? },
            ConfigEdits => ManageReply::ConfigEdits { edits: self.config_edits().await? },
            UndoConfigEdit { id } => self.undo_config_edit(id).await?,
            AboutOpencode { directory } => self.about_opencode(self.project(directory.as_deref())?).await,
            RestartOpencode { service, interrupt } => {
                self.restart_opencode(service, interrupt).await?;
                return self.own_server_is_up().await.map(|()| Reply::Done);
            }
        };
        Ok(Reply::Manage(reply))
    }

    /// A project on another machine has no files here.
    fn project(&self, directory: Option<&Path>) -> Result<Option<PathBuf>, Problem> {
        match directory.map(|directory| self.folder(directory)).transpose()? {
            Some(folder) if !folder.is_dir() => Err(wording::not_here(&folder)),
            folder => Ok(folder),
        }
    }

    async fn read_config(&self, project: Option<&Path>) -> Config {
        let chosen = discover::shell_folders().await.config.as_deref();
        block_in_place(|| Config::read(&self.setup.places, chosen, project))
    }

    /// With it comes the wording of its errors. An entry that is not found may be in a file that was left out.
    async fn config(
        &self,
        directory: Option<&Path>,
    ) -> Result<(Config, impl FnOnce(Error) -> Problem + use<>), Problem> {
        let project = self.project(directory)?;
        let mut config = self.read_config(project.as_deref()).await;
        let left_out = config.mistakes.pop().map(wording::mistake);
        Ok((config, move |error: Error| match (&error, left_out) {
            (Error::Unknown(_), Some(file)) => Problem { hint: Some(file.to_string()), ..wording::config(error) },
            _ => wording::config(error),
        }))
    }

    /// opencode answers only for a project, so for the global entries the latest one stands in.
    async fn extensions(&self, project: Option<PathBuf>, live: bool) -> ManageReply {
        let place = project.clone().unwrap_or_else(|| self.any_project());
        let mut config = self.read_config(Some(&place)).await;
        let major = self.rank(&mut config, &place).await;
        let mut extensions = config.extensions();
        let mut problems: Vec<_> = config.mistakes.drain(..).map(wording::mistake).collect();
        if live {
            match self.loaded(&config, &place).await {
                Ok(loaded) => loaded.into_iter().for_each(|loaded| join(&mut extensions, loaded)),
                Err(problem) => problems.push(problem),
            }
        }
        if major == Some(2) {
            explain_skipped(&mut extensions, &config);
        }
        if project.is_none() {
            leave_out_project(&mut extensions);
        }
        extensions.sort_by_cached_key(|it| (it.kind, it.scope, it.name.to_lowercase()));
        ManageReply::Extensions { extensions, uptake: self.uptake(project.as_deref()), problems }
    }

    /// Puts the entries in opencode's order. Gives its major version, where that matters.
    async fn rank(&self, config: &mut Config, place: &Path) -> Option<u8> {
        let major = if config.has_chosen_folder() { self.major_in(place).await } else { None };
        if major == Some(1) {
            config.order_as_version_1();
        }
        major
    }

    /// Of the opencode that runs there, or that would.
    async fn major_in(&self, place: &Path) -> Option<u8> {
        match self.running_host(place, None).await {
            Ok(Some(host)) => Some(host.remote.major()),
            _ => self.finding().await.program_for(None).ok().map(discover::Program::major),
        }
    }

    async fn loaded(&self, config: &Config, place: &Path) -> Result<Option<Vec<Extension>>, Problem> {
        let Some(host) = self.running_host(place, None).await? else { return Ok(None) };
        let mut loaded = host.remote.loaded(place).await.map_err(crate::wording::call)?;
        for reason in loaded.iter_mut().flatten().filter_map(|it| it.reason.as_mut()) {
            *reason = config.scrub(reason, &self.finding().await.environment);
        }
        Ok(loaded)
    }

    async fn mcp_tools(&self, target: &ExtensionRef) -> Result<Vec<Named>, Problem> {
        let (mut config, worded) = self.config(target.directory.as_deref()).await?;
        let directory = self.project(target.directory.as_deref())?.unwrap_or_else(|| self.setup.places.home.clone());
        self.rank(&mut config, &directory).await;
        let entry = config.find(target).map_err(worded)?;
        let tools = config.tools(entry, &directory, &self.finding().await.environment).await;
        tools.map_err(|error| wording::probe(&target.name, error))
    }
}

/// Gives the entries of the files their status, and adds those that only opencode knows.
fn join(extensions: &mut Vec<Extension>, loaded: Vec<Extension>) {
    for entry in extensions.iter_mut().filter(|entry| entry.status != ExtensionStatus::Overridden) {
        (entry.status, entry.reason) = match loaded.iter().find(|live| is_namesake(live, entry)) {
            Some(live) => (live.status, live.reason.clone()),
            None if entry.enabled => (ExtensionStatus::NotLoaded, None),
            None => (ExtensionStatus::Off, None),
        };
    }
    let others = loaded.into_iter().filter(|live| !extensions.iter().any(|entry| is_namesake(live, entry)));
    let others: Vec<_> = others.collect();
    extensions.extend(others);
}

fn explain_skipped(extensions: &mut [Extension], config: &Config) {
    for entry in extensions.iter_mut().filter(|entry| entry.status == ExtensionStatus::NotLoaded) {
        if entry.file.as_deref().is_some_and(|file| config.is_skipped_by_version_2(file)) {
            entry.reason = Some(text!("manage-folder-skipped"));
        }
    }
}

/// What opencode says of a name that the project has too tells nothing of the global entry.
fn leave_out_project(extensions: &mut Vec<Extension>) {
    let left_out: Vec<_> = extensions.extract_if(.., |entry| entry.scope == ExtensionScope::Project).collect();
    for entry in extensions.iter_mut().filter(|entry| left_out.iter().any(|other| is_namesake(entry, other))) {
        (entry.status, entry.reason) = (ExtensionStatus::Unknown, None);
    }
}

fn is_namesake(one: &Extension, other: &Extension) -> bool {
    one.kind == other.kind && one.name == other.name
}

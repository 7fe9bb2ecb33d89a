//! Installs, updates and removes the bridge, in each config folder that opencode reads.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use loopbell_api::{AGENT_MARKER, BridgeState, Reply, SetupReply, SetupRequest, SetupStatus};
use loopbell_model::Problem;
use loopbell_opencode::discover;
use loopbell_opencode::install::{self, Bridge, FileEdit};
use loopbell_settings::{cannot_write, real_folder, replace_file};

use super::Setup;
use crate::saving::load;
use crate::wording;

pub fn bridge_state(installed: bool, heard_from: bool) -> BridgeState {
    match (installed, heard_from) {
        (false, _) => BridgeState::Absent,
        (true, false) => BridgeState::Installed,
        (true, true) => BridgeState::Connected,
    }
}

impl Setup {
    fn bridge(&self) -> Bridge<'_> {
        self.bridge_in(&self.places.config)
    }

    fn bridge_in<'a>(&'a self, config: &'a Path) -> Bridge<'a> {
        Bridge { config, beacon: &self.beacon, agent_marker: AGENT_MARKER }
    }

    /// The other config folders that have a copy, and the `chosen` one if it needs its own.
    fn copy_folders(&self, chosen: Option<PathBuf>) -> Vec<PathBuf> {
        // A relative folder is another one in each project.
        let listed = load::<Vec<PathBuf>>(&self.copies).into_iter().filter(|folder| folder.is_dir());
        let folders = listed.chain(chosen.filter(|folder| folder.is_absolute()));
        let plugins = |config: &Path| [real_folder(config).join("plugins"), real_folder(&config.join("plugins"))];
        let mut seen = Vec::from(plugins(&self.places.config));
        let is_new = |folder: &PathBuf| {
            let is_new = plugins(folder).iter().all(|name| !seen.contains(name));
            seen.extend(plugins(folder));
            is_new
        };
        folders.filter(is_new).collect()
    }

    fn installation(&self, copies: &[PathBuf]) -> Result<Vec<FileEdit>, Problem> {
        let copies = copies.iter().map(|folder| self.bridge_in(folder).copy());
        joined([self.bridge().installation()].into_iter().chain(copies))
    }

    fn removal(&self, copies: &[PathBuf]) -> Result<Vec<FileEdit>, Problem> {
        joined([&self.places.config].into_iter().chain(copies).map(|folder| self.bridge_in(folder).removal()))
    }

    /// Whether an opencode with this config folder finds the bridge.
    pub fn is_installed_in(&self, config: &Path) -> bool {
        config.is_absolute() && self.bridge_in(config).plugin_file().is_file()
    }

    pub fn plugin_file(&self) -> PathBuf {
        self.bridge().plugin_file()
    }

    pub fn is_installed(&self) -> bool {
        self.plugin_file().is_file()
    }

    /// The bridge's files that are missing or differ from this version's.
    pub fn outdated_files(&self) -> Result<Vec<FileEdit>, Problem> {
        Ok(self.installation(&self.copy_folders(None))?.into_iter().filter(|edit| !edit.is_done()).collect())
    }

    /// Brings the plugins of an installed bridge up to this version.
    pub fn refresh(&self) -> Result<(), Problem> {
        let folders = [self.places.config.clone()].into_iter().chain(self.copy_folders(None));
        let plugins: Vec<_> = folders.flat_map(|folder| self.bridge_in(&folder).plugins()).collect();
        let outdated = plugins.iter().filter(|edit| self.bridge().owns(&edit.path) && !edit.is_done());
        self.apply(outdated)
    }

    /// Serves [`SetupRequest::InstallBridge`], [`SetupRequest::RemoveBridge`] and [`SetupRequest::SetupStatus`].
    pub async fn serve(&self, request: &SetupRequest, heard_from: bool) -> Result<Reply, Problem> {
        let environment = discover::shell_environment().await;
        let copies = self.copy_folders(install::chosen_folder(|name| environment.get(OsStr::new(name)).cloned()));
        let (copies, left_out) =
            if *request == SetupRequest::InstallBridge { self.install_copies(copies)? } else { (copies, Vec::new()) };
        let edits =
            if *request == SetupRequest::RemoveBridge { self.removal(&copies) } else { self.installation(&copies) };
        let edits = match (request, edits) {
            (SetupRequest::SetupStatus, edits) => edits.unwrap_or_else(|_| self.bridge().plugins().into()),
            (_, edits) => edits?,
        };
        if *request == SetupRequest::InstallBridge {
            self.folders.create()?;
            self.write_beacon(&self.folders.settings().in_force().0.ask_first)?;
            self.apply(edits.iter().filter(|edit| !edit.is_done()))?;
        } else if *request == SetupRequest::RemoveBridge {
            self.apply(edits.iter())?;
            self.remove_made_folders();
            let _ = fs::remove_file(&self.copies);
        }
        let setup = SetupStatus {
            opencode: self.programs(&environment).await,
            install_commands: discover::install_commands(),
            bridge: bridge_state(self.is_installed(), heard_from),
            files: edits.into_iter().map(|edit| edit.path).collect(),
            left_out,
            settings_file: self.folders.settings_file(),
        };
        Ok(Reply::Setup(SetupReply::Setup { setup }))
    }

    /// Gives the folders that took a copy, and why the others did not. One that is read-only must not fail the rest.
    fn install_copies(&self, mut folders: Vec<PathBuf>) -> Result<(Vec<PathBuf>, Vec<Problem>), Problem> {
        let (mut done, mut left_out) = (Vec::new(), Vec::new());
        if !folders.is_empty() {
            self.folders.create()?;
            for folder in &folders {
                let edits = self.bridge_in(folder).copy().map_err(wording::install);
                match edits.and_then(|edits| self.apply(edits.iter().filter(|edit| !edit.is_done()))) {
                    Ok(()) => done.push(folder.clone()),
                    Err(problem) => left_out.push(problem),
                }
            }
            folders.retain(|folder| self.is_installed_in(folder));
            write_list(&self.copies, &folders)?;
        }
        Ok((done, left_out))
    }

    fn apply<'a>(&self, edits: impl Iterator<Item = &'a FileEdit>) -> Result<(), Problem> {
        for FileEdit { path, content } in edits {
            match content {
                Some(content) => {
                    self.make_folders_for(path)?;
                    replace_file(path, content.as_bytes())?;
                }
                None => fs::remove_file(path).map_err(|error| cannot_write(path, &error))?,
            }
        }
        Ok(())
    }

    fn make_folders_for(&self, file: &Path) -> Result<(), Problem> {
        let missing: Vec<_> =
            file.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let Some(deepest) = missing.first() else { return Ok(()) };
        fs::create_dir_all(deepest).map_err(|error| cannot_write(deepest, &error))?;
        write_list(&self.made_folders, &[missing, load(&self.made_folders)].concat())
    }

    fn remove_made_folders(&self) {
        // Only an empty folder can be removed, so whatever else has moved in stays.
        load::<Vec<PathBuf>>(&self.made_folders).iter().for_each(|folder| drop(fs::remove_dir(folder)));
        let _ = fs::remove_file(&self.made_folders);
    }
}

fn joined(parts: impl Iterator<Item = Result<Vec<FileEdit>, install::Error>>) -> Result<Vec<FileEdit>, Problem> {
    Ok(parts.collect::<Result<Vec<_>, _>>().map_err(wording::install)?.into_iter().flatten().collect())
}

fn write_list(file: &Path, folders: &[PathBuf]) -> Result<(), Problem> {
    replace_file(file, &serde_json::to_vec(folders).unwrap_or_default())
}

//! Installing the bridge, and what it reads. None of this needs a running daemon.

pub mod requests;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use loopbell_api::{AGENT_MARKER, BridgeState, HostKind, Installation, Reply, SetupReply, SetupRequest, SetupStatus};
use loopbell_model::{AskFirst, Code, Problem};
use loopbell_opencode::install::{self, Beacon, Bridge, FileEdit};
use loopbell_opencode::managed::random_hex;
use loopbell_opencode::tested::{Untested, untested};
use loopbell_opencode::{Places, discover};
use loopbell_settings::{Folders, Settings, cannot_write, lasting_program, problem, real_folder, replace_file};

use crate::wording;

pub struct Setup {
    pub folders: Folders,
    pub places: Places,
    beacon: PathBuf,
    /// Lists the folders that installing made, so that removing takes away those and no others.
    made_folders: PathBuf,
    /// Lists the other config folders that have a copy of the bridge.
    copies: PathBuf,
    edition: AtomicU32,
}

pub fn bridge_state(installed: bool, heard_from: bool) -> BridgeState {
    match (installed, heard_from) {
        (false, _) => BridgeState::Absent,
        (true, false) => BridgeState::Installed,
        (true, true) => BridgeState::Connected,
    }
}

pub fn installation(path: PathBuf, version: String) -> Installation {
    let untested = untested(&version).map(|stands| {
        let (key, tested) = match stands {
            Untested::NewerThan(tested) => ("doctor-opencode-newer", tested),
            Untested::OlderThan(tested) => ("doctor-opencode-older", tested),
        };
        problem!(Code::Failed, key, version = version.as_str(), path = wording::shown(&path), tested = tested)
    });
    Installation { path, version, untested }
}

impl Setup {
    pub fn new(folders: Folders) -> Result<Self, Problem> {
        let home = std::env::home_dir().ok_or_else(|| problem!(Code::Failed, "no-home"))?;
        let (beacon, made_folders) = (folders.state.join("bridge.json"), folders.state.join("bridge-folders.json"));
        let copies = folders.state.join("bridge-copies.json");
        Ok(Self { folders, places: Places::of_user(&home), beacon, made_folders, copies, edition: AtomicU32::new(0) })
    }

    /// Reads the settings file for a daemon to go by.
    pub fn adopt_settings(&self) -> (Settings, Option<Problem>) {
        self.edition.fetch_add(1, Ordering::Relaxed);
        self.folders.settings().adopt()
    }

    /// How often the settings have been adopted.
    pub fn edition(&self) -> u32 {
        self.edition.load(Ordering::Relaxed)
    }

    fn bridge(&self) -> Bridge<'_> {
        self.bridge_in(&self.places.config)
    }

    fn bridge_in<'a>(&'a self, config: &'a Path) -> Bridge<'a> {
        Bridge { config, beacon: &self.beacon, agent_marker: AGENT_MARKER }
    }

    /// The other config folders that have a copy, and the `chosen` one if it needs its own.
    fn copy_folders(&self, chosen: Option<PathBuf>) -> Vec<PathBuf> {
        // A relative folder is another one in each project.
        let listed = listed_in(&self.copies).into_iter().filter(|folder| folder.is_dir());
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

    pub async fn programs(&self, environment: &discover::Environment) -> Vec<Installation> {
        let chosen = self.folders.settings().in_force().0.opencode.path;
        let chosen = Some(chosen.as_path()).filter(|path| !path.as_os_str().is_empty());
        let programs = discover::programs_in(environment, chosen, &self.places.home).await;
        programs.into_iter().map(|program| installation(program.path, program.version)).collect()
    }

    /// Serves [`SetupRequest::InstallBridge`], [`SetupRequest::RemoveBridge`] and [`SetupRequest::SetupStatus`].
    pub async fn serve(&self, request: &SetupRequest, heard_from: bool) -> Result<Reply, Problem> {
        let environment = discover::shell_environment().await;
        let copies = self.copy_folders(install::chosen_folder(|name| environment.get(OsStr::new(name)).cloned()));
        let edits =
            if *request == SetupRequest::RemoveBridge { self.removal(&copies) } else { self.installation(&copies) };
        let edits = match (request, edits) {
            (SetupRequest::SetupStatus, edits) => edits.unwrap_or_else(|_| self.bridge().plugins().into()),
            (_, edits) => edits?,
        };
        if *request == SetupRequest::InstallBridge {
            self.folders.create()?;
            self.write_beacon(&self.folders.settings().in_force().0.ask_first)?;
            if !copies.is_empty() {
                write_list(&self.copies, &copies)?;
            }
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
            settings_file: self.folders.settings_file(),
        };
        Ok(Reply::Setup(SetupReply::Setup { setup }))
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
        write_list(&self.made_folders, &[missing, listed_in(&self.made_folders)].concat())
    }

    fn remove_made_folders(&self) {
        // Only an empty folder can be removed, so whatever else has moved in stays.
        listed_in(&self.made_folders).iter().for_each(|folder| drop(fs::remove_dir(folder)));
        let _ = fs::remove_file(&self.made_folders);
    }

    /// Serves the requests that change a setting.
    pub fn store(&self, request: &SetupRequest) -> Result<(), Problem> {
        self.folders.create()?;
        let file = self.folders.settings();
        match request {
            SetupRequest::AskFirst { on, directory } => file.store_ask_first(*on, directory.as_deref())?,
            SetupRequest::Mute { on, directory } => file.store_muted(*on, directory)?,
            SetupRequest::AddHost { name, kind: HostKind::Ssh } => file.store_host(name, Some("ssh"))?,
            SetupRequest::AddHost { name, kind: HostKind::Wsl } => file.store_host(name, Some("wsl"))?,
            SetupRequest::RemoveHost { name } => file.store_host(name, None)?,
            SetupRequest::Store { key, value } => {
                file.store(&key.iter().map(String::as_str).collect::<Vec<_>>(), value.clone())?;
            }
            _ => {}
        }
        self.write_beacon(&file.in_force().0.ask_first)
    }

    pub fn settings(&self) -> Reply {
        let (settings, mistake) = self.folders.settings().entries();
        Reply::Setup(SetupReply::Settings { settings, mistake })
    }

    pub fn proof(&self) -> Option<String> {
        let beacon: Beacon = serde_json::from_slice(&fs::read(&self.beacon).ok()?).ok()?;
        Some(beacon.proof).filter(|proof| !proof.is_empty())
    }

    pub fn write_beacon(&self, ask_first: &AskFirst) -> Result<(), Problem> {
        let beacon = Beacon {
            socket: self.folders.bridge_socket(),
            proof: self.proof().unwrap_or_else(random_hex),
            ask_first: ask_first.clone(),
            program: lasting_program("loopbell"),
        };
        let json = serde_json::to_vec(&beacon).map_err(|error| cannot_write(&self.beacon, &error.into()))?;
        if fs::read(&self.beacon).is_ok_and(|written| written == json) {
            Ok(())
        } else {
            replace_file(&self.beacon, &json)
        }
    }
}

fn joined(parts: impl Iterator<Item = Result<Vec<FileEdit>, install::Error>>) -> Result<Vec<FileEdit>, Problem> {
    Ok(parts.collect::<Result<Vec<_>, _>>().map_err(wording::install)?.into_iter().flatten().collect())
}

fn listed_in(file: &Path) -> Vec<PathBuf> {
    fs::read(file).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

fn write_list(file: &Path, folders: &[PathBuf]) -> Result<(), Problem> {
    replace_file(file, &serde_json::to_vec(folders).unwrap_or_default())
}

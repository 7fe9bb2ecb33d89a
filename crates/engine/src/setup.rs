//! Installing the bridge, and what it reads. None of this needs a running daemon.

pub mod requests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use loopbell_api::{AGENT_MARKER, BridgeState, HostKind, Installation, Reply, SetupReply, SetupRequest, SetupStatus};
use loopbell_model::{AskFirst, Code, Problem};
use loopbell_opencode::install::{Beacon, Bridge, FileEdit};
use loopbell_opencode::tested::{Untested, untested};
use loopbell_opencode::{Places, discover};
use loopbell_settings::{Folders, Settings, cannot_write, lasting_program, problem, replace_file};

use crate::wording;

pub struct Setup {
    pub folders: Folders,
    pub places: Places,
    beacon: PathBuf,
    /// Lists the folders that installing made, so that removing takes away those and no others.
    made_folders: PathBuf,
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
        Ok(Self { folders, places: Places::of_user(&home), beacon, made_folders, edition: AtomicU32::new(0) })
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
        Bridge { config: &self.places.config, beacon: &self.beacon, agent_marker: AGENT_MARKER }
    }

    pub fn plugin_file(&self) -> PathBuf {
        self.bridge().plugin_file()
    }

    pub fn is_installed(&self) -> bool {
        self.plugin_file().is_file()
    }

    /// The bridge's files that are missing or differ from this version's.
    pub fn outdated_files(&self) -> Result<Vec<FileEdit>, Problem> {
        Ok(self.bridge().installation().map_err(wording::install)?.into_iter().filter(|edit| !edit.is_done()).collect())
    }

    /// Brings the plugins of an installed bridge up to this version.
    pub fn refresh(&self) -> Result<(), Problem> {
        let plugins = self.bridge().plugins();
        let outdated = plugins.iter().filter(|edit| self.bridge().owns(&edit.path) && !edit.is_done());
        self.apply(outdated)
    }

    pub async fn programs(&self) -> Vec<Installation> {
        let chosen = self.folders.settings().in_force().0.opencode.path;
        let chosen = Some(chosen.as_path()).filter(|path| !path.as_os_str().is_empty());
        let programs = discover::programs(chosen, &self.places.home).await;
        programs.into_iter().map(|program| installation(program.path, program.version)).collect()
    }

    /// Serves [`SetupRequest::InstallBridge`], [`SetupRequest::RemoveBridge`] and [`SetupRequest::SetupStatus`].
    pub async fn serve(&self, request: &SetupRequest, heard_from: bool) -> Result<Reply, Problem> {
        let edits =
            if *request == SetupRequest::RemoveBridge { self.bridge().removal() } else { self.bridge().installation() };
        let edits = match (request, edits.map_err(wording::install)) {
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
        }
        let setup = SetupStatus {
            opencode: self.programs().await,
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

    fn made(&self) -> Vec<PathBuf> {
        fs::read(&self.made_folders).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    fn make_folders_for(&self, file: &Path) -> Result<(), Problem> {
        let missing: Vec<_> =
            file.ancestors().skip(1).take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let Some(deepest) = missing.first() else { return Ok(()) };
        fs::create_dir_all(deepest).map_err(|error| cannot_write(deepest, &error))?;
        replace_file(&self.made_folders, &serde_json::to_vec(&[missing, self.made()].concat()).unwrap_or_default())
    }

    fn remove_made_folders(&self) {
        // Only an empty folder can be removed, so whatever else has moved in stays.
        self.made().iter().for_each(|folder| drop(fs::remove_dir(folder)));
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

    pub fn write_beacon(&self, ask_first: &AskFirst) -> Result<(), Problem> {
        let beacon = Beacon {
            socket: self.folders.bridge_socket(),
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

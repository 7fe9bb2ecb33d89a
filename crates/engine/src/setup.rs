//! Installing the bridge, and what it reads. None of this needs a running daemon.

pub mod requests;

use std::fs;
use std::path::{Path, PathBuf};

use loopbell_api::{AGENT_MARKER, BridgeState, Installation, Reply, SetupReply, SetupRequest, SetupStatus, Switch};
use loopbell_model::{AskFirst, Code, Problem};
use loopbell_opencode::install::{Beacon, Bridge, FileEdit};
use loopbell_opencode::{Places, discover};
use loopbell_settings::{Folders, Settings, cannot_write, problem, replace_file};

use crate::wording;

pub struct Setup {
    pub folders: Folders,
    pub places: Places,
    beacon: PathBuf,
    /// Lists the folders that installing made, so that removing takes away those and no others.
    made_folders: PathBuf,
}

pub fn bridge_state(installed: bool, heard_from: bool) -> BridgeState {
    match (installed, heard_from) {
        (false, _) => BridgeState::Absent,
        (true, false) => BridgeState::Installed,
        (true, true) => BridgeState::Connected,
    }
}

impl Setup {
    pub fn new(folders: Folders) -> Result<Self, Problem> {
        let home = std::env::home_dir().ok_or_else(|| problem!(Code::Failed, "no-home"))?;
        let (beacon, made_folders) = (folders.state.join("bridge.json"), folders.state.join("bridge-folders.json"));
        Ok(Self { folders, places: Places::of_user(&home), beacon, made_folders })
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
        let chosen = Settings::load(&self.folders.settings_file()).unwrap_or_default().opencode.path;
        let chosen = Some(chosen.as_path()).filter(|path| !path.as_os_str().is_empty());
        let programs = discover::programs(chosen, &self.places.home).await;
        programs.into_iter().map(|program| Installation { path: program.path, version: program.version }).collect()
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
            let settings = Settings::load(&self.folders.settings_file());
            self.write_beacon(&settings.map_or_else(|_| self.last_ask_first(), |settings| settings.ask_first))?;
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
        let file = self.folders.settings_file();
        match request {
            SetupRequest::AskFirst { on, directory } => Settings::store_ask_first(&file, *on, directory.as_deref())?,
            SetupRequest::Mute { on, directory } => Settings::store_muted(&file, *on, directory)?,
            SetupRequest::Switch { setting: Switch::Sound, on } => {
                Settings::store_switch(&file, "alerts", "sound", *on)?
            }
            SetupRequest::Switch { setting: Switch::Overlay, on } => {
                Settings::store_switch(&file, "overlay", "on", *on)?
            }
            _ => {}
        }
        self.write_beacon(&Settings::load(&file)?.ask_first)
    }

    pub fn write_beacon(&self, ask_first: &AskFirst) -> Result<(), Problem> {
        let beacon = Beacon { socket: self.folders.bridge_socket(), ask_first: ask_first.clone() };
        let json = serde_json::to_vec(&beacon).map_err(|error| cannot_write(&self.beacon, &error.into()))?;
        if fs::read(&self.beacon).is_ok_and(|written| written == json) {
            Ok(())
        } else {
            replace_file(&self.beacon, &json)
        }
    }

    /// What the bridge goes by now. A mistake in the settings file must not switch it off.
    pub fn last_ask_first(&self) -> AskFirst {
        let beacon = fs::read(&self.beacon).ok().and_then(|json| serde_json::from_slice::<Beacon>(&json).ok());
        beacon.map(|beacon| beacon.ask_first).unwrap_or_default()
    }
}

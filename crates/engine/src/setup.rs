//! loopbell's settings, and where opencode and its files are. None of this needs a running daemon.

mod beacon;
mod bridge;
pub mod requests;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use loopbell_api::{HostKind, Installation, Reply, SetupReply, SetupRequest};
use loopbell_model::{Code, Problem};
use loopbell_opencode::tested::{Untested, untested};
use loopbell_opencode::{Places, discover};
use loopbell_settings::{Folders, Settings, problem};

pub use self::bridge::bridge_state;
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

    pub async fn programs(&self, environment: &discover::Environment) -> Vec<Installation> {
        let chosen = self.folders.settings().in_force().0.opencode.path;
        let chosen = Some(chosen.as_path()).filter(|path| !path.as_os_str().is_empty());
        let programs = discover::programs_in(environment, chosen, &self.places.home).await;
        programs.into_iter().map(|program| installation(program.path, program.version)).collect()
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
}

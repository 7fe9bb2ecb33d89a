//! Opens loopbell's own files in the user's programs.

use loopbell_desktop::programs;
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, Settings, problem};
use serde::Deserialize;

/// `OwnFile` in ui/src/ipc/host.ts. A page cannot name any other.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnFile {
    Settings,
    DebugLog,
}

/// It needs a thread that may block.
pub fn open(folders: &Folders, file: OwnFile) -> Result<(), Problem> {
    let path = match file {
        OwnFile::Settings => {
            Settings::create_if_missing(&folders.settings_file())?;
            folders.settings_file()
        }
        // Each program has a file of its own there.
        OwnFile::DebugLog => folders.debug_logs(),
    };
    programs::open(&path).map_err(|error| {
        problem!(Code::Failed, "tray-cannot-open", path = path.display().to_string(), cause = error.to_string())
    })
}

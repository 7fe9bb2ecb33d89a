//! Keeps the desktop's list of programs that start at login in step with the setting.

use std::fs;

use loopbell_desktop::login;
use loopbell_settings::{Folders, lasting_program, replace_file};

use crate::wording::PRODUCT;

/// Acts only when the setting or the program's place has changed, so what the user does in the desktop's own list stays.
pub fn apply(folders: &Folders, on: bool) -> Result<(), String> {
    let record = folders.state.join("starts-at-login");
    let program = lasting_program("loopbell-tray");
    let wanted = if on { program.as_os_str().as_encoded_bytes() } else { b"" };
    if fs::read(&record).unwrap_or_default() == wanted {
        return Ok(());
    }
    let config = folders.config.parent().unwrap_or(&folders.config);
    login::set(PRODUCT, &program, config, on).map_err(|error| error.to_string())?;
    replace_file(&record, wanted).map_err(|problem| problem.message)
}

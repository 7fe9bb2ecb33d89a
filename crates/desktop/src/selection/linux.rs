//! The PRIMARY selection, through Wayland's data control where the desktop has it, and X11 otherwise.

use arboard::{Clipboard, GetExtLinux, LinuxClipboardKind};

use super::Error;

pub fn read() -> Result<String, Error> {
    match Clipboard::new().and_then(|mut selections| selections.get().clipboard(LinuxClipboardKind::Primary).text()) {
        Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
        text => text.map_err(|error| Error::Failed(error.to_string())),
    }
}

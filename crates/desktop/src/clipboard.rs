//! The clipboard. What a password manager has marked is never read.

use std::sync::Mutex;
use std::time::Duration;

use arboard::Clipboard;

use crate::transfer::{self, Content, Error, Limits};

#[cfg(not(target_os = "linux"))]
mod native;

const READ_BACK_TRIES: usize = 100;
const READ_BACK_PAUSE: Duration = Duration::from_millis(20);

/// Its text, or else its image.
pub fn read(limits: Limits) -> impl Future<Output = Result<Content, Error>> + Send + 'static {
    cfg_select! {
        target_os = "linux" => {
            transfer::start(limits, move || transfer::linux::read(transfer::linux::Which::Clipboard, limits.max_bytes))
        }
        _ => { transfer::start(limits, native::read) }
    }
}

/// Succeeds only if the text can then be read back. It needs a thread that may block.
pub fn write(text: &str) -> Result<(), Error> {
    // On X11 the text stays with its owner, and goes when that does.
    static OWNER: Mutex<Option<Clipboard>> = Mutex::new(None);
    let mut owner = OWNER.lock().map_err(Error::failed)?;
    let clipboard = owner.insert(Clipboard::new().map_err(Error::failed)?);
    clipboard.set_text(text).map_err(Error::failed)?;
    // On Wayland another thread hands the text over, and may not have begun.
    for _ in 0..READ_BACK_TRIES {
        if clipboard.get_text().is_ok_and(|held| held == text) {
            return Ok(());
        }
        std::thread::sleep(READ_BACK_PAUSE);
    }
    Err(Error::Unsupported)
}

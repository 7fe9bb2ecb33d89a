//! One key combination that works in every program.

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a key combination")]
    Unreadable,
    #[error("another program has the key")]
    Taken,
    #[error("Wayland lets no program take a key")]
    Wayland,
    #[error("{0}")]
    Failed(String),
}

/// Holds a key until it is dropped. It must live on the thread that runs the event loop.
pub struct Hotkey {
    manager: GlobalHotKeyManager,
    key: HotKey,
}

impl Hotkey {
    /// Takes a key spelled like `Ctrl+Alt+Shift+Space`.
    pub fn take(spelling: &str) -> Result<Self, Error> {
        let key = spelling.parse().map_err(|_| Error::Unreadable)?;
        // Under XWayland the grab would succeed, and then fire only while an X11 window has the focus.
        if crate::is_wayland() {
            return Err(Error::Wayland);
        }
        let manager = GlobalHotKeyManager::new()?;
        manager.register(key)?;
        Ok(Self { manager, key })
    }
}

impl Drop for Hotkey {
    fn drop(&mut self) {
        let _ = self.manager.unregister(self.key);
    }
}

/// Sets the process's one listener for presses of whichever key is held. Call it before taking a key.
pub fn on_press(listener: impl Fn() + Send + Sync + 'static) {
    GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
        if event.state == HotKeyState::Pressed {
            listener();
        }
    }));
}

impl From<global_hotkey::Error> for Error {
    fn from(error: global_hotkey::Error) -> Self {
        match error {
            global_hotkey::Error::AlreadyRegistered(_) => Self::Taken,
            other => Self::Failed(other.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelled_key_is_refused_before_the_desktop_is_asked() {
        for spelling in ["", "Ctrl+Alt", "Ctrl++", "Ctrl+Spacebar", "Space+Ctrl"] {
            assert_eq!(Hotkey::take(spelling).err(), Some(Error::Unreadable), "{spelling}");
        }
    }
}

//! macOS and Windows, through global-hotkey.

use std::sync::{Mutex, Once};

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};

use super::{Error, Event, Press, Report};

/// The library takes one listener for the life of the process.
static LISTENER: Mutex<Option<Report>> = Mutex::new(None);

pub struct Registration {
    manager: GlobalHotKeyManager,
    key: HotKey,
}

impl Registration {
    pub fn take(key: HotKey, report: Report) -> Result<Self, Error> {
        static LISTENING: Once = Once::new();
        LISTENING.call_once(|| GlobalHotKeyEvent::set_event_handler(Some(pass_on)));
        *LISTENER.lock().expect("nothing panics with the lock held") = Some(report);
        let manager = GlobalHotKeyManager::new()?;
        manager.register(key)?;
        Ok(Self { manager, key })
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let _ = self.manager.unregister(self.key);
    }
}

fn pass_on(event: GlobalHotKeyEvent) {
    if let (HotKeyState::Pressed, Ok(Some(report))) = (event.state, LISTENER.lock().as_deref()) {
        report(Event::Pressed(Press::default()));
    }
}

impl From<global_hotkey::Error> for Error {
    fn from(error: global_hotkey::Error) -> Self {
        match error {
            global_hotkey::Error::AlreadyRegistered(_) => Self::Taken,
            other => Self::Failed(other.to_string()),
        }
    }
}

//! One key combination that works in every program.

use std::sync::{Arc, mpsc};

use global_hotkey::hotkey::HotKey;

#[cfg(target_os = "linux")]
mod keysym;
#[cfg(not(target_os = "linux"))]
mod native;
#[cfg(target_os = "linux")]
mod portal;
#[cfg(target_os = "linux")]
mod x11;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a key combination")]
    Unreadable,
    #[error("another program has the key")]
    Taken,
    #[error("the desktop has no portal for shortcuts")]
    NoPortal,
    #[error("the desktop gave it no key")]
    Declined,
    #[error("{0}")]
    Failed(String),
}

pub enum Event {
    /// The key as the desktop spells it, since on Wayland that has the last word. It may change later.
    Bound(Result<String, Error>),
    Pressed(Press),
}

#[derive(Default)]
pub struct Press {
    /// Wayland's permission to take the focus.
    pub activation: Option<String>,
    pub typing: Option<HeldKeys>,
}

/// On X11, all that is typed after the hotkey waits in the server. Dropping this throws it away.
pub struct HeldKeys(mpsc::Sender<u32>);

impl HeldKeys {
    /// Lets the keys through once this X11 window has the focus, and never to another.
    pub fn deliver_to(self, window: u32) {
        let _ = self.0.send(window);
    }
}

/// How the desktop's own settings name the shortcut.
pub struct Purpose {
    /// It has to match a desktop entry.
    pub app_id: String,
    pub description: String,
}

type Report = Arc<dyn Fn(Event) + Send + Sync>;

/// Holds a key until it is dropped.
pub struct Hotkey {
    _held: Option<Box<dyn std::any::Any>>,
}

impl Hotkey {
    /// Takes a key spelled like `Ctrl+Alt+Shift+Space`, and reports how that went and each press.
    /// It must be called on the thread that runs the event loop, with a tokio runtime entered.
    pub fn take(spelling: &str, purpose: Purpose, report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let report: Report = Arc::new(report);
        let key = spelling.parse().map_err(|_| Error::Unreadable);
        let held = key.and_then(|key| hold(key, spelling, purpose, &report));
        Self { _held: held.map_err(|error| report(Event::Bound(Err(error)))).ok() }
    }
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only a portal asks for a purpose"))]
fn hold(key: HotKey, spelling: &str, purpose: Purpose, report: &Report) -> Result<Box<dyn std::any::Any>, Error> {
    // Under XWayland a grab would succeed, and then fire only while an X11 window has the focus.
    #[cfg(target_os = "linux")]
    if crate::is_wayland() {
        return Ok(Box::new(portal::Shortcut::bind(key, purpose, report.clone())?));
    }
    #[cfg(target_os = "linux")]
    let held = x11::Grab::take(key, report.clone())?;
    #[cfg(not(target_os = "linux"))]
    let held = native::Registration::take(key, report.clone())?;
    report(Event::Bound(Ok(spelling.into())));
    Ok(Box::new(held))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelled_key_is_refused_before_the_desktop_is_asked() {
        for spelling in ["", "Ctrl+Alt", "Ctrl++", "Ctrl+Spacebar", "Space+Ctrl"] {
            let (report, events) = mpsc::channel();
            let purpose = Purpose { app_id: String::new(), description: String::new() };
            Hotkey::take(spelling, purpose, move |event| drop(report.send(event)));
            assert!(matches!(events.try_recv(), Ok(Event::Bound(Err(Error::Unreadable)))), "{spelling}");
        }
    }
}

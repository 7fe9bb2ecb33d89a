//! A grab that also holds back what is typed next, until the window that it is meant for has the focus.
//!
//! global-hotkey looks for presses only every 50 ms, and lets those keys through to the program behind.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use global_hotkey::hotkey::HotKey;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{Allow, ConnectionExt, EventMask, GrabMode, Keycode, ModMask, Window};
use x11rb::protocol::{ErrorKind, Event as X11Event};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Error, Event, HeldKeys, Press, Report, keysym};

/// The longest that the keyboard waits for a window to be made, and then for it to get the focus.
const OPEN_LIMIT: Duration = Duration::from_secs(8);
const FOCUS_LIMIT: Duration = Duration::from_secs(4);

pub struct Grab(Arc<Keyboard>);

struct Keyboard {
    x11: RustConnection,
    root: Window,
    /// Destroying it ends the listening thread.
    lifeline: Window,
    keycode: Keycode,
}

impl Grab {
    pub fn take(key: HotKey, report: Report) -> Result<Self, Error> {
        let (x11, screen) = x11rb::connect(None).map_err(|error| Error::Failed(error.to_string()))?;
        let keycode = keycode_of(&x11, keysym::of(key.key)?.raw())?;
        let lifeline = crate::x11::unseen_window(&x11, screen, EventMask::STRUCTURE_NOTIFY)?;
        let root = x11.setup().roots[screen].root;
        // Caps Lock and Num Lock count as modifiers.
        for locks in [ModMask::default(), ModMask::LOCK, ModMask::M2, ModMask::LOCK | ModMask::M2] {
            let modifiers = keysym::mask(key) | locks;
            match x11.grab_key(false, root, modifiers, keycode, GrabMode::ASYNC, GrabMode::SYNC)?.check() {
                Err(ReplyError::X11Error(error)) if error.error_kind == ErrorKind::Access => return Err(Error::Taken),
                grabbed => grabbed?,
            }
        }
        let keyboard = Arc::new(Keyboard { x11, root, lifeline, keycode });
        let listener = keyboard.clone();
        std::thread::spawn(move || {
            if let Err(error) = listener.listen(&report) {
                report(Event::Bound(Err(error)));
            }
            listener.let_go();
        });
        Ok(Self(keyboard))
    }
}

impl Drop for Grab {
    fn drop(&mut self) {
        let _ = self.0.x11.destroy_window(self.0.lifeline);
        self.0.let_go();
    }
}

impl Keyboard {
    fn listen(&self, report: &Report) -> Result<(), Error> {
        // Keys that were thrown away arrive here too, and none of them is a press of the hotkey.
        let (mut window, mut fresh_from) = (None, 0);
        loop {
            match self.x11.wait_for_event_with_sequence()? {
                (X11Event::DestroyNotify(_), _) => return Ok(()),
                (X11Event::KeyPress(_), sequence) if sequence >= fresh_from => {
                    // A hotkey that is held down repeats.
                    if !window.is_some_and(|window| self.has_focus(window)) {
                        window = self.hold_keys(report)?;
                    }
                    fresh_from = self.x11.ungrab_keyboard(CURRENT_TIME)?.sequence_number();
                    self.x11.flush()?;
                }
                _ => {}
            }
        }
    }

    /// Gives the window that now has the focus. If there is none, the keys have been thrown away.
    fn hold_keys(&self, report: &Report) -> Result<Option<Window>, Error> {
        let (deliver, destination) = mpsc::channel();
        report(Event::Pressed(Press { activation: None, typing: Some(HeldKeys(deliver)) }));
        if let Ok(window) = destination.recv_timeout(OPEN_LIMIT) {
            // A toolkit hears of no change of focus during a grab, so the server is asked.
            let since = Instant::now();
            while since.elapsed() < FOCUS_LIMIT {
                if self.has_focus(window) {
                    return Ok(Some(window));
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        // The hotkey's own grab would end with its release, and let the rest through.
        self.x11.grab_keyboard(false, self.root, CURRENT_TIME, GrabMode::ASYNC, GrabMode::SYNC)?.reply()?;
        self.x11.allow_events(Allow::ASYNC_KEYBOARD, CURRENT_TIME)?;
        Ok(None)
    }

    /// GTK gives the focus to a child of its window.
    fn has_focus(&self, window: Window) -> bool {
        let is_within = || {
            let focus = self.x11.get_input_focus().ok()?.reply().ok()?.focus;
            Some(focus == window || self.x11.query_tree(focus).ok()?.reply().ok()?.parent == window)
        };
        is_within() == Some(true)
    }

    /// Waits for the server, so that the same key can be taken again at once.
    fn let_go(&self) {
        let _ = self.x11.ungrab_key(self.keycode, self.root, ModMask::ANY);
        let _ = self.x11.sync();
    }
}

fn keycode_of(x11: &RustConnection, keysym: u32) -> Result<Keycode, Error> {
    let (first, last) = (x11.setup().min_keycode, x11.setup().max_keycode);
    let map = x11.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let mut keys = map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()).zip(first..=last);
    keys.find_map(|(keysyms, keycode)| keysyms.contains(&keysym).then_some(keycode)).ok_or(Error::Unreadable)
}

impl<Cause: crate::x11::Failure> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.to_string())
    }
}

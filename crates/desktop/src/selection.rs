//! The text that is selected in whichever program has the focus.
//!
//! No key is ever faked, since Ctrl+C would interrupt an agent in a terminal, and the clipboard is left alone.

use std::sync::mpsc;

use crate::transfer::{self, Content, Error, Limits};

#[cfg_attr(target_os = "linux", path = "selection/linux.rs")]
#[cfg_attr(target_os = "macos", path = "selection/macos.rs")]
#[cfg_attr(windows, path = "selection/windows.rs")]
mod os;

/// Held for as long as the read needs the focus to stay where it is.
type Anchor = mpsc::Sender<()>;

/// Starts reading, and returns as soon as the focus may move. The size of the selection makes no difference to that.
pub fn start(limits: Limits) -> impl Future<Output = Result<Content, Error>> + Send + 'static {
    let (anchor, released) = mpsc::channel();
    let content = transfer::start(limits, move || os::read(anchor, limits.max_bytes));
    if cfg!(not(target_os = "linux")) {
        let _ = released.recv_timeout(limits.patience);
    }
    content
}

/// Whether selections can be read on this desktop. It reads none, and asks the user for nothing.
pub fn check() -> Result<(), Error> {
    os::check()
}

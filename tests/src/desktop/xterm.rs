//! A terminal window, which closes when it is dropped.

use super::xdotool;
use crate::Sandbox;
use crate::process::{Finish, Process, Signal};
use crate::wait::wait_for;

pub struct Xterm {
    pub(super) sandbox: Sandbox,
    pub(super) process: Process,
    /// The X window.
    pub(super) id: String,
}

impl Xterm {
    #[track_caller]
    pub fn focus(&self) {
        xdotool(&self.sandbox, &["windowactivate", "--sync", &self.id]);
    }

    pub fn has_the_focus(&self) -> bool {
        self.sandbox.command("xdotool").arg("getactivewindow").finish().stdout.trim() == self.id
    }
}

impl Drop for Xterm {
    fn drop(&mut self) {
        if self.process.try_signal(Signal::Kill) && !std::thread::panicking() {
            wait_for("the terminal window to close", || !self.process.is_running());
        }
    }
}

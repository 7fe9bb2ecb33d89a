//! Starting at login, for this user alone.

use std::io;
use std::path::Path;

#[cfg_attr(target_os = "linux", path = "login/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "login/native.rs")]
mod os;

/// `config` is the user's folder for all programs' settings. It needs a thread that may block.
pub fn set(name: &str, program: &Path, config: &Path, on: bool) -> io::Result<()> {
    os::set(name, &program.to_string_lossy(), config, on)
}

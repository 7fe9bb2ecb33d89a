//! Starts loopbell for a prompt: the tray app where there is a desktop, and the daemon alone where there is none.

use std::env::var_os;

use loopbell_model::Problem;
use loopbell_settings::{Folders, text};

use crate::{daemon, tray};

pub async fn start(folders: &Folders) -> Result<(), Problem> {
    let has_desktop = if cfg!(target_os = "linux") {
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| var_os(name).is_some_and(|value| !value.is_empty()))
    } else {
        var_os("SSH_CONNECTION").is_none()
    };
    if has_desktop && tray::open(folders, None).await.is_ok() {
        return Ok(());
    }
    if let Some(pid) = daemon::start(folders).await? {
        eprintln!("{}", text!("cli-daemon-started", pid = pid.to_string()));
    }
    Ok(())
}

//! Starts loopbell for a prompt: the tray app where there is a desktop, and the daemon alone where there is none.

use std::env::{current_exe, var_os};
use std::process::Stdio;
use std::time::{Duration, Instant};

use loopbell_api::Request;
use loopbell_model::{Code, Problem};
use loopbell_opencode::discover::detach;
use loopbell_settings::{Folders, problem, text};

use crate::{daemon, tray};

const START_LIMIT: Duration = Duration::from_secs(15);

pub async fn start(folders: &Folders) -> Result<(), Problem> {
    let has_desktop = if cfg!(target_os = "linux") {
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| var_os(name).is_some_and(|value| !value.is_empty()))
    } else {
        var_os("SSH_CONNECTION").is_none()
    };
    if has_desktop && tray::open(folders, None).await.is_ok() {
        return Ok(());
    }
    let failed = |_| problem!(Code::NotRunning, "cli-daemon-did-not-start");
    let mut command = tokio::process::Command::new(current_exe().map_err(failed)?);
    command.arg("daemon").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // It must keep no project's folder in use.
    command.current_dir(std::env::home_dir().unwrap_or_else(std::env::temp_dir));
    let mut child = detach(&mut command).spawn().map_err(failed)?;
    let deadline = Instant::now() + START_LIMIT;
    loop {
        // Looked at first: it ends when another daemon has won the race, and that one will answer.
        let has_ended = !matches!(child.try_wait(), Ok(None));
        if daemon::request(folders, Request::State).await.is_ok() {
            child.id().iter().for_each(|pid| eprintln!("{}", text!("cli-daemon-started", pid = pid.to_string())));
            return Ok(());
        }
        if has_ended || Instant::now() > deadline {
            return Err(problem!(Code::NotRunning, "cli-daemon-did-not-start"));
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

//! Starts the tray app, or asks the running one for a window.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use loopbell_api::{Request, View};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, cannot_write, problem, resting_folder, sibling_program};

use crate::daemon;

const START_LIMIT: Duration = Duration::from_secs(30);

/// With no view, a tray app that runs opens its main window, and one that starts opens none.
pub async fn open(folders: &Folders, view: Option<View>) -> Result<(), Problem> {
    match daemon::request(folders, Request::Show { view: view.clone().unwrap_or(View::Main) }).await {
        Err(problem) if problem.code == Code::NotRunning => start(folders, view).await,
        shown => shown.map(drop),
    }
}

async fn start(folders: &Folders, view: Option<View>) -> Result<(), Problem> {
    // A tray app that an agent had started would be refused every action.
    loopbell_engine::refuse_agent()?;
    folders.create()?;
    let (program, log) = (sibling_program("loopbell-tray"), folders.state.join("tray.log"));
    let errors = File::create(&log).map_err(|error| cannot_write(&log, &error))?;
    let mut command = Command::new(&program);
    command.args(view.iter().flat_map(|view| ["--show".to_owned(), serde_json::json!(view).to_string()]));
    command.current_dir(resting_folder());
    // It outlives this terminal.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let started = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors).spawn();
    let mut tray = started.map_err(|error| {
        problem!(Code::Failed, "cli-tray-missing", path = program.display().to_string(), cause = error.to_string())
    })?;
    let deadline = Instant::now() + START_LIMIT;
    while daemon::request(folders, Request::PingTray).await.is_err() {
        let exit = tray.try_wait().ok().flatten();
        if exit.is_some_and(|status| !status.success()) || Instant::now() > deadline {
            let said = fs::read_to_string(&log).unwrap_or_default();
            return Err(problem!(Code::Failed, "cli-tray-failed", said = said.trim()));
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    Ok(())
}

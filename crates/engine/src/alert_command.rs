//! Runs the user's command for each alert. The alert goes to its standard input, never into its command line.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use loopbell_model::{Alert, Code, one_line};
use loopbell_opencode::discover;
use loopbell_settings::{problem, text};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::sync::Semaphore;
use tokio::sync::broadcast::error::RecvError;

use crate::engine::{Engine, Topic};

const LIMIT: Duration = Duration::from_secs(30);
const AT_ONCE: usize = 4;

impl Engine {
    pub async fn run_alert_command(self: Arc<Self>) {
        let (mut rung, slots) = (self.rung.subscribe(), Arc::new(Semaphore::new(AT_ONCE)));
        loop {
            let alert = match rung.recv().await {
                Ok(alert) => alert,
                Err(RecvError::Lagged(_)) if self.lock().settings.alerts.command.is_empty() => continue,
                Err(RecvError::Lagged(_)) => {
                    self.report_command(Err(text!("alert-command-behind")));
                    continue;
                }
                Err(RecvError::Closed) => return,
            };
            let line = self.lock().settings.alerts.command.clone();
            if !line.trim().is_empty() {
                let (engine, slot) = (Arc::clone(&self), Arc::clone(&slots).acquire_owned().await);
                tokio::spawn(async move {
                    let slow = |_| Err(text!("alert-command-slow", seconds = LIMIT.as_secs()));
                    engine.report_command(tokio::time::timeout(LIMIT, run(&line, &alert)).await.unwrap_or_else(slow));
                    drop(slot);
                });
            }
        }
    }

    fn report_command(&self, result: Result<(), String>) {
        let problem = result.err().map(|cause| problem!(Code::Failed, "alert-command-failed", cause = cause));
        self.set_problem(Topic::AlertCommand, problem);
    }
}

async fn run(line: &str, alert: &Alert) -> Result<(), String> {
    let mut shell = shell(line);
    shell.envs(discover::shell_folders().await.path.as_ref().map(|path| ("PATH", path)));
    let spawned = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true).spawn();
    let mut child = spawned.map_err(|error| error.to_string())?;
    let update = loopbell_api::Update::Alert(Box::new(alert.clone()));
    let json = serde_json::to_string(&update).map_err(|error| error.to_string())? + "\n";
    let (input, errors) = (child.stdin.take(), child.stderr.take());
    let complaint = tokio::spawn(async move {
        let (mut errors, mut start) = (errors?, Vec::new());
        (&mut errors).take(1024).read_to_end(&mut start).await.ok()?;
        tokio::io::copy(&mut errors, &mut tokio::io::sink()).await.ok()?;
        Some(one_line(&String::from_utf8_lossy(&start), 200))
    });
    if let Some(mut input) = input {
        // A command need not read it.
        let _ = input.write_all(json.as_bytes()).await;
    }
    let status = child.wait().await.map_err(|error| error.to_string())?;
    if status.success() {
        return Ok(());
    }
    Err(complaint.await.ok().flatten().filter(|said| !said.is_empty()).unwrap_or_else(|| status.to_string()))
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    discover::detach(shell.raw_arg(format!("/d /s /c \"{line}\"")));
    shell
}

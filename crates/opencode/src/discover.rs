//! Finds the opencode programs on this machine.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;

const NAMES: [&str; 2] = ["opencode", "opencode2"];
const SHELL_LIMIT: Duration = Duration::from_secs(3);
const VERSION_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub path: PathBuf,
    pub version: String,
}

pub fn install_commands() -> Vec<String> {
    let script = (!cfg!(windows)).then_some("curl -fsSL https://opencode.ai/install | bash");
    script.into_iter().chain(["npm install -g opencode-ai", "npm install -g @opencode/cli"]).map(String::from).collect()
}

/// The program that the user has `chosen`, or else every one that their shell would find.
pub async fn programs(chosen: Option<&Path>, home: &Path) -> Vec<Program> {
    let mut candidates = chosen.map_or_else(|| search(std::env::var_os("PATH")), |path| vec![path.to_owned()]);
    if candidates.is_empty() {
        // A program started from a desktop menu does not get the shell's PATH.
        candidates = search(login_shell_path().await);
    }
    if candidates.is_empty() {
        let folders = [".opencode/bin", ".local/bin", ".bun/bin", "/opt/homebrew/bin", "/usr/local/bin"];
        candidates = search(std::env::join_paths(folders.map(|folder| home.join(folder))).ok());
    }
    let mut seen = HashSet::new();
    candidates.retain(|path| seen.insert(dunce::canonicalize(path).ok()));
    let found = futures_util::future::join_all(candidates.into_iter().map(identify)).await;
    found.into_iter().flatten().collect()
}

fn search(folders: Option<OsString>) -> Vec<PathBuf> {
    NAMES.iter().filter_map(|name| which::which_in_global(name, folders.as_ref()).ok()).flatten().collect()
}

async fn login_shell_path() -> Option<OsString> {
    let mut shell = Command::new(std::env::var_os("SHELL").filter(|_| cfg!(unix))?);
    let environment = output(shell.args(["-ilc", "env"]), SHELL_LIMIT).await?;
    environment.lines().rev().find_map(|line| line.strip_prefix("PATH=")).map(OsString::from)
}

async fn identify(path: PathBuf) -> Option<Program> {
    let printed = output(Command::new(&path).arg("--version"), VERSION_LIMIT).await?;
    let version = printed.split_whitespace().last()?.trim_start_matches('v').to_owned();
    version.starts_with(|first: char| first.is_ascii_digit()).then_some(Program { path, version })
}

async fn output(command: &mut Command, limit: Duration) -> Option<String> {
    #[cfg(windows)]
    command.creation_flags(0x0800_0000); // CREATE_NO_WINDOW
    #[cfg(unix)]
    // SAFETY: `setsid` is async-signal-safe. An interactive shell would otherwise take over the user's terminal.
    unsafe {
        command.pre_exec(|| rustix::process::setsid().map(drop).map_err(Into::into));
    }
    let finished = command.stdin(Stdio::null()).kill_on_drop(true).output();
    let output = tokio::time::timeout(limit, finished).await.ok()?.ok()?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

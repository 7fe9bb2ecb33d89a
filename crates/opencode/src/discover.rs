//! Finds the opencode programs on this machine, and the environment that the user's shell would give them.

use std::collections::{BTreeMap, HashSet};
use std::env::{join_paths, split_paths};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};
use tokio::process::Command;
use tokio::sync::OnceCell;

use crate::install::chosen_folder;

const NAMES: [&str; 2] = ["opencode", "opencode2"];
const USUAL_FOLDERS: [&str; 5] = [".opencode/bin", ".local/bin", ".bun/bin", "/opt/homebrew/bin", "/usr/local/bin"];
const SHELL_LIMIT: Duration = Duration::from_secs(5);
const VERSION_LIMIT: Duration = Duration::from_secs(20);
/// Sets the variables apart from whatever the shell's start-up files print.
const FENCE: &str = "_loopbell_environment_";

/// It holds provider keys, so it is never printed.
pub type Environment = BTreeMap<OsString, OsString>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub path: PathBuf,
    pub version: String,
}

impl Program {
    /// 1 or 2. Previews of 2 are numbered from 0.
    pub fn major(&self) -> u8 {
        if self.version.starts_with("1.") { 1 } else { 2 }
    }
}

pub fn install_commands() -> Vec<String> {
    let script = (!cfg!(windows)).then_some("curl -fsSL https://opencode.ai/install | bash");
    script.into_iter().chain(["npm install -g opencode-ai", "npm install -g @opencode/cli"]).map(String::from).collect()
}

/// The program that the user has `chosen`, or else every one that their shell would find, in its order.
pub async fn programs(chosen: Option<&Path>, home: &Path) -> Vec<Program> {
    programs_in(&shell_environment().await, chosen, home).await
}

pub async fn programs_in(environment: &Environment, chosen: Option<&Path>, home: &Path) -> Vec<Program> {
    let path = path_in(environment);
    let mut candidates = match chosen {
        Some(chosen) => vec![which::which_in(chosen, path, home).unwrap_or_else(|_| chosen.to_owned())],
        None => search(path),
    };
    if candidates.is_empty() {
        candidates = search(join_paths(USUAL_FOLDERS.map(|folder| home.join(folder))).ok());
    }
    let mut seen = HashSet::new();
    let candidates = candidates.into_iter().map(|path| behind_shim(&path).unwrap_or(path));
    let distinct = candidates.filter(|path| seen.insert(dunce::canonicalize(path).ok()));
    let found = futures_util::future::join_all(distinct.map(|path| identify(path, environment)).collect::<Vec<_>>());
    found.await.into_iter().flatten().collect()
}

/// On Windows, npm and pnpm put a batch file on the PATH. Started through that, opencode would not have the process id
/// by which loopbell knows its own server.
fn behind_shim(path: &Path) -> Option<PathBuf> {
    path.extension().filter(|extension| extension.eq_ignore_ascii_case("cmd"))?;
    let script = std::fs::read_to_string(path).ok()?;
    let named = script.split('"').find(|quoted| quoted.ends_with("opencode.exe"))?;
    let relative = named.strip_prefix("%dp0%").or(named.strip_prefix("%~dp0"))?;
    dunce::canonicalize(path.parent()?.join(relative.split('\\').collect::<PathBuf>())).ok()
}

pub(crate) fn path_in(environment: &Environment) -> Option<OsString> {
    environment.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH")).map(|(_, path)| path.clone())
}

/// What the user's shell sets, and seldom changes.
pub struct ShellFolders {
    /// Where the user's own commands are.
    pub path: Option<OsString>,
    /// The [`chosen_folder`], if it is the same wherever opencode starts.
    pub config: Option<PathBuf>,
}

/// The shell is asked once.
pub async fn shell_folders() -> &'static ShellFolders {
    static FOLDERS: OnceCell<ShellFolders> = OnceCell::const_new();
    let asking = async || {
        let environment = shell_environment().await;
        let config = chosen_folder(|name| environment.get(OsStr::new(name)).cloned());
        ShellFolders { path: path_in(&environment), config: config.filter(|folder| folder.is_absolute()) }
    };
    FOLDERS.get_or_init(asking).await
}

/// A program started from a desktop menu gets neither the shell's PATH nor the provider keys that it exports.
pub async fn shell_environment() -> Environment {
    let own: Environment = std::env::vars_os().collect();
    let Some(shell) = own.get(OsStr::new("SHELL")).filter(|_| cfg!(unix)) else { return own };
    let script = format!("echo {FENCE}; env -0; echo {FENCE}");
    let printed = output(Command::new(shell).args(["-i", "-l", "-c", &script]), SHELL_LIMIT).await;
    merged(own, &printed.unwrap_or_default())
}

fn merged(mut own: Environment, printed: &str) -> Environment {
    let variables = printed.split(FENCE).nth(1).unwrap_or_default().trim_start().split('\0');
    for (name, value) in variables.filter_map(|variable| variable.split_once('=')) {
        let value = match (name, own.get(OsStr::new(name))) {
            ("PWD" | "OLDPWD" | "SHLVL" | "_", _) => continue,
            // A login shell starts its PATH afresh. Folders that loopbell was started with on top of that come first.
            ("PATH", Some(given)) => {
                let added = split_paths(given).filter(|folder| split_paths(value).all(|other| other != *folder));
                join_paths(added.chain(split_paths(value))).unwrap_or_else(|_| value.into())
            }
            _ => value.into(),
        };
        own.insert(name.into(), value);
    }
    own
}

/// The processes in this project, above it or below it, that could run a session of that major version. opencode 2
/// runs them only in servers, and its shared service is not counted.
pub fn servers_around(directory: &Path, major: u8) -> Vec<u32> {
    let Ok(mut system) = System::new() else { return Vec::new() };
    let mut found = crate::process::opencodes_in(&Default::default());
    let ids: Vec<_> = found.iter().copied().map(Pid::from_u32).collect();
    let wanted = ProcessRefreshKind::nothing().with_cwd(UpdateKind::Always).with_cmd(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, wanted.without_tasks());
    let could_run_it = |process: &sysinfo::Process| {
        let has_word = |word: &str| process.cmd().iter().any(|given| given == word);
        let is_near =
            process.cwd().is_some_and(|folder| folder.starts_with(directory) || directory.starts_with(folder));
        is_near && if major == 1 { !has_word("attach") } else { has_word("serve") }
    };
    found.retain(|id| system.process(Pid::from_u32(*id)).is_some_and(could_run_it));
    found
}

fn search(folders: Option<OsString>) -> Vec<PathBuf> {
    NAMES.iter().filter_map(|name| which::which_in_global(name, folders.as_ref()).ok()).flatten().collect()
}

async fn identify(path: PathBuf, environment: &Environment) -> Option<Program> {
    let printed = output(Command::new(&path).arg("--version").envs(environment), VERSION_LIMIT).await?;
    let version = printed.split_whitespace().last()?.trim_start_matches('v').to_owned();
    version.starts_with(|first: char| first.is_ascii_digit()).then_some(Program { path, version })
}

/// Keeps a program away from the user's terminal, and from opening a console window.
pub fn detach(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    command.creation_flags(0x0800_0000); // CREATE_NO_WINDOW
    #[cfg(unix)]
    // SAFETY: `setsid` is async-signal-safe.
    unsafe {
        command.pre_exec(|| rustix::process::setsid().map(drop).map_err(Into::into));
    }
    command
}

async fn output(command: &mut Command, limit: Duration) -> Option<String> {
    let finished = detach(command).stdin(Stdio::null()).kill_on_drop(true).output();
    let output = tokio::time::timeout(limit, finished).await.ok()?.ok()?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_shells_variables_win_whatever_it_prints_and_no_folder_of_the_path_is_lost() {
        let environment =
            |pairs: &[(&str, &str)]| pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let own: Environment = environment(&[("PATH", "/usr/bin:/venv"), ("A", "old"), ("B", "kept")]);
        let printed = format!("Hello, X=1\n{FENCE}\nA=two\nlines=2\0PATH=/mine:/usr/bin\0PWD=/\0{FENCE}\nBye=1");
        let wanted = environment(&[("PATH", "/venv:/mine:/usr/bin"), ("A", "two\nlines=2"), ("B", "kept")]);
        assert_eq!(merged(own.clone(), &printed), wanted);
        assert_eq!(merged(own.clone(), "no such shell"), own);
    }

    #[test]
    fn a_batch_file_of_npm_or_pnpm_leads_to_the_program() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let (shim, program) = (root.join("opencode.CMD"), root.join("bin/opencode.exe"));
        std::fs::create_dir(root.join("bin")).unwrap();
        std::fs::write(&program, "").unwrap();
        for (start, is_found) in [("%dp0%", true), ("%~dp0", true), ("%dp0%\\gone", false), ("%ELSEWHERE%", false)] {
            std::fs::write(&shim, format!("@ECHO off\r\n\"{start}\\bin\\opencode.exe\"   %*\r\n")).unwrap();
            assert_eq!(behind_shim(&shim), is_found.then(|| program.clone()), "{start}");
        }
    }
}

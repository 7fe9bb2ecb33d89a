//! A throw-away user account: a home folder, an environment built from nothing, and the processes started in it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::rc::Rc;

use sysinfo::Pid;

use crate::process::{Finish, Process, read_text};
use crate::sweep::{self, MARK, Sweeper};

const PREFIX: &str = "loopbell-sandbox-";
const OPENCODE_LOG: &str = ".local/share/opencode/log/opencode.log";
const FOLDERS: [(&str, &str); 7] = [
    ("HOME", "home"),
    ("XDG_CONFIG_HOME", "home/.config"),
    ("XDG_DATA_HOME", "home/.local/share"),
    ("XDG_STATE_HOME", "home/.local/state"),
    ("XDG_CACHE_HOME", "home/.cache"),
    ("XDG_RUNTIME_DIR", "run"),
    ("TMPDIR", "tmp"),
];

/// Clones share it. When the last is dropped, its processes end and its files go.
#[derive(Clone)]
pub struct Sandbox(Rc<Shared>);

struct Shared {
    root: PathBuf,
    environment: RefCell<BTreeMap<OsString, OsString>>,
    /// Its user and group, if they are not this process's.
    owner: Cell<Option<(u32, u32)>>,
    _sweeper: Sweeper,
}

impl Sandbox {
    pub fn create() -> Self {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir().expect("a temporary folder");
        let root = folder.keep().canonicalize().expect("the new folder");
        let sandbox = Self(Rc::new(Shared {
            _sweeper: Sweeper::watch(&root),
            root,
            environment: RefCell::default(),
            owner: Cell::default(),
        }));
        for (variable, folder) in FOLDERS {
            let mut builder = fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(sandbox.path(folder)).expect("a folder in the sandbox");
            sandbox.set(variable, sandbox.path(folder));
        }
        fs::create_dir(sandbox.path("logs")).expect("a folder in the sandbox");
        sandbox.set(MARK, &sandbox.0.root);
        sandbox.set("PATH", std::env::var_os("PATH").unwrap_or_default());
        sandbox.set("LANG", "C.UTF-8");
        sandbox.set("SHELL", "/bin/sh");
        sandbox
    }

    pub fn is_at(folder: &Path) -> bool {
        folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.root.join(relative)
    }

    pub fn home(&self) -> PathBuf {
        self.path("home")
    }

    /// A file or folder under `XDG_CONFIG_HOME`.
    pub fn config(&self, relative: &str) -> PathBuf {
        self.home().join(".config").join(relative)
    }

    /// Sets a variable for the programs started from now on.
    pub fn set(&self, variable: &str, value: impl AsRef<OsStr>) {
        self.0.environment.borrow_mut().insert(variable.into(), value.as_ref().to_owned());
    }

    /// Passes on the variables by which this machine reaches Hugging Face.
    pub fn share_network(&self) {
        let matters = |name: &str| name.starts_with("HF_") || name.starts_with("SSL_CERT_") || name.ends_with("_PROXY");
        std::env::vars()
            .filter(|(name, _)| matters(&name.to_uppercase()))
            .for_each(|(name, value)| self.set(&name, value));
    }

    pub fn put_first_on_path(&self, folder: &Path) {
        let old = self.0.environment.borrow()[OsStr::new("PATH")].clone();
        let folders = std::iter::once(folder.to_owned()).chain(std::env::split_paths(&old));
        self.set("PATH", std::env::join_paths(folders).expect("a folder that can be on the PATH"));
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.0.environment.borrow().iter()).current_dir(self.home());
        #[cfg(unix)]
        if let Some((user, group)) = self.0.owner.get() {
            use std::os::unix::process::CommandExt;
            command.uid(user).gid(group);
        }
        command
    }

    /// Gives its files to this user, as whom its programs run from now on.
    pub fn belong_to(&self, user: u32, group: u32) {
        self.0.owner.set(Some((user, group)));
        self.hand_over(&self.0.root);
    }

    /// Gives its user what the harness has written in this folder.
    pub fn hand_over(&self, folder: &Path) {
        if let Some((user, group)) = self.0.owner.get() {
            Command::new("chown").args(["-R", &format!("{user}:{group}")]).arg(folder).finish().exits(0);
        }
    }

    /// Starts a program in the background, with all its output added to the log called `log`.
    pub fn start(&self, log: &str, command: &mut Command) -> Process {
        self.spawn(log, command.stdin(Stdio::null())).0
    }

    /// The same, for a program that reads its input.
    pub fn start_fed(&self, log: &str, command: &mut Command) -> ChildStdin {
        self.spawn(log, command.stdin(Stdio::piped())).1.expect("a pipe")
    }

    fn spawn(&self, log: &str, command: &mut Command) -> (Process, Option<ChildStdin>) {
        let file = || File::options().create(true).append(true).open(self.path("logs").join(log)).expect("a log");
        // In a group of its own, so that the signals of job control cannot reach it while a test has it stopped.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.stdout(file()).stderr(file()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program()));
        let started = (Process(Pid::from_u32(child.id())), child.stdin.take());
        std::thread::spawn(move || child.wait());
        started
    }

    pub fn log(&self, log: &str) -> String {
        read_text(self.path("logs").join(log))
    }

    /// The whole lines of a log that holds one JSON value a line.
    pub fn json_log(&self, log: &str) -> Vec<serde_json::Value> {
        self.log(log).lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The sandbox's processes that run `program` with `arguments` first, whoever started them.
    pub fn running(&self, program: &str, arguments: &[&str]) -> Vec<Process> {
        let matches = |words: &[OsString]| {
            words.split_first().is_some_and(|(first, rest)| {
                Path::new(first).ends_with(program) && rest.iter().take(arguments.len()).eq(arguments)
            })
        };
        sweep::members(&self.0.root).into_iter().filter(|(_, words)| matches(words)).map(|(id, _)| id).collect()
    }

    /// The end of every log of plain text and of opencode's errors, for the report of a failure.
    pub fn log_tails(&self) -> String {
        let logs = fs::read_dir(self.path("logs")).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut report = String::new();
        for log in logs.filter(|log| log.extension().is_none()).chain([self.home().join(OPENCODE_LOG)]) {
            let text = read_text(&log);
            let routine = |line: &&str| line.contains("level=INFO") || line.starts_with("dbus-daemon[");
            let lines: Vec<_> = text.lines().filter(|line| !routine(line)).collect();
            if !lines.is_empty() {
                report += &format!("--- {}\n", log.display());
            }
            report.extend(lines[lines.len().saturating_sub(10)..].iter().map(|line| format!("{line:.300}\n")));
        }
        report
    }
}

/// Writes a file, and the folders above it.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) {
    let written = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, bytes));
    written.unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
}

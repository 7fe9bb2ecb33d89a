//! Running programs, and signalling them by id.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
pub use sysinfo::Signal;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use tempfile::NamedTempFile;

use crate::wait::{limit, wait_for};

/// How a program ended.
#[derive(Debug)]
pub struct Outcome {
    pub command: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// The output of a program that has to succeed.
    #[track_caller]
    pub fn text(self) -> String {
        self.exits(0).stdout
    }

    #[track_caller]
    pub fn json<T: DeserializeOwned>(self) -> T {
        let outcome = self.exits(0);
        match serde_json::from_str(&outcome.stdout) {
            Ok(value) => value,
            Err(error) => panic!("{error}: {outcome:#?}"),
        }
    }

    /// `None` for a program that failed.
    pub fn if_done(self) -> Option<Self> {
        (self.code == Some(0)).then_some(self)
    }
}

pub trait Finish {
    /// Runs to the end with `input` on stdin. A program that hangs is killed, and has no exit code.
    fn finish_with(&mut self, input: &str) -> Outcome;

    fn finish(&mut self) -> Outcome {
        self.finish_with("")
    }
}

impl Finish for Command {
    fn finish_with(&mut self, input: &str) -> Outcome {
        let words = std::iter::once(self.get_program()).chain(self.get_args());
        let command = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        // Files, since a pipe stays open for as long as anything that the program left running.
        let [stdin, stdout, stderr] = [(); 3].map(|()| NamedTempFile::new().expect("a temporary file"));
        fs::write(&stdin, input).expect("a writable temporary file");
        let open = |file: &NamedTempFile| file.reopen().expect("a temporary file");
        let child = self.stdin(open(&stdin)).stdout(open(&stdout)).stderr(open(&stderr)).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start `{command}`: {error}"));
        let start = Instant::now();
        while matches!(child.try_wait(), Ok(None)) && start.elapsed() < limit() {
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = child.kill();
        let code = child.wait().ok().and_then(|status| status.code());
        Outcome { command, code, stdout: read_text(stdout), stderr: read_text(stderr) }
    }
}

/// What a program has written to a file so far.
pub fn read_text(path: impl AsRef<std::path::Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// A program that runs in the background of a sandbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Process(pub Pid);

impl Process {
    /// A zombie counts as gone: in a container, nothing may ever reap an orphan.
    fn with<T>(self, act: impl FnOnce(&sysinfo::Process) -> T) -> Option<T> {
        let mut system = System::new().expect("a system whose processes can be listed");
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[self.0]), true, ProcessRefreshKind::nothing());
        system.process(self.0).filter(|process| process.status() != ProcessStatus::Zombie).map(act)
    }

    pub fn is_running(self) -> bool {
        self.with(|_| ()).is_some()
    }

    /// False if the process has already gone.
    pub fn try_signal(self, signal: Signal) -> bool {
        self.with(|process| process.kill_with(signal).unwrap_or_else(|| process.kill())) == Some(true)
    }

    #[track_caller]
    pub fn signal(self, signal: Signal) {
        assert!(self.try_signal(signal), "{self:?} was gone before {signal}");
    }

    #[track_caller]
    pub fn end(self, signal: Signal) {
        self.signal(signal);
        wait_for("the process to end", || !self.is_running());
    }
}

/// Cargo's folder for this profile, such as `target/debug`.
pub fn build_folder() -> PathBuf {
    let program = std::env::current_exe().expect("the path of this program");
    let folder = program.ancestors().skip(1).find(|folder| !folder.ends_with("deps"));
    folder.expect("a folder around this program").to_owned()
}

/// A loopback port that nothing listens on, for programs that cannot pick their own.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr()).expect("a free port").port()
}

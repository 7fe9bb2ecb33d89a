//! `loopbell logs`, run as a program in a home folder of its own. Only Linux lets a test move all of its folders.
#![cfg(target_os = "linux")]

mod faults;
mod flags;
mod following;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(log: &str) -> Self {
        let home = Self::new();
        home.append(log);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn log(&self) -> PathBuf {
        self.path("data/opencode/log/opencode.log")
    }

    fn append(&self, text: &str) {
        fs::create_dir_all(self.log().parent().unwrap()).unwrap();
        fs::File::options().create(true).append(true).open(self.log()).unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// With no `PATH`, so it can lean on no other program.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopbell"));
        command.arg("logs").args(arguments.split_whitespace()).current_dir(&self.0).env_clear();
        command.envs([
            ("HOME", self.path("")),
            ("XDG_DATA_HOME", self.path("data")),
            ("XDG_RUNTIME_DIR", self.path("")),
        ]);
        command.env("TZ", "UTC0");
        command
    }

    /// The entries, without their times.
    fn shows(&self, arguments: &str) -> Vec<String> {
        printed(self.command(&format!("--no-follow {arguments}"))).lines().map(without_time).collect()
    }

    /// The exit code and the first line of the complaint.
    fn refuses(&self, arguments: &str) -> (i32, String) {
        let output = self.command(&format!("--no-follow {arguments}")).output().unwrap();
        assert_eq!(output.stdout, b"");
        let complaint = String::from_utf8(output.stderr).unwrap();
        (output.status.code().unwrap(), complaint.lines().next().unwrap().to_owned())
    }
}

fn printed(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn without_time(line: &str) -> String {
    line.strip_prefix("????-??-?? ??:??:?? ").unwrap_or(line).to_owned()
}

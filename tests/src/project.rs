//! A folder for an agent to work in.

use std::path::PathBuf;

use crate::Sandbox;
use crate::process::Finish;
use crate::sandbox::write_file;

#[derive(Clone)]
pub struct Project {
    pub name: String,
    /// Absolute, as loopbell reports it.
    pub directory: String,
    sandbox: Sandbox,
}

impl Project {
    /// A new folder in the sandbox's home, outside git.
    pub fn create(sandbox: &Sandbox, name: &str) -> Self {
        let directory = sandbox.home().join(name);
        std::fs::create_dir_all(&directory).expect("a project folder");
        Self { name: name.to_owned(), directory: directory.to_string_lossy().into_owned(), sandbox: sandbox.clone() }
    }

    /// Puts the project under git, with all its files committed.
    pub fn commit(&self) {
        self.git(&["init", "--initial-branch=main"]);
        self.git(&["add", "."]);
        let author = ["-c", "user.name=loopbell", "-c", "user.email=loopbell@localhost"];
        self.git(&[&author[..], &["commit", "--allow-empty", "--message=Start"]].concat());
    }

    /// A worktree of this project's repository beside it, on a new branch.
    pub fn worktree(&self, name: &str, branch: &str) -> Self {
        let worktree = Self::create(&self.sandbox, name);
        self.git(&["worktree", "add", "-b", branch, &worktree.directory]);
        worktree
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.sandbox.command("git").args(arguments).current_dir(&self.directory).finish().text()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        PathBuf::from(&self.directory).join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        write_file(&self.path(file), bytes);
    }

    pub fn has(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    #[track_caller]
    pub fn bytes(&self, file: &str) -> Vec<u8> {
        match std::fs::read(self.path(file)) {
            Ok(bytes) => bytes,
            Err(error) => panic!("cannot read {file} in {}: {error}", self.name),
        }
    }

    #[track_caller]
    pub fn text(&self, file: &str) -> String {
        String::from_utf8(self.bytes(file)).expect("UTF-8")
    }
}

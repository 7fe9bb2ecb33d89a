//! loopbell's own programs, seen from outside: only the command line's public contract is used.

use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;

use crate::process::{Finish, Outcome, Process, build_folder};
use crate::sandbox::write_file;
use crate::wait::{wait_for, wait_on, wait_some};
use crate::{Project, Sandbox};

#[derive(Debug, Deserialize)]
pub struct Status {
    pub projects: Vec<ProjectStatus>,
    pub sessions: Vec<Session>,
    pub asks: Vec<Ask>,
    pub bridge: String,
    pub own_turns: usize,
    pub hotkey: Option<String>,
    pub overlay: Option<Value>,
    pub target: Value,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Deserialize)]
pub struct Problem {
    pub message: String,
}

#[derive(Debug, Deserialize)]
pub struct ProjectStatus {
    pub directory: String,
    pub source: String,
    pub ask_first: bool,
}

#[derive(Debug, Deserialize)]
pub struct Session {
    pub id: String,
    pub parent: Option<String>,
    pub directory: Option<String>,
    pub title: String,
    pub state: String,
    pub source: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Ask {
    pub id: String,
    pub session: Option<String>,
    pub directory: Option<String>,
    pub kind: String,
    pub summary: String,
    pub unconfirmed: bool,
}

#[derive(Debug, Deserialize)]
pub struct Change {
    pub id: String,
    pub session: String,
    pub state: String,
    pub files: Vec<ChangedFile>,
}

#[derive(Debug, Deserialize)]
pub struct ChangedFile {
    pub path: PathBuf,
}

/// The folder with the programs under test: those just built, unless `LOOPBELL_PROGRAMS` names another.
pub fn programs() -> PathBuf {
    std::env::var_os("LOOPBELL_PROGRAMS").map_or_else(build_folder, PathBuf::from)
}

#[derive(Clone)]
pub struct Loopbell {
    sandbox: Sandbox,
}

impl Loopbell {
    /// Puts the programs on the sandbox's PATH.
    pub fn install(sandbox: &Sandbox) -> Self {
        let folder = programs();
        let program = folder.join("loopbell");
        assert!(program.exists(), "{} is missing: run `cargo build --workspace` first", program.display());
        sandbox.put_first_on_path(&folder);
        Self { sandbox: sandbox.clone() }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command("loopbell");
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.command(arguments).finish()
    }

    /// Runs a command that has to succeed, and gives its output.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        self.run(arguments).text()
    }

    #[track_caller]
    pub fn start_daemon(&self) -> Process {
        let daemon = self.sandbox.start("daemon", &mut self.command(&["daemon"]));
        self.answers();
        daemon
    }

    /// Starts the tray app, with its output in a log.
    #[track_caller]
    pub fn start_tray(&self) -> Process {
        let tray = self.sandbox.start("tray", &mut self.sandbox.command("loopbell-tray"));
        self.answers();
        tray
    }

    /// Waits until a daemon answers.
    #[track_caller]
    pub fn answers(&self) {
        wait_on("the daemon to answer", || self.run(&["status"]), |outcome| outcome.code == Some(0));
    }

    #[track_caller]
    pub fn status(&self) -> Status {
        self.run(&["status", "--json"]).json()
    }

    #[track_caller]
    pub fn status_when(&self, what: &str, good: impl Fn(&Status) -> bool) -> Status {
        wait_on(what, || self.status(), good)
    }

    /// Saves these settings in place of all others, and waits until they are in force.
    #[track_caller]
    pub fn configure(&self, settings: &str) {
        // The status shows the hotkey, so switching that tells when the file has been read.
        let was_off = self.status().hotkey.is_none();
        let hotkey = if was_off { "" } else { "[hotkey]\nkey = ''" };
        write_file(&self.sandbox.config("loopbell/settings.toml"), format!("{settings}\n{hotkey}\n"));
        self.status_when("the new settings", |status| status.hotkey.is_some() == was_off);
    }

    /// Waits until the project is heard through the bridge.
    #[track_caller]
    pub fn connects_to(&self, project: &Project) {
        self.status_when(&format!("the bridge in {}", project.name), |status| {
            status.projects.iter().any(|known| known.directory == project.directory && known.source == "bridge")
        });
    }

    /// Waits for the ask whose summary holds `text`.
    #[track_caller]
    pub fn ask_about(&self, text: &str) -> Ask {
        wait_some(&format!("an ask about {text:?}"), || {
            self.status().asks.into_iter().find(|ask| ask.summary.contains(text))
        })
    }

    #[track_caller]
    pub fn session_titled(&self, title: &str) -> Session {
        wait_some(&format!("the session {title:?}"), || {
            self.status().sessions.into_iter().find(|session| session.title == title)
        })
    }

    #[track_caller]
    pub fn session_becomes(&self, id: &str, state: &str) {
        self.status_when(&format!("{id} to be {state}"), |status| {
            status.sessions.iter().any(|session| session.id == id && session.state == state)
        });
    }

    /// A terminal tells what it shows a moment after that has changed.
    #[track_caller]
    pub fn session_becomes_active(&self, id: &str) {
        self.status_when(&format!("{id} to be the active session"), |status| status.target["id"] == id);
    }

    /// The same, for the start page of the project's terminal.
    #[track_caller]
    pub fn start_page_becomes_active(&self, project: &Project) {
        self.status_when(&format!("the start page of {} to be noticed", project.name), |status| {
            status.target["type"] == "new_session" && status.target["directory"] == project.directory
        });
    }

    /// The recorded changes, newest first.
    #[track_caller]
    pub fn changes(&self, filter: &[&str]) -> Vec<Change> {
        #[derive(Deserialize)]
        struct Listing {
            changes: Vec<Change>,
        }
        self.run(&[&["changes", "--json"], filter].concat()).json::<Listing>().changes
    }

    /// Waits for a recorded change of this file, and gives the newest.
    #[track_caller]
    pub fn change_of(&self, project: &Project, file: &str) -> Change {
        wait_some(&format!("a recorded change of {file}"), || {
            let mut changes = self.changes(&["--dir", &project.directory]).into_iter();
            changes.find(|change| change.files.iter().any(|changed| changed.path == project.path(file)))
        })
    }

    /// Follows `loopbell events` into the log of this name, for [`Sandbox::json_log`].
    #[track_caller]
    pub fn follow_events(&self, log: &str) -> Process {
        let process = self.sandbox.start(log, &mut self.command(&["events"]));
        wait_for("the first event", || !self.sandbox.json_log(log).is_empty());
        process
    }
}

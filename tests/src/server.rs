//! `opencode serve` with a password, driven through its HTTP API.

use std::cell::Cell;
use std::process::Command;

use serde_json::{Value, json};

use crate::process::{Finish, Process, Signal, free_port};
use crate::script::{self, Step};
use crate::wait::wait_for;
use crate::{Project, Sandbox, Tui, Version};

pub struct Server {
    pub port: u16,
    process: Cell<Process>,
    version: Version,
    sandbox: Sandbox,
}

impl Server {
    pub const PASSWORD: &str = "open-sesame-7";

    #[track_caller]
    pub fn start(sandbox: &Sandbox, version: Version) -> Self {
        let port = free_port();
        let process = Cell::new(Self::spawn(sandbox, version, port));
        let server = Self { port, process, version, sandbox: sandbox.clone() };
        server.answers();
        server
    }

    fn spawn(sandbox: &Sandbox, version: Version, port: u16) -> Process {
        let mut serve = sandbox.command("opencode");
        serve.args(["serve", "--hostname", "127.0.0.1", "--port", &port.to_string()]);
        sandbox.start("server", serve.env(password_variable(version), Self::PASSWORD))
    }

    #[track_caller]
    fn answers(&self) {
        let path = if self.version == Version::One { "/global/health" } else { "/api/info" };
        wait_for("the server to answer", || self.curl(path).args(["--max-time", "5"]).finish().code == Some(0));
    }

    #[track_caller]
    pub fn end(&self, signal: Signal) {
        self.process.get().end(signal);
    }

    /// Starts it again on the same port, after [`Server::end`].
    #[track_caller]
    pub fn start_again(&self) {
        self.process.set(Self::spawn(&self.sandbox, self.version, self.port));
        self.answers();
    }

    /// Opens a terminal that is a client of this server.
    #[track_caller]
    pub fn attach(&self, project: &Project) -> Tui {
        let (password, url) = (format!("{}={}", password_variable(self.version), Self::PASSWORD), url(self.port));
        let arguments = match self.version {
            Version::One => vec!["attach", &url, "--dir", &project.directory],
            Version::Two => vec!["--server", &url],
        };
        let tui = Tui::running(&self.sandbox, project, &[vec!["env", &password, "opencode"], arguments].concat());
        tui.ready();
        tui
    }

    /// Makes a session with no prompt, and gives its id.
    #[track_caller]
    pub fn open(&self, project: &Project, title: &str) -> String {
        let session = if self.version == Version::One {
            self.post(project, "/session", json!({"title": title}))
        } else {
            let wanted = json!({"title": title, "location": {"directory": project.directory}});
            self.post(project, "/api/session", wanted)["data"].take()
        };
        session["id"].as_str().expect("the new session's id").to_owned()
    }

    /// Has the scripted model play `steps` in a new session, and gives its id.
    #[track_caller]
    pub fn play(&self, project: &Project, title: &str, steps: &[Step]) -> String {
        let (session, text) = (self.open(project, title), script::prompt(title, steps));
        if self.version == Version::One {
            let prompt = json!({"parts": [{"type": "text", "text": text}]});
            self.post(project, &format!("/session/{session}/prompt_async"), prompt);
        } else {
            self.post(project, &format!("/api/session/{session}/prompt"), json!({"text": text}));
        }
        session
    }

    #[track_caller]
    fn post(&self, project: &Project, path: &str, body: Value) -> Value {
        let mut curl = match self.version {
            Version::One => {
                let directory: String = project.directory.bytes().map(|byte| format!("%{byte:02X}")).collect();
                self.curl(&format!("{path}?directory={directory}"))
            }
            Version::Two => self.curl(path),
        };
        curl.args(["--header", "content-type: application/json", "--data-binary", "@-"]);
        serde_json::from_str(&curl.finish_with(&body.to_string()).text()).unwrap_or_default()
    }

    fn curl(&self, path: &str) -> Command {
        let mut curl = self.sandbox.command("curl");
        curl.args(["--silent", "--show-error", "--fail-with-body", "--user", &format!("opencode:{}", Self::PASSWORD)]);
        curl.arg(url(self.port) + path);
        curl
    }
}

/// The part of loopbell's settings that lists the server on this loopback port.
pub fn listing(port: u16, password: &str) -> String {
    format!("[[opencode.servers]]\nurl = '{}'\npassword = '{password}'\n", url(port))
}

fn url(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}

fn password_variable(version: Version) -> &'static str {
    if version == Version::One { "OPENCODE_SERVER_PASSWORD" } else { "OPENCODE_PASSWORD" }
}

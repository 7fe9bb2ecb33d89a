//! A headless Wayland desktop: Sway with no XWayland, and a private D-Bus.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Bus, Driver};
use crate::Sandbox;
use crate::process::{Finish, Process, Signal};
use crate::wait::{wait_for, wait_some};

const NOBODY: u32 = 65534;

pub struct Sway {
    sandbox: Sandbox,
    process: Process,
    driver: Driver,
    pub bus_address: String,
    _sockets: TempDir,
}

impl Sway {
    /// Whatever starts in the sandbox from now on is on this desktop.
    pub fn start(sandbox: &Sandbox) -> Self {
        let sockets = tempfile::tempdir().expect("a temporary folder");
        let settings = sockets.path().join("config");
        std::fs::write(&settings, "xwayland disable\nswaybg_command -\n").expect("a writable folder");
        let mut sway = sandbox.command("sway");
        sway.arg("--config").arg(settings).current_dir(&sockets).env("XDG_RUNTIME_DIR", sockets.path());
        sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
        // Sway is for ordinary users only, and tests in a container are often root.
        if sockets.path().metadata().is_ok_and(|folder| folder.uid() == 0) {
            chown(&sockets, Some(NOBODY), Some(NOBODY)).expect("a folder to give away");
            sway.uid(NOBODY).gid(NOBODY);
        }
        let process = sandbox.start("desktop", &mut sway);
        let socket = |prefix: &str| -> PathBuf {
            wait_some("Sway's sockets", || {
                let mut entries = std::fs::read_dir(&sockets).ok()?.flatten();
                let found = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(prefix))?.path();
                Some(if found.extension().is_some_and(|it| it == "lock") { found.with_extension("") } else { found })
            })
        };
        sandbox.set("SWAYSOCK", socket("sway-ipc"));
        sandbox.set("WAYLAND_DISPLAY", socket("wayland-"));
        sandbox.set("XDG_SESSION_TYPE", "wayland");
        super::spare_the_machine(sandbox);
        let bus_address = Bus::start(sandbox).address;
        let sway = Self {
            sandbox: sandbox.clone(),
            process,
            driver: Driver::prepare(sandbox),
            bus_address,
            _sockets: sockets,
        };
        wait_for("Sway", || sway.ask("get_outputs")[0].is_object());
        // A keyboard that stays plugged in, or programs would miss the first keys of each one that comes.
        sandbox.start("desktop", sandbox.command("wtype").args(["-s", "3600000", "-k", "Shift_L"]));
        wait_for("a keyboard", || sway.ask("get_inputs")[0].is_object());
        sway
    }

    fn ask(&self, what: &str) -> Value {
        let answer = self.sandbox.command("swaymsg").args(["--raw", "--type", what]).finish();
        serde_json::from_str(&answer.stdout).unwrap_or_default()
    }

    /// The title of the window that has the focus, and whether it floats.
    pub fn focused(&self) -> Option<(String, bool)> {
        fn within(node: &Value) -> Option<(String, bool)> {
            let own = node["name"].as_str().filter(|_| node["focused"] == true && node["pid"].is_u64());
            let mut children = ["nodes", "floating_nodes"].into_iter().filter_map(|key| node[key].as_array()).flatten();
            own.map(|title| (title.into(), node["type"] == "floating_con")).or_else(|| children.find_map(within))
        }
        within(&self.ask("get_tree"))
    }

    /// Runs the body of a JavaScript function in the page of loopbell's window with this label.
    #[track_caller]
    pub fn evaluate(&self, label: &str, script: &str) -> Value {
        self.driver.evaluate(&self.driver.page_labelled(label), script, json!([])).expect("the page to answer")
    }

    pub fn select(&self, text: &str) {
        self.sandbox.command("wl-copy").args(["--primary", "--type", "text/plain"]).finish_with(text).exits(0);
    }

    pub fn copy_as(&self, format: &str, text: &str) {
        self.sandbox.command("wl-copy").args(["--type", format]).finish_with(text).exits(0);
    }

    pub fn clipboard(&self) -> String {
        self.sandbox.command("wl-paste").arg("--no-newline").finish().stdout
    }

    pub fn type_text(&self, text: &str) {
        self.sandbox.command("wtype").args(["--", text]).finish().exits(0);
    }

    pub fn press(&self, key: &str) {
        self.sandbox.command("wtype").args(["-k", key]).finish().exits(0);
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        self.process.try_signal(Signal::Kill);
    }
}

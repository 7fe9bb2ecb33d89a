//! Ends what a sandbox started. Daemons leave their parent and its process group, but they keep its environment.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, Signal, System, UpdateKind};

use crate::process::{Process, build_folder};

/// Every process of a sandbox has this variable, set to that sandbox's own folder.
pub const MARK: &str = "TEST_SANDBOX";
const GRACE: Duration = Duration::from_secs(2);

/// The processes of the sandbox at `root`, each with its command line.
pub fn members(root: &Path) -> Vec<(Process, Vec<OsString>)> {
    let mut mark = OsString::from(format!("{MARK}="));
    mark.push(root);
    let facts = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    let mut system = System::new().expect("a system whose processes can be listed");
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts.with_cmd(UpdateKind::Always));
    let marked = system.processes().values().filter(|process| process.environ().contains(&mark));
    marked.map(|process| (Process(process.pid()), process.cmd().to_vec())).collect()
}

/// Ends the sandbox's processes, politely at first, and removes its folder.
pub fn sweep(root: &Path) -> std::io::Result<()> {
    let start = Instant::now();
    while let left @ [_, ..] = members(root).as_slice() {
        let signal = if start.elapsed() < GRACE { Signal::Term } else { Signal::Kill };
        for (process, _) in left {
            process.try_signal(signal);
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    std::fs::remove_dir_all(root)
}

/// A separate process that sweeps once its stdin closes, which also happens when its owner is killed.
pub struct Sweeper(Child);

impl Sweeper {
    pub fn watch(root: &Path) -> Self {
        let mut command = Command::new(build_folder().join("loopbell-sweep"));
        // Out of reach of the terminal's Ctrl+C, and of the sweep of a sandbox around this one.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.arg(root).env_remove(MARK).stdin(Stdio::piped()).spawn();
        Self(child.expect("loopbell-sweep, which `cargo build --workspace` builds"))
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        // Waiting closes its stdin first.
        let _ = self.0.wait();
    }
}

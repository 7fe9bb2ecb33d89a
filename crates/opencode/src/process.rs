//! Questions about running processes.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// What opencode's installers call its program, without `.exe`.
const NAMES: [&str; 4] = ["opencode", ".opencode", "opencode2", "opencode-cli"];
const MOST_ANCESTORS: usize = 256;

pub fn is_alive(pid: u32) -> bool {
    System::new().is_ok_and(|mut system| {
        look_up(&mut system, pid, ProcessRefreshKind::nothing())
            .is_some_and(|process| process.status() != ProcessStatus::Zombie)
    })
}

/// Waits for the process to end. A dying process closes its sockets a moment before it is gone.
pub async fn ends_within(pid: u32, limit: Duration) -> bool {
    let start = Instant::now();
    while is_alive(pid) {
        if start.elapsed() >= limit {
            return false;
        }
        tokio::time::sleep((start.elapsed() / 2).clamp(Duration::from_millis(10), Duration::from_secs(1))).await;
    }
    true
}

/// Whether opencode started this process, at any remove.
pub fn descends_from_opencode(pid: u32) -> bool {
    lineage(pid).iter().any(|(_, name)| is_opencode(name))
}

/// The opencode processes that work in one of these folders, or all if none does. The shared service is not among them.
pub fn opencodes_in(folders: &BTreeSet<PathBuf>) -> Vec<u32> {
    let Ok(mut system) = System::new() else { return Vec::new() };
    let wanted =
        ProcessRefreshKind::nothing().with_cwd(UpdateKind::Always).with_cmd(UpdateKind::Always).without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let all =
        system.processes().values().filter(|process| is_opencode(&process.name().to_string_lossy().to_lowercase()));
    let all = all.filter(|process| !process.cmd().iter().any(|word| word == "--service"));
    let (there, elsewhere): (Vec<_>, Vec<_>) =
        all.partition(|process| process.cwd().is_some_and(|cwd| folders.contains(cwd)));
    if there.is_empty() { elsewhere } else { there }.iter().map(|process| process.pid().as_u32()).collect()
}

fn is_opencode(name: &str) -> bool {
    NAMES.contains(&name.trim_end_matches(".exe"))
}

/// The process and then its ancestors, each with its name in lower case.
pub fn lineage(pid: u32) -> Vec<(u32, String)> {
    let Ok(mut system) = System::new() else { return Vec::new() };
    let (mut next, mut child_started) = (Some(pid), u64::MAX);
    let ancestors = std::iter::from_fn(|| {
        let pid = next?;
        let process = look_up(&mut system, pid, ProcessRefreshKind::nothing())?;
        // Windows goes on naming a parent that has ended, whose id a newer process may have by now.
        if cfg!(windows) && process.start_time() > std::mem::replace(&mut child_started, process.start_time()) {
            return None;
        }
        next = process.parent().map(Pid::as_u32);
        Some((pid, process.name().to_string_lossy().to_lowercase()))
    });
    ancestors.take(MOST_ANCESTORS).collect()
}

pub fn program(pid: u32) -> Option<PathBuf> {
    let wanted = ProcessRefreshKind::nothing().with_exe(UpdateKind::Always);
    Some(look_up(&mut System::new().ok()?, pid, wanted)?.exe()?.to_owned())
}

pub fn variable(pid: u32, name: &str) -> Option<String> {
    let (mut system, wanted) = (System::new().ok()?, ProcessRefreshKind::nothing().with_environ(UpdateKind::Always));
    let environment = look_up(&mut system, pid, wanted)?.environ();
    environment.iter().find_map(|entry| Some(entry.to_str()?.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

fn look_up(system: &mut System, pid: u32, wanted: ProcessRefreshKind) -> Option<&Process> {
    let pid = Pid::from_u32(pid);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted.without_tasks());
    system.process(pid)
}

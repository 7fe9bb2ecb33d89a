//! Questions about running processes.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// What opencode's installers call its program, without `.exe`.
const NAMES: [&str; 4] = ["opencode", ".opencode", "opencode2", "opencode-cli"];
const MOST_ANCESTORS: usize = 256;

pub fn is_alive(pid: u32) -> bool {
    System::new().is_ok_and(|mut system| look_up(&mut system, Pid::from_u32(pid)).is_some())
}

/// Whether opencode started this process, at any remove.
pub fn descends_from_opencode(pid: u32) -> bool {
    let Ok(mut system) = System::new() else { return false };
    let mut parent_of = |pid| look_up(&mut system, pid);
    let lineage = std::iter::successors(parent_of(Pid::from_u32(pid)), |(_, parent)| parent_of((*parent)?));
    lineage.take(MOST_ANCESTORS).any(|(name, _)| NAMES.contains(&name.trim_end_matches(".exe")))
}

/// A process's name and parent.
fn look_up(system: &mut System, pid: Pid) -> Option<(String, Option<Pid>)> {
    let nothing_else = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, nothing_else);
    let process = system.process(pid)?;
    Some((process.name().to_string_lossy().to_lowercase(), process.parent()))
}

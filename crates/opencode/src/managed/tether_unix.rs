//! Ties a process and all that it starts to this one, which may be killed without warning.

use std::io;
use std::process::Stdio;

use tokio::process::{Child, Command};

/// Leads the process group, and ends it once its input closes. Being a member, it can never hit a reused id.
const WATCHDOG: &str = "trap '' TERM HUP; read -r _; kill -s TERM 0; sleep 2; kill -s KILL 0";

/// Dropping it ends the processes.
pub struct Tether {
    _watchdog: Child,
}

impl Tether {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let mut watchdog = Command::new("/bin/sh");
        watchdog.args(["-c", WATCHDOG]).current_dir("/").process_group(0);
        let watchdog = watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let group = watchdog.id().and_then(|id| id.try_into().ok()).ok_or(io::ErrorKind::NotFound)?;
        Ok((Self { _watchdog: watchdog }, command.process_group(group).spawn()?))
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    #[tokio::test]
    async fn letting_go_ends_a_child_and_a_grandchild_that_ignore_a_polite_request() {
        let mut stubborn = Command::new("sh");
        stubborn.args(["-c", "trap '' TERM; sleep 600 & echo ready; wait"]).stdout(Stdio::piped());
        let (tether, mut child) = Tether::spawn(&mut stubborn).unwrap();
        let mut shared_by_both = child.stdout.take().unwrap();
        shared_by_both.read_exact(&mut [0; 6]).await.unwrap();
        drop(tether);
        assert_eq!(shared_by_both.read(&mut [0]).await.unwrap(), 0);
        assert!(!child.wait().await.unwrap().success());
    }
}

//! Words what is wrong with a host. Each command in it is made here, of nothing but the host's name and a number.

use loopbell_api::{BUILD, HostKind};
use loopbell_model::{Code, Problem, one_line};
use loopbell_remote::link::CallError;
use loopbell_remote::{Fault, Obstacle};
use loopbell_settings::{problem, text};

/// It names the folder that a link looks in first, since cargo's own may be known to a login shell alone.
const INSTALL: &str = "cargo install --locked --force --root ~/.cargo --path crates/cli";
const INSTALL_SSH: &str = cfg_select! {
    windows => "Add-WindowsCapability -Online -Name OpenSSH.Client~~~~0.0.1.0",
    _ => "sudo apt install openssh-client",
};

/// With the command that fixes it.
type Trouble = (Problem, Option<String>);

pub fn fault(name: &str, kind: HostKind, fault: &Fault) -> Trouble {
    let is_ssh = kind == HostKind::Ssh;
    let log_in = if is_ssh { format!("ssh {name}") } else { format!("wsl -d {name}") };
    let (key, fix) = match fault {
        Fault::NoLauncher if is_ssh => ("host-no-ssh", INSTALL_SSH.to_owned()),
        Fault::NoLauncher => ("host-no-wsl", "wsl --install".to_owned()),
        Fault::Ssh(obstacle, said) => return kept_out(name, *obstacle, said, log_in),
        Fault::NoDistribution => ("host-no-distribution", "wsl --list".to_owned()),
        Fault::NotInstalled => ("host-not-installed", INSTALL.to_owned()),
        Fault::Mismatch { .. } => ("host-mismatch", INSTALL.to_owned()),
        Fault::OldDaemon { pid } => ("host-old-daemon", format!("{log_in} kill {pid}")),
        Fault::Excessive => return (problem!(Code::Failed, "host-excessive", name = name), None),
        Fault::Silent => return (problem!(Code::Failed, "host-silent", name = name, command = log_in), None),
        Fault::Ended(cause) => {
            let key = if cause.is_empty() { "host-ended" } else { "host-ended-saying" };
            return (problem!(Code::Failed, key, name = name, cause = cause.as_str(), command = log_in), None);
        }
    };
    let theirs = match fault {
        Fault::Mismatch { build: Some(build) } => build.clone(),
        _ => text!("host-other-version"),
    };
    (problem!(Code::Failed, key, name = name, command = fix.as_str(), ours = BUILD, theirs = theirs), Some(fix))
}

fn kept_out(name: &str, obstacle: Obstacle, said: &str, log_in: String) -> Trouble {
    let (key, fix) = match obstacle {
        Obstacle::UnknownName => ("host-unknown-name", None),
        Obstacle::NoRoute => ("host-no-route", None),
        Obstacle::TimedOut => ("host-timed-out", None),
        Obstacle::PortClosed => ("host-port-closed", None),
        Obstacle::HungUp => ("host-hung-up", None),
        Obstacle::UnknownKey => ("host-unknown-key", Some(log_in)),
        Obstacle::ChangedKey => ("host-changed-key", Some(log_in)),
        Obstacle::LoginRefused => ("host-login-refused", Some(format!("ssh-copy-id {name}"))),
    };
    let mut problem = problem!(Code::Failed, key, name = name, command = fix.clone().unwrap_or_default());
    problem.hint = Some(text!("host-ssh-said", hint = problem.hint.unwrap_or_default(), said = said));
    (problem, fix)
}

pub fn no_bridge(name: &str) -> Trouble {
    let fix = format!("loopbell host setup {name}");
    (problem!(Code::Failed, "host-no-bridge", name = name, command = fix.as_str()), Some(fix))
}

pub fn unknown(name: &str) -> Problem {
    problem!(Code::Failed, "host-unknown", name = one_line(name, 100))
}

pub fn call(name: &str, error: CallError) -> Problem {
    match error {
        CallError::Problem(problem) => problem,
        CallError::Lost => problem!(Code::Failed, "host-not-connected", name = name),
        CallError::Busy => problem!(Code::Failed, "host-busy", name = name),
        CallError::Unreadable => problem!(Code::Failed, "host-unreadable", name = name),
    }
}

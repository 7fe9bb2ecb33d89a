//! The command that runs `loopbell` on a host, and what its failures mean.

use std::process::Stdio;

use loopbell_api::HostKind;
use loopbell_model::one_line;
use tokio::process::Command;

/// A command that is no login gets a short `PATH`. Any login shell passes this on unchanged within single quotes.
const SEARCH: &str = "PATH=$HOME/.cargo/bin:$HOME/.local/bin:$PATH:/usr/local/bin:/opt/homebrew/bin";

/// These win over the user's config. Nothing asks for input, and the host is handed no way back to this machine.
const SSH_OPTIONS: [&str; 13] = [
    "BatchMode=yes",
    "ClearAllForwardings=yes",
    "ForwardAgent=no",
    "ForwardX11=no",
    "Tunnel=no",
    "PermitLocalCommand=no",
    "RemoteCommand=none",
    "RequestTTY=no",
    // A shared connection is used if there is one, but the user's own sessions never come to depend on this one.
    "ControlMaster=no",
    "ConnectTimeout=15",
    "ServerAliveInterval=5",
    "ServerAliveCountMax=3",
    "LogLevel=ERROR",
];

/// Why there is no link. Any text in it may be the host's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There is no `ssh` or `wsl` here.
    NoLauncher,
    /// With the line in which `ssh` said so.
    Ssh(Obstacle, String),
    NoDistribution,
    NotInstalled,
    /// The program there is of another version, which it may not have told.
    Mismatch {
        build: Option<String>,
    },
    /// The program there fits, but the daemon that runs is from before an upgrade.
    OldDaemon {
        pid: u32,
    },
    /// It has sent more than the limits allow.
    Excessive,
    Silent,
    /// With its last words, if any.
    Ended(String),
}

/// What has kept `ssh` from logging in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    UnknownName,
    NoRoute,
    TimedOut,
    PortClosed,
    HungUp,
    UnknownKey,
    ChangedKey,
    LoginRefused,
}

/// The first that is found counts, since a cause is followed by its effects, such as a jump host's hanging up.
const SIGNS: [(&str, Obstacle); 13] = [
    ("HOST IDENTIFICATION HAS CHANGED", Obstacle::ChangedKey),
    ("Host key verification failed", Obstacle::UnknownKey),
    ("Permission denied (", Obstacle::LoginRefused),
    ("Too many authentication failures", Obstacle::LoginRefused),
    ("Could not resolve hostname", Obstacle::UnknownName),
    ("No route to host", Obstacle::NoRoute),
    ("Network is unreachable", Obstacle::NoRoute),
    ("Connection timed out", Obstacle::TimedOut),
    ("Operation timed out", Obstacle::TimedOut),
    ("Connection refused", Obstacle::PortClosed),
    ("Connection closed by", Obstacle::HungUp),
    ("Connection reset by", Obstacle::HungUp),
    ("kex_exchange_identification", Obstacle::HungUp),
];

pub fn launcher(kind: HostKind) -> &'static str {
    match kind {
        HostKind::Ssh => "ssh",
        HostKind::Wsl => "wsl",
    }
}

/// Runs `loopbell SUBCOMMAND` there. The settings have checked the name.
pub fn command(name: &str, kind: HostKind, subcommand: &'static str) -> Command {
    let (mut command, script) = (Command::new(launcher(kind)), format!("{SEARCH}; exec loopbell {subcommand}"));
    match kind {
        // `-k` keeps Kerberos tickets here.
        HostKind::Ssh => {
            let options = SSH_OPTIONS.into_iter().flat_map(|option| ["-o", option]);
            command.args(options).args(["-k", "--", name, &format!("sh -c '{script}'")])
        }
        HostKind::Wsl => command.args(["-d", name, "--exec", "sh", "-c", &script]).env("WSL_UTF8", "1"),
    };
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

/// The command that runs `line` in a terminal there. `None` unless `line` is mere text to every shell on this machine.
pub fn in_terminal(name: &str, kind: HostKind, line: &str) -> Option<String> {
    let is_plain = line.chars().all(|letter| letter.is_alphanumeric() || " '/._-:@+,=~".contains(letter));
    is_plain.then(|| match kind {
        HostKind::Ssh => format!("ssh -t -- {name} \"{line}\""),
        HostKind::Wsl => format!("wsl -d {name} --exec sh -c \"{line}\""),
    })
}

impl Fault {
    /// From the exit code of a launcher that never reached a daemon, and from all that it printed.
    pub fn of_exit(code: Option<i32>, printed: &str) -> Self {
        // An older `wsl` writes UTF-16 whatever it is told.
        let printed = printed.replace('\0', "");
        let says = |words: &str| printed.contains(words);
        match code {
            Some(255) if let Some(fault) = Self::of_ssh(&printed) => fault,
            _ if says("WSL_E_DISTRO_NOT_FOUND") => Self::NoDistribution,
            Some(127) => Self::NotInstalled,
            // A usage error: it has no such subcommand.
            Some(2) if says("'link'") => Self::Mismatch { build: None },
            _ => Self::ended(&printed),
        }
    }

    fn of_ssh(printed: &str) -> Option<Self> {
        SIGNS.into_iter().find_map(|(sign, obstacle)| {
            let line = printed.lines().rfind(|line| line.contains(sign))?;
            Some(Self::Ssh(obstacle, one_line(line.trim_matches(['@', ' ', '\r']), 200)))
        })
    }

    pub(crate) fn ended(printed: &str) -> Self {
        let mut lines = printed.lines().map(str::trim).filter(|line| !line.is_empty());
        let last = lines.next_back().unwrap_or_default();
        // `wsl` gives the cause, and then its code on a line of its own.
        let cause = lines.next_back().filter(|_| last.contains("Wsl/")).map(|cause| format!("{cause} "));
        Self::Ended(one_line(&(cause.unwrap_or_default() + last), 200))
    }
}

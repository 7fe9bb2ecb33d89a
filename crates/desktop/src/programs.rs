//! Starting the user's own programs.

use std::env;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// Some openers last as long as the editor, so one that has not failed by then has worked.
const FAILURE_LIMIT: Duration = Duration::from_secs(2);

/// Opens a file or a folder as a double click would. It needs a thread that may block.
pub fn open(path: &Path) -> io::Result<()> {
    let mut openers = open::commands(path);
    // macOS has no app for a .toml file until an editor claims the type.
    openers.extend(cfg!(target_os = "macos").then(|| open::with_command(path, "TextEdit")));
    let (ended, outcome) = mpsc::channel();
    std::thread::spawn(move || {
        let mut failure = None;
        let opened =
            openers.iter_mut().any(|opener| run(opener).map_err(|error| _ = failure.get_or_insert(error)).is_ok());
        ended.send(failure.filter(|_| !opened))
    });
    outcome.recv_timeout(FAILURE_LIMIT).ok().flatten().map_or(Ok(()), Err)
}

fn run(opener: &mut Command) -> io::Result<()> {
    leave_bundle(opener);
    let status = opener.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other(status.to_string())) }
}

/// An AppImage's launcher points GTK and the loader at its own libraries, with which other programs break.
pub fn leave_bundle(command: &mut Command) {
    let holds_us = |bundle: &std::ffi::OsString| env::current_exe().is_ok_and(|program| program.starts_with(bundle));
    let Some(bundle) = env::var_os("APPIMAGE").and(env::var_os("APPDIR")).filter(holds_us) else { return };
    for (name, value) in env::vars_os() {
        let (inside, outside): (Vec<_>, Vec<_>) = env::split_paths(&value).partition(|path| path.starts_with(&bundle));
        match env::join_paths(outside) {
            _ if inside.is_empty() || name == "APPDIR" => continue,
            Ok(rest) if !rest.is_empty() => command.env(name, rest),
            _ => command.env_remove(name),
        };
    }
    command.env_remove("GDK_BACKEND").env_remove("GTK_THEME");
}

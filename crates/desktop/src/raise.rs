//! Brings the window of a terminal to the front, if it can be told from all others.

use loopbell_model::TerminalWindow;

#[cfg(any(not(target_os = "macos"), test))]
mod choice;
#[cfg_attr(target_os = "linux", path = "raise/linux.rs")]
#[cfg_attr(target_os = "macos", path = "raise/macos.rs")]
#[cfg_attr(windows, path = "raise/windows.rs")]
mod os;

/// Whether the window was found and asked to the front. `title` is the session's, and may be empty.
/// It waits for other programs, so it needs a thread that may block.
pub fn terminal(terminal: &TerminalWindow, title: &str) -> bool {
    os::raise(terminal, title).is_some()
}

/// What a program prints, if it succeeds. No shell is involved.
#[cfg(unix)]
fn output_of(program: &str, arguments: &[&str]) -> Option<Vec<u8>> {
    let output = std::process::Command::new(program).args(arguments).output().ok()?;
    output.status.success().then_some(output.stdout)
}

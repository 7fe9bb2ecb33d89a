//! The `loopbell` command.

mod args;
mod chat;
mod commands;
mod daemon;
mod files;
mod hosts;
mod index;
mod journal;
mod logs;
mod manage;
mod manual;
mod output;
mod prompt;
mod setup;
mod status_line;
mod tray;

use std::process::ExitCode;

use clap::Parser;
use loopbell_model::{Code, Language, Problem};
use loopbell_settings::{Folders, catalogue, note};
use tokio::runtime::Builder;

use crate::args::{Cli, Command};

fn main() -> ExitCode {
    #[cfg(windows)]
    keep_standard_handles();
    // First, since the help is worded while the arguments are read.
    let preferred = Folders::of_user().map(|folders| folders.settings().in_force().0.app.language);
    catalogue::speak(preferred.unwrap_or(Language::System));
    let cli = Cli::parse();
    let mut runtime = match cli.command {
        Some(Command::Daemon) => Builder::new_multi_thread(),
        _ => Builder::new_current_thread(),
    };
    // Disk work has threads of its own. Handing events between workers would cost more than handling them.
    let runtime = runtime.worker_threads(1).enable_all().build().expect("the OS has threads and timers");
    let json = cli.json;
    let result = runtime.block_on(commands::run(cli));
    // Nothing that is still under way is worth waiting for.
    runtime.shutdown_background();
    result.unwrap_or_else(|problem| {
        note!("ended with {:?}", problem.code);
        output::problem(&problem, json);
        exit_code(&problem)
    })
}

fn exit_code(problem: &Problem) -> ExitCode {
    ExitCode::from(match problem.code {
        Code::Failed | Code::NotRunning => 1,
        Code::Usage => 2,
        Code::Settled | Code::FileChanged | Code::Refused => 3,
    })
}

/// Otherwise a daemon, worker or tray app that is started here would inherit them, and whoever reads this command's
/// output would wait for that program's end.
#[cfg(windows)]
fn keep_standard_handles() {
    use std::io::{stderr, stdin, stdout};
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    for handle in [stdin().as_raw_handle(), stdout().as_raw_handle(), stderr().as_raw_handle()] {
        // SAFETY: it takes no pointer, and fails on a handle that is not valid.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

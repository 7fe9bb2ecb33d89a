//! Shows loopbell on the user's own desktop, with a home folder of its own and no model key.

use std::env::{self, var_os};
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use loopbell_tests::demo::Demo;
use loopbell_tests::{Sandbox, Version};

const GUIDE: &str = "
The bell is in your tray. Real opencode is about to open here, in a scratch project, with a
scripted model. Your own opencode, settings and files are not touched. Things to try:

  1. Type any prompt, such as \"fix the cart total\", and look at another window.
  2. Click the notification to see the edit as a diff, and allow or reject it.
  3. Allow the test command that follows, in loopbell or in opencode.
  4. Open Changes from the bell, and roll the edit back. Any prompt then replays the story.
  5. Select text in any program, press Ctrl+Alt+Shift+Space, and send an instruction.
     (If your own loopbell is running, it holds that key.)

Quit opencode with Ctrl+C to end the demo and remove all of it. Press Enter to begin.";

/// The starts of the names of the variables that describe the desktop and the terminal.
const SURROUNDINGS: [&str; 17] = [
    "COLORTERM",
    "DBUS_SESSION_",
    "DESKTOP_SESSION",
    "DISPLAY",
    "GDK_",
    "GTK_",
    "LANG",
    "LC_",
    "TAURI_",
    "TERM",
    "TMUX",
    "WEBKIT_",
    "XAUTHORITY",
    "XDG_CURRENT_DESKTOP",
    "XDG_DATA_DIRS",
    "XDG_SESSION_",
    "XMODIFIERS",
];

/// Lets the sandbox reach the user's desktop, whose sockets and keys are found from the real folders.
fn join_desktop(sandbox: &Sandbox) {
    if let Some(keys) = env::home_dir().map(|home| home.join(".Xauthority")).filter(|keys| keys.exists()) {
        sandbox.set("XAUTHORITY", keys);
    }
    if let Some(runtime) = var_os("XDG_RUNTIME_DIR").map(PathBuf::from) {
        sandbox.set("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", runtime.join("bus").display()));
        if let Some(display) = var_os("WAYLAND_DISPLAY") {
            sandbox.set("WAYLAND_DISPLAY", runtime.join(display));
        }
    }
    for (name, value) in env::vars_os() {
        if let Some(name) = name.to_str().filter(|name| SURROUNDINGS.iter().any(|start| name.starts_with(start))) {
            sandbox.set(name, value);
        }
    }
}

fn main() -> io::Result<ExitCode> {
    let version = match env::args().nth(1).as_deref() {
        Some("1") => Version::One,
        Some("2") => Version::Two,
        _ => {
            eprintln!("Usage: loopbell-demo 1|2");
            return Ok(ExitCode::from(2));
        }
    };
    if cfg!(target_os = "linux") && var_os("DISPLAY").or(var_os("WAYLAND_DISPLAY")).is_none() {
        eprintln!("The demo needs a desktop, and this terminal has none. Run it in a terminal window on your desktop.");
        return Ok(ExitCode::FAILURE);
    }

    let sandbox = Sandbox::create();
    join_desktop(&sandbox);
    let demo = Demo::stage(&sandbox, version);
    println!("{GUIDE}");
    io::stdin().read_line(&mut String::new())?;
    let status = sandbox.command("opencode").current_dir(&demo.project.directory).status()?;
    drop((demo, sandbox));
    println!("The demo is over, and its files are gone. Start loopbell for real with scripts/run.");
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

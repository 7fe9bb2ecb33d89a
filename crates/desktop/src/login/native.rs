//! The Run key on Windows; Login Items or a launch agent on macOS.

use std::io;
use std::path::Path;

use auto_launch::{AutoLaunchBuilder, MacOSLaunchMode, WindowsEnableMode};

pub fn set(name: &str, program: &str, _config: &Path, on: bool) -> io::Result<()> {
    let mut entry = AutoLaunchBuilder::new();
    entry.set_app_name(name).set_app_path(&quoted(program)).set_windows_enable_mode(WindowsEnableMode::CurrentUser);
    // Login Items takes only an app bundle, from macOS 13 on. A launch agent serves for the rest.
    let is_bundled = cfg!(target_os = "macos") && program.contains(".app/Contents/MacOS/");
    let item = is_bundled.then(|| entry.clone().set_macos_launch_mode(MacOSLaunchMode::SMAppService).build().ok());
    let entry = item.flatten().map_or_else(|| entry.build(), Ok).map_err(io::Error::other)?;
    if on { entry.enable() } else { entry.disable() }.map_err(io::Error::other)
}

/// auto-launch writes the path as it is given, into a command line or XML.
fn quoted(path: &str) -> String {
    if cfg!(windows) { format!("\"{path}\"") } else { path.replace('&', "&amp;").replace('<', "&lt;") }
}

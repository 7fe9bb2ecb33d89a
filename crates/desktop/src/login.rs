//! Starting at login, for this user alone.

use std::path::Path;

pub use auto_launch::Error;
use auto_launch::{AutoLaunchBuilder, MacOSLaunchMode, WindowsEnableMode};

/// It needs a thread that may block.
pub fn set(name: &str, program: &Path, on: bool) -> Result<(), Error> {
    let program = program.to_string_lossy();
    let mut entry = AutoLaunchBuilder::new();
    entry.set_app_name(name).set_app_path(&quoted(&program)).set_windows_enable_mode(WindowsEnableMode::CurrentUser);
    // Login Items takes only an app bundle, from macOS 13 on. A launch agent serves for the rest.
    let is_bundled = cfg!(target_os = "macos") && program.contains(".app/Contents/MacOS/");
    let item = is_bundled.then(|| entry.clone().set_macos_launch_mode(MacOSLaunchMode::SMAppService).build().ok());
    let entry = item.flatten().map_or_else(|| entry.build(), Ok)?;
    if on { entry.enable() } else { entry.disable() }
}

/// auto-launch writes the path as it is given, into a desktop entry, a command line or XML.
fn quoted(path: &str) -> String {
    if cfg!(target_os = "macos") {
        return path.replace('&', "&amp;").replace('<', "&lt;");
    } else if cfg!(windows) {
        return format!("\"{path}\"");
    }
    let escaped = ["\\", "\"", "`", "$"].iter().fold(path.to_owned(), |path, it| path.replace(it, &format!("\\{it}")));
    // The file's own escapes are undone before those of the command.
    format!("\"{}\"", escaped.replace('\\', "\\\\").replace('\n', "\\n").replace('%', "%%"))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn an_odd_path_stays_one_word_in_a_desktop_entry() {
        assert_eq!(super::quoted(r#"/my apps/100%/$a"b\c"#), r#""/my apps/100%%/\\$a\\"b\\\\c""#);
    }
}

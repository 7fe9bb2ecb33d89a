//! The nearest app among the terminal's processes. Terminal and iTerm2 can also be asked for the tab, by its tty.

use loopbell_model::TerminalWindow;
use objc2_app_kit::{NSApplicationActivationOptions, NSApplicationActivationPolicy, NSRunningApplication};

use super::output_of;

/// Each script takes the tty as its argument, and fails if no tab has it.
const TERMINAL: &str = r#"on run {wanted}
    tell application id "com.apple.Terminal"
        repeat with aWindow in windows
            repeat with aTab in tabs of aWindow
                if tty of aTab is wanted then
                    set selected of aTab to true
                    set miniaturized of aWindow to false
                    set index of aWindow to 1
                    activate
                    return
                end if
            end repeat
        end repeat
    end tell
    error
end run"#;
const ITERM: &str = r#"on run {wanted}
    tell application id "com.googlecode.iterm2"
        repeat with aWindow in windows
            repeat with aTab in tabs of aWindow
                repeat with aSession in sessions of aTab
                    if tty of aSession is wanted then
                        select aSession
                        select aTab
                        select aWindow
                        activate
                        return
                    end if
                end repeat
            end repeat
        end repeat
    end tell
    error
end run"#;

pub fn raise(terminal: &TerminalWindow, _title: &str) -> Option<()> {
    let app = terminal.processes.iter().find_map(|process| {
        let app = NSRunningApplication::runningApplicationWithProcessIdentifier((*process).try_into().ok()?)?;
        (app.activationPolicy() == NSApplicationActivationPolicy::Regular).then_some(app)
    })?;
    let id = app.bundleIdentifier().map(|id| id.to_string());
    let script = match id.as_deref() {
        Some("com.apple.Terminal") => TERMINAL,
        Some("com.googlecode.iterm2") => ITERM,
        _ if app.activateWithOptions(NSApplicationActivationOptions::empty()) => return Some(()),
        // From macOS 14 on, that is only a request, which an app in the background may be refused.
        id => return output_of("/usr/bin/open", &["-b", id?]).map(drop),
    };
    output_of("/usr/bin/osascript", &["-e", script, "--", terminal.tty.as_deref()?]).map(drop)
}

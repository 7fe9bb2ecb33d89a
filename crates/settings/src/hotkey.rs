//! Which keys may be held globally. A global key no longer reaches any other program.

use global_hotkey::hotkey::{Code, HotKey, Modifiers};

use crate::text;

/// Goes by the parser that the tray app uses, so what passes here can be asked of the desktop.
pub fn well_spelled(spelling: &str) -> Result<(), String> {
    let fits = spelling.trim().is_empty() || spelling.parse::<HotKey>().is_ok();
    if fits { Ok(()) } else { Err(text!("settings-wants-hotkey")) }
}

/// Whether shells, editors or the window manager commonly need this combination, spelled like `Ctrl+Shift+K`.
pub fn is_needed_elsewhere(spelling: &str) -> bool {
    let Ok(HotKey { mods, key, .. }) = spelling.parse::<HotKey>() else { return false };
    let [control, alt, shift, system] =
        [Modifiers::CONTROL, Modifiers::ALT, Modifiers::SHIFT, Modifiers::META].map(|held| mods.contains(held));
    let is_function = key.to_string().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    match (control, alt, system) {
        (false, false, false) => !is_function && !matches!(key, Code::Pause | Code::ScrollLock),
        (false, true, false) if key == Code::F4 => true,
        // Command is macOS's editing key. Elsewhere programs leave that key to the desktop.
        (false, false, true) if !cfg!(target_os = "macos") => false,
        (true, false, false) | (false, true, false) | (false, false, true) => match key {
            Code::Space => control && !shift,
            _ => !is_function,
        },
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_keys_are_needed_and_rare_combinations_are_not() {
        let needed = ["Ctrl+U", "ctrl + shift + c", "Alt+B", "A", "Shift+Enter", "Ctrl+Space", "Alt+F4", "CmdOrCtrl+V"];
        let free = ["", "Ctrl+Alt+Shift+Space", "Ctrl+Alt+K", "Ctrl+Shift+Space", "Alt+Space", "F9", "Ctrl+F9"];
        assert_eq!(is_needed_elsewhere("Meta+K"), is_needed_elsewhere("Super+K"));
        assert_eq!(needed.map(is_needed_elsewhere), needed.map(|_| true));
        assert_eq!(free.map(is_needed_elsewhere), free.map(|_| false));
    }
}

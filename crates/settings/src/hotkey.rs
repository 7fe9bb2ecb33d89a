//! Which keys may be held globally. A global key no longer reaches any other program.

/// Whether shells, editors or the window manager commonly need this combination, spelled like `Ctrl+Shift+K`.
pub fn is_needed_elsewhere(spelling: &str) -> bool {
    let spelling = spelling.to_lowercase();
    let mut parts: Vec<_> = spelling.split('+').map(str::trim).collect();
    let key = parts.pop().unwrap_or_default();
    let held = |names: &[&str]| parts.iter().any(|part| names.contains(part));
    let either = parts.iter().any(|part| part.contains("orc"));
    let (control, alt, shift) = (held(&["ctrl", "control"]) || either, held(&["alt", "option"]), held(&["shift"]));
    let system = held(&["super", "cmd", "command"]);
    let function = key.strip_prefix('f').and_then(|number| number.parse::<u8>().ok());
    match (control, alt, system) {
        (false, false, false) => function.is_none() && !matches!(key, "" | "pause" | "scrolllock"),
        (false, true, false) if function == Some(4) => true,
        // Command is macOS's editing key. Elsewhere programs leave that key to the desktop.
        (false, false, true) if !cfg!(target_os = "macos") => false,
        (true, false, false) | (false, true, false) | (false, false, true) => match key {
            "space" => control && !shift,
            _ => function.is_none(),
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
        assert_eq!(needed.map(is_needed_elsewhere), needed.map(|_| true));
        assert_eq!(free.map(is_needed_elsewhere), free.map(|_| false));
    }
}

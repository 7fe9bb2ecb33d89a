//! Which keys may be held globally. A global key no longer reaches any other program.
//!
//! The tray app's parser comes with a GUI library, which the command must not link. A test holds the two together.

use crate::text;

/// Keys that are known in any letter case, beside letters, digits and those with a number.
const NAMES: &str = "SPACE ENTER TAB ESC ESCAPE BACKSPACE DELETE INSERT HOME END PAGEUP PAGEDOWN UP DOWN LEFT RIGHT \
                     ARROWUP ARROWDOWN ARROWLEFT ARROWRIGHT PAUSE PAUSEBREAK PRINTSCREEN SCROLLLOCK CONTEXTMENU \
                     BACKQUOTE BACKSLASH BRACKETLEFT BRACKETRIGHT COMMA EQUAL MINUS PERIOD QUOTE SEMICOLON SLASH \
                     ` \\ [ ] , = - . ' ; /";

#[derive(Default)]
struct Combination {
    control: bool,
    alt: bool,
    shift: bool,
    system: bool,
    /// In capitals.
    key: String,
}

fn parse(spelling: &str) -> Option<Combination> {
    let (modifiers, key) = spelling.rsplit_once('+').map_or((None, spelling), |(held, key)| (Some(held), key.trim()));
    let mut keys = Combination { key: key.to_ascii_uppercase(), ..Combination::default() };
    for modifier in modifiers.into_iter().flat_map(|held| held.split('+')) {
        *match modifier.trim().to_ascii_uppercase().replace("COMMAND", "CMD").replace("CONTROL", "CTRL").as_str() {
            "CMDORCTRL" if cfg!(target_os = "macos") => &mut keys.system,
            "CTRL" | "CMDORCTRL" => &mut keys.control,
            "ALT" | "OPTION" => &mut keys.alt,
            "SHIFT" => &mut keys.shift,
            "SUPER" | "META" | "CMD" => &mut keys.system,
            _ => return None,
        } = true;
    }
    // The settings window records a key by its name on the web.
    let is_web_name = keys.key != "SUPER" && key.parse::<keyboard_types::Code>().is_ok();
    (is_common(&keys.key) || is_web_name).then_some(keys)
}

fn is_common(key: &str) -> bool {
    let is = |prefixes: &[&str], fits: fn(&u8) -> bool| {
        prefixes.iter().any(|prefix| matches!(key.strip_prefix(prefix).map(str::as_bytes), Some([one]) if fits(one)))
    };
    is(&["", "KEY"], u8::is_ascii_alphabetic)
        || is(&["", "DIGIT", "NUM", "NUMPAD"], u8::is_ascii_digit)
        || is_function(key)
        || NAMES.split(' ').any(|name| name == key)
}

fn is_function(key: &str) -> bool {
    (1..=24).any(|number| key == format!("F{number}"))
}

pub fn well_spelled(spelling: &str) -> Result<(), String> {
    let fits = spelling.trim().is_empty() || parse(spelling).is_some();
    if fits { Ok(()) } else { Err(text!("settings-wants-hotkey")) }
}

/// Whether shells, editors or the window manager commonly need this combination, spelled like `Ctrl+Shift+K`.
pub fn is_needed_elsewhere(spelling: &str) -> bool {
    let Some(Combination { control, alt, shift, system, key }) = parse(spelling) else { return false };
    match (control, alt, system) {
        (false, false, false) => !is_function(&key) && !matches!(&*key, "PAUSE" | "PAUSEBREAK" | "SCROLLLOCK"),
        (false, true, false) if key == "F4" => true,
        // Command is macOS's editing key. Elsewhere programs leave that key to the desktop.
        (false, false, true) if !cfg!(target_os = "macos") => false,
        (true, false, false) | (false, true, false) | (false, false, true) => match &*key {
            "SPACE" => control && !shift,
            _ => !is_function(&key),
        },
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn r26_editing_keys_are_needed_and_rare_combinations_are_not() {
        let needed = ["Ctrl+U", "ctrl + shift + c", "Alt+B", "A", "Shift+Enter", "Ctrl+Space", "Alt+F4", "CmdOrCtrl+V"];
        let free = ["", "Ctrl+Alt+Shift+Space", "Ctrl+Alt+K", "Ctrl+Shift+Space", "Alt+Space", "F9", "Ctrl+F9"];
        assert_eq!(is_needed_elsewhere("Meta+K"), is_needed_elsewhere("Super+K"));
        assert_eq!(needed.map(is_needed_elsewhere), needed.map(|_| true));
        assert_eq!(free.map(is_needed_elsewhere), free.map(|_| false));
    }
}

//! A key as X11 and the shortcuts portal know it.

use global_hotkey::hotkey::{Code, HotKey, Modifiers};
use x11rb::protocol::xproto::ModMask;
use xkeysym::Keysym;

use super::Error;

const MODIFIERS: [(Modifiers, ModMask, &str); 4] = [
    (Modifiers::CONTROL, ModMask::CONTROL, "CTRL"),
    (Modifiers::ALT, ModMask::M1, "ALT"),
    (Modifiers::SHIFT, ModMask::SHIFT, "SHIFT"),
    (Modifiers::META, ModMask::M4, "LOGO"),
];

pub fn mask(key: HotKey) -> ModMask {
    MODIFIERS.iter().filter(|(held, ..)| key.mods.contains(*held)).fold(ModMask::default(), |all, one| all | one.1)
}

/// As the freedesktop shortcuts specification spells it.
pub fn trigger(key: HotKey) -> Result<String, Error> {
    let name = of(key.key)?.name().and_then(|name| name.strip_prefix("XK_")).ok_or(Error::Unreadable)?;
    let modifiers = MODIFIERS.iter().filter(|(held, ..)| key.mods.contains(*held)).map(|(.., name)| *name);
    Ok(modifiers.chain([name]).collect::<Vec<_>>().join("+"))
}

pub fn of(code: Code) -> Result<Keysym, Error> {
    Ok(match code {
        Code::Space => Keysym::space,
        Code::Enter => Keysym::Return,
        Code::Tab => Keysym::Tab,
        Code::Escape => Keysym::Escape,
        Code::Backspace => Keysym::BackSpace,
        Code::Delete => Keysym::Delete,
        Code::Insert => Keysym::Insert,
        Code::Home => Keysym::Home,
        Code::End => Keysym::End,
        Code::PageUp => Keysym::Page_Up,
        Code::PageDown => Keysym::Page_Down,
        Code::ArrowUp => Keysym::Up,
        Code::ArrowDown => Keysym::Down,
        Code::ArrowLeft => Keysym::Left,
        Code::ArrowRight => Keysym::Right,
        Code::Pause => Keysym::Pause,
        Code::PrintScreen => Keysym::Print,
        Code::ScrollLock => Keysym::Scroll_Lock,
        Code::ContextMenu => Keysym::Menu,
        Code::Backquote => Keysym::grave,
        Code::Backslash => Keysym::backslash,
        Code::BracketLeft => Keysym::bracketleft,
        Code::BracketRight => Keysym::bracketright,
        Code::Comma => Keysym::comma,
        Code::Equal => Keysym::equal,
        Code::Minus => Keysym::minus,
        Code::Period => Keysym::period,
        Code::Quote => Keysym::apostrophe,
        Code::Semicolon => Keysym::semicolon,
        Code::Slash => Keysym::slash,
        other => in_a_series(&other.to_string()).ok_or(Error::Unreadable)?,
    })
}

/// Letters, digits, and the numbered keys.
fn in_a_series(name: &str) -> Option<Keysym> {
    let numbered = |prefix, zeroth: u32| Some(Keysym::new(zeroth + name.strip_prefix(prefix)?.parse::<u32>().ok()?));
    let character = name.strip_prefix("Key").or(name.strip_prefix("Digit")).and_then(|rest| rest.parse::<char>().ok());
    let character = character.map(|character| Keysym::from_char(character.to_ascii_lowercase()));
    character.or_else(|| numbered("F", Keysym::F1.raw() - 1)).or_else(|| numbered("Numpad", Keysym::KP_0.raw()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_get_the_names_that_a_portal_knows() {
        let spelled = ["Shift+Ctrl+Alt+Space", "Super+K", "Alt+7", "F13", "Ctrl+/", "Ctrl+Numpad3"];
        let triggers = spelled.map(|spelling| trigger(spelling.parse().unwrap()).unwrap());
        assert_eq!(triggers, ["CTRL+ALT+SHIFT+space", "LOGO+k", "ALT+7", "F13", "CTRL+slash", "CTRL+KP_3"]);
    }
}

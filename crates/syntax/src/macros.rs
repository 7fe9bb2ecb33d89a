//! C and C++ are parsed without their preprocessor, so the macros that most often derail the grammar are blanked out.

use crate::text::is_word;

/// The text with spaces in place of `API_EXPORT` before a declaration or a class's name, of `WINAPI` in the type
/// of a function pointer, and of a line of shared fields in a struct.
pub fn without_macros(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let (mut at, mut may_start_member) = (0, false);
    for line in text.split_inclusive('\n') {
        let code = line.trim_start();
        let after_class = code.strip_prefix("class ").or_else(|| code.strip_prefix("struct "));
        let from = after_class.unwrap_or(code);
        let (word, rest) = from.split_at(from.find(|character| !is_word(character)).unwrap_or(from.len()));
        let is_macro =
            word.contains('_') && !word.contains(char::is_lowercase) && rest.starts_with(char::is_whitespace);
        let is_alone = is_macro && rest.trim().is_empty() && may_start_member && code.len() < line.len();
        if is_alone || is_macro && is_complete_without(rest, after_class.is_some()) {
            let start = at + line.len() - from.len();
            bytes[start..start + word.len()].fill(b' ');
        }
        if let Some((_, inside)) = code.strip_prefix("typedef ").and_then(|it| it.split_once('('))
            && let Some((convention, _)) = inside.split_once('*')
            && convention.chars().all(|character| character.is_ascii_uppercase() || " _".contains(character))
        {
            let start = at + line.len() - inside.len();
            bytes[start..start + convention.len()].fill(b' ');
        }
        let ending = code.trim_end();
        if !is_alone && !ending.is_empty() && !ending.starts_with(['/', '*']) {
            let opens_struct = ending.ends_with('{') && ending.contains("struct") && !ending.contains('=');
            may_start_member = opens_struct || ending.ends_with(';');
        }
        at += line.len();
    }
    bytes
}

/// Whether what follows a macro has a type and a name of its own, or the name of the class that it defines.
fn is_complete_without(rest: &str, is_class: bool) -> bool {
    let end = rest.find(|character: char| !is_word(character) && !" \t*".contains(character)).unwrap_or(rest.len());
    let words = rest[..end].split([' ', '\t', '*']).filter(|word| !["", "const", "volatile", "final"].contains(word));
    if is_class { words.count() == 1 && rest[end..].starts_with(['{', ':', '\r', '\n']) } else { words.count() >= 2 }
}

//! Keeps text from models and files harmless wherever it is shown.

mod encoding;

pub use encoding::{Utf16, file_text};

/// `text` with control, invisible and direction-changing characters spelled out, as in `<U+202E>`.
/// Line feeds and tabs stay.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            shown.push_str(&format!("<U+{:04X}>", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// [`visible`] text on one line of at most `limit` characters, ending in an ellipsis if it was cut.
pub fn one_line(text: &str, limit: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    let line = visible(&words.skip(1).take(limit + 1).collect::<String>());
    if line.chars().count() <= limit {
        return line;
    }
    line.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

fn is_hidden(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_marks_are_spelled_out() {
        assert_eq!(visible("a\u{1b}[2J\u{202e}b\n\t目录"), "a<U+001B>[2J<U+202E>b\n\t目录");
    }

    #[test]
    fn a_line_is_folded_and_cut_between_characters() {
        assert_eq!(one_line("  rm\n  -rf  x ", 20), "rm -rf x");
        assert_eq!(one_line("一二三四五", 5), "一二三四五");
        assert_eq!(one_line("一二三四五六", 5), "一二三四…");
    }
}

//! A file's text, with its lines.

use std::ops::Range;

use tree_sitter::Node;

use crate::Lines;

pub struct Text<'a> {
    pub all: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Text<'a> {
    pub fn new(all: &'a str) -> Self {
        let first = all.len() - all.trim_start_matches('\u{feff}').len();
        let others = all.match_indices('\n').map(|(at, _)| at + 1);
        Self { all, line_starts: std::iter::once(first).chain(others).collect() }
    }

    pub fn line_starts(&self) -> &[usize] {
        &self.line_starts
    }

    /// A grammar's scanner can end a broken token in the middle of a character.
    pub fn range(&self, node: Node) -> Range<usize> {
        self.all.floor_char_boundary(node.start_byte())..self.all.floor_char_boundary(node.end_byte())
    }

    pub fn of(&self, node: Node) -> &'a str {
        &self.all[self.range(node)]
    }

    pub fn line(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|start| *start <= byte).max(1) as u32
    }

    pub fn line_start(&self, byte: usize) -> usize {
        self.line_starts[self.line(byte) as usize - 1].min(byte)
    }

    /// Without the white space at its end, which some grammars count as part of a node.
    pub fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        range.start..range.start + self.all[range].trim_end().len()
    }

    pub fn lines(&self, range: Range<usize>) -> Lines {
        let Range { start, end } = self.trimmed(range);
        Lines { start: self.line(start), end: self.line(end.saturating_sub(1).max(start)) }
    }
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

pub fn unquoted(text: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('`', '`'), ('<', '>')];
    let inside = |(open, close): &(char, char)| text.strip_prefix(*open)?.strip_suffix(*close);
    pairs.iter().find_map(inside).filter(|inside| inside.contains(is_word) || !text.starts_with('<')).unwrap_or(text)
}

/// On one line, and cut to about this many bytes.
pub fn one_line(text: &str, limit: usize) -> String {
    let mut line = String::with_capacity(text.len().min(limit));
    for word in text[..text.floor_char_boundary(limit * 4)].split_whitespace() {
        if word.starts_with(')') && line.ends_with(',') {
            line.pop();
        } else if !line.is_empty() && !line.ends_with('(') {
            line.push(' ');
        }
        line.push_str(word);
    }
    if line.len() > limit || text.len() > limit * 4 {
        line.truncate(line.floor_char_boundary(limit));
        line.push('…');
    }
    line
}

//! Turns what the user typed over a proposal back into bytes.

use std::collections::HashMap;

use crate::lines;
use crate::text::{self, Line, Text};

/// Lines that `typed` shares with `proposed` keep their bytes and their endings. New ones follow the file.
pub fn retyped(before: &[u8], proposed: &[u8], typed: &str) -> Vec<u8> {
    let readable = String::from_utf8_lossy(proposed);
    let [before, proposed, readable, typed] =
        [before, proposed, readable.as_bytes(), typed.as_bytes()].map(Text::parse);
    // A line that was moved, or put back from the old file, is untouched too.
    let undecodable = before.contents.iter().copied().filter(|line| str::from_utf8(line).is_err());
    let originals: HashMap<_, _> = undecodable.map(|line| (String::from_utf8_lossy(line), line)).collect();

    let mut lines: Vec<Line> = Vec::with_capacity(typed.contents.len());
    let mut next = 0;
    for edit in lines::edits(&readable.contents, &typed.contents) {
        lines.extend((next..edit.old.start).map(|index| proposed.line(index)));
        for &line in &typed.contents[edit.new] {
            lines.push((originals.get(&String::from_utf8_lossy(line)).copied().unwrap_or(line), b""));
        }
        next = edit.old.end;
    }
    lines.extend((next..proposed.contents.len()).map(|index| proposed.line(index)));
    let usual = before.usual_ending().or(proposed.usual_ending());
    text::join(proposed.bom, &lines, usual, typed.is_open() == Some(true))
}

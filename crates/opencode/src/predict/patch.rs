//! The `*** Begin Patch` format of `apply_patch` (1.x) and `patch` (2.x).
//!
//! Nothing here is refused: a patch that opencode refuses raises no ask and writes nothing.

use super::text::{trim, trim_end};
use crate::Dialect;

/// The part of a patch that is about one file.
pub struct Section<'a> {
    pub path: &'a str,
    pub move_to: Option<&'a str>,
    pub op: Op<'a>,
}

pub enum Op<'a> {
    Add(Vec<&'a str>),
    Delete,
    Update(Vec<Chunk<'a>>),
}

#[derive(Default)]
pub struct Chunk<'a> {
    /// A line to find first, from `@@ anchor`.
    anchor: Option<&'a str>,
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    at_end: bool,
}

pub fn parse(dialect: Dialect, patch: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    // 1.x skips from any other `***` line, `*** End of File` included, to the next file.
    let mut skipping = false;
    for line in patch.split('\n').skip_while(|line| trim(line) != "*** Begin Patch").skip(1) {
        let in_update = matches!(sections.last(), Some(Section { op: Op::Update(_), .. }));
        let (line, marker) = match dialect {
            Dialect::V1 => (line, line),
            Dialect::V2 => (line.strip_suffix('\r').unwrap_or(line), if in_update { line } else { trim(line) }),
        };
        if trim(line) == "*** End Patch" && (dialect == Dialect::V1 || marker.starts_with('*')) {
            break;
        }
        if let Some(section) = header(marker) {
            sections.push(section);
            skipping = false;
        } else if let Some(section) = sections.last_mut().filter(|_| !skipping) {
            match (&mut section.op, line.strip_prefix("*** Move to:")) {
                (Op::Update(chunks), Some(to)) if chunks.is_empty() => {
                    section.move_to = Some(trim(to)).filter(|to| !to.is_empty());
                }
                _ if dialect == Dialect::V1 && line.starts_with("***") => skipping = true,
                (Op::Update(chunks), _) => add_to_update(dialect, chunks, line),
                (Op::Add(lines), _) => lines.extend(line.strip_prefix('+')),
                (Op::Delete, _) => {}
            }
        }
    }
    sections
}

fn header(line: &str) -> Option<Section<'_>> {
    let (verb, path) = line.strip_prefix("*** ")?.split_once(" File:")?;
    let op = match verb {
        "Add" => Op::Add(Vec::new()),
        "Delete" => Op::Delete,
        "Update" => Op::Update(Vec::new()),
        _ => return None,
    };
    Some(Section { path: trim(path), move_to: None, op }).filter(|section| !section.path.is_empty())
}

fn add_to_update<'a>(dialect: Dialect, chunks: &mut Vec<Chunk<'a>>, line: &'a str) {
    let is_v2 = dialect == Dialect::V2;
    if let Some(anchor) = line.strip_prefix("@@") {
        let anchor = if is_v2 { trim_end(anchor.strip_prefix(' ').unwrap_or(anchor)) } else { trim(anchor) };
        return chunks.push(Chunk { anchor: Some(anchor).filter(|anchor| !anchor.is_empty()), ..Chunk::default() });
    }
    if is_v2 && chunks.is_empty() && !line.starts_with('*') {
        chunks.push(Chunk::default());
    }
    let Some(chunk) = chunks.last_mut().filter(|chunk| !chunk.at_end) else { return };
    // To 2.x an empty line is an empty line of context; 1.x drops it.
    match if is_v2 && line.is_empty() { Some((" ", "")) } else { line.split_at_checked(1) } {
        Some((" ", text)) => {
            chunk.old.push(text);
            chunk.new.push(text);
        }
        Some(("-", text)) => chunk.old.push(text),
        Some(("+", text)) => chunk.new.push(text),
        _ => chunk.at_end = trim_end(line) == "*** End of File",
    }
}

impl Op<'_> {
    /// The file's new text. Lines are split at LF alone, so a patch puts LF lines into a CRLF file.
    pub fn apply(&self, dialect: Dialect, text: &str) -> Option<String> {
        let mut lines = match self {
            Self::Add(lines) => lines.clone(),
            Self::Update(chunks) => update(dialect, chunks, &text.split_terminator('\n').collect::<Vec<_>>())?,
            Self::Delete => return None,
        };
        if lines.last() != Some(&"") {
            lines.push("");
        }
        Some(lines.join("\n"))
    }
}

fn update<'a>(dialect: Dialect, chunks: &[Chunk<'a>], lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut replacements = Vec::new();
    let mut from = 0;
    for chunk in chunks {
        if let Some(anchor) = chunk.anchor {
            from = seek(lines, &[anchor], from, false)? + 1;
        }
        let (mut old, mut new) = (&chunk.old[..], &chunk.new[..]);
        if old.is_empty() {
            let before_blank_line = dialect == Dialect::V1 && lines.last() == Some(&"");
            replacements.push((lines.len() - usize::from(before_blank_line), 0, new));
            continue;
        }
        let at = seek(lines, old, from, chunk.at_end).or_else(|| {
            (old, new) = (old.strip_suffix(&[""])?, new.strip_suffix(&[""]).unwrap_or(new));
            seek(lines, old, from, chunk.at_end)
        })?;
        replacements.push((at, old.len(), new));
        from = at + old.len();
    }
    replacements.sort_by_key(|(at, ..)| *at);
    let (mut result, mut next) = (Vec::new(), 0);
    for (at, replaced, new) in replacements {
        result.extend(lines.get(next..at)?.iter().chain(new));
        next = at + replaced;
    }
    result.extend(&lines[next..]);
    Some(result)
}

/// The first place where `wanted` matches, by the strictest comparison that finds one.
fn seek(lines: &[&str], wanted: &[&str], from: usize, at_end: bool) -> Option<usize> {
    let last = lines.len().checked_sub(wanted.len()).filter(|_| !wanted.is_empty())?;
    let first = if at_end { last.max(from) } else { from };
    let comparisons: [fn(&str, &str) -> bool; 4] = [
        |a, b| a == b,
        |a, b| trim_end(a) == trim_end(b),
        |a, b| trim(a) == trim(b),
        |a, b| trim(a).chars().map(plain).eq(trim(b).chars().map(plain)),
    ];
    let matches_at = |at: usize, same: fn(&str, &str) -> bool| lines[at..].iter().zip(wanted).all(|(a, b)| same(a, b));
    comparisons.into_iter().find_map(|same| (first..=last).find(|&at| matches_at(at, same)))
}

fn plain(typographic: char) -> char {
    match typographic {
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        '\u{2010}'..='\u{2015}' => '-',
        '\u{a0}' => ' ',
        other => other,
    }
}

//! Cuts a file into pieces to search, each where the least is torn apart.

use crate::Chunk;
use crate::parse::{Parsed, walk};
use crate::text::Text;

/// A node of up to this many bytes is never cut.
const WHOLE: usize = 900;
const SHORTEST: usize = WHOLE / 3;
const LONGEST: usize = WHOLE + SHORTEST;

/// The start of a line at which a chunk may begin. A lower cost is better.
struct Cut {
    at: usize,
    cost: usize,
}

pub fn of_tree(parsed: &Parsed) -> Vec<Chunk> {
    let text = &parsed.text;
    let mut cuts: Vec<Cut> = Vec::new();
    let mut leads_on = false;
    walk(parsed.tree.root_node(), |node, depth| {
        let range = text.range(node);
        let at = text.line_start(range.start);
        if cuts.last().is_none_or(|last| last.at < at) && text.all[at..range.start].trim_end().is_empty() {
            // Comments and attributes stay with what they describe, and a closing bracket with what it closes.
            let tears = leads_on && !follows_blank_line(text, at) || !node.is_named();
            cuts.push(Cut { at, cost: 2 * depth + if tears { 5 } else { 0 } });
        }
        let kind = node.kind();
        leads_on = node.is_extra() || ["attribute_item", "decorator", "heading"].iter().any(|end| kind.ends_with(end));
        range.len() > WHOLE
    });
    cut(text, &cuts)
}

pub fn of_plain(text: &Text) -> Vec<Chunk> {
    let paragraphs = text.line_starts().iter().filter(|at| follows_blank_line(text, **at));
    cut(text, &paragraphs.map(|&at| Cut { at, cost: 0 }).collect::<Vec<_>>())
}

fn follows_blank_line(text: &Text, at: usize) -> bool {
    text.all[..at].strip_suffix('\n').is_some_and(|before| before.trim_end_matches([' ', '\t', '\r']).ends_with('\n'))
}

fn cut(text: &Text, cuts: &[Cut]) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let mut start = text.line_starts()[0];
    while let Some(blank) = text.all[start..].find(|character: char| !character.is_whitespace()) {
        let first = start + blank;
        start = text.line_start(first).max(start).max(text.all.floor_char_boundary(first.saturating_sub(SHORTEST)));
        let end = end_of_chunk(text, cuts, start);
        chunks.push(Chunk { lines: text.lines(start..end), bytes: start..end });
        start = end;
    }
    chunks
}

fn end_of_chunk(text: &Text, cuts: &[Cut], start: usize) -> usize {
    let (earliest, latest) = (start + SHORTEST, start + LONGEST);
    if latest >= text.all.len() {
        return text.all.len();
    }
    let within = cuts[cuts.partition_point(|cut| cut.at <= earliest)..].iter().take_while(|cut| cut.at <= latest);
    if let Some(best) = within.min_by_key(|cut| (cut.cost, cut.at.abs_diff(start + WHOLE))) {
        return best.at;
    }
    let (earliest, latest) = (text.all.ceil_char_boundary(earliest + 4), text.all.floor_char_boundary(latest));
    let window = &text.all[earliest..latest];
    window.rfind('\n').or_else(|| window.rfind([' ', ','])).map_or(latest, |at| earliest + at + 1)
}

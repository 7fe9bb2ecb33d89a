//! Where a symbol's declaration starts and ends.

use std::ops::Range;

use tree_sitter::Node;

use super::naming::Named;
use crate::text::{Text, one_line};

const MAX_WITH_BODY: usize = 1000;
const MAX_WITHOUT: usize = 200;

/// Moves a symbol's start back over the attributes that stand before it, and any comments among them.
pub fn with_attributes(text: &Text, attributes: &[Range<usize>], mut start: usize) -> usize {
    const MAX_GAP: usize = 4000;
    for attribute in attributes[..attributes.partition_point(|it| it.start < start)].iter().rev() {
        let gap = text.all.get(attribute.end..start).filter(|gap| gap.len() < MAX_GAP);
        if !gap.is_some_and(|gap| gap.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("//"))) {
            break;
        }
        start = attribute.start;
    }
    start
}

pub fn of(text: &Text, attributes: &[Range<usize>], named: &Named, mut start: usize) -> String {
    for attribute in &attributes[attributes.partition_point(|it| it.start < start)..] {
        if attribute.start > start || attribute.end > named.name_at {
            break;
        }
        start = text.all.len() - text.all[attribute.end..].trim_start().len();
    }
    let start = start.min(named.name_at);
    let (end, limit) = match end_before_body(named.node).filter(|end| *end > named.name_at) {
        Some(end) => (text.all.floor_char_boundary(end), MAX_WITH_BODY),
        None => {
            let limit = if named.kind.is_callable() { MAX_WITH_BODY } else { MAX_WITHOUT };
            (end_of_line(text, named.name_at..named.bytes.end, named.kind.is_callable(), limit), limit)
        }
    };
    let mut signature = String::new();
    let name_line = text.line_start(named.name_at);
    let above = &text.all[start..text.all.floor_char_boundary(name_line.clamp(start, start + limit))];
    let start = match above.split_once('{') {
        // The name comes after a body, or inside one: `typedef struct { … } name`.
        Some((opening, _)) => {
            signature = one_line(opening, limit) + " { … ";
            name_line
        }
        None => start,
    };
    let code = &text.all[start..text.all.floor_char_boundary(end.min(start + limit * 5))];
    let code = if code.contains('\n') { one_line(&without_comments(code), limit) } else { one_line(code, limit) };
    signature + code.trim_end_matches([' ', '{', ';', ',', ':', '\\'])
}

/// Comments on lines of their own, or after a parameter, would swallow the rest once all is on one line.
fn without_comments(code: &str) -> String {
    let cut =
        |line: &str| [" // ", " /// ", " # "].iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len());
    code.lines().map(|line| &line[..cut(line)]).collect::<Vec<_>>().join("\n")
}

/// The end of the last token before the body of the node, or of the function that is its value.
fn end_before_body(node: Node) -> Option<usize> {
    let values = ["value", "right"].into_iter().filter_map(|field| node.child_by_field_name(field));
    std::iter::once(node).chain(values).find_map(|node| {
        let last = || node.child(node.child_count().checked_sub(1)?).filter(|last| last.kind().ends_with("body"));
        let body = node.child_by_field_name("body").or_else(last)?;
        let mut cursor = node.walk();
        let before = node.children(&mut cursor).take_while(|child| *child != body).filter(|child| !child.is_extra());
        before.last().map(|token| token.end_byte())
    })
}

/// The end of the name's line, or of the line that closes the parameters which it opens.
fn end_of_line(text: &Text, from_name: Range<usize>, has_parameters: bool, limit: usize) -> usize {
    let end = text.all.floor_char_boundary(from_name.end.clamp(from_name.start, from_name.start + limit * 4));
    let (mut open, mut braces) = (0, 0);
    let found = text.all[from_name.start..end].find(|character| {
        open += i32::from(character == '(') - i32::from(character == ')');
        braces += i32::from(character == '{') - i32::from(character == '}');
        character == '\n' && (open <= 0 || braces > 0 || !has_parameters)
    });
    found.map_or(end, |at| from_name.start + at)
}

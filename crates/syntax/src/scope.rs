//! The blocks around a line.

use std::cmp::Reverse;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::parse::{Budget, Parsed, walk};
use crate::text::one_line;
use crate::{Error, Language, Lines, Stop};

/// The grammars agree on these words: `if_statement`, `if_expression` and `if` are all an `if`.
const BLOCKS: [&str; 31] = [
    "if",
    "elif",
    "elsif",
    "else",
    "unless",
    "for",
    "foreach",
    "while",
    "until",
    "do",
    "loop",
    "switch",
    "match",
    "when",
    "case",
    "select",
    "try",
    "begin",
    "catch",
    "except",
    "rescue",
    "finally",
    "ensure",
    "with",
    "using",
    "lock",
    "synchronized",
    "unsafe",
    "lambda",
    "closure",
    "function",
];
/// The kinds whose first word does not say what they are.
const ALSO: [(&str, &str); 12] = [
    ("arrow_function", "function"),
    ("anonymous_function", "function"),
    ("func_literal", "function"),
    ("do_block", "block"),
    ("match_arm", "case"),
    ("switch_case", "case"),
    ("expression_case", "case"),
    ("enhanced_for_statement", "for"),
    ("expression_switch_statement", "switch"),
    ("type_switch_statement", "switch"),
    ("preproc_if", "#if"),
    ("preproc_ifdef", "#if"),
];
const WHOLE: [&str; 7] = ["statement", "expression", "clause", "literal", "entry", "block", "item"];
const MAX_BLOCKS: usize = 200;
const MAX_HEADER: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// A symbol's kind, or a word such as `if`.
    pub kind: String,
    pub name: Option<String>,
    pub lines: Lines,
    /// A symbol's signature, or a block's first line.
    pub header: String,
}

/// From the outermost to the innermost. Nothing for a line that the file does not have, or in no known language.
pub fn scope(path: &Path, text: &str, line: u32, stop: Stop) -> Result<Vec<Scope>, Error> {
    let Some(language) = Language::detect(path, text) else { return Ok(Vec::new()) };
    let budget = Budget::new(text, stop);
    let parsed = Parsed::new(language, text, &budget)?;
    let facts = crate::facts_of(&parsed, &budget)?;
    let Some(&start) = parsed.text.line_starts().get((line as usize).wrapping_sub(1)) else { return Ok(Vec::new()) };
    let at = text.len() - text[start..].trim_start_matches([' ', '\t', '}']).len();

    let innermost = facts.symbol_at(line);
    let symbols = innermost.into_iter().flat_map(|symbol| std::iter::once(symbol).chain(facts.ancestors(symbol)));
    let mut chain: Vec<_> = symbols
        .map(|symbol| {
            let (name, header) = (Some(symbol.name.clone()), symbol.signature.clone());
            (symbol.bytes.clone(), Scope { kind: symbol.kind.to_string(), name, lines: symbol.lines, header })
        })
        .collect();
    let symbols = chain.len();
    walk(parsed.tree.root_node(), |node, _| {
        let bytes = parsed.text.range(node);
        let is_beside = bytes.start > at && parsed.text.line(bytes.start) > line || bytes.end <= start;
        if is_beside || chain.len() > MAX_BLOCKS {
            return false;
        }
        let lines = parsed.text.lines(bytes.clone());
        // Of the blocks that begin on the line, only those that go on beyond it are around it.
        let is_around = lines.contains(line) && (bytes.start <= at || lines.end > line);
        let is_symbol = chain[..symbols].iter().any(|(_, symbol)| symbol.lines.end == lines.end);
        if let Some(kind) = block(node.kind()).filter(|_| is_around && node.is_named())
            && !(is_symbol && matches!(kind, "function" | "block"))
        {
            let first = &text[parsed.text.line_start(bytes.start)..bytes.end];
            let header = one_line(first.lines().next().unwrap_or_default(), MAX_HEADER);
            chain.push((bytes, Scope { kind: kind.into(), name: None, lines, header }));
        }
        is_around
    });
    chain.sort_by_key(|(bytes, _)| (bytes.start, Reverse(bytes.end)));
    Ok(chain.into_iter().map(|(_, scope)| scope).collect())
}

fn block(kind: &'_ str) -> Option<&'static str> {
    if let Some((_, word)) = ALSO.iter().find(|(also, _)| *also == kind) {
        return Some(word);
    }
    if matches!(kind, "match_block" | "switch_block" | "for_clause" | "for_in_clause" | "with_clause" | "with_item") {
        return None;
    }
    let (first, last) = (kind.split('_').next()?, kind.rsplit('_').next()?);
    let is_block = first == last || WHOLE.contains(&last) && !kind.starts_with("function_call");
    BLOCKS.into_iter().find(|word| is_block && *word == first)
}

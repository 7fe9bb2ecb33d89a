//! The names that a file uses. Every language writes `owner.name` much alike, so the text is read, not the tree.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::captures::{Captures, Use};
use crate::parse::Parsed;
use crate::text::is_word;
use crate::{Facts, Kind, Reference};

/// No more than this is read to the left of a name, so that a long chain of calls costs no more than its length.
const REACH: usize = 200;

pub fn of(parsed: &Parsed, captures: Captures, facts: &Facts) -> (Vec<Reference>, Vec<String>) {
    let (text, joints) = (parsed.text.all, parsed.language.joints);
    let imported: HashSet<_> = facts.imports.iter().map(|import| import.binding()).collect();
    let defined = facts.symbols.iter().filter(|symbol| facts.parent(symbol).is_none_or(|up| up.kind == Kind::Module));
    let defined: HashSet<_> = defined.map(|symbol| symbol.name.as_str()).collect();
    let is_known = |name: &str| name.starts_with(char::is_uppercase) || imported.contains(name);

    let mut uses = Vec::new();
    for (how, range) in captures.uses {
        if how != Use::Value {
            uses.extend(Spelled::ending(text, range, joints).map(|spelled| (how, spelled)));
            continue;
        }
        let name = &text[range.clone()];
        if is_known(name) {
            // The member in `money.LIMIT` is no identifier to most grammars.
            uses.extend(member_after(text, range.clone(), joints).map(|spelled| (how, spelled)));
        }
        if is_known(name) || defined.contains(name) {
            uses.extend(Spelled::ending(text, range, joints).map(|spelled| (how, spelled)));
        }
    }
    uses.sort_unstable_by_key(|(how, spelled)| (spelled.at, *how));
    uses.dedup_by_key(|(_, spelled)| spelled.at);

    let import_lines: HashSet<_> =
        captures.imports.iter().flat_map(|clause| import_lines(parsed, clause.node)).collect();
    let (mut names, mut numbers) = (Vec::new(), HashMap::default());
    let mut number = |name| {
        *numbers.entry(name).or_insert_with(|| {
            names.push(String::from(name));
            names.len() as u32 - 1
        })
    };
    let (mut references, mut mentioned, mut started) = (Vec::new(), HashSet::default(), 0);
    for (how, Spelled { at, name, qualifier }) in uses {
        started += facts.symbols[started..].iter().take_while(|symbol| symbol.bytes.start <= at).count();
        let outwards = |index: &u32| facts.symbols[*index as usize].parent;
        let within = std::iter::successors((started as u32).checked_sub(1), outwards)
            .find(|index| facts.symbols[*index as usize].bytes.contains(&at));
        let (line, is_call) = (parsed.text.line(at), how == Use::Call);
        let own = within.map(|index| &facts.symbols[index as usize]);
        if !is_call && (import_lines.contains(&line) || own.is_some_and(|own| own.line == line && own.name == name)) {
            continue;
        }
        let (name, qualifier) = (number(name), qualifier.map(&mut number));
        if is_call || mentioned.insert((name, qualifier, within)) {
            references.push(Reference { name, qualifier, line, within, is_call });
        }
    }
    (references, names)
}

fn import_lines(parsed: &Parsed, node: tree_sitter::Node) -> Range<u32> {
    // A clause's node may be the module alone, with the names before or after it.
    let is_statement = |parent: &tree_sitter::Node| ["import", "export"].iter().any(|it| parent.kind().starts_with(it));
    let statement = node.parent().filter(is_statement).unwrap_or(node);
    let lines = parsed.text.lines(parsed.text.range(statement));
    lines.start..lines.end + 1
}

/// A name as it is used, and where it starts.
pub struct Spelled<'a> {
    pub at: usize,
    pub name: &'a str,
    pub qualifier: Option<&'a str>,
}

impl<'a> Spelled<'a> {
    /// The name in which an expression or a type ends, leaving its type arguments aside.
    pub fn ending(text: &'a str, node: Range<usize>, joints: &[&str]) -> Option<Self> {
        if joints.is_empty() {
            let name = &text[node.clone()];
            return (name.len() <= REACH).then_some(Self { at: node.start, name, qualifier: None });
        }
        let from = text.floor_char_boundary(node.end.saturating_sub(REACH));
        let whole = without_type_arguments(&text[from..node.end]);
        // Ruby's names may end in these.
        let before = whole.trim_end_matches(['?', '!']).trim_end_matches(is_word);
        let before = before.strip_suffix(".#").map_or(before, |_| &before[..before.len() - 1]);
        let (at, name) = (from + before.len(), &whole[before.len()..]);
        if at < node.start || !name.contains(is_word) || name.starts_with(char::is_numeric) {
            return None;
        }
        // Outside the expression, a dot at the end of the line above may be a comment's.
        let before = if at > node.start { before.trim_end() } else { before };
        let joined = joints.iter().find_map(|joint| before.strip_suffix(joint)).filter(|left| !left.ends_with('.'));
        Some(Self { at, name, qualifier: joined.map(|left| path_ending(left, joints)) })
    }
}

/// The path in which a text ends, or nothing if that hangs on a call or a bracket.
fn path_ending<'a>(text: &'a str, joints: &[&str]) -> &'a str {
    let text = without_type_arguments(text.trim_end_matches(['?', '!', '&']).trim_end());
    let mut left = text;
    loop {
        let before = left.trim_end_matches(is_word);
        if before.len() == left.len() {
            return "";
        }
        match joints.iter().find_map(|joint| before.strip_suffix(joint)).filter(|more| !more.ends_with('.')) {
            Some(more) => left = more,
            None => return &text[before.len()..],
        }
    }
}

fn without_type_arguments(text: &str) -> &str {
    if !text.ends_with('>') {
        return text;
    }
    let mut depth = 0;
    let opening = text.rfind(|character| {
        depth += i32::from(character == '>') - i32::from(character == '<');
        depth == 0
    });
    opening.map_or(text, |at| text[..at].trim_end_matches("::"))
}

fn member_after<'a>(text: &'a str, owner: Range<usize>, joints: &[&str]) -> Option<Spelled<'a>> {
    let rest = joints.iter().find_map(|joint| text[owner.end..].strip_prefix(joint))?;
    let end = text.len() - rest.trim_start_matches(is_word).len();
    Spelled::ending(text, owner.start..end, joints)
}

use tree_sitter::Node;

use crate::captures::Clause;
use crate::parse::{Parsed, walk};
use crate::text::{is_word, one_line, unquoted};
use crate::{Facts, Import, Kind};

const MAX_MODULE: usize = 500;
/// The parts of one path, however its braces nest.
const MAX_PARTS: usize = 64;

/// A module, a name in it, and an alias.
type Taken<'a> = (String, Option<&'a str>, Option<&'a str>);

pub fn of(parsed: &Parsed, clauses: &[Clause], facts: &Facts) -> Vec<Import> {
    let text = &parsed.text;
    let is_bare = |clause: &Clause| clause.name.is_none() && clause.alias.is_none();
    let mut clauses: Vec<_> = clauses.iter().collect();
    clauses.sort_by_key(|clause| (clause.node.start_byte(), is_bare(clause)));
    clauses.dedup_by(|next, first| next.node == first.node && is_bare(next));

    let mut imports = Vec::new();
    for clause in clauses {
        let line = text.line(clause.node.start_byte());
        let around = facts.symbol_at(line);
        let outer = around.into_iter().flat_map(|symbol| std::iter::once(symbol).chain(facts.ancestors(symbol)));
        let depth = outer.filter(|symbol| symbol.kind == Kind::Module && !symbol.is_declaration).count() as u8;
        let taken = if clause.is_tree {
            tree(parsed, clause.node)
        } else {
            let module = format!("{}{}", clause.prefix, one_line(unquoted(text.of(clause.node)), MAX_MODULE));
            vec![(module, clause.name, clause.alias.map(|alias| text.of(alias)))]
        };
        imports.extend(taken.into_iter().map(|(module, name, alias)| Import {
            is_relative: clause.is_relative || is_relative(&module),
            module,
            name: name.map(|name| unquoted(name).to_owned()),
            alias: alias.map(str::to_owned),
            line,
            is_test: around.is_some_and(|symbol| symbol.is_test),
            depth,
        }));
    }
    imports
}

fn is_relative(module: &str) -> bool {
    module.starts_with(['.', '/']) || matches!(module.split("::").next(), Some("crate" | "self" | "super"))
}

/// Spreads `a::{b, c::*, d as e}` into its paths, token by token.
fn tree<'a>(parsed: &Parsed<'a>, root: Node) -> Vec<Taken<'a>> {
    let mut tokens = Vec::new();
    walk(root, |node, _| {
        let token = parsed.text.of(node);
        let is_leaf = node.child_count() == 0 && !node.is_extra();
        if is_leaf && (node.is_named() && token.contains(is_word) || matches!(token, "{" | "}" | "," | "*" | "as")) {
            tokens.push(token);
        }
        !node.is_extra()
    });
    let joint = parsed.language.joints[0];
    let (mut taken, mut path, mut groups, mut alias) = (Vec::new(), Vec::new(), Vec::new(), None);
    let mut tokens = tokens.into_iter().chain([","]);
    while let Some(token) = tokens.next() {
        match token {
            "{" => groups.push(path.len()),
            "as" => alias = tokens.next(),
            "," | "}" => {
                if path.len() > groups.last().copied().unwrap_or(0) {
                    taken.push(split(&path, joint, alias.take()));
                }
                if token == "}" {
                    groups.pop();
                }
                path.truncate(groups.last().copied().unwrap_or(0));
            }
            part if path.len() < MAX_PARTS => path.push(part),
            _ => {}
        }
    }
    taken
}

fn split<'a>(path: &[&'a str], joint: &str, alias: Option<&'a str>) -> Taken<'a> {
    match path {
        [module @ .., last] if !module.is_empty() => (module.join(joint), Some(*last).filter(|n| *n != "self"), alias),
        _ => (path.join(joint), None, alias),
    }
}

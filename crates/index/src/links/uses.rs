//! One step from some symbols: to what uses them, or to what they call.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use loopbell_syntax::{Facts, Kind, Reference};

use super::files::FileId;
use super::graph::{Graph, Node};
use super::guesses::may_mean;
use super::importers::Importers;
use super::names::{Meaning, is_definition, meaning};

/// A call that matches more definitions than this by name alone says nothing about any of them.
const MAX_NAMESAKES: usize = 3;

#[derive(Clone, Copy)]
pub struct Step {
    pub node: Node,
    pub from: Node,
    pub line: u32,
    pub resolved: bool,
    pub is_call: bool,
}

/// Everything that uses one of these symbols.
pub fn users(graph: &Graph, targets: &[Node], importers: &dyn Fn() -> Rc<Importers>) -> Vec<Step> {
    let mut by_name: HashMap<String, Vec<Node>> = HashMap::default();
    for &node in targets {
        let facts = graph.facts(node.file);
        if let Some(symbol) = node.symbol.map(|index| &facts.symbols[index as usize]).filter(|it| it.kind.is_code()) {
            // A constructor is called by its class's name.
            let class = facts.parent(symbol).filter(|_| ["constructor", "__init__"].contains(&symbol.name.as_str()));
            by_name.entry(class.unwrap_or(symbol).name.clone()).or_default().push(node);
        }
    }
    let mut steps = Vec::new();
    for (name, targets) in &by_name {
        let (names, files) = aliases(graph, name, targets, importers);
        for file in files.into_iter().take_while(|_| !graph.must_stop()) {
            let facts = graph.facts(file);
            let is_wanted: Vec<_> = facts.names.iter().map(|name| names.contains(name)).collect();
            for reference in facts.references.iter().filter(|reference| is_wanted[reference.name as usize]) {
                let meaning = meaning(graph, file, reference);
                let found = targets.iter().find(|&&target| match &meaning {
                    Meaning::Symbols(nodes) => nodes.iter().any(|node| is_use_of(graph, *node, target, reference)),
                    _ => facts.name(reference.name) == name && may_mean(graph, file, reference, &meaning, target),
                });
                let (node, resolved) =
                    (Node { file, symbol: user(&facts, reference) }, matches!(meaning, Meaning::Symbols(_)));
                steps.extend(found.map(|&from| Step {
                    node,
                    from,
                    line: reference.line,
                    resolved,
                    is_call: reference.is_call,
                }));
            }
        }
    }
    steps
}

fn is_use_of(graph: &Graph, meant: Node, target: Node, reference: &Reference) -> bool {
    let facts = graph.facts(target.file);
    let class = target.symbol.and_then(|index| facts.symbols[index as usize].parent);
    meant == target || reference.is_call && class.is_some() && meant == Node { file: target.file, symbol: class }
}

/// A field's type is its class's business.
fn user(facts: &Facts, reference: &Reference) -> Option<u32> {
    let symbol = &facts.symbols[reference.within? as usize];
    if matches!(symbol.kind, Kind::Field | Kind::Variant) { symbol.parent } else { reference.within }
}

/// Every name under which a symbol may be known, and the files that have one of them.
fn aliases(
    graph: &Graph,
    name: &str,
    targets: &[Node],
    importers: &dyn Fn() -> Rc<Importers>,
) -> (HashSet<String>, Vec<FileId>) {
    const MAX_ALIASES: usize = 32;
    let mut names = HashSet::from_iter([name.to_owned()]);
    let (mut files, mut waiting) = (Vec::new(), vec![name.to_owned()]);
    let mut defaults: Vec<_> = targets.iter().filter(|_| name == "default").map(|node| node.file).collect();
    while let Some(name) = waiting.pop().filter(|_| !graph.must_stop()) {
        let mentioning = if name == "default" { Vec::new() } else { graph.mentioning(&name) };
        let mut others = Vec::new();
        for &file in &mentioning {
            let facts = graph.facts(file);
            let imported = facts.imports.iter().filter(|import| import.name.as_ref() == Some(&name));
            others.extend(imported.filter_map(|import| import.alias.clone()));
            for (_, other) in facts.renamed.iter().filter(|(own, _)| *own == name) {
                if other == "default" { defaults.push(file) } else { others.push(other.clone()) }
            }
        }
        // Whoever imports a default export names it as they like.
        for file in defaults.drain(..) {
            for importer in importers().of(file).filter(|importer| importer.name.as_deref() == Some("default")) {
                let facts = graph.facts(importer.file);
                let taken =
                    facts.imports.iter().filter(|it| it.line == importer.line && it.name.as_deref() == Some("default"));
                others.extend(taken.filter_map(|import| import.alias.clone()));
            }
        }
        files.extend(mentioning);
        others.retain(|other| names.len() < MAX_ALIASES && other != "_" && names.insert(other.clone()));
        waiting.extend(others);
    }
    files.sort();
    files.dedup();
    (names, files)
}

/// Everything in the project that these symbols call.
pub fn callees(graph: &Graph, callers: &[Node]) -> Vec<Step> {
    let mut steps = Vec::new();
    for &from in callers.iter().take_while(|_| !graph.must_stop()) {
        let facts = graph.facts(from.file);
        let is_inside = |within: Option<u32>| {
            let mut outwards = std::iter::successors(within, |index| facts.symbols[*index as usize].parent);
            from.symbol.is_none_or(|own| outwards.any(|index| index == own))
        };
        let mut asked = HashSet::default();
        for reference in facts.references.iter().filter(|reference| reference.is_call && is_inside(reference.within)) {
            if !asked.insert((reference.name, reference.qualifier, reference.within)) {
                continue;
            }
            let (nodes, resolved) = match meaning(graph, from.file, reference) {
                Meaning::Symbols(nodes) => (nodes, true),
                Meaning::Foreign => continue,
                other => (namesakes(graph, from.file, reference, &other), false),
            };
            let outside = nodes.into_iter().filter(|node| node.file != from.file || !is_inside(node.symbol));
            steps.extend(outside.map(|node| Step { node, from, line: reference.line, resolved, is_call: true }));
        }
    }
    steps
}

fn namesakes(graph: &Graph, file: FileId, reference: &Reference, meaning: &Meaning) -> Vec<Node> {
    let facts = graph.facts(file);
    let name = facts.name(reference.name);
    let from_test = graph.is_test(Node { file, symbol: reference.within });
    let mut found = Vec::new();
    for &other in graph.defining(name).iter() {
        let theirs = graph.facts(other);
        let named = theirs.symbols.iter().zip(0..).filter(|(symbol, _)| symbol.name == name && is_definition(symbol));
        let nodes = named.map(|(_, index)| Node { file: other, symbol: Some(index) });
        found.extend(
            nodes.filter(|node| {
                (from_test || !graph.is_test(*node)) && may_mean(graph, file, reference, meaning, *node)
            }),
        );
        if found.len() > MAX_NAMESAKES {
            return Vec::new();
        }
    }
    found
}

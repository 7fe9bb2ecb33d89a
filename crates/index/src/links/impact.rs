//! Follows links outwards from a symbol or a file, one depth at a time.

use std::cell::LazyCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use loopbell_syntax::{Kind, Lines, Stop};

use super::files::{Family, FileId};
use super::graph::{Graph, Node};
use super::importers::Importers;
use super::names::is_definition;
use super::uses::{self, Step};
use super::{Impact, Link, Place, Project, Question};

/// At each depth, no more than these are followed further.
const MAX_FOLLOWED: usize = 500;
/// "No tests" would mislead, so callers are followed this far until one is a test.
const NEAREST_TEST: u32 = 10;

pub fn impact(project: &dyn Project, question: &Question, stop: Stop) -> Impact {
    let graph = &Graph::new(project, stop);
    let whole_file = graph.modules.files.id(&question.target);
    let targets = whole_file.map_or_else(|| definitions(graph, question), |file| vec![Node { file, symbol: None }]);
    if targets.is_empty() {
        return Impact::default();
    }
    let families: Vec<_> = targets.iter().map(|node| graph.family(node.file)).collect();
    let importers = Rc::new(Importers::new(graph, &families));
    let mut walk = Walk { graph, depth: question.depth, is_cut_short: false };

    let used: Vec<_> = whole_file.map_or(targets.clone(), |file| tops(graph, file));
    let callers = walk.as_far_as(
        &used,
        |node| graph.is_test(node),
        |nodes| {
            let mut steps = uses::users(graph, nodes, &|| Rc::clone(&importers));
            steps.retain(|step| Some(step.node.file) != whole_file);
            steps
        },
    );
    let callees = walk.outwards(&targets, |nodes| uses::callees(graph, nodes));
    let importing =
        walk.outwards(&targets, |nodes| nodes.iter().flat_map(|node| importing(graph, &importers, *node)).collect());

    let is_test = |(step, _): &(Step, u32)| graph.is_test(step.node);
    let (mut tests, mut callers): (Vec<_>, Vec<_>) = callers.into_iter().partition(is_test);
    callers.retain(|(_, depth)| *depth <= question.depth);
    let (test_files, importing): (Vec<_>, Vec<_>) = importing.into_iter().partition(is_test);
    let named: HashSet<_> = tests.iter().map(|(step, _)| step.node.file).collect();
    tests.extend(test_files.into_iter().filter(|(step, _)| !named.contains(&step.node.file)));

    let is_too_long =
        [callers.len(), callees.len(), importing.len(), tests.len(), targets.len()].map(|it| it > question.limit);
    let links = |steps: Vec<(Step, u32)>| steps.into_iter().take(question.limit).map(|it| link(graph, it)).collect();
    Impact {
        definitions: targets.iter().take(question.limit).map(|node| definition(graph, *node)).collect(),
        callers: links(callers),
        callees: links(callees),
        importers: links(importing),
        tests: links(tests),
        is_cut_short: walk.is_cut_short || is_too_long.contains(&true) || graph.must_stop(),
    }
}

/// The direct users, tests included, of each of these symbols, which are given by their file and their index in it.
pub fn callers(project: &dyn Project, targets: &[(&str, Vec<usize>)], stop: Stop) -> Vec<Vec<Vec<Link>>> {
    let graph = &Graph::new(project, stop);
    // Only a default export needs them.
    let importers = LazyCell::new(|| Rc::new(Importers::new(graph, &[Family::Script])));
    let users = |path: &str, index: usize| {
        let target = graph.modules.files.id(path).map(|file| Node { file, symbol: Some(index as u32) });
        let mut walk = Walk { graph, depth: 1, is_cut_short: false };
        let steps = walk.outwards(target.as_slice(), |nodes| uses::users(graph, nodes, &|| Rc::clone(&importers)));
        steps.into_iter().map(|step| link(graph, step)).collect()
    };
    targets.iter().map(|(path, symbols)| symbols.iter().map(|index| users(path, *index)).collect()).collect()
}

struct Walk<'a> {
    graph: &'a Graph<'a>,
    depth: u32,
    is_cut_short: bool,
}

impl Walk<'_> {
    /// Each node once, by its shortest way.
    fn outwards(&mut self, start: &[Node], next: impl Fn(&[Node]) -> Vec<Step>) -> Vec<(Step, u32)> {
        self.as_far_as(start, |_| true, next)
    }

    /// The same, and beyond the depth until it has met a node that is `wanted`.
    fn as_far_as(
        &mut self,
        start: &[Node],
        wanted: impl Fn(Node) -> bool,
        next: impl Fn(&[Node]) -> Vec<Step>,
    ) -> Vec<(Step, u32)> {
        let mut has_met = false;
        let mut is_resolved: HashMap<_, _> = start.iter().map(|node| (*node, true)).collect();
        let (mut found, mut edge) = (Vec::new(), start.to_vec());
        for depth in 1..=self.depth.max(NEAREST_TEST) {
            if edge.is_empty() || (has_met && depth > self.depth) || self.graph.must_stop() {
                break;
            }
            self.is_cut_short |= edge.len() > MAX_FOLLOWED;
            edge.truncate(MAX_FOLLOWED);
            let mut steps = next(&edge);
            steps.iter_mut().for_each(|step| step.resolved &= is_resolved[&step.from]);
            steps.sort_by_key(|step| (!step.resolved, !step.is_call, step.node, step.line, step.from));
            steps.retain(|step| {
                !is_resolved.contains_key(&step.node) && is_resolved.insert(step.node, step.resolved).is_none()
            });
            edge = steps.iter().map(|step| step.node).collect();
            has_met = has_met || edge.iter().any(|node| wanted(*node));
            found.extend(steps.into_iter().map(|step| (step, depth)));
        }
        found
    }
}

/// The symbols that the question names; prototypes only if nothing defines them.
fn definitions(graph: &Graph, question: &Question) -> Vec<Node> {
    let name = question.target.rsplit(['.', ':', '#', '\\']).next().unwrap_or_default();
    let files = match &question.file {
        Some(path) => graph.modules.files.id(path).into_iter().collect(),
        None => graph.defining(name).to_vec(),
    };
    let (mut defined, mut declared) = (Vec::new(), Vec::new());
    for file in files {
        let facts = graph.facts(file);
        for (symbol, index) in facts.symbols.iter().zip(0..) {
            if symbol.kind.is_code() && facts.is_called(symbol, &question.target) {
                if is_definition(symbol) { &mut defined } else { &mut declared }
                    .push(Node { file, symbol: Some(index) });
            }
        }
    }
    if defined.is_empty() { declared } else { defined }
}

/// What other files can name in a file.
fn tops(graph: &Graph, file: FileId) -> Vec<Node> {
    let facts = graph.facts(file);
    let symbols = facts.symbols.iter().zip(0..).filter(|(symbol, _)| is_definition(symbol) && !symbol.is_test);
    let tops = symbols.filter(|(symbol, _)| facts.parent(symbol).is_none_or(|parent| parent.kind == Kind::Module));
    tops.map(|(_, index)| Node { file, symbol: Some(index) }).collect()
}

/// For a symbol, an import that takes only other names from its file does not count.
fn importing(graph: &Graph, importers: &Importers, from: Node) -> Vec<Step> {
    let facts = graph.facts(from.file);
    let is_hidden = |index: u32| !facts.symbols[index as usize].name.starts_with(char::is_uppercase);
    if graph.family(from.file) == Family::Go && from.symbol.is_some_and(is_hidden) {
        return Vec::new();
    }
    let names: Option<Vec<&str>> = from.symbol.map(|index| {
        let symbol = &facts.symbols[index as usize];
        let outer = facts.ancestors(symbol).map(|outer| outer.name.as_str());
        outer.chain([symbol.name.as_str()]).chain(symbol.owner.as_deref()).collect()
    });
    let is_taken = |taken: &str, names: &Vec<&str>| {
        names.contains(&taken)
            || facts.renamed.iter().any(|(own, other)| other == taken && names.contains(&own.as_str()))
    };
    let taking = importers
        .of(from.file)
        .filter(|it| it.name.as_deref().zip(names.as_ref()).is_none_or(|(taken, names)| is_taken(taken, names)));
    let step = |file, line| Step { node: Node { file, symbol: None }, from, line, resolved: true, is_call: false };
    taking.map(|importer| step(importer.file, importer.line)).collect()
}

fn definition(graph: &Graph, node: Node) -> Place {
    let mut place = graph.place(node, 1);
    if node.symbol.is_none() {
        place.lines = Lines { start: 1, end: graph.facts(node.file).chunks.last().map_or(1, |last| last.lines.end) };
    }
    place
}

fn link(graph: &Graph, (Step { node, from, line, resolved, is_call }, depth): (Step, u32)) -> Link {
    Link { place: graph.place(node, line), line, depth, via: graph.label(from), resolved, is_call }
}

//! What a name means where it is used: by scopes and imports, and never by types.

use foldhash::HashSet;
use loopbell_syntax::{Facts, Import, Kind, Reference, Symbol};

use super::files::{Family, FileId, folder_of};
use super::graph::{Graph, Node};
use super::modules::Target;

const OWN_TYPE: [&str; 6] = ["self", "this", "Self", "cls", "$this", "static"];
/// How many files one name is followed through.
const MAX_STEPS: usize = 400;

pub enum Meaning {
    Symbols(Vec<Node>),
    /// It comes from a library.
    Foreign,
    /// It is imported from somewhere in the project that could not be found, or may be passed in.
    Lost,
    /// A member of a value whose type is not known, or a name that nothing here binds.
    Unknown,
}

/// The look-ups of one name. It ends where modules import each other.
struct Search<'a> {
    graph: &'a Graph<'a>,
    seen: HashSet<(FileId, Vec<String>)>,
}

pub fn meaning(graph: &Graph, file: FileId, reference: &Reference) -> Meaning {
    let facts = graph.facts(file);
    let qualifier = reference.qualifier.map(|qualifier| facts.name(qualifier));
    if qualifier == Some("") {
        return Meaning::Unknown;
    }
    let before = qualifier.into_iter().flat_map(|it| it.split(['.', ':', '-', '>', '\\'])).filter(|it| !it.is_empty());
    let path: Vec<_> = before.chain([facts.name(reference.name)]).collect();
    let around = reference.within.map(|index| &facts.symbols[index as usize]);
    let mut search = Search { graph, seen: HashSet::default() };
    match (own_type(&facts, around, &path), &path[..]) {
        (Some(own), [_, member]) => {
            let here = members(graph, file, own, member);
            if here.is_empty() {
                search.in_file(file, around, &[own, member]).or_unknown()
            } else {
                Meaning::Symbols(here)
            }
        }
        (Some(_), _) => Meaning::Unknown,
        (None, _) => match search.in_file(file, around, &path) {
            Meaning::Symbols(_) if starts_at_parameter(&facts, around, &path) => Meaning::Lost,
            meaning => meaning,
        },
    }
}

/// A parameter hides what the file has under its name. Where a module can share one, as in `url *url.URL`, it does not.
fn starts_at_parameter(facts: &Facts, around: Option<&Symbol>, path: &[&str]) -> bool {
    let can_hide = path.len() == 1 || matches!(Family::of(&facts.language), Family::Script | Family::Python);
    let takes = |symbol: &Symbol| {
        let mut parameters = symbol.signature.split(['(', ',']).skip(1);
        let is_named = |it: &str| it.trim_start().split([')', ':', '=', '?', ' ']).next() == Some(path[0]);
        symbol.kind.is_callable() && parameters.any(is_named)
    };
    let mut outwards = around.into_iter().flat_map(|symbol| std::iter::once(symbol).chain(facts.ancestors(symbol)));
    can_hide && path[0].starts_with(char::is_lowercase) && outwards.any(takes)
}

/// Whether code can mean this symbol by its name. An `impl` block and a prototype only repeat one.
pub fn is_definition(symbol: &Symbol) -> bool {
    symbol.kind.is_code() && !symbol.is_declaration
}

impl Meaning {
    fn of(nodes: Vec<Node>) -> Option<Self> {
        (!nodes.is_empty()).then_some(Self::Symbols(nodes))
    }

    fn or_unknown(self) -> Self {
        if let Self::Symbols(_) = self { self } else { Self::Unknown }
    }
}

/// The type that a path starts at, if it starts with `this` or with a Go method's receiver.
fn own_type<'a>(facts: &'a Facts, around: Option<&'a Symbol>, path: &[&str]) -> Option<&'a str> {
    let (first, around) = (*path.first().filter(|_| path.len() > 1)?, around?);
    let mut outwards = std::iter::once(around).chain(facts.ancestors(around));
    let member = outwards.find(|symbol| matches!(symbol.kind, Kind::Method | Kind::Field))?;
    let receiver = member.signature.strip_prefix("func (").and_then(|rest| rest.split(' ').next());
    (OWN_TYPE.contains(&first) || receiver == Some(first)).then(|| facts.container(member))?
}

fn symbols(graph: &Graph, file: FileId, name: &str, keep: impl Fn(&Facts, &Symbol) -> bool) -> Vec<Node> {
    let facts = graph.facts(file);
    let named = facts.symbols.iter().zip(0..).filter(|(symbol, _)| symbol.name == name && is_definition(symbol));
    named.filter(|(symbol, _)| keep(&facts, symbol)).map(|(_, index)| Node { file, symbol: Some(index) }).collect()
}

fn members(graph: &Graph, file: FileId, container: &str, name: &str) -> Vec<Node> {
    symbols(graph, file, name, |facts, symbol| facts.container(symbol) == Some(container))
}

/// C's `typedef struct cart {…} cart_t` and its enums put their names outside.
fn is_at_top(facts: &Facts, symbol: &Symbol) -> bool {
    symbol.owner.is_none() && (symbol.parent.is_none() || facts.language == "c" && symbol.kind != Kind::Field)
}

impl Search<'_> {
    fn in_file(&mut self, file: FileId, around: Option<&Symbol>, path: &[&str]) -> Meaning {
        let graph = self.graph;
        let (facts, family) = (graph.facts(file), graph.family(file));
        let (first, rest) = (path[0], &path[1..]);
        let scopes = || around.into_iter().flat_map(|symbol| std::iter::once(symbol).chain(facts.ancestors(symbol)));
        for scope in scopes().filter(|scope| !scope.kind.is_type() || family.has_implicit_this()) {
            let is_inside = |facts: &Facts, it: &Symbol| {
                let is_bound = it.kind != Kind::Method || scope.kind.is_type() && it.name != scope.name;
                is_bound && facts.parent(it).is_some_and(|parent| parent.bytes == scope.bytes)
            };
            let found = symbols(graph, file, first, is_inside);
            if !found.is_empty() {
                return Meaning::of(self.inside(found, rest)).unwrap_or(Meaning::Unknown);
            }
        }
        let at_top = symbols(graph, file, first, is_at_top);
        if !at_top.is_empty() {
            return Meaning::of(self.inside(at_top, rest)).unwrap_or(Meaning::Unknown);
        }
        let depth = scopes().filter(|scope| scope.kind == Kind::Module).count() as u8;
        self.imported(file, &facts, path)
            .or_else(|| Meaning::of(self.in_package(file, &facts, path)))
            .or_else(|| Meaning::of(self.through_stars(file, &facts, path)))
            .or_else(|| {
                let target = graph.modules.locate_in_full(graph.path(file), family, depth, path)?;
                Some(Meaning::of(self.in_module(target)).unwrap_or(Meaning::Lost))
            })
            .unwrap_or(match first {
                "std" | "core" if family == Family::Rust && !rest.is_empty() => Meaning::Foreign,
                _ => Meaning::Unknown,
            })
    }

    /// None if no import binds the path's start.
    fn imported(&mut self, file: FileId, facts: &Facts, path: &[&str]) -> Option<Meaning> {
        let (graph, family) = (self.graph, Family::of(&facts.language));
        let mut meaning = None;
        for import in &facts.imports {
            let Some(rest) = bound(graph, file, family, import, path) else { continue };
            meaning = Some(match graph.modules.locate(graph.path(file), family, import, rest) {
                Some(mut target) => {
                    // `const total = require("./total")` is taken to be the function of that name.
                    if target.names.is_empty() && family == Family::Script {
                        target.names.push(path[0].to_owned());
                    }
                    let is_member = target.names.len() > 1;
                    match self.in_module(target) {
                        found if !found.is_empty() => return Some(Meaning::Symbols(found)),
                        _ if is_member => Meaning::Unknown,
                        _ => Meaning::Lost,
                    }
                }
                None if graph.modules.may_be_local(family, import) => Meaning::Lost,
                None => meaning.unwrap_or(Meaning::Foreign),
            });
        }
        meaning
    }

    fn in_package(&mut self, file: FileId, facts: &Facts, path: &[&str]) -> Vec<Node> {
        let (graph, family) = (self.graph, Family::of(&facts.language));
        if !matches!(family, Family::Go | Family::Jvm) {
            return Vec::new();
        }
        let is_sibling = |other: &FileId| {
            let is_beside = folder_of(graph.path(*other)) == folder_of(graph.path(file));
            (is_beside || family == Family::Jvm && facts.package.is_some())
                && graph.family(*other) == family
                && graph.facts(*other).package == facts.package
        };
        let defining = graph.defining(path[0]);
        let siblings = defining.iter().copied().filter(is_sibling);
        let found = siblings.flat_map(|other| symbols(graph, other, path[0], is_at_top)).collect();
        self.inside(found, &path[1..])
    }

    fn through_stars(&mut self, file: FileId, facts: &Facts, path: &[&str]) -> Vec<Node> {
        let (graph, family) = (self.graph, Family::of(&facts.language));
        let is_star = |import: &&Import| import.name.as_deref() == Some("*");
        let targets = facts.imports.iter().filter(is_star);
        let targets = targets.filter_map(|import| graph.modules.locate(graph.path(file), family, import, path));
        targets.map(|target| self.in_module(target)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// What a module has under these names: its own symbols, or those that it passes on.
    fn in_module(&mut self, Target { mut files, names }: Target) -> Vec<Node> {
        let graph = self.graph;
        let Some(first) = names.first() else { return Vec::new() };
        if files.len() > 1 {
            let defining = graph.defining(first);
            files.retain(|file| defining.binary_search(file).is_ok());
        }
        let mut all = Vec::new();
        for file in files {
            if self.seen.len() > MAX_STEPS || !self.seen.insert((file, names.clone())) {
                continue;
            }
            let facts = graph.facts(file);
            let own_name = facts.renamed.iter().find(|(_, other)| other == first).map(|(own, _)| own);
            let mut path: Vec<_> = names.iter().map(String::as_str).collect();
            path[0] = own_name.unwrap_or(first);
            let own = symbols(graph, file, path[0], is_at_top);
            if !own.is_empty() {
                all.extend(self.inside(own, &path[1..]));
            } else if !matches!(Family::of(&facts.language), Family::Go | Family::Jvm) {
                let as_asked: Vec<_> = names.iter().map(String::as_str).collect();
                match self.imported(file, &facts, &as_asked).or_else(|| self.imported(file, &facts, &path)) {
                    Some(Meaning::Symbols(found)) => all.extend(found),
                    _ => all.extend(self.through_stars(file, &facts, &path)),
                }
            }
        }
        all
    }

    fn inside(&mut self, nodes: Vec<Node>, path: &[&str]) -> Vec<Node> {
        path.iter().fold(nodes, |nodes, name| nodes.into_iter().flat_map(|node| self.member(node, name)).collect())
    }

    /// Go and Rust let other files add methods to a type.
    fn member(&mut self, node: Node, name: &str) -> Vec<Node> {
        let graph = self.graph;
        let facts = graph.facts(node.file);
        let Some(owner) = node.symbol.map(|index| &facts.symbols[index as usize].name) else { return Vec::new() };
        let here = members(graph, node.file, owner, name);
        if !here.is_empty() || !matches!(graph.family(node.file), Family::Go | Family::Rust) {
            return here;
        }
        let mut all = Vec::new();
        for &file in graph.defining(name).iter().filter(|file| **file != node.file) {
            let found = members(graph, file, owner, name);
            if !found.is_empty()
                && self.seen.insert((file, vec![owner.clone(), name.to_owned(), node.file.to_string()]))
                && matches!(self.in_file(file, None, &[owner]), Meaning::Symbols(types) if types.contains(&node))
            {
                all.extend(found);
            }
        }
        all
    }
}

/// The rest of a path, if this import binds its start.
fn bound<'a>(
    graph: &Graph,
    file: FileId,
    family: Family,
    import: &Import,
    path: &'a [&'a str],
) -> Option<&'a [&'a str]> {
    let is_plain = import.alias.is_none() && import.name.is_none();
    let length = match family {
        Family::Python if is_plain => {
            let parts: Vec<_> = import.module.split('.').collect();
            path.starts_with(&parts).then_some(parts.len())?
        }
        // A package's name need not be its folder's, as in `chi/v5`.
        Family::Go if is_plain && path.len() > 1 => {
            let is_named = || {
                let target = graph.modules.locate(graph.path(file), family, import, &[])?;
                Some(graph.facts(target.files[0]).package.as_deref() == Some(path[0]))
            };
            is_named().unwrap_or(import.binding() == path[0]).then_some(1)?
        }
        Family::Script | Family::Go | Family::C | Family::Other(_) if is_plain => return None,
        // `mod cart;` binds a module, which is not the function `cart()`.
        Family::Rust if is_plain && path.len() == 1 => return None,
        _ => (import.binding() == path[0]).then_some(1)?,
    };
    Some(&path[length..])
}

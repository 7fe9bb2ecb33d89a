//! Runs a language's query, and sorts what it captures by meaning.

use std::ops::Range;

use tree_sitter::{Node, Query, QueryCursor, QueryCursorOptions, QueryCursorState, QueryMatch, StreamingIterator};

use crate::parse::{Budget, Parsed};
use crate::text::{Text, is_word};
use crate::{Error, Kind};

/// Nothing is looked for below this, since a query's work at each node grows with the node's depth.
const MAX_DEPTH: u32 = 200;

pub struct Patterns {
    query: Query,
    roles: Vec<Role>,
}

#[derive(Clone, Copy)]
enum Role {
    Symbol(Option<Kind>),
    Name(Naming),
    Owner,
    Declaration,
    Mark(Mark),
    Attribute,
    Testing,
    Export,
    ExportAs,
    Package,
    Use(Use),
    Module,
    Imported,
    Alias,
    Tree,
    Unused,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Plain,
    Path,
    Declarator,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Wrapper,
    Local,
    Visible(bool),
}

/// From the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Call,
    Mention,
    Value,
}

pub struct Definition<'a> {
    pub pattern: usize,
    pub node: Node<'a>,
    /// None for a binding.
    pub kind: Option<Kind>,
    pub name: (Naming, Node<'a>),
    pub owner: Option<Node<'a>>,
    pub is_declaration: bool,
    pub level: Option<&'static str>,
}

pub struct Clause<'a> {
    pub node: Node<'a>,
    pub is_tree: bool,
    pub name: Option<&'a str>,
    pub alias: Option<Node<'a>>,
    pub prefix: &'static str,
    pub is_relative: bool,
}

#[derive(Default)]
pub struct Captures<'a> {
    pub definitions: Vec<Definition<'a>>,
    pub marks: Vec<(Mark, Range<usize>)>,
    /// In order.
    pub attributes: Vec<Range<usize>>,
    /// In order.
    pub testing: Vec<usize>,
    /// In order, and nothing if the file has no list of exports.
    pub exports: Vec<&'a str>,
    pub renamed: Vec<(&'a str, &'a str)>,
    pub package: Option<&'a str>,
    pub uses: Vec<(Use, Range<usize>)>,
    pub imports: Vec<Clause<'a>>,
}

impl Patterns {
    pub fn new(grammar: &tree_sitter::Language, source: &str) -> Self {
        let query = Query::new(grammar, source).expect("the queries suit their grammars");
        Self { roles: query.capture_names().iter().map(|name| role(name)).collect(), query }
    }

    fn setting(&'static self, pattern: usize, key: &str) -> Option<&'static str> {
        let setting = self.query.property_settings(pattern).iter().find(|setting| &*setting.key == key)?;
        Some(setting.value.as_deref().unwrap_or_default())
    }
}

fn role(capture: &str) -> Role {
    match capture {
        "binding" => Role::Symbol(None),
        "name" => Role::Name(Naming::Plain),
        "path" => Role::Name(Naming::Path),
        "declarator" => Role::Name(Naming::Declarator),
        "owner" => Role::Owner,
        "declaration" => Role::Declaration,
        "wrapper" => Role::Mark(Mark::Wrapper),
        "local" => Role::Mark(Mark::Local),
        "public" => Role::Mark(Mark::Visible(true)),
        "private" => Role::Mark(Mark::Visible(false)),
        "attribute" => Role::Attribute,
        "testing" => Role::Testing,
        "export" => Role::Export,
        "export.as" => Role::ExportAs,
        "package" => Role::Package,
        "call" => Role::Use(Use::Call),
        "mention" => Role::Use(Use::Mention),
        "value" => Role::Use(Use::Value),
        "import.module" => Role::Module,
        "import.name" => Role::Imported,
        "import.alias" => Role::Alias,
        "import.tree" => Role::Tree,
        _ if capture.starts_with('_') => Role::Unused,
        _ => Role::Symbol(Some(Kind::from_name(capture).expect("any other capture names a kind"))),
    }
}

impl<'a> Captures<'a> {
    pub fn of(parsed: &'a Parsed, budget: &Budget) -> Result<Self, Error> {
        let patterns = parsed.language.patterns();
        let mut captures = Self::default();
        let mut outcome = Ok(());
        {
            let mut watch = |_: &QueryCursorState| budget.watch(&mut outcome);
            let options = QueryCursorOptions::new().progress_callback(&mut watch);
            let text = |node: Node| std::iter::once(parsed.text.of(node).as_bytes());
            let mut cursor = QueryCursor::new();
            cursor.set_max_start_depth(Some(MAX_DEPTH));
            let mut matches = cursor.matches_with_options(&patterns.query, parsed.tree.root_node(), text, options);
            while let Some(found) = matches.next() {
                captures.add(patterns, found, &parsed.text);
            }
        }
        captures.attributes.sort_by_key(|range| range.start);
        captures.testing.sort();
        captures.exports.sort();
        outcome.map(|()| captures)
    }

    fn add(&mut self, patterns: &'static Patterns, found: &QueryMatch<'_, 'a>, text: &Text<'a>) {
        let (mut symbol, mut name, mut owner, mut is_declaration) = (None, None, None, false);
        let (mut module, mut imported, mut alias) = (None, None, None);
        let (mut exported, mut exported_as) = (None, None);
        for capture in found.captures() {
            let node = capture.node;
            match patterns.roles[capture.index as usize] {
                Role::Symbol(kind) => symbol = Some((kind, node)),
                Role::Name(naming) => name = Some((naming, node)),
                Role::Owner => owner = Some(node),
                Role::Declaration => is_declaration = true,
                Role::Mark(mark) => self.marks.push((mark, text.range(node))),
                Role::Attribute => self.attributes.push(text.range(node)),
                Role::Testing => self.testing.push(node.start_byte()),
                // What a function mentions is not exported with it.
                Role::Export if node.child_by_field_name("body").is_some() => {}
                Role::Export => exported = Some(text.of(node)),
                Role::ExportAs => exported_as = Some(text.of(node)),
                Role::Package => self.package = Some(text.of(node)),
                Role::Use(how) => self.uses.push((how, text.range(node))),
                Role::Module => module = Some((node, false)),
                Role::Tree => module = Some((node, true)),
                Role::Imported => imported = Some(text.of(node)),
                Role::Alias => alias = Some(node),
                Role::Unused => {}
            }
        }
        if let Some(list) = exported {
            self.exports.extend(list.split(|character| !is_word(character)).filter(|name| !name.is_empty()));
            self.renamed.extend(exported.zip(exported_as));
        }
        let pattern = found.pattern_index;
        let setting = |key| patterns.setting(pattern, key);
        if let (Some((kind, node)), Some(name)) = (symbol, name) {
            let level = setting("level");
            self.definitions.push(Definition { pattern, node, kind, name, owner, is_declaration, level });
        }
        if let Some((node, is_tree)) = module {
            let (name, prefix) = (imported.or(setting("name")), setting("prefix").unwrap_or_default());
            self.imports.push(Clause {
                node,
                is_tree,
                name,
                alias,
                prefix,
                is_relative: setting("relative").is_some(),
            });
        }
    }
}

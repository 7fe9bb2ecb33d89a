//! What one pass over a file finds. Lines count from 1, and byte offsets are into the text as it was given.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Kind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// First, so that a store can decode them without the rest.
    pub imports: Vec<Import>,
    /// The name of the [`Language`](crate::Language), or `text`.
    pub language: String,
    /// What Go, Java and Kotlin declare the file to be part of.
    pub package: Option<String>,
    /// Symbols that are exported under another name, such as `default`: their own name, then that one.
    pub renamed: Vec<(String, String)>,
    /// In the order in which they start, so a parent comes before its children.
    pub symbols: Vec<Symbol>,
    pub references: Vec<Reference>,
    /// Each name that the references use, once.
    pub names: Vec<String>,
    pub errors: Vec<SyntaxError>,
    /// In order, without overlap, and holding all of the text but blank lines between them.
    pub chunks: Vec<Chunk>,
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lines {
    pub start: u32,
    pub end: u32,
}

impl Lines {
    pub fn contains(self, line: u32) -> bool {
        (self.start..=self.end).contains(&line)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    /// With `export`, decorators and attributes, and without the comment above.
    pub lines: Lines,
    pub bytes: Range<usize>,
    /// The line of the name itself.
    pub line: u32,
    /// The declaration without its body, on one line.
    pub signature: String,
    /// The symbol around this one, as an index into [`Facts::symbols`].
    pub parent: Option<u32>,
    /// The type that a definition names as its own from outside: Go's receiver, or `Shape` in `Shape::area`.
    pub owner: Option<String>,
    pub exported: bool,
    /// A test, a suite of them, or something inside one.
    pub is_test: bool,
    /// A prototype, an overload's signature or an `impl` block: the name is defined elsewhere.
    pub is_declaration: bool,
}

impl Symbol {
    /// Its text, with the indentation of its first line.
    pub fn source<'a>(&self, text: &'a str) -> &'a str {
        let before = text[..self.bytes.start].trim_end_matches([' ', '\t']);
        let start = if before.is_empty() || before.ends_with('\n') { before.len() } else { self.bytes.start };
        &text[start..self.bytes.end]
    }
}

/// One name that a file takes from a module, or the module as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    /// As written: `./cart.js`, `os.path`, `net/http`, `crate::cart`, `java.util`.
    pub module: String,
    /// What is taken from it: a name, `default`, `*` for every name, or nothing for the module itself.
    pub name: Option<String>,
    pub alias: Option<String>,
    pub line: u32,
    /// Its spelling alone shows that it is the project's own, as `./cart` and `#include "cart.h"` do.
    pub is_relative: bool,
    /// Made inside a test.
    pub is_test: bool,
    /// How many of the file's own modules lie around it, which is what Rust's `super` counts from.
    pub depth: u8,
}

impl Import {
    /// The name by which the file knows what it imported, where the import spells one.
    pub fn binding(&self) -> &str {
        let last_part = || self.module.rsplit(['/', ':']).next().unwrap_or_default();
        self.alias.as_deref().or(self.name.as_deref()).unwrap_or_else(last_part)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    /// An index into [`Facts::names`].
    pub name: u32,
    /// What stands before the dot or `::`, as an index into [`Facts::names`]. Empty if that is more than a path.
    pub qualifier: Option<u32>,
    pub line: u32,
    /// The symbol that makes it, as an index into [`Facts::symbols`].
    pub within: Option<u32>,
    /// A call or a construction, as opposed to the mention of a type or a value.
    pub is_call: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyntaxError {
    pub lines: Lines,
    /// The token that the parser had to assume, if one was enough.
    pub missing: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    pub lines: Lines,
    pub bytes: Range<usize>,
}

impl Facts {
    pub fn name(&self, index: u32) -> &str {
        &self.names[index as usize]
    }

    pub fn parent(&self, symbol: &Symbol) -> Option<&Symbol> {
        self.symbols.get(symbol.parent? as usize)
    }

    /// The symbols around this one, from the nearest outwards.
    pub fn ancestors<'a>(&'a self, symbol: &Symbol) -> impl Iterator<Item = &'a Symbol> + use<'a> {
        std::iter::successors(self.parent(symbol), |symbol| self.parent(symbol))
    }

    /// The name of what the symbol belongs to: its class, its receiver, the heading above it.
    pub fn container<'a>(&'a self, symbol: &'a Symbol) -> Option<&'a str> {
        symbol.owner.as_deref().or_else(|| Some(&self.parent(symbol)?.name))
    }

    /// `Cart.total`, or the bare name at the top of a file.
    pub fn qualified(&self, symbol: &Symbol) -> String {
        match self.container(symbol) {
            Some(container) => format!("{container}.{}", symbol.name),
            None => symbol.name.clone(),
        }
    }

    /// The innermost symbol that holds a line.
    pub fn symbol_at(&self, line: u32) -> Option<&Symbol> {
        let started = self.symbols.partition_point(|symbol| symbol.lines.start <= line);
        let last = self.symbols[..started].last()?;
        std::iter::once(last).chain(self.ancestors(last)).find(|symbol| symbol.lines.contains(line))
    }

    /// The symbols of these kinds, or of all if none is given.
    pub fn outline(&self, kinds: &[Kind], include_tests: bool) -> Vec<&Symbol> {
        let wanted = |symbol: &&Symbol| kinds.is_empty() || kinds.contains(&symbol.kind);
        self.symbols.iter().filter(|symbol| include_tests || !symbol.is_test).filter(wanted).collect()
    }

    /// The symbols called `total`, `Cart.total` or `Cart::total`: definitions first, then the outermost.
    pub fn find(&self, name: &str, kind: Option<Kind>, include_tests: bool) -> Vec<&Symbol> {
        let mut found = self.outline(kind.as_slice(), include_tests);
        found.retain(|symbol| self.is_called(symbol, name));
        found.sort_by_key(|symbol| (symbol.is_declaration, self.ancestors(symbol).count()));
        found
    }

    /// Whether this is the symbol's name, alone or after those of its containers.
    pub fn is_called(&self, symbol: &Symbol, name: &str) -> bool {
        let outer = self.ancestors(symbol).map(|outer| outer.name.as_str());
        let mut containers = symbol.owner.as_deref().into_iter().chain(outer);
        let mut rest = name.strip_suffix(&symbol.name);
        while let Some(before) = rest.filter(|before| !before.is_empty()) {
            let before = ["::", ".", "#", "\\"].iter().find_map(|joint| before.strip_suffix(joint));
            rest = before.and_then(|before| before.strip_suffix(containers.next()?));
        }
        rest.is_some()
    }
}

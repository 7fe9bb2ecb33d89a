//! A project as one question sees it: each file's facts are read when they are first needed.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use loopbell_syntax::{Facts, Lines, Stop};

use super::files::{Family, FileId};
use super::modules::Modules;
use super::{Place, Project};

/// Facts take some 20 kB for each file.
const MAX_KEPT: usize = 2000;
/// A name such as `get`, followed far enough, would read every file over and over.
const MAX_READS: usize = 60_000;

/// A symbol, or with no index the code at the top of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub file: FileId,
    pub symbol: Option<u32>,
}

pub struct Graph<'a> {
    pub project: &'a dyn Project,
    pub modules: Modules<'a>,
    facts: RefCell<HashMap<FileId, Rc<Facts>>>,
    defining: RefCell<HashMap<String, Rc<[FileId]>>>,
    reads: Cell<usize>,
    stop: Stop<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(project: &'a dyn Project, stop: Stop<'a>) -> Self {
        let modules = Modules::new(project.paths(), Box::new(|path| project.read(path)));
        let (facts, defining, reads) = Default::default();
        Self { project, modules, facts, defining, reads, stop }
    }

    pub fn must_stop(&self) -> bool {
        self.reads.get() > MAX_READS || (self.stop)()
    }

    pub fn path(&self, file: FileId) -> &str {
        self.modules.files.path(file)
    }

    pub fn facts(&self, file: FileId) -> Rc<Facts> {
        let mut kept = self.facts.borrow_mut();
        if kept.len() > MAX_KEPT {
            kept.clear();
        }
        Rc::clone(kept.entry(file).or_insert_with(|| {
            self.reads.set(self.reads.get() + 1);
            Rc::new(self.project.facts(self.path(file)).unwrap_or_default())
        }))
    }

    pub fn family(&self, file: FileId) -> Family {
        Family::of(&self.facts(file).language)
    }

    pub fn mentioning(&self, name: &str) -> Vec<FileId> {
        self.ids(self.project.mentioning(name))
    }

    /// In order. Files that do not define it may be among them.
    pub fn defining(&self, name: &str) -> Rc<[FileId]> {
        let mut known = self.defining.borrow_mut();
        Rc::clone(known.entry(name.to_owned()).or_insert_with(|| self.ids(self.project.defining(name)).into()))
    }

    fn ids(&self, paths: Vec<String>) -> Vec<FileId> {
        let mut ids: Vec<_> = paths.iter().filter_map(|path| self.modules.files.id(path)).collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// `line` stands for a file's lines, as the one that matters there.
    pub fn place(&self, node: Node, line: u32) -> Place {
        let facts = self.facts(node.file);
        let symbol = node.symbol.map(|index| &facts.symbols[index as usize]);
        Place {
            path: self.path(node.file).to_owned(),
            name: symbol.map(|symbol| facts.qualified(symbol)),
            kind: symbol.map(|symbol| symbol.kind),
            lines: symbol.map_or(Lines { start: line, end: line }, |symbol| symbol.lines),
        }
    }

    pub fn label(&self, node: Node) -> String {
        let Place { path, name, .. } = self.place(node, 1);
        name.unwrap_or(path)
    }

    pub fn is_test(&self, node: Node) -> bool {
        loopbell_syntax::is_test_path(self.path(node.file).as_ref())
            || node.symbol.is_some_and(|index| self.facts(node.file).symbols[index as usize].is_test)
    }
}

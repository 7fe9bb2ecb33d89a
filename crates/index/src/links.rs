//! Who calls, is called by and imports what.
//!
//! No graph is stored. A question reads the facts of the files that mention a name, and follows their imports back to
//! it, so an answer is as fresh as each file's facts are, and a changed file costs nothing here.

mod dependencies;
mod edited;
mod files;
mod graph;
mod guesses;
mod impact;
mod importers;
mod modules;
mod names;
mod uses;

use loopbell_syntax::{Facts, Import, Kind, Lines};
use serde::{Deserialize, Serialize};

pub use dependencies::{Dependency, dependencies};
pub use edited::users_of_touched;
pub use impact::impact;

use crate::Snapshot;

/// A project's files. Paths start at its root, and have `/` between their parts.
pub trait Project {
    fn paths(&self) -> Vec<String>;
    fn facts(&self, path: &str) -> Option<Facts>;
    /// Asked of every file.
    fn imports(&self, path: &str) -> Vec<Import>;
    /// The files that have this word. Others may be among them.
    fn mentioning(&self, name: &str) -> Vec<String>;
    /// The files that have a symbol of this name. Others may be among them.
    fn defining(&self, name: &str) -> Vec<String>;
    /// The text of a manifest, such as `go.mod`.
    fn read(&self, path: &str) -> Option<String>;
}

pub struct Question {
    /// A symbol, `Type.member`, or a file's path.
    pub target: String,
    /// The file that defines the symbol, where several do.
    pub file: Option<String>,
    pub depth: u32,
    /// For each list.
    pub limit: usize,
}

/// Each list goes by depth, and then has the resolved links first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impact {
    /// None if there is no such symbol or file.
    pub definitions: Vec<Place>,
    pub callers: Vec<Link>,
    pub callees: Vec<Link>,
    pub importers: Vec<Link>,
    /// The callers and importers that are tests. The other lists leave them out. With no such caller within the
    /// depth, it has the nearest ones beyond.
    pub tests: Vec<Link>,
    pub is_cut_short: bool,
}

/// A symbol, or without a name a file as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub path: String,
    pub name: Option<String>,
    pub kind: Option<Kind>,
    pub lines: Lines,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub place: Place,
    /// Of the call or the import, in the file that makes it.
    pub line: u32,
    pub depth: u32,
    /// The link's other end, one step nearer to the target.
    pub via: String,
    /// Every step to it follows scopes and imports. Otherwise one matches by name alone.
    pub resolved: bool,
    /// As opposed to an import, or a mention of a type or a value.
    pub is_call: bool,
}

impl Project for Snapshot {
    fn paths(&self) -> Vec<String> {
        self.files().map(|file| file.path.clone()).collect()
    }

    fn facts(&self, path: &str) -> Option<Facts> {
        Snapshot::facts(self, path).ok()?
    }

    fn imports(&self, path: &str) -> Vec<Import> {
        self.start_of_facts(path).ok().flatten().unwrap_or_default()
    }

    fn mentioning(&self, name: &str) -> Vec<String> {
        self.files_mentioning(name).into_iter().flatten().map(|file| file.path.clone()).collect()
    }

    fn defining(&self, name: &str) -> Vec<String> {
        self.files_defining(name).into_iter().flatten().map(|file| file.path.clone()).collect()
    }

    fn read(&self, path: &str) -> Option<String> {
        self.text(path).ok()?
    }
}

//! Links across small projects, through a real index.

mod languages;
mod walks;

use std::fs;
use std::path::Path;

use loopbell_index::links::{self, Impact, Link, Question};
use loopbell_index::{Index, Job, Options};
use tempfile::TempDir;

struct Project {
    root: TempDir,
    index: Index,
    _cache: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let (root, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let index = Index::open(root.path(), cache.path(), Options::default()).unwrap();
        index.refresh(&Job::default()).unwrap();
        Self { root, index, _cache: cache }
    }

    fn ask(&self, question: &Question) -> Impact {
        links::impact(&*self.index.snapshot(), question, &|| false)
    }

    fn impact(&self, target: &str, file: Option<&str>, depth: u32) -> Impact {
        self.ask(&Question { target: target.into(), file: file.map(String::from), depth, limit: 100 })
    }

    /// `module -> path`, or with `local` or `external` for the path.
    fn dependencies(&self, path: &str) -> Vec<String> {
        let file = self.root.path().join(path);
        let facts = loopbell_syntax::facts(Path::new(path), &fs::read_to_string(&file).unwrap(), &|| false).unwrap();
        let shown = |it: links::Dependency| {
            format!("{} -> {}", it.module, it.path.unwrap_or(if it.is_local { "local" } else { "external" }.into()))
        };
        links::dependencies(self.root.path(), &file, &facts, false).into_iter().map(shown).collect()
    }
}

/// `path name`, with `?` after a match by name and the depth after a far one.
fn shown(links: &[Link]) -> Vec<String> {
    let shown = |link: &Link| {
        let name = link.place.name.as_ref().map_or(String::new(), |name| format!(" {name}"));
        let depth = if link.depth > 1 { format!(" {}", link.depth) } else { String::new() };
        format!("{}{name}{}{depth}", link.place.path, if link.resolved { "" } else { "?" })
    };
    links.iter().map(shown).collect()
}

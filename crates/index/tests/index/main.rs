mod crashes;
mod freshness;
mod left_out;
mod ranking;
mod store;
mod symbols;

use std::fs;
use std::path::PathBuf;

use loopbell_index::{Changes, Corpus, Index, Job, Options, Search};
use tempfile::TempDir;

/// A project and its cache, side by side in a scratch folder.
struct Project {
    scratch: TempDir,
}

impl Project {
    fn with(files: &[(&str, &str)]) -> Project {
        let project = Project { scratch: TempDir::new().unwrap() };
        fs::create_dir(project.path("")).unwrap();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    fn path(&self, path: &str) -> PathBuf {
        self.scratch.path().join("project").join(path)
    }

    fn cache(&self) -> PathBuf {
        self.scratch.path().join("cache")
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    fn open(&self) -> Index {
        Index::open(&self.path(""), &self.cache(), Options::default()).unwrap()
    }

    fn indexed(&self) -> Index {
        let index = self.open();
        refresh(&index);
        index
    }
}

fn refresh(index: &Index) -> Changes {
    index.refresh(&Job::default()).unwrap()
}

fn paths(index: &Index, search: &Search) -> Vec<String> {
    index.snapshot().search(search).unwrap().results.into_iter().map(|hit| hit.path).collect()
}

fn code(index: &Index, query: &str) -> Vec<String> {
    paths(index, &Search::new(query))
}

fn docs(index: &Index, query: &str) -> Vec<String> {
    paths(index, &Search { corpus: Corpus::Docs, ..Search::new(query) })
}

fn files(index: &Index) -> Vec<String> {
    index.snapshot().files().map(|file| file.path.clone()).collect()
}

/// Python of several chunks, which shares no word with any query.
fn filler() -> String {
    (0..80)
        .map(|number| format!("def zork_{number}(quux):\n    return quux * {number} + len(str(quux))\n\n\n"))
        .collect()
}

const NONE: [&str; 0] = [];

//! Who imports each file.

use foldhash::{HashMap, HashSet};

use super::files::{Family, FileId};
use super::graph::Graph;

pub struct Importer {
    pub file: FileId,
    pub line: u32,
    /// What it takes, or none for the whole module.
    pub name: Option<Box<str>>,
}

/// An import of a package is kept once, under the package's first file.
#[derive(Default)]
pub struct Importers {
    by_first: HashMap<(FileId, usize), Vec<Importer>>,
    modules_of: HashMap<FileId, HashSet<(FileId, usize)>>,
}

impl Importers {
    /// Reads the imports of every file that could import one of this family.
    pub fn new(graph: &Graph, families: &[Family]) -> Self {
        let mut all = Self::default();
        for (file, path) in graph.modules.files.all().take_while(|_| !graph.must_stop()) {
            let is_script = !super::files::name_of(path).contains('.');
            let family = Family::of_path(path).or_else(|| is_script.then(|| graph.family(file)));
            let Some(family) = family.filter(|family| families.contains(family)) else { continue };
            for import in graph.project.imports(path) {
                let Some(target) = graph.modules.locate(path, family, &import, &[]) else { continue };
                let (module, name) = ((target.files[0], target.files.len()), target.names.first());
                let importers = all.by_first.entry(module).or_insert_with(|| {
                    target.files.iter().for_each(|file| all.modules_of.entry(*file).or_default().extend([module]));
                    Vec::new()
                });
                importers.push(Importer { file, line: import.line, name: name.map(|name| name.as_str().into()) });
            }
        }
        all
    }

    pub fn of(&self, file: FileId) -> impl Iterator<Item = &Importer> {
        let modules = self.modules_of.get(&file).into_iter().flatten();
        modules.flat_map(|module| &self.by_first[module]).filter(move |importer| importer.file != file)
    }
}

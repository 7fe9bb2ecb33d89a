//! Who would still use what an edit removes or re-declares.

use foldhash::HashMap;
use loopbell_syntax::{Edit, Facts, Import, Stop, Symbol};

use super::impact::callers;
use super::{Link, Project};

/// A project as it is once all of an edit is made, but with the removed symbols kept, for their users to point at.
struct Edited<'a> {
    project: Option<&'a dyn Project>,
    files: HashMap<&'a str, Facts>,
}

/// For each file, the users of each of its touched symbols. With no project, only the edited files are searched.
pub fn users_of_touched(project: Option<&dyn Project>, edits: &[(&str, &Edit)], stop: Stop) -> Vec<Vec<Vec<Link>>> {
    let mut edited = Edited { project, files: HashMap::default() };
    let mut targets = Vec::new();
    for &(path, edit) in edits {
        let mut facts = edit.after.clone();
        let place = |touched: &loopbell_syntax::Touched| {
            let symbol = &edit.before.symbols[touched.symbol];
            let kept = touched.signature.as_ref().and_then(|_| counterpart(edit, symbol));
            kept.unwrap_or_else(|| {
                let parent = edit.before.parent(symbol).and_then(|parent| counterpart(edit, parent));
                let owner = edit.before.container(symbol).filter(|_| parent.is_none()).map(str::to_owned);
                facts.symbols.push(Symbol { parent: parent.map(|it| it as u32), owner, bytes: 0..0, ..symbol.clone() });
                facts.symbols.len() - 1
            })
        };
        targets.push((path, edit.touched.iter().map(place).collect()));
        // A deleted file has no text to say these.
        facts.language.clone_from(&edit.before.language);
        facts.package = facts.package.or_else(|| edit.before.package.clone());
        facts.renamed.extend(edit.before.renamed.iter().cloned());
        edited.files.insert(path, facts);
    }
    callers(&edited, &targets, stop)
}

fn counterpart(edit: &Edit, symbol: &Symbol) -> Option<usize> {
    let key = |facts: &Facts, it: &Symbol| (it.is_declaration, facts.qualified(it));
    let wanted = key(&edit.before, symbol);
    edit.after.symbols.iter().position(|other| other.name == symbol.name && key(&edit.after, other) == wanted)
}

impl Edited<'_> {
    fn with_edited(&self, paths: Option<Vec<String>>) -> Vec<String> {
        let others = paths.into_iter().flatten().filter(|path| !self.files.contains_key(path.as_str()));
        others.chain(self.files.keys().map(|path| path.to_string())).collect()
    }
}

impl Project for Edited<'_> {
    fn paths(&self) -> Vec<String> {
        self.with_edited(self.project.map(Project::paths))
    }

    fn facts(&self, path: &str) -> Option<Facts> {
        self.files.get(path).cloned().or_else(|| self.project?.facts(path))
    }

    fn imports(&self, path: &str) -> Vec<Import> {
        let edited = self.files.get(path).map(|facts| facts.imports.clone());
        edited.or_else(|| Some(self.project?.imports(path))).unwrap_or_default()
    }

    fn mentioning(&self, name: &str) -> Vec<String> {
        self.with_edited(self.project.map(|project| project.mentioning(name)))
    }

    fn defining(&self, name: &str) -> Vec<String> {
        self.with_edited(self.project.map(|project| project.defining(name)))
    }

    fn read(&self, path: &str) -> Option<String> {
        self.project?.read(path)
    }
}

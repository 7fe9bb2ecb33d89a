//! Where a name is defined.

use loopbell_syntax::{Facts, Kind, Symbol};
use serde::{Deserialize, Serialize};

use crate::store::{FIELDS, Grade};
use crate::terms::{Splitter, fold, parts, stem, words};
use crate::{File, Found, Readable, Result, Snapshot};

/// Reading stops once this many more than the limit have been found. The likeliest files are read first.
const SPARE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    pub path: String,
    pub symbol: Symbol,
    pub container: Option<String>,
    /// It is spelled just as it was asked for.
    pub exact: bool,
}

impl Snapshot {
    /// The symbols called `total`, `Cart.total` or `Cart::total`, in that spelling first and then in any other. If
    /// there is none, those whose names hold its words.
    pub fn find_symbol(
        &self,
        name: &str,
        kind: Option<Kind>,
        limit: usize,
        readable: Readable,
    ) -> Result<Found<Definition>> {
        let name = name.trim().trim_matches('`').trim_end_matches("()");
        let (outer, last) = name.rsplit_once(['.', ':', '#', '\\']).unwrap_or(("", name));
        let outer = fold(words(outer).last().unwrap_or_default());
        let asked = Asked { name, kind, enough: limit.saturating_add(SPARE), readable };

        let mut files = Vec::new();
        for (exact, grade) in [true, false].into_iter().flat_map(|exact| Grade::ALL.map(|grade| (exact, grade))) {
            files.extend(self.files_with(FIELDS.defines, [name, last].map(|name| grade.term(name, exact)))?);
        }
        let (whole, last) = (fold(name), fold(last));
        let mut found = self.definitions(files, &asked, |file, facts, symbol| {
            // What stands before the name is a type, or else a module, which shows in the path.
            let is_inside = || {
                let mut around = facts.container(symbol).into_iter().chain(file.path.split(['/', '.']));
                outer.is_empty() || around.any(|name| fold(name) == outer)
            };
            let own = fold(&symbol.name);
            own == whole || (own == last && is_inside())
        })?;
        if found.is_empty() {
            found = self.holding_words(&asked)?;
        }
        let more = found.len() > limit;
        found.truncate(limit);
        Ok(Found { results: found, more })
    }

    fn holding_words(&self, asked: &Asked) -> Result<Vec<Definition>> {
        let parts = words(asked.name).flat_map(parts).filter(|part| part.len() > 1);
        let wanted: Vec<_> = parts.map(|part| stem(&part)).collect();
        let lists = wanted.iter().map(|term| self.files_with(FIELDS.names, [term.clone()]));
        let rarest = lists.collect::<Result<Vec<_>>>()?.into_iter().min_by_key(Vec::len).unwrap_or_default();
        let mut splitter = Splitter::default();
        self.definitions(rarest, asked, |_, facts, symbol| {
            let terms = splitter.terms(&facts.qualified(symbol));
            Grade::of(symbol) != Grade::Minor && wanted.iter().all(|wanted| terms.split(' ').any(|term| term == wanted))
        })
    }

    fn definitions(
        &self,
        mut files: Vec<&File>,
        asked: &Asked,
        mut fits: impl FnMut(&File, &Facts, &Symbol) -> bool,
    ) -> Result<Vec<Definition>> {
        let mut seen = foldhash::HashSet::default();
        files.retain(|&file| seen.insert(&file.path) && (asked.readable)(&file.path));
        files.sort_by_key(|file| file.role);
        let mut found = Vec::new();
        for file in files {
            if found.len() > asked.enough {
                break;
            }
            let facts = self.facts(&file.path)?.unwrap_or_default();
            for symbol in facts.outline(asked.kind.as_slice(), true) {
                if fits(file, &facts, symbol) {
                    let exact = facts.is_called(symbol, asked.name);
                    let container = facts.container(symbol).map(str::to_owned);
                    let rank =
                        (!exact, symbol.is_test, file.role, Grade::of(symbol), !symbol.exported, symbol.name.len());
                    found
                        .push((rank, Definition { path: file.path.clone(), symbol: symbol.clone(), container, exact }));
                }
            }
        }
        found.sort_by_key(|(rank, _)| *rank);
        Ok(found.into_iter().map(|(_, definition)| definition).collect())
    }
}

struct Asked<'a> {
    name: &'a str,
    kind: Option<Kind>,
    enough: usize,
    readable: Readable<'a>,
}

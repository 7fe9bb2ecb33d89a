//! What an edit does to a file's structure.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use crate::{Error, Facts, Import, Kind, Symbol, SyntaxError, facts};

pub struct Edit {
    pub before: Facts,
    pub after: Facts,
    /// In the lines of the new text.
    pub added_errors: Vec<SyntaxError>,
    pub touched: Vec<Touched>,
}

/// A symbol that its callers can no longer use as they did.
pub struct Touched {
    /// An index into the symbols before the edit.
    pub symbol: usize,
    /// Its new signature, or none if it is gone.
    pub signature: Option<String>,
}

pub fn compare(path: &Path, old: &str, new: &str, stop: &(dyn Fn() -> bool + Sync)) -> Result<Edit, Error> {
    // A person is waiting, and the parsing is nearly all of the time.
    let (before, after) = std::thread::scope(|scope| {
        let before = scope.spawn(|| facts(path, old, stop));
        let after = facts(path, new, stop);
        (before.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), after)
    });
    let (before, after) = (before?, after?);
    let added_errors = added_errors((&before, old), (&after, new));
    let mut touched = touched(&before, &after);
    // What the file now imports has only moved.
    let imported: HashSet<_> = after.imports.iter().map(Import::binding).collect();
    touched.retain(|it| {
        it.signature.is_some() || !imported.contains(before.qualified(&before.symbols[it.symbol]).as_str())
    });
    if !added_errors.is_empty() {
        // Broken syntax hides symbols that are still there.
        touched.retain(|it| it.signature.is_some() || !new.contains(&before.symbols[it.symbol].name));
    }
    Ok(Edit { before, after, added_errors, touched })
}

/// An old error may be the grammar's, which lacks the language's latest syntax or its macros. It is known again
/// by the text of its first line, wherever that has moved.
fn added_errors(before: (&Facts, &str), after: (&Facts, &str)) -> Vec<SyntaxError> {
    fn keyed<'a>((facts, text): (&'a Facts, &'a str)) -> Vec<(&'a str, &'a SyntaxError)> {
        let lines: Vec<_> = if facts.errors.is_empty() { Vec::new() } else { text.lines().collect() };
        let line = |error: &SyntaxError| lines.get(error.lines.start as usize - 1).map_or("", |line| line.trim());
        facts.errors.iter().map(|error| (line(error), error)).collect()
    }
    let (mut old, mut new) = (keyed(before), keyed(after));
    new.retain(|(line, _)| old.iter().position(|(known, _)| known == line).map(|at| old.swap_remove(at)).is_none());
    // An edit to a line that was already misread adds nothing.
    let is_worse = new.len() > old.len();
    new.into_iter().filter(|_| is_worse).map(|(_, error)| error.clone()).collect()
}

fn touched(before: &Facts, after: &Facts) -> Vec<Touched> {
    let (old, new) = (by_name(before), by_name(after));
    let mut touched = Vec::new();
    for (name, symbols) in &old {
        let now = new.get(name).map_or(&[][..], Vec::as_slice);
        let shapes = |symbols: &[(usize, &Symbol)]| symbols.iter().map(|it| shape(it.1)).collect::<HashSet<_>>();
        let (were, are) = (shapes(symbols), shapes(now));
        if let Some((index, _)) = symbols.iter().find(|(_, symbol)| !are.contains(&shape(symbol))) {
            let replacement = now.iter().find(|(_, symbol)| !were.contains(&shape(symbol)));
            touched.push(Touched { symbol: *index, signature: replacement.map(|it| it.1.signature.clone()) });
        }
    }
    // The members of what is gone need no mention of their own.
    let gone: HashSet<_> = touched.iter().filter(|it| it.signature.is_none()).map(|it| it.symbol as u32).collect();
    touched.retain(|it| before.symbols[it.symbol].parent.is_none_or(|parent| !gone.contains(&parent)));
    touched.sort_by_key(|it| it.symbol);
    touched
}

fn by_name(facts: &Facts) -> HashMap<String, Vec<(usize, &Symbol)>> {
    let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
    for (index, symbol) in facts.symbols.iter().enumerate() {
        let is_inner = facts.ancestors(symbol).any(|outer| outer.kind.is_callable());
        if symbol.kind.is_code() && symbol.kind != Kind::Impl && !symbol.is_test && !is_inner {
            by_name.entry(facts.qualified(symbol)).or_default().push((index, symbol));
        }
    }
    by_name
}

/// What callers rely on: not the layout of the signature, nor a variable's value.
fn shape(symbol: &Symbol) -> String {
    let declared = match symbol.kind {
        Kind::Constant | Kind::Variable | Kind::Field | Kind::Variant => symbol.signature.split('=').next(),
        Kind::Macro => symbol.signature.split_inclusive(&symbol.name).next(),
        _ => Some(symbol.signature.as_str()),
    };
    declared.unwrap_or_default().split_whitespace().collect()
}

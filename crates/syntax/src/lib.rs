//! The structure of one source file.
//!
//! A file is parsed once and its language's query is run once. `queries/README.md` says what the captures mean.

mod captures;
mod chunks;
mod edit;
mod errors;
mod facts;
mod imports;
mod kind;
mod language;
mod macros;
mod parse;
mod paths;
mod references;
mod scope;
mod symbols;
mod text;

use std::path::Path;

pub use edit::{Edit, Touched, compare};
pub use facts::{Chunk, Facts, Import, Lines, Reference, Symbol, SyntaxError};
pub use kind::Kind;
pub use language::Language;
pub use paths::is_test_path;
pub use scope::{Scope, scope};

use captures::Captures;
use parse::{Budget, Parsed};
use text::Text;

/// Asked often while a file is read; `true` cancels.
pub type Stop<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error("it takes too long to parse")]
    TooSlow,
    #[error("it is nested too deeply to parse")]
    TooDeep,
}

/// The facts of any text file. One in no known language has chunks alone.
pub fn facts(path: &Path, text: &str, stop: Stop) -> Result<Facts, Error> {
    let Some(language) = Language::detect(path, text) else { return Ok(plain(text)) };
    let budget = Budget::new(text, stop);
    facts_of(&Parsed::new(language, text, &budget)?, &budget)
}

/// The facts of a text that is not parsed: its chunks, cut between paragraphs or lines.
pub fn plain(text: &str) -> Facts {
    Facts { language: "text".into(), chunks: chunks::of_plain(&Text::new(text)), ..Facts::default() }
}

fn facts_of(parsed: &Parsed, budget: &Budget) -> Result<Facts, Error> {
    let captures = Captures::of(parsed, budget)?;
    let mut facts = Facts {
        language: parsed.language.name.into(),
        package: captures.package.map(str::to_owned),
        renamed: captures.renamed.iter().map(|&(own, other)| (own.into(), other.into())).collect(),
        symbols: symbols::of(parsed, &captures),
        errors: errors::of(parsed),
        chunks: chunks::of_tree(parsed),
        ..Facts::default()
    };
    facts.imports = imports::of(parsed, &captures.imports, &facts);
    (facts.references, facts.names) = references::of(parsed, captures, &facts);
    Ok(facts)
}

//! The chunk that speaks for a whole file.

use loopbell_model::one_line;
use loopbell_syntax::{Facts, Kind, Symbol};

use crate::File;
use crate::store::Grade;

const MOST_NAMES: usize = 30;
const LONGEST_OPENING: usize = 400;
/// A file says what it is for within this many lines, if at all.
const OPENING_LINES: usize = 80;

/// A model's summary, to take the place of the derived one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenSummary {
    pub path: String,
    /// The [`File::hash`] of the content that it describes.
    pub hash: u64,
    pub text: String,
}

/// The file's path, what it says of itself, and what it defines.
pub(crate) fn derive(file: &File, text: &str, facts: &Facts) -> String {
    let lines = [file.path.clone(), opening(text), main_names(facts, MOST_NAMES).join(", ")];
    lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The names that tell most about a file: types before functions, and what is exported first.
pub(crate) fn main_names(facts: &Facts, most: usize) -> Vec<&str> {
    let is_top_key = |symbol: &Symbol| symbol.kind == Kind::Key && symbol.parent.is_none();
    let mut symbols: Vec<_> =
        facts.symbols.iter().filter(|symbol| Grade::of(symbol) != Grade::Minor || is_top_key(symbol)).collect();
    symbols.sort_by_key(|symbol| (!symbol.exported, Grade::of(symbol)));
    let mut seen = foldhash::HashSet::default();
    symbols.into_iter().map(|symbol| symbol.name.as_str()).filter(|name| seen.insert(*name)).take(most).collect()
}

/// The first comment that is not a licence.
fn opening(text: &str) -> String {
    let comments: Vec<_> = text.lines().take(OPENING_LINES).map(comment).collect();
    let blocks =
        comments.split(Option::is_none).map(|block| block.iter().flatten().copied().collect::<Vec<_>>().join(" "));
    let mut telling = blocks.filter(|block| {
        let lower = block.to_lowercase();
        block.split_whitespace().count() > 2 && !lower.contains("copyright") && !lower.contains("license")
    });
    telling.next().map(|block| one_line(&block, LONGEST_OPENING)).unwrap_or_default()
}

fn comment(line: &str) -> Option<&str> {
    let line = line.trim();
    let is_comment = line == "#" || ["//", "/*", "*", "# ", "--", "\"\"\""].iter().any(|mark| line.starts_with(mark));
    is_comment.then(|| line.trim_matches(['/', '*', '#', '-', '"', '!', ' ']))
}

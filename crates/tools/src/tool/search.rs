//! `semantic_search` and `search_docs`.

use std::path::PathBuf;

use loopbell_api::worker::ToolCall;
use loopbell_index::{Corpus, Search};
use loopbell_model::{self as model, Problem};
use loopbell_settings::{problem, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Definition, Span, clipped, limited, required};
use crate::paths::for_caller;
use crate::reading::Reading;
use crate::worker::Work;

const LONGEST_QUERY: usize = 10_000;
/// How many lines are quoted of the first few results, and of the others.
const QUOTED: [usize; 4] = [20, 12, 12, 4];

/// Search this project's code by what it does or what it is called, best match first, with paths, line ranges and
/// excerpts. Always up to date. Use it before grep when you do not know the exact text.
#[derive(Deserialize, JsonSchema)]
pub struct Code {
    #[serde(flatten)]
    query: Query,
}

/// Search this project's Markdown, documentation and design notes, best match first, with line ranges and excerpts.
#[derive(Deserialize, JsonSchema)]
pub struct Docs {
    #[serde(flatten)]
    query: Query,
}

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// A question, a few words or an identifier.
    query: String,
    /// How many results: 10 by default, 100 at most.
    #[serde(default)]
    limit: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    root: PathBuf,
    query: String,
    results: Vec<Hit>,
    more: bool,
}

#[derive(Serialize, Deserialize)]
struct Hit {
    path: String,
    #[serde(flatten)]
    span: Span,
    symbol: Option<String>,
    score: f32,
    /// The text describes the file, and is not a part of it.
    is_summary: bool,
    text: String,
}

impl Definition for Code {
    const NAME: &'static str = "semantic_search";
    type Found = Found;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        self.query.run(Corpus::Code, call, work)
    }

    fn lines(found: Found, call: &ToolCall) -> Vec<String> {
        found.lines(call).into_iter().chain(found.results.is_empty().then(|| text!("tool-try-docs"))).collect()
    }
}

impl Definition for Docs {
    const NAME: &'static str = "search_docs";
    type Found = Found;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        self.query.run(Corpus::Docs, call, work)
    }

    fn lines(found: Found, call: &ToolCall) -> Vec<String> {
        found.lines(call)
    }
}

impl Query {
    fn run(self, corpus: Corpus, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        let query = required("query", &self.query)?;
        if query.chars().count() > LONGEST_QUERY {
            return Err(problem!(model::Code::Usage, "tool-query-too-long", most = LONGEST_QUERY));
        }
        let reading = Reading::of(call);
        let (limit, readable) = (limited(self.limit, 10, 100), |path: &str| reading.allows(path));
        let search = Search { corpus, limit, readable: &readable, ..Search::new(query) };
        let found = work.with_fresh(&call.root, |index| work.service.models.search(index, &search))?;
        let results = found.results.into_iter().map(|hit| Hit {
            path: hit.path,
            span: Span { start_line: hit.start_line, end_line: hit.end_line },
            symbol: hit.symbol,
            score: hit.score,
            is_summary: hit.is_summary,
            text: hit.text,
        });
        Ok(Found { root: call.root.clone(), query: query.to_owned(), results: results.collect(), more: found.more })
    }
}

impl Found {
    fn lines(&self, call: &ToolCall) -> Vec<String> {
        let query = self.query.to_lowercase();
        let words: Vec<_> =
            query.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 2).collect();
        let mut lines = Vec::new();
        for (place, hit) in self.results.iter().enumerate() {
            let heading =
                format!("{}:{} {}", for_caller(call, &hit.path), hit.span, hit.symbol.as_deref().unwrap_or(""));
            lines.push(clipped(&heading));
            lines.extend(hit.excerpt(&words, QUOTED[place.min(QUOTED.len() - 1)]));
        }
        lines.extend(self.results.is_empty().then(|| text!("tool-nothing")));
        lines.extend(self.more.then(|| text!("tool-weaker")));
        lines
    }
}

impl Hit {
    /// The run of at most `length` lines that holds most of the words, with `…` where lines are left out.
    fn excerpt(&self, words: &[&str], length: usize) -> Vec<String> {
        if self.is_summary {
            return vec![format!("  {}", text!("tool-summary", text = model::one_line(&self.text, 400)))];
        }
        let numbered = (self.span.start_line..).zip(self.text.trim_start_matches('\u{feff}').lines());
        let lines: Vec<_> = numbered.filter(|(_, line)| !line.trim().is_empty()).collect();
        let matches = |line: String| words.iter().filter(|word| line.contains(**word)).count();
        let scores: Vec<_> = lines.iter().map(|(_, line)| matches(line.to_lowercase())).collect();
        // Of equal runs, the first that opens with a match.
        let worth = |run: &[usize]| (run.iter().sum::<usize>(), run[0] > 0);
        let best = scores.windows(length).enumerate().rev().max_by_key(|(_, run)| worth(run));
        let start = best.map_or(0, |(start, _)| start);
        let quoted =
            lines.iter().skip(start).take(length).map(|(number, line)| format!("  {number}: {}", clipped(line)));
        let gap = |is_there: bool| is_there.then(|| "  …".to_owned());
        gap(start > 0).into_iter().chain(quoted).chain(gap(start + length < lines.len())).collect()
    }
}

//! `find_symbol`.

use std::path::PathBuf;

use loopbell_api::worker::ToolCall;
use loopbell_model::Problem;
use loopbell_settings::text;
use loopbell_syntax::{Kind, Symbol};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Definition, Span, clipped, ending, kinds, limited, required};
use crate::paths::for_caller;
use crate::reading::Reading;
use crate::worker::Work;

/// Find where a function, class, type or other symbol is defined, with its signature and line range. Exact names
/// come first, then similar ones.
#[derive(Deserialize, JsonSchema)]
pub struct Arguments {
    /// A name, or Type.member.
    name: String,
    /// Only this kind, such as function, method or class.
    #[serde(default)]
    kind: String,
    /// How many results: 20 by default.
    #[serde(default)]
    limit: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    root: PathBuf,
    results: Vec<Match>,
    more: bool,
}

#[derive(Serialize, Deserialize)]
struct Match {
    path: String,
    #[serde(flatten)]
    symbol: Described,
    exact: bool,
}

/// A symbol, as every tool gives it.
#[derive(Serialize, Deserialize)]
pub(super) struct Described {
    pub name: String,
    pub kind: Kind,
    pub container: Option<String>,
    #[serde(flatten)]
    pub span: Span,
    pub exported: bool,
    pub signature: String,
}

impl Described {
    pub fn new(symbol: &Symbol, container: Option<&str>) -> Self {
        Self {
            name: symbol.name.clone(),
            kind: symbol.kind,
            container: container.map(str::to_owned),
            span: symbol.lines.into(),
            exported: symbol.exported,
            signature: symbol.signature.clone(),
        }
    }

    /// `method Cart.total`
    pub fn title(&self) -> String {
        let container = self.container.as_ref().map(|container| format!("{container}.")).unwrap_or_default();
        clipped(&format!("{} {container}{}", self.kind, self.name))
    }
}

impl Definition for Arguments {
    const NAME: &'static str = "find_symbol";
    type Found = Found;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        let (name, kind) = (required("name", &self.name)?, kinds(&self.kind)?.first().copied());
        let (reading, limit) = (Reading::of(call), limited(self.limit, 20, 1000));
        let readable = |path: &str| reading.allows(path);
        let found = work.with_fresh(&call.root, |index| index.snapshot().find_symbol(name, kind, limit, &readable))?;
        let results = found.results.into_iter().map(|found| Match {
            symbol: Described::new(&found.symbol, found.container.as_deref()),
            path: found.path,
            exact: found.exact,
        });
        Ok(Found { root: call.root.clone(), results: results.collect(), more: found.more })
    }

    fn lines(Found { results, more, .. }: Found, call: &ToolCall) -> Vec<String> {
        let line = |Match { path, symbol, .. }: &Match| {
            format!("{}:{} {}: {}", for_caller(call, path), symbol.span, symbol.title(), clipped(&symbol.signature))
        };
        let (exact, similar): (Vec<_>, Vec<_>) = results.iter().partition(|found| found.exact);
        let heading = (!similar.is_empty()).then(|| text!("tool-similar-names"));
        let listed = exact.into_iter().map(line).chain(heading).chain(similar.into_iter().map(line));
        listed.chain(ending(results.is_empty(), more)).collect()
    }
}

//! `ast`, which needs no index.

mod text;

use std::fs;
use std::path::{Path, PathBuf};

use loopbell_api::worker::ToolCall;
use loopbell_index::links::{self, Dependency};
use loopbell_model::{Code, Problem, file_text, one_line};
use loopbell_settings::problem;
use loopbell_syntax::{Facts, Language};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::symbol::Described;
use super::{Definition, Reach, Span, kinds, required};
use crate::paths::shown;
use crate::wording;
use crate::worker::Work;

/// Read one file by its structure, which costs far less than reading all of it. outline: its symbols with line
/// ranges. extract: the source of the symbol `name`. deps: its imports, as local or external. scope: the blocks
/// around `line`. For most programming languages, JSON, YAML, Terraform and Markdown. Needs no index.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Arguments {
    operation: Operation,
    /// Absolute, or relative to the working directory.
    file_path: PathBuf,
    /// outline: only these kinds, such as "class, function".
    #[serde(default)]
    filter: String,
    /// extract: a name, or Type.member.
    #[serde(default)]
    name: String,
    /// extract: the kind, where symbols share a name.
    #[serde(default)]
    kind: String,
    /// extract: only the declaration, without the body.
    #[serde(default)]
    signature: bool,
    /// scope: counted from 1. extract: one of its lines, where symbols share a name.
    #[serde(default)]
    line: u32,
    /// Tests are left out unless this is true.
    #[serde(default)]
    include_tests: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Operation {
    Outline,
    Extract,
    Deps,
    Scope,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    path: PathBuf,
    language: String,
    syntax_errors: Vec<Span>,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "operation", rename_all = "snake_case")]
enum Answer {
    Outline {
        symbols: Vec<Outlined>,
        tests_left_out: usize,
    },
    Extract {
        symbol: Described,
        source: Option<String>,
        others: Vec<Described>,
    },
    Deps {
        imports: Vec<Dependency>,
    },
    /// The outermost first.
    Scope {
        scopes: Vec<Block>,
    },
}

#[derive(Serialize, Deserialize)]
struct Outlined {
    #[serde(flatten)]
    symbol: Described,
    depth: usize,
}

#[derive(Serialize, Deserialize)]
struct Block {
    kind: String,
    name: Option<String>,
    #[serde(flatten)]
    span: Span,
    header: String,
}

impl Definition for Arguments {
    const NAME: &'static str = "ast";
    const REACH: Reach = Reach::File;
    type Found = Found;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        let (path, stop) = (&self.file_path, || work.is_cancelled());
        let text = read(path, &work.settings)?;
        let text = if call.home.is_some() { loopbell_index::without_keys(text, &shown(path)) } else { text };
        let facts = loopbell_syntax::facts(path, &text, &stop).map_err(|error| wording::syntax(path, error))?;
        let answer = match self.operation {
            Operation::Outline => self.outline(&facts)?,
            Operation::Extract => self.extract(&facts, &text)?,
            Operation::Deps => {
                Answer::Deps { imports: links::dependencies(&call.root, path, &facts, self.include_tests) }
            }
            Operation::Scope => self.scope(&text, &stop)?,
        };
        let syntax_errors = facts.errors.iter().map(|error| error.lines.into()).collect();
        Ok(Found { path: self.file_path, language: facts.language, syntax_errors, answer })
    }

    fn lines(found: Found, call: &ToolCall) -> Vec<String> {
        text::lines(found, call)
    }
}

impl Arguments {
    fn outline(&self, facts: &Facts) -> Result<Answer, Problem> {
        let kinds = kinds(&self.filter)?;
        let outlined = facts.outline(&kinds, self.include_tests).into_iter().map(|symbol| Outlined {
            symbol: Described::new(symbol, facts.container(symbol)),
            depth: facts.ancestors(symbol).count(),
        });
        let symbols: Vec<_> = outlined.collect();
        Ok(Answer::Outline { tests_left_out: facts.outline(&kinds, true).len() - symbols.len(), symbols })
    }

    fn extract(&self, facts: &Facts, text: &str) -> Result<Answer, Problem> {
        let (name, kind) = (required("name", &self.name)?, kinds(&self.kind)?.first().copied());
        let mut found = facts.find(name, kind, self.include_tests);
        found.sort_by_key(|symbol| !symbol.lines.contains(self.line));
        let Some((first, others)) = found.split_first() else {
            let key = if facts.find(name, kind, true).is_empty() { "ast-no-symbol" } else { "ast-symbol-is-test" };
            return Err(problem!(Code::Failed, key, name = one_line(name, 200), path = shown(&self.file_path)));
        };
        Ok(Answer::Extract {
            symbol: Described::new(first, facts.container(first)),
            source: (!self.signature).then(|| first.source(text).to_owned()),
            others: others.iter().map(|other| Described::new(other, facts.container(other))).collect(),
        })
    }

    fn scope(&self, text: &str, stop: &dyn Fn() -> bool) -> Result<Answer, Problem> {
        let (path, last) = (&self.file_path, text.lines().count().max(1));
        if !(1..=last).contains(&(self.line as usize)) {
            return Err(problem!(Code::Usage, "ast-no-line", path = shown(path), last = last));
        }
        let scopes =
            loopbell_syntax::scope(path, text, self.line, stop).map_err(|error| wording::syntax(path, error))?;
        let blocks = scopes.into_iter().map(|scope| Block {
            kind: scope.kind,
            name: scope.name,
            span: scope.lines.into(),
            header: scope.header,
        });
        Ok(Answer::Scope { scopes: blocks.collect() })
    }
}

/// The text of a file that can be parsed.
fn read(path: &Path, settings: &loopbell_settings::Index) -> Result<String, Problem> {
    let unreadable =
        |error: std::io::Error| problem!(Code::Failed, "ast-unreadable", path = shown(path), cause = error.to_string());
    let file = fs::metadata(path).map_err(unreadable)?;
    if !file.is_file() {
        return Err(problem!(Code::Usage, "ast-no-file", path = shown(path)));
    }
    if file.len() > settings.max_file_bytes() {
        return Err(problem!(Code::Refused, "ast-too-large", path = shown(path), most = settings.max_file_mib.get()));
    }
    let text = file_text(&fs::read(path).map_err(unreadable)?).into_owned();
    if Language::detect(path, &text).is_none() {
        let known = Language::all().map(|language| language.name).collect::<Vec<_>>().join(", ");
        return Err(problem!(Code::Failed, "ast-no-language", path = shown(path), languages = known));
    }
    Ok(text)
}

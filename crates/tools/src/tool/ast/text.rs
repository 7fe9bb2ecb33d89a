//! The answers of `ast`, as text.

use loopbell_api::worker::ToolCall;
use loopbell_index::links::Dependency;
use loopbell_settings::text;

use super::{Answer, Block, Found, Outlined};
use crate::paths::for_caller;
use crate::tool::clipped;
use crate::tool::symbol::Described;

const NAMED_ERRORS: usize = 5;

pub fn lines(Found { path, language, syntax_errors, answer }: Found, call: &ToolCall) -> Vec<String> {
    let path = for_caller(call, path);
    let headed = |rows: Vec<String>, if_empty: String| {
        let rows = if rows.is_empty() { vec![if_empty] } else { rows };
        [vec![format!("{path} ({language})")], rows].concat()
    };
    let mut lines = match answer {
        Answer::Outline { symbols, tests_left_out } => {
            let mut lines = headed(outline(&symbols), text!("ast-no-symbols"));
            lines.extend((tests_left_out > 0).then(|| text!("ast-tests-left-out", count = tests_left_out)));
            lines
        }
        Answer::Extract { symbol, source, others } => extract(&path, &symbol, source, &others),
        Answer::Deps { imports } => {
            headed(imports.iter().map(|import| dependency(import, call)).collect(), text!("ast-no-imports"))
        }
        Answer::Scope { scopes } => headed(scopes.iter().enumerate().map(block).collect(), text!("ast-top-level")),
    };
    if !syntax_errors.is_empty() {
        let starts: Vec<_> = syntax_errors.iter().take(NAMED_ERRORS).map(|span| span.start_line.to_string()).collect();
        lines.push(text!("ast-syntax-errors", count = syntax_errors.len(), lines = starts.join(", ")));
    }
    lines
}

/// A symbol is indented under its parent. Where a filter has left that out, it is named with it.
fn outline(symbols: &[Outlined]) -> Vec<String> {
    let (exported, mut open) = (text!("ast-exported"), Vec::<&Outlined>::new());
    let mut rows = Vec::new();
    for outlined in symbols {
        let Outlined { symbol, depth } = outlined;
        open.retain(|outer| outer.depth < *depth && outer.symbol.span.end_line >= symbol.span.end_line);
        let is_under_container = open.last().map(|outer| &outer.symbol.name) == symbol.container.as_ref();
        let title = if is_under_container { format!("{} {}", symbol.kind, symbol.name) } else { symbol.title() };
        let mark = if symbol.exported { exported.as_str() } else { "" };
        rows.push(clipped(&format!("{}{} {title} {mark}", "  ".repeat(open.len()), symbol.span)));
        open.push(outlined);
    }
    rows
}

fn extract(path: &str, symbol: &Described, source: Option<String>, others: &[Described]) -> Vec<String> {
    let mut lines = vec![format!("{path}:{} {}", symbol.span, symbol.title())];
    match source {
        Some(source) => {
            let numbered = (symbol.span.start_line..).zip(source.trim_start_matches('\u{feff}').lines());
            lines.extend(numbered.map(|(number, line)| format!("{number}: {line}")));
        }
        None => lines.push(symbol.signature.clone()),
    }
    lines.extend((!others.is_empty()).then(|| text!("ast-same-name")));
    lines.extend(others.iter().map(|other| format!("  {} {}", other.span, other.title())));
    lines
}

fn dependency(import: &Dependency, call: &ToolCall) -> String {
    let origin = if import.is_local { text!("ast-local") } else { text!("ast-external") };
    let file = import.path.as_ref().map(|path| format!(" -> {}", for_caller(call, path))).unwrap_or_default();
    let names = if import.names.is_empty() { String::new() } else { format!(" ({})", import.names.join(", ")) };
    clipped(&format!("{} {origin} {}{file}{names}", import.line, import.module))
}

fn block((depth, Block { kind, name, span, header }): (usize, &Block)) -> String {
    let name = name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    clipped(&format!("{}{span} {kind}{name}: {header}", "  ".repeat(depth)))
}

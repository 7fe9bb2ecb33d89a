//! `analyze_impact`.

use std::path::PathBuf;

use loopbell_api::worker::ToolCall;
use loopbell_index::links::{self, Impact, Link, Place, Project, Question};
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::{problem, text};
use loopbell_syntax::{Facts, Import};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Definition, Span, clipped, limited, required};
use crate::paths::{for_caller, in_project};
use crate::reading::Reading;
use crate::worker::Work;

/// What a change to a symbol or a file would touch: its callers, callees and importers, and the tests that reach it.
/// Each link is marked as resolved through imports, or as matching by name only. Use it before you rename, remove or
/// change a signature.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Arguments {
    /// A symbol, Type.member, or a file's path.
    #[serde(alias = "symbol")]
    name: String,
    /// The file that defines it, where several do.
    #[serde(default)]
    file_path: String,
    /// How many links to follow: 2 by default, 10 at most.
    #[serde(default)]
    depth: usize,
    /// How many results of each kind: 40 by default.
    #[serde(default)]
    limit: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    root: PathBuf,
    #[serde(flatten)]
    impact: Impact,
}

impl Definition for Arguments {
    const NAME: &'static str = "analyze_impact";
    type Found = Found;

    fn run(self, call: &ToolCall, work: &Work) -> Result<Found, Problem> {
        let name = required("name", &self.name)?;
        let as_file = in_project(call, name).ok().filter(|path| call.root.join(path).is_file());
        let question = Question {
            target: as_file.unwrap_or_else(|| name.to_owned()),
            file: (!self.file_path.is_empty()).then(|| in_project(call, &self.file_path)).transpose()?,
            depth: limited(self.depth, 2, 10) as u32,
            limit: limited(self.limit, 40, 10_000),
        };
        let reading = Reading::of(call);
        let impact = work.with_fresh(&call.root, |index| {
            let project = Readable { project: &*index.snapshot(), reading: &reading };
            Ok(links::impact(&project, &question, &|| work.is_cancelled()))
        })?;
        if impact.definitions.is_empty() {
            return Err(problem!(Code::Failed, "impact-not-found", name = one_line(name, 200)));
        }
        Ok(Found { root: call.root.clone(), impact })
    }

    fn lines(Found { impact, .. }: Found, call: &ToolCall) -> Vec<String> {
        let place = |place: &Place| {
            let at = format!("{}:{}", for_caller(call, &place.path), Span::from(place.lines));
            clipped(&format!("{at} {}", place.name.as_deref().unwrap_or_default()))
        };
        let link = |link: &Link, is_callee: bool| {
            let how = if link.resolved { text!("impact-resolved") } else { text!("impact-by-name") };
            let further = (link.depth > 1).then(|| text!("impact-via", depth = link.depth, via = link.via.as_str()));
            // A callee's line is in its caller.
            let line = (!is_callee).then(|| text!("impact-line", line = link.line));
            let marks: Vec<_> = [how].into_iter().chain(line).chain(further).collect();
            format!("  {} [{}]", place(&link.place), marks.join(", "))
        };
        let mut lines = vec![text!("impact-definitions")];
        lines.extend(impact.definitions.iter().map(|definition| format!("  {}", place(definition))));
        for (heading, links, is_callee) in [
            (text!("impact-callers", count = impact.callers.len()), &impact.callers, false),
            (text!("impact-callees", count = impact.callees.len()), &impact.callees, true),
            (text!("impact-importers", count = impact.importers.len()), &impact.importers, false),
            (text!("impact-tests", count = impact.tests.len()), &impact.tests, false),
        ] {
            lines.push(heading);
            lines.extend(links.iter().map(|found| link(found, is_callee)));
        }
        lines.extend(impact.is_cut_short.then(|| text!("tool-more")));
        lines
    }
}

/// A project without the files that the caller may not read, so that no link leads to or through one.
struct Readable<'a> {
    project: &'a dyn Project,
    reading: &'a Reading,
}

impl Readable<'_> {
    fn only_allowed(&self, mut paths: Vec<String>) -> Vec<String> {
        paths.retain(|path| self.reading.allows(path));
        paths
    }
}

impl Project for Readable<'_> {
    fn paths(&self) -> Vec<String> {
        self.only_allowed(self.project.paths())
    }

    fn facts(&self, path: &str) -> Option<Facts> {
        self.reading.allows(path).then(|| self.project.facts(path))?
    }

    fn imports(&self, path: &str) -> Vec<Import> {
        if self.reading.allows(path) { self.project.imports(path) } else { Vec::new() }
    }

    fn mentioning(&self, name: &str) -> Vec<String> {
        self.only_allowed(self.project.mentioning(name))
    }

    fn defining(&self, name: &str) -> Vec<String> {
        self.only_allowed(self.project.defining(name))
    }

    fn read(&self, path: &str) -> Option<String> {
        self.reading.allows(path).then(|| self.project.read(path))?
    }
}

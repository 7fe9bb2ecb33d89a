//! Shows conflicts, and reads the user's choice on them.

use std::process::ExitCode;

use clap::Args;
use loopbell_model::{Code, Conflict, Region, Resolution, Side};
use loopbell_settings::{problem, text};
use serde_json::json;

use crate::output::{self, path_line};

const REFUSED: u8 = 3;

#[derive(Args)]
pub struct Settle {
    #[arg(long = "settle", value_name = "CHOICE", value_parser = choice, help = text!("help-settle"))]
    choices: Vec<Choice>,
}

#[derive(Clone)]
struct Choice {
    /// The seal of one file's conflict, or `None` for all files.
    mark: Option<String>,
    sides: Vec<Side>,
}

fn choice(given: &str) -> Result<Choice, String> {
    let (mark, sides) = given.split_once('=').map_or((None, given), |(mark, sides)| (Some(mark.into()), sides));
    let side = |word| match word {
        "keep" => Some(Side::Keep),
        "restore" => Some(Side::Restore),
        _ => None,
    };
    let sides = sides.split(',').map(side).collect::<Option<Vec<_>>>().filter(|it| mark.is_some() || it.len() == 1);
    sides.map(|sides| Choice { mark, sides }).ok_or_else(|| text!("usage-settle"))
}

impl Settle {
    /// One side holds for every place in the file.
    pub fn resolve(&self, conflict: &Conflict) -> Option<Resolution> {
        let marked = |mark| self.choices.iter().rfind(|choice| choice.mark.as_ref() == mark);
        let sides = match &marked(Some(&conflict.seal)).or(marked(None))?.sides[..] {
            [side] => vec![*side; places(conflict)],
            sides => sides.into(),
        };
        (sides.len() == places(conflict)).then(|| Resolution {
            path: conflict.path.clone(),
            seal: conflict.seal.clone(),
            sides,
        })
    }
}

fn places(conflict: &Conflict) -> usize {
    conflict.regions.len().max(1)
}

pub fn report(conflicts: &[Conflict], json: bool) -> ExitCode {
    let example = conflicts.first().map(|first| format!("{}={}", first.seal, vec!["keep"; places(first)].join(",")));
    let problem =
        problem!(Code::FileChanged, "cli-conflicts", count = conflicts.len(), example = example.unwrap_or_default());
    if json {
        let _ = output::json_line(&json!({ "error": problem, "conflicts": conflicts }));
    } else {
        output::line(&conflicts.iter().flat_map(file).collect::<Vec<_>>().join("\n"));
    }
    output::problem(&problem, false);
    ExitCode::from(REFUSED)
}

fn file(conflict: &Conflict) -> Vec<String> {
    let mut lines = vec![text!("cli-conflict-file", path = path_line(&conflict.path), mark = conflict.seal.as_str())];
    lines.extend(conflict.regions.is_empty().then(|| format!("  {}", text!("cli-conflict-whole"))));
    for Region { line, now, written, restored } in &conflict.regions {
        lines.push(format!("  {}", text!("cli-conflict-line", line = line.to_string())));
        let versions = [
            (text!("cli-conflict-now"), now),
            (text!("cli-conflict-written"), written),
            (text!("cli-conflict-restored"), restored),
        ];
        for (label, version) in versions {
            lines.push(format!("    {label}"));
            lines.extend(version.is_empty().then(|| format!("      {}", text!("cli-conflict-empty"))));
            lines.extend(version.lines().map(|line| format!("      | {line}")));
        }
    }
    lines
}

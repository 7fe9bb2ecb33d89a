//! What an edit will write, worked out before it is approved.
//!
//! The diff in an ask is made for display: it can lose indentation, line endings and a BOM, and it hides a file
//! that is overwritten. So the result is computed from the call's arguments, and counts only if that diff agrees.

mod ask;
mod diff;
mod files;
mod patch;
mod paths;
mod replace;
mod text;

use std::path::{Path, PathBuf};

use loopbell_model::Proposal;
use serde_json::Value;

use self::ask::Asked;
use self::diff::Diff;
pub use self::files::read;
use self::files::{Content, Files};
use self::patch::Op;
use self::text::Text;
use crate::Dialect;

pub fn is_edit_tool(tool: &str) -> bool {
    matches!(tool, "edit" | "write") || is_patch_tool(tool)
}

fn is_patch_tool(tool: &str) -> bool {
    matches!(tool, "apply_patch" | "patch")
}

/// The absolute paths that this call may write or remove, each once. Empty for other tools.
pub fn touched_paths(dialect: Dialect, tool: &str, input: &Value, directory: &Path) -> Vec<PathBuf> {
    let mut seen = std::collections::HashSet::new();
    let paths = edits(dialect, tool, input, directory).into_iter().flat_map(|edit| [Some(edit.path), edit.move_to]);
    paths.flatten().filter(|path| seen.insert(path.clone())).collect()
}

/// Every file of an edit ask, as it is now and as it would become. `call` is the tool's name and input; without
/// it only a deletion is sure. A file over 64 MiB, or one that cannot be read, is unsure and has no `before`.
pub fn proposals(dialect: Dialect, call: Option<(&str, &Value)>, metadata: &Value, directory: &Path) -> Vec<Proposal> {
    let asked = ask::files(dialect, metadata, directory);
    let edits = call.map(|(tool, input)| edits(dialect, tool, input, directory)).unwrap_or_default();
    let agree = |(edit, asked): (&Edit, &Asked)| *edit.move_to.as_ref().unwrap_or(&edit.path) == asked.target;
    let mut files = Files::default();
    if edits.len() == asked.len() && edits.iter().zip(&asked).all(agree) {
        for (edit, asked) in edits.iter().zip(&asked) {
            let after = predict(dialect, edit, asked, &mut files).unwrap_or(Content::Unknown);
            edit.apply_to(&mut files, dialect, after, asked.diff);
        }
    } else {
        for asked in &asked {
            let after = if asked.deletes { Content::Absent } else { Content::Unknown };
            files.change(dialect, &asked.source, asked.move_to(), after, asked.diff);
        }
        for edit in &edits {
            edit.move_to.iter().chain([&edit.path]).for_each(|path| files.mention(path));
        }
    }
    files.into_proposals()
}

/// An edit that has yet to ask.
pub struct Intended {
    pub dialect: Dialect,
    pub tool: String,
    pub input: Value,
    pub directory: PathBuf,
}

/// What each of these calls would do once `first`, and the calls before it, are allowed. opencode has no diff for them
/// yet, so this is only a forecast: it counts if the call's own ask later comes to the same bytes.
pub fn upcoming<'a>(
    first: &[Proposal],
    calls: impl Iterator<Item = &'a Intended>,
) -> impl Iterator<Item = Vec<Proposal>> {
    let mut assumed = files::results(first).collect::<std::collections::HashMap<_, _>>();
    calls.map(move |Intended { dialect, tool, input, directory }| {
        let edits = edits(*dialect, tool, input, directory);
        let mut files = Files::assuming(assumed.clone());
        for edit in &edits {
            let after = forecast(*dialect, edit, &mut files).unwrap_or(Content::Unknown);
            edit.apply_to(&mut files, *dialect, after, "");
        }
        let proposals = files.into_proposals();
        assumed.extend(files::results(&proposals));
        proposals
    })
}

/// What a call does to one file.
struct Edit<'a> {
    path: PathBuf,
    move_to: Option<PathBuf>,
    how: How<'a>,
}

impl Edit<'_> {
    fn apply_to(&self, files: &mut Files, dialect: Dialect, after: Content, diff: &str) {
        files.change(dialect, &self.path, self.move_to.as_deref(), after, diff);
        if matches!(self.how, How::Patch(Op::Add(_))) {
            files.mark_added(&self.path);
        }
    }

    /// The text that it starts from.
    fn old_text(&self, dialect: Dialect, files: &mut Files) -> Option<Text> {
        match (&self.how, files.input(dialect, &self.path)) {
            (How::Patch(Op::Add(_)), _) | (_, Content::Absent) => Some(Text::default()),
            (_, Content::Bytes(bytes)) => Text::split_bom(&String::from_utf8_lossy(bytes)),
            (_, Content::Unknown) => None,
        }
    }

    fn new_text(&self, dialect: Dialect, old: &Text) -> Option<String> {
        match &self.how {
            How::Write(input) => input["content"].as_str().map(str::to_owned),
            How::Replace(input) => replace::apply(&old.body, input),
            How::Patch(op) => op.apply(dialect, &old.body),
        }
    }
}

enum How<'a> {
    Write(&'a Value),
    Replace(&'a Value),
    Patch(Op<'a>),
}

fn edits<'a>(dialect: Dialect, tool: &str, input: &'a Value, directory: &Path) -> Vec<Edit<'a>> {
    if is_patch_tool(tool) {
        let resolve = |path| paths::resolve(dialect, directory, path);
        let sections = patch::parse(dialect, input["patchText"].as_str().unwrap_or_default()).into_iter();
        return sections
            .map(|it| Edit { path: resolve(it.path), move_to: it.move_to.map(resolve), how: How::Patch(it.op) })
            .collect();
    }
    let how = match tool {
        "write" => How::Write(input),
        "edit" => How::Replace(input),
        _ => return Vec::new(),
    };
    let key = match dialect {
        Dialect::V1 => "filePath",
        Dialect::V2 => "path",
    };
    let Some(path) = input[key].as_str().filter(|path| !path.is_empty()) else { return Vec::new() };
    vec![Edit { path: paths::resolve_argument(dialect, directory, path), move_to: None, how }]
}

fn predict(dialect: Dialect, edit: &Edit, asked: &Asked, files: &mut Files) -> Option<Content> {
    if matches!(edit.how, How::Patch(Op::Delete)) {
        return asked.deletes.then_some(Content::Absent);
    }
    let (old, diff) = (edit.old_text(dialect, files)?, Diff::parse(asked.diff)?);
    let new = Text::split_bom(&match (&edit.how, dialect) {
        (How::Replace(_), Dialect::V2) => diff.apply(&old.body)?,
        _ => edit.new_text(dialect, &old)?,
    })?;
    let agrees = match (&edit.how, dialect) {
        (How::Replace(_), Dialect::V2) => true,
        (How::Replace(input), Dialect::V1) if input["oldString"] != "" => {
            diff.shows_dedented(&text::to_lf(&old.body), &text::to_lf(&new.body))
        }
        (How::Write(_), Dialect::V2) => diff.apply(&old.body).is_some_and(|shown| shown == new.body),
        _ => diff.shows_dedented(&old.body, &new.body),
    };
    agrees.then(|| written(&old, new))
}

fn forecast(dialect: Dialect, edit: &Edit, files: &mut Files) -> Option<Content> {
    if matches!(edit.how, How::Patch(Op::Delete)) {
        return Some(Content::Absent);
    }
    let old = edit.old_text(dialect, files)?;
    Some(written(&old, Text::split_bom(&edit.new_text(dialect, &old)?)?))
}

fn written(old: &Text, new: Text) -> Content {
    Content::Bytes(Text { bom: old.bom || new.bom, ..new }.into_bytes())
}

//! What the review window says about an edit's structure.

use std::path::Path;

use loopbell_api::worker::EditToReview;
use loopbell_api::{Caller, FileInsight, HunkPlace, TouchedSymbol};
use loopbell_index::links::{self, Link, Project};
use loopbell_model::{DiffContent, FileChange, FileDiff, Hunk, Problem};
use loopbell_syntax::{Edit, Facts, Language, compare};

use crate::paths::{project_of, slashed};
use crate::worker::Work;

/// For each file, and for each symbol. More would bury the diff.
const MAX_SYMBOLS: usize = 5;
const MAX_CALLERS: usize = 8;
/// For each file, the users of no more symbols than this are looked for.
const MAX_SEARCHED: usize = 100;

pub fn insights(review: &EditToReview, work: &Work) -> Result<Vec<FileInsight>, Problem> {
    let stop = &|| work.is_cancelled();
    let root = project_of(&review.directory, &work.settings.projects);
    let is_indexed = work.settings.projects.contains(&root);
    let edits: Vec<_> = review.files.iter().filter_map(|file| Some((file, edit_of(file, review, work)?))).collect();
    let paths: Vec<_> = edits.iter().map(|(file, _)| file.path.strip_prefix(&root).map(slashed).ok()).collect();
    let inside: Vec<_> =
        paths.iter().zip(&edits).filter_map(|(path, (_, edit))| Some((path.as_deref()?, edit))).collect();

    let search = |project: Option<&dyn Project>| links::users_of_touched(project, &inside, stop);
    let users = match review.callers && inside.iter().any(|(_, edit)| !edit.touched.is_empty()) {
        false => Vec::new(),
        true if is_indexed => work.with_fresh(&root, |index| Ok(search(Some(&*index.snapshot()))))?,
        true => search(None),
    };
    let mut users = users.into_iter();
    let insight = |((file, edit), path): (&(&FileDiff, Edit), &Option<String>)| {
        let users = path.as_ref().and_then(|_| users.next()).unwrap_or_default();
        let is_exported = edit.touched.iter().any(|touched| edit.before.symbols[touched.symbol].exported);
        FileInsight {
            path: file.path.clone(),
            hunks: file
                .hunks
                .iter()
                .filter(|_| file.kind == FileChange::Modified)
                .filter_map(|hunk| place(hunk, edit))
                .collect(),
            error_line: edit.added_errors.first().map(|error| error.lines.start),
            symbols: symbols(&root, edit, users),
            needs_index: !is_indexed && path.is_some() && is_exported,
        }
    };
    Ok(edits.iter().zip(&paths).map(insight).collect())
}

fn texts(file: &FileDiff) -> Option<(&str, &str)> {
    if let DiffContent::Text { before, after, .. } = &file.content { Some((before, after)) } else { None }
}

/// Nothing for a file that cannot be parsed: the diff stands by itself.
fn edit_of(file: &FileDiff, review: &EditToReview, work: &Work) -> Option<Edit> {
    let (before, after) = texts(file)?;
    Language::detect(&file.path, if after.is_empty() { before } else { after })?;
    // A file that is moved brings its old errors along.
    let source = review.files.iter().find(|other| Some(&other.path) == file.moved_from.as_ref()).and_then(texts);
    let before = source.map_or(before, |(before, _)| before);
    let mut edit = compare(&file.path, before, after, &|| work.is_cancelled()).ok()?;
    edit.touched.truncate(if source.is_some() { 0 } else { MAX_SEARCHED });
    Some(edit)
}

/// By the first changed line that lies in a symbol, new lines before old ones.
fn place(hunk: &Hunk, edit: &Edit) -> Option<HunkPlace> {
    let name_in = |facts: &Facts, (start, count): (usize, usize)| {
        let innermost = (start + 1..=start + count).find_map(|line| facts.symbol_at(line as u32))?;
        let mut outwards = std::iter::once(innermost).chain(facts.ancestors(innermost));
        Some(facts.qualified(outwards.find(|symbol| symbol.kind.is_callable()).unwrap_or(innermost)))
    };
    let name = hunk
        .runs
        .iter()
        .find_map(|run| name_in(&edit.after, run.after).or_else(|| name_in(&edit.before, run.before)))?;
    Some(HunkPlace { hunk: hunk.number, name })
}

fn symbols(root: &Path, edit: &Edit, users: Vec<Vec<Link>>) -> Vec<TouchedSymbol> {
    let caller = |link: Link| Caller {
        path: root.join(link.place.path),
        line: link.line,
        name: link.place.name,
        resolved: link.resolved,
    };
    let used = edit.touched.iter().zip(users).filter(|(_, users)| !users.is_empty());
    let mut symbols: Vec<_> = used
        .map(|(touched, users)| TouchedSymbol {
            name: edit.before.qualified(&edit.before.symbols[touched.symbol]),
            signature: touched.signature.clone(),
            count: users.len(),
            callers: users.into_iter().take(MAX_CALLERS).map(caller).collect(),
        })
        .collect();
    symbols.sort_by_key(|symbol| symbol.signature.is_some());
    symbols.truncate(MAX_SYMBOLS);
    symbols
}

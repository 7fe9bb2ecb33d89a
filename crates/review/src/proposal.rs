//! Edits that have not happened yet: showing them, and taking a part of them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use loopbell_model::{DiffContent, FileDiff, Proposal, Proposed};
use similar::{DiffOp, DiffTag};

use crate::disk::{self, Found};
use crate::error::{Error, Result};
use crate::hunks::{self, LineDiff};

/// Puts `bytes` in a file that must still hold `expected`. `None` stands for no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileWrite {
    pub path: PathBuf,
    pub expected: Option<Vec<u8>>,
    pub bytes: Option<Vec<u8>>,
}

pub fn preview(proposals: &[Proposal]) -> Vec<FileDiff> {
    let diff = |proposal: &Proposal| {
        let (kind, content) = match exact_result(proposal) {
            Ok(after) => (hunks::kind(proposal.before.is_some(), after.is_some()), content(proposal, after)),
            Err(patch) => {
                let existed = proposal.before.is_some() || is_beyond_reading(proposal);
                (hunks::kind(existed, true), DiffContent::Inexact { patch: patch.into() })
            }
        };
        FileDiff { moved_from: proposal.moved_from.clone(), ..hunks::file_diff(&proposal.path, kind, content) }
    };
    proposals.iter().map(diff).collect()
}

/// The writes that apply these hunks alone, numbered as [`unified`](crate::unified) shows them.
/// Lines outside them keep their bytes, even where opencode would have mangled them.
pub fn pick_hunks(proposals: &[Proposal], hunks: &[usize]) -> Result<Vec<FileWrite>> {
    let chosen: BTreeSet<_> = hunks.iter().copied().collect();
    let mut count = 0;
    let mut writes = Vec::new();
    let mut choices: HashMap<&Path, Vec<bool>> = HashMap::new();
    for proposal in proposals {
        let after = exact_result(proposal).map_err(|_| Error::Unsure(proposal.path.clone()))?;
        let taken = choices.entry(&proposal.path).or_default();
        let bytes = take_hunks(proposal, after, || {
            count += 1;
            taken.push(chosen.contains(&count));
            chosen.contains(&count)
        });
        if bytes != proposal.before {
            writes.push(FileWrite { path: proposal.path.clone(), expected: proposal.before.clone(), bytes });
        }
    }
    if let Some(&hunk) = chosen.iter().find(|hunk| !(1..=count).contains(hunk)) {
        return Err(Error::UnknownHunk { hunk, count });
    }
    for (from, to) in proposals.iter().filter_map(|target| Some((target.moved_from.as_deref()?, &*target.path))) {
        let taken: BTreeSet<_> = [from, to].iter().filter_map(|path| choices.get(path)).flatten().collect();
        if taken.len() > 1 {
            return Err(Error::HalfMove { from: from.into(), to: to.into() });
        }
    }
    Ok(writes)
}

/// A file that no longer holds what it did when the ask was raised.
pub fn first_changed(proposals: &[Proposal]) -> Option<PathBuf> {
    let is_changed = |proposal: &&Proposal| {
        !disk::read(&disk::resolve(&proposal.path)).holds(proposal.before.as_deref()) && !is_beyond_reading(proposal)
    };
    proposals.iter().find(is_changed).map(|proposal| proposal.path.clone())
}

/// A proposal for a huge or unreadable file has no `before`, although the file exists.
fn is_beyond_reading(proposal: &Proposal) -> bool {
    matches!((&proposal.before, &proposal.after), (None, Proposed::Unsure(_)))
        && matches!(disk::read(&disk::resolve(&proposal.path)), Found::Unreadable)
}

/// The file's bytes after the edit, or else opencode's diff.
fn exact_result(proposal: &Proposal) -> Result<Option<&[u8]>, &str> {
    match &proposal.after {
        Proposed::Bytes(bytes) => Ok(Some(bytes)),
        Proposed::Deleted => Ok(None),
        Proposed::Unsure(patch) => Err(patch),
    }
}

fn content(proposal: &Proposal, after: Option<&[u8]>) -> DiffContent {
    hunks::content(proposal.before.as_deref().unwrap_or_default(), after.unwrap_or_default())
}

/// The file with only the hunks that `take` says yes to. It is asked once for each, in order.
fn take_hunks(proposal: &Proposal, after: Option<&[u8]>, mut take: impl FnMut() -> bool) -> Option<Vec<u8>> {
    match (content(proposal, after), proposal.before.as_deref(), after) {
        // Hunks come from the text that was shown. Lossy decoding keeps every line feed, so they fit the bytes too.
        (DiffContent::Text { before: old, after: new, .. }, Some(before), Some(after)) => {
            let hunks = LineDiff::new(&old, &new).hunks;
            Some(splice(before, after, hunks.iter().filter(|_| take()).flatten()))
        }
        (_, before, after) => if take() { after } else { before }.map(Vec::from),
    }
}

fn splice<'a>(before: &[u8], after: &[u8], ops: impl Iterator<Item = &'a DiffOp>) -> Vec<u8> {
    let [old, new] = [before, after].map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let mut lines: Vec<&[u8]> = Vec::with_capacity(old.len());
    let mut next = 0;
    for op in ops.filter(|op| op.tag() != DiffTag::Equal) {
        lines.extend(&old[next..op.old_range().start]);
        lines.extend(&new[op.new_range()]);
        next = op.old_range().end;
    }
    lines.extend(&old[next..]);
    lines.concat()
}

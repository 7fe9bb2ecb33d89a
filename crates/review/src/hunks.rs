//! Line diffs. Hunk numbers are shown at one time and picked at another, so the work is bounded by the size of
//! the input and never by a clock.

use loopbell_model::{DiffContent, FileChange, FileDiff};
use similar::{Algorithm, DiffOp, DiffTag};
use std::path::Path;

const MAX_DRAWN: usize = 16 << 20;
/// Lines on both sides together, from the first difference to the last. More than this make one replacement.
const MAX_COMPARED: usize = 500_000;
const CONTEXT: usize = 3;

pub struct LineDiff<'a> {
    pub before: Vec<&'a str>,
    pub after: Vec<&'a str>,
    pub hunks: Vec<Vec<DiffOp>>,
}

impl<'a> LineDiff<'a> {
    pub fn new(before: &'a str, after: &'a str) -> Self {
        let before: Vec<_> = before.split_inclusive('\n').collect();
        let after: Vec<_> = after.split_inclusive('\n').collect();
        let hunks = similar::group_diff_ops(compare(&before, &after), CONTEXT);
        Self { before, after, hunks }
    }

    fn additions_and_deletions(&self) -> (usize, usize) {
        let edits = self.hunks.iter().flatten().filter(|op| op.tag() != DiffTag::Equal);
        edits.fold((0, 0), |(added, deleted), op| (added + op.new_range().len(), deleted + op.old_range().len()))
    }
}

fn compare(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_len, new_len) = (old.len() - head - tail, new.len() - head - tail);
    if old_len + new_len <= MAX_COMPARED {
        return similar::capture_diff_slices(Algorithm::Myers, old, new);
    }
    vec![
        DiffOp::Equal { old_index: 0, new_index: 0, len: head },
        DiffOp::Replace { old_index: head, old_len, new_index: head, new_len },
        DiffOp::Equal { old_index: head + old_len, new_index: head + new_len, len: tail },
    ]
}

pub fn kind(existed: bool, exists: bool) -> FileChange {
    match (existed, exists) {
        (false, _) => FileChange::Created,
        (true, true) => FileChange::Modified,
        (true, false) => FileChange::Deleted,
    }
}

/// A file that is created or deleted with no lines to show, or that cannot be drawn, is still one hunk to pick.
pub fn is_one_piece(kind: FileChange, content: &DiffContent) -> bool {
    match content {
        DiffContent::Text { before, after, .. } => kind != FileChange::Modified && before == after,
        DiffContent::Opaque { .. } => true,
        DiffContent::Inexact { .. } => false,
    }
}

pub fn content(before: &[u8], after: &[u8]) -> DiffContent {
    if [before, after].iter().any(|bytes| bytes.len() > MAX_DRAWN || bytes.contains(&0)) {
        return DiffContent::Opaque { before_size: before.len() as u64, after_size: after.len() as u64 };
    }
    DiffContent::Text {
        before: String::from_utf8_lossy(before).into(),
        after: String::from_utf8_lossy(after).into(),
        lossy: str::from_utf8(before).is_err() || str::from_utf8(after).is_err(),
    }
}

pub fn file_diff(path: &Path, kind: FileChange, content: DiffContent) -> FileDiff {
    let (additions, deletions) = match &content {
        DiffContent::Text { before, after, .. } => LineDiff::new(before, after).additions_and_deletions(),
        DiffContent::Inexact { patch } => {
            let count = |sign| patch_body(patch).filter(|line| line.starts_with(sign)).count();
            (count('+'), count('-'))
        }
        DiffContent::Opaque { .. } => (0, 0),
    };
    FileDiff {
        path: path.into(),
        kind,
        moved_from: None,
        additions,
        deletions,
        content,
        hunks: Vec::new(),
        warnings: Vec::new(),
    }
}

/// The lines of opencode's diff of one file, without its file header.
pub fn patch_body(patch: &str) -> impl Iterator<Item = &str> {
    patch.split_terminator('\n').skip_while(|line| !line.starts_with("@@"))
}

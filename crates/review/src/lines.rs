//! Line diffs. Hunks are shown at one time and picked at another, so the work is bounded by the size of the input
//! and never by a clock.

mod anchors;

use std::ops::Range;

use gix_imara_diff::sources::byte_lines;
use gix_imara_diff::{Algorithm, Diff, InternedInput};

/// Lines on both sides together, from the first difference to the last. More than this make one replacement.
const MAX_COMPARED: usize = 1_000_000;

/// Lines that are replaced by others. Either side may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Edit {
    /// One edit for each line, if as many lines came as went.
    pub fn by_line(&self) -> Vec<Self> {
        if self.old.len() != self.new.len() {
            return vec![self.clone()];
        }
        self.old.clone().zip(self.new.clone()).map(|(old, new)| Self { old: old..old + 1, new: new..new + 1 }).collect()
    }
}

/// Each line keeps its line feed.
pub fn split(bytes: &[u8]) -> Vec<&[u8]> {
    byte_lines(bytes).collect()
}

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.contains(&0)
}

pub fn edits(old: &[&[u8]], new: &[&[u8]]) -> Vec<Edit> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let middle = Edit { old: head..old.len() - tail, new: head..new.len() - tail };
    match middle.old.len() + middle.new.len() {
        0 => return Vec::new(),
        size if size > MAX_COMPARED || old.is_empty() || new.is_empty() => return vec![middle],
        _ => {}
    }
    let mut input = InternedInput::default();
    input.reserve(old.len() as u32, new.len() as u32);
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let (mut diff, (before, after, tokens)) = (Diff::default(), anchors::fence(&input));
    diff.compute_with(Algorithm::Myers, &before, &after, tokens);
    diff.postprocess_lines(&input);
    let widen = |lines: Range<u32>| lines.start as usize..lines.end as usize;
    diff.hunks().map(|hunk| Edit { old: widen(hunk.before), new: widen(hunk.after) }).collect()
}

/// `old` with these edits, which are in order, and no others.
pub fn splice<'a>(old: &[&[u8]], new: &[&[u8]], edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = Vec::with_capacity(old.len());
    let mut next = 0;
    for edit in edits {
        lines.extend(&old[next..edit.old.start]);
        lines.extend(&new[edit.new.clone()]);
        next = edit.old.end;
    }
    lines.extend(&old[next..]);
    lines.concat()
}

/// What has become of the old `lines`, widened to take in the edits that touch them.
pub fn follow(lines: &Range<usize>, edits: &[Edit]) -> Range<usize> {
    let shifted = |line: usize, by: Option<&Edit>| by.map_or(line, |edit| line - edit.old.end + edit.new.end);
    // An edit that only borders on the lines counts if either is empty.
    let reach = |edit: &Edit| usize::from(edit.old.is_empty() || lines.is_empty());
    let (above, rest) = edits.split_at(edits.partition_point(|edit| edit.old.end + reach(edit) <= lines.start));
    let touching = &rest[..rest.partition_point(|edit| edit.old.start < lines.end + reach(edit))];
    let start = match touching.first() {
        Some(edit) if edit.old.start <= lines.start => edit.new.start,
        _ => shifted(lines.start, above.last()),
    };
    let end = match touching.last() {
        Some(edit) if edit.old.end >= lines.end => edit.new.end,
        last => shifted(lines.end, last.or(above.last())),
    };
    start..end
}

//! Where lines repeat, a diff may put an insertion or a removal at any of several places. Two edits that only seem
//! to meet are moved apart.

use std::ops::Range;

use super::Branch;
use crate::lines::Edit;

/// An edit that slides clear of one neighbour may meet the other, which must then slide too.
const MAX_PASSES: usize = 8;

/// Two insertions at one place overlap, as their order is not known. One at the edge of other lines does not.
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    (a.start < b.end && b.start < a.end) || a == b
}

pub fn untangle(written: &[&[u8]], undo: &mut Branch, later: &mut Branch) {
    for _ in 0..MAX_PASSES {
        if !pass(written, undo, later) {
            break;
        }
    }
}

/// Says whether any edit has slid.
fn pass(written: &[&[u8]], undo: &mut Branch, later: &mut Branch) -> bool {
    let (mut i, mut j, mut has_slid) = (0, 0, false);
    while i < undo.edits.len() && j < later.edits.len() {
        let (a, b) = (undo.edits[i].clone(), later.edits[j].clone());
        let (back, now) = (&undo.text.contents[a.new.clone()], &later.text.contents[b.new.clone()]);
        if a.old != b.old && overlap(&a.old, &b.old) {
            if let Some(apart) = part(&a, slack(written, undo, i), &b, slack(written, later, j)) {
                (undo.edits[i], later.edits[j]) = apart;
                has_slid = true;
            }
        } else if a.old.is_empty() && !b.old.is_empty() && now.len() >= b.old.len() + back.len() {
            // The lines are back already, as a part of the work beside them. They must not come back twice.
            if a.old.start == b.old.start && now.starts_with(back) && has_room(undo, i, &b.old) {
                undo.edits[i] = Edit { old: b.old.clone(), new: a.new.start..a.new.end + b.old.len() };
            } else if a.old.start == b.old.end && now.ends_with(back) && has_room(undo, i, &b.old) {
                undo.edits[i] = Edit { old: b.old.clone(), new: a.new.start - b.old.len()..a.new.end };
            }
        }
        if undo.edits[i].old.end < later.edits[j].old.end { i += 1 } else { j += 1 }
    }
    has_slid
}

/// Splits later work line by line, so that a conflict does not take in the lines beside the agent's. A block in
/// which removed lines would return stays whole, as their place in it is a guess.
pub fn narrow(undo: &Branch, later: &mut Branch) {
    let returns: Vec<_> = undo.edits.iter().filter(|edit| edit.old.is_empty()).map(|edit| edit.old.start).collect();
    let narrowed = |edit: &Edit| match returns.get(returns.partition_point(|line| *line <= edit.old.start)) {
        Some(line) if *line < edit.old.end => vec![edit.clone()],
        _ => edit.by_line(),
    };
    later.edits = later.edits.iter().flat_map(narrowed).collect();
}

/// The written lines between the edits before and after this one.
fn room(branch: &Branch, index: usize) -> Range<usize> {
    let above = branch.edits[..index].last().map_or(0, |edit| edit.old.end);
    above..branch.edits.get(index + 1).map_or(usize::MAX, |edit| edit.old.start)
}

fn has_room(branch: &Branch, index: usize, lines: &Range<usize>) -> bool {
    let room = room(branch, index);
    room.start <= lines.start && lines.end <= room.end
}

/// How far up, and how far down, an edit can slide and still give the same file.
fn slack(written: &[&[u8]], branch: &Branch, index: usize) -> (usize, usize) {
    let (edit, room) = (&branch.edits[index], room(branch, index));
    let (lines, moved) = match (edit.old.is_empty(), edit.new.is_empty()) {
        (true, _) => (&branch.text.contents[..], &edit.new),
        (_, true) => (written, &edit.old),
        _ => return (0, 0),
    };
    let (above, below) = (edit.old.start - room.start, room.end.min(written.len()) - edit.old.end);
    let up = (1..=above).take_while(|by| lines[moved.start - by] == lines[moved.end - by]).count();
    let down = (0..below).take_while(|by| lines[moved.start + by] == lines[moved.end + by]).count();
    (up, down)
}

/// The shortest slide, in opposite directions, after which the two do not overlap.
fn part(a: &Edit, a_slack: (usize, usize), b: &Edit, b_slack: (usize, usize)) -> Option<(Edit, Edit)> {
    let apart = |upper: &Edit, up: usize, lower: &Edit, down: usize| {
        let needed = upper.old.end.checked_sub(lower.old.start).filter(|needed| *needed <= up + down)?;
        let raised = needed.min(up);
        Some((needed, slid(upper, -raised.cast_signed()), slid(lower, (needed - raised).cast_signed())))
    };
    let a_first = apart(a, a_slack.0, b, b_slack.1);
    let b_first = apart(b, b_slack.0, a, a_slack.1).map(|(needed, b, a)| (needed, a, b));
    a_first.into_iter().chain(b_first).min_by_key(|it| it.0).map(|(_, a, b)| (a, b))
}

fn slid(edit: &Edit, by: isize) -> Edit {
    let slide = |lines: &Range<usize>| lines.start.saturating_add_signed(by)..lines.end.saturating_add_signed(by);
    Edit { old: slide(&edit.old), new: slide(&edit.new) }
}

//! Takes one piece of work out of a file that has changed since, by a three-way merge.
//!
//! Unlike in git, work on the next line is no conflict, and neither is a change of line endings or of the BOM.

mod untangle;

use std::ops::Range;

use loopbell_model::{Side, Utf16};

use crate::lines::{self, Edit};
use crate::text::{self, Line, Text};

pub struct Merged {
    pub bytes: Vec<u8>,
    /// Later work was on the same lines, and the side that was asked for won there.
    pub clashed: bool,
}

/// `now`, with the way from `written` to `restored` applied to it. `None` if the files have no lines to go by.
pub fn merge(written: &[u8], now: &[u8], restored: &[u8], side: Side) -> Option<Merged> {
    let files = [written, now, restored];
    match files.map(Utf16::of) {
        [None, None, None] if !files.into_iter().any(lines::is_binary) => Some(merge_text(files, side)),
        [Some(order), b, c] if [b, c] == [Some(order); 2] => {
            let [written, now, restored] = files.map(|bytes| order.decode(bytes));
            let merged = merge_text([written?.as_bytes(), now?.as_bytes(), restored?.as_bytes()], side);
            Some(Merged { bytes: order.encode(str::from_utf8(&merged.bytes).ok()?), ..merged })
        }
        _ => None,
    }
}

/// One of the two ways in which the written file has changed, and how far it has been read.
struct Branch<'a> {
    text: Text<'a>,
    edits: Vec<Edit>,
    next_edit: usize,
    next_line: usize,
}

impl<'a> Branch<'a> {
    fn new(written: &Text, text: Text<'a>) -> Self {
        Self { edits: lines::edits(&written.contents, &text.contents), text, next_edit: 0, next_line: 0 }
    }

    fn peek(&self) -> Option<&Edit> {
        self.edits.get(self.next_edit)
    }

    /// Passes the next edit if it belongs with the written lines `span`, which then covers it.
    fn absorb(&mut self, span: &mut Range<usize>) -> bool {
        let Some(edit) = self.peek().filter(|edit| untangle::overlap(&edit.old, span)) else { return false };
        span.end = span.end.max(edit.old.end);
        self.next_edit += 1;
        true
    }

    /// Passes this side's lines for the written ones up to `end`. No edit that is not passed lies before that.
    fn lines_up_to(&mut self, end: usize) -> Range<usize> {
        let last = self.edits[..self.next_edit].last();
        let end = last.map_or(end, |edit| end - edit.old.end + edit.new.end);
        std::mem::replace(&mut self.next_line, end)..end
    }
}

fn merge_text(files: [&[u8]; 3], side: Side) -> Merged {
    let [written, now, restored] = files.map(Text::parse);
    let (mut later, mut undo) = (Branch::new(&written, now), Branch::new(&written, restored));
    untangle::untangle(&written.contents, &mut undo, &mut later);
    untangle::narrow(&undo, &mut later);
    let converted = later.text.only_ending().filter(|now| written.only_ending().is_some_and(|was| was != *now));

    let mut lines: Vec<Line> = Vec::with_capacity(later.text.contents.len());
    let (mut done, mut clashed, mut end_of_later_work) = (0, false, None);
    loop {
        let first = [undo.peek(), later.peek()].into_iter().flatten().min_by_key(|it| (it.old.start, it.old.end));
        let span = first.map(|edit| edit.old.clone());
        let start = span.as_ref().map_or(written.contents.len(), |span| span.start);
        for ((was, now), back) in (done..start).zip(later.lines_up_to(start)).zip(undo.lines_up_to(start)) {
            let (was, now, back) = (written.endings[was], later.text.line(now), undo.text.endings[back]);
            lines.push((now.0, if now.1 == was && !back.is_empty() { back } else { now.1 }));
        }
        let Some(mut span) = span else { break };
        let passed = (undo.next_edit, later.next_edit);
        while undo.absorb(&mut span) || later.absorb(&mut span) {}
        let (undone, reworked) = (undo.next_edit > passed.0, later.next_edit > passed.1);
        let (back, now) = (undo.lines_up_to(span.end), later.lines_up_to(span.end));
        let clash = undone && reworked && undo.text.contents[back.clone()] != later.text.contents[now.clone()];
        if !reworked || (clash && side == Side::Restore) {
            lines.extend(back.map(|index| undo.text.line(index)).map(|it| (it.0, converted.unwrap_or(it.1))));
        } else {
            lines.extend(now.map(|index| later.text.line(index)));
            end_of_later_work = Some(lines.len());
        }
        clashed |= clash;
        done = span.end;
    }

    let (now, restored) = (later.text, undo.text);
    let keeps_its_end = written.is_open() == restored.is_open() || end_of_later_work == Some(lines.len());
    let open = if keeps_its_end { now.is_open().or(restored.is_open()) } else { restored.is_open().or(now.is_open()) };
    let bom = if now.bom == written.bom { restored.bom } else { now.bom };
    let usual = now.usual_ending().or(restored.usual_ending()).or(written.usual_ending());
    Merged { bytes: text::join(bom, &lines, usual, open == Some(true)), clashed }
}

//! The readable log: one tagged entry for each line or live step, under its project where that is certain.

mod entry;
mod projects;
mod record;
mod selection;
mod shape;

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use loopbell_model::{PermLine, Step};

pub use self::entry::{Colour, Entry, single_line};
use self::projects::{Place, Projects};
use self::record::{Record, Times};
pub use self::selection::Selection;
use self::shape::Shape;
use super::tail::Tail;

/// The end of the log that is searched first for the last entries.
const FIRST_WINDOW: u64 = 512 << 10;

pub struct View {
    tail: Tail,
    sieve: Sieve,
}

/// Turns lines into the entries that are wanted.
struct Sieve {
    projects: Projects,
    selection: Selection,
    times: Times,
    text: String,
}

/// Whether the file may still grow. If not, a last line with no line feed counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Open,
    Final,
}

impl View {
    /// Goes on from an offset: 0, or an earlier view's [`position`](Self::position).
    pub fn at(file: &Path, selection: Selection, position: u64) -> io::Result<Self> {
        let sieve = Sieve {
            projects: Projects::as_of(file, position)?,
            selection,
            times: Times::default(),
            text: String::new(),
        };
        Ok(Self { tail: Tail::at(file.to_owned(), position), sieve })
    }

    /// Gives the last `count` entries, and a view that goes on after them. It reads only as far back as it must.
    pub fn last(
        file: &Path,
        selection: &Selection,
        count: usize,
        ending: Ending,
        mut emit: impl FnMut(&Entry) -> ControlFlow<()>,
    ) -> io::Result<Self> {
        let (length, mut window) = (file.metadata().map_or(0, |file| file.len()), FIRST_WINDOW);
        loop {
            let start = length.saturating_sub(window);
            let mut view = Self::at(file, selection.clone(), start)?;
            let mut kept = VecDeque::new();
            view.read(ending, |entry| {
                kept.push_back(entry.owned());
                kept.drain(..kept.len().saturating_sub(count));
                ControlFlow::Continue(())
            })?;
            if kept.len() == count || start == 0 {
                let _ = kept.iter().try_for_each(&mut emit);
                return Ok(view);
            }
            window *= 4;
        }
    }

    /// Gives the entries that the file has gained, until `emit` breaks.
    pub fn read(&mut self, ending: Ending, mut emit: impl FnMut(&Entry) -> ControlFlow<()>) -> io::Result<()> {
        let mut flow = ControlFlow::Continue(());
        self.tail.read_while(|line| {
            flow = self.sieve.pass(line, &mut emit);
            flow
        })?;
        if ending == Ending::Final && flow.is_continue() {
            let _ = self.sieve.pass(&self.tail.unfinished()?, &mut emit);
        }
        Ok(())
    }

    /// The entry for a live step, unless it is unwanted or reaches the file anyway.
    pub fn step(&mut self, step: &Step) -> Option<Entry<'static>> {
        let Sieve { projects, selection, .. } = &mut self.sieve;
        let entry = Entry::of_step(step);
        if let Some(directory) = &entry.directory {
            projects.settle(step.session.as_ref(), directory);
        }
        let wanted = !step.logged
            && selection.has_place(entry.directory.as_deref(), entry.session.as_deref())
            && selection.has_kind(entry.tag, PermLine::of_step(&step.what))
            && selection.has_text(&entry);
        wanted.then_some(entry)
    }

    pub fn position(&self) -> u64 {
        self.tail.position()
    }
}

impl Sieve {
    fn pass(&mut self, line: &str, emit: &mut impl FnMut(&Entry) -> ControlFlow<()>) -> ControlFlow<()> {
        let record = Record::parse(line);
        if record.raw.trim_ascii_start().is_empty() {
            return ControlFlow::Continue(());
        }
        let Place { directory, session } = self.projects.place(&record);
        let directory = record.directory.as_deref().or(directory.as_deref());
        let session = record.session.as_deref().or(session.as_deref());
        if !self.selection.has_place(directory, session) {
            return ControlFlow::Continue(());
        }
        let shape = Shape::of(&record);
        if !self.selection.has_kind(shape.tag, shape.perm()) {
            return ControlFlow::Continue(());
        }
        self.text.clear();
        shape.write(&record, &mut self.text);
        let entry = Entry {
            at: record.time.as_deref().and_then(|time| self.times.read(time)),
            tag: shape.tag,
            level: shape.level,
            colour: shape.colour,
            directory: directory.map(Into::into),
            session: session.map(Into::into),
            text: single_line(&self.text),
            raw: record.raw.into(),
        };
        if self.selection.has_text(&entry) { emit(&entry) } else { ControlFlow::Continue(()) }
    }
}

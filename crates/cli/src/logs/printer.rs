//! Writes entries to standard output.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anstream::{AutoStream, ColorChoice};
use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use loopbell_model::{Code, Level, LogEntry, Millis, Problem, Tag};
use loopbell_opencode::log::view::{Colour, Entry, single_line};
use loopbell_settings::problem;

const NO_TIME: &str = "????-??-?? ??:??:??";
const LABEL_WIDTH: usize = 14;
const MOST_LABELS: usize = 10_000;

pub struct Printer {
    out: BufWriter<Box<dyn Write>>,
    json: bool,
    coloured: bool,
    raw: Vec<Tag>,
    clock: Clock,
    labels: Labels,
    printed: bool,
    failure: Option<io::Error>,
}

impl Printer {
    pub fn new(json: bool, raw: Vec<Tag>) -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let out: Box<dyn Write> = if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        let clock = Clock { zone: TimeZone::system(), second: None, shown: NO_TIME.to_owned() };
        let out = BufWriter::with_capacity(64 << 10, out);
        Self { out, json, coloured, raw, clock, labels: Labels::default(), printed: false, failure: None }
    }

    /// Breaks once nothing more can be written.
    pub fn print(&mut self, entry: &Entry) -> ControlFlow<()> {
        self.printed = true;
        let written = if self.json { self.write_json(entry) } else { self.write_text(entry) };
        self.check(written)
    }

    pub fn flush(&mut self) -> ControlFlow<()> {
        let flushed = self.out.flush();
        self.check(flushed)
    }

    pub fn has_printed(&self) -> bool {
        self.printed
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        let _ = self.flush();
        // A closed pipe is the reader's choice.
        let failure = self.failure.filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        failure.map_or(Ok(()), |error| Err(problem!(Code::Failed, "logs-cannot-print", cause = error.to_string())))
    }

    fn check(&mut self, written: io::Result<()>) -> ControlFlow<()> {
        self.failure = self.failure.take().or(written.err());
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn write_json(&mut self, entry: &Entry) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, &LogEntry::from(entry))?;
        self.out.write_all(b"\n")
    }

    fn write_text(&mut self, entry: &Entry) -> io::Result<()> {
        let paint = |colour| if self.coloured { escape(colour) } else { "" };
        let (dim, plain) = (paint(Colour::Dim), if self.coloured { "\x1b[0m" } else { "" });
        let mark = match entry.level {
            Level::Info => ["", "", ""],
            Level::Warning => [paint(Colour::Yellow), "! ", plain],
            Level::Error => [paint(Colour::Red), "! ", plain],
        };
        let (time, label) = (self.clock.show(entry.at), self.labels.of(entry.directory.as_deref().unwrap_or("?")));
        let tag = entry.tag.name();
        let mut write = |parts: &[&str]| {
            parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| self.out.write_all(part.as_bytes()))
        };
        write(&[dim, time, plain, " ", label, paint(entry.colour), tag, plain, &"      "[tag.len()..]])?;
        write(&mark)?;
        write(&[&entry.text, "\n"])?;
        if self.raw.contains(&entry.tag) && !entry.raw.is_empty() {
            write(&["  ", dim, &single_line(&entry.raw), plain, "\n"])?;
        }
        Ok(())
    }
}

fn escape(colour: Colour) -> &'static str {
    match colour {
        Colour::Dim => "\x1b[2m",
        Colour::Red => "\x1b[31m",
        Colour::Green => "\x1b[32m",
        Colour::Yellow => "\x1b[33m",
        Colour::Blue => "\x1b[34m",
        Colour::Magenta => "\x1b[35m",
        Colour::Cyan => "\x1b[36m",
    }
}

/// Local time, worked out once for each second.
struct Clock {
    zone: TimeZone,
    second: Option<i64>,
    shown: String,
}

impl Clock {
    fn show(&mut self, at: Option<Millis>) -> &str {
        let second = at.map(|at| (at / 1000) as i64);
        if second != self.second {
            let time = second.and_then(|second| Timestamp::from_second(second).ok());
            let local = time.map(|time| self.zone.to_datetime(time).strftime("%F %T").to_string());
            (self.second, self.shown) = (second, local.unwrap_or_else(|| NO_TIME.to_owned()));
        }
        &self.shown
    }
}

/// Names each folder by the shortest ending of its path that no other has taken.
#[derive(Default)]
struct Labels {
    padded: HashMap<String, String>,
    taken: HashSet<String>,
}

impl Labels {
    fn of(&mut self, directory: &str) -> &str {
        if !self.padded.contains_key(directory) {
            if self.padded.len() >= MOST_LABELS {
                *self = Self::default();
            }
            let mut endings = directory.rmatch_indices(['/', '\\']).map(|(at, _)| &directory[at + 1..]);
            let name = endings.find(|name| !name.is_empty() && !self.taken.contains(*name)).unwrap_or(directory);
            self.taken.insert(name.to_owned());
            self.padded.insert(directory.to_owned(), format!("{:LABEL_WIDTH$} ", format!("[{}]", single_line(name))));
        }
        &self.padded[directory]
    }
}

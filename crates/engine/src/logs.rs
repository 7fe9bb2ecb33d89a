//! Serves the log pane. A pane's place is kept between its polls, and let go soon after the last.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Reply, Update};
use loopbell_model::{Code, Exclude, LogEntry, LogFilter, Problem};
use loopbell_opencode::log::view::{Ending, Entry, Selection, View};
use loopbell_opencode::now;
use loopbell_settings::problem;
use parking_lot::Mutex;
use tokio::sync::broadcast;
use tokio::task::block_in_place;

use crate::engine::Engine;
use crate::watch::FileWatch;

const POLL_LIMIT: Duration = Duration::from_secs(25);
/// How long a place waits for its next poll. After that, a cursor still finds its place in the file.
const KEPT_FOR: Duration = Duration::from_secs(10);
const MOST_KEPT: usize = 8;
const MOST_ENTRIES: usize = 2_000;
/// In bytes, for an entry's text and for its original.
const LONGEST_TEXT: usize = 4_000;

#[derive(Default)]
pub struct LogPanes(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    last_serial: u64,
    places: BTreeMap<u64, Place>,
}

struct Place {
    filter: LogFilter,
    view: View,
    watch: FileWatch,
    /// Holds the live steps that come between two polls.
    updates: broadcast::Receiver<Update>,
}

impl Engine {
    pub async fn logs(&self, filter: LogFilter, lines: usize, cursor: Option<String>) -> Result<Reply, Problem> {
        self.log_panes.serve(&self.setup.places.log, &self.updates, filter, lines, cursor).await
    }
}

pub fn cannot_read_log(file: &Path, error: &io::Error) -> Problem {
    problem!(Code::Failed, "logs-cannot-read", path = file.display().to_string(), cause = error.to_string())
}

impl LogPanes {
    async fn serve(
        &self,
        file: &Path,
        updates: &broadcast::Sender<Update>,
        filter: LogFilter,
        lines: usize,
        cursor: Option<String>,
    ) -> Result<Reply, Problem> {
        let cursor = cursor.as_deref().map(parse_cursor).transpose()?;
        let kept = cursor.and_then(|(serial, _)| self.0.lock().places.remove(&serial));
        let mut entries = Vec::new();
        let mut place = match kept.filter(|place| place.filter == filter) {
            Some(place) => place,
            None => {
                let (watch, updates) = (FileWatch::appended(file)?, updates.subscribe());
                let selection = Selection::new(filter.clone(), Exclude::default());
                let view = block_in_place(|| match cursor {
                    Some((_, position)) => View::at(file, selection, position),
                    None => View::last(file, &selection, lines.min(MOST_ENTRIES), Ending::Open, |entry| {
                        collect(&mut entries, entry)
                    }),
                });
                Place { filter, view: view.map_err(|error| cannot_read_log(file, &error))?, watch, updates }
            }
        };
        if cursor.is_some()
            && let Ok(found) = tokio::time::timeout(POLL_LIMIT, place.next_entries()).await
        {
            entries = found.map_err(|error| cannot_read_log(file, &error))?;
        }
        Ok(Reply::Logs { entries, cursor: self.keep(place) })
    }

    fn keep(&self, place: Place) -> String {
        let mut kept = self.0.lock();
        // Counting from the clock sets these cursors apart from an earlier daemon's.
        kept.last_serial = now().max(kept.last_serial + 1);
        let (serial, position) = (kept.last_serial, place.view.position());
        kept.places.insert(serial, place);
        if kept.places.len() > MOST_KEPT {
            kept.places.pop_first();
        }
        let shared = Arc::clone(&self.0);
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_FOR).await;
            shared.lock().places.remove(&serial);
        });
        format!("{serial}-{position}")
    }
}

impl Place {
    /// Waits for at least one entry. It holds none while it waits, so giving up loses nothing.
    async fn next_entries(&mut self) -> io::Result<Vec<LogEntry>> {
        let (mut entries, mut changes) = (Vec::new(), self.watch.changes());
        changes.mark_changed();
        while entries.is_empty() {
            // Both sources are emptied each time, so neither can starve the other.
            let (file_changed, first) = tokio::select! {
                Ok(()) = changes.changed() => (true, None),
                update = self.updates.recv() => (false, update.ok()),
            };
            let waiting = std::iter::from_fn(|| self.updates.try_recv().ok());
            let mut steps = first.into_iter().chain(waiting).filter_map(|update| match update {
                Update::Step(step) => self.view.step(&step),
                _ => None,
            });
            let room = steps.try_for_each(|entry| collect(&mut entries, &entry)).is_continue();
            if room && (file_changed || !entries.is_empty()) {
                block_in_place(|| self.view.read(Ending::Open, |entry| collect(&mut entries, entry)))?;
            }
        }
        Ok(entries)
    }
}

fn parse_cursor(cursor: &str) -> Result<(u64, u64), Problem> {
    let numbers = cursor.split_once('-').and_then(|(serial, position)| serial.parse().ok().zip(position.parse().ok()));
    numbers.ok_or_else(|| problem!(Code::Usage, "logs-bad-cursor"))
}

fn collect(entries: &mut Vec<LogEntry>, entry: &Entry) -> ControlFlow<()> {
    let mut entry = LogEntry::from(entry);
    for text in [&mut entry.text, &mut entry.raw].into_iter().filter(|text| text.len() > LONGEST_TEXT) {
        *text = format!("{}…", &text[..text.floor_char_boundary(LONGEST_TEXT)]);
    }
    entries.push(entry);
    if entries.len() < MOST_ENTRIES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use loopbell_model::{Step, StepKind, Tag};

    use super::*;

    struct Pane {
        panes: LogPanes,
        log: tempfile::NamedTempFile,
        updates: broadcast::Sender<Update>,
        filter: LogFilter,
        cursor: Option<String>,
    }

    impl Pane {
        fn new(filter: LogFilter) -> Self {
            let (log, updates) = (tempfile::NamedTempFile::new().unwrap(), broadcast::Sender::new(16));
            Self { panes: LogPanes::default(), log, updates, filter, cursor: None }
        }

        async fn poll(&mut self) -> Vec<String> {
            let reply = self.panes.serve(self.log.path(), &self.updates, self.filter.clone(), 2, self.cursor.take());
            let Reply::Logs { entries, cursor } = reply.await.unwrap() else { panic!("another reply") };
            self.cursor = Some(cursor);
            entries.into_iter().map(|entry| entry.text).collect()
        }
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn nothing_is_lost_or_doubled_between_polls() {
        let mut pane = Pane::new(LogFilter::default());
        write!(pane.log, "message=one\nmessage=two\nmessage=three\nmessage=fo").unwrap();
        assert_eq!(pane.poll().await, ["two", "three"]);
        for (what, logged) in [(StepKind::Started, true), (StepKind::Finished, false)] {
            let step = Step { at: 1, session: "ses_1".into(), directory: None, what, logged };
            pane.updates.send(Update::Step(step)).unwrap();
        }
        writeln!(pane.log, "ur").unwrap();
        assert_eq!(pane.poll().await, ["exit  session=ses_1", "four"]);

        let mut writer = pane.log.as_file().try_clone().unwrap();
        let write_later = async {
            tokio::time::sleep(Duration::from_millis(100)).await;
            writeln!(writer, "message=five").unwrap();
        };
        assert_eq!(tokio::join!(pane.poll(), write_later).0, ["five"]);

        // A restarted daemon knows no cursor.
        pane.panes = LogPanes::default();
        writeln!(pane.log, "message=six").unwrap();
        assert_eq!(pane.poll().await, ["six"]);
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn every_part_of_the_filter_must_match() {
        let (directory, session) = (Some("/w/shop".into()), Some("ses_1".into()));
        let mut pane = Pane::new(LogFilter { directory, session, tags: vec![Tag::Loop], text: "STEP=7".to_owned() });
        writeln!(pane.log, "run=a message=bootstrapping directory=/w/shop").unwrap();
        let lines =
            [("a", "loop", 1, 7), ("b", "loop", 1, 7), ("a", "other", 1, 7), ("a", "loop", 2, 7), ("a", "loop", 1, 8)];
        for (run, message, session, step) in lines {
            writeln!(pane.log, "run={run} message={message} session.id=ses_{session} step={step}").unwrap();
        }
        assert_eq!(pane.poll().await, ["loop  session=ses_1 step=7"]);
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_backlog_comes_in_bounded_replies() {
        let mut pane = Pane::new(LogFilter::default());
        assert!(pane.poll().await.is_empty());
        writeln!(pane.log, "{}message={}", "message=short\n".repeat(MOST_ENTRIES), "目".repeat(LONGEST_TEXT)).unwrap();
        assert_eq!(pane.poll().await.len(), MOST_ENTRIES);
        assert_eq!(pane.poll().await, ["目".repeat(LONGEST_TEXT / 3) + "…"]);
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn panes_that_stop_polling_are_let_go() {
        let mut pane = Pane::new(LogFilter::default());
        for _ in 0..=MOST_KEPT {
            pane.cursor = None;
            pane.poll().await;
        }
        assert_eq!(pane.updates.receiver_count(), MOST_KEPT);
        tokio::time::timeout(KEPT_FOR * 3, pane.updates.closed()).await.unwrap();
    }
}

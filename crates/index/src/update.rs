//! Brings the store in step with the files.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;
use std::{fs, thread};

use foldhash::HashSet;
use parking_lot::Mutex;
use tantivy::indexer::UserOperation;
use tantivy::{IndexWriter, Term};

use crate::catalog::{Edits, Record, State, file_id, hash};
use crate::source::{Role, Scope, Seen, guess_symbols, only_declares, skip_by_name, text_of, walk};
use crate::store::{FIELDS, Flights, Seat, documents};
use crate::terms::Splitter;
use crate::{Changes, Error, Failure, File, Index, Job, Progress, Result, Skip, Summary};

/// A commit follows each batch. That bounds the memory, and what a crash or a cancellation loses.
const BATCH_BYTES: u64 = 24 << 20;
/// A syntax tree may be fifty times the size of its file. Past this, code is parsed one file at a time, and data not.
const LARGE_BYTES: usize = 1 << 20;
const MOST_THREADS: usize = 16;
const STACK_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reread {
    Changed,
    Summarised,
    All,
}

/// A file that has to be read.
struct Task<'a> {
    seen: Seen,
    /// What still holds if its content turns out the same.
    kept: Option<&'a File>,
}

pub(crate) fn update(index: &Index, scope: &Scope, reread: Reread, job: &Job) -> Result<Changes> {
    if !index.root().is_dir() {
        return Err(Error::NoProject(index.root().to_owned()));
    }
    let lock = index.lock(job)?;
    let before = index.snapshot();
    let everything = Scope::everything();
    let scope = if before.generation() == 0 { &everything } else { scope };
    let seen = walk(index, scope, job)?;

    let present: HashSet<&str> = seen.iter().map(|seen| seen.path.as_str()).collect();
    let gone = before.catalog.records.iter().filter(|old| scope.holds(&old.path) && !present.contains(&*old.path));
    let mut edits: Edits = gone.map(|old| (old.path.clone(), None)).collect();
    let mut tasks = Vec::new();
    for seen in seen {
        let old = before.catalog.get(&seen.path);
        let kept = old.and_then(Record::file);
        let forced = reread == Reread::All
            || (reread == Reread::Summarised && kept.is_some_and(|file| file.summary != Summary::None));
        let is_too_large = seen.stamp.size > index.options.max_file_bytes;
        if !forced && !is_too_large && old.is_some_and(|old| old.stamp == Some(seen.stamp)) {
            continue;
        }
        let skip = skip_by_name(&seen.path).or(is_too_large.then_some(Skip::TooLarge));
        match seen.verdict.clone().or(skip.map(State::Skipped)) {
            Some(state) if old.is_some_and(|old| old.state == state) => {}
            Some(state) => drop(edits.insert(seen.path.clone(), Some(Record { path: seen.path, stamp: None, state }))),
            None => tasks.push(Task { seen, kept: kept.filter(|_| !forced) }),
        }
    }
    if tasks.is_empty() && edits.is_empty() && before.generation() != 0 {
        return Ok(Changes::default());
    }

    let flights = Flights::recover(&lock, index.folder())?;
    tasks.sort_by_cached_key(|task| (!flights.suspects(&task.seen.path), task.seen.path.clone()));
    let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let run = Run { index, job, flights, large: Mutex::new(()), total: tasks.len(), done: 0.into(), indexed: 0.into() };
    let mut rest = tasks.as_slice();
    let mut removed = 0;
    loop {
        let batch;
        (batch, rest) = rest.split_at(batch_length(rest));
        let threads = cores.min(batch.len());
        let writer = index.store.writer(&lock, threads.div_ceil(5).max(1))?;
        edits.extend(run.read_all(batch, threads, &writer)?);
        edits.retain(|path, new| before.catalog.get(path) != new.as_ref());
        for (path, new) in &edits {
            if before.file(path).is_some() && new.as_ref().and_then(Record::file).is_none() {
                writer.delete_term(Term::from_field_u64(FIELDS.file, file_id(path)));
                removed += 1;
            }
        }
        if !edits.is_empty() || reread != Reread::Changed || before.generation() == 0 {
            index.commit(writer, std::mem::take(&mut edits))?;
        }
        batch.iter().for_each(|task| run.flights.close_case(&task.seen.path));
        if rest.is_empty() {
            return Ok(Changes { indexed: run.indexed.into_inner(), removed });
        }
    }
}

fn batch_length(tasks: &[Task]) -> usize {
    let mut bytes = 0;
    let is_full = |task: &Task| {
        bytes += task.seen.stamp.size;
        bytes >= BATCH_BYTES
    };
    tasks.iter().position(is_full).map_or(tasks.len(), |last| last + 1)
}

struct Run<'a> {
    index: &'a Index,
    job: &'a Job<'a>,
    flights: Flights,
    large: Mutex<()>,
    total: usize,
    done: AtomicUsize,
    indexed: AtomicUsize,
}

impl Run<'_> {
    fn read_all(&self, tasks: &[Task], threads: usize, writer: &IndexWriter) -> Result<Edits> {
        let next = AtomicUsize::new(0);
        let work = |number| -> Result<Edits> {
            let (mut seat, mut splitter, mut edits) = (self.flights.seat(number)?, Splitter::default(), Edits::new());
            while let Some(task) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                self.job.check()?;
                edits.insert(task.seen.path.clone(), self.read(task, &mut seat, &mut splitter, writer)?);
                (self.job.progress)(Progress {
                    done: self.done.fetch_add(1, Ordering::Relaxed) + 1,
                    total: self.total,
                });
            }
            Ok(edits)
        };
        thread::scope(|scope| {
            let start =
                |number| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(number));
            let mut edits = Edits::new();
            for worker in (0..threads).map(start).collect::<Vec<_>>() {
                let ended = worker.map_err(Error::at(self.index.root()))?.join();
                edits.extend(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(edits)
        })
    }

    /// The file's new record, if it is still there.
    fn read(
        &self,
        task: &Task,
        seat: &mut Seat,
        splitter: &mut Splitter,
        writer: &IndexWriter,
    ) -> Result<Option<Record>> {
        let Seen { path, stamp, .. } = &task.seen;
        let settled = stamp.is_settled(SystemTime::now()).then_some(*stamp);
        let record = |stamp, state| Ok(Some(Record { path: path.clone(), stamp, state }));
        let mut bytes = Vec::with_capacity(stamp.size as usize + 1);
        let opened = fs::File::open(self.index.root().join(path));
        match opened.and_then(|file| file.take(self.index.options.max_file_bytes).read_to_end(&mut bytes)) {
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            // Without a stamp it is tried again, since another program may only have had it open.
            Err(error) => return record(None, State::Failed(Failure::Unreadable(error.kind().to_string()))),
        }
        let content = hash(&[&bytes]);
        if let Some(kept) = task.kept.filter(|kept| kept.hash == content) {
            return record(settled, State::Indexed(kept.clone()));
        }
        let role = Role::of(path);
        let text = match text_of(&bytes, path, role) {
            Ok(text) => text,
            Err(skip) => return record(settled, State::Skipped(skip)),
        };
        let _turn = (text.len() > LARGE_BYTES).then(|| self.large.lock());
        let parse = || match role {
            Role::Data if text.len() > LARGE_BYTES => Ok(loopbell_syntax::plain(&text)),
            _ => (self.index.options.parser)(Path::new(path), &text, &|| self.job.check().is_err()),
        };
        let (mut facts, unparsed) = match seat.fly(path, content, parse)? {
            None => return record(Some(*stamp), State::Failed(Failure::Crashed)),
            Some(Ok(facts)) => (facts, None),
            Some(Err(loopbell_syntax::Error::Cancelled)) => return Err(Error::Cancelled),
            Some(Err(error)) => (loopbell_syntax::plain(&text), Some(error.to_string())),
        };
        let language = (facts.language != "text").then(|| facts.language.clone());
        if language.is_none() && !matches!(role, Role::Data | Role::Docs) {
            facts.symbols = guess_symbols(&text);
        }
        let file = File {
            path: path.clone(),
            hash: content,
            bytes: bytes.len() as u64,
            lines: text.lines().count() as u32,
            chunks: facts.chunks.len() as u32,
            symbols: facts.symbols.len() as u32,
            summary: if facts.chunks.len() > 1 { Summary::Derived } else { Summary::None },
            only_declares: only_declares(path, &facts),
            language,
            role,
            unparsed,
        };
        let mut operations = Vec::new();
        if self.index.snapshot().file(path).is_some() {
            operations.push(UserOperation::Delete(Term::from_field_u64(FIELDS.file, file_id(path))));
        }
        operations.extend(documents(&file, &text, &facts, splitter)?.into_iter().map(UserOperation::Add));
        writer.run(operations)?;
        self.indexed.fetch_add(1, Ordering::Relaxed);
        record(settled, State::Indexed(file))
    }
}

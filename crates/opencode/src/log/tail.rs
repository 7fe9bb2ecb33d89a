//! Reads the whole lines that a file has gained.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

/// How much of the past is read for the titles and folders of sessions that are under way.
const RECALL: u64 = 2 << 20;
/// A longer line is cut here; the fields that matter come first.
const MAX_LINE: u64 = 1 << 20;
const MARK_LENGTH: usize = 512;

pub struct Tail {
    path: PathBuf,
    position: u64,
    /// How the last line read began, and where. If it is no longer there, the file was cut or replaced.
    mark: Vec<u8>,
    mark_at: u64,
    /// A larger file that takes the log's place counts as the past.
    catches_up: u64,
    /// The file that was read last, which may have been moved away since.
    open: Option<File>,
}

impl Tail {
    pub fn near_end(path: PathBuf) -> Self {
        let position = path.metadata().map_or(0, |file| file.len().saturating_sub(RECALL));
        Self { catches_up: RECALL, ..Self::at(path, position) }
    }

    /// From the first line that starts at `position` or later.
    pub fn at(path: PathBuf, position: u64) -> Self {
        Self { path, position, mark: Vec::new(), mark_at: 0, catches_up: u64::MAX, open: None }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn read(&mut self, mut on_line: impl FnMut(&str)) {
        // A log that cannot be read has no lines.
        let _ = self.read_while(|line| {
            on_line(line);
            ControlFlow::Continue(())
        });
    }

    /// After a break, the next read goes on with the next line. A file that does not exist yet has no lines.
    pub fn read_while(&mut self, mut on_line: impl FnMut(&str) -> ControlFlow<()>) -> io::Result<()> {
        if let Some(file) = self.open.take() {
            let flow = if self.is_in(&file)? { self.advance(&file, &mut on_line)? } else { ControlFlow::Continue(()) };
            self.open = Some(file);
            if flow.is_break() {
                return Ok(());
            }
        }
        let Some(file) = open(&self.path)? else { return Ok(()) };
        if !self.is_in(&file)? {
            self.find_place(&file)?;
        }
        let _ = self.advance(&file, &mut on_line)?;
        // On Windows, an open file can keep its name from being used again.
        self.open = cfg!(unix).then_some(file);
        Ok(())
    }

    /// What follows the last line feed.
    pub fn unfinished(&self) -> io::Result<String> {
        let rest = open(&self.path)?.map(|file| bytes_at(&file, self.position, MAX_LINE)).transpose()?;
        Ok(text(&rest.unwrap_or_default()).lines().next().unwrap_or_default().to_owned())
    }

    fn is_in(&self, file: &File) -> io::Result<bool> {
        Ok(self.position <= file.metadata()?.len()
            && bytes_at(file, self.mark_at, self.mark.len() as u64)? == self.mark)
    }

    /// opencode 2 cuts a large log down to its last part, which has been read already.
    fn find_place(&mut self, file: &File) -> io::Result<()> {
        let (mark, mut found) = (std::mem::take(&mut self.mark), None);
        let after = scan(file, 0..u64::MAX, |at, line| {
            found = (!mark.is_empty() && line.starts_with(&mark)).then_some(at);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.position = if found.is_some() || after > self.catches_up { after } else { 0 };
        if let Some(at) = found {
            (self.mark, self.mark_at) = (mark, at);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        file: &File,
        on_line: &mut impl FnMut(&str) -> ControlFlow<()>,
    ) -> io::Result<ControlFlow<()>> {
        let mut flow = ControlFlow::Continue(());
        self.position = scan(file, self.position..u64::MAX, |at, line| {
            if !line.trim_ascii_start().is_empty() {
                line[..line.len().min(MARK_LENGTH)].clone_into(&mut self.mark);
                self.mark_at = at;
            }
            flow = on_line(&text(line));
            flow
        })?;
        Ok(flow)
    }
}

/// The whole lines that start within `range`.
pub fn lines_in(path: &Path, range: Range<u64>, mut on_line: impl FnMut(&[u8])) -> io::Result<()> {
    let Some(file) = open(path)? else { return Ok(()) };
    let each = |_, line: &[u8]| {
        on_line(line);
        ControlFlow::Continue(())
    };
    scan(&file, range, each).map(drop)
}

pub fn text(line: &[u8]) -> Cow<'_, str> {
    // The strict check is several times faster.
    str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::Borrowed)
}

fn open(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        file => file.map(Some),
    }
}

fn bytes_at(mut file: &File, position: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(position))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Hands over each whole line that starts within `range`, with its offset. Gives the offset that it reached.
fn scan(mut file: &File, range: Range<u64>, mut on_line: impl FnMut(u64, &[u8]) -> ControlFlow<()>) -> io::Result<u64> {
    let mut position = file.seek(SeekFrom::Start(range.start.saturating_sub(1)))?;
    let mut reader = BufReader::with_capacity(64 << 10, file);
    if range.start > 0 {
        position += reader.skip_until(b'\n')? as u64;
    }
    let (mut gathered, mut flow) = (Vec::new(), ControlFlow::Continue(()));
    while position < range.end && flow.is_continue() {
        let buffered = reader.fill_buf()?;
        if let Some(end) = memchr::memchr(b'\n', buffered) {
            flow = on_line(position, &buffered[..=end]);
            reader.consume(end + 1);
            position += end as u64 + 1;
            continue;
        }
        gathered.clear();
        let mut taken = reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut gathered)? as u64;
        if taken == MAX_LINE && !gathered.ends_with(b"\n") {
            taken += reader.skip_until(b'\n')? as u64;
        } else if !gathered.ends_with(b"\n") {
            break;
        }
        flow = on_line(position, &gathered);
        position += taken;
    }
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn survives_a_late_file_half_lines_and_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let mut tail = Tail::near_end(path.clone());
        let mut after_writing = |content: &str| {
            std::fs::write(&path, content).unwrap();
            let mut lines = Vec::new();
            tail.read(|line| lines.push(line.trim_end().to_owned()));
            lines
        };
        assert_eq!(after_writing("one\ntw"), ["one"]);
        assert_eq!(after_writing("one\ntwo\n"), ["two"]);
        assert_eq!(after_writing("another file\n"), ["another file"]);
        assert_eq!(after_writing("another file\nkept\n"), ["kept"]);
        assert_eq!(after_writing("kept\nafter its head was cut\n"), ["after its head was cut"]);
        assert_eq!(after_writing("cut\n"), ["cut"]);
        let long = after_writing(&format!("cut\n{}\nlast\n", "x".repeat(3 << 20)));
        assert_eq!((long[0].len() as u64, long[1].as_str()), (MAX_LINE, "last"));
    }

    #[test]
    fn each_line_belongs_to_the_range_that_it_starts_in() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "one\n\nthree\nfour\n").unwrap();
        for middle in 0..20 {
            let mut all = Vec::new();
            for range in [0..middle, middle..20] {
                lines_in(file.path(), range, |line| all.extend_from_slice(line)).unwrap();
            }
            assert_eq!(all, b"one\n\nthree\nfour\n");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_was_moved_away_is_read_to_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        std::fs::write(&path, "one\n").unwrap();
        let (mut tail, mut all) = (Tail::at(path.clone(), 0), String::new());
        tail.read(|line| all += line);
        std::fs::write(&path, "one\ntwo\n").unwrap();
        std::fs::rename(&path, folder.path().join("log.1")).unwrap();
        std::fs::write(&path, "three\n").unwrap();
        tail.read(|line| all += line);
        assert_eq!(all, "one\ntwo\nthree\n");
    }
}

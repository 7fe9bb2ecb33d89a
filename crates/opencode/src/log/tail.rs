//! Reads the whole lines that a file has gained.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;

/// How much of the past is read for the titles and folders of sessions that are under way.
const RECALL: u64 = 2 << 20;
/// A longer line is cut here; the fields that matter come first.
const MAX_LINE: u64 = 1 << 20;
const FINGERPRINT: u64 = 64;

pub struct Tail {
    path: PathBuf,
    position: u64,
    /// How the file began when last read. Another beginning means that it was cut or replaced.
    head: Vec<u8>,
}

impl Tail {
    pub fn near_end(path: PathBuf) -> Self {
        let position = path.metadata().map_or(0, |file| file.len().saturating_sub(RECALL));
        Self { path, position, head: Vec::new() }
    }

    pub fn read(&mut self, on_line: impl FnMut(&str)) {
        // A log that does not exist yet has no lines.
        let _ = self.try_read(on_line);
    }

    fn try_read(&mut self, mut on_line: impl FnMut(&str)) -> std::io::Result<()> {
        let mut file = File::open(&self.path)?;
        let length = file.metadata()?.len();
        let mut head = Vec::new();
        file.by_ref().take(FINGERPRINT).read_to_end(&mut head)?;
        if length < self.position || !head.starts_with(&self.head) {
            // opencode 2 cuts a large log down to its last part, which has been read already.
            self.position = if length > RECALL { length } else { 0 };
        }
        self.head = head;
        file.seek(SeekFrom::Start(self.position))?;
        let mut reader = BufReader::with_capacity(64 << 10, file);
        let mut line = Vec::new();
        loop {
            line.clear();
            let mut taken = reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? as u64;
            if taken == MAX_LINE && !line.ends_with(b"\n") {
                taken += reader.skip_until(b'\n')? as u64;
            } else if !line.ends_with(b"\n") {
                return Ok(());
            }
            self.position += taken;
            on_line(&String::from_utf8_lossy(&line));
        }
    }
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
        assert_eq!(after_writing("cut\n"), ["cut"]);
        let long = after_writing(&format!("cut\n{}\nlast\n", "x".repeat(3 << 20)));
        assert_eq!((long[0].len() as u64, long[1].as_str()), (MAX_LINE, "last"));
    }
}

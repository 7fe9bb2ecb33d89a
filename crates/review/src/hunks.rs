//! A file's differences in the pieces that can be picked.

use std::path::Path;

use loopbell_model::{DiffContent, FileChange, FileDiff, Hunk, Run};

use crate::lines::{self, Edit};

const MAX_DRAWN: usize = 16 << 20;
/// The unchanged lines that are shown around a hunk. Edits whose context would meet are one hunk.
pub const CONTEXT: usize = 3;

/// Both sides of a file, with `None` for no file, and the edits of each hunk.
pub struct Hunks<'a> {
    before: Option<&'a [u8]>,
    after: Option<&'a [u8]>,
    groups: Vec<Vec<Edit>>,
    opaque: bool,
}

impl<'a> Hunks<'a> {
    /// Every byte that differs is in a hunk.
    pub fn exact(before: Option<&'a [u8]>, after: Option<&'a [u8]>) -> Self {
        Self::new(before, after, |old, new| lines::edits(&lines::split(old), &lines::split(new)))
    }

    /// Lines that read the same are in no hunk, so picking spares the bytes that opencode would turn into U+FFFD.
    /// Lossy decoding keeps every line feed, so these hunks fit the bytes too.
    pub fn as_read(before: Option<&'a [u8]>, after: Option<&'a [u8]>) -> Self {
        Self::new(before, after, |old, new| {
            let [old, new] = [old, new].map(String::from_utf8_lossy);
            lines::edits(&lines::split(old.as_bytes()), &lines::split(new.as_bytes()))
        })
    }

    fn new(before: Option<&'a [u8]>, after: Option<&'a [u8]>, compare: impl Fn(&[u8], &[u8]) -> Vec<Edit>) -> Self {
        let (old, new) = (before.unwrap_or_default(), after.unwrap_or_default());
        let opaque = is_opaque(old) || is_opaque(new);
        let edits = if opaque { Vec::new() } else { compare(old, new) };
        let groups = if opaque || before.is_none() || after.is_none() {
            vec![edits]
        } else {
            edits.chunk_by(|a, b| b.old.start - a.old.end <= 2 * CONTEXT).map(Vec::from).collect()
        };
        Self { before, after, groups, opaque }
    }

    pub fn count(&self) -> usize {
        self.groups.len()
    }

    pub fn is_opaque(&self) -> bool {
        self.opaque
    }

    /// The file with only the hunks, counted from 0, that `take` says yes to.
    pub fn with(&self, take: impl Fn(usize) -> bool) -> Option<Vec<u8>> {
        match (self.before, self.after) {
            (Some(before), Some(after)) if !self.opaque => {
                let taken = self.groups.iter().enumerate().filter(|(index, _)| take(*index)).flat_map(|it| it.1);
                Some(lines::splice(&lines::split(before), &lines::split(after), taken))
            }
            (before, after) => if take(0) { after } else { before }.map(Vec::from),
        }
    }

    /// Its hunks are not numbered yet.
    pub fn shown(&self, path: &Path) -> FileDiff {
        let (old, new) = (self.before.unwrap_or_default(), self.after.unwrap_or_default());
        let content = if self.opaque {
            DiffContent::Opaque { before_size: old.len() as u64, after_size: new.len() as u64 }
        } else {
            let ((before, old_lossy), (after, new_lossy)) = (decode(old), decode(new));
            DiffContent::Text { before, after, lossy: old_lossy || new_lossy }
        };
        let run = |Edit { old, new }: &Edit| Run { before: (old.start, old.len()), after: (new.start, new.len()) };
        let hunk = |edits: &Vec<Edit>| Hunk { number: 0, runs: edits.iter().map(run).collect(), rolled_back: false };
        FileDiff {
            additions: self.groups.iter().flatten().map(|edit| edit.new.len()).sum(),
            deletions: self.groups.iter().flatten().map(|edit| edit.old.len()).sum(),
            hunks: self.groups.iter().map(hunk).collect(),
            ..bare(path, kind(self.before.is_some(), self.after.is_some()), content)
        }
    }
}

pub fn is_opaque(bytes: &[u8]) -> bool {
    bytes.len() > MAX_DRAWN || lines::is_binary(bytes)
}

/// The text, and whether some bytes were not UTF-8.
fn decode(bytes: &[u8]) -> (String, bool) {
    str::from_utf8(bytes).map_or_else(|_| (String::from_utf8_lossy(bytes).into(), true), |text| (text.into(), false))
}

pub fn kind(existed: bool, exists: bool) -> FileChange {
    match (existed, exists) {
        (false, _) => FileChange::Created,
        (true, true) => FileChange::Modified,
        (true, false) => FileChange::Deleted,
    }
}

/// A file with no counts and no hunks.
pub fn bare(path: &Path, kind: FileChange, content: DiffContent) -> FileDiff {
    let (hunks, warnings) = Default::default();
    FileDiff { path: path.into(), kind, moved_from: None, additions: 0, deletions: 0, content, hunks, warnings }
}

pub fn numbered(mut files: Vec<FileDiff>) -> Vec<FileDiff> {
    files.iter_mut().flat_map(|file| &mut file.hunks).zip(1..).for_each(|(hunk, number)| hunk.number = number);
    files
}

/// The lines of opencode's diff of one file, without its file header.
pub fn patch_body(patch: &str) -> impl Iterator<Item = &str> {
    patch.split_terminator('\n').skip_while(|line| !line.starts_with("@@"))
}

/// The lines that opencode's diff adds, and those that it removes.
pub fn patch_counts(patch: &str) -> (usize, usize) {
    let count = |sign| patch_body(patch).filter(|line| line.starts_with(sign)).count();
    (count('+'), count('-'))
}

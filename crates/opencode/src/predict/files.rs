//! The files of one call, as its edits change them one after another.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use loopbell_model::{Proposal, Proposed};

use crate::Dialect;

const MAX_FILE: u64 = 64 << 20;

#[derive(Clone, PartialEq)]
pub enum Content {
    Absent,
    Bytes(Vec<u8>),
    Unknown,
}

#[derive(Default)]
pub struct Files {
    in_order: Vec<Touched>,
    positions: HashMap<PathBuf, usize>,
    /// A file is removed twice, so opencode will stop partway.
    breaks_off: bool,
    /// These take the place of what is on disk.
    assumed: HashMap<PathBuf, Content>,
}

struct Touched {
    path: PathBuf,
    before: Content,
    after: Content,
    moved_from: Option<PathBuf>,
    is_added: bool,
    diff: String,
}

impl Files {
    pub fn assuming(assumed: HashMap<PathBuf, Content>) -> Self {
        Self { assumed, ..Self::default() }
    }

    pub fn mark_added(&mut self, path: &Path) {
        self.touch(path).is_added = true;
    }

    /// What the next edit of `path` starts from. 1.x reads the disk each time, so its earlier edits are lost.
    pub fn input(&mut self, dialect: Dialect, path: &Path) -> &Content {
        let file = self.touch(path);
        match dialect {
            Dialect::V1 => &file.before,
            Dialect::V2 => &file.after,
        }
    }

    pub fn change(&mut self, dialect: Dialect, path: &Path, move_to: Option<&Path>, after: Content, diff: &str) {
        // 2.x ignores a move onto itself. 1.x writes the file and then removes it.
        let Some(target) = move_to.filter(|target| dialect == Dialect::V1 || *target != path) else {
            return self.set(path, after, diff);
        };
        let origin = self.touch(path).moved_from.take().unwrap_or_else(|| path.into());
        self.touch(target).moved_from = Some(origin).filter(|origin| origin != target);
        self.set(target, after, diff);
        self.set(path, Content::Absent, "");
    }

    /// Lists a file that the ask leaves out.
    pub fn mention(&mut self, path: &Path) {
        if !self.positions.contains_key(path) {
            self.set(path, Content::Unknown, "");
        }
    }

    pub fn into_proposals(self) -> Vec<Proposal> {
        let real: Vec<_> = self.in_order.iter().map(|file| dunce::canonicalize(&file.path).ok()).collect();
        let mut names = HashMap::new();
        real.iter().flatten().for_each(|path| *names.entry(path).or_insert(0) += 1);
        let propose = |(file, real): (Touched, &Option<PathBuf>)| {
            let has_two_names = real.as_ref().is_some_and(|path| names[path] > 1);
            let after = match file.after {
                _ if self.breaks_off || has_two_names || file.before == Content::Unknown => Proposed::Unsure(file.diff),
                Content::Unknown => Proposed::Unsure(file.diff),
                Content::Absent if file.before == Content::Absent => return None,
                Content::Absent => Proposed::Deleted,
                Content::Bytes(bytes) => Proposed::Bytes(bytes),
            };
            let before = if let Content::Bytes(bytes) = file.before { Some(bytes) } else { None };
            Some(Proposal { path: file.path, moved_from: file.moved_from, adds: file.is_added, before, after })
        };
        self.in_order.into_iter().zip(&real).filter_map(propose).collect()
    }

    fn set(&mut self, path: &Path, after: Content, diff: &str) {
        let file = self.touch(path);
        let removed_twice = after == Content::Absent && file.after == Content::Absent;
        file.after = after;
        // Later diffs of one file go under the header of the first.
        file.diff += if file.diff.is_empty() { diff } else { diff.find("\n@@").map_or("", |at| &diff[at + 1..]) };
        self.breaks_off |= removed_twice;
    }

    fn touch(&mut self, path: &Path) -> &mut Touched {
        let position = *self.positions.entry(path.into()).or_insert_with(|| {
            let before = self.assumed.remove(path).unwrap_or_else(|| match read_content(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Content::Absent,
                read => read.unwrap_or(Content::Unknown),
            });
            let after = before.clone();
            self.in_order.push(Touched {
                path: path.into(),
                before,
                after,
                moved_from: None,
                is_added: false,
                diff: String::new(),
            });
            self.in_order.len() - 1
        });
        &mut self.in_order[position]
    }
}

/// What the files hold once these proposals are written.
pub fn results(proposals: &[Proposal]) -> impl Iterator<Item = (PathBuf, Content)> {
    proposals.iter().map(|file| {
        let content = match &file.after {
            Proposed::Bytes(bytes) => Content::Bytes(bytes.clone()),
            Proposed::Deleted => Content::Absent,
            Proposed::Unsure(_) => Content::Unknown,
        };
        (file.path.clone(), content)
    })
}

/// A file's bytes, if it is there and not too large to predict for.
pub fn read(path: &Path) -> Option<Vec<u8>> {
    if let Ok(Content::Bytes(bytes)) = read_content(path) { Some(bytes) } else { None }
}

fn read_content(path: &Path) -> io::Result<Content> {
    let metadata = fs::metadata(path)?;
    let mut bytes = Vec::new();
    let is_whole = metadata.is_file()
        && metadata.len() <= MAX_FILE
        && File::open(path)?.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE;
    Ok(if is_whole { Content::Bytes(bytes) } else { Content::Unknown })
}

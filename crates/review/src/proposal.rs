//! Edits that have not happened yet: showing them, and taking a part of them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use loopbell_model::{DiffContent, EditedFile, FileDiff, Proposal, Proposed};

use crate::disk::{self, FRESH, Found, LINK};
use crate::edited::retyped;
use crate::error::{Error, Result};
use crate::hunks::{self, Hunks};
use crate::warnings::warnings;
use crate::writer::{self, Rewrite};

/// Puts `bytes` in a file that must still hold `expected`. `None` stands for no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileWrite {
    pub path: PathBuf,
    pub expected: Option<Vec<u8>>,
    pub bytes: Option<Vec<u8>>,
    /// The file that this one is a move of, whose mode and extended attributes it takes.
    pub moved_from: Option<PathBuf>,
}

pub fn preview(proposals: &[Proposal], project: &Path) -> Vec<FileDiff> {
    let diff = |proposal: &Proposal| {
        let shown = match exact_result(proposal) {
            Ok(after) => Hunks::as_read(proposal.before.as_deref(), after).shown(&proposal.path),
            Err(patch) => {
                let kind = hunks::kind(exists(proposal), true);
                let (additions, deletions) = hunks::patch_counts(patch);
                let content = DiffContent::Inexact { patch: patch.into() };
                FileDiff { additions, deletions, ..hunks::bare(&proposal.path, kind, content) }
            }
        };
        FileDiff { moved_from: proposal.moved_from.clone(), warnings: warnings(proposal, project), ..shown }
    };
    hunks::numbered(proposals.iter().map(diff).collect())
}

/// Stands for these paths and these exact bytes; `None` if a result is not known.
pub fn seal(proposals: &[Proposal]) -> Option<String> {
    let mut parts = Vec::new();
    for proposal in proposals {
        let path = proposal.path.as_os_str().as_encoded_bytes();
        parts.extend([Some(path), proposal.before.as_deref(), exact_result(proposal).ok()?]);
    }
    Some(sealed(parts))
}

pub(crate) fn sealed<'a>(parts: impl IntoIterator<Item = Option<&'a [u8]>>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher
            .update(&part.map_or(u64::MAX, |bytes| bytes.len() as u64).to_le_bytes())
            .update(part.unwrap_or_default());
    }
    hasher.finalize().to_string()
}

/// The writes that opencode would make.
pub fn whole(proposals: &[Proposal]) -> Result<Vec<FileWrite>> {
    let mut writes = Vec::new();
    for proposal in proposals {
        let after = exact_result(proposal).map_err(|_| Error::Unsure(proposal.path.clone()))?;
        writes.extend(write_for(proposal, after.map(Vec::from)));
    }
    Ok(writes)
}

/// The same, but lines that are not UTF-8 and that the edit does not touch keep their bytes.
pub fn intact(proposals: &[Proposal]) -> Result<Vec<FileWrite>> {
    let mut writes = whole(proposals)?;
    for write in
        writes.iter_mut().filter(|write| write.expected.as_deref().is_some_and(|old| str::from_utf8(old).is_err()))
    {
        write.bytes = Hunks::as_read(write.expected.as_deref(), write.bytes.as_deref()).with(|_| true);
    }
    writes.retain(|write| write.bytes != write.expected);
    Ok(writes)
}

/// The writes that apply these hunks, numbered as in [`preview`], and these edited files, and nothing else.
/// Other lines keep their bytes, even where opencode would have mangled them.
pub fn pick(proposals: &[Proposal], hunks: &[usize], edited: &[EditedFile]) -> Result<Vec<FileWrite>> {
    if let Some(file) = edited.iter().find(|file| proposals.iter().all(|proposal| proposal.path != file.path)) {
        return Err(Error::UnknownFile(file.path.clone()));
    }
    let chosen: BTreeSet<_> = hunks.iter().copied().collect();
    let (mut writes, mut count, mut unsure) = (Vec::new(), 0, None);
    let mut taken: HashMap<&Path, BTreeSet<bool>> = HashMap::new();
    for proposal in proposals {
        let (path, before) = (&proposal.path, proposal.before.as_deref());
        let taken = taken.entry(path).or_default();
        let typed = edited.iter().find(|file| file.path == *path);
        let Ok(after) = exact_result(proposal) else {
            unsure = Some(Error::Unsure(path.clone()));
            typed.map_or(Ok(()), |_| Err(Error::Unsure(path.clone())))?;
            taken.insert(false);
            continue;
        };
        let file = Hunks::as_read(before, after);
        let take = |index| typed.is_some() || chosen.contains(&(count + index + 1));
        taken.extend((0..file.count()).map(take));
        let bytes = match (typed, file.with(take)) {
            (None, bytes) => bytes,
            (Some(_), _) if file.is_opaque() => return Err(Error::NotText(path.clone())),
            (Some(typed), proposed) => {
                let before = before.unwrap_or_default();
                Some(retyped(before, proposed.as_deref().unwrap_or(before), &typed.text))
            }
        };
        writes.extend(write_for(proposal, bytes));
        count += file.count();
    }
    if let Some(&hunk) = chosen.iter().find(|hunk| !(1..=count).contains(hunk)) {
        return Err(unsure.unwrap_or(Error::UnknownHunk { hunk, count }));
    }
    for (from, to) in proposals.iter().filter_map(|target| Some((target.moved_from.as_deref()?, &*target.path))) {
        if [from, to].iter().filter_map(|path| taken.get(path)).flatten().collect::<BTreeSet<_>>().len() > 1 {
            return Err(Error::HalfMove { from: from.into(), to: to.into() });
        }
    }
    Ok(writes)
}

fn write_for(proposal: &Proposal, bytes: Option<Vec<u8>>) -> Option<FileWrite> {
    (bytes != proposal.before).then(|| FileWrite {
        path: proposal.path.clone(),
        expected: proposal.before.clone(),
        bytes,
        moved_from: proposal.moved_from.clone(),
    })
}

/// Fails as these writes would fail now, and changes nothing.
pub fn check_writable(writes: &[FileWrite]) -> Result<()> {
    writer::rehearse(&rewrites(writes)?)
}

/// Where each write lands, and with which mode.
pub(crate) fn rewrites(writes: &[FileWrite]) -> Result<Vec<Rewrite>> {
    let mut rewrites = Vec::new();
    for write in writes {
        let mut path = disk::resolve(&write.path);
        let mut old = disk::read(&path);
        if !old.holds(write.expected.as_deref()) {
            return Err(Error::Changed(write.path.clone()));
        }
        if write.bytes.is_none() && write.path.is_symlink() {
            path = disk::resolve_folder(&write.path);
            old = disk::read(&path);
        }
        if path.to_str().is_none() {
            return Err(Error::Unrecorded(write.path.clone()));
        }
        let source = write.moved_from.as_ref().and_then(|source| source.metadata().ok());
        let mode = source.as_ref().map(disk::os::mode).or(old.mode()).filter(|mode| *mode != LINK).unwrap_or(FRESH);
        let new = write.bytes.clone().map_or(Found::Absent, |bytes| Found::File { bytes, mode });
        rewrites.extend((old != new).then_some(Rewrite { path, old, new }));
    }
    Ok(rewrites)
}

/// A file that no longer holds what it did when the ask was raised.
pub fn first_changed(proposals: &[Proposal]) -> Option<PathBuf> {
    let is_changed = |proposal: &&Proposal| {
        !disk::read(&disk::resolve(&proposal.path)).holds(proposal.before.as_deref()) && !is_beyond_reading(proposal)
    };
    proposals.iter().find(is_changed).map(|proposal| proposal.path.clone())
}

pub(crate) fn exists(proposal: &Proposal) -> bool {
    proposal.before.is_some() || is_beyond_reading(proposal)
}

/// A proposal for a huge or unreadable file has no `before`, although the file exists.
fn is_beyond_reading(proposal: &Proposal) -> bool {
    matches!((&proposal.before, &proposal.after), (None, Proposed::Unsure(_)))
        && disk::read(&disk::resolve(&proposal.path)) == Found::Unreadable
}

/// The file's bytes after the edit, or else opencode's diff.
fn exact_result(proposal: &Proposal) -> Result<Option<&[u8]>, &str> {
    match &proposal.after {
        Proposed::Bytes(bytes) => Ok(Some(bytes)),
        Proposed::Deleted => Ok(None),
        Proposed::Unsure(patch) => Err(patch),
    }
}

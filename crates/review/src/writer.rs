//! Moves a set of files from one state to another, all or nothing.
//!
//! The intent, with both sides of every file, reaches the disk first. New contents are then staged beside their
//! files, where most failures show while nothing has changed, and swapped in. An intent that outlives its write
//! is taken back.

mod staging;
mod together;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use loopbell_model::{Millis, Stored};

use self::staging::{Swap, stage};
use self::together::together;
use crate::disk::{self, Attributes, Found, os};
use crate::error::{Error, Result};
use crate::store::{Kind, Seq, Step, Store};

/// Half of the files that macOS lets a process have open.
const MOST_OPEN: usize = 128;

/// A file's move from one state to another. Its path has no symlink above it.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub path: PathBuf,
    pub old: Found,
    pub new: Found,
}

/// The extended attributes of the files that come back or are moved in, by path. Any other file keeps what is there.
pub type Arrivals = BTreeMap<PathBuf, Attributes>;

/// The files that return when these steps are taken back, newest first. Of several at one path, the oldest stays.
pub fn returning(steps: &[Step]) -> Arrivals {
    let mut arrivals = Arrivals::new();
    for Step { path, after, attributes, .. } in steps {
        match attributes {
            Some(attributes) => drop(arrivals.insert(path.clone(), attributes.clone())),
            None if *after == Stored::Absent => drop(arrivals.remove(path)),
            None => {}
        }
    }
    arrivals
}

/// `finish` records the outcome, in the same transaction that ends the intent.
pub fn write<T>(
    store: &Store,
    at: Millis,
    files: &[Rewrite],
    arrivals: &Arrivals,
    finish: impl FnOnce(&[Step]) -> Result<T>,
) -> Result<T> {
    recover(store)?;
    files.iter().try_for_each(check)?;
    let (intent, steps) = store.durably(|| {
        let step = |Rewrite { path, old, new }: &Rewrite| {
            let leaves = *old != Found::Absent && (*new == Found::Absent || arrivals.contains_key(path));
            let attributes = leaves.then(|| os::attributes(path));
            let made_folder = disk::missing_folder(path);
            Ok(Step { path: path.clone(), before: store.save(old)?, after: store.save(new)?, made_folder, attributes })
        };
        let steps = files.iter().map(step).collect::<Result<Vec<_>>>()?;
        Ok((store.add_entry(Kind::Intent, None, at, &steps)?.0, steps))
    })?;
    let outcome = carry_out(intent, files, arrivals).and_then(|()| {
        store.transaction(|| {
            store.remove_entry(intent)?;
            finish(&steps)
        })
    });
    if outcome.is_err() {
        recover(store)?;
    }
    outcome
}

/// Finds out what [`write`] would, by writing as much to a nameless file in each folder.
pub fn rehearse(files: &[Rewrite]) -> Result<()> {
    let mut probes = BTreeMap::new();
    for file in files {
        check(file)?;
        let Some(folder) = file.path.ancestors().skip(1).find(|folder| folder.exists()) else { continue };
        let probe = match probes.entry(folder) {
            Entry::Occupied(probe) => probe.into_mut(),
            Entry::Vacant(slot) => slot.insert(tempfile::tempfile_in(folder).map_err(Error::writing(&file.path))?),
        };
        probe.write_all(file.new.bytes().unwrap_or_default()).map_err(Error::writing(&file.path))?;
    }
    Ok(())
}

/// Takes back a write that did not finish. A file that someone has saved since is left as they saved it.
pub fn recover(store: &Store) -> Result<()> {
    let Some(intent) = store.entries("kind = 'intent'", [])?.pop().map(|entry| entry.seq) else { return Ok(()) };
    let steps = store.steps(intent)?;
    let copies: Vec<_> =
        steps.iter().enumerate().map(|(index, step)| staging_path(intent, index, &step.path)).collect();
    // These go first, since putting files back may need the room that they take.
    for copy in &copies {
        let _ = fs::remove_file(copy);
    }
    let undo = |(step, copy): (&Step, &PathBuf)| {
        store.load_step(step).and_then(|file| undo(&file, step.attributes.as_ref(), copy)).err()
    };
    let failures: Vec<_> = steps.iter().zip(&copies).filter_map(undo).collect();
    remove_made_folders(&steps);
    match failures.into_iter().next() {
        Some(cause) => Err(Error::HalfWritten(cause.into())),
        None => store.transaction(|| store.remove_entry(intent)),
    }
}

/// Tidies up after the files that these steps created are gone again.
pub fn remove_made_folders(steps: &[Step]) {
    for step in steps {
        if let Some(folder) = &step.made_folder {
            disk::remove_empty_folders(&step.path, folder);
        }
    }
}

fn check(file: &Rewrite) -> Result<()> {
    // A folder that has become a symlink leads somewhere that the edit never touched.
    if disk::resolve_folder(&file.path) != file.path {
        return Err(Error::Changed(file.path.clone()));
    }
    // A rename would get past the file's own mode.
    if fs::symlink_metadata(&file.path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(Error::ReadOnly(file.path.clone()));
    }
    Ok(())
}

/// Every copy is written before the first is flushed, so that they share their waits for the disk.
fn stage_batch<'a>(
    intent: Seq,
    batch: &[(usize, &'a Rewrite)],
    arrivals: &Arrivals,
) -> Result<Vec<(&'a Rewrite, Swap)>> {
    let staged = together(batch, |&(index, file)| {
        let (path, copy) = (&file.path, staging_path(intent, index, &file.path));
        Ok((file, stage(path, &file.new, arrivals.get(path), &copy).map_err(Error::writing(path))?))
    })?;
    together(&staged, |(file, copy)| copy.flush().map_err(Error::writing(&file.path)))?;
    Ok(staged.into_iter().map(|(file, copy)| (file, copy.into_swap())).collect())
}

fn carry_out(intent: Seq, files: &[Rewrite], arrivals: &Arrivals) -> Result<()> {
    let mut swaps = Vec::new();
    for batch in Vec::from_iter(files.iter().enumerate()).chunks(MOST_OPEN) {
        swaps.extend(stage_batch(intent, batch, arrivals)?);
    }
    // Two names can mean one file: hard links, and new names that differ only in case.
    let (apart, in_turn): (Vec<_>, Vec<_>) =
        swaps.into_iter().partition(|(file, swap)| file.old != Found::Absent && !matches!(swap, Swap::InPlace(..)));
    together(&apart, |(file, swap)| swap_in(file, swap))?;
    in_turn.iter().try_for_each(|(file, swap)| swap_in(file, swap))?;
    let folders = Vec::from_iter(files.iter().filter_map(|file| file.path.parent()).collect::<BTreeSet<_>>());
    together(&folders, |folder| {
        os::sync_folder(folder);
        Ok(())
    })
    .map(drop)
}

fn swap_in(file: &Rewrite, swap: &Swap) -> Result<()> {
    let now = disk::read(&file.path);
    // The second of two hard links to one file is new already.
    if !now.is_like(&file.old) && !now.is_like(&file.new) {
        return Err(Error::Changed(file.path.clone()));
    }
    swap.run(&file.path).map_err(Error::writing(&file.path))
}

fn undo(file: &Rewrite, attributes: Option<&Attributes>, copy: &Path) -> Result<()> {
    let now = disk::read(&file.path);
    let has_new_mode = file.old.mode() != file.new.mode() && now.mode() == file.new.mode();
    if (now.is_like(&file.old) && !has_new_mode) || !(now.is_like(&file.new) || is_torn(file, &now)) {
        return Ok(());
    }
    stage(&file.path, &file.old, attributes, copy)
        .and_then(|copy| copy.flush().and_then(|()| copy.into_swap().run(&file.path)))
        .map_err(Error::writing(&file.path))
}

/// Whether the file is what a write in place leaves when it is cut short: one side, begun over with the other.
fn is_torn(file: &Rewrite, now: &Found) -> bool {
    let (Some(bytes), Some(old), Some(new)) = (now.bytes(), file.old.bytes(), file.new.bytes()) else { return false };
    let from_either = |(at, byte)| old.get(at) == Some(byte) || new.get(at) == Some(byte);
    bytes.len() >= old.len().min(new.len()) && bytes.iter().enumerate().all(from_either)
}

/// A name that follows from the intent, so that recovery finds what a crash left behind.
fn staging_path(intent: Seq, index: usize, path: &Path) -> PathBuf {
    path.with_file_name(format!(".loopbell-{intent}-{index}"))
}

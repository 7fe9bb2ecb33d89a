//! Moves a set of files from one state to another, all or nothing.
//!
//! The intent, with both sides of every file, reaches the disk first. New contents are then staged beside their
//! files, where most failures show while nothing has changed, and swapped in. An intent that outlives its write
//! is taken back.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use loopbell_model::{Millis, Stored};

use crate::disk::{self, Found, LINK, os};
use crate::error::{Error, Result};
use crate::store::{Kind, Seq, Step, Store, describe, same_content};

/// Carries out the steps that `plan` gives, whose copies it has saved. `finish` records the outcome, in the same
/// transaction that ends the intent.
pub fn write<T>(
    store: &Store,
    at: Millis,
    plan: impl FnOnce() -> Result<Vec<Step>>,
    finish: impl FnOnce(&[Step]) -> Result<T>,
) -> Result<T> {
    recover(store)?;
    let (intent, steps) = store.durably(|| {
        let mut steps = plan()?;
        for step in &mut steps {
            check(store, step)?;
            step.made_folder = disk::missing_folder(&step.path);
        }
        Ok((store.add_entry(Kind::Intent, at, &steps)?, steps))
    })?;
    let outcome = carry_out(store, intent, &steps).and_then(|()| {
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

/// Takes back a write that did not finish. A file that someone has saved since is left as they saved it.
pub fn recover(store: &Store) -> Result<()> {
    let Some(intent) = store.newest(Kind::Intent)? else { return Ok(()) };
    let steps = store.steps(intent)?;
    let copies: Vec<_> = staging_paths(intent, &steps).collect();
    // These go first, since putting files back may need the room that they take.
    for copy in &copies {
        let _ = fs::remove_file(copy);
    }
    let failures: Vec<_> = steps.iter().zip(&copies).filter_map(|(step, copy)| undo(store, step, copy).err()).collect();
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

fn check(store: &Store, step: &Step) -> Result<()> {
    store.load(&step.path, &step.after)?;
    // A folder that has become a symlink leads somewhere that the edit never touched.
    if disk::resolve_folder(&step.path) != step.path {
        return Err(Error::Changed(step.path.clone()));
    }
    // A rename would get past the file's own mode.
    if fs::symlink_metadata(&step.path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(Error::ReadOnly(step.path.clone()));
    }
    Ok(())
}

fn carry_out(store: &Store, intent: Seq, steps: &[Step]) -> Result<()> {
    let stage = |(step, copy): (&Step, PathBuf)| stage(store, &step.path, &step.after, &copy);
    let swaps: Vec<_> = steps.iter().zip(staging_paths(intent, steps)).map(stage).collect::<Result<_>>()?;
    for (step, swap) in steps.iter().zip(swaps) {
        let now = describe(&disk::read(&step.path));
        // The second of two hard links to one file is new already.
        if !same_content(&now, &step.before) && !same_content(&now, &step.after) {
            return Err(Error::Changed(step.path.clone()));
        }
        swap.run(&step.path).map_err(Error::writing(&step.path))?;
    }
    Ok(())
}

fn undo(store: &Store, step: &Step, copy: &Path) -> Result<()> {
    let found = disk::read(&step.path);
    let now = describe(&found);
    if same_content(&now, &step.before) || !(same_content(&now, &step.after) || is_torn(store, step, &found)?) {
        return Ok(());
    }
    stage(store, &step.path, &step.before, copy)?.run(&step.path).map_err(Error::writing(&step.path))
}

/// Whether the file is what a write in place leaves when it is cut short: one side, begun over with the other.
fn is_torn(store: &Store, step: &Step, found: &Found) -> Result<bool> {
    let (Found::File { bytes, .. }, Some(old), Some(new)) =
        (found, store.load(&step.path, &step.before)?, store.load(&step.path, &step.after)?)
    else {
        return Ok(false);
    };
    let from_either = |(at, byte)| old.get(at) == Some(byte) || new.get(at) == Some(byte);
    Ok(bytes.len() >= old.len().min(new.len()) && bytes.iter().enumerate().all(from_either))
}

/// Names that follow from the intent, so that recovery finds what a crash left behind.
fn staging_paths(intent: Seq, steps: &[Step]) -> impl Iterator<Item = PathBuf> {
    steps.iter().enumerate().map(move |(index, step)| step.path.with_file_name(format!(".loopbell-{intent}-{index}")))
}

enum Swap {
    Remove,
    Rename(PathBuf),
    /// Pours the staged copy into the file itself, which keeps its hard links and its owner.
    InPlace(PathBuf, u32),
}

fn stage(store: &Store, path: &Path, wanted: &Stored, copy: &Path) -> Result<Swap> {
    match (store.load(path, wanted)?, wanted) {
        (Some(bytes), Stored::File { mode, .. }) => write_copy(path, &bytes, *mode, copy).map_err(Error::writing(path)),
        _ => Ok(Swap::Remove),
    }
}

fn write_copy(path: &Path, bytes: &[u8], mode: u32, copy: &Path) -> io::Result<Swap> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if mode == LINK {
        os::symlink(&*String::from_utf8_lossy(bytes), copy)?;
        return Ok(Swap::Rename(copy.into()));
    }
    let mut file = os::create(copy, mode)?;
    file.write_all(bytes)?;
    if fs::symlink_metadata(path).is_ok_and(|original| original.is_file() && !os::stand_in(&file, &original)) {
        return Ok(Swap::InPlace(copy.into(), mode));
    }
    os::set_mode(&file, mode)?;
    file.sync_all()?;
    Ok(Swap::Rename(copy.into()))
}

impl Swap {
    fn run(self, path: &Path) -> io::Result<()> {
        match self {
            Self::Remove => fs::remove_file(path).or_else(|e| if disk::is_absence(&e) { Ok(()) } else { Err(e) }),
            Self::Rename(copy) => os::rename(&copy, path),
            Self::InPlace(copy, mode) => {
                let mut file = OpenOptions::new().write(true).open(path)?;
                let size = io::copy(&mut File::open(&copy)?, &mut file)?;
                file.set_len(size)?;
                os::set_mode(&file, mode)?;
                file.sync_all()?;
                fs::remove_file(copy)
            }
        }
    }
}

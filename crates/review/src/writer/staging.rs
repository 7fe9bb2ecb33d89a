//! A file's new contents, written out beside it and ready to take its place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use super::Rewrite;
use crate::disk::{self, Attributes, Found, LINK, os};
use crate::error::{Error, Result};

/// Each copy waits for the disk. Copies that wait together share one flush.
const THREADS: usize = 16;
const MIN_FILES_PER_THREAD: usize = 4;

pub enum Swap {
    Remove,
    Rename(PathBuf),
    /// Pours the staged copy into the file itself, which keeps its hard links, its owner and its attributes.
    InPlace(PathBuf, u32),
}

/// `attributes` has those of each file, should it have to be made.
pub fn stage_all(
    files: &[Rewrite],
    attributes: &[Attributes],
    copy_of: impl Fn(usize, &Path) -> PathBuf + Sync,
) -> Result<Vec<Swap>> {
    let stage_from = |first: usize, share: &[Rewrite]| {
        let stage = |(file, index): (&Rewrite, usize)| {
            stage(&file.path, &file.new, &attributes[index], &copy_of(index, &file.path))
                .map_err(Error::writing(&file.path))
        };
        share.iter().zip(first..).map(stage).collect::<Result<Vec<_>>>()
    };
    let size = files.len().div_ceil(THREADS).max(MIN_FILES_PER_THREAD);
    let (own, others) = files.split_at(size.min(files.len()));
    thread::scope(|scope| {
        let spawn = |(share, index)| scope.spawn(move || stage_from(index * size, share));
        let threads: Vec<_> = others.chunks(size).zip(1_usize..).map(spawn).collect();
        let mut swaps = stage_from(0, own)?;
        for thread in threads {
            swaps.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(swaps)
    })
}

pub fn stage(path: &Path, wanted: &Found, attributes: &Attributes, copy: &Path) -> io::Result<Swap> {
    let &Found::File { ref bytes, mode } = wanted else { return Ok(Swap::Remove) };
    let original = fs::symlink_metadata(path);
    if original.is_err() {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
    }
    if mode == LINK {
        os::symlink(&*String::from_utf8_lossy(bytes), copy)?;
        return Ok(Swap::Rename(copy.into()));
    }
    let mut file = os::create(copy, mode)?;
    file.write_all(bytes)?;
    if original.is_err() {
        os::set_attributes(&file, attributes);
    }
    if original.is_ok_and(|original| original.is_file() && !os::stand_in(&file, path, &original)) {
        return Ok(Swap::InPlace(copy.into(), mode));
    }
    os::set_mode(&file, mode)?;
    file.sync_all()?;
    Ok(Swap::Rename(copy.into()))
}

impl Swap {
    pub fn run(self, path: &Path) -> io::Result<()> {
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

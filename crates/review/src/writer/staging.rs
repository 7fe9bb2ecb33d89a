//! A file's new contents, written out beside it and ready to take its place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::disk::{self, Attributes, Found, LINK, os};

pub enum Swap {
    Remove,
    Rename(PathBuf),
    /// Pours the staged copy into the file itself, which keeps its hard links, its owner and its attributes.
    InPlace(PathBuf, u32),
}

/// It must be flushed before its swap is run.
pub struct Staged {
    swap: Swap,
    unflushed: Option<File>,
}

impl Staged {
    pub fn flush(&self) -> io::Result<()> {
        self.unflushed.as_ref().map_or(Ok(()), File::sync_all)
    }

    /// Closes the copy, as Windows needs before a rename.
    pub fn into_swap(self) -> Swap {
        self.swap
    }
}

/// With `attributes`, it is another file than any that is at `path` now.
pub fn stage(path: &Path, wanted: &Found, attributes: Option<&Attributes>, copy: &Path) -> io::Result<Staged> {
    let ready = |swap| Ok(Staged { swap, unflushed: None });
    let &Found::File { ref bytes, mode } = wanted else { return ready(Swap::Remove) };
    let original = fs::symlink_metadata(path);
    if original.is_err() {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
    }
    if mode == LINK {
        os::symlink(&*String::from_utf8_lossy(bytes), copy)?;
        return ready(Swap::Rename(copy.into()));
    }
    let mut file = os::create(copy, mode)?;
    file.write_all(bytes)?;
    if let Some(own) = attributes.filter(|own| **own != os::attributes(path)) {
        os::set_attributes(&file, own);
    } else if original.is_ok_and(|original| original.is_file() && !os::stand_in(&file, path, &original)) {
        return ready(Swap::InPlace(copy.into(), mode));
    }
    os::set_mode(&file, mode)?;
    Ok(Staged { swap: Swap::Rename(copy.into()), unflushed: Some(file) })
}

impl Swap {
    pub fn run(&self, path: &Path) -> io::Result<()> {
        match self {
            Self::Remove => fs::remove_file(path).or_else(|e| if disk::is_absence(&e) { Ok(()) } else { Err(e) }),
            Self::Rename(copy) => os::rename(copy, path),
            Self::InPlace(copy, mode) => {
                let mut file = OpenOptions::new().write(true).open(path)?;
                let size = io::copy(&mut File::open(copy)?, &mut file)?;
                file.set_len(size)?;
                os::set_mode(&file, *mode)?;
                file.sync_all()?;
                fs::remove_file(copy)
            }
        }
    }
}

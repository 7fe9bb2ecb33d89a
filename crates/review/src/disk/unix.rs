use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

pub use std::fs::rename;
pub use std::os::unix::fs::symlink;

use xattr::FileExt;

use super::{Attributes, FRESH};

pub fn mode(metadata: &Metadata) -> u32 {
    metadata.mode() & 0o7777
}

pub fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    // File systems without modes refuse every change, so ask only for a real one.
    if mode == FRESH || mode == self::mode(&file.metadata()?) {
        return Ok(());
    }
    file.set_permissions(Permissions::from_mode(mode))
}

/// A new file that is never more open to others than `mode`. Its owner may write, as setting attributes needs.
pub fn create(path: &Path, mode: u32) -> io::Result<File> {
    let mode = if mode == FRESH { 0o666 } else { (mode & 0o777) | 0o200 };
    OpenOptions::new().write(true).create_new(true).mode(mode).open(path)
}

pub fn attributes(path: &Path) -> Attributes {
    let names = xattr::list(path).into_iter().flatten();
    names.filter_map(|name| xattr::get(path, &name).ok()?.map(|value| (name.into_vec(), value))).collect()
}

/// Those that the system keeps to itself must not stand in the way of the file's return.
pub fn set_attributes(file: &File, attributes: &Attributes) {
    for (name, value) in attributes {
        let _ = file.set_xattr(OsStr::from_bytes(name), value);
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Gives `copy` the owner and the extended attributes of the file at `path`, which it is to replace.
/// False if a rename would lose one of those, or a hard link.
pub fn stand_in(copy: &File, path: &Path, original: &Metadata) -> bool {
    let same_owner = copy.metadata().is_ok_and(|copy| (copy.uid(), copy.gid()) == (original.uid(), original.gid()));
    original.nlink() == 1
        && (same_owner || fchown(copy, Some(original.uid()), Some(original.gid())).is_ok())
        && copy_attributes(path, copy).is_ok()
}

fn copy_attributes(path: &Path, copy: &File) -> io::Result<()> {
    // A file system that cannot list them has none.
    let names: Vec<_> = xattr::list(path).into_iter().flatten().collect();
    for inherited in copy.list_xattr().into_iter().flatten().filter(|name| !names.contains(name)) {
        copy.remove_xattr(inherited)?;
    }
    for name in &names {
        if let Some(value) = xattr::get(path, name)?
            && copy.get_xattr(name)?.as_ref() != Some(&value)
        {
            copy.set_xattr(name, &value)?;
        }
    }
    Ok(())
}

/// Makes renames in this folder survive a power cut, where the file system lets that be asked for.
pub fn sync_folder(path: &Path) {
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::Duration;

pub use std::os::windows::fs::symlink_file as symlink;

use super::Attributes;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

pub fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}

pub fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(mode == 0o444);
    file.set_permissions(permissions)
}

pub fn create(path: &Path, _mode: u32) -> io::Result<File> {
    File::create_new(path)
}

pub fn attributes(_path: &Path) -> Attributes {
    Vec::new()
}

pub fn set_attributes(_file: &File, _attributes: &Attributes) {}

/// Folders in the user's profile inherit an access list that is theirs alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// A rename would lose the file's access list and its hard links, so an existing file is always written in place.
pub fn stand_in(_copy: &File, _path: &Path, _original: &Metadata) -> bool {
    false
}

/// NTFS logs its renames, and a folder cannot be flushed.
pub fn sync_folder(_path: &Path) {}

/// Scanners and editors hold a new file open for a moment.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 0..10 {
        match fs::rename(from, to) {
            Err(error) if matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                std::thread::sleep(Duration::from_millis(30));
            }
            result => return result,
        }
    }
    fs::rename(from, to)
}

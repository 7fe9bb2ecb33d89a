//! Reading files and paths exactly as they are.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

#[cfg_attr(unix, path = "disk/unix.rs")]
#[cfg_attr(windows, path = "disk/windows.rs")]
pub mod os;

pub const MAX_FILE: u64 = 64 << 20;
const MAX_LINK_HOPS: u8 = 40;

/// The mode of a symlink, whose bytes are its target, as in git.
pub const LINK: u32 = 0o120_000;
/// The mode of a file that is yet to be made, and gets what the umask allows.
pub const FRESH: u32 = 0o100_000;

/// Extended attributes, as names and values.
pub type Attributes = Vec<(Vec<u8>, Vec<u8>)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Absent,
    File {
        bytes: Vec<u8>,
        mode: u32,
    },
    /// Too large, forbidden, or something like a folder or a FIFO.
    Unreadable,
}

impl Found {
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Self::File { bytes, .. } = self { Some(bytes) } else { None }
    }

    pub fn mode(&self) -> Option<u32> {
        if let Self::File { mode, .. } = self { Some(*mode) } else { None }
    }

    /// Whether both are known to be the same but for their permissions.
    pub fn is_like(&self, other: &Self) -> bool {
        *other != Self::Unreadable
            && self.holds(other.bytes())
            && (self.mode() == Some(LINK)) == (other.mode() == Some(LINK))
    }

    /// Whether these are the contents, with `None` for no file.
    pub fn holds(&self, expected: Option<&[u8]>) -> bool {
        match self {
            Self::Absent => expected.is_none(),
            Self::File { bytes, .. } => expected == Some(bytes),
            Self::Unreadable => false,
        }
    }
}

/// What is at `path`. A symlink is read itself, not followed.
pub fn read(path: &Path) -> Found {
    match try_read(path) {
        Ok(found) => found,
        Err(error) if is_absence(&error) => Found::Absent,
        Err(_) => Found::Unreadable,
    }
}

fn try_read(path: &Path) -> io::Result<Found> {
    let metadata = fs::symlink_metadata(path)?;
    if metadata.is_symlink() {
        let target = fs::read_link(path)?.into_os_string().into_string();
        return Ok(target.map_or(Found::Unreadable, |target| Found::File { bytes: target.into(), mode: LINK }));
    }
    if !metadata.is_file() || metadata.len() > MAX_FILE {
        return Ok(Found::Unreadable);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let size = File::open(path)?.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
    Ok(if size as u64 > MAX_FILE { Found::Unreadable } else { Found::File { bytes, mode: os::mode(&metadata) } })
}

pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Where a write to `path` would land, even through a dangling symlink or into folders that do not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    follow(path, MAX_LINK_HOPS)
}

/// [`resolve`], except that a symlink at the very end stays.
pub fn resolve_folder(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolve(folder).join(name),
        _ => path.into(),
    }
}

fn follow(path: &Path, hops: u8) -> PathBuf {
    if let Ok(real) = dunce::canonicalize(path) {
        return real;
    }
    let Some(folder) = path.parent() else { return path.into() };
    let Some(name) = path.file_name() else {
        // It ends in `..`, below a folder that does not exist.
        let mut above = follow(folder, hops);
        above.pop();
        return above;
    };
    match fs::read_link(path) {
        Ok(target) if hops > 0 => follow(&folder.join(target), hops - 1),
        _ => follow(folder, hops).join(name),
    }
}

/// The outermost folder that must be made before `path` can be.
pub fn missing_folder(path: &Path) -> Option<PathBuf> {
    path.ancestors().skip(1).take_while(|folder| !folder.exists()).last().map(PathBuf::from)
}

/// Removes the empty folders above `path`, as far up as `outermost`.
pub fn remove_empty_folders(path: &Path, outermost: &Path) {
    for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(outermost)) {
        // One that is in use by now stays.
        let _ = fs::remove_dir(folder);
    }
}

use std::io;
use std::path::{Path, PathBuf};

use loopbell_model::ChangeId;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every error but [`Error::HalfWritten`] leaves the user's files as they were.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no recorded change or session matches {0}")]
    Unknown(String),
    #[error("more than one change or session matches {0}")]
    Ambiguous(String),
    #[error("{0} is already rolled back")]
    AlreadyRolledBack(ChangeId),
    #[error("there is nothing to roll back")]
    NothingToRollBack,
    #[error("only files that changed during shell commands are left, as in {0}")]
    OnlyShell(ChangeId),
    #[error("that work was not recorded")]
    OnlyGaps,
    #[error("another rollback ran while this one was worked out")]
    Overtaken,
    #[error("{0} is not among the files")]
    UnknownFile(PathBuf),
    #[error("{0} is no longer a file that can be read")]
    Unreadable(PathBuf),
    #[error("{0} is not text")]
    NotText(PathBuf),
    #[error("no rollback that still stands matches {0}")]
    UnknownRollback(String),
    #[error("there is no rollback to undo")]
    NothingToRedo,
    #[error("{0} has changed since")]
    Changed(PathBuf),
    #[error("{0} was too large or unreadable, so there is no copy of it")]
    Unrecorded(PathBuf),
    #[error("the saved copy of {0} is missing or damaged")]
    Damaged(PathBuf),
    #[error("{0} or its folder is read-only")]
    ReadOnly(PathBuf),
    #[error("the disk that holds {0} is full")]
    DiskFull(PathBuf),
    #[error("{path}: {source}")]
    Io { path: PathBuf, source: io::Error },
    /// A write stopped partway and could not be taken back. Each later write, and each start, tries again.
    #[error("some files could not be put back: {0}")]
    HalfWritten(Box<Error>),
    #[error("the journal {0} was written by a newer loopbell")]
    NewerFormat(PathBuf),
    #[error("the journal failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the exact result for {0} is not known, so it cannot be split")]
    Unsure(PathBuf),
    #[error("there is no hunk {hunk} among {count}")]
    UnknownHunk { hunk: usize, count: usize },
    #[error("the move from {from} to {to} can only be taken whole")]
    HalfMove { from: PathBuf, to: PathBuf },
}

impl Error {
    /// Names the cause of a failed write to `path`.
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull(path.into()),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly(path.into()),
            _ => Self::Io { path: path.into(), source },
        }
    }
}

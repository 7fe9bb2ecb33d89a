use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The hub answers alike for a model that does not exist and for one that needs a token.
    #[error("the hub has no such model, or does not give it out")]
    Unknown,
    #[error("there is no such folder")]
    NoFolder,
    #[error("the model has no {0}")]
    Lacks(&'static str),
    /// Names the architecture, or the part of it, that cannot be run.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A cross-encoder was given as an embedder, or the reverse.
    #[error("the model is made for another task")]
    OtherTask,
    #[error("{file} is damaged: {cause}")]
    Damaged { file: &'static str, cause: String },
    /// Worth another try later.
    #[error("{host} cannot be reached: {cause}")]
    Unreachable { host: String, cause: String },
    #[error("{host} refused: {cause}")]
    Refused { host: String, cause: String },
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("the model failed: {0}")]
    Run(String),
    #[error("cancelled")]
    Cancelled,
}

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Run(first_line(&error))
    }
}

/// candle appends a backtrace when `RUST_BACKTRACE` is set.
pub(crate) fn first_line(error: &dyn std::fmt::Display) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    |source| Error::Io { path: path.to_owned(), source }
}

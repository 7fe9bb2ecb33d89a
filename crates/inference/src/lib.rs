//! Local models that embed and re-rank text, and the client of one that writes. Every call blocks.

mod embedder;
mod encoder;
mod error;
mod files;
mod http;
mod hub;
mod reranker;
mod writer;

use std::path::Path;

pub use embedder::Embedder;
pub use error::{Error, Result};
pub use http::Server;
pub use hub::{Hub, Watcher};
pub use reranker::Reranker;
pub use writer::Writer;

/// What a [`Hub`] can load.
pub trait Model: Sized + Send + Sync + 'static {
    /// Whether this kind of model can be run, going by its small files alone.
    fn check(folder: &Path) -> Result<()>;
    fn open(folder: &Path) -> Result<Self>;
}

//! Search, symbols and links across a project.
//!
//! An [`Index`] keeps a store in step with a project's files, and a [`Snapshot`] answers questions about one state of
//! it. Paths are relative to the project, with `/` between their parts, and lines count from 1.

mod catalog;
mod error;
mod index;
mod job;
pub mod links;
mod search;
mod snapshot;
mod source;
mod status;
mod store;
mod structure;
mod summary;
mod symbols;
mod terms;
mod update;
mod vectors;

pub use catalog::{Failure, File, Skip, Summary};
pub use error::{Error, Result};
pub use index::{Index, Options, Parser};
pub use job::{Changes, Job, Progress};
pub use search::{Corpus, Search, Weights};
pub use snapshot::{ChunkKey, Found, Hit, Readable, Snapshot};
pub use source::{Role, is_secret, without_keys};
pub use status::Status;
pub use structure::Entry;
pub use summary::WrittenSummary;
pub use symbols::Definition;
pub use vectors::{Vectors, as_prose, rerank};

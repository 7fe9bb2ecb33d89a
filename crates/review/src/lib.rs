//! Bytes: diffs, the journal of agent edits, and rollback. Nothing else in loopbell writes a user's files.
//!
//! Every call blocks. Files over 64 MiB are not recorded, and files over 16 MiB are not drawn.

mod disk;
mod error;
mod hunks;
mod journal;
mod proposal;
mod store;
mod unified;
mod writer;

pub use error::Error;
pub use journal::{Journal, Limits, NewChange};
pub use proposal::{FileWrite, first_changed, pick_hunks, preview};
pub use unified::unified;

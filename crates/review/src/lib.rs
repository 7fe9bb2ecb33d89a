//! Bytes: diffs, the journal of agent edits, and rollback. Nothing else in loopbell writes a user's files.
//!
//! Every call blocks. Files over 64 MiB are not recorded, and files over 16 MiB are not drawn.

mod disk;
mod edited;
mod error;
mod history;
mod hunks;
mod journal;
mod lines;
mod merge;
mod moves;
mod proposal;
mod revert;
mod store;
mod text;
mod unified;
mod warnings;
mod writer;

pub use edited::retyped;
pub use error::{Error, Result};
pub use history::{History, Plan, Planned, ShellWork, Touched};
pub use journal::{Journal, LabelledEdit, Limits, NewChange};
pub use proposal::{FileWrite, check_writable, first_changed, intact, pick, preview, seal, whole};
pub use unified::unified;
pub use warnings::warnings;

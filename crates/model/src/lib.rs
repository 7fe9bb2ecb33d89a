//! The words that every part of loopbell shares.

mod alert;
mod ask;
mod ask_first;
mod change;
mod event;
mod id;
mod problem;
mod session;
mod text;

pub use alert::*;
pub use ask::*;
pub use ask_first::*;
pub use change::*;
pub use event::*;
pub use id::*;
pub use problem::*;
pub use session::*;
pub use text::*;

/// Milliseconds since the Unix epoch.
pub type Millis = u64;

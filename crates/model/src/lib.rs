//! The words that every part of loopbell shares.

mod alert;
mod ask;
mod ask_first;
mod change;
mod event;
mod exclude;
mod id;
mod log;
mod problem;
mod progress;
mod session;
mod text;

pub use alert::*;
pub use ask::*;
pub use ask_first::*;
pub use change::*;
pub use event::*;
pub use exclude::*;
pub use id::*;
pub use log::*;
pub use problem::*;
pub use progress::*;
pub use session::*;
pub use text::*;

/// Milliseconds since the Unix epoch.
pub type Millis = u64;

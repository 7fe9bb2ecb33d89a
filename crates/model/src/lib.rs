//! The words that every part of loopbell shares.

mod alert;
mod answer;
mod ask;
mod ask_first;
mod change;
mod chat;
pub mod clock;
mod diff;
mod event;
mod exclude;
mod extension;
mod id;
mod json;
mod log;
mod names;
mod preferences;
mod problem;
mod progress;
mod prompt;
mod session;
mod text;

pub use alert::*;
pub use answer::*;
pub use ask::*;
pub use ask_first::*;
pub use change::*;
pub use chat::*;
pub use diff::*;
pub use event::*;
pub use exclude::*;
pub use extension::*;
pub use id::*;
pub use json::*;
pub use log::*;
pub use names::*;
pub use preferences::*;
pub use problem::*;
pub use progress::*;
pub use prompt::*;
pub use session::*;
pub use text::*;

/// Milliseconds since the Unix epoch.
pub type Millis = u64;

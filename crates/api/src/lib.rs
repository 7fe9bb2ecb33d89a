//! How the tray app and the command line talk to the daemon.

mod chat;
mod client;
mod hosts;
mod index;
mod insight;
mod journal;
mod manage;
mod prompt;
mod setup;
pub mod socket;
mod wire;
pub mod worker;

pub use chat::*;
pub use client::*;
pub use hosts::*;
pub use index::*;
pub use insight::*;
pub use journal::*;
pub use manage::*;
pub use prompt::*;
pub use setup::*;
pub use wire::*;

//! How the tray app and the command line talk to the daemon.

mod client;
mod health;
pub mod socket;
mod wire;

pub use client::*;
pub use health::*;
pub use wire::*;

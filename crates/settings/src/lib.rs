//! The settings file, loopbell's folders and the message catalogue.

pub mod catalogue;
mod folders;

pub use folders::*;

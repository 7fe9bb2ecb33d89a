//! The settings file, loopbell's folders and the message catalogue.

pub mod catalogue;
mod file;
mod folders;

pub use file::*;
pub use folders::*;

//! The settings file, loopbell's folders and the message catalogue.

pub mod catalogue;
mod file;
mod folders;
mod values;

pub use folders::*;
pub use values::*;

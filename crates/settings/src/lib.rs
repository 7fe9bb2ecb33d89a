//! The settings file, loopbell's folders, its debug log and the message catalogue.

pub mod catalogue;
pub mod debug_log;
mod edit;
mod file;
mod folders;
mod hotkey;
mod read;
mod schema;
mod values;

pub use file::SettingsFile;
pub use folders::*;
pub use schema::{format_key, format_value, is_heading, parse_key};
pub use values::*;

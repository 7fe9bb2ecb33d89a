//! The core, tested as values: time and inputs go in, and effects come out.

mod answers;
mod asks;
mod edits;
mod endings;
mod histories;
mod reconnecting;
mod reviews;
mod rig;
mod target;
mod trouble;

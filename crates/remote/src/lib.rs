//! Other machines. Only [`link`] does I/O, and all that it hands on has crossed the [`border`].

mod allowance;
pub mod border;
pub mod launch;
pub mod link;
pub mod lists;
mod mirror;
mod route;

pub use launch::{Fault, Obstacle};
pub use mirror::{Memory, Mirror, RING_GAP, merged};
pub use route::{Route, route};

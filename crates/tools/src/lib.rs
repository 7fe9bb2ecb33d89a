//! The agent's code tools, and the worker process that runs them.

mod admission;
mod models;
mod paths;
mod reading;
mod review;
mod tool;
mod wording;
pub mod worker;

pub use admission::{Admitted, Caller, admit};
pub use models::Models;
pub use paths::{holds_home, project_of};
pub use tool::{Status, TOOLS, Tool};

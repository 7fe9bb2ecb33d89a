//! Runs loopbell's real programs against real opencode, a scripted model and a headless desktop.
//!
//! Everything happens in a [`Sandbox`], which has its own home folder and ends whatever was started in it.
//! The harness panics when something goes wrong, and the sandbox then prints what it knows.

pub mod acp;
pub mod demo;
pub mod desktop;
#[cfg(unix)]
pub mod machine;
pub mod model;
pub mod opencode;
pub mod process;
pub mod product;
pub mod project;
pub mod relay;
pub mod sandbox;
pub mod script;
pub mod server;
pub mod sweep;
pub mod transcript;
pub mod tui;
pub mod wait;

pub use desktop::Desktop;
pub use model::Model;
pub use opencode::Version;
pub use product::Loopbell;
pub use project::Project;
pub use sandbox::Sandbox;
pub use server::Server;
pub use tui::Tui;

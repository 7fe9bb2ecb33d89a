//! Shell completions and the man page.

use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {}

pub fn run(command: Command) {
    match command {}
}

//! Waits for stdin to close, then ends a sandbox's processes and removes its folder.

use std::io;
use std::path::PathBuf;

use loopbell_tests::{Sandbox, sweep};

fn main() -> io::Result<()> {
    let root = std::env::args_os().nth(1).map(PathBuf::from).filter(|root| Sandbox::is_at(root));
    let root = root.ok_or_else(|| io::Error::other("the argument must be a sandbox's folder"))?;
    io::copy(&mut io::stdin(), &mut io::sink())?;
    sweep::sweep(&root)
}

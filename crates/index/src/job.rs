use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// How a caller follows and stops work that may be long. What was committed before a cancellation is kept.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub cancel: &'a AtomicBool,
    /// Called once for each file, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
    /// Called with each folder that is looked into, before its files are.
    pub entering: &'a (dyn Fn(&Path) + Sync),
}

/// In files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    pub indexed: usize,
    pub removed: usize,
}

impl Default for Job<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Job { cancel: &NEVER, progress: &|_| {}, entering: &|_| {} }
    }
}

impl Job<'_> {
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

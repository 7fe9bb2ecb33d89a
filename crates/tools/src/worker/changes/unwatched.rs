//! kqueue needs a handle for every file, and FSEvents and Windows report a write some time after it.

use std::path::{Path, PathBuf};

pub struct Changes;

impl Changes {
    pub fn new(_root: &Path) -> Self {
        Self
    }

    pub fn watch(&self, _folder: &Path) {}

    pub fn take(&self) -> Option<Vec<PathBuf>> {
        None
    }
}

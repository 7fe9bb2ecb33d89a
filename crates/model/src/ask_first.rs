use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Where edits ask first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AskFirst {
    pub all: bool,
    /// Exceptions, each for a folder and all below it. The deepest one counts.
    pub projects: BTreeMap<PathBuf, bool>,
}

impl AskFirst {
    pub fn covers(&self, directory: &Path) -> bool {
        directory.ancestors().find_map(|folder| self.projects.get(folder)).copied().unwrap_or(self.all)
    }
}

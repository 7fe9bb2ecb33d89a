use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// opencode's own files. It follows the XDG layout on every OS.
#[derive(Clone, Debug)]
pub struct Places {
    pub config: PathBuf,
    pub log: PathBuf,
    /// Where opencode 2's shared service publishes its address.
    pub service: PathBuf,
    /// Holds a git repository for each project and worktree, with a tree from before and after each step.
    pub snapshots: PathBuf,
    pub home: PathBuf,
}

impl Places {
    pub fn of_user(home: &Path) -> Self {
        Self::by(home, |name| std::env::var_os(name))
    }

    /// As an opencode with these variables has them.
    pub fn by(home: &Path, variable: impl Fn(&str) -> Option<OsString>) -> Self {
        let folder = |name, default| {
            let chosen = variable(name).filter(|value| !value.is_empty());
            chosen.map_or_else(|| home.join(default), PathBuf::from).join("opencode")
        };
        Self {
            config: folder("XDG_CONFIG_HOME", ".config"),
            log: folder("XDG_DATA_HOME", ".local/share").join("log").join("opencode.log"),
            service: folder("XDG_STATE_HOME", ".local/state").join("service.json"),
            snapshots: folder("XDG_DATA_HOME", ".local/share").join("snapshot"),
            home: home.to_owned(),
        }
    }
}

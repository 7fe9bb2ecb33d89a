//! Which repository and branch each project is on.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::Engine;

/// They are read again when the state changes, but no more often than this.
const GAP: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkout {
    pub repository: PathBuf,
    pub branch: Option<String>,
}

impl Engine {
    /// Apart from the rest, so that a slow disk delays no alert.
    pub async fn follow_checkouts(self: Arc<Self>) {
        let mut state = self.state.subscribe();
        while state.changed().await.is_ok() {
            let folders: Vec<_> =
                state.borrow_and_update().projects.iter().map(|project| project.directory.clone()).collect();
            let read_all =
                || folders.into_iter().filter_map(|folder| read(&folder).map(|found| (folder, found))).collect();
            let found: HashMap<_, _> = tokio::task::spawn_blocking(read_all).await.unwrap_or_default();
            if std::mem::replace(&mut self.lock().checkouts, found.clone()) != found {
                self.changed.notify_one();
            }
            tokio::time::sleep(GAP).await;
        }
    }
}

fn read(folder: &Path) -> Option<Checkout> {
    let top = folder.ancestors().find(|folder| folder.join(".git").exists())?;
    let line = |file: PathBuf| Some(fs::read_to_string(file).ok()?.trim().to_owned());
    // A worktree's `.git` is a file that names its own git folder, which in turn names the shared one.
    let own = line(top.join(".git")).and_then(|link| Some(top.join(link.strip_prefix("gitdir:")?.trim())));
    let own = own.unwrap_or_else(|| top.join(".git"));
    let shared = line(own.join("commondir")).and_then(|shared| dunce::canonicalize(own.join(shared)).ok());
    let repository = shared.map(|shared| if shared.ends_with(".git") { shared.with_file_name("") } else { shared });
    let head = line(own.join("HEAD"))?;
    let branch = head.strip_prefix("ref: refs/heads/").or(head.get(..8)).filter(|name| *name != ".invalid");
    Some(Checkout {
        repository: repository.as_deref().unwrap_or(top).components().collect(),
        branch: branch.map(str::to_owned),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worktree_shares_its_repository_and_has_its_own_branch() {
        let folder = tempfile::tempdir().unwrap();
        let main = dunce::canonicalize(folder.path()).unwrap().join("main");
        fs::create_dir_all(main.join("src")).unwrap();
        for step in ["init -b trunk", "commit --allow-empty -m start", "worktree add -b fix/cart ../fix"] {
            let mut git = std::process::Command::new("git");
            git.current_dir(&main).env("GIT_CONFIG_GLOBAL", "/dev/null").args([
                "-c",
                "user.name=t",
                "-c",
                "user.email=t@t",
            ]);
            assert!(git.args(step.split(' ')).output().unwrap().status.success());
        }
        let on = |branch: &str| Some(Checkout { repository: main.clone(), branch: Some(branch.to_owned()) });
        assert_eq!(read(&main.join("src")), on("trunk"));
        assert_eq!(read(&main.with_file_name("fix")), on("fix/cart"));
    }
}

//! A fresh git worktree for a new session.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use loopbell_model::{Code, Problem, one_line};
use loopbell_opencode::discover;
use loopbell_settings::problem;
use tokio::process::Command;

use crate::engine::Engine;
use crate::wording::shown;

const NAME_WORDS: usize = 4;
const LONGEST_WORD: usize = 12;

pub fn checkout_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// The prompt's first words, and the end of the mark that sets it apart.
pub fn name(prompt: &str, mark: &str) -> String {
    let words =
        prompt.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| (1..=LONGEST_WORD).contains(&word.len()));
    let words: Vec<_> = words.take(NAME_WORDS).chain([&mark[mark.len() - 6..]]).collect();
    words.join("-").to_ascii_lowercase()
}

impl Engine {
    /// Checks the project's present commit out on a new branch, unless an earlier try has. Gives the project's
    /// folder in there.
    pub(super) async fn make_worktree(&self, project: &Path, name: &str) -> Result<PathBuf, Problem> {
        let top = checkout_around(project);
        let top = top.ok_or_else(|| problem!(Code::Refused, "prompt-no-repository", path = shown(project)))?;
        let path = self.setup.folders.data.join("worktrees").join(top.file_name().unwrap_or_default()).join(name);
        if !path.join(".git").exists() {
            let mut git = Command::new("git");
            // Its filters and hooks need the user's tools. The mark in the name keeps `-B` from any other branch.
            git.envs(&self.finding().await.environment).current_dir(top).stdin(Stdio::null());
            git.args(["worktree", "add", "--quiet", "-B", &format!("loopbell/{name}")]).arg(&path).arg("HEAD");
            let failed = |cause: &str| problem!(Code::Failed, "prompt-worktree-failed", cause = one_line(cause, 400));
            let output = discover::detach(&mut git).output().await.map_err(|error| failed(&format!("git: {error}")))?;
            if !output.status.success() {
                return Err(failed(&String::from_utf8_lossy(&output.stderr)));
            }
        }
        let inside = project.strip_prefix(top).map(|below| path.join(below)).ok().filter(|inside| inside.is_dir());
        self.folder(&inside.unwrap_or(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_suits_a_branch_and_a_folder_whatever_the_prompt() {
        assert_eq!(name("--Fix the ../cart's total, now", "ses_00abcdef"), "fix-the-cart-s-abcdef");
        assert_eq!(name("修复 购物车", "ses_00abcdef"), "abcdef");
    }
}

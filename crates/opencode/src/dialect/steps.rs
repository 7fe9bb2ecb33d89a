//! opencode snapshots a git checkout before and after each model step, which is the only record of what a shell
//! command has changed.

use std::path::{Path, PathBuf};

use loopbell_model::*;
use serde_json::Value;

use super::{Translator, id};
use crate::now;

#[derive(Default)]
pub struct Step {
    tree: Option<String>,
    since: Millis,
    pub ran_shell: bool,
}

impl Translator {
    pub(super) fn start_step(&mut self, session: SessionId, tree: &Value) {
        let step = self.steps.entry(session).or_default();
        (step.tree, step.since) = (id(tree), now());
    }

    pub(super) fn end_step(&mut self, session: SessionId, tree: &Value) {
        let Some(step) = self.steps.remove(&session).filter(|step| step.ran_shell) else { return };
        let snapshots = self.snapshots(&session, step, tree);
        if snapshots.as_ref().is_none_or(|trees| trees.before != trees.after) {
            self.emit(Event::ShellRan { session, snapshots });
        }
    }

    fn snapshots(&self, session: &SessionId, step: Step, tree: &Value) -> Option<Snapshots> {
        let (before, after) = (step.tree?, id(tree)?);
        let worktree = self.checkout(session)?.to_owned();
        let name = sha1_smol::Sha1::from(worktree.to_str()?).hexdigest();
        let git_dir = PathBuf::from(self.projects.get(session)?).join(name);
        Some(Snapshots { git_dir, worktree, before, after, since: step.since })
    }

    /// The top of the session's checkout. The session may be in a folder below it.
    pub(super) fn checkout(&self, session: &SessionId) -> Option<&Path> {
        let folder = self.sessions.get(session)?.directory.as_deref()?;
        Some(folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(folder))
    }
}

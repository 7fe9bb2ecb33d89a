//! The agent is told of a partial accept just before it is written. Should the daemon die in between, the next one
//! corrects that.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_model::{AskId, Problem, SessionId};
use loopbell_settings::{replace_file, text};

use crate::engine::Engine;

/// It is kept by being dropped.
pub struct Promise(PathBuf);

impl Drop for Promise {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

impl Engine {
    pub(super) fn promise(&self, ask: &AskId, session: &SessionId, files: &str) -> Result<Promise, Problem> {
        let file = self.promises().join(ask.as_ref());
        let _ = fs::create_dir_all(self.promises());
        tokio::task::block_in_place(|| replace_file(&file, format!("{session}\n{files}").as_bytes()))?;
        Ok(Promise(file))
    }

    pub(super) fn correct_broken_promises(self: &Arc<Self>) {
        for broken in fs::read_dir(self.promises()).into_iter().flatten().flatten().map(|entry| Promise(entry.path())) {
            if let Some((session, files)) = fs::read_to_string(&broken.0).unwrap_or_default().split_once('\n') {
                self.tell_agent(session.into(), text!("agent-part-doubtful", files = files));
            }
        }
    }

    fn promises(&self) -> PathBuf {
        self.setup.folders.state.join("promises")
    }
}

//! An approval in opencode's own terminal wipes whatever was saved while the edit waited. Such saves are journalled
//! as what the edit replaces, so that rolling it back brings them back.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_core::Input;
use loopbell_model::{AskBody, Proposal, Proposed};

use crate::configure::SAVE_SETTLES;
use crate::engine::Engine;
use crate::watch::FileWatch;

impl Engine {
    pub async fn keep_saves(self: Arc<Self>) {
        let mut state = self.state.subscribe();
        loop {
            let files = self.files_under_review();
            let watch = Some(Vec::from_iter(files.clone()))
                .filter(|files| !files.is_empty())
                .and_then(|files| FileWatch::of_all(files).ok());
            let saves = async {
                let Some(mut changes) = watch.as_ref().map(FileWatch::changes) else {
                    return std::future::pending().await;
                };
                changes.mark_changed();
                while changes.changed().await.is_ok() {
                    tokio::time::sleep(SAVE_SETTLES).await;
                    changes.mark_unchanged();
                    self.journal_saves().await;
                }
                std::future::pending().await
            };
            tokio::select! {
                () = saves => {}
                () = async { while state.changed().await.is_ok() && self.files_under_review() == files {} } => {}
            }
        }
    }

    fn bodies(&self) -> Vec<Arc<AskBody>> {
        self.lock().bodies.values().cloned().collect()
    }

    fn files_under_review(&self) -> BTreeSet<PathBuf> {
        self.bodies().iter().flat_map(|body| proposals(body)).map(|file| file.path.clone()).collect()
    }

    async fn journal_saves(self: &Arc<Self>) {
        let bodies = self.bodies();
        let saved = tokio::task::spawn_blocking(move || {
            let files = bodies.iter().flat_map(|body| proposals(body));
            files.filter(|file| !is_applied(file)).map(|file| file.path.clone()).collect()
        });
        self.step(Input::Recorded(self.capture(saved.await.unwrap_or_default()).await));
    }
}

fn proposals(body: &AskBody) -> &[Proposal] {
    if let AskBody::Edit { proposals, .. } = body { proposals } else { &[] }
}

/// opencode's own write can be seen before the news that the ask was approved.
fn is_applied(file: &Proposal) -> bool {
    let after = match &file.after {
        Proposed::Bytes(bytes) => Some(bytes.clone()),
        Proposed::Deleted => None,
        Proposed::Unsure(_) => return false,
    };
    let as_written =
        Proposal { path: file.path.clone(), moved_from: None, adds: false, before: after, after: Proposed::Deleted };
    loopbell_review::first_changed(&[as_written]).is_none()
}

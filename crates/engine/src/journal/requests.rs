//! Lists recorded changes, and takes them back.

use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::{JournalReply, JournalRequest, Reply, RollbackScope};
use loopbell_model::*;
use loopbell_opencode::now;
use loopbell_review::{Error, Journal};

use crate::engine::Engine;

impl Engine {
    pub async fn serve_journal(self: &Arc<Self>, request: JournalRequest) -> Result<Reply, Problem> {
        match request {
            JournalRequest::Changes { directory, session, limit } => {
                let session = session.map(|session| self.lock().core.root_of(session).0);
                let changes =
                    self.journal.run(move |journal| journal.changes(directory.as_deref(), session.as_deref(), limit));
                Ok(Reply::Journal(JournalReply::Changes { changes: changes.await?, gaps: Vec::new() }))
            }
            JournalRequest::Rollback { scope, .. } => self.rewrite(move |journal| roll_back(journal, scope)).await,
            JournalRequest::Redo { .. } => self.rewrite(|journal| journal.redo(now())).await,
        }
    }

    async fn rewrite(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Journal) -> Result<Vec<PathBuf>, Error> + Send + 'static,
    ) -> Result<Reply, Problem> {
        let paths = self.journal.run(job).await?;
        self.files_changed(paths.clone()).await;
        Ok(Reply::Journal(JournalReply::Rewritten { rollback: "".into(), paths, left: Vec::new(), gaps: Vec::new() }))
    }
}

fn roll_back(journal: &mut Journal, scope: RollbackScope) -> Result<Vec<PathBuf>, Error> {
    let ids = match scope {
        RollbackScope::Changes { ids } => ids.iter().map(|id| journal.find(id.as_ref())).collect::<Result<_, _>>()?,
        RollbackScope::Turn { session, .. } => journal.of_session(session.as_ref(), true)?,
        RollbackScope::Session { session } => journal.of_session(session.as_ref(), false)?,
        RollbackScope::Hunks { .. } | RollbackScope::Files { .. } => Vec::new(),
    };
    journal.rollback(&ids, now())
}

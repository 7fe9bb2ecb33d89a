//! Lists recorded changes, and takes them back.

use std::path::PathBuf;
use std::sync::Arc;

use loopbell_api::{JournalReply, JournalRequest, Reply};
use loopbell_model::*;
use loopbell_opencode::now;
use loopbell_review::Planned;

use super::wording;
use crate::engine::Engine;

impl Engine {
    pub async fn serve_journal(self: &Arc<Self>, request: JournalRequest) -> Result<Reply, Problem> {
        let reply = match request {
            JournalRequest::Changes { directory, session, limit } => {
                let session = session.map(|session| self.lock().core.root_of(session).0);
                let listed = self.journal.read(move |history| {
                    let (directory, session) = (directory.as_deref(), session.as_deref());
                    let changes = history.changes(directory, session, limit)?;
                    let mut gaps = history.gaps(directory, session, limit)?;
                    if let Some(oldest) = changes.last().filter(|_| limit == Some(changes.len())) {
                        gaps.retain(|gap| gap.at >= oldest.origin.turn);
                    }
                    Ok(JournalReply::Changes { changes, gaps })
                });
                listed.await?
            }
            JournalRequest::Rollback { scope, resolutions } => {
                self.rewrite(self.journal.read(move |history| history.plan_rollback(&scope, &resolutions)).await?)
                    .await?
            }
            JournalRequest::Redo { rollback, resolutions } => {
                let planned = self.journal.read(move |history| history.plan_redo(rollback.as_ref(), &resolutions));
                self.rewrite(planned.await?).await?
            }
        };
        Ok(Reply::Journal(reply))
    }

    /// A change's files, with the folder that their paths are shown from. `id` may be the start of an id.
    pub async fn change_detail(&self, id: String) -> Result<(Vec<FileDiff>, PathBuf), Problem> {
        let id = ChangeId(id);
        self.journal.read(move |history| Ok((history.diff(&id)?, history.directory_of(&id)?))).await
    }

    async fn rewrite(self: &Arc<Self>, planned: Planned) -> Result<JournalReply, Problem> {
        let plan = match planned {
            Planned::Ready(plan) => plan,
            Planned::Conflicts(conflicts) => return Ok(JournalReply::Conflicts { conflicts }),
        };
        let engine = Arc::clone(self);
        // Once the files are written, editors and agents must hear of it even if the client has gone.
        let task = tokio::spawn(async move {
            let (rollback, plan) = engine.journal.run(|journal| Ok((journal.carry_out(&plan, now())?, plan))).await?;
            let paths = plan.paths();
            for (session, files) in &plan.touched {
                engine.tell_agent(session.clone(), wording::news_for_agent(files, plan.is_redo()));
            }
            engine.files_changed(paths.clone()).await;
            Ok(JournalReply::Rewritten { rollback, paths, left: plan.left, gaps: plan.gaps })
        });
        task.await.map_err(|_| super::stopped())?
    }
}

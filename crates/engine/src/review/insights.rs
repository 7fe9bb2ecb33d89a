//! What an edit does to its files' structure. The index's worker parses them, so that the daemon never does.

use std::sync::Arc;

use loopbell_api::Reply;
use loopbell_api::worker::{EditToReview, WorkerRequest};
use loopbell_model::*;

use crate::engine::Engine;

/// The text of an edit's files, on both sides. Files that do not fit go unparsed.
const MAX_TEXT: usize = 8 << 20;

impl Engine {
    pub async fn insights(self: &Arc<Self>, id: String, callers: bool) -> Result<Reply, Problem> {
        let (Detail::Edit { mut files }, directory) = self.detail(id).await? else {
            return Ok(Reply::Insights { files: Vec::new() });
        };
        let mut room = MAX_TEXT;
        files.retain(|file| {
            let DiffContent::Text { before, after, .. } = &file.content else { return false };
            room.checked_sub(before.len() + after.len()).map(|left| room = left).is_some()
        });
        if files.is_empty() {
            return Ok(Reply::Insights { files: Vec::new() });
        }
        let request = WorkerRequest::Review(EditToReview { directory, files, callers });
        Ok(Reply::Insights { files: crate::ask_worker(&self.setup.folders, &request, drop).await? })
    }
}

//! Ties a conversation's edits to the journal, and goes back to a message by rolling them back.

use std::sync::Arc;

use loopbell_api::{ChatReply, JournalReply, JournalRequest, Reply};
use loopbell_model::*;
use loopbell_opencode::chat::{Chat, Extent};
use loopbell_settings::problem;
use serde::{Deserialize, Serialize};

use super::{message_named, taken_up_at, verdicts};
use crate::engine::Engine;
use crate::prompt::store::{EDITS, FORKS};

/// loopbell writes a part that the user has accepted after it has rejected the call, so the step may have ended.
const LATE_WRITE: Millis = 5_000;
/// Some providers give every step's call the same id.
const MOST_UNDER_ONE_ID: usize = 200;
const DEEPEST_FORK: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct EditLink {
    change: ChangeId,
    at: Millis,
    was_reviewed: bool,
}

/// A fork's earlier edits are in the journal under the session that it was made from.
#[derive(Serialize, Deserialize)]
pub struct Fork {
    pub of: SessionId,
    /// It shares what happened there before this time.
    pub until: Millis,
}

impl Engine {
    /// If this fails, the chat shows opencode's own diff.
    pub fn note_edit(&self, call: &CallId, change: &Change) {
        let mut links = self.prompt_store().get(EDITS, &call.0).ok().flatten().unwrap_or_default();
        links.drain(..links.len().saturating_sub(MOST_UNDER_ONE_ID));
        links.push(EditLink {
            change: change.id.clone(),
            at: change.at,
            was_reviewed: change.cause == Cause::Reviewed,
        });
        let _ = self.prompt_store().put(EDITS, &call.0, &links);
        self.reports.live.stir(Some(change.origin.session.as_ref()), |stirs| stirs.tail = true);
    }

    pub(super) fn link_edits(&self, chat: &Chat, message: &mut ChatMessage) {
        verdicts::reword(message);
        let during = message.at..=message.ended_at.map_or(Millis::MAX, |end| end.saturating_add(LATE_WRITE));
        for part in &mut message.parts {
            let ChatPart::Tool(call) = part else { continue };
            if call.activity.kind == ActivityKind::Edit
                && !matches!(call.status, ToolStatus::Pending | ToolStatus::Running)
            {
                let made_in = |Fork { of, .. }| self.prompt_store().get(EDITS, &Chat::call_in(&of, call).0).ok()?;
                let fits = |link: &EditLink| {
                    during.contains(&link.at) && link.was_reviewed == (call.status != ToolStatus::Done)
                };
                let link = self.lineage(&chat.record.id).into_iter().filter_map(made_in).flatten().find(fits);
                call.change = link.map(|link| link.change);
            }
        }
    }

    /// The session itself, and then each that it descends from.
    fn lineage(&self, session: &SessionId) -> Vec<Fork> {
        let source = |fork: &Fork| {
            let source = self.prompt_store().get(FORKS, fork.of.as_ref()).ok()??;
            Some(Fork { until: source.until.min(fork.until), ..source })
        };
        std::iter::successors(Some(Fork { of: session.clone(), until: Millis::MAX }), source)
            .take(DEEPEST_FORK)
            .collect()
    }

    /// opencode's own revert would also take back what the user and other sessions have written since.
    pub(super) async fn go_back(
        self: &Arc<Self>,
        id: &SessionId,
        message: &MessageId,
        resolutions: Vec<Resolution>,
    ) -> Result<Reply, Problem> {
        let chat = self.chat_to_fork(id).await?;
        self.require_rest(id)?;
        let message = message_named(&chat, message, Extent::Whole).await?;
        if message.author != Author::User || chat.record.parent.is_some() {
            return Err(problem!(Code::Usage, "chat-not-a-prompt"));
        }
        let since = taken_up_at(&chat, &message.id).await?;
        let (changes, gaps) = self.work_since(id, since).await?;
        let (by_shell, edits): (Vec<_>, Vec<_>) = changes.into_iter().partition(|change| change.cause == Cause::Shell);
        let (mut rollback, mut paths) = (None, Vec::new());
        if !edits.is_empty() {
            let scope = RollbackScope::Changes { ids: edits.into_iter().map(|change| change.id).collect() };
            match self.serve_journal(JournalRequest::Rollback { scope, resolutions }).await? {
                Reply::Journal(JournalReply::Rewritten { rollback: id, paths: written, .. }) => {
                    (rollback, paths) = (Some(id), written);
                }
                conflicts => return Ok(conflicts),
            }
        }
        let forked = self.fork(&chat, Some(&message.id), since).await;
        if forked.is_err() && rollback.is_some() {
            self.serve_journal(JournalRequest::Redo { rollback: rollback.clone(), resolutions: Vec::new() }).await?;
        }
        let mut left: Vec<_> = by_shell.into_iter().flat_map(|change| change.files).map(|file| file.path).collect();
        left.sort();
        left.dedup();
        let prompt = self.as_typed(message.parts.into_iter().collect(), Some(&chat.record));
        Ok(Reply::Chat(ChatReply::WentBack { session: forked?, prompt, rollback, paths, left, gaps }))
    }

    /// The changes that are still applied, and the gaps.
    async fn work_since(&self, session: &SessionId, since: Millis) -> Result<(Vec<Change>, Vec<Gap>), Problem> {
        let lineage = self.lineage(session);
        let work = self.journal.read(move |history| {
            let (mut changes, mut gaps) = (Vec::new(), Vec::new());
            for Fork { of, until } in &lineage {
                let (of, span) = (Some(of.as_ref()), since..*until);
                changes.extend(history.changes(None, of, None)?.into_iter().filter(|change| span.contains(&change.at)));
                gaps.extend(history.gaps(None, of, None)?.into_iter().filter(|gap| span.contains(&gap.at)));
            }
            changes.retain(|change| change.state != ChangeState::RolledBack);
            Ok((changes, gaps))
        });
        work.await
    }
}

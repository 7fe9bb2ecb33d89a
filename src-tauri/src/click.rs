//! What a menu item or a notification's button does.

use loopbell_api::{JournalRequest, PromptRequest, Request, RollbackScope, View};
use loopbell_model::{AlertId, ChangeId, SessionId};
use serde::{Deserialize, Serialize};

/// The desktop hands it back as it was drawn, so a click never acts on something newer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Click {
    Show(View),
    ShowAndDismiss(View, AlertId),
    /// If the daemon refuses, the view opens to show how things stand.
    Request {
        request: Request,
        if_refused: View,
    },
    /// Rolls back the edit that overwrote a save, and closes its alert. A conflict counts as a refusal.
    Restore {
        change: ChangeId,
        alert: AlertId,
        if_refused: View,
    },
    OpenDebugLog,
    Quit,
}

pub fn rollback(change: ChangeId) -> Request {
    Request::Journal(JournalRequest::Rollback {
        scope: RollbackScope::Changes { ids: vec![change] },
        resolutions: Vec::new(),
    })
}

impl Click {
    pub fn go_to(session: &SessionId) -> Self {
        Self::on_session(Request::GoTo { session: session.clone() }, session)
    }

    pub fn stop(session: &SessionId) -> Self {
        Self::on_session(Request::Prompt(PromptRequest::Abort { session: session.clone() }), session)
    }

    fn on_session(request: Request, session: &SessionId) -> Self {
        Self::Request { request, if_refused: View::Session { id: session.clone() } }
    }

    /// Empty, which does nothing, if it names a path that is not Unicode.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn decode(encoded: &str) -> Option<Self> {
        serde_json::from_str(encoded).ok()
    }
}

//! What a menu item or a notification's button does.

use loopbell_api::{Request, View};
use loopbell_model::{AlertId, SessionId};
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
    Quit,
}

impl Click {
    pub fn go_to(session: &SessionId) -> Self {
        Self::on_session(Request::GoTo { session: session.clone() }, session)
    }

    pub fn stop(session: &SessionId) -> Self {
        Self::on_session(Request::Prompt(loopbell_api::PromptRequest::Abort { session: session.clone() }), session)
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

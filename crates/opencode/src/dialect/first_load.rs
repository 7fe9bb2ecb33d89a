//! opencode 1 loads a project's providers, agents, skills, tools and MCP servers on first use. It keeps the result even
//! if the turn that began the load was stopped, and then no turn works there until the project is reloaded.

use std::time::Duration;

use futures_util::future::join_all;
use loopbell_model::{Action, SessionId};
use reqwest::Method;
use serde_json::Value;
use tokio::time::timeout;

use super::{Remote, items, v1};
use crate::Dialect;
use crate::transport::CallError;

/// Each answers once its part is loaded.
const PARTS: [&str; 5] = ["/config/providers", "/agent", "/skill", "/experimental/tool/ids", "/mcp"];
/// Past this, the stop matters more.
const LOAD_LIMIT: Duration = Duration::from_secs(120);

impl Remote {
    /// [`Action::Abort`], for a turn that may have only just begun in an opencode that is to go on running.
    pub async fn stop(&self, session: &SessionId) -> Result<(), CallError> {
        if self.dialect == Dialect::V1
            && let Ok((turns, latest)) = tokio::try_join!(self.turns(), v1::latest_message(&self.transport, session))
            && turns.contains(session)
            && may_be_loading(&latest)
        {
            let transport = self.transport.clone();
            // Spawned, since these calls may begin a load themselves, and must then not be dropped.
            let loaded = async move { join_all(PARTS.map(|part| transport.wait_for(Method::GET, part, None))).await };
            let _ = timeout(LOAD_LIMIT, tokio::spawn(loaded)).await;
        }
        self.act(Action::Abort { session: session.clone() }).await
    }
}

/// Whatever the model has sent shows that the load is over. A command's subtask begins before the model is asked.
fn may_be_loading(latest: &Value) -> bool {
    let (info, parts) = (&latest["info"], items(&latest["parts"]));
    let is_unanswered = info["time"]["completed"].is_null() && parts.iter().all(|part| part["tool"] == "task");
    info["role"] == "user" || (info["role"] == "assistant" && is_unanswered)
}

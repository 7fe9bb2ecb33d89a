//! opencode 1 loads a project's providers, agents, skills, tools and MCP servers on first use. It keeps the result even
//! if the turn that began the load was stopped, and then no turn works there until the project is reloaded.

use std::time::Duration;

use futures_util::future::join_all;
use loopbell_model::SessionId;
use reqwest::Method;
use serde_json::Value;
use tokio::time::timeout;

use super::items;
use crate::transport::Transport;

/// Each answers once its part is loaded.
const PARTS: [&str; 5] = ["/config/providers", "/agent", "/skill", "/experimental/tool/ids", "/mcp"];
/// Past this, the stop matters more.
const LOAD_LIMIT: Duration = Duration::from_secs(120);

/// Returns when the session's turn can be stopped without harm.
pub async fn sit_out(transport: &Transport, session: &SessionId) {
    let path = format!("/session/{session}/message?limit=1");
    let Ok((states, latest)) = tokio::try_join!(transport.get("/session/status"), transport.get(&path)) else { return };
    if states[session.as_ref()]["type"] != "busy" || !may_be_loading(&latest[0]) {
        return;
    }
    let transport = transport.clone();
    // Spawned, since these calls may begin a load themselves, and must then not be dropped.
    let loaded = async move { join_all(PARTS.map(|part| transport.wait_for(Method::GET, part, None))).await };
    let _ = timeout(LOAD_LIMIT, tokio::spawn(loaded)).await;
}

/// Whatever the model has sent shows that the load is over. A command's subtask begins before the model is asked.
fn may_be_loading(latest: &Value) -> bool {
    let (info, parts) = (&latest["info"], items(&latest["parts"]));
    let is_unanswered = info["time"]["completed"].is_null() && parts.iter().all(|part| part["tool"] == "task");
    info["role"] == "user" || (info["role"] == "assistant" && is_unanswered)
}

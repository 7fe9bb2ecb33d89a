//! What a running opencode has loaded, and reloading it. Only the fields named here are taken from its replies,
//! since its lists of providers hold keys.

use std::path::Path;

use loopbell_model::*;
use serde_json::{Value, json};

use super::{Remote, items, text};
use crate::Dialect;
use crate::transport::{CallError, Transport};

impl Remote {
    /// `None` where opencode does not tell. A `reason` is as opencode gave it, and may quote a secret.
    pub async fn loaded(&self, directory: &Path) -> Result<Option<Vec<Extension>>, CallError> {
        if self.is_behind_plugin_api() {
            return Ok(None);
        }
        let list = |path| self.offered(path, directory);
        let (servers, agents, skills, commands) =
            tokio::try_join!(list("/mcp"), list("/agent"), list("/skill"), list("/command"))?;
        let by_name = servers.as_object().into_iter().flatten().map(|(name, state)| server(name.clone(), state));
        let in_list = items(&servers).iter().map(|listed| server(text(&listed["name"]), &listed["status"]));
        let agent_name = if self.dialect == Dialect::V1 { "name" } else { "id" };
        let is_internal =
            |agent: &Value| ["compaction", "title", "summary"].iter().any(|name| agent[agent_name] == *name);
        let agents = items(&agents).iter().filter(|agent| !is_internal(agent));
        // opencode 1 offers each skill as a command too.
        let commands = items(&commands).iter().filter(|command| command["source"] != "skill");
        let loaded = (by_name.chain(in_list))
            .chain(agents.map(|agent| ready(ExtensionKind::Agent, text(&agent[agent_name]), agent)))
            .chain(items(&skills).iter().map(|skill| ready(ExtensionKind::Skill, text(&skill["name"]), skill)))
            .chain(commands.map(|command| ready(ExtensionKind::Command, text(&command["name"]), command)));
        Ok(Some(loaded.collect()))
    }

    pub async fn providers(&self, directory: &Path) -> Result<Vec<ModelProvider>, CallError> {
        let listed = match self.dialect {
            Dialect::V1 => self.offered("/config/providers", directory).await?["providers"].clone(),
            Dialect::V2 => self.offered("/provider", directory).await?,
        };
        let named = items(&listed).iter().map(|provider| ModelProvider {
            id: text(&provider["id"]),
            name: one_line(provider["name"].as_str().or(provider["id"].as_str()).unwrap_or_default(), 100),
            enabled: provider["activation"] != "disabled",
            models: 0,
        });
        let mut providers: Vec<_> = named.collect();
        for ModelEntry { provider: id, .. } in self.models(directory).await? {
            match providers.iter_mut().find(|provider| provider.id == id) {
                Some(provider) => provider.models += 1,
                None => providers.push(ModelProvider { name: one_line(&id, 100), id, enabled: true, models: 1 }),
            }
        }
        Ok(providers)
    }

    pub async fn version(&self) -> Option<String> {
        let about = self.transport.get(if self.dialect == Dialect::V1 { "/global/health" } else { "/api/info" }).await;
        Some(one_line(about.ok()?["version"].as_str()?, 40))
    }

    /// The sessions that are in a turn, subagents included. opencode 1 tells those of one directory.
    pub async fn turns(&self) -> Result<Vec<SessionId>, CallError> {
        let states = match self.dialect {
            Dialect::V1 => self.transport.get("/session/status").await?,
            Dialect::V2 => self.transport.get("/api/session/active").await?["data"].clone(),
        };
        let running =
            states.as_object().ok_or(CallError::Unreachable)?.iter().filter(|(_, state)| state["type"] != "idle");
        Ok(running.map(|(session, _)| session.as_str().into()).collect())
    }

    /// Has opencode read its set-up again, unless that would disturb a turn. Says whether it did.
    pub async fn reload_if_idle(&self) -> Result<bool, CallError> {
        if !self.turns().await?.is_empty() {
            return Ok(false);
        }
        let path = if self.dialect == Dialect::V1 { "/instance/dispose" } else { "/api/location/reload" };
        match self.transport.post(path, json!({})).await {
            // The plugin is unloaded too, at times before it has answered.
            Err(CallError::Unreachable) if matches!(self.transport, Transport::Bridge(_)) => Ok(true),
            answer => answer.map(|_| true),
        }
    }

    fn is_behind_plugin_api(&self) -> bool {
        self.dialect == Dialect::V2 && matches!(self.transport, Transport::Bridge(_))
    }
}

fn server(name: String, state: &Value) -> Extension {
    let status = match state["status"].as_str().unwrap_or_default() {
        "connected" => ExtensionStatus::Ready,
        "pending" => ExtensionStatus::Connecting,
        "disabled" => ExtensionStatus::Off,
        "failed" => ExtensionStatus::Failed,
        "needs_auth" | "needs_client_registration" => ExtensionStatus::NeedsSignIn,
        _ => ExtensionStatus::Unknown,
    };
    let reason = state["error"].as_str().map(str::to_owned);
    Extension {
        enabled: status != ExtensionStatus::Off,
        status,
        reason,
        ..ready(ExtensionKind::Mcp, name, &Value::Null)
    }
}

fn ready(kind: ExtensionKind, name: String, about: &Value) -> Extension {
    Extension {
        kind,
        name,
        summary: one_line(&text(&about["description"]), 300),
        scope: ExtensionScope::Opencode,
        file: None,
        revision: None,
        enabled: true,
        status: ExtensionStatus::Ready,
        reason: None,
    }
}

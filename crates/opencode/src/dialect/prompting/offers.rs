//! The agents, commands and models that opencode offers in a project.

use std::path::Path;

use loopbell_model::{ModelChoice, ModelEntry, Named, one_line};
use serde_json::Value;

use crate::Dialect;
use crate::dialect::{Remote, escaped, items, text};
use crate::transport::CallError;

impl Remote {
    /// Those that can lead a session.
    pub async fn agents(&self, directory: &Path) -> Result<Vec<Named>, CallError> {
        let agents = self.offered("/agent", directory).await?;
        Ok(leading(&agents).map(|agent| named(&agent[self.pick("name", "id")], agent)).collect())
    }

    /// The model that each of [`Self::agents`] takes when none is chosen.
    pub async fn usual_models(&self, directory: &Path) -> Result<Vec<(String, ModelChoice)>, CallError> {
        let (agents, default) = tokio::join!(self.offered("/agent", directory), self.default_model(directory));
        let usual = |agent: &Value| {
            Some((text(&agent[self.pick("name", "id")]), choice(&agent["model"]).or_else(|| default.clone())?))
        };
        Ok(leading(&agents?).filter_map(usual).collect())
    }

    /// opencode 1 takes that of its settings, or else the one used last, or else a provider's own.
    async fn default_model(&self, directory: &Path) -> Option<ModelChoice> {
        if self.dialect == Dialect::V2 {
            return choice(&self.offered("/model/default", directory).await.ok()?);
        }
        if let Some((provider, model)) = text(&self.read("/config").await.ok()?["model"]).split_once('/') {
            return Some(ModelChoice { provider: provider.into(), model: model.into(), variant: None });
        }
        if let Some(model) = self.sessions().await.ok()?.into_iter().find_map(|session| session.responder.model) {
            return Some(ModelChoice { variant: None, ..model });
        }
        let listed = self.read("/config/providers").await.ok()?;
        let provider = text(&listed["providers"][0]["id"]);
        Some(ModelChoice { model: listed["default"][&provider].as_str()?.into(), provider, variant: None })
    }

    /// Those that can be handed a task.
    pub async fn subagents(&self, directory: &Path) -> Result<Vec<Named>, CallError> {
        let agents = self.offered("/agent", directory).await?;
        let helping = items(&agents).iter().filter(|agent| agent["mode"] != "primary" && agent["hidden"] != true);
        Ok(helping.map(|agent| named(&agent[self.pick("name", "id")], agent)).collect())
    }

    /// With the skills.
    pub async fn commands(&self, directory: &Path) -> Result<Vec<Named>, CallError> {
        self.commands_and_skills(directory).await.map(|both| both.concat())
    }

    /// opencode 1 makes a command of each skill by itself. A command hides the skill of its name.
    pub(super) async fn commands_and_skills(&self, directory: &Path) -> Result<[Vec<Named>; 2], CallError> {
        let commands = self.offered("/command", directory).await?;
        let commands: Vec<_> = items(&commands).iter().map(|command| named(&command["name"], command)).collect();
        let skills = if self.dialect == Dialect::V2 { self.offered("/skill", directory).await? } else { Value::Null };
        let skills = items(&skills).iter().map(|skill| named(&skill["id"], skill));
        let skills = skills.filter(|skill| commands.iter().all(|command| command.name != skill.name)).collect();
        Ok([commands, skills])
    }

    pub async fn models(&self, directory: &Path) -> Result<Vec<ModelEntry>, CallError> {
        let listed = self.offered(self.pick("/config/providers", "/model"), directory).await?;
        Ok(models_in(&listed).filter(|model| model["enabled"] != false).map(entry).collect())
    }

    /// The most tokens that `provider/model` reads.
    pub async fn context_limit(&self, directory: &Path, name: &str) -> Option<u64> {
        let (provider, name) = name.split_once('/')?;
        let listed = self.offered(self.pick("/config/providers", "/model"), directory).await.ok()?;
        let model = models_in(&listed).find(|model| model["providerID"] == provider && model["id"] == name)?;
        model["limit"]["context"].as_u64().filter(|limit| *limit > 0)
    }

    pub(in crate::dialect) async fn offered(&self, path: &str, directory: &Path) -> Result<Value, CallError> {
        if self.dialect == Dialect::V1 {
            return self.read(path).await;
        }
        let directory = escaped(&directory.to_string_lossy());
        self.read(&format!("/api{path}?location%5Bdirectory%5D={directory}")).await
    }
}

fn leading(agents: &Value) -> impl Iterator<Item = &Value> {
    items(agents).iter().filter(|agent| agent["mode"] != "subagent" && agent["hidden"] != true)
}

fn choice(model: &Value) -> Option<ModelChoice> {
    let name = model["id"].as_str().or(model["modelID"].as_str())?;
    Some(ModelChoice { provider: model["providerID"].as_str()?.into(), model: name.into(), variant: None })
}

fn models_in(listed: &Value) -> impl Iterator<Item = &Value> {
    let of_providers = items(&listed["providers"]).iter().filter_map(|provider| provider["models"].as_object());
    of_providers.flatten().map(|(_, model)| model).chain(items(listed))
}

fn named(name: &Value, about: &Value) -> Named {
    Named { name: text(name), description: one_line(&text(&about["description"]), 200) }
}

fn entry(model: &Value) -> ModelEntry {
    let by_name = model["variants"].as_object().into_iter().flatten().map(|(name, _)| name.clone());
    let in_list = items(&model["variants"]).iter().map(|variant| text(&variant["id"]));
    ModelEntry {
        provider: text(&model["providerID"]),
        model: text(&model["id"]),
        name: one_line(&text(&model["name"]), 100),
        variants: by_name.chain(in_list).collect(),
    }
}

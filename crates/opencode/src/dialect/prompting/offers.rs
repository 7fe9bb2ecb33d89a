//! The agents, commands and models that opencode offers in a project.

use std::path::Path;

use loopbell_model::{ModelEntry, Named, one_line};
use serde_json::Value;

use crate::Dialect;
use crate::dialect::{Remote, items, text};
use crate::transport::CallError;

impl Remote {
    /// Those that can lead a session.
    pub async fn agents(&self, directory: &Path) -> Result<Vec<Named>, CallError> {
        let agents = self.offered("/agent", directory).await?;
        let leading = items(&agents).iter().filter(|agent| agent["mode"] != "subagent" && agent["hidden"] != true);
        Ok(leading.map(|agent| named(&agent[self.pick("name", "id")], agent)).collect())
    }

    pub async fn commands(&self, directory: &Path) -> Result<Vec<Named>, CallError> {
        let commands = self.offered("/command", directory).await?;
        Ok(items(&commands).iter().map(|command| named(&command["name"], command)).collect())
    }

    pub async fn models(&self, directory: &Path) -> Result<Vec<ModelEntry>, CallError> {
        let listed = self.offered(self.pick("/config/providers", "/model"), directory).await?;
        let of_providers =
            items(&listed["providers"]).iter().filter_map(|provider| provider["models"].as_object()).flatten();
        let models = of_providers.map(|(_, model)| model).chain(items(&listed));
        Ok(models.filter(|model| model["enabled"] != false).map(entry).collect())
    }

    async fn offered(&self, path: &str, directory: &Path) -> Result<Value, CallError> {
        if self.dialect == Dialect::V1 {
            return self.read(path).await;
        }
        let directory: String = form_urlencoded::byte_serialize(directory.to_string_lossy().as_bytes()).collect();
        self.read(&format!("/api{path}?location%5Bdirectory%5D={directory}")).await
    }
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

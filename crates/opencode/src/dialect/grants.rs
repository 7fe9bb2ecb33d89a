//! What "Always" has allowed. opencode 2 saves that for each repository; opencode 1 keeps it in memory, untold.

use std::path::Path;

use loopbell_model::Grant;
use serde_json::Value;

use super::{Remote, id, items, text, v2};
use crate::{CallError, Dialect};

impl Remote {
    /// `None` where opencode does not tell.
    pub async fn grants(&self, directory: &Path) -> Result<Option<Vec<Grant>>, CallError> {
        if self.dialect == Dialect::V1 {
            return Ok(None);
        }
        let location = v2::at_location(&directory.to_string_lossy());
        let place = self.transport.get(&format!("/api/location?{location}")).await?;
        let project: String = id(&place["project"]["id"]).ok_or(CallError::NotFound)?;
        let saved = self.transport.get(&format!("/api/permission/saved?projectID={project}")).await?;
        let grant = |saved: &Value| {
            Some(Grant {
                id: id(&saved["id"])?,
                directory: directory.to_owned(),
                permission: text(&saved["action"]),
                pattern: text(&saved["resource"]),
                at: saved["time"]["created"].as_u64().unwrap_or(0),
            })
        };
        Ok(Some(items(&saved["data"]).iter().filter_map(grant).collect()))
    }

    pub async fn revoke(&self, grant: &Grant) -> Result<(), CallError> {
        self.transport.delete(&format!("/api/permission/saved/{}", grant.id)).await.map(drop)
    }
}

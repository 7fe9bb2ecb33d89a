//! Writes opencode's files through the journal, which keeps what they held.

use std::sync::Arc;

use loopbell_api::{ConfigEdit, ConfigVerb, ManageReply};
use loopbell_model::{Code, ExtensionRef, Problem};
use loopbell_opencode::config::{self, Config, Write, jsonc};
use loopbell_opencode::now;
use loopbell_review::{FileWrite, retyped};
use loopbell_settings::problem;
use tokio::task::block_in_place;

use crate::engine::Engine;

impl Engine {
    pub(super) async fn edit_config(
        self: &Arc<Self>,
        verb: ConfigVerb,
        target: &ExtensionRef,
        plan: impl FnOnce(&Config) -> Result<Write, config::Error>,
    ) -> Result<ManageReply, Problem> {
        let turn = self.manager.editing.lock().await;
        let (config, worded) = self.config(target.directory.as_deref()).await?;
        let Write { path, project, expected, content, is_json } = block_in_place(|| plan(&config)).map_err(worded)?;
        let expected = expected.map(String::into_bytes);
        let old = expected.as_deref().unwrap_or_default();
        let bytes = content.map(|text| if is_json { text.into_bytes() } else { retyped(old, old, &text) });
        if bytes == expected {
            return Ok(ManageReply::ConfigEdited { edit: None, uptake: self.uptake(project.as_deref()) });
        }
        let (kind, name) = (target.kind, target.name.clone());
        let edit = ConfigEdit { id: String::new(), at: now(), verb, kind, name, file: path.clone(), project };
        let (write, label) = (FileWrite { path, expected, bytes, moved_from: None }, label(&edit));
        let id = self.journal.run(move |journal| journal.edit_config(write, is_json, &label, now())).await?;
        drop(turn);
        Ok(self.announce(ConfigEdit { id, ..edit }).await)
    }

    pub(super) async fn config_edits(&self) -> Result<Vec<ConfigEdit>, Problem> {
        let listed = self.journal.run(|journal| journal.config_edits()).await?.into_iter();
        Ok(listed.filter_map(|it| Some(ConfigEdit { id: it.id, ..serde_json::from_str(&it.label).ok()? })).collect())
    }

    pub(super) async fn undo_config_edit(self: &Arc<Self>, id: Option<String>) -> Result<ManageReply, Problem> {
        let turn = self.manager.editing.lock().await;
        let mut edits = self.config_edits().await?;
        edits.retain(|edit| id.as_ref().map_or(edit.verb != ConfigVerb::Undone, |id| edit.id.starts_with(id)));
        if let Some(id) = id.filter(|_| edits.len() > 1) {
            return Err(problem!(Code::Usage, "id-ambiguous", id = id));
        }
        let undone = edits.into_iter().next().ok_or_else(|| problem!(Code::Refused, "manage-nothing-to-undo"))?;
        let undo = ConfigEdit { at: now(), verb: ConfigVerb::Undone, ..undone.clone() };
        let (label, is_json) = (label(&undo), is_json(&undo));
        let is_sound =
            move |bytes: &[u8]| !is_json || str::from_utf8(bytes).is_ok_and(|text| jsonc::read(text).is_ok());
        let id = self.journal.run(move |journal| journal.undo_config(&undone.id, is_sound, &label, now())).await?;
        drop(turn);
        Ok(self.announce(ConfigEdit { id, ..undo }).await)
    }

    async fn announce(self: &Arc<Self>, edit: ConfigEdit) -> ManageReply {
        self.spread(&edit).await;
        ManageReply::ConfigEdited { uptake: self.uptake(edit.project.as_deref()), edit: Some(edit) }
    }
}

fn label(edit: &ConfigEdit) -> String {
    serde_json::to_string(edit).unwrap_or_default()
}

pub fn is_json(edit: &ConfigEdit) -> bool {
    edit.file.extension().is_some_and(|ending| ending == "json" || ending == "jsonc")
}

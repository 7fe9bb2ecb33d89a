//! `loopbell index-bridge`, which the bridge plugin starts for each question that it has. They talk in lines of JSON.
//! It needs no daemon, and ending it cancels the call.

use std::path::{Path, PathBuf};

use loopbell_api::socket::{self, Reader};
use loopbell_api::worker::BEAT;
use loopbell_model::{Code, Language, Problem};
use loopbell_settings::{Folders, Index, catalogue, problem, real_folder, text};
use loopbell_tools::{Admitted, Caller, TOOLS, Tool, admit, project_of};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{brief, settings};
use crate::output;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Question {
    Offer { directory: PathBuf },
    Call { directory: PathBuf, tool: String, arguments: Map<String, Value> },
}

pub async fn serve(folders: &Folders) -> Result<(), Problem> {
    catalogue::speak(Language::English);
    let (mut plugin, _) = socket::json_lines(tokio::io::join(tokio::io::stdin(), tokio::io::sink()));
    let beats = async {
        while output::json_line(&json!({})).is_ok() {
            tokio::time::sleep(BEAT).await
        }
    };
    let last = tokio::select! {
        answer = answer(folders, &mut plugin) => match answer {
            Ok(answer) => json!({"answer": answer}),
            Err(problem) => json!({"error": problem.to_string()}),
        },
        // opencode has gone.
        () = beats => return Ok(()),
    };
    let _ = output::json_line(&last);
    Ok(())
}

async fn answer(folders: &Folders, plugin: &mut Reader) -> Result<Value, Problem> {
    match next(plugin).await? {
        Question::Offer { directory } => Ok(offer(folders, &directory)),
        Question::Call { directory, tool, arguments } => {
            let (tool, caller) = (Tool::named(&tool)?, Caller::Supervised(directory.clone()));
            let Admitted { mut call, reads } = admit(tool, arguments, &directory, &caller, &settings(folders))?;
            let reads = reads.iter().map(|path| json!({"path": path.to_string_lossy(), "isFolder": path.is_dir()}));
            let _ = output::json_line(&json!({"reads": reads.collect::<Vec<_>>()}));
            call.reading.extend(next::<Vec<_>>(plugin).await?);
            brief(folders, tool, call).await.map(Value::from)
        }
    }
}

async fn next<T: DeserializeOwned>(plugin: &mut Reader) -> Result<T, Problem> {
    plugin.next().await.and_then(Result::ok).ok_or_else(|| problem!(Code::Failed, "agent-bridge-outdated"))
}

/// Only where the tools can answer.
pub fn steers(settings: &Index, directory: &Path) -> bool {
    settings.steer && settings.projects.contains(&project_of(&real_folder(directory), &settings.projects))
}

/// It holds until the settings file changes.
fn offer(folders: &Folders, directory: &Path) -> Value {
    let tools = TOOLS.iter().map(|tool| {
        let (description, schema) = tool.describe();
        json!({"name": tool.name, "description": description, "schema": schema, "onlyReads": tool.only_reads()})
    });
    let steering = steers(&settings(folders), directory).then(|| {
        json!({
            "rule": text!("agent-steer-rule"),
            "lsp": text!("agent-steer-lsp"),
            "descriptions": {"grep": text!("agent-steer-grep"), "glob": text!("agent-steer-glob")},
            "note": text!("agent-steer-note"),
        })
    });
    let settings_file = folders.settings_file().to_string_lossy().into_owned();
    json!({"tools": tools.collect::<Vec<_>>(), "steering": steering, "settingsFile": settings_file})
}

//! opencode 1 asks for a plan's approval in a question that only names the plan's file, and does not note the
//! approval in the session.

use std::path::Path;

use loopbell_model::{Question, SessionId};
use serde_json::Value;

use super::items;
use crate::transport::{CallError, Transport};

/// In bytes.
const LONGEST: u64 = 1 << 20;
/// What follows the plan's path.
const WORDING: &str = " is complete. Would you like to switch to the build agent and start implementing?";

/// The path is from the top of the repository, or outside one from the top of the disk.
pub fn named_in(question: &Question, directory: &Path) -> Option<String> {
    let path = Path::new(question.text.strip_prefix("Plan at ")?.strip_suffix(WORDING)?);
    // A model can word a question of its own in this way, but that one takes any answer.
    if question.custom || path.extension()? != "md" || !path.parent()?.ends_with("plans") {
        return None;
    }
    let file = directory.ancestors().map(|top| top.join(path)).find(|file| file.is_file())?;
    file.metadata().ok().filter(|found| found.len() <= LONGEST)?;
    std::fs::read_to_string(file).ok()
}

/// A session of opencode 1. It still names the plan agent once its plan is approved, so its last messages are asked.
pub async fn session(transport: &Transport, id: &SessionId) -> Result<Value, CallError> {
    let mut session = transport.get(&format!("/session/{id}")).await?;
    if session["agent"] == "plan" {
        let last = transport.get(&format!("/session/{id}/message?limit=4")).await?;
        let mut agents = items(&last).iter().map(|message| &message["info"]["agent"]);
        if let Some(agent) = agents.rfind(|agent| *agent == "plan" || *agent == "build") {
            session["agent"] = agent.clone();
        }
    }
    Ok(session)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plan_is_read_and_from_above_the_sessions_folder_too() {
        let top = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(top.path().join(".opencode/plans")).unwrap();
        let shown = |path: &str| {
            std::fs::write(top.path().join(path), "# Steps").unwrap();
            let text = format!("Plan at {path}{WORDING}");
            let (header, options, multiple, custom, plan) = Default::default();
            named_in(&Question { header, text, options, multiple, custom, plan }, &top.path().join("src"))
        };
        assert_eq!(shown(".opencode/plans/1-a b.md").as_deref(), Some("# Steps"));
        assert_eq!([shown("notes.md"), shown(".opencode/plans/key.pem")], [None, None]);
    }

    #[test]
    fn a_question_that_only_looks_like_an_approval_is_left_as_it_is() {
        let top = tempfile::tempdir().unwrap();
        std::fs::create_dir(top.path().join("plans")).unwrap();
        std::fs::write(top.path().join("plans/a.md"), "# Steps").unwrap();
        let is_plan = |rest: &str, custom| {
            let (header, options, multiple, plan) = Default::default();
            let text = format!("Plan at plans/a.md{rest}");
            named_in(&Question { header, text, options, multiple, custom, plan }, top.path()).is_some()
        };
        assert!(is_plan(WORDING, false) && !is_plan(WORDING, true));
        assert!(!is_plan(" is complete. Drop the database too?", false));
        assert!(!is_plan(&format!("{WORDING} And drop the database?"), false));
    }
}

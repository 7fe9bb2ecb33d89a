//! What loopbell told the agent of a call stands in the conversation as that call's error. It is put back into the
//! user's terms.

use loopbell_model::*;
use loopbell_settings::text;

/// Stands for the files that a message names.
const GAP: &str = "\0";

/// Each message to the agent, what it means, and the words for that where the status does not say it all.
const VERDICTS: [(&str, ToolStatus, Option<&str>); 8] = [
    ("agent-rejected", ToolStatus::Rejected, None),
    ("agent-skipped", ToolStatus::Rejected, None),
    ("agent-question-dismissed", ToolStatus::Rejected, None),
    ("agent-call-cancelled", ToolStatus::Rejected, Some("chat-call-cancelled")),
    ("agent-file-changed", ToolStatus::Rejected, Some("chat-call-sent-back")),
    ("agent-applied", ToolStatus::Reviewed, None),
    ("agent-trial-kept", ToolStatus::Reviewed, None),
    ("agent-partly-applied", ToolStatus::Reviewed, Some("chat-call-partly-applied")),
];

pub(super) fn reword(message: &mut ChatMessage) {
    for part in &mut message.parts {
        if let ChatPart::Tool(call) = part
            && matches!(call.status, ToolStatus::Failed | ToolStatus::Rejected)
            && let Some(verdict) = verdict(&call.output)
        {
            (call.status, call.output) = verdict;
        }
    }
}

fn verdict(told: &str) -> Option<(ToolStatus, String)> {
    let (_, status, words) = VERDICTS.into_iter().find(|(key, ..)| {
        let form = text!(key, files = GAP, path = GAP);
        let (start, end) = form.split_once(GAP).unwrap_or((&form, ""));
        told.starts_with(start) && told.contains(end)
    })?;
    let added = told.split_once(&format!("\n\n{}\n", text!("agent-user-adds"))).map(|(_, said)| said.to_owned());
    Some((status, Vec::from_iter(words.map(|key| text!(key)).into_iter().chain(added)).join("\n\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_meant_for_the_model_goes_and_the_users_own_words_stay() {
        for (key, status, words) in VERDICTS {
            let told = text!(key, files = "/a, /b", path = "/a");
            assert_eq!(verdict(&told), Some((status, words.map(|key| text!(key)).unwrap_or_default())), "{key}");
        }
        let told = format!("{}\n\n{}\nRename it", text!("agent-applied", files = "/a"), text!("agent-user-adds"));
        assert_eq!(verdict(&told), Some((ToolStatus::Reviewed, "Rename it".into())));
        assert_eq!([verdict("Use pnpm"), verdict("")], [None, None]);
    }
}

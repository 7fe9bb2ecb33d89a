//! Finds a text in a whole conversation.

use loopbell_api::{ChatMatch, ChatReply};
use loopbell_model::*;
use loopbell_opencode::chat::Chat;

use super::walk;

const MOST_MATCHES: usize = 1_000;
/// In characters.
const LEAD: usize = 30;
const EXCERPT: usize = 120;

pub async fn find(chat: &Chat, query: &str) -> Result<ChatReply, Problem> {
    let (query, mut matches) = (query.to_lowercase(), Vec::new());
    if !query.trim().is_empty() {
        walk(chat, |message| {
            let found = |part: &ChatPart| {
                let excerpt = texts(part).into_iter().find_map(|text| excerpt(text, &query))?;
                Some(ChatMatch { message: message.id.clone(), part: part.id().to_owned(), excerpt })
            };
            matches.extend(message.parts.iter().rev().filter_map(found));
            matches.len() <= MOST_MATCHES
        })
        .await?;
    }
    let more = matches.len() > MOST_MATCHES;
    matches.truncate(MOST_MATCHES);
    matches.reverse();
    Ok(ChatReply::ChatMatches { matches, more })
}

fn texts(part: &ChatPart) -> Vec<&str> {
    match part {
        ChatPart::Text(prose) | ChatPart::Reasoning(prose) => vec![&prose.text],
        ChatPart::Attachment(attached) => vec![&attached.name],
        ChatPart::Tool(call) => {
            vec![&call.activity.target, &call.input, &call.output, call.patch.as_deref().unwrap_or_default()]
        }
    }
}

/// `query` is in lower case.
fn excerpt(text: &str, query: &str) -> Option<String> {
    let (found, mut passed) = (text.to_lowercase().find(query)?, 0);
    // A letter's lower case may be longer or shorter than itself.
    let before = text.chars().take_while(|letter| {
        passed += letter.to_lowercase().map(char::len_utf8).sum::<usize>();
        passed <= found
    });
    let skipped = before.count().saturating_sub(LEAD);
    let around: String = text.chars().skip(skipped).take(2 * EXCERPT).collect();
    Some(format!("{}{}", if skipped > 0 { "…" } else { "" }, one_line(&around, EXCERPT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_holds_the_match_whatever_its_case_and_the_letters_before_it() {
        assert_eq!(excerpt("The\nCart is empty", "cart").as_deref(), Some("The Cart is empty"));
        let expected = format!("…{}Straße", "İ".repeat(LEAD));
        assert_eq!(excerpt(&format!("{}Straße", "İ".repeat(500)), "straße"), Some(expected));
        assert_eq!(excerpt("cart", "c.rt"), None);
    }
}

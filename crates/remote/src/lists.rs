//! The requests that list things on all machines.

use std::cmp::Reverse;

use loopbell_api::*;

pub fn spans_hosts(request: &Request) -> bool {
    matches!(
        request,
        Request::Grants
            | Request::Journal(JournalRequest::Changes { directory: None, session: None, .. })
            | Request::Chat(ChatRequest::ListChats { directory: None, .. })
            | Request::Prompt(PromptRequest::Destinations)
            | Request::Index(IndexRequest::IndexStatus)
    )
}

/// Whether a window would have nothing to show of it but that it is empty.
pub fn is_empty(list: &Reply) -> bool {
    match list {
        Reply::Grants { grants, unlisted } => grants.is_empty() && unlisted.is_empty(),
        Reply::Journal(JournalReply::Changes { changes, gaps }) => changes.is_empty() && gaps.is_empty(),
        Reply::Chat(ChatReply::Chats { chats }) => chats.is_empty(),
        Reply::Prompt(PromptReply::Destinations { destinations }) => destinations.is_empty(),
        _ => false,
    }
}

/// Adds a host's part, in the order and within the limit that the list has. A part of another kind adds nothing.
pub fn join(request: &Request, list: &mut Reply, part: Reply) {
    use ChatReply::Chats;
    use IndexReply::IndexStatus;
    use JournalReply::Changes;
    use PromptReply::Destinations;
    match (list, part) {
        (Reply::Grants { grants, unlisted }, Reply::Grants { grants: more, unlisted: more_unlisted }) => {
            grants.extend(more);
            unlisted.extend(more_unlisted);
        }
        (Reply::Journal(Changes { changes, gaps }), Reply::Journal(Changes { changes: more, gaps: more_gaps })) => {
            extend_sorted(changes, more, |change| Reverse(change.at));
            extend_sorted(gaps, more_gaps, |gap| Reverse(gap.at));
            if let Request::Journal(JournalRequest::Changes { limit: Some(limit), .. }) = request
                && changes.len() > *limit
            {
                changes.truncate(*limit);
                gaps.retain(|gap| changes.last().is_some_and(|oldest| gap.at >= oldest.origin.turn));
            }
        }
        (Reply::Chat(Chats { chats }), Reply::Chat(Chats { chats: more })) => {
            extend_sorted(chats, more, |chat| (!chat.favourite, Reverse(chat.used_at)));
        }
        (Reply::Prompt(Destinations { destinations }), Reply::Prompt(Destinations { destinations: more })) => {
            extend_sorted(destinations, more, |destination| Reverse(destination.at));
        }
        (Reply::Index(IndexStatus { projects, .. }), Reply::Index(IndexStatus { projects: more, .. })) => {
            projects.extend(more);
        }
        _ => {}
    }
}

pub(crate) fn extend_sorted<T, Key: Ord>(
    list: &mut Vec<T>,
    more: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Key,
) {
    list.extend(more);
    list.sort_by_key(key);
}

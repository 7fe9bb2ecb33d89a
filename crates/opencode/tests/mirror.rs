//! A follower's copy of a conversation, in the cases that real opencode does not give on demand.

use std::sync::Arc;

use loopbell_model::*;
use loopbell_opencode::Dialect;
use loopbell_opencode::chat::{Ear, Entry, Live, Mirror, Page};
use proptest::prelude::*;
use serde_json::json;

fn step(id: &str, streaming: bool) -> Entry {
    let parts = vec![ChatPart::Text(Prose { id: "prt".into(), text: String::new(), streaming })];
    let message = ChatMessage {
        id: id.into(),
        author: Author::Agent,
        at: 0,
        ended_at: None,
        agent: None,
        model: None,
        parts,
        error: None,
        stopped: false,
        tokens: Tokens::default(),
        cost_micros: 0,
    };
    Entry { id: id.into(), message: Some(message), todos: None }
}

/// Each letter is a message.
fn page(ids: &str) -> Page {
    let entries = ids.chars().map(|id| step(&id.to_string(), false)).collect();
    Page { entries, older: Some("more".into()).filter(|_| !ids.starts_with('a')) }
}

fn told(page: Page) -> Mirror {
    let mut mirror = Mirror::default();
    mirror.reset(page);
    mirror
}

#[test]
fn a_gap_a_removal_or_a_message_in_between_takes_a_reset() {
    let mirror = told(page("abc"));
    assert!(["abc", "bcd", "cdef"].into_iter().all(|ids| mirror.continues_with(&page(ids))));
    assert!(["def", "ab", "abd", "bxc", ""].into_iter().all(|ids| !mirror.continues_with(&page(ids))));
    assert!(Mirror::default().continues_with(&page("ab")) && !Mirror::default().continues_with(&page("bc")));
}

#[test]
fn only_a_change_is_news_and_a_message_that_shows_late_is_not_put_at_the_end() {
    let hidden = Entry { message: None, ..step("a", false) };
    let (mut mirror, mut news) = (told(Page { entries: vec![hidden, step("b", false)], older: None }), Vec::new());
    assert!(mirror.update(step("b", false), &mut news) && news.is_empty());
    assert!(mirror.update(step("b", true), &mut news) && news.len() == 1);
    assert!(!mirror.update(step("a", false), &mut news) && news.len() == 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(8), ..ProptestConfig::default() })]

    /// Two ears hear the same pieces, each at its own pace, and the first may be cut off and miss one.
    #[test]
    fn streamed_text_is_never_doubled_and_never_has_a_hole(
        pieces in prop::collection::vec("[a\"\\\\\n价😀]{0,3}", 1..12),
        moves in prop::collection::vec(0..10_u8, 0..60),
    ) {
        let live = Arc::<Live>::default();
        let ear = || Ear::new(Dialect::V1, Arc::clone(&live));
        let part = json!({"id": "prt", "sessionID": "ses", "messageID": "a", "type": "text", "text": "", "time": {"start": 1}});
        let (mut ears, mut heard, mut was_cut) = ([ear(), ear()], [0, 0], false);
        ears.iter().for_each(|ear| ear.hear(&json!({"type": "message.part.updated", "properties": {"part": part}})));
        let (mut mirror, mut copy) = (told(Page { entries: vec![step("a", true)], older: None }), String::new());
        let catch_up = std::iter::repeat_n(0, pieces.len()).chain([8]);
        for choice in moves.into_iter().chain(catch_up) {
            let (which, mut news) = (usize::from(choice % 2), Vec::new());
            match choice {
                0..7 if let Some(piece) = pieces.get(heard[which]) => {
                    let delta = json!({"sessionID": "ses", "partID": "prt", "delta": piece});
                    ears[which].hear_delta("message.part.delta", format!("{delta}}}").as_bytes());
                    heard[which] += 1;
                }
                7 if heard[1] % 3 == 2 => (ears[0], heard[0], was_cut) = (ear(), heard[0] + 1, true),
                9 => news.push(mirror.reset(Page { entries: vec![step("a", true)], older: None })),
                _ => news = mirror.appends(&live, &"ses".into()),
            }
            let before = copy.clone();
            for one in news {
                match one {
                    ChatNews::Append { text, .. } => copy += &text,
                    ChatNews::Reset { ref page } if let ChatPart::Text(prose) = &page.messages[0].parts[0] => copy.clone_from(&prose.text),
                    other => panic!("{other:?}"),
                }
            }
            prop_assert!(copy.starts_with(&before) && pieces.concat().starts_with(&copy));
        }
        prop_assert!(was_cut || copy == pieces.concat());
    }
}

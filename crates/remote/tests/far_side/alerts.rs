use loopbell_api::{State, Update};
use loopbell_model::*;
use loopbell_remote::{Memory, Mirror, border, merged};

use crate::waiting_on;

fn fresh() -> Mirror {
    Mirror::new("devbox", Memory::default())
}

/// What rings, with a plus, and what is withdrawn, with a minus.
fn hear(mirror: &mut Mirror, now: Millis, ids: &[&str]) -> String {
    mirror.take(border::state("devbox", waiting_on(ids)).unwrap());
    let word = |update| match update {
        Update::Alert(alert) => format!("+{}", alert.id),
        Update::Withdraw { id } => format!("-{id}"),
        other => panic!("{other:?}"),
    };
    mirror.settle(now, false).into_iter().map(word).collect::<String>().replace("devbox:", "")
}

#[test]
fn after_a_lost_link_only_what_was_missed_rings() {
    let mut mirror = fresh();
    assert_eq!(hear(&mut mirror, 0, &["a", "b"]), "+a+b");
    mirror.lose();
    assert_eq!(mirror.settle(0, false), []);
    let state = merged(&State::default(), 0, [&mirror]);
    assert_eq!((state.sessions[0].state, state.alerts.len(),), (SessionState::Disconnected, 2));
    assert_eq!(hear(&mut mirror, 0, &["b", "c"]), "-a+c");
    assert_eq!(hear(&mut Mirror::new("devbox", mirror.memory().clone()), 0, &["b", "c", "d"]), "+d");
}

#[test]
fn an_alert_dismissed_while_the_link_is_down_stays_so_and_its_ask_comes_back() {
    let mut mirror = fresh();
    hear(&mut mirror, 0, &["a"]);
    mirror.lose();
    assert!(mirror.dismiss(&"devbox:a".into()).is_some());
    assert_eq!(merged(&State::default(), 0, [&mirror]).asks, []);
    assert_eq!(hear(&mut mirror, 0, &["a"]), "");
    let state = merged(&State::default(), 0, [&mirror]);
    assert_eq!((state.asks.len(), state.alerts.len()), (1, 0));
}

#[test]
fn a_pause_holds_back_all_but_an_overwritten_save() {
    let (mut mirror, mut sent) = (fresh(), waiting_on(&["a", "b"]));
    sent.alerts[1].kind = AlertKind::Overwritten;
    mirror.take(border::state("devbox", sent).unwrap());
    assert!(matches!(&mirror.settle(0, true)[..], [Update::Alert(alert)] if alert.id.0 == "devbox:b"));
    assert!(matches!(&mirror.settle(0, false)[..], [Update::Alert(alert)] if alert.id.0 == "devbox:a"));
}

#[test]
fn a_flood_is_held_back_and_what_still_stands_rings_later() {
    let mut mirror = fresh();
    let rung = (0..1_000).filter(|number| hear(&mut mirror, 0, &[&number.to_string()]).contains('+')).count();
    assert_eq!(rung, 101);
    assert!(mirror.holds_back());
    assert_eq!(hear(&mut mirror, 500, &["999"]), "+999");
    assert!(!mirror.holds_back());
}

#[test]
fn the_active_session_is_the_one_used_last_on_any_machine() {
    let mut mirror = fresh();
    hear(&mut mirror, 0, &[]);
    mirror.used_at = 5;
    let active = |own: &State, at| merged(own, at, [&mirror]).target;
    let session = |id: &str| Some(Target::Session { id: id.into() });
    assert_eq!([active(&waiting_on(&[]), 6), active(&waiting_on(&[]), 4)], [session("ses_1"), session("devbox:ses_1")]);
    assert_eq!(active(&State::default(), 6), session("devbox:ses_1"));
}

#[test]
fn a_lost_session_stays_the_active_one_over_a_restart_until_another_is_used() {
    let mut mirror = fresh();
    hear(&mut mirror, 0, &[]);
    mirror.used_at = 5;
    mirror.lose();
    mirror.give_way(5);
    let mut mirror = Mirror::new("devbox", mirror.memory().clone());
    assert_eq!(merged(&waiting_on(&[]), 4, [&mirror]).target, Some(Target::Session { id: "devbox:ses_1".into() }));
    mirror.give_way(6);
    assert_eq!(merged(&State::default(), 0, [&mirror]).target, None);
}

#[test]
fn a_memory_that_was_stored_without_a_lost_session_opens() {
    let memory: Memory = serde_json::from_str(r#"{"open": [], "dismissed": {"devbox:a": 0}}"#).unwrap();
    assert_eq!(hear(&mut Mirror::new("devbox", memory), 0, &["a", "b"]), "+b");
}

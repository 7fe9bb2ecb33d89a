use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn before(rig: &mut Rig, ticket: u64, session: &str, paths: &[&str]) -> Vec<Effect> {
    let (call, paths) = (CallId(ticket.to_string()), paths.iter().map(Into::into).collect());
    rig.step(Input::Hook("oc".into(), Ticket(ticket), Hook::Before { call, session: session.into(), paths }))
}

fn version(blob: &str) -> Vec<FileVersion> {
    vec![FileVersion { path: "/a".into(), stored: Stored::File { blob: blob.into(), mode: 0o644 } }]
}

fn capture(call: &str) -> Effect {
    Effect::Capture(call.into(), vec!["/a".into()])
}

fn recorded(effects: &[Effect]) -> Vec<Vec<FileVersion>> {
    effects
        .iter()
        .filter_map(|effect| if let Effect::Record(_, before, _) = effect { Some(before.clone()) } else { None })
        .collect()
}

/// Call 1 edits `/a` and has been released; call 2 waits to edit it too.
fn two_edits() -> Rig {
    let mut rig = Rig::new();
    rig.start("s", None);
    assert_eq!(before(&mut rig, 1, "s", &["/a"]), [capture("1")]);
    assert_eq!(rig.step(Input::Captured("1".into(), version("v0"))), [Effect::Release(Ticket(1))]);
    assert_eq!(before(&mut rig, 2, "s", &["/a"]), []);
    rig
}

fn after(rig: &mut Rig, call: &str) -> Vec<Effect> {
    rig.step(Input::Hook("oc".into(), Ticket(9), Hook::After { call: call.into() }))
}

#[test]
fn edits_of_one_file_take_turns_and_nothing_else_waits() {
    let mut rig = two_edits();
    assert_eq!(before(&mut rig, 3, "s", &[]), [Effect::Release(Ticket(3))]);
    assert_eq!(before(&mut rig, 4, "other session", &["/a"]), [capture("4")]);
    let effects = after(&mut rig, "1");
    assert_eq!((recorded(&effects), effects.last()), (vec![version("v0")], Some(&capture("2"))));
}

#[test]
fn a_stop_cancels_held_calls_and_records_nothing_that_was_still_asking() {
    for stop in [
        Event::Settled { ask: "1".into(), approved: false },
        Event::Ended { session: "s".into(), outcome: Outcome::Stopped },
    ] {
        let mut rig = two_edits();
        rig.ask("1", "s", AskKind::Edit);
        assert!(rig.event(stop).contains(&Effect::Cancel(Ticket(2))));
        assert_eq!(recorded(&rig.effects).len(), 0);
    }
}

#[test]
fn a_partial_accept_holds_the_session_until_it_is_written() {
    let mut rig = two_edits();
    rig.ask("1", "s", AskKind::Edit);
    rig.step(Input::Chose(Ticket(5), "1".into(), Answer::Hunks { hunks: vec![1] }));
    assert!(!rig.settle("1", false).contains(&capture("2")));
    assert_eq!(before(&mut rig, 3, "s", &[]), []);
    assert_eq!(rig.step(Input::Answered("1".into(), Delivery::Rejected)), [capture("2"), Effect::Release(Ticket(3))]);
}

#[test]
fn an_edit_that_waited_is_recorded_against_what_it_really_replaced() {
    let mut rig = two_edits();
    rig.ask("1", "s", AskKind::Edit);
    rig.step(Input::Recorded(version("another session's")));
    rig.settle("1", true);
    assert_eq!(recorded(&after(&mut rig, "1")), [version("another session's")]);
}

#[test]
fn an_edit_found_asking_after_a_restart_is_recorded() {
    let mut rig = Rig::new();
    rig.start("s", None);
    let ask = RaisedAsk { paths: vec!["/a".into()], ..rig.raised("1", "s", AskKind::Edit) };
    assert!(rig.event(Event::Asked(ask)).contains(&capture("1")));
    rig.step(Input::Captured("1".into(), version("v0")));
    assert_eq!(recorded(&after(&mut rig, "1")), [version("v0")]);
}

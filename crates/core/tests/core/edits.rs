use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn version(blob: &str) -> Vec<FileVersion> {
    vec![FileVersion { path: "/a".into(), stored: Stored::File { blob: blob.into(), mode: 0o644 } }]
}

fn capture(call: &str, path: &str) -> Effect {
    Effect::Capture(call.into(), vec![path.into()])
}

fn recorded(effects: &[Effect]) -> Vec<Vec<FileVersion>> {
    effects
        .iter()
        .filter_map(|effect| if let Effect::Record(edit, _) = effect { Some(edit.before.clone()) } else { None })
        .collect()
}

/// Call 1 edits `/a` and has been released; call 2 waits to edit `/b`.
fn two_edits() -> Rig {
    let mut rig = Rig::new();
    rig.start("s", None);
    assert_eq!(rig.before(1, "s", &["/a"]), [capture("1", "/a")]);
    assert_eq!(rig.step(Input::Captured("1".into(), version("v0"))), [Effect::Release(Ticket(1))]);
    assert_eq!(rig.before(2, "s", &["/b"]), []);
    rig
}

fn after(rig: &mut Rig, call: &str) -> Vec<Effect> {
    rig.step(Input::Hook("oc".into(), Ticket(9), Hook::After { call: call.into() }))
}

#[test]
fn once_edits_are_seen_not_to_ask_only_those_of_one_file_take_turns() {
    let mut rig = two_edits();
    assert_eq!(rig.before(3, "other session", &["/b"]), [capture("3", "/b")]);
    rig.event(Event::CallEnded { session: "other session".into(), call: "3".into(), edited: Vec::new() });
    let effects = after(&mut rig, "1");
    assert_eq!((recorded(&effects), effects.last()), (vec![version("v0")], Some(&capture("2", "/b"))));
    assert_eq!(rig.before(4, "s", &[]), [Effect::Release(Ticket(4))]);
    assert_eq!(rig.before(5, "s", &["/c"]), [capture("5", "/c")]);
    assert_eq!(rig.before(6, "s", &["/b"]), []);
}

#[test]
fn an_edit_waits_for_another_sessions_write_of_its_file_but_for_an_ask_only_where_opencode_would() {
    for (locks_file, asks, waits) in [(false, false, 2_000), (false, true, 0), (true, true, MINUTE)] {
        let mut rig = Rig::new();
        for (ticket, session) in [(1, "s"), (2, "t")] {
            rig.start(session, None);
            let call = Starting { locks_file, ..starting(ticket, session, &["/a"]) };
            rig.step(Input::Hook("oc".into(), Ticket(ticket), Hook::Before(call)));
            if asks && ticket == 1 {
                rig.ask("1", "s", AskKind::Edit);
            }
        }
        let began = rig.now;
        while !rig.effects.contains(&capture("2", "/a")) && rig.now < began + MINUTE {
            rig.wait(100);
        }
        assert_eq!(rig.now - began, waits);
    }
}

#[test]
fn an_edit_asks_alone_and_shows_what_waits_behind_it() {
    let mut rig = two_edits();
    rig.ask("1", "s", AskKind::Edit);
    assert_eq!(rig.before(3, "s", &[]), []);
    rig.wait(SETTLE);
    let kinds: Vec<_> = rig.core.view().asks[0].reach.to_come.iter().map(|call| call.kind).collect();
    assert_eq!(kinds, [ActivityKind::Edit, ActivityKind::Command]);
    rig.settle("1", true);
    let effects = after(&mut rig, "1");
    assert!(effects.contains(&capture("2", "/b")) && !effects.contains(&Effect::Release(Ticket(3))));
}

#[test]
fn an_edit_waits_for_a_command_only_while_that_may_ask() {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig.before(1, "s", &[]);
    rig.before(2, "s", &["/a"]);
    rig.ask("1", "s", AskKind::Command);
    rig.wait(MINUTE);
    rig.settle("1", true);
    rig.wait(499);
    assert!(!rig.effects.contains(&capture("2", "/a")));
    rig.wait(1);
    assert!(rig.effects.contains(&capture("2", "/a")));
    let nested = Starting { call: "1".into(), ..starting(3, "s", &[]) };
    assert_eq!(rig.step(Input::Hook("oc".into(), Ticket(3), Hook::Before(nested))), [Effect::Release(Ticket(3))]);
}

#[test]
fn a_command_that_says_when_it_is_cleared_is_waited_for_until_then() {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig.step(Input::Hook(
        "oc".into(),
        Ticket(1),
        Hook::Before(Starting { reports_clearance: true, ..starting(1, "s", &[]) }),
    ));
    rig.before(2, "s", &["/a"]);
    rig.wait(3_000);
    assert_eq!(rig.event(Event::CallCleared { session: "s".into(), call: "1".into() }), [capture("2", "/a")]);
}

#[test]
fn a_reject_or_a_stop_cancels_held_calls_and_records_nothing_that_was_still_asking() {
    let rejected = || Input::Event("oc".into(), Event::Settled { ask: "1".into(), approved: false });
    let chose = |answer| Input::Chose(Ticket(5), "1".into(), answer);
    let answered = |delivery| Input::Answered("1".into(), delivery);
    for inputs in [
        vec![rejected()],
        vec![Input::Event("oc".into(), Event::Ended { session: "s".into(), outcome: Outcome::Stopped })],
        vec![chose(Answer::Reject { feedback: Feedback::default() }), answered(Delivery::Made(Fate::Rejected))],
        vec![chose(Answer::Allow), answered(Delivery::Expired), rejected()],
        vec![chose(Answer::Allow), rejected(), answered(Delivery::Expired)],
    ] {
        let mut rig = two_edits();
        rig.ask("1", "s", AskKind::Edit);
        inputs.into_iter().for_each(|input| drop(rig.step(input)));
        assert!(rig.effects.contains(&Effect::Cancel(Ticket(2))));
        assert_eq!(recorded(&rig.effects).len(), 0);
    }
}

#[test]
fn a_partial_accept_or_a_send_back_holds_the_step_until_it_is_done_and_then_lets_it_go_on() {
    let part = Input::Chose(Ticket(5), "1".into(), part(&[1]));
    for (input, fate) in [(part, Fate::PartlyApplied), (Input::Stale("1".into()), Fate::SentBack)] {
        let mut rig = two_edits();
        rig.ask("1", "s", AskKind::Edit);
        rig.step(input);
        rig.settle("1", false);
        rig.event(Event::CallEnded { session: "s".into(), call: "1".into(), edited: Vec::new() });
        assert!(!rig.effects.contains(&capture("2", "/b")));
        assert!(rig.step(Input::Answered("1".into(), Delivery::Made(fate))).contains(&capture("2", "/b")));
        assert_eq!((recorded(&rig.effects).len(), rig.core.view().settled[0].fate), (0, fate));
    }
}

#[test]
fn an_edit_that_waited_to_leave_the_project_is_recorded_against_what_it_really_read() {
    let mut rig = two_edits();
    rig.ask("1", "s", AskKind::Other);
    assert_eq!(rig.core.unread_files().count(), 1);
    rig.step(Input::Recaptured(None, version("saved meanwhile")));
    rig.settle("1", true);
    rig.step(Input::Recaptured(None, version("its own write")));
    assert_eq!(recorded(&after(&mut rig, "1")), [version("saved meanwhile")]);
}

#[test]
fn an_edit_found_asking_after_a_restart_is_recorded() {
    let mut rig = Rig::new();
    rig.start("s", None);
    assert!(rig.event(Event::Asked(rig.raised("1", "s", AskKind::Edit))).contains(&capture("1", "/a")));
    rig.step(Input::Captured("1".into(), version("v0")));
    assert_eq!(recorded(&after(&mut rig, "1")), [version("v0")]);
}

#[test]
fn only_an_edit_that_no_hook_reported_is_a_gap_and_each_has_its_prompt() {
    let mut rig = two_edits();
    rig.event(Event::Prompted { session: "s".into(), text: "Tidy up".into() });
    after(&mut rig, "1");
    let gaps = ["1", "unhooked"].map(|call| {
        let effects = rig.event(Event::CallEnded { session: "s".into(), call: call.into(), edited: vec!["/a".into()] });
        effects
            .into_iter()
            .find_map(|effect| if let Effect::RecordUnseen(origin, _) = effect { Some(origin.prompt) } else { None })
    });
    assert_eq!(gaps, [None, Some("Tidy up".into())]);
}

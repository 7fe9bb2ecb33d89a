use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn working() -> Rig {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig
}

#[test]
fn r7_a_stall_rings_once_names_the_last_activity_and_goes_with_progress() {
    let mut rig = working();
    rig.start("child", Some("s"));
    rig.call("child", 1, &[]);
    rig.wait(5 * MINUTE - 1);
    assert_eq!(rig.kinds(), []);
    rig.wait(60 * MINUTE);
    assert_eq!((rig.kinds(), rig.state("s")), (vec![AlertKind::Stalled], SessionState::Stalled));
    assert_eq!(rig.rung()[0].activity.as_ref().unwrap().target, "call 1");
    rig.event(Event::Progressed { session: "child".into() });
    assert_eq!((rig.open(), rig.state("s")), (0, SessionState::Working));
}

#[test]
fn output_an_open_ask_and_a_suspend_are_no_stall() {
    let mut rig = Rig::with(Config { remind: 0, ..config() });
    rig.start("s", None);
    for _ in 0..10 {
        rig.wait(4 * MINUTE);
        rig.event(Event::Progressed { session: "s".into() });
    }
    rig.ask("a", "s", AskKind::Command);
    rig.wait(60 * MINUTE);
    rig.settle("a", true);
    rig.wait(4 * MINUTE);
    rig.now += 600 * MINUTE;
    rig.step(Input::Woke);
    rig.wait(4 * MINUTE);
    assert_eq!(rig.kinds(), [AlertKind::Ask]);
}

#[test]
fn retries_are_a_state_and_ring_after_a_minute() {
    let mut rig = working();
    for attempt in 1..=6 {
        assert_eq!(rig.kinds(), []);
        rig.event(Event::Retrying { session: "s".into(), retry: Retry { attempt, reason: "429".into() } });
        rig.wait(10_000);
    }
    assert_eq!((rig.rung()[0].reason.as_deref(), rig.state("s")), (Some("429"), SessionState::Retrying));
    rig.call("s", 1, &[]);
    assert_eq!((rig.open(), rig.state("s")), (0, SessionState::Working));
}

#[test]
fn r8_the_fourth_repeat_is_a_loop_unless_new_work_lies_between() {
    use ActivityKind::{Command, Edit, Read};
    for (repeated, between, is_new, loops) in [
        (Edit, Read, true, true),
        (Edit, Command, true, true),
        (Command, Read, true, true),
        (Command, Command, false, true),
        (Read, Read, false, true),
        (Command, Command, true, false),
        (Read, Read, true, false),
    ] {
        let mut rig = working();
        for round in 0..8 {
            assert_eq!(rig.kinds() == [AlertKind::Looping], loops && round >= 4, "{repeated:?} {between:?} {round}");
            rig.call_of(repeated, "s", 1, &[]);
            rig.call_of(between, "s", if is_new { 100 + round } else { 2 }, &[]);
            rig.wait(10);
        }
        assert_eq!(rig.open(), usize::from(loops));
    }
}

#[test]
fn repeats_between_real_changes_are_work_but_the_same_write_again_is_not() {
    let mut rig = working();
    for round in 0..10 {
        rig.call("s", 1, &[]);
        rig.call("s", 100 + round, &["/a"]);
    }
    for _ in 0..10 {
        rig.call("s", 2, &[]);
        rig.event(Event::StepChanged { session: "s".into(), paths: vec!["/a".into(), "/made by a script".into()] });
    }
    assert_eq!(rig.kinds(), []);
    for _ in 0..4 {
        rig.call("s", 3, &["/a"]);
        rig.event(Event::StepChanged { session: "s".into(), paths: vec!["/a".into()] });
    }
    assert_eq!(rig.kinds(), [AlertKind::Looping]);
}

use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn failed(reason: &str) -> Outcome {
    Outcome::Failed { reason: reason.into() }
}

#[test]
fn each_ending_rings_once_and_a_stop_not_at_all() {
    for (outcome, kinds) in
        [(Outcome::Finished, &[AlertKind::Done][..]), (failed("401"), &[AlertKind::Failed]), (Outcome::Stopped, &[])]
    {
        let mut rig = Rig::new();
        rig.start("s", None);
        for _ in 0..2 {
            rig.end("s", outcome.clone());
            rig.wait(10);
        }
        assert_eq!(rig.kinds(), kinds);
        rig.start("s", None);
        assert_eq!(rig.open(), 0);
    }
}

#[test]
fn r3_a_tree_finishes_once_after_its_background_work_with_the_whole_story() {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig.start("child", Some("s"));
    rig.event(Event::JobStarted { session: "s".into(), job: "build".into() });
    rig.call("s", 1, &["/a"]);
    rig.end("s", Outcome::Finished);
    rig.wait(MINUTE);
    rig.call("child", 2, &["/a", "/b"]);
    rig.end("child", failed("its own trouble"));
    rig.wait(MINUTE);
    rig.event(Event::JobEnded { session: "s".into(), job: "build".into() });
    rig.wait(50);
    assert_eq!((rig.kinds(), rig.state("s")), (vec![], SessionState::Working));

    rig.start("s", None);
    rig.event(Event::Said { session: "s".into(), text: "All\ngreen.".into() });
    rig.end("s", Outcome::Finished);
    let [done] = rig.rung()[..] else { panic!("{:?}", rig.rung()) };
    assert_eq!((done.reason.as_deref(), done.files, done.lasted), (Some("All green."), 2, Some(2 * MINUTE + 50)));
}

#[test]
fn a_dev_server_left_running_does_not_withhold_the_finish_for_good() {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig.event(Event::JobStarted { session: "s".into(), job: "serve".into() });
    rig.end("s", Outcome::Finished);
    rig.wait(6 * MINUTE);
    assert_eq!(rig.kinds(), [AlertKind::Done]);
}

#[test]
fn a_death_in_mid_turn_fails_and_a_farewell_is_silent() {
    for (died, reasons) in [(true, &[Some("died")][..]), (false, &[])] {
        let mut rig = Rig::new();
        rig.start("s", None);
        rig.terminal("tui", screen(Some("s"), 0));
        for owner in ["oc", "tui"] {
            if died {
                rig.from(owner, Event::Lost);
                rig.from(owner, Event::Died);
            }
            rig.from(owner, Event::Disconnected);
        }
        rig.wait(MINUTE);
        assert_eq!(rig.rung().iter().map(|alert| alert.reason.as_deref()).collect::<Vec<_>>(), reasons);
    }
}

#[test]
fn an_ending_that_the_user_watched_never_rings_and_one_that_they_return_to_goes() {
    let mut rig = Rig::new();
    let looking = |focused, at| Event::Viewing(Screen { focused: Some(focused), ..screen(Some("s"), at) });
    rig.terminal("tui", screen(None, 0));
    rig.from("tui", looking(true, 0));
    rig.start("s", None);
    rig.end("s", Outcome::Finished);
    rig.from("tui", looking(false, 0));
    assert_eq!((rig.kinds(), rig.state("s")), (vec![], SessionState::Done));

    rig.wait(10);
    rig.start("s", None);
    rig.end("s", failed("500"));
    rig.wait(10);
    assert_eq!(rig.open(), 1);
    rig.from("tui", looking(true, rig.now));
    assert_eq!((rig.open(), rig.state("s")), (0, SessionState::Idle));
}

#[test]
fn the_overlay_hides_in_its_time_leaves_out_what_is_excluded_and_stays_on_an_error() {
    let mut rig = Rig::with(Config { overlay: Some((Corner::TopLeft, Exclude::parse(["bash"]).unwrap())), ..config() });
    let shown_after = |rig: &mut Rig, time| {
        rig.wait(time);
        rig.core.view().overlay.map(|overlay| overlay.steps.len())
    };
    rig.start("s", None);
    rig.call("s", 1, &["/a"]);
    assert_eq!([shown_after(&mut rig, 4_999), shown_after(&mut rig, 1)], [Some(2), None]);
    rig.end("s", Outcome::Finished);
    assert_eq!([shown_after(&mut rig, 2_499), shown_after(&mut rig, 1)], [Some(3), None]);

    rig.start("s", None);
    rig.end("s", failed("500"));
    assert_eq!(shown_after(&mut rig, MINUTE), Some(2));
    rig.step(Input::Dismissed(rig.core.view().overlay.unwrap().failure.unwrap()));
    assert_eq!(shown_after(&mut rig, 0), None);
}

#[test]
fn old_sessions_are_forgotten_but_never_one_that_works() {
    let mut rig = Rig::new();
    rig.start("busy", None);
    for number in 0..400 {
        rig.start(&number.to_string(), None);
        rig.end(&number.to_string(), Outcome::Stopped);
        rig.wait(1);
    }
    assert_eq!((rig.core.view().sessions.len(), rig.state("busy")), (201, SessionState::Working));
}

#[test]
fn only_the_turn_of_a_prompt_from_loopbell_is_awaited() {
    let mut rig = Rig::new();
    rig.step(Input::Prompting("s".into()));
    for _ in 0..2 {
        rig.event(Event::Prompted { session: "s".into(), text: "Go".into() });
        rig.start("s", None);
        rig.wait(10);
        rig.end("s", Outcome::Finished);
        rig.wait(10);
    }
    assert_eq!(rig.rung().iter().map(|alert| alert.awaited).collect::<Vec<_>>(), [true, false]);
}

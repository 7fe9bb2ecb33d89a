use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn asking() -> Rig {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig
}

#[test]
fn r1_r5_an_ask_at_any_depth_rings_once_under_its_root_and_goes_when_settled() {
    let mut rig = asking();
    rig.start("child", Some("s"));
    rig.start("grandchild", Some("child"));
    rig.ask("a", "grandchild", AskKind::Command);
    rig.ask("a", "grandchild", AskKind::Command);
    rig.wait(SETTLE);
    let [alert] = rig.rung()[..] else { panic!("{:?}", rig.rung()) };
    assert_eq!((alert.session.clone(), alert.title.as_str()), (Some("s".into()), "s title"));
    assert_eq!(alert.ask.as_ref().unwrap().subagent.as_deref(), Some("grandchild title"));
    assert_eq!(rig.state("s"), SessionState::Waiting);
    assert!(rig.settle("a", true).contains(&Effect::Withdraw("ask-a".into())));
    assert_eq!(rig.state("s"), SessionState::Working);
}

#[test]
fn r2_an_ask_that_settles_by_itself_is_silent_and_a_real_one_behind_it_rings() {
    let mut rig = asking();
    for (ask, took) in [("quick", 20), ("slowed by load", 900)] {
        rig.ask(ask, "s", AskKind::Other);
        rig.wait(took);
        assert_eq!(rig.core.view().asks, []);
        rig.settle(ask, true);
    }
    rig.ask("real", "s", AskKind::Command);
    rig.wait(2_000);
    assert_eq!(rig.rung().iter().map(|alert| alert.id.as_ref()).collect::<Vec<_>>(), ["ask-real"]);
}

#[test]
fn reminders_come_at_doubling_intervals_even_after_a_dismissal() {
    let mut rig = asking();
    rig.ask("a", "s", AskKind::Edit);
    rig.wait(SETTLE);
    rig.step(Input::Dismissed("ask-a".into()));
    assert_eq!((rig.open(), rig.core.view().asks.len()), (0, 1));
    rig.wait(15 * MINUTE);
    let rings: Vec<_> = rig.rung().iter().map(|alert| (alert.kind, alert.lasted.unwrap() / MINUTE)).collect();
    assert_eq!(
        rings,
        [(AlertKind::Ask, 0), (AlertKind::Reminder, 2), (AlertKind::Reminder, 6), (AlertKind::Reminder, 14)]
    );
    assert_eq!(rig.open(), 1);
}

#[test]
fn r4_only_that_very_session_in_a_focused_terminal_is_quiet() {
    for (shown, focused, rings) in
        [("s", Some(true), 0), ("s", None, 1), ("s", Some(false), 1), ("other", Some(true), 1)]
    {
        let mut rig = asking();
        rig.terminal("tui", Screen { focused, ..screen(Some(shown), 0) });
        rig.ask("a", "s", AskKind::Command);
        rig.wait(MINUTE);
        assert_eq!(rig.rung().len(), rings, "{shown} {focused:?}");
        rig.wait(MINUTE);
        assert_eq!(rig.kinds().last(), Some(&AlertKind::Reminder));
    }
}

#[test]
fn under_tmux_its_word_decides_and_looking_away_rings() {
    let mut rig = asking();
    let tmux = Some(TmuxPane { socket: "/t".into(), server: 1, pane: "%1".into() });
    rig.terminal("tui", Screen { focused: Some(true), tmux, ..screen(Some("s"), 0) });
    rig.ask("a", "s", AskKind::Command);
    for (in_view, rings) in [(true, 0), (false, 1)] {
        rig.effects.clear();
        rig.wait(1_000);
        assert_eq!(rig.effects.iter().filter(|effect| matches!(effect, Effect::Look(..))).count(), 1);
        rig.step(Input::Looked("tui".into(), in_view));
        assert_eq!(rig.rung().len(), rings);
    }
}

#[test]
fn a_pause_defers_alerts_and_a_muted_project_still_lists_its_asks() {
    let mut rig = asking();
    rig.step(Input::Paused(rig.now + MINUTE));
    rig.ask("a", "s", AskKind::Command);
    rig.wait(MINUTE - 1);
    assert_eq!(rig.kinds(), []);
    rig.wait(1);
    assert_eq!(rig.kinds(), [AlertKind::Ask]);

    let mut rig = Rig::with(Config { muted: vec!["/code".into()], ..config() });
    rig.start("s", None);
    rig.ask("a", "s", AskKind::Command);
    rig.wait(10 * MINUTE);
    assert_eq!((rig.kinds(), rig.core.view().asks.len()), (vec![], 1));
}

#[test]
fn the_log_gives_way_to_the_bridge_and_never_reminds() {
    let mut rig = asking();
    rig.connect("log", owner(Source::Log, Serves::Nobody));
    rig.from("log", Event::Ended { session: "s".into(), outcome: Outcome::Finished });
    assert_eq!(rig.state("s"), SessionState::Working);

    rig.from("log", Event::Asked(rig.raised("a", "s", AskKind::Command)));
    rig.wait(3 * MINUTE);
    assert!(rig.core.view().asks[0].unconfirmed);
    assert_eq!(rig.kinds(), [AlertKind::Ask]);
    rig.ask("a", "s", AskKind::Command);
    rig.from("log", Event::Disconnected);
    assert!(!rig.core.view().alerts[0].ask.as_ref().unwrap().unconfirmed);
    assert_eq!(rig.kinds(), [AlertKind::Ask]);
}

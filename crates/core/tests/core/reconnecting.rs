use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

/// `waits` has an open ask, `stalls` has stalled and `done` has finished.
fn eventful() -> (Rig, RaisedAsk) {
    let mut rig = Rig::with(Config { remind: 0, ..config() });
    ["waits", "stalls", "done"].iter().for_each(|session| rig.start(session, None));
    let ask = rig.raised("a", "waits", AskKind::Command);
    rig.event(Event::Asked(ask.clone()));
    rig.end("done", Outcome::Finished);
    rig.wait(6 * MINUTE);
    assert_eq!(rig.open(), 3);
    (rig, ask)
}

fn come_back(rig: &mut Rig, running: &[&str], asks: &[RaisedAsk]) {
    rig.effects.clear();
    rig.connect("back", owner(Source::Bridge, Serves::Terminal(7)));
    running.iter().for_each(|session| rig.start_in("back", session, None));
    asks.iter().for_each(|ask| drop(rig.from("back", Event::Asked(ask.clone()))));
    rig.from("back", Event::Synced);
}

#[test]
fn r6_after_a_gap_only_the_ask_raised_in_it_rings() {
    let (mut rig, old) = eventful();
    rig.event(Event::Lost);
    rig.wait(30 * MINUTE);
    assert_eq!(rig.open(), 3);
    let new = rig.raised("b", "waits", AskKind::Command);
    come_back(&mut rig, &["waits", "stalls"], &[old, new]);
    rig.wait(MINUTE);
    rig.event(Event::Disconnected);
    assert_eq!((rig.rung()[0].id.as_ref(), rig.rung().len(), rig.open()), ("ask-b", 1, 4));
}

#[test]
fn what_ended_in_a_gap_is_withdrawn_and_its_outcome_is_fetched() {
    let (mut rig, _) = eventful();
    rig.event(Event::Lost);
    come_back(&mut rig, &["stalls"], &[]);
    assert_eq!(rig.core.view().asks, []);
    assert_eq!(rig.actions(), [("back", &Action::Recap { session: "waits".into() })]);
    rig.from("back", Event::Ended { session: "waits".into(), outcome: Outcome::Finished });
    assert_eq!(rig.kinds(), [AlertKind::Done]);
}

#[test]
fn a_restart_rings_nothing_again_and_drops_what_is_not_found() {
    let (before, ask) = eventful();
    let restarted = || Rig::bare(before.now + 1_000, Config { remind: 0, ..config() }, before.core.memory());
    let mut rig = restarted();
    rig.step(Input::Tick);
    assert_eq!(rig.open(), 3);
    come_back(&mut rig, &["waits", "stalls"], &[ask]);
    rig.wait(MINUTE);
    assert_eq!((rig.kinds(), rig.open()), (vec![], 3));

    let mut rig = restarted();
    come_back(&mut rig, &["stalls"], &[]);
    assert_eq!((rig.open(), rig.actions()), (2, vec![("back", &Action::Recap { session: "waits".into() })]));

    let mut rig = restarted();
    rig.wait(MINUTE);
    assert_eq!(rig.core.view().alerts.iter().map(|alert| alert.kind).collect::<Vec<_>>(), [AlertKind::Done]);
}

#[test]
fn a_project_that_needs_a_reload_gets_one_only_once_it_is_idle() {
    let mut rig = Rig::bare(1_000_000, config(), Memory::default());
    rig.connect("oc", Owner { ask_first: Some(false), ..owner(Source::Bridge, Serves::Terminal(7)) });
    rig.event(Event::Synced);
    rig.start("s", None);
    rig.step(Input::Configured(Config { ask_first: AskFirst { all: true, ..AskFirst::default() }, ..config() }));
    rig.wait(MINUTE);
    assert_eq!((rig.actions(), rig.core.is_reloading()), (vec![], false));
    assert!(rig.core.not_asking_yet().into_iter().eq([SHOP]));
    rig.end("s", Outcome::Finished);
    assert!(rig.core.not_asking_yet().is_empty());
    rig.wait(2_000);
    assert_eq!(rig.actions(), [("oc", &Action::Reload)]);

    rig.event(Event::Disconnected);
    rig.connect("again", Owner { ask_first: Some(true), ..owner(Source::Bridge, Serves::Terminal(7)) });
    assert!(rig.core.is_reloading());
    rig.from("again", Event::Synced);
    assert_eq!((rig.core.is_reloading(), rig.core.prompt_route(&"s".into())), (false, Ok("again".into())));
}

#[test]
fn a_reload_holds_up_only_the_prompts_for_its_own_project() {
    let mut rig = Rig::bare(1_000_000, config(), Memory::default());
    rig.connect("oc", Owner { ask_first: Some(false), ..owner(Source::Bridge, Serves::Terminal(7)) });
    rig.event(Event::Synced);
    rig.start("s", None);
    rig.end("s", Outcome::Finished);
    let new_in = |folder: &str| Target::NewSession { directory: folder.into() };
    let targets = [new_in(SHOP), Target::Session { id: "s".into() }, new_in("/code/shop-two")];
    let waits = |rig: &Rig| targets.each_ref().map(|target| rig.core.is_reloading_for(target));
    assert_eq!(waits(&rig), [false; 3]);

    rig.step(Input::Configured(Config { ask_first: AskFirst { all: true, ..AskFirst::default() }, ..config() }));
    assert_eq!(waits(&rig), [true, true, false]);
    rig.wait(2_000);
    assert_eq!(rig.actions(), [("oc", &Action::Reload)]);
    rig.event(Event::Disconnected);
    assert_eq!(waits(&rig), [true, true, false]);
    rig.wait(MINUTE);
    assert_eq!(waits(&rig), [false; 3]);
}

#[test]
fn a_list_of_asks_that_cannot_be_read_drops_none_and_is_reported() {
    let (mut rig, _) = eventful();
    rig.event(Event::Lost);
    rig.connect("back", owner(Source::Bridge, Serves::Terminal(7)));
    rig.start_in("back", "waits", None);
    for event in [Event::AsksUnlisted, Event::Synced] {
        rig.from("back", event);
    }
    rig.event(Event::Disconnected);
    assert_eq!((rig.core.view().asks.len(), Vec::from_iter(rig.core.view().unlisted)), (1, vec![SHOP.into()]));
}

#[test]
fn an_edit_that_the_service_tells_of_before_its_bridge_is_back_is_waited_for_and_then_followed() {
    let mut rig = Rig::bare(1_000_000, config(), Memory::default());
    let awaits = |rig: &Rig, after| rig.core.awaits_bridge(1_000_000 + after, &"a".into());
    assert!(awaits(&rig, 0));
    rig.connect("oc", owner(Source::Service, Serves::Everyone));
    rig.start("s", None);
    rig.ask("a", "s", AskKind::Edit);
    assert!(awaits(&rig, 0) && !awaits(&rig, MINUTE) && !rig.core.has_edits_under_way());
    rig.connect("hooks", owner(Source::Bridge, Serves::Nobody));
    assert!(!awaits(&rig, 0) && rig.core.has_edits_under_way());
}

//! What an answer reaches, what the user allows ahead, and what happens to files meanwhile.

use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn asking_to_edit() -> Rig {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig.start("child", Some("s"));
    rig.ask("first", "s", AskKind::Edit);
    rig.wait(SETTLE);
    rig
}

fn allow(rig: &mut Rig, answer: Answer, delivery: Delivery) {
    rig.step(Input::Chose(Ticket(1), "first".into(), answer));
    rig.step(Input::Answered("first".into(), delivery));
}

fn is_allowed_unasked(rig: &mut Rig, ask: RaisedAsk) -> bool {
    let (id, effects) = (ask.id.clone(), rig.event(Event::Asked(ask)));
    effects.iter().any(|effect| matches!(effect, Effect::Deliver(None, choice) if choice.ask == id))
}

#[test]
fn an_edit_that_was_seen_is_allowed_once_in_silence_and_only_with_the_same_bytes() {
    let mut rig = asking_to_edit();
    allow(&mut rig, Answer::AllowSeen { seals: vec!["seen".into()] }, Delivery::Made(Fate::Allowed));
    let sealed = |id, session, seal: Option<&str>| RaisedAsk {
        seal: seal.map(Into::into),
        ..rig.raised(id, session, AskKind::Edit)
    };
    let asks = [
        sealed("a", "s", Some("other")),
        sealed("b", "s", None),
        sealed("c", "child", Some("seen")),
        sealed("d", "s", Some("seen")),
        sealed("e", "s", Some("seen")),
    ];
    assert_eq!(asks.map(|ask| is_allowed_unasked(&mut rig, ask)), [false, false, false, true, false]);
    rig.wait(SETTLE);
    assert_eq!(rig.open(), 4);
    rig.step(Input::Answered("d".into(), Delivery::Failed));
    rig.wait(2_000);
    assert_eq!(rig.open(), 5, "the user is asked where loopbell could not answer");
}

#[test]
fn a_trusted_turn_covers_the_plain_edits_of_its_tree_and_nothing_else() {
    let mut rig = asking_to_edit();
    rig.start("stranger", None);
    allow(&mut rig, Answer::AllowTurn, Delivery::Made(Fate::Allowed));
    let asks = [
        rig.raised("a", "child", AskKind::Edit),
        RaisedAsk { is_plain: false, ..rig.raised("b", "s", AskKind::Edit) },
        rig.raised("c", "s", AskKind::Command),
        rig.raised("d", "stranger", AskKind::Edit),
    ];
    assert_eq!(asks.map(|ask| is_allowed_unasked(&mut rig, ask)), [true, false, false, false]);
}

#[test]
fn trust_needs_an_approval_that_arrived_and_ends_with_the_turn_or_on_request() {
    let endings: [fn(&mut Rig); 2] =
        [|rig| drop(rig.end("s", Outcome::Finished)), |rig| drop(rig.step(Input::Distrust("s".into())))];
    for end in endings {
        let mut rig = asking_to_edit();
        allow(&mut rig, Answer::AllowTurn, Delivery::Made(Fate::Allowed));
        assert_eq!(rig.core.view().trusted, ["s".into()]);
        end(&mut rig);
        assert_eq!(rig.core.view().trusted, []);
    }
    for delivery in [Delivery::Failed, Delivery::Expired, Delivery::Made(Fate::SentBack)] {
        let mut rig = asking_to_edit();
        allow(&mut rig, Answer::AllowTurn, delivery);
        assert_eq!(rig.core.view().trusted, []);
    }
}

#[test]
fn r13_an_ask_says_which_others_its_answer_settles_and_each_gets_its_real_fate() {
    let mut rig = Rig::new();
    ["s", "t"].iter().for_each(|session| rig.start(session, None));
    for (id, session, within, patterns) in [
        ("asked", "s", "repository", vec!["ls -l"]),
        ("sibling", "s", "repository", vec!["ls", "rm x"]),
        ("covered", "t", "repository", vec!["ls"]),
        ("elsewhere", "t", "another", vec!["ls a"]),
    ] {
        let patterns = patterns.into_iter().map(Into::into).collect();
        let scope = Some(Scope { permission: "shell".into(), patterns, within: within.into(), is_saved: true }.into());
        rig.event(Event::Asked(RaisedAsk { scope, ..rig.raised(id, session, AskKind::Command) }));
    }
    rig.ask("question", "s", AskKind::Question);
    rig.wait(SETTLE);
    let reach = rig.core.view().asks.remove(0).reach;
    assert_eq!((reach.rejects, reach.always_allows), (vec!["sibling".into()], vec!["covered".into()]));

    rig.step(Input::Chose(Ticket(1), "asked".into(), Answer::Always));
    rig.settle("asked", true);
    rig.settle("covered", true);
    rig.settle("sibling", false);
    rig.end("t", Outcome::Stopped);
    let fates: Vec<_> = rig.core.view().settled.iter().rev().map(|settled| settled.fate).collect();
    assert_eq!(fates, [Fate::Allowed, Fate::AllowedElsewhere, Fate::RejectedElsewhere, Fate::Dropped]);
}

#[test]
fn a_trial_is_kept_by_an_approval_and_taken_back_by_any_other_end() {
    type End = fn(&mut Rig);
    let ends: [(End, bool); 6] = [
        (|rig| drop(rig.settle("first", true)), true),
        (|rig| drop(rig.settle("first", false)), false),
        (|rig| drop(rig.end("s", Outcome::Stopped)), false),
        (|rig| drop(rig.event(Event::Disconnected)), false),
        (|rig| rig.wait(MINUTE), false),
        (
            |rig| {
                allow(rig, Answer::Allow, Delivery::Expired);
                rig.settle("first", true);
            },
            true,
        ),
    ];
    for (end, kept) in ends {
        let mut rig = asking_to_edit();
        rig.step(Input::Try(Ticket(2), "fir".into(), Some(MINUTE)));
        assert_eq!(rig.core.view().asks[0].trial_until, Some(rig.now + MINUTE));
        end(&mut rig);
        rig.wait(2 * MINUTE);
        let ended = rig
            .effects
            .iter()
            .filter_map(|effect| if let Effect::EndTrial { approved, .. } = effect { Some(*approved) } else { None });
        assert_eq!(ended.collect::<Vec<_>>(), [kept]);
    }
}

#[test]
fn an_overwritten_save_rings_even_when_muted_and_stays_over_a_restart_until_dismissed() {
    let mut rig = Rig::with(Config { muted: vec![SHOP.into()], ..config() });
    let origin =
        Origin { session: "s".into(), title: String::new(), directory: SHOP.into(), turn: 1, prompt: String::new() };
    let (cause, state) = (Cause::OverwroteSave, ChangeState::Applied);
    rig.step(Input::Overwrote(Change { id: "c".into(), origin, cause, state, at: rig.now, files: Vec::new() }.into()));
    assert_eq!(rig.kinds(), [AlertKind::Overwritten]);
    let mut next = Rig::bare(rig.now, config(), rig.core.memory());
    next.step(Input::Tick);
    assert_eq!((next.open(), next.kinds()), (1, Vec::new()));
    next.step(Input::Dismissed("overwritten-c".into()));
    assert_eq!(next.open(), 0);
}

#[test]
fn a_note_waits_for_its_session_over_a_restart_and_after_a_refusal() {
    let note = Note { session: "s".into(), text: "rolled back".into(), was_refused: false };
    let told = |rig: &Rig| rig.effects.iter().filter(|effect| matches!(effect, Effect::Tell(..))).count();
    let mut first = Rig::new();
    first.step(Input::Note(note.clone()));
    let mut rig = Rig::bare(first.now, config(), first.core.memory());
    rig.connect("oc", owner(Source::Bridge, Serves::Terminal(7)));
    rig.event(Event::Described(SessionInfo { id: "s".into(), parent: None, directory: None, title: String::new() }));
    assert_eq!((told(&first), told(&rig)), (0, 1));
    rig.step(Input::Note(Note { was_refused: true, ..note }));
    assert_eq!(told(&rig), 1);
    rig.start("s", None);
    assert_eq!(told(&rig), 2);
}

#[test]
fn a_terminal_that_approves_by_itself_is_flagged_only_where_edits_should_ask() {
    for all in [false, true] {
        let mut rig = Rig::with(Config { ask_first: AskFirst { all, ..AskFirst::default() }, ..config() });
        rig.terminal("tui", Screen { auto_approves: true, ..screen(None, 0) });
        assert_eq!(rig.core.view().auto_approved.len(), usize::from(all));
    }
}

use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn waiting_on(kind: AskKind) -> Rig {
    let mut rig = Rig::new();
    rig.start("s", None);
    rig.ask("per_1a", "s", kind);
    rig
}

fn choose(rig: &mut Rig, ask: &str, answer: Answer) -> Result<AskId, Refusal> {
    match rig.step(Input::Chose(Ticket(1), ask.into(), answer)).remove(0) {
        Effect::Deliver(_, choice) => Ok(choice.ask),
        Effect::Refuse(_, refusal) => Err(refusal),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_second_click_sends_no_second_reply_unless_the_first_failed() {
    let mut rig = waiting_on(AskKind::Command);
    assert_eq!(choose(&mut rig, "per_1", Answer::Allow), Ok("per_1a".into()));
    assert_eq!(choose(&mut rig, "per_1a", Answer::Allow), Err(Refusal::Settled("per_1a".into())));
    rig.step(Input::Answered("per_1a".into(), Delivery::Failed));
    assert!(choose(&mut rig, "per_1a", Answer::Allow).is_ok());
}

#[test]
fn an_id_that_could_mean_two_asks_or_is_empty_answers_none() {
    let mut rig = waiting_on(AskKind::Command);
    assert_eq!(choose(&mut rig, "", Answer::Allow), Err(Refusal::Settled(String::new())));
    rig.ask("per_1b", "s", AskKind::Command);
    assert_eq!(choose(&mut rig, "per_1", Answer::Allow), Err(Refusal::Ambiguous("per_1".into())));
}

#[test]
fn answers_that_do_not_fit_the_ask_are_refused() {
    for (kind, answer, refusal) in [
        (AskKind::Edit, Answer::Always, Refusal::AlwaysForEdit),
        (AskKind::Question, Answer::Allow, Refusal::IsQuestion),
        (AskKind::Command, part(&[1]), Refusal::NotAnEdit),
        (AskKind::Command, Answer::AllowTurn, Refusal::NotAnEdit),
        (AskKind::Command, Answer::Choices { answers: vec![] }, Refusal::NotAQuestion),
    ] {
        assert_eq!(choose(&mut waiting_on(kind), "per_1a", answer), Err(refusal));
    }
}

#[test]
fn r12_an_abort_discards_the_ask_so_that_a_late_answer_changes_nothing() {
    let mut rig = waiting_on(AskKind::Edit);
    rig.wait(SETTLE);
    rig.end("s", Outcome::Stopped);
    assert_eq!(rig.actions(), [("oc", &Action::Discard { ask: "per_1a".into(), kind: AskKind::Edit })]);
    assert_eq!(choose(&mut rig, "per_1a", Answer::Allow), Err(Refusal::Settled("per_1a".into())));
    assert_eq!((rig.kinds(), rig.open()), (vec![AlertKind::Ask], 0));
}

#[test]
fn only_a_whole_short_command_is_quick() {
    let mut rig = waiting_on(AskKind::Edit);
    for (id, length, verbatim) in [("b", 80, true), ("c", 81, true), ("d", 5, false)] {
        let ask = RaisedAsk { summary: "é".repeat(length), verbatim, ..rig.raised(id, "s", AskKind::Command) };
        rig.event(Event::Asked(ask));
    }
    rig.wait(SETTLE);
    assert_eq!(rig.core.view().asks.iter().map(|ask| ask.quick).collect::<Vec<_>>(), [false, true, false, false]);
}

//! The corners of each dialect that are hard to reach on demand. `tests/` covers the rest against real opencode.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

/// What a translator reports for these events, when every call to opencode fails.
fn translate(dialect: Dialect, events: Vec<Value>) -> Vec<Event> {
    let (reports, mut reported) = Reports::channel();
    let transport = Transport::Bridge(mpsc::unbounded_channel().0);
    let mut translator = Translator::new(dialect, transport, Reporter { owner: "oc".into(), reports });
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
        for event in events {
            translator.run(Job::Translate(event)).await;
        }
    });
    let events = std::iter::from_fn(|| reported.try_recv().ok()).filter_map(|report| match report {
        Report::Event(_, event) => Some(event),
        Report::Asked(_, ask, _) => Some(Event::Asked(ask)),
        _ => None,
    });
    events.collect()
}

fn v1(kind: &str, mut properties: Value) -> Value {
    properties["sessionID"] = "ses_1".into();
    json!({ "type": kind, "properties": properties })
}

fn message(id: &str, finish: Option<&str>) -> Value {
    v1("message.updated", json!({ "info": { "id": id, "sessionID": "ses_1", "role": "assistant", "finish": finish } }))
}

fn error(name: &str) -> Value {
    v1("session.error", json!({ "error": { "name": name, "data": { "message": "why" } } }))
}

#[test]
fn opencode_1_says_only_idle_so_the_outcome_comes_from_what_went_before() {
    let status = |kind: &str| v1("session.status", json!({ "status": { "type": kind } }));
    for (turn, expected) in [
        (vec![message("m1", Some("tool-calls")), message("m2", Some("stop"))], Outcome::Finished),
        (vec![message("m1", Some("tool-calls"))], Outcome::Stopped),
        (vec![message("m2", None), message("m1", Some("stop"))], Outcome::Stopped),
        (vec![message("m1", None), error("MessageAbortedError")], Outcome::Stopped),
        (
            vec![message("m1", None), error("APIError"), message("m1", Some("stop"))],
            Outcome::Failed { reason: "why".into() },
        ),
        (vec![message("m1", None), error("ContextOverflowError"), message("m2", Some("stop"))], Outcome::Finished),
    ] {
        let events = [vec![status("busy"), status("busy")], turn, vec![status("idle"), status("idle")]].concat();
        let session = SessionId::from("ses_1");
        let whole_turn = [Event::Started { session: session.clone() }, Event::Ended { session, outcome: expected }];
        assert_eq!(translate(Dialect::V1, events), whole_turn);
    }
}

#[test]
fn a_failure_is_told_without_its_stack_trace() {
    let status = |kind: &str| v1("session.status", json!({ "status": { "type": kind } }));
    let trace = "Error: No model\nat all\n    at load (src/provider.ts:1:2)\n    at run (src/run.ts:3:4)";
    let failure = v1("session.error", json!({ "error": { "name": "UnknownError", "data": { "message": trace } } }));
    let events = translate(Dialect::V1, vec![status("busy"), message("m1", None), failure, status("idle")]);
    let outcome = Outcome::Failed { reason: "Error: No model at all".into() };
    assert_eq!(events.last(), Some(&Event::Ended { session: "ses_1".into(), outcome }));
}

#[test]
fn a_command_is_verbatim_only_if_its_summary_hides_nothing() {
    for (input, verbatim) in [
        (json!({ "command": "rm a | tee b" }), true),
        (json!({ "command": "ls\nrm -r x" }), false),
        (json!({ "command": "rm  'a  b'" }), false),
        (json!({ "command": "ls \u{202e}x" }), false),
        (json!({ "command": "rm -r *", "workdir": "/" }), false),
    ] {
        let event = |kind: &str, data: Value| json!({ "type": kind, "data": data });
        let events = vec![
            event("session.tool.input.started", json!({ "sessionID": "ses_1", "id": "c", "name": "shell" })),
            event("session.tool.called", json!({ "sessionID": "ses_1", "id": "c", "input": input })),
            event(
                "permission.asked",
                json!({ "sessionID": "ses_1", "id": "per_1", "action": "shell", "source": { "id": "c" } }),
            ),
        ];
        let Some(Event::Asked(ask)) = translate(Dialect::V2, events).pop() else { panic!("no ask") };
        assert_eq!((ask.kind, ask.verbatim), (AskKind::Command, verbatim), "{input}");
    }
}

#[test]
fn a_prompt_keeps_the_agent_model_and_variant() {
    let session = json!({ "agent": "plan", "model": { "id": "m", "providerID": "p", "variant": "high" } });
    let parts = json!([{ "type": "text", "text": "go" }]);
    let model = json!({ "providerID": "p", "modelID": "m" });
    assert_eq!(
        v1::prompt(&session, "go".into()),
        json!({ "parts": parts, "agent": "plan", "model": model, "variant": "high" })
    );
    assert_eq!(v1::prompt(&json!({}), "go".into()), json!({ "parts": parts }));
}

#[test]
fn a_form_is_answered_with_the_values_behind_its_labels() {
    let options = json!([{ "label": "SQLite", "value": "sqlite" }]);
    let form = json!({ "fields": [
        { "key": "skipped", "type": "string", "hidden": true },
        { "key": "db", "type": "multiselect", "options": options },
        { "key": "port", "type": "integer" },
        { "key": "name", "type": "string" },
    ] });
    assert_eq!(form::questions(&form).iter().map(|question| question.custom).collect::<Vec<_>>(), [false, true, true]);
    let answers =
        [&["SQLite", "mine"][..], &["80"], &["7"]].map(|words| words.iter().map(|word| word.to_string()).collect());
    assert_eq!(
        Value::from(form::answer(&form, answers.into())),
        json!({ "db": ["sqlite", "mine"], "port": 80, "name": "7" })
    );
}

#[test]
fn an_ask_is_dated_by_its_id_unless_that_is_unbelievable() {
    let asked = 1_798_891_755_339;
    assert_eq!(ask::time_in_id(&"per_2d64dd74b001YEk87TdXVBOkTb".into(), asked + 90_000), asked);
    for id in ["per_2d64dd74b001", "per_", "per_目录目录目录目录"] {
        assert_eq!(ask::time_in_id(&id.into(), asked - 5), asked - 5);
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let words = prop::sample::select(vec!["ses_1", "../x", "", "edit", "bash", "idle", "tool", "running", "assistant"]);
    let keys = prop::sample::select(vec![
        "sessionID",
        "id",
        "info",
        "part",
        "status",
        "type",
        "state",
        "input",
        "permission",
        "action",
        "metadata",
        "form",
        "fields",
        "todos",
        "tokens",
        "callID",
        "source",
        "parentID",
    ]);
    let leaf = prop_oneof![words.prop_map(Value::from), any::<i64>().prop_map(Value::from), Just(Value::Null)];
    leaf.prop_recursive(3, 40, 10, move |inner| {
        let fields = prop::collection::vec((keys.clone(), inner.clone()), 0..10);
        prop_oneof![3 => fields.prop_map(Value::from_iter), 1 => prop::collection::vec(inner, 0..3).prop_map(Value::from)]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn malformed_events_are_skipped_and_no_odd_id_gets_through(bodies in prop::collection::vec(any_json(), 1..4)) {
        for dialect in [Dialect::V1, Dialect::V2] {
            let kinds = dialect.events().iter();
            let events = kinds.flat_map(|kind| bodies.iter().map(move |body| json!({ "type": kind, "properties": body, "data": body })));
            for event in translate(dialect, events.chain(bodies.clone()).collect()) {
                prop_assert!(event.session().is_none_or(|session| !session.0.is_empty() && !session.0.contains('/')));
            }
        }
    }
}

#[test]
fn calls_with_one_id_in_two_sessions_stay_apart() {
    let running = |session: &str| {
        let part =
            json!({ "sessionID": session, "type": "tool", "callID": "call_0", "state": { "status": "running" } });
        v1("message.part.updated", json!({ "part": part }))
    };
    let events = translate(Dialect::V1, vec![running("ses_1"), running("ses_2")]);
    let [Event::CallStarted { call: first, .. }, Event::CallStarted { call: second, .. }] = &events[..] else {
        panic!("{events:?}")
    };
    assert_ne!(first, second);
}

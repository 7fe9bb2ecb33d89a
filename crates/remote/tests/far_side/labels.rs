use loopbell_api::*;
use loopbell_model::*;
use loopbell_remote::{Route, border, launch, lists, route};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::waiting_on;

fn routed(request: Value) -> (Route, Value) {
    let mut request: Request = serde_json::from_value(request).unwrap();
    (route(&mut request), json!(request))
}

#[test]
fn no_id_or_path_in_a_state_is_left_without_its_host() {
    let text = json!(border::state("devbox", waiting_on(&["per_1"])).unwrap()).to_string();
    for name in ["per_1", "per_9", "ses_1", "c1", "/srv/shop"] {
        assert!(
            text.contains(&format!("\"devbox:{name}\"")) && !text.contains(&format!("\"{name}\"")),
            "{name}: {text}"
        );
    }
}

#[test]
fn what_has_no_folder_is_still_listed_under_its_host_and_only_once() {
    let mut sent = waiting_on(&["per_1", "per_1"]);
    (sent.asks[0].directory, sent.alerts[0].directory) = (None, None);
    let state = border::state("devbox", sent).unwrap();
    assert_eq!((state.asks.len(), state.alerts.len(), state.projects[0].name.as_str()), (1, 1, "devbox"));
    assert_eq!(state.alerts[0].directory.as_ref(), Some(&state.projects[0].directory));
}

#[test]
fn a_circle_of_parents_and_a_time_past_any_calendar_do_not_reach_the_windows() {
    let mut sent = waiting_on(&[]);
    let child = |id: &str, parent: &str| Session {
        id: id.into(),
        parent: Some(parent.into()),
        since: u64::MAX,
        ..sent.sessions[0].clone()
    };
    let children = [child("a", "ses_1"), child("b", "c"), child("c", "b")];
    sent.sessions.extend(children);
    let sessions = border::state("devbox", sent).unwrap().sessions;
    assert_eq!(
        sessions.iter().map(|session| session.parent.is_some()).collect::<Vec<_>>(),
        [false, true, false, false]
    );
    assert!(sessions.iter().all(|session| session.since < 1 << 48));
}

#[test]
fn an_id_that_is_plain_text_is_labelled_and_routed_too() {
    let grant =
        Grant { id: "g1".into(), directory: "/a".into(), permission: "bash".into(), pattern: "ls".into(), at: 0 };
    let part = border::reply("devbox", Reply::Grants { grants: vec![grant], unlisted: Vec::new() }).unwrap().unwrap();
    let mut list = Reply::Grants { grants: Vec::new(), unlisted: Vec::new() };
    lists::join(&Request::Grants, &mut list, part);
    let revoke = |grant: &Value| json!({"type": "revoke", "grant": grant});
    assert_eq!(routed(revoke(&json!(list)["grants"][0]["id"])), (Route::Host("devbox".into()), revoke(&json!("g1"))));
    assert_eq!(border::reply("devbox", Reply::State { state: Default::default() }), Ok(None));
}

#[test]
fn a_request_goes_to_the_one_machine_that_it_names() {
    let rollback =
        |ids: &[&str]| json!({"type": "rollback", "scope": {"type": "changes", "ids": ids}, "resolutions": []});
    assert_eq!(routed(rollback(&["a1:1", "a1:2"])), (Route::Host("a1".into()), rollback(&["1", "2"])));
    assert_eq!(
        [routed(rollback(&["a1:1", "1"])).0, routed(rollback(&["a1:1", "b1:1"])).0],
        [Route::Mixed, Route::Mixed]
    );
    for here in [r"C:\shop", "C:/shop", "/srv/a:b", r"\\wsl$\a:b"] {
        assert_eq!(routed(json!({"type": "catalogue", "directory": here})).0, Route::Here);
    }
    let show = json!({"type": "show", "view": {"type": "chat", "session": "devbox:ses_1"}});
    assert_eq!(routed(show.clone()), (Route::Here, show));
}

#[test]
fn a_quote_keeps_its_path_only_on_its_own_machine() {
    let origin = |session: &str, path: &str| {
        let (_, sent) = routed(json!({
            "type": "prompt", "id": "a:b", "target": {"type": "session", "id": session}, "text": "", "pastes": [],
            "quote": {"text": "x", "origin": {"path": path}}, "images": [], "delivery": {"type": "steer"}, "drop_undo": false,
        }));
        sent["quote"]["origin"]["path"].clone()
    };
    assert_eq!(origin("devbox:ses_1", "/home/a.rs"), "a.rs");
    assert_eq!(origin("devbox:ses_1", "other:/home/a.rs"), "a.rs");
    assert_eq!(origin("devbox:ses_1", "devbox:/home/a.rs"), "/home/a.rs");
    assert_eq!(origin("ses_1", "/home/a.rs"), "/home/a.rs");
}

#[test]
fn a_hosts_command_is_offered_only_as_text_that_no_shell_here_would_run() {
    let offered = |line| launch::in_terminal("devbox", HostKind::Ssh, line);
    assert_eq!(offered("opencode '/笔记 a'").unwrap(), "ssh -t -- devbox \"opencode '/笔记 a'\"");
    for line in ["a\"; b", "$(a)", "`a`", "a\nb", "%A%", "a\\", "!a", "a” b", "a & b"] {
        assert_eq!(offered(line), None, "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn whatever_a_host_calls_its_ask_the_answer_goes_back_to_it(
        pieces in prop::collection::vec(prop::sample::select(vec![":", "other", "devbox", "/", "..", "\n", "价", "per_1"]), 0..6),
    ) {
        let id = pieces.concat();
        let answer = |ask| Request::Answer { ask, answer: Answer::Allow };
        let mut request = answer(border::state("devbox", waiting_on(&[&id])).unwrap().asks.remove(0).id);
        prop_assert_eq!(route(&mut request), Route::Host("devbox".into()));
        prop_assert_eq!(request, answer(AskId(id)));
    }
}

//! Links to shell scripts.

use std::process::Stdio;

use loopbell_api::{BUILD, FromDaemon, Hello, Request, Role, Update};
use loopbell_model::clock::now;
use loopbell_remote::Fault;
use loopbell_remote::link::{self, CallError, Connection, Link, News};
use tokio::process::Command;

/// `$1` is the greeting and the hello of a daemon that fits.
async fn connect(script: &str) -> Result<(Link, Connection), Fault> {
    let opening = link::greeting() + &serde_json::to_string(&Hello::new(Role::Daemon)).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh", &opening]).kill_on_drop(true);
    link::connect("devbox", shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())).await
}

async fn fault(script: &str) -> Fault {
    match connect(script).await {
        Ok((_link, connection)) => connection.follow(drop).await,
        Err(fault) => fault,
    }
}

#[tokio::test]
async fn endless_output_is_cut_off_before_and_after_the_greeting() {
    assert_eq!(fault("exec yes").await, Fault::Excessive);
    assert_eq!(fault(r#"echo "$1"; exec cat /dev/zero"#).await, Fault::Excessive);
}

#[tokio::test]
async fn stray_lines_are_skipped_and_the_last_words_are_kept_harmless() {
    let script = r#"echo "$1"; read -r _; echo job done; echo '{"update":{"type":"new"}}'; printf 'a\n\033[2Jb\n' >&2"#;
    assert_eq!(fault(script).await, Fault::Ended("<U+001B>[2Jb".into()));
    let wsl = Fault::of_exit(Some(-1), "The disk is locked.\r\nError code: Wsl/Service/E_FAIL\r\n");
    assert_eq!(wsl, Fault::Ended("The disk is locked. Error code: Wsl/Service/E_FAIL".into()));
}

#[tokio::test]
async fn a_state_that_cannot_be_read_is_a_mismatch() {
    let script = r#"echo "$1"; read -r _; echo '{"update":{"type":"state"}}'"#;
    assert_eq!(fault(script).await, Fault::Mismatch { build: None });
}

#[tokio::test]
async fn no_request_is_left_waiting_by_an_unreadable_answer_or_a_lost_link() {
    let script = r#"echo "$1"; read -r _; read -r _; echo '{"reply":{"id":1,"result":7}}'; read -r _"#;
    let (link, connection) = connect(script).await.unwrap();
    tokio::spawn(connection.follow(drop));
    for expected in [CallError::Unreadable, CallError::Lost, CallError::Lost] {
        assert_eq!(link.request(Request::Grants).await, Err(expected));
    }
}

#[tokio::test]
async fn unanswered_requests_do_not_pile_up() {
    let (link, connection) = connect(r#"echo "$1"; while read -r _; do :; done"#).await.unwrap();
    tokio::spawn(connection.follow(drop));
    let requests = (0..100).map(|_| Box::pin(link.request(Request::Grants)));
    assert_eq!(futures_util::future::select_all(requests).await.0, Err(CallError::Busy));
}

#[tokio::test]
async fn an_ask_is_timed_by_this_machines_clock() {
    let start = now();
    for there in [start - 3_600_000, start + 3_600_000] {
        let mut sent = crate::waiting_on(&["per_1"]);
        (sent.asks[0].asked_at, sent.asks[0].trial_until) = (there, Some(there + 60_000));
        let hello = serde_json::to_string(&Hello::new(Role::Daemon)).unwrap();
        let state = serde_json::to_string(&FromDaemon::Update(Update::State(sent.into()))).unwrap();
        let script = format!("echo loopbell-link {BUILD} {there}; read -r _; echo '{hello}'; echo '{state}'");
        let (_link, connection) = connect(&script).await.unwrap();
        let mut heard = Vec::new();
        connection.follow(|news| heard.push(news)).await;
        let [News::State(state)] = &heard[..] else { panic!("{heard:?}") };
        assert!((start..=now()).contains(&state.asks[0].asked_at), "{state:?}");
        assert_eq!(state.asks[0].trial_until, Some(state.asks[0].asked_at + 60_000));
    }
}

//! The border, the routes and the mirror, as values.

mod alerts;
mod faults;
mod labels;
#[cfg(unix)]
mod links;

use loopbell_api::State;
use loopbell_model::*;

fn ask(id: &str) -> Ask {
    Ask {
        id: id.into(),
        session: Some("ses_1".into()),
        directory: Some("/srv/shop".into()),
        kind: AskKind::Command,
        summary: "ls".into(),
        always: Vec::new(),
        unconfirmed: false,
        quick: true,
        subagent: None,
        asked_at: 0,
        reach: Reach { rejects: vec!["per_9".into()], ..Reach::default() },
        trial_until: None,
    }
}

fn alert(id: &str) -> Alert {
    Alert {
        id: id.into(),
        kind: AlertKind::Ask,
        session: Some("ses_1".into()),
        directory: Some("/srv/shop".into()),
        title: "Fix the cart".into(),
        ask: Some(ask(id)),
        reason: None,
        activity: None,
        lasted: None,
        files: 0,
        reminders: 0,
        turn: None,
        awaited: false,
        change: Some("c1".into()),
        at: 0,
    }
}

/// One active session that waits on these asks, each with an alert of the same id.
fn waiting_on(ids: &[&str]) -> State {
    let session = Session {
        id: "ses_1".into(),
        parent: None,
        directory: Some("/srv/shop".into()),
        title: "Fix the cart".into(),
        state: SessionState::Waiting,
        reason: None,
        since: 0,
        source: Source::Bridge,
        progress: Progress::default(),
    };
    let (asks, alerts) = ids.iter().map(|id| (ask(id), alert(id))).unzip();
    State {
        target: Some(Target::Session { id: "ses_1".into() }),
        sessions: vec![session],
        asks,
        alerts,
        ..State::default()
    }
}

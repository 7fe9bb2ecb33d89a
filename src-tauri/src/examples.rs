//! Values for this crate's tests. Everything is in `/code/shop` unless it is named otherwise.

use loopbell_model::{Alert, AlertKind, Ask, AskKind, Progress, Project, Session, SessionState, Source};

pub fn project(name: &str, state: SessionState) -> Project {
    let directory = format!("/code/{name}").into();
    Project {
        directory,
        name: name.into(),
        state,
        source: Source::Bridge,
        ask_first: false,
        muted: false,
        indexed: false,
        host: None,
        repository: None,
        branch: None,
    }
}

/// Its id is its title.
pub fn session(title: &str, state: SessionState) -> Session {
    Session {
        id: title.into(),
        parent: None,
        directory: Some("/code/shop".into()),
        title: title.into(),
        state,
        reason: None,
        since: 0,
        source: Source::Bridge,
        progress: Progress::default(),
    }
}

pub fn ask(id: &str, command: &str) -> Ask {
    Ask {
        id: id.into(),
        session: Some("Fix the cart".into()),
        directory: Some("/code/shop".into()),
        kind: AskKind::Command,
        summary: command.into(),
        always: Vec::new(),
        unconfirmed: false,
        quick: false,
        subagent: None,
        reach: Default::default(),
        trial_until: None,
        asked_at: 0,
    }
}

pub fn alert(kind: AlertKind) -> Alert {
    Alert {
        id: "x".into(),
        kind,
        session: Some("s".into()),
        directory: Some("/code/shop".into()),
        title: "Fix the cart".into(),
        ask: None,
        reason: None,
        activity: None,
        lasted: None,
        files: 0,
        reminders: 0,
        turn: None,
        awaited: false,
        change: None,
        at: 0,
    }
}

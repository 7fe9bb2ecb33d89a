//! The menu as a value.

use std::path::Path;

use loopbell_api::{State, View};
use loopbell_model::{Ask, Session, SessionState, one_line};
use loopbell_settings::text;
use serde::{Deserialize, Serialize};

use crate::windows::Status;
use crate::wording;

/// A menu cannot be searched and scrolls badly. The windows list the rest.
const MAX_ASKS: usize = 8;
const MAX_PROJECTS: usize = 12;
const MAX_SESSIONS: usize = 5;
const TEXT_LIMIT: usize = 48;
const PROBLEM_LIMIT: usize = 72;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Action(String, Click),
    Note(String),
    Group(String, Vec<Row>),
    Divider,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Click {
    Show(View),
    Quit,
}

pub fn rows(status: &Status) -> Vec<Row> {
    let problems = status.problem.iter().chain(status.state.iter().flat_map(|state| &state.problems));
    let problems = problems.map(|problem| opens(one_line(&problem.message, PROBLEM_LIMIT), View::Main));
    let mut sections = vec![problems.collect()];
    match &status.state {
        Some(state) => sections.extend([asks(state), projects(state)]),
        None if status.problem.is_none() => sections.push(vec![Row::Note(text!("tray-starting"))]),
        None => {}
    }
    sections.push(vec![
        opens(text!("tray-menu-changes"), View::Changes { session: None }),
        opens(text!("tray-menu-prompt"), View::Prompt),
        opens(text!("tray-menu-open"), View::Main),
        opens(text!("tray-menu-setup"), View::Settings),
    ]);
    sections.push(vec![Row::Action(text!("tray-menu-quit"), Click::Quit)]);
    sections.retain(|section| !section.is_empty());
    sections.join(&Row::Divider)
}

fn opens(label: String, view: View) -> Row {
    Row::Action(label, Click::Show(view))
}

fn capped(mut rows: Vec<Row>, limit: usize, rest: View) -> Vec<Row> {
    if rows.len() > limit {
        let count = rows.split_off(limit).len();
        rows.push(opens(text!("tray-menu-more", count = count), rest));
    }
    rows
}

fn asks(state: &State) -> Vec<Row> {
    let row = |ask: &Ask| {
        let key = if ask.unconfirmed { "tray-menu-ask-unconfirmed" } else { "tray-menu-ask" };
        let project = wording::project_name(state, ask.directory.as_deref());
        let label = text!(key, project = project, request = wording::request(ask, TEXT_LIMIT));
        opens(label, View::Review { ask: Some(ask.id.clone()) })
    };
    capped(state.asks.iter().map(row).collect(), MAX_ASKS, View::Review { ask: None })
}

fn projects(state: &State) -> Vec<Row> {
    let projects = state.projects.iter().map(|project| {
        let label = with_state(wording::project_name(state, Some(&project.directory)), project.state);
        match sessions(state, Some(&project.directory)) {
            sessions if sessions.is_empty() => opens(label, View::Main),
            sessions => Row::Group(label, sessions),
        }
    });
    // Sessions that only the log has named belong to no known project.
    let rows: Vec<_> = projects.chain(sessions(state, None)).collect();
    if rows.is_empty() {
        return vec![Row::Note(text!("tray-menu-empty"))];
    }
    capped(rows, MAX_PROJECTS, View::Main)
}

fn sessions(state: &State, directory: Option<&Path>) -> Vec<Row> {
    let row = |session: &Session| {
        let title = Some(one_line(&session.title, TEXT_LIMIT)).filter(|title| !title.is_empty());
        let ask = state.asks.iter().find(|ask| ask.session.as_ref() == Some(&session.id));
        let view = match (ask, session.state) {
            (Some(ask), _) => View::Review { ask: Some(ask.id.clone()) },
            (None, SessionState::Failed) => View::Main,
            (None, _) => View::Changes { session: Some(session.id.clone()) },
        };
        opens(with_state(title.unwrap_or_else(|| text!("tray-untitled")), session.state), view)
    };
    let roots = state.sessions.iter().filter(|session| session.parent.is_none());
    roots.filter(|session| session.directory.as_deref() == directory).take(MAX_SESSIONS).map(row).collect()
}

fn with_state(name: String, state: SessionState) -> String {
    let key = match state {
        SessionState::Working => "tray-menu-working",
        SessionState::Waiting => "tray-menu-waiting",
        SessionState::Failed => "tray-menu-failed",
        SessionState::Done => "tray-menu-done",
        SessionState::Idle => "tray-menu-idle",
    };
    text!(key, name = name)
}

#[cfg(test)]
mod tests {
    use loopbell_model::Code;
    use loopbell_settings::problem;

    use super::*;
    use crate::examples::{ask, project, session};

    fn menu(state: State) -> Vec<Row> {
        rows(&Status { state: Some(state), ..Status::default() })
    }

    #[test]
    fn asks_come_first_then_projects_with_their_root_sessions() {
        let state = State {
            projects: vec![project("blog", SessionState::Idle), project("shop", SessionState::Waiting)],
            sessions: vec![
                Session { parent: Some("Fix the cart".into()), ..session("Explore", SessionState::Waiting) },
                session("Fix the cart", SessionState::Waiting),
                session("Add tests", SessionState::Done),
                Session { directory: None, ..session("", SessionState::Failed) },
            ],
            asks: vec![ask("a", "make\n&& ./my_test")],
            ..State::default()
        };
        let review = View::Review { ask: Some("a".into()) };
        let sessions = vec![
            opens("Fix the cart — needs you".into(), review.clone()),
            opens("Add tests — finished".into(), View::Changes { session: Some("Add tests".into()) }),
        ];
        let expected = [
            opens("shop — Run: make && ./my_test".into(), review),
            Row::Divider,
            opens("blog — idle".into(), View::Main),
            Row::Group("shop — needs you".into(), sessions),
            opens("Untitled session — failed".into(), View::Main),
            Row::Divider,
            opens("Changes".into(), View::Changes { session: None }),
            opens("Send a prompt".into(), View::Prompt),
            opens("Open loopbell".into(), View::Main),
            opens("Set-up".into(), View::Settings),
            Row::Divider,
            Row::Action("Quit".into(), Click::Quit),
        ];
        assert_eq!(menu(state), expected);
    }

    #[test]
    fn starting_empty_and_broken_look_different() {
        assert_eq!(rows(&Status::default())[0], Row::Note("Starting…".into()));
        assert_eq!(menu(State::default())[0], Row::Note("No opencode is running".into()));
        let problem = problem!(Code::NotRunning, "daemon-mismatch");
        let shown = opens(problem.message.clone(), View::Main);
        assert_eq!(rows(&Status { problem: Some(problem.clone()), ..Status::default() })[0], shown);
        assert_eq!(menu(State { problems: vec![problem], ..State::default() })[0], shown);
    }

    #[test]
    fn a_flood_of_asks_is_counted_not_listed() {
        let rows = menu(State { asks: vec![ask("a", "ls"); 100], ..State::default() });
        assert_eq!(rows[MAX_ASKS], opens("92 more…".into(), View::Review { ask: None }));
    }
}

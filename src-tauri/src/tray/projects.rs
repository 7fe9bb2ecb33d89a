//! The menu's projects, each with its sessions.
//!
//! No order here depends on a session's steps: an item that moved under the pointer would stop the wrong session.

use std::cmp::Reverse;
use std::path::Path;

use loopbell_api::{Request, State, View};
use loopbell_model::{Project, Session, SessionState, Source, one_line};
use loopbell_settings::text;

use super::menu::{Row, TEXT_LIMIT, capped, opens, requests};
use crate::click::Click;
use crate::wording;

const MAX_PROJECTS: usize = 12;
const MAX_SESSIONS: usize = 5;

pub fn rows(state: &State) -> Vec<Row> {
    // Worktrees stay together, and move up together when one needs the user.
    let mut projects: Vec<_> = state.projects.iter().collect();
    projects.sort_by_cached_key(|project| {
        let family = || state.projects.iter().enumerate().filter(|(_, other)| repository(other) == repository(project));
        (family().map(|(_, other)| urgency(other.state)).min(), family().map(|(index, _)| index).min())
    });
    let mut rows: Vec<_> = projects.into_iter().map(|one| project(state, one)).collect();
    // Sessions that only the log has named belong to no known project.
    rows.extend(sessions(state, None));
    if rows.is_empty() {
        return vec![Row::Note(text!("tray-menu-empty"))];
    }
    capped(rows, MAX_PROJECTS, View::Main)
}

fn repository(project: &Project) -> &Path {
    project.repository.as_deref().unwrap_or(&project.directory)
}

fn urgency(state: SessionState) -> u8 {
    match state {
        SessionState::Waiting => 0,
        SessionState::Stalled | SessionState::Failed => 1,
        SessionState::Working | SessionState::Retrying | SessionState::Done | SessionState::Idle => 2,
        SessionState::Disconnected => 3,
    }
}

fn is_busy(session: &Session) -> bool {
    !matches!(
        session.state,
        SessionState::Failed | SessionState::Done | SessionState::Idle | SessionState::Disconnected
    )
}

fn project(state: &State, project: &Project) -> Row {
    let mut name = wording::project_name(state, Some(&project.directory));
    let has_worktrees = state
        .projects
        .iter()
        .any(|other| repository(other) == repository(project) && repository(other) != other.directory);
    if let Some(branch) = project.branch.as_deref().filter(|_| has_worktrees) {
        name = text!("tray-menu-branch", name = name, branch = one_line(branch, TEXT_LIMIT));
    }
    let label = with_state(name, project.state);
    let mut rows = sessions(state, Some(&project.directory));
    rows.extend((!rows.is_empty()).then_some(Row::Divider));
    let mute =
        Request::Setup(loopbell_api::SetupRequest::Mute { on: !project.muted, directory: project.directory.clone() });
    rows.push(requests(text!(if project.muted { "tray-menu-unmute" } else { "tray-menu-mute" }), mute));
    Row::Group(if project.muted { text!("tray-menu-muted", label = label) } else { label }, rows)
}

fn sessions(state: &State, directory: Option<&Path>) -> Vec<Row> {
    let roots = state.sessions.iter().filter(|session| session.parent.is_none());
    let mut roots: Vec<_> = roots.filter(|session| session.directory.as_deref() == directory).collect();
    roots.sort_by_key(|session| (urgency(session.state), !is_busy(session), Reverse(session.since), &session.id));
    let rest = roots.split_off(roots.len().min(MAX_SESSIONS));
    let mut rows: Vec<_> = roots.into_iter().flat_map(|one| [Some(session(state, one)), step(one)]).flatten().collect();
    rows.extend((!rest.is_empty()).then(|| opens(text!("tray-menu-more", count = rest.len()), View::Main)));
    rows
}

fn session(state: &State, session: &Session) -> Row {
    let id = &session.id;
    let ask = state.asks.iter().find(|ask| ask.session.as_ref() == Some(id));
    let actions = [
        ask.map(|ask| opens(text!("tray-alert-review"), View::Review { ask: Some(ask.id.clone()) })),
        Some(opens(text!("tray-alert-open"), View::Session { id: id.clone() })),
        Some(opens(text!("chat-open"), View::Chat { session: Some(id.clone()) })),
        (session.source != Source::Gone).then(|| Row::Action(text!("tray-go-to"), Click::go_to(id))),
        (is_busy(session) && session.source >= Source::Service)
            .then(|| Row::Action(text!("tray-stop"), Click::stop(id))),
    ];
    let title = Some(one_line(&session.title, TEXT_LIMIT)).filter(|title| !title.is_empty());
    let label = with_state(title.unwrap_or_else(|| text!("tray-untitled")), session.state);
    Row::Group(label, actions.into_iter().flatten().collect())
}

/// It is there for as long as the session runs, so that a new step changes no layout. The log tells of no steps.
fn step(session: &Session) -> Option<Row> {
    if !is_busy(session) || session.state == SessionState::Waiting || session.source < Source::Service {
        return None;
    }
    let step = match (&session.progress.retry, &session.progress.activity) {
        (Some(retry), _) => {
            text!("tray-step-retry", attempt = retry.attempt, reason = one_line(&retry.reason, TEXT_LIMIT))
        }
        (None, Some(activity)) => wording::activity(activity, TEXT_LIMIT),
        (None, None) => text!("tray-step-model"),
    };
    Some(Row::Step(format!("    {step}")))
}

fn with_state(name: String, state: SessionState) -> String {
    let key = match state {
        SessionState::Working => "tray-menu-working",
        SessionState::Retrying => "tray-menu-retrying",
        SessionState::Stalled => "tray-menu-stalled",
        SessionState::Waiting => "tray-menu-waiting",
        SessionState::Failed => "tray-menu-failed",
        SessionState::Done => "tray-menu-done",
        SessionState::Idle => "tray-menu-idle",
        SessionState::Disconnected => "host-menu-disconnected",
    };
    text!(key, name = name)
}

#[cfg(test)]
mod tests {
    use loopbell_model::{Activity, ActivityKind};

    use super::super::menu::{Change, change, flattened};
    use super::*;
    use crate::examples::{ask, project, session};

    fn labels(state: &State) -> String {
        flattened(&rows(state)).into_iter().map(|row| row.label().trim()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn those_that_need_the_user_come_first_and_worktrees_stay_together() {
        let worktree = |name, branch: &str, state| Project {
            repository: Some("/code/web".into()),
            branch: Some(branch.into()),
            ..project(name, state)
        };
        let projects = vec![
            Project { muted: true, branch: Some("main".into()), ..project("blog", SessionState::Retrying) },
            worktree("fix", "bug-7", SessionState::Stalled),
            project("notes", SessionState::Waiting),
            worktree("web", "main", SessionState::Idle),
        ];
        let expected = "notes — needs you|Mute alerts|fix (bug-7) — stalled|Mute alerts|web (main) — idle|Mute alerts|\
            blog — retrying, muted|Unmute alerts";
        assert_eq!(labels(&State { projects, ..State::default() }), expected);
    }

    #[test]
    fn a_root_session_offers_what_can_be_done_with_it() {
        let sessions = vec![
            Session { source: Source::Gone, ..session("Add tests", SessionState::Done) },
            session("Tidy", SessionState::Working),
            Session { parent: Some("Fix the cart".into()), ..session("Explore", SessionState::Waiting) },
            session("Fix the cart", SessionState::Waiting),
            Session { directory: None, source: Source::Log, ..session("", SessionState::Working) },
        ];
        let (projects, asks) = (vec![project("shop", SessionState::Waiting)], vec![ask("a", "ls")]);
        let expected = "shop — needs you|Fix the cart — needs you|Review|Open|Open chat|Go to session|Stop|\
            Tidy — working|Open|Open chat|Go to session|Stop|Thinking|Add tests — finished|Open|Open chat||Mute alerts|\
            Untitled session — working|Open|Open chat|Go to session";
        assert_eq!(labels(&State { projects, sessions, asks, ..State::default() }), expected);
    }

    #[test]
    fn a_new_step_moves_nothing() {
        let sessions = vec![session("a", SessionState::Working), session("b", SessionState::Working)];
        let mut state = State { projects: vec![project("shop", SessionState::Working)], sessions, ..State::default() };
        let before = rows(&state);
        state.sessions.reverse();
        assert_eq!(change(&before, &rows(&state)), Change::None);
        state.sessions[0].progress.activity = Some(Activity { kind: ActivityKind::Read, target: "cart.js".into() });
        assert!(labels(&state).contains("Reading cart.js"));
        assert_eq!(change(&before, &rows(&state)), Change::Steps);
        state.sessions[0].title = "Renamed".into();
        assert_eq!(change(&before, &rows(&state)), Change::Labels);
        state.sessions[0].id = "c".into();
        assert_eq!(change(&before, &rows(&state)), Change::Layout);
    }
}

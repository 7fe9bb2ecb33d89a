//! What a host sends is taken in here, once. After that, none of its ids or paths can mean anything on this machine.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use loopbell_api::{ChatReply, IndexReply, JournalReply, PromptReply, Reply, State};
use loopbell_model::*;

const MOST_NAMES: usize = 500_000;
const MOST_PROJECTS: usize = 500;
const MOST_SESSIONS: usize = 5_000;
const MOST_ASKS: usize = 2_000;
/// Further alerts ring as earlier ones close.
const MOST_ALERTS: usize = 400;
const DEEPEST_SUBAGENT: usize = 32;
/// In the year 9000. A later time is no date to the windows.
const LATEST: Millis = 222_000_000_000_000;
const MOST_RECENT: usize = 50;
const MOST_PROBLEMS: usize = 5;

/// More than a real daemon sends.
#[derive(Debug, PartialEq, Eq)]
pub struct Excessive;

pub fn labelled<T: Names>(host: &str, mut value: T) -> Result<T, Excessive> {
    let mut count = 0;
    value.each_name(&mut |name| {
        count += 1;
        if count <= MOST_NAMES {
            *name = format!("{host}:{name}");
        }
    });
    if count <= MOST_NAMES { Ok(value) } else { Err(Excessive) }
}

/// Only what a host has a say in is kept: never the settings, the pause or the overlay.
pub fn state(host: &str, sent: State) -> Result<State, Excessive> {
    let State { projects, sessions, asks, mut settled, trusted, mut alerts, mut recent, target, problems, .. } = sent;
    let longest = [(projects.len(), MOST_PROJECTS), (sessions.len().max(trusted.len()), MOST_SESSIONS)];
    if longest.iter().any(|(count, most)| count > most) || asks.len() > MOST_ASKS {
        return Err(Excessive);
    }
    alerts.truncate(MOST_ALERTS);
    settled.truncate(MOST_RECENT);
    recent.truncate(MOST_RECENT);
    let problems = problems.into_iter().take(MOST_PROBLEMS).map(|sent| problem(host, sent)).collect();
    let lists = State { projects, sessions, asks, settled, trusted, alerts, recent, problems, ..State::default() };
    let mut state = State { target, bridge: sent.bridge, ..lists };
    // The windows draw their lists by these.
    unique(&mut state.projects, |project| project.directory.clone());
    unique(&mut state.sessions, |session| session.id.clone());
    unique(&mut state.asks, |ask| ask.id.clone());
    unique(&mut state.alerts, |alert| alert.id.clone());
    unique(&mut state.recent, |alert| alert.id.clone());
    unique(&mut state.settled, |settled| settled.ask.clone());
    unique(&mut state.problems, |problem| problem.message.clone());
    uproot_endless_trees(&mut state.sessions);
    let times = state.alerts.iter_mut().chain(&mut state.recent).map(|alert| &mut alert.at);
    let times = times.chain(state.settled.iter_mut().map(|settled| &mut settled.at));
    let times = times.chain(state.sessions.iter_mut().map(|session| &mut session.since));
    keep_in_calendar(times.chain(state.asks.iter_mut().map(|ask| &mut ask.asked_at)));
    // Whatever has no folder would be shown with no host.
    let alerts = state.alerts.iter_mut().chain(&mut state.recent).map(|alert| &mut alert.directory);
    let others = state.sessions.iter_mut().map(|session| &mut session.directory);
    for directory in alerts.chain(others).chain(state.asks.iter_mut().map(|ask| &mut ask.directory)) {
        directory.get_or_insert_default();
    }
    let mut state = labelled(host, state)?;
    for project in &mut state.projects {
        (project.name, project.host) = (format!("{host}:{}", project.name), Some(host.to_owned()));
    }
    list_missing_projects(host, &mut state);
    Ok(state)
}

/// Asks from all machines share one queue and count their seconds here. Other times stay the host's, since they name
/// its turns or are compared with its messages.
pub fn by_our_clock(state: &mut State, host_is_ahead: i64) {
    let shift = |time: &mut Millis| *time = time.saturating_add_signed(host_is_ahead.saturating_neg()).min(LATEST);
    let shift_ask = |ask: &mut Ask| ask.trial_until.iter_mut().chain([&mut ask.asked_at]).for_each(shift);
    state.asks.iter_mut().for_each(shift_ask);
    for alert in state.alerts.iter_mut().chain(&mut state.recent) {
        shift(&mut alert.at);
        alert.ask.iter_mut().for_each(shift_ask);
    }
    state.settled.iter_mut().map(|settled| &mut settled.at).for_each(shift);
    state.sessions.iter_mut().filter_map(|session| session.progress.started.as_mut()).for_each(shift);
}

fn unique<T, Key: std::hash::Hash + Eq>(items: &mut Vec<T>, key: impl Fn(&T) -> Key) {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(key(item)));
}

fn keep_in_calendar<'a>(times: impl Iterator<Item = &'a mut Millis>) {
    times.for_each(|time| *time = LATEST.min(*time));
}

/// A session whose parents go round in a circle becomes a root.
fn uproot_endless_trees(sessions: &mut [Session]) {
    let parents: HashMap<_, _> =
        sessions.iter().filter_map(|one| Some((one.id.clone(), one.parent.clone()?))).collect();
    for session in sessions {
        if std::iter::successors(Some(&session.id), |id| parents.get(*id)).nth(DEEPEST_SUBAGENT).is_some() {
            session.parent = None;
        }
    }
}

/// Asks and sessions are listed under their projects, so each needs one.
pub(crate) fn list_missing_projects(host: &str, state: &mut State) {
    let nowhere = PathBuf::from(format!("{host}:"));
    let mut listed: HashSet<_> = state.projects.iter().map(|project| project.directory.clone()).collect();
    let asking = state.asks.iter().filter_map(|ask| Some((ask.directory.as_ref()?, SessionState::Waiting)));
    let homeless = state.sessions.iter().filter(|session| session.directory.as_ref() == Some(&nowhere));
    for (directory, stands) in asking.chain(homeless.map(|session| (&nowhere, session.state))) {
        if listed.insert(directory.clone()) {
            state.projects.push(Project {
                directory: directory.clone(),
                name: folder_name(directory),
                host: Some(host.to_owned()),
                state: stands,
                source: if *directory == nowhere { Source::Log } else { Source::Bridge },
                ask_first: false,
                muted: false,
                indexed: false,
                repository: None,
                branch: None,
            });
        }
    }
}

/// The last part of a path, with its label.
pub fn folder_name(directory: &Path) -> String {
    let last = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    match split_label(&directory.to_string_lossy()) {
        Some((host, "")) => host.to_owned(),
        Some((host, path)) => format!("{host}:{}", last(path.as_ref())),
        None => last(directory),
    }
}

/// `None` for a kind that no host is asked for.
pub fn reply(host: &str, mut sent: Reply) -> Result<Option<Reply>, Excessive> {
    // These lists are drawn together with this machine's own, which they must not be able to break.
    match &mut sent {
        Reply::State { .. } | Reply::Setup(_) | Reply::Manage(_) => return Ok(None),
        Reply::Grants { grants, unlisted } => {
            unique(grants, |grant| grant.id.clone());
            unique(unlisted, PathBuf::clone);
            keep_in_calendar(grants.iter_mut().map(|grant| &mut grant.at));
        }
        Reply::Journal(JournalReply::Changes { changes, gaps }) => {
            unique(changes, |change| change.id.clone());
            keep_in_calendar(changes.iter_mut().flat_map(|change| [&mut change.at, &mut change.origin.turn]));
            keep_in_calendar(gaps.iter_mut().flat_map(|gap| [&mut gap.at, &mut gap.origin.turn]));
        }
        Reply::Chat(ChatReply::Chats { chats }) => {
            unique(chats, |chat| chat.id.clone());
            keep_in_calendar(chats.iter_mut().map(|chat| &mut chat.used_at));
        }
        Reply::Prompt(PromptReply::Destinations { destinations }) => {
            unique(destinations, |destination| format!("{:?}", destination.target));
            keep_in_calendar(destinations.iter_mut().map(|destination| &mut destination.at));
        }
        Reply::Index(IndexReply::IndexStatus { projects, .. }) => unique(projects, |project| project.directory.clone()),
        _ => {}
    }
    labelled(host, sent).map(Some)
}

pub fn problem(host: &str, Problem { code, message, hint }: Problem) -> Problem {
    // That code is about this machine's own programs, and makes a command start them.
    let code = if code == Code::NotRunning { Code::Failed } else { code };
    Problem { code, message: format!("{host}: {message}"), hint }
}

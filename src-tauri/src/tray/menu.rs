//! The menu as a value.

use loopbell_api::{Host, HostLink, Request, State, View};
use loopbell_model::{Ask, one_line};
use loopbell_settings::text;

use super::projects;
use crate::click::Click;
use crate::windows::Status;
use crate::wording;

/// A menu cannot be searched and scrolls badly. The windows list the rest.
const MAX_ASKS: usize = 8;
pub const TEXT_LIMIT: usize = 48;
const PROBLEM_LIMIT: usize = 72;
const PAUSES: [(&str, u32); 3] =
    [("tray-menu-pause-short", 15 * 60), ("tray-menu-pause-hour", 60 * 60), ("tray-menu-pause-long", 8 * 60 * 60)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Action(String, Click),
    Note(String),
    /// A note that may change many times a second.
    Step(String),
    Group(String, Vec<Row>),
    Divider,
}

/// How far one menu is from another, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    Steps,
    /// Every row is where it was, and does what it did.
    Labels,
    Layout,
}

impl Row {
    pub fn label(&self) -> &str {
        match self {
            Self::Action(label, _) | Self::Note(label) | Self::Step(label) | Self::Group(label, _) => label,
            Self::Divider => "",
        }
    }
}

pub fn change(old: &[Row], new: &[Row]) -> Change {
    let of_row = |(old, new): (&Row, &Row)| {
        let labels = if old.label() == new.label() { Change::None } else { Change::Labels };
        match (old, new) {
            (Row::Step(_), Row::Step(_)) => labels.min(Change::Steps),
            (Row::Note(_), Row::Note(_)) | (Row::Divider, Row::Divider) => labels,
            (Row::Action(_, old), Row::Action(_, new)) if old == new => labels,
            (Row::Group(_, old), Row::Group(_, new)) => labels.max(change(old, new)),
            _ => Change::Layout,
        }
    };
    if old.len() != new.len() {
        return Change::Layout;
    }
    old.iter().zip(new).map(of_row).max().unwrap_or(Change::None)
}

/// Every row, with a group's rows straight after it.
pub fn flattened(rows: &[Row]) -> Vec<&Row> {
    let with_contents = rows.iter().flat_map(|row| match row {
        Row::Group(_, inside) => [vec![row], flattened(inside)].concat(),
        _ => vec![row],
    });
    with_contents.collect()
}

pub fn rows(status: &Status) -> Vec<Row> {
    let problems = status.problem.iter().chain(status.state.iter().flat_map(|state| &state.problems));
    let problems = problems.map(|problem| opens(one_line(&problem.message, PROBLEM_LIMIT), View::Main));
    let clash = status.clash.iter().map(|clash| opens(one_line(&clash.message, PROBLEM_LIMIT), View::Settings));
    let mut sections = vec![problems.chain(clash).collect()];
    match &status.state {
        Some(state) => sections.extend([asks(state), projects::rows(state), hosts(state), pausing(state)]),
        None if status.problem.is_none() => sections.push(vec![Row::Note(text!("tray-starting"))]),
        None => {}
    }
    sections.push(vec![
        opens(text!("chat-menu"), View::Chat { session: None }),
        opens(text!("tray-menu-changes"), View::Changes { session: None, turn: None }),
        opens(text!("tray-menu-log"), View::Logs),
        opens(text!("tray-menu-prompt"), View::Prompt),
        opens(text!("tray-menu-open"), View::Main),
        opens(text!("tray-menu-setup"), View::Settings),
    ]);
    let debug_log = Row::Action(text!("tray-menu-debug-log"), Click::OpenDebugLog);
    let turns = status.state.as_ref().map_or(0, |state| state.own_turns);
    sections.push(vec![debug_log, Row::Action(text!("tray-menu-quit", turns = turns), Click::Quit)]);
    sections.retain(|section| !section.is_empty());
    sections.join(&Row::Divider)
}

pub fn opens(label: String, view: View) -> Row {
    Row::Action(label, Click::Show(view))
}

pub fn requests(label: String, request: Request) -> Row {
    Row::Action(label, Click::Request { request, if_refused: View::Main })
}

pub fn capped(mut rows: Vec<Row>, limit: usize, rest: View) -> Vec<Row> {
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

/// Those that are connected are named by their projects.
fn hosts(state: &State) -> Vec<Row> {
    let row = |host: &Host| match host.link {
        HostLink::Connecting => Some(Row::Note(text!("host-menu-connecting", name = host.name.as_str()))),
        HostLink::Disconnected => Some(opens(text!("host-menu-disconnected", name = host.name.as_str()), View::Main)),
        HostLink::Connected | HostLink::Slow => None,
    };
    state.hosts.iter().filter_map(row).collect()
}

fn pausing(state: &State) -> Vec<Row> {
    let pause = |(key, seconds)| requests(text!(key), Request::Pause { seconds });
    let resume = state.paused_until.map(|_| pause(("tray-menu-resume", 0)));
    resume.into_iter().chain([Row::Group(text!("tray-menu-pause"), PAUSES.map(pause).into())]).collect()
}

#[cfg(test)]
mod tests {
    use loopbell_model::{Code, SessionState};
    use loopbell_settings::problem;

    use super::*;
    use crate::examples::{ask, project};

    fn menu(state: State) -> Vec<Row> {
        rows(&Status { state: Some(state), ..Status::default() })
    }

    #[test]
    fn asks_come_first_then_projects_pausing_and_the_windows() {
        let (projects, asks) = (vec![project("shop", SessionState::Waiting)], vec![ask("a", "make\n&& ./my_test")]);
        let rows = menu(State { projects, asks, ..State::default() });
        assert_eq!(rows[0], opens("shop — Run: make && ./my_test".into(), View::Review { ask: Some("a".into()) }));
        let expected = "|shop — needs you|Mute alerts||Pause alerts|For 15 minutes|For 1 hour|For 8 hours||\
            Chat|Changes|Log|Send a prompt|Open loopbell|Settings||Debug log|Quit";
        assert_eq!(flattened(&rows[1..]).into_iter().map(Row::label).collect::<Vec<_>>().join("|"), expected);
    }

    #[test]
    fn quit_says_what_it_would_stop() {
        let labels = [1, 2].map(|own_turns| menu(State { own_turns, ..State::default() }).pop().unwrap());
        assert_eq!(
            labels.each_ref().map(Row::label),
            ["Quit and stop 1 running turn", "Quit and stop 2 running turns"]
        );
    }

    #[test]
    fn a_pause_can_be_ended() {
        let resume = requests("Resume alerts".into(), Request::Pause { seconds: 0 });
        assert!(menu(State { paused_until: Some(1), ..State::default() }).contains(&resume));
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

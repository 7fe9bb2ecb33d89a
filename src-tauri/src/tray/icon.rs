//! The one most pressing thing, as a picture and in words.

use loopbell_model::SessionState::{self, Failed, Retrying, Stalled, Working};
use loopbell_settings::text;

use crate::windows::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Idle,
    Working,
    /// The number of asks, from 1.
    NeedsYou(usize),
    Failed,
}

macro_rules! png {
    ($name:literal) => {
        cfg_select! {
            target_os = "macos" => include_bytes!(concat!("../../../icons/tray/template/", $name, ".png")),
            _ => include_bytes!(concat!("../../../icons/tray/colour/", $name, ".png")),
        }
    };
}

impl Icon {
    pub fn png(self) -> &'static [u8] {
        match self {
            Self::Idle => png!("idle"),
            Self::Working => png!("working"),
            Self::Failed => png!("failed"),
            Self::NeedsYou(1) => png!("needs-you-1"),
            Self::NeedsYou(2) => png!("needs-you-2"),
            Self::NeedsYou(3) => png!("needs-you-3"),
            Self::NeedsYou(4) => png!("needs-you-4"),
            Self::NeedsYou(5) => png!("needs-you-5"),
            Self::NeedsYou(6) => png!("needs-you-6"),
            Self::NeedsYou(7) => png!("needs-you-7"),
            Self::NeedsYou(8) => png!("needs-you-8"),
            Self::NeedsYou(9) => png!("needs-you-9"),
            Self::NeedsYou(_) => png!("needs-you-many"),
        }
    }
}

pub fn icon(status: &Status) -> Icon {
    match status.state.as_ref().map_or(0, |state| state.asks.len()) {
        asks @ 1.. => Icon::NeedsYou(asks),
        _ if status.problem.is_some() || sessions(status, &[Failed, Stalled]) > 0 => Icon::Failed,
        _ if sessions(status, &[Working, Retrying]) > 0 => Icon::Working,
        _ => Icon::Idle,
    }
}

/// It holds no text from elsewhere, since some panels read a tooltip as markup.
pub fn tooltip(status: &Status) -> String {
    let counted =
        |key, states| Some(sessions(status, states)).filter(|count| *count > 0).map(|count| text!(key, count = count));
    let pressing = match icon(status) {
        _ if status.problem.is_some() => text!("tray-tip-down"),
        _ if status.state.is_none() => text!("tray-starting"),
        Icon::NeedsYou(count) => text!("tray-tip-needs-you", count = count),
        Icon::Failed => {
            let trouble = [counted("tray-tip-failed", &[Failed]), counted("tray-tip-stalled", &[Stalled])];
            trouble.into_iter().flatten().collect::<Vec<_>>().join(", ")
        }
        Icon::Working => text!("tray-tip-working", count = sessions(status, &[Working, Retrying])),
        Icon::Idle => text!("tray-tip-idle"),
    };
    let is_paused = status.state.as_ref().is_some_and(|state| state.paused_until.is_some());
    if is_paused { text!("tray-tip-paused", tip = pressing) } else { pressing }
}

/// Counts root sessions, whose states cover their subagents.
fn sessions(status: &Status, wanted: &[SessionState]) -> usize {
    let all = status.state.iter().flat_map(|state| &state.sessions);
    all.filter(|session| session.parent.is_none() && wanted.contains(&session.state)).count()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use loopbell_api::State;
    use loopbell_model::{Code, Session};
    use loopbell_settings::problem;

    use super::*;
    use crate::examples::{ask, session};

    #[test]
    fn the_most_pressing_state_wins() {
        let shown = |state: &State| {
            let status = Status { state: Some(state.clone()), ..Status::default() };
            (icon(&status), tooltip(&status))
        };
        let mut state = State::default();
        state.sessions.push(session("a", SessionState::Done));
        state.sessions.push(Session { parent: Some("a".into()), ..session("sub", SessionState::Failed) });
        assert_eq!(shown(&state), (Icon::Idle, "Idle".into()));
        state.sessions.push(session("b", SessionState::Working));
        assert_eq!(shown(&state), (Icon::Working, "1 session working".into()));
        state.sessions.push(session("r", SessionState::Retrying));
        assert_eq!(shown(&state), (Icon::Working, "2 sessions working".into()));
        state.sessions.push(session("s", SessionState::Stalled));
        assert_eq!(shown(&state), (Icon::Failed, "1 session stalled".into()));
        state.sessions.push(session("c", SessionState::Failed));
        assert_eq!(shown(&state), (Icon::Failed, "1 session failed, 1 session stalled".into()));
        state.asks = vec![ask("x", "ls"); 12];
        assert_eq!(shown(&state), (Icon::NeedsYou(12), "Needs you: 12 requests".into()));
        state.paused_until = Some(1);
        assert_eq!(shown(&state).1, "Needs you: 12 requests. Alerts are paused.");
    }

    #[test]
    fn a_daemon_that_cannot_start_does_not_look_idle() {
        let status = Status { problem: Some(problem!(Code::NotRunning, "daemon-lost")), ..Status::default() };
        assert_eq!(icon(&status), Icon::Failed);
    }

    #[test]
    fn states_differ_by_shape_and_counts_by_picture() {
        let shape = |icon: Icon| {
            let image = tauri::image::Image::from_bytes(icon.png()).unwrap();
            image.rgba().chunks(4).map(|pixel| pixel[3] > 127).collect::<Vec<_>>()
        };
        assert_eq!(HashSet::from([Icon::Idle, Icon::Working, Icon::NeedsYou(1), Icon::Failed].map(shape)).len(), 4);
        assert_eq!((1..=30).map(|count| Icon::NeedsYou(count).png()).collect::<HashSet<_>>().len(), 10);
    }
}

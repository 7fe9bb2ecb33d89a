//! The notification for a burst: a line for each project, with its counts.

use std::collections::BTreeMap;

use loopbell_api::{State, View};
use loopbell_desktop::notifications::{CLICK, Notification};
use loopbell_model::{Alert, AlertKind};
use loopbell_settings::text;

use super::fold::Burst;
use super::{button, lasts};
use crate::click::Click;
use crate::wording;

/// The most pressing first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Overwritten,
    Request,
    Reminder,
    Stalled,
    Looping,
    Failed,
    Done,
}

#[derive(Default)]
struct Count {
    all: usize,
    new: usize,
}

pub fn notification(state: &State, burst: &Burst) -> Notification {
    let mut projects = BTreeMap::<_, BTreeMap<Sort, Count>>::new();
    for (alert, is_new) in &burst.members {
        let directory = alert.directory.as_deref();
        let counts = projects.entry((wording::project_name(state, directory), directory)).or_default();
        let count = counts.entry(Sort::of(alert)).or_default();
        count.all += 1;
        count.new += usize::from(*is_new);
    }
    let lines = projects.into_iter().map(|((project, _), counts)| {
        let counts: Vec<_> = counts.iter().map(|(sort, count)| sort.counted(count)).collect();
        text!("tray-summary-project", project = project, counts = counts.join(", "))
    });
    let asks: Vec<_> = burst.members.iter().filter_map(|(alert, _)| alert.ask.as_ref()).collect();
    let (title, label, view) = match asks.first() {
        Some(oldest) => (
            text!("tray-summary-asks", count = asks.len()),
            "tray-alert-review",
            View::Review { ask: Some(oldest.id.clone()) },
        ),
        None => (text!("tray-summary-news", count = burst.members.len()), "tray-alert-open", View::Main),
    };
    Notification {
        id: burst.id.clone(),
        title,
        body: lines.collect::<Vec<_>>().join("\n"),
        buttons: vec![button(CLICK, label, &Click::Show(view))],
        lasting: burst.members.iter().any(|(alert, _)| lasts(alert)),
        ring: burst.ring,
        sound: state.sound && burst.is_first_ring,
    }
}

impl Sort {
    fn of(alert: &Alert) -> Self {
        match alert.kind {
            AlertKind::Ask if alert.reminders == 0 => Self::Request,
            AlertKind::Ask | AlertKind::Reminder => Self::Reminder,
            AlertKind::Stalled => Self::Stalled,
            AlertKind::Looping => Self::Looping,
            AlertKind::Failed => Self::Failed,
            AlertKind::Overwritten => Self::Overwritten,
            AlertKind::Done => Self::Done,
        }
    }

    fn counted(&self, count: &Count) -> String {
        let key = match self {
            Self::Overwritten => "tray-summary-overwritten",
            Self::Request => "tray-summary-requests",
            Self::Reminder => "tray-summary-reminders",
            Self::Stalled => "tray-summary-stalled",
            Self::Looping => "tray-summary-looping",
            Self::Failed => "tray-summary-failed",
            Self::Done => "tray-summary-done",
        };
        let all = text!(key, count = count.all);
        if count.new == 0 { all } else { text!("tray-summary-new", all = all, count = count.new) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::{alert, ask};

    fn summary(members: &[(&Alert, bool)]) -> (String, bool, Option<Click>) {
        let burst = Burst { id: "b".into(), ring: 1, is_first_ring: true, members: members.to_vec() };
        let Notification { title, body, lasting, buttons, .. } = notification(&State::default(), &burst);
        (format!("{title}\n{body}"), lasting, Click::decode(&buttons[0].action))
    }

    #[test]
    fn every_project_is_named_with_its_counts_and_only_asks_open_the_review() {
        let asking = Alert { ask: Some(ask("a", "ls")), ..alert(AlertKind::Ask) };
        let stuck = Alert { reminders: 1, directory: Some("/code/blog".into()), ..asking.clone() };
        let done = alert(AlertKind::Done);
        let words = "3 requests are waiting\nblog: 1 still waiting\nshop: 2 requests (1 new), 1 finished";
        let review = Click::Show(View::Review { ask: Some("a".into()) });
        let members = [(&done, false), (&asking, false), (&stuck, false), (&asking, true)];
        assert_eq!(summary(&members), (words.into(), true, Some(review)));
        let words = "News from 1 session\nshop: 1 finished";
        assert_eq!(summary(&[(&done, false)]), (words.into(), false, Some(Click::Show(View::Main))));
        let (words, lasting, _) = summary(&[(&done, false), (&alert(AlertKind::Overwritten), false)]);
        assert!(lasting && words.ends_with("shop: 1 save overwritten, 1 finished"), "{words}");
    }
}

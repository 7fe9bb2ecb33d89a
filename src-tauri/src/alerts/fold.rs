//! Which alerts are shown alone, and which in the summary of a burst. It has no clock and does no I/O.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use loopbell_model::{Alert, AlertId, Millis};
use serde::{Deserialize, Serialize};

/// More than this many within [`WINDOW`] are a burst.
const MOST_ALONE: usize = 3;
const WINDOW: Millis = 2_000;
/// How many finishes and failures are remembered after they have closed.
const HISTORY: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fold {
    open: BTreeMap<AlertId, Announced>,
    /// What rang within the last [`WINDOW`], settled or not.
    recent: Vec<(Millis, AlertId)>,
    /// Oldest first.
    summaries: Vec<Summary>,
    /// A pause or a mute can hide these and bring them back, but they are news only once. Oldest first.
    ended: VecDeque<AlertId>,
    rings: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Announced {
    reminders: u32,
    lasts: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Summary {
    id: String,
    members: BTreeSet<AlertId>,
    /// Those that its latest change announced.
    new: BTreeSet<AlertId>,
    first_ring: u64,
    ring: u64,
    rang_at: Millis,
}

pub enum Shown<'a> {
    Alone(&'a Alert),
    Summary(Burst<'a>),
}

pub struct Burst<'a> {
    pub id: String,
    /// It rises whenever the summary has news.
    pub ring: u64,
    pub is_first_ring: bool,
    /// Oldest first, each with whether this is its announcement.
    pub members: Vec<(&'a Alert, bool)>,
}

impl Fold {
    /// Takes the open alerts, and gives all that is to be on screen.
    pub fn step<'a>(&mut self, now: Millis, alerts: &'a [Alert]) -> Vec<Shown<'a>> {
        let open: BTreeSet<_> = alerts.iter().map(|alert| &alert.id).collect();
        let closed = self.open.extract_if(.., |id, _| !open.contains(id));
        self.ended.extend(closed.filter(|(_, announced)| !announced.lasts).map(|(id, _)| id));
        self.ended.drain(..self.ended.len().saturating_sub(HISTORY));

        let new: BTreeSet<_> = alerts.iter().filter(|alert| self.admit(alert)).map(|alert| alert.id.clone()).collect();
        for summary in &mut self.summaries {
            if summary.members.extract_if(.., |id| !open.contains(id) || new.contains(id)).count() > 0 {
                summary.new.clear();
            }
        }
        if !new.is_empty() {
            self.ring(now, new);
        }
        self.summaries.retain(|summary| !summary.members.is_empty());
        self.shown(alerts)
    }

    /// Forgets the alerts of all other notifications, so that they are announced afresh.
    pub fn keep_only(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.summaries.retain(|summary| is_kept(&summary.id));
        let summaries = &self.summaries;
        self.open.retain(|id, announced| !announced.lasts || is_folded(summaries, id) || is_kept(id.as_ref()));
    }

    /// Whether it is news.
    fn admit(&mut self, alert: &Alert) -> bool {
        let is_news = match self.open.get(&alert.id) {
            Some(announced) => alert.reminders > announced.reminders,
            None => !self.ended.contains(&alert.id),
        };
        if is_news {
            self.open.insert(alert.id.clone(), Announced { reminders: alert.reminders, lasts: super::lasts(alert) });
        }
        is_news
    }

    fn ring(&mut self, now: Millis, new: BTreeSet<AlertId>) {
        // The clock may have been set back.
        let is_recent = |at: Millis| at.abs_diff(now) <= WINDOW;
        self.recent.retain(|(at, _)| is_recent(*at));
        self.recent.extend(new.iter().map(|id| (now, id.clone())));
        if self.recent.len() <= MOST_ALONE {
            return;
        }
        self.rings += 1;
        let mut summary = self.summaries.pop_if(|last| is_recent(last.rang_at)).unwrap_or_else(|| Summary {
            id: format!("summary-{now}-{}", self.rings),
            first_ring: self.rings,
            ..Summary::default()
        });
        let burst = self.recent.iter().map(|(_, id)| id);
        summary
            .members
            .extend(burst.filter(|id| self.open.contains_key(id) && !is_folded(&self.summaries, id)).cloned());
        self.summaries.push(Summary { new, ring: self.rings, rang_at: now, ..summary });
    }

    fn shown<'a>(&self, alerts: &'a [Alert]) -> Vec<Shown<'a>> {
        let is_alone = |alert: &&Alert| self.open.contains_key(&alert.id) && !is_folded(&self.summaries, &alert.id);
        let bursts = self.summaries.iter().map(|summary| {
            let members = alerts.iter().filter(|alert| summary.members.contains(&alert.id));
            Shown::Summary(Burst {
                id: summary.id.clone(),
                ring: summary.ring,
                is_first_ring: summary.ring == summary.first_ring,
                members: members.map(|alert| (alert, summary.new.contains(&alert.id))).collect(),
            })
        });
        alerts.iter().filter(is_alone).map(Shown::Alone).chain(bursts).collect()
    }
}

fn is_folded(summaries: &[Summary], id: &AlertId) -> bool {
    summaries.iter().any(|summary| summary.members.contains(id))
}

#[cfg(test)]
mod tests {
    use loopbell_model::AlertKind;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::examples::alert;

    /// Each letter is an alert: a lower-case one asks, and an upper-case one has finished.
    fn alerts(letters: &str) -> Vec<Alert> {
        let kind = |letter: char| if letter.is_lowercase() { AlertKind::Ask } else { AlertKind::Done };
        letters.chars().map(|letter| Alert { id: AlertId(letter.into()), ..alert(kind(letter)) }).collect()
    }

    /// A summary is in brackets, with a star on what it announces.
    fn screen(fold: &mut Fold, now: Millis, alerts: &[Alert]) -> String {
        let member = |(alert, is_new): &(&Alert, bool)| format!("{}{}", alert.id, if *is_new { "*" } else { "" });
        let shown = fold.step(now, alerts).into_iter().map(|shown| match shown {
            Shown::Alone(alert) => alert.id.to_string(),
            Shown::Summary(burst) => format!("[{}]", burst.members.iter().map(member).collect::<String>()),
        });
        shown.collect()
    }

    fn plays(script: &[(Millis, &str, &str)]) -> Fold {
        let mut fold = Fold::default();
        for (now, open, expected) in script {
            assert_eq!(screen(&mut fold, *now, &alerts(open)), *expected, "at {now}");
        }
        fold
    }

    #[test]
    fn the_fourth_folds_the_burst_which_then_shrinks_and_goes() {
        plays(&[
            (0, "z", "z"),
            (5000, "zabC", "zabC"),
            (7000, "zabCd", "z[abCd*]"),
            (7000, "zbCde", "z[bCde*]"),
            (9500, "zdef", "zf[de]"),
            (9600, "zf", "zf"),
        ]);
    }

    #[test]
    fn a_later_burst_has_its_own_summary_and_takes_the_reminders() {
        let mut fold = plays(&[(0, "abcde", "[a*b*c*d*e*]")]);
        let mut open = alerts("abcde");
        open[0].reminders = 1;
        assert_eq!(screen(&mut fold, 9000, &open), "a[bcde]");
        open[1..4].iter_mut().for_each(|alert| alert.reminders = 1);
        assert_eq!(screen(&mut fold, 9100, &open), "[e][ab*c*d*]");
    }

    #[test]
    fn after_a_pause_asks_come_back_and_finishes_do_not() {
        plays(&[(0, "aB", "aB"), (10, "", ""), (9000, "aB", "a")]);
    }

    #[test]
    fn asks_that_a_quit_withdrew_fold_when_they_come_back() {
        let mut fold = plays(&[(0, "abc", "abc"), (5000, "abcde", "abcde")]);
        fold.keep_only(|id| id == "a");
        assert_eq!(screen(&mut fold, 9000, &alerts("abcde")), "a[b*c*d*e*]");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_alert_and_reminder_is_announced_once_and_never_four_alone(
            rounds in prop::collection::vec((0..1500u64, 0..6usize, any::<u16>(), any::<u16>()), 1..40),
        ) {
            let (mut fold, mut open, mut now) = (Fold::default(), Vec::<Alert>::new(), 0);
            let (mut rings, mut rang_alone) = (BTreeSet::new(), Vec::new());
            for (round, (wait, raised, settled, reminded)) in rounds.into_iter().enumerate() {
                now += wait;
                let picks = |bits: u16| (0..16).cycle().map(move |bit| bits >> bit & 1 == 1);
                let mut settles = picks(settled);
                open.retain(|_| settles.next() == Some(false));
                let mut due = Vec::new();
                for (alert, _) in open.iter_mut().zip(picks(reminded & reminded >> 3)).filter(|(_, picked)| *picked) {
                    alert.reminders += 1;
                    due.push(alert.id.clone());
                }
                for id in (0..raised).map(|number| AlertId(format!("{round}-{number}"))) {
                    open.push(Alert { id: id.clone(), ..alert(AlertKind::Ask) });
                    due.push(id);
                }

                let (mut visible, mut announced) = (Vec::new(), Vec::new());
                for shown in fold.step(now, &open) {
                    let (ring, members) = match shown {
                        Shown::Alone(alert) => ((alert.id.to_string(), alert.reminders.into()), vec![(alert, true)]),
                        Shown::Summary(burst) => ((burst.id, burst.ring), burst.members),
                    };
                    prop_assert!(!members.is_empty());
                    visible.extend(members.iter().map(|(alert, _)| alert.id.clone()));
                    let is_alone = !ring.0.starts_with("summary");
                    if rings.insert(ring) {
                        announced.extend(members.iter().filter(|(_, new)| *new).map(|(alert, _)| alert.id.clone()));
                        rang_alone.extend(is_alone.then_some(now));
                    }
                }
                let mut wanted: Vec<_> = open.iter().map(|alert| alert.id.clone()).collect();
                [&mut visible, &mut wanted, &mut announced, &mut due].into_iter().for_each(|ids| ids.sort());
                prop_assert_eq!(visible, wanted);
                prop_assert_eq!(announced, due);
                prop_assert!(rang_alone.iter().filter(|at| now - **at <= WINDOW).count() <= MOST_ALONE);
            }
        }
    }
}

//! Counts the alerts that `loopbell events` prints against those that are due.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use loopbell_tests::Loopbell;
use serde_json::Value;

use crate::figures::{Millis, Spread, now};

pub struct Watcher(Receiver<(Millis, Value)>);

pub struct Tally {
    pub lost: usize,
    pub doubled: usize,
    /// Alerts that no event called for.
    pub stray: usize,
    pub end_delays: Spread,
    /// The daemon hangs up on a watcher that falls too far behind.
    pub was_cut_off: bool,
}

impl Watcher {
    /// It ends with the daemon.
    pub fn attach(loopbell: &Loopbell) -> Self {
        let mut events = loopbell.command(&["events"]);
        let mut events = events.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("loopbell events");
        let mut lines = BufReader::new(events.stdout.take().expect("a pipe")).lines().map_while(Result::ok);
        lines.next().expect("the first state");
        let (sender, alerts) = mpsc::channel();
        std::thread::spawn(move || {
            // The states are large, and decoding them would take the CPU from the daemon.
            for line in lines.filter(|line| line.starts_with(r#"{"type":"alert""#)) {
                let _ = sender.send((now(), serde_json::from_str(&line).expect("an alert in JSON")));
            }
            events.wait()
        });
        Self(alerts)
    }

    /// An ask's alert is known by the ask's id, and an ending's by the first word of the answer.
    pub fn tally(self, due: &[(String, Millis)]) -> Tally {
        let mut counts: HashMap<_, _> = due.iter().map(|(id, sent)| (id.as_str(), (*sent, 0))).collect();
        assert_eq!(counts.len(), due.len(), "two events call for one alert");
        let (mut stray, mut end_delays) = (0, Vec::new());
        for (at, alert) in self.0.try_iter() {
            let id = match alert["kind"].as_str() {
                Some("ask") => alert["ask"]["id"].as_str(),
                Some("done") => alert["reason"].as_str().and_then(|answer| answer.split(' ').next()),
                _ => None,
            };
            let Some((sent, count)) = id.and_then(|id| counts.get_mut(id)) else {
                stray += 1;
                continue;
            };
            *count += 1;
            end_delays.extend((alert["kind"] == "done").then_some(at - *sent));
        }
        let lost = counts.values().filter(|(_, count)| *count == 0).count();
        let doubled = counts.values().filter(|(_, count)| *count > 1).count();
        let was_cut_off = self.0.try_recv() == Err(TryRecvError::Disconnected);
        Tally { lost, doubled, stray, end_delays: Spread::of(end_delays), was_cut_off }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_doubled_alert_does_not_make_up_for_a_lost_one() {
        let (sender, alerts) = mpsc::channel();
        let ask = json!({"kind": "ask", "ask": {"id": "per_1"}});
        for alert in [ask.clone(), ask, json!({"kind": "done", "reason": "answer_1 Yes."}), json!({"kind": "stalled"})]
        {
            sender.send((5.0, alert)).unwrap();
        }
        let tally = Watcher(alerts).tally(&["per_1", "per_2", "answer_1"].map(|id| (id.to_owned(), 2.0)));
        assert_eq!((tally.lost, tally.doubled, tally.stray, tally.end_delays.median), (1, 1, 1, 3.0));
    }
}

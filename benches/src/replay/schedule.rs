//! When each event of each session is sent.

use super::recording::{Recording, is_streamed};
use crate::Sizes;
use crate::figures::{Millis, now};
use crate::opencode::Event;

/// An ask stays open at least this long, so that it counts as answered by a person.
const ANSWER_AFTER: Millis = 500.0;

pub struct Line {
    /// From the start of its part of the schedule.
    pub at: Millis,
    pub json: String,
    /// The id of the alert that it calls for.
    pub alert: Option<String>,
}

pub struct Schedule {
    /// Brings each session to its own point in its first turn, so that the load is even from the start.
    pub lead_in: Vec<Line>,
    pub measured: Vec<Line>,
}

impl Schedule {
    /// `types` are those that the daemon subscribed to; none means all.
    pub fn plan(
        recording: &Recording,
        types: &[String],
        sessions: usize,
        directories: &[String],
        sizes: &Sizes,
    ) -> Self {
        let is_wanted = |event: &&Event| types.is_empty() || types.iter().any(|wanted| wanted == event.kind());
        let events: Vec<_> = recording.turn.iter().filter(is_wanted).collect();
        let gap = 1e3 / f64::from(sizes.events_per_second);
        let period = gap * (events.len() * sessions) as f64;
        assert!(period > ANSWER_AFTER, "{sessions} sessions are too few for this rate");
        let reply = events.iter().position(|event| event.kind() == "permission.replied").expect("an answered ask");
        let step = (period - ANSWER_AFTER) / events.len() as f64;
        let offset = |index: usize| index as f64 * step + if index < reply { 0.0 } else { ANSWER_AFTER };

        let (end, planned_at) = (f64::from(sizes.replay_seconds) * 1e3, now());
        let (mut lead_in, mut measured) = (Vec::new(), Vec::new());
        for session in 0..sessions {
            let starts = (0..).map(|turn| (turn, (turn as f64 - session as f64 / sessions as f64) * period));
            for (turn, start) in starts.take_while(|(_, start)| *start < end) {
                let copy = recording.copy(session, turn, planned_at + start.max(0.0), directories);
                let line =
                    |at, event: &Event| Line { at, json: copy.render(&event.json), alert: copy.alert_for(event) };
                if turn == 0 {
                    lead_in.push(line(lead_in.len() as f64 * gap, &recording.created));
                }
                // The lead-in has no time to hold an ask open, so it leaves out those that are answered within it.
                let is_answered = start + offset(reply) < 0.0;
                for (index, event) in events.iter().enumerate().take_while(|(index, _)| start + offset(*index) < end) {
                    let is_skipped = is_streamed(event) || (is_answered && event.kind().starts_with("permission."));
                    match start + offset(index) {
                        at if at >= 0.0 => measured.push(line(at, event)),
                        _ if is_skipped => {}
                        _ => lead_in.push(line(lead_in.len() as f64 * gap, event)),
                    }
                }
            }
        }
        measured.sort_by(|left, right| left.at.total_cmp(&right.at));
        Self { lead_in, measured }
    }
}

//! What a session has done in its present turn.

use std::collections::HashMap;
use std::path::PathBuf;

use loopbell_model::*;

/// Past this many different calls with no file changing, counting starts afresh.
const MOST_COUNTED: usize = 4_096;
const MOST_FILES: usize = 10_000;

#[derive(Default)]
pub struct Turn {
    /// The latest sign of life, a subagent's included.
    pub progress_at: Millis,
    pub retry: Option<Retry>,
    /// The latest call, a subagent's included.
    pub last_activity: Option<Activity>,
    /// The call that is being repeated, and when that became a loop.
    pub looping: Option<(Activity, Millis)>,
    /// Changed by the session or its subagents.
    pub files: std::collections::BTreeSet<PathBuf>,
    /// The seals of edits that the user has seen and allowed before they asked.
    pub seen: Vec<String>,
    /// The user has allowed its edits, and those of its subagents.
    pub is_trusted: bool,
    calls: Vec<Call>,
    /// How often each call has ended since a file last changed.
    repeats: HashMap<u64, Repeats>,
    /// How many calls never made before there have been, and how many of them did more than look.
    new_calls: u32,
    new_deeds: u32,
    /// What the edits of this step have changed.
    edited_in_step: Vec<PathBuf>,
}

/// Looking at something again, or running it again, is work as long as new things happen in between.
#[derive(Default)]
struct Repeats {
    count: u32,
    /// [`Turn::novelty`] when it was last counted.
    novelty: u32,
}

struct Call {
    id: CallId,
    activity: Activity,
    fingerprint: u64,
}

impl Turn {
    pub fn restore(&mut self, alert: &Alert) {
        self.progress_at = alert.at;
        self.last_activity = alert.activity.clone();
        match alert.kind {
            AlertKind::Looping => self.looping = alert.activity.clone().map(|call| (call, alert.at)),
            _ => self.retry = alert.reason.clone().map(|reason| Retry { attempt: 0, reason }),
        }
    }

    pub fn activity(&self) -> Option<&Activity> {
        self.calls.last().map(|call| &call.activity)
    }

    pub fn start_call(&mut self, id: CallId, activity: Activity, fingerprint: u64) {
        self.calls.retain(|call| call.id != id);
        self.calls.push(Call { id, activity, fingerprint });
    }

    /// Whether the call changes a file. The same edit made again does not.
    pub fn changes_files(&self, id: &CallId, edited: &[PathBuf]) -> bool {
        let is_repeat = |call: &Call| call.id == *id && self.repeats.contains_key(&call.fingerprint);
        !edited.is_empty() && !self.calls.iter().any(is_repeat)
    }

    pub fn end_call(&mut self, now: Millis, id: &CallId, edited: Vec<PathBuf>, loop_at: u32) {
        self.edited_in_step.extend(edited);
        let Some(call) = self.calls.extract_if(.., |call| call.id == *id).next() else { return };
        if self.repeats.len() >= MOST_COUNTED {
            self.repeats.clear();
        }
        if !self.repeats.contains_key(&call.fingerprint) {
            let before = self.looping.as_ref().map(|(repeated, _)| self.novelty(repeated));
            self.new_calls += 1;
            self.new_deeds += u32::from(!only_looks(&call.activity));
            if before != self.looping.as_ref().map(|(repeated, _)| self.novelty(repeated)) {
                self.looping = None;
            }
        }
        let novelty = self.novelty(&call.activity);
        let repeats = self.repeats.entry(call.fingerprint).or_default();
        *repeats = Repeats { count: if repeats.novelty == novelty { repeats.count + 1 } else { 1 }, novelty };
        if repeats.count >= loop_at {
            self.looping.get_or_insert((call.activity, now));
        }
    }

    /// Whether a call under way may be the one that makes a loop.
    pub fn is_near_loop(&self, loop_at: u32) -> bool {
        self.calls
            .iter()
            .filter_map(|call| self.repeats.get(&call.fingerprint))
            .any(|repeats| repeats.count + 1 >= loop_at)
    }

    /// Rises with whatever excuses repeating this call. Nothing excuses the same edit.
    fn novelty(&self, activity: &Activity) -> u32 {
        match activity.kind {
            ActivityKind::Edit => 0,
            _ if only_looks(activity) => self.new_calls,
            _ => self.new_deeds,
        }
    }

    /// Of the files that changed during a step, those that none of its edits accounts for.
    pub fn end_step(&mut self, mut changed: Vec<PathBuf>) -> Vec<PathBuf> {
        let edited: std::collections::HashSet<_> = self.edited_in_step.drain(..).collect();
        changed.retain(|path| !edited.contains(path));
        changed
    }

    pub fn files_changed(&mut self, paths: &[PathBuf]) {
        self.files.extend(paths.iter().take(MOST_FILES.saturating_sub(self.files.len())).cloned());
        self.repeats.clear();
        self.looping = None;
    }

    pub fn stop(&mut self) {
        *self = Self { progress_at: self.progress_at, files: std::mem::take(&mut self.files), ..Self::default() };
    }
}

fn only_looks(activity: &Activity) -> bool {
    matches!(activity.kind, ActivityKind::Read | ActivityKind::Search | ActivityKind::Web)
}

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
    calls: Vec<Call>,
    /// How often each call has ended since a file last changed.
    repeats: HashMap<u64, u32>,
    /// What the edits of this step have changed.
    edited_in_step: Vec<PathBuf>,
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
        let count = self.repeats.entry(call.fingerprint).or_default();
        *count += 1;
        if *count >= loop_at {
            self.looping.get_or_insert((call.activity, now));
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

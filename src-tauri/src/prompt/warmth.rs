//! Whether the hidden prompt is worth its memory: only for someone who uses the hotkey, and only while opencode runs.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use loopbell_api::State;
use loopbell_model::Source;
use loopbell_settings::Folders;

/// A hotkey that has not been pressed for this long is no longer in use.
const HABIT: Duration = Duration::from_secs(14 * 24 * 60 * 60);

pub struct Warmth {
    /// Its date is that of the last use.
    marker: PathBuf,
    last_use: Option<SystemTime>,
    opencode_runs: bool,
}

impl Warmth {
    pub fn remembered(folders: &Folders) -> Self {
        let marker = folders.state.join("hotkey-used");
        let last_use = fs::metadata(&marker).and_then(|marker| marker.modified()).ok();
        Self { marker, last_use, opencode_runs: false }
    }

    pub fn follow(&mut self, state: &State) {
        let projects = state.projects.iter().map(|project| project.source);
        let mut sources = projects.chain(state.sessions.iter().map(|session| session.source));
        self.opencode_runs = sources.any(|source| source != Source::Gone);
    }

    /// If it cannot be stored, the only cost is one slow opening after a restart.
    pub fn set_last_use(&mut self, at: Option<SystemTime>) {
        self.last_use = at;
        let _ = match at {
            Some(at) => fs::File::create(&self.marker).and_then(|marker| marker.set_modified(at)),
            None => fs::remove_file(&self.marker),
        };
    }

    pub fn is_wanted(&self, now: SystemTime) -> bool {
        self.opencode_runs && self.last_use.is_some_and(|at| now < at + HABIT)
    }
}

#[cfg(test)]
mod tests {
    use loopbell_model::{Project, SessionState};

    use super::*;
    use crate::examples::project;

    #[test]
    fn it_takes_a_recent_use_which_a_restart_keeps_and_a_running_opencode() {
        let (folder, now) = (tempfile::tempdir().unwrap(), SystemTime::now());
        let [config, data, state, cache, runtime] = [(); 5].map(|()| folder.path().to_owned());
        let folders = Folders { config, data, state, cache, runtime };
        let after_restart = |source, now| {
            let mut warmth = Warmth::remembered(&folders);
            let projects = vec![Project { source, ..project("shop", SessionState::Idle) }];
            warmth.follow(&State { projects, ..State::default() });
            warmth.is_wanted(now)
        };
        assert!(!after_restart(Source::Bridge, now));
        Warmth::remembered(&folders).set_last_use(Some(now));
        assert!(after_restart(Source::Bridge, now));
        assert!(!after_restart(Source::Gone, now) && !after_restart(Source::Bridge, now + HABIT * 2));
        Warmth::remembered(&folders).set_last_use(None);
        assert!(!after_restart(Source::Bridge, now));
    }
}

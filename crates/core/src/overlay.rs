//! What the progress overlay shows, and for how long.

use std::collections::VecDeque;

use loopbell_model::*;

use crate::{Core, Effect};

const STEPS: usize = 4;
const AFTER_THE_END: Millis = 2_500;
const AFTER_A_STEP: Millis = 5_000;

/// The latest steps of the session tree that moved last.
pub struct Feed {
    root: SessionId,
    steps: VecDeque<Step>,
    pub hide_at: Millis,
}

impl Core {
    pub(crate) fn report_step(&mut self, session: &SessionId, what: StepKind, effects: &mut Vec<Effect>) {
        let Some(entry) = self.sessions.get(session) else { return };
        let owner = entry.owner.as_ref().and_then(|owner| self.owners.get(owner));
        let logged = owner.is_some_and(|owner| owner.about.logs_steps);
        let step =
            Step { at: self.now, session: session.clone(), directory: entry.info.directory.clone(), what, logged };
        let is_root = entry.info.parent.is_none();
        self.feed_overlay(&step, is_root);
        effects.push(Effect::Step(step));
    }

    fn feed_overlay(&mut self, step: &Step, is_root: bool) {
        let Some((_, exclude)) = &self.config.overlay else { return };
        let ends = matches!(step.what, StepKind::Finished | StepKind::Failed { .. } | StepKind::Stopped);
        let muted = step.directory.as_ref().is_some_and(|directory| self.is_muted(directory));
        if muted || (!is_root && (ends || step.what == StepKind::Started)) {
            return;
        }
        let root = self.root_of(step.session.clone());
        let is_shown = self.feed.as_ref().is_some_and(|feed| feed.root == root);
        // Another loop's routine steps do not push an error off the screen.
        if !is_shown && self.overlay_failure().is_some() && step.what != StepKind::Started {
            return;
        }
        if exclude.hides_step(step) {
            if let Some(feed) = self.feed.as_mut().filter(|_| is_shown && ends) {
                feed.hide_at = feed.hide_at.min(self.now + AFTER_THE_END);
            }
            return;
        }
        let feed = self.feed.take().filter(|_| is_shown && step.what != StepKind::Started);
        let mut steps = feed.map(|feed| feed.steps).unwrap_or_default();
        if steps.len() == STEPS {
            steps.pop_front();
        }
        steps.push_back(step.clone());
        self.feed = Some(Feed { root, steps, hide_at: self.now + if ends { AFTER_THE_END } else { AFTER_A_STEP } });
    }

    fn overlay_failure(&self) -> Option<AlertId> {
        let entry = self.sessions.get(&self.feed.as_ref()?.root)?;
        self.failure(entry).map(|_| crate::due::ending_id(entry))
    }

    pub(crate) fn overlay(&self) -> Option<Overlay> {
        let ((corner, _), feed) = self.config.overlay.as_ref().zip(self.feed.as_ref())?;
        let failure = self.overlay_failure();
        let info = &self.sessions.get(&feed.root).filter(|_| failure.is_some() || self.now < feed.hide_at)?.info;
        let (session, directory, title) = (info.id.clone(), info.directory.clone(), info.title.clone());
        Some(Overlay {
            corner: *corner,
            session,
            directory,
            title,
            steps: feed.steps.iter().cloned().collect(),
            failure,
        })
    }
}

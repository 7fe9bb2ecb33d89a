//! A thread that does one kind of work for the projects in turn, a step at a time, and pauses after a failure.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use loopbell_model::Problem;
use parking_lot::{Condvar, Mutex};

use super::project::Project;

pub struct Lane(Arc<(Mutex<Queue>, Condvar)>);

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Arc<Project>>,
    working: bool,
    failure: Option<Problem>,
    closed: bool,
}

/// The pause before the next try.
pub fn longer(pause: Duration) -> Duration {
    (pause * 2).clamp(Duration::from_secs(1), Duration::from_secs(10))
}

impl Queue {
    fn add(&mut self, project: Arc<Project>) {
        if !self.waiting.iter().any(|other| Arc::ptr_eq(other, &project)) {
            self.waiting.push_back(project);
        }
    }
}

impl Lane {
    /// `step` tells whether it found work. It is called for a project until it finds none.
    pub fn new(step: impl Fn(&Project) -> Result<bool, Problem> + Send + 'static) -> Self {
        let shared = Arc::<(Mutex<Queue>, Condvar)>::default();
        let lane = Self(shared.clone());
        thread::spawn(move || {
            let (queue, changed) = &*shared;
            let mut pause = Duration::ZERO;
            while let Some(project) = next(queue, changed, pause) {
                let outcome = step(&project);
                let mut queue = queue.lock();
                queue.working = false;
                if outcome != Ok(false) {
                    queue.add(project);
                }
                match outcome {
                    Err(problem) => (queue.failure, pause) = (Some(problem), longer(pause)),
                    Ok(worked) if worked || queue.waiting.is_empty() => (queue.failure, pause) = (None, Duration::ZERO),
                    Ok(_) => {}
                }
            }
        });
        lane
    }

    pub fn add(&self, project: Arc<Project>) {
        self.change(|queue| queue.add(project));
    }

    /// With another model, whose predecessor's failure no longer counts.
    pub fn start_over(&self, projects: Vec<Arc<Project>>) {
        self.change(|queue| (queue.waiting, queue.failure) = (projects.into(), None));
    }

    pub fn busy(&self) -> bool {
        let queue = self.0.0.lock();
        queue.failure.is_none() && (queue.working || !queue.waiting.is_empty())
    }

    pub fn failure(&self) -> Option<Problem> {
        self.0.0.lock().failure.clone()
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        let (queue, changed) = &*self.0;
        change(&mut queue.lock());
        changed.notify_one();
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.change(|queue| queue.closed = true);
    }
}

fn next(queue: &Mutex<Queue>, changed: &Condvar, pause: Duration) -> Option<Arc<Project>> {
    let mut queue = queue.lock();
    changed.wait_while_for(&mut queue, |queue| queue.failure.is_some() && !queue.closed, pause);
    changed.wait_while(&mut queue, |queue| queue.waiting.is_empty() && !queue.closed);
    queue.working = true;
    queue.waiting.pop_front().filter(|_| !queue.closed)
}

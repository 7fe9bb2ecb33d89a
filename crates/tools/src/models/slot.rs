//! One model on its way from a name to memory. Dropping the slot stops its download.

use std::ops::ControlFlow;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use loopbell_api::{IndexModel, IndexModelRole, IndexProgress};
use loopbell_inference::{Error, Hub, Model};
use parking_lot::{Condvar, Mutex};

use super::lane::longer;
use super::problems;

/// How long a search waits for a model that is on disk.
const LOAD_LIMIT: Duration = Duration::from_secs(10);

pub struct Slot<M> {
    pub name: String,
    state: Mutex<State<M>>,
    changed: Condvar,
}

enum State<M> {
    Downloading(IndexProgress),
    Loading,
    Ready(Arc<M>),
    Failed(Error),
}

impl<M: Model> Slot<M> {
    pub fn load(hub: &Hub, name: &str, when_ready: impl FnOnce() + Send + 'static) -> Arc<Self> {
        let state = if hub.must_download(name) { State::Downloading(IndexProgress::default()) } else { State::Loading };
        let slot = Arc::new(Self { name: name.to_owned(), state: Mutex::new(state), changed: Condvar::new() });
        let (hub, name, wanted) = (hub.clone(), name.to_owned(), Arc::downgrade(&slot));
        thread::spawn(move || {
            let mut pause = Duration::ZERO;
            while wanted.strong_count() > 0 {
                let watcher = |done, total| Self::set(&wanted, State::Downloading(IndexProgress { done, total }));
                match hub.load(&name, &watcher) {
                    Ok(model) => {
                        if Self::set(&wanted, State::Ready(Arc::new(model))).is_continue() {
                            when_ready();
                        }
                        return;
                    }
                    Err(error) => {
                        let may_pass = matches!(error, Error::Unreachable { .. } | Error::NoFolder | Error::Io { .. });
                        if Self::set(&wanted, State::Failed(error)).is_break() || !may_pass {
                            return;
                        }
                    }
                }
                pause = longer(pause);
                thread::sleep(pause);
            }
        });
        slot
    }

    fn set(wanted: &Weak<Self>, state: State<M>) -> ControlFlow<()> {
        let Some(slot) = wanted.upgrade() else { return ControlFlow::Break(()) };
        *slot.state.lock() = state;
        slot.changed.notify_all();
        ControlFlow::Continue(())
    }

    pub fn ready(&self) -> Option<Arc<M>> {
        match &*self.state.lock() {
            State::Ready(model) => Some(model.clone()),
            _ => None,
        }
    }

    /// Waits for a model that is on disk, so that the worker's first search is as good as its second.
    pub fn once_loaded(&self) -> Option<Arc<M>> {
        self.changed.wait_while_for(&mut self.state.lock(), |state| matches!(state, State::Loading), LOAD_LIMIT);
        self.ready()
    }

    pub fn busy(&self) -> bool {
        matches!(*self.state.lock(), State::Downloading(_) | State::Loading)
    }

    pub fn status(&self, role: IndexModelRole) -> IndexModel {
        let loading = IndexModel { role, name: self.name.clone(), ready: false, download: None, problem: None };
        match &*self.state.lock() {
            State::Downloading(progress) => IndexModel { download: Some(*progress), ..loading },
            State::Loading => loading,
            State::Ready(_) => IndexModel { ready: true, ..loading },
            State::Failed(error) => IndexModel { problem: Some(problems::loading(&self.name, error)), ..loading },
        }
    }
}

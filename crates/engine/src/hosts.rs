//! The other machines in the settings, and the state that has them all in it. The core knows nothing of them.

mod keeping;
mod lists;
mod memory;
mod requests;
pub mod wording;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Host, HostKind, HostLink, State, Update, View};
use loopbell_model::{Millis, Problem};
use loopbell_remote::{Fault, Mirror, RING_GAP, merged};
use loopbell_settings::{Opens, Settings};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::task::AbortHandle;
use tokio::time::Instant;

use self::lists::Live;
use self::memory::Saved;
use crate::engine::Engine;

pub struct Hosts {
    /// What the tray app and commands see. With no host it is the engine's own.
    pub state: watch::Sender<Arc<State>>,
    /// When the user was last at this machine's active session.
    pub used_at: watch::Sender<Millis>,
    /// It may be taken while the engine's lock is held, and never the other way round.
    all: Mutex<All>,
    unsaved: watch::Sender<()>,
    /// A host has alerts that may not ring yet.
    flooded: Notify,
    started: Instant,
}

#[derive(Default)]
struct All {
    entries: Vec<Entry>,
    /// The host of the latest rollback, which is where a redo with no id goes.
    last_rollback: Option<String>,
    /// The ids of the latest prompts and shell commands to hosts, each with its host.
    prompts: VecDeque<(String, String)>,
    reveals_asks: bool,
}

struct Entry {
    name: String,
    kind: HostKind,
    standing: Standing,
    mirror: Mirror,
    retry: Arc<Notify>,
    keeper: AbortHandle,
}

enum Standing {
    Connecting,
    Up { live: Arc<Live>, has_bridge: bool },
    Down(Fault),
}

impl Default for Hosts {
    fn default() -> Self {
        let (state, used_at, all, unsaved, flooded) = Default::default();
        Self { state, used_at, all, unsaved, flooded, started: Instant::now() }
    }
}

impl All {
    fn entry(&mut self, name: &str) -> Result<&mut Entry, Problem> {
        self.entries
            .iter_mut()
            .find(|entry| entry.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| wording::unknown(name))
    }

    fn host_of_prompt(&self, id: &str) -> Option<String> {
        self.prompts.iter().find(|(sent, _)| sent == id).map(|(_, host)| host.clone())
    }
}

impl Entry {
    fn live(&self) -> Option<Arc<Live>> {
        if let Standing::Up { live, .. } = &self.standing { Some(Arc::clone(live)) } else { None }
    }

    fn view(&self) -> Host {
        let (link, trouble) = match &self.standing {
            Standing::Connecting => (HostLink::Connecting, None),
            Standing::Up { live, has_bridge } => {
                let link = if live.is_slow() { HostLink::Slow } else { HostLink::Connected };
                (link, (!has_bridge).then(|| wording::no_bridge(&self.name)))
            }
            Standing::Down(fault) => (HostLink::Disconnected, Some(wording::fault(&self.name, self.kind, fault))),
        };
        let (problem, fix) = trouble.unzip();
        Host { name: self.name.clone(), kind: self.kind, link, problem, fix: fix.flatten() }
    }
}

/// The hosts in the settings, in the order in which they are shown.
pub fn listed_hosts(settings: &Settings) -> impl Iterator<Item = (&str, HostKind)> {
    let lists = [(&settings.hosts.ssh, HostKind::Ssh), (&settings.hosts.wsl, HostKind::Wsl)];
    lists.into_iter().flat_map(|(names, kind)| names.iter().map(move |name| (name.as_str(), kind)))
}

impl Engine {
    pub fn follow_hosts(self: &Arc<Self>, settings: &Settings) {
        let all = &mut *self.hosts.all.lock();
        all.reveals_asks = settings.review.open == Opens::Window;
        let (mut before, mut saved) = (std::mem::take(&mut all.entries), None);
        for (name, kind) in listed_hosts(settings) {
            if all.entry(name).is_err() {
                let kept = before.extract_if(.., |entry| entry.name == name && entry.kind == kind).next();
                let entry = kept.unwrap_or_else(|| {
                    self.start_host(name, kind, saved.get_or_insert_with(|| self.recall_hosts()), all)
                });
                all.entries.push(entry);
            }
        }
        for mut removed in before {
            removed.keeper.abort();
            removed.mirror.withdraw_all().for_each(|update| drop(self.updates.send(update)));
            all.last_rollback.take_if(|host| *host == removed.name);
            self.hosts.unsaved.send_replace(());
        }
        self.merge(all);
    }

    fn start_host(self: &Arc<Self>, name: &str, kind: HostKind, saved: &mut Saved, all: &mut All) -> Entry {
        let retry = Arc::new(Notify::new());
        all.last_rollback = all.last_rollback.take().or(saved.last_rollback.take_if(|host| host == name));
        let mirror = Mirror::new(name, saved.alerts.remove(name).unwrap_or_default());
        let keeper = tokio::spawn(Arc::clone(self).keep_link(name.to_owned(), kind, Arc::clone(&retry)));
        Entry {
            name: name.to_owned(),
            kind,
            standing: Standing::Connecting,
            mirror,
            retry,
            keeper: keeper.abort_handle(),
        }
    }

    pub fn retry_host(&self, name: &str) -> Result<(), Problem> {
        self.change_host(name, |entry| {
            if matches!(entry.standing, Standing::Down(_)) {
                entry.standing = Standing::Connecting;
                entry.retry.notify_one();
            }
        })
    }

    fn change_host<T>(&self, name: &str, change: impl FnOnce(&mut Entry) -> T) -> Result<T, Problem> {
        let all = &mut *self.hosts.all.lock();
        let result = change(all.entry(name)?);
        self.merge(all);
        Ok(result)
    }

    /// The state of all machines, with this one's as it is now.
    pub fn publish_all(&self) -> Arc<State> {
        self.publish();
        Arc::clone(&self.hosts.state.borrow())
    }

    pub fn merge_hosts(&self) {
        self.merge(&mut self.hosts.all.lock());
    }

    /// Rings what a flood has held back, since no further news need come to set that off.
    pub async fn ring_held_back(self: Arc<Self>) {
        loop {
            self.hosts.flooded.notified().await;
            tokio::time::sleep(Duration::from_millis(RING_GAP)).await;
            self.merge_hosts();
        }
    }

    fn merge(&self, all: &mut All) {
        let own = Arc::clone(&self.state.borrow());
        let (now, is_paused) = (self.hosts.started.elapsed().as_millis() as Millis, own.paused_until.is_some());
        let news: Vec<_> = all.entries.iter_mut().flat_map(|entry| entry.mirror.settle(now, is_paused)).collect();
        if all.entries.iter().any(|entry| entry.mirror.holds_back()) {
            self.hosts.flooded.notify_one();
        }
        let used_here = *self.hosts.used_at.borrow();
        let used_last = all.entries.iter().map(|entry| entry.mirror.used_at).fold(used_here, Millis::max);
        all.entries.iter_mut().for_each(|entry| entry.mirror.give_way(used_last));
        let state = if all.entries.is_empty() {
            own
        } else {
            self.hosts.unsaved.send_replace(());
            let state = merged(&own, used_here, all.entries.iter().map(|entry| &entry.mirror));
            Arc::new(State { hosts: all.entries.iter().map(Entry::view).collect(), ..state })
        };
        self.hosts.state.send_if_modified(|published| std::mem::replace(published, Arc::clone(&state)) != state);
        let new_ask = news.iter().find_map(|update| match update {
            Update::Alert(alert) if all.reveals_asks && alert.reminders == 0 => Some(alert.ask.as_ref()?.id.clone()),
            _ => None,
        });
        let reveal = new_ask.map(|ask| Update::Reveal { view: View::Review { ask: Some(ask) } });
        // None of this goes to the user's alert command or diff tool.
        news.into_iter().chain(reveal).for_each(|update| drop(self.updates.send(update)));
    }
}

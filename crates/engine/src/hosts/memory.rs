//! What is carried over a restart, so that no host's alert rings twice and a redo finds its rollback.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_remote::Memory;
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::saving::{keep_saved, load, save};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub alerts: BTreeMap<String, Memory>,
    pub last_rollback: Option<String>,
}

impl Engine {
    pub async fn keep_hosts_memory(self: Arc<Self>) {
        keep_saved(self.hosts_file(), self.hosts.unsaved.subscribe(), || self.hosts_memory()).await;
    }

    /// The daemon is stopping.
    pub fn finish_hosts(&self) {
        if !self.hosts.all.lock().entries.is_empty() {
            save(&self.hosts_file(), &self.hosts_memory());
        }
    }

    pub(super) fn recall_hosts(&self) -> Saved {
        load(&self.hosts_file())
    }

    fn hosts_memory(&self) -> Saved {
        let all = self.hosts.all.lock();
        let alerts = all.entries.iter().map(|entry| (entry.name.clone(), entry.mirror.memory().clone())).collect();
        Saved { alerts, last_rollback: all.last_rollback.clone() }
    }

    fn hosts_file(&self) -> PathBuf {
        self.setup.folders.state.join("hosts.json")
    }
}

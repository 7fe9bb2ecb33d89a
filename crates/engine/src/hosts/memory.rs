//! What is carried over a restart, so that no host's alert rings twice and a redo finds its rollback.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use loopbell_remote::Memory;
use loopbell_settings::replace_file;
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::publish::SAVE_GAP;

#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    pub alerts: BTreeMap<String, Memory>,
    pub last_rollback: Option<String>,
}

impl Engine {
    pub async fn keep_hosts_memory(self: Arc<Self>) {
        let mut written = Vec::new();
        loop {
            self.hosts.unsaved.notified().await;
            let json = self.hosts_memory();
            if json != written {
                written.clone_from(&json);
                let file = self.hosts_file();
                let _ = tokio::task::spawn_blocking(move || replace_file(&file, &json)).await;
                tokio::time::sleep(SAVE_GAP).await;
            }
        }
    }

    /// The daemon is stopping.
    pub fn finish_hosts(&self) {
        if !self.hosts.all.lock().entries.is_empty() {
            let _ = replace_file(&self.hosts_file(), &self.hosts_memory());
        }
    }

    pub(super) fn recall_hosts(&self) -> Saved {
        serde_json::from_slice(&std::fs::read(self.hosts_file()).unwrap_or_default()).unwrap_or_default()
    }

    fn hosts_memory(&self) -> Vec<u8> {
        let all = self.hosts.all.lock();
        let alerts = all.entries.iter().map(|entry| (entry.name.clone(), entry.mirror.memory().clone())).collect();
        serde_json::to_vec(&Saved { alerts, last_rollback: all.last_rollback.clone() }).unwrap_or_default()
    }

    fn hosts_file(&self) -> PathBuf {
        self.setup.folders.state.join("hosts.json")
    }
}

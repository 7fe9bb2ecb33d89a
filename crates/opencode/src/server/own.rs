//! Follows the opencode 1 server that loopbell has started, and tells when it is unwell or has nothing to do.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use loopbell_model::Serves;
use parking_lot::{Mutex, MutexGuard};
use reqwest::Method;
use tokio::time::{Instant, sleep, sleep_until};

use super::stream::Connection;
use super::{FIRST_RETRY, Listed, USER, server};
use crate::transport::{Server, Transport};
use crate::{Dialect, Remote, Reports};

/// A request that comes while the server is starting may never be answered.
const PROBE_LIMIT: Duration = Duration::from_secs(1);
/// With the silence that breaks its stream, this is well past the longest freeze of a healthy server.
const HEALTH_LIMIT: Duration = Duration::from_secs(15);

pub struct Usage {
    idle_limit: Duration,
    /// When it was last used, and the folders that have had events.
    seen: Mutex<(Instant, BTreeSet<String>)>,
}

impl Usage {
    pub fn new(idle_limit: Duration) -> Self {
        Self { idle_limit, seen: Mutex::new((Instant::now(), BTreeSet::new())) }
    }

    pub fn touch(&self) {
        self.seen().0 = Instant::now();
    }

    pub(super) fn touch_in(&self, directory: &str) {
        self.seen().1.insert(directory.to_owned());
        self.touch();
    }

    fn idle_at(&self) -> Instant {
        self.seen().0 + self.idle_limit
    }

    fn seen(&self) -> MutexGuard<'_, (Instant, BTreeSet<String>)> {
        self.seen.lock()
    }
}

#[derive(Clone)]
pub struct Own {
    server: Server,
    pub process: u32,
    usage: Arc<Usage>,
}

impl Own {
    pub fn new(port: u16, password: String, process: u32, usage: Arc<Usage>) -> Option<Self> {
        let server = server(Listed { url: format!("http://127.0.0.1:{port}"), user: USER.to_owned(), password })?;
        Some(Self { server, process, usage })
    }

    pub fn remote(&self, directory: &Path) -> Remote {
        let directory = Some(directory.to_string_lossy().into_owned());
        Remote::detached(Dialect::V1, Transport::Http(Server { directory, ..self.server.clone() }))
    }

    pub fn connection(&self, reports: Reports) -> Connection {
        let connection =
            Connection::new(self.server.clone(), Dialect::V1, Serves::Clients, Some(self.process), reports);
        connection.counting(Arc::clone(&self.usage))
    }

    /// Returns once the server fails its health check. While its stream has heartbeats, they are the check.
    pub async fn follow(&self, connection: &mut Connection, start_limit: Duration, on_open: impl Fn()) {
        let mut deadline = Instant::now() + start_limit;
        while Instant::now() < deadline {
            let health = self.server.request(Method::GET, "/global/health").timeout(PROBE_LIMIT).send().await;
            let on_open = || {
                self.usage.touch();
                on_open();
            };
            if health.is_ok_and(|health| health.status().is_success()) && connection.read(on_open).await {
                deadline = Instant::now() + HEALTH_LIMIT;
            }
            sleep(FIRST_RETRY).await;
        }
    }

    /// A session that waits for the user sends no events, so the server is asked before it is called idle.
    pub async fn falls_idle(&self) {
        loop {
            sleep_until(self.usage.idle_at()).await;
            if self.usage.idle_at() <= Instant::now() && self.is_at_work().await {
                self.usage.touch();
            }
            if self.usage.idle_at() <= Instant::now() {
                return;
            }
        }
    }

    async fn is_at_work(&self) -> bool {
        let directories = self.usage.seen().1.clone();
        for directory in directories {
            if self.remote(Path::new(&directory)).turns().await.is_ok_and(|turns| !turns.is_empty()) {
                return true;
            }
        }
        false
    }
}

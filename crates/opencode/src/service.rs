//! Follows opencode 2's shared service, which needs no plugin.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use loopbell_model::{Owner, OwnerId, Serves, Source};
use reqwest::Method;
use serde::Deserialize;
use tokio::sync::watch;
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;

use crate::dialect::{self, Job};
use crate::transport::{Server, Transport};
use crate::{Dialect, Reports, process};

/// The service sends a heartbeat every 15 seconds.
const SILENCE_LIMIT: Duration = Duration::from_secs(35);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);
const MAX_EVENT: usize = 256 << 20;

#[derive(Deserialize)]
struct Registration {
    url: String,
    pid: u32,
    password: String,
}

/// Connects whenever `file` names a living service. `changes` fires when that file changes.
pub async fn follow(file: PathBuf, mut changes: watch::Receiver<()>, reports: Reports) {
    let Ok(client) = reqwest::Client::builder().no_proxy().read_timeout(SILENCE_LIMIT).build() else { return };
    let mut retry = FIRST_RETRY;
    for connection in 0_u64.. {
        let registration = std::fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        // A killed service leaves its file behind, and its port may be someone else's by now.
        let Some(Registration { url, pid, password }) =
            registration.filter(|found: &Registration| process::is_alive(found.pid))
        else {
            retry = FIRST_RETRY;
            if changes.changed().await.is_err() {
                return;
            }
            continue;
        };
        let server = Server { client: client.clone(), url, password };
        let was_connected =
            read_events(server, OwnerId(format!("service-{connection}")), pid, &reports).await.is_some();
        retry = if was_connected { FIRST_RETRY } else { SLOWEST_RETRY.min(retry * 2) };
        tokio::time::sleep(retry).await;
    }
}

async fn read_events(server: Server, owner: OwnerId, pid: u32, reports: &Reports) -> Option<()> {
    let types: Vec<_> = Dialect::V2.events().iter().map(|name| ("types", name)).collect();
    let response =
        server.request(Method::GET, "/api/event").query(&types).send().await.ok()?.error_for_status().ok()?;
    let body = StreamReader::new(response.bytes_stream().map_err(io::Error::other));
    let mut lines = FramedRead::new(body, LinesCodec::new_with_max_length(MAX_EVENT));
    // The first line shows that the subscription stands, so nothing can fall between it and the resync.
    lines.next().await?.ok()?;

    let about = Owner { source: Source::Service, process: Some(pid), serves: Serves::Everyone, ask_first: None };
    let jobs = dialect::connect(Dialect::V2, Transport::Http(server), owner, about, reports.clone());
    jobs.send(Job::Resync).ok()?;
    while let Some(Ok(line)) = lines.next().await {
        if let Some(event) = line.strip_prefix("data:").and_then(|json| serde_json::from_str(json).ok()) {
            jobs.send(Job::Translate(event)).ok()?;
        }
    }
    Some(())
}

//! Reads one server's event stream, and keeps its owners across breaks in it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt};
use loopbell_model::*;
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;

use crate::dialect::{self, Job};
use crate::transport::{Server, Transport};
use crate::{Dialect, Reports, now};

const MAX_EVENT: usize = 256 << 20;
const PULSE_EVERY: Duration = Duration::from_millis(500);
/// On connecting to opencode 1, the folders of this many recent sessions are searched for open asks.
const RECENT_SESSIONS: usize = 200;

/// opencode 1 has one owner for each directory, and opencode 2 one for all, under the name "".
type Owners = HashMap<String, mpsc::UnboundedSender<Job>>;

pub struct Connection {
    server: Server,
    pub dialect: Dialect,
    serves: Serves,
    process: Option<u32>,
    reports: Reports,
    live: Owners,
    /// Their sessions and asks stay as they were until the server is back or known to be gone.
    lost: Owners,
    /// The sessions whose stream has been reported lately.
    pulsed: HashSet<String>,
    pulsed_since: Instant,
}

/// Just enough of an event to route it. Most events are streamed text, and are never decoded further.
#[derive(Deserialize)]
struct Head<'a> {
    #[serde(rename = "type", borrow, default)]
    kind: Cow<'a, str>,
    #[serde(borrow, alias = "properties")]
    data: Option<About<'a>>,
}

#[derive(Deserialize)]
struct About<'a> {
    #[serde(rename = "sessionID", borrow, default)]
    session: Cow<'a, str>,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    directory: Cow<'a, str>,
    #[serde(borrow)]
    payload: Head<'a>,
}

impl Connection {
    pub fn new(server: Server, dialect: Dialect, serves: Serves, process: Option<u32>, reports: Reports) -> Self {
        let (live, lost, pulsed) = Default::default();
        Self { server, dialect, serves, process, reports, live, lost, pulsed, pulsed_since: Instant::now() }
    }

    pub fn is_lost(&self) -> bool {
        !self.lost.is_empty()
    }

    pub fn report_death(self) {
        self.lost.values().for_each(|owner| drop(owner.send(Job::Pass(Event::Died))));
    }

    /// Reads until the stream breaks, and says whether it was ever open.
    pub async fn read(&mut self, on_open: impl FnOnce()) -> bool {
        let request = match self.dialect {
            Dialect::V1 => self.server.request(Method::GET, "/global/event"),
            Dialect::V2 => {
                let types = self.dialect.events().iter().chain(self.dialect.pulses()).map(|name| ("types", name));
                self.server.request(Method::GET, "/api/event").query(&types.collect::<Vec<_>>())
            }
        };
        let Ok(response) = request.send().await.and_then(reqwest::Response::error_for_status) else { return false };
        let body = StreamReader::new(response.bytes_stream().map_err(io::Error::other));
        let mut lines = FramedRead::new(body, LinesCodec::new_with_max_length(MAX_EVENT));
        // The first line shows that the subscription stands, so nothing can fall between it and the resync.
        let Some(Ok(_)) = lines.next().await else { return false };
        on_open();
        for name in self.names_to_resync().await {
            self.owner(&name);
        }
        while let Some(Ok(line)) = lines.next().await {
            line.strip_prefix("data:").and_then(|json| self.route(json));
        }
        self.live.values().for_each(|owner| drop(owner.send(Job::Pass(Event::Lost))));
        self.lost.extend(self.live.drain());
        true
    }

    async fn names_to_resync(&self) -> Vec<String> {
        if self.dialect == Dialect::V2 {
            return vec![String::new()];
        }
        let path = format!("/experimental/session?limit={RECENT_SESSIONS}");
        let sessions = Transport::Http(self.server.clone()).get(&path).await.unwrap_or_default();
        // Asking about a folder makes the server load it, so those at rest for a week are left alone.
        let is_recent = |session: &&Value| session["time"]["updated"].as_u64() > now().checked_sub(7 * 24 * 3_600_000);
        let recent = sessions
            .as_array()
            .into_iter()
            .flatten()
            .filter(is_recent)
            .filter_map(|session| session["directory"].as_str());
        recent.map(str::to_owned).chain(self.lost.keys().cloned()).collect()
    }

    fn route(&mut self, json: &str) -> Option<()> {
        let Envelope { directory: name, payload: head } = match self.dialect {
            Dialect::V1 => serde_json::from_str(json).ok()?,
            Dialect::V2 => Envelope { directory: "".into(), payload: serde_json::from_str(json).ok()? },
        };
        let job = if self.dialect.pulses().contains(&&*head.kind) {
            if self.pulsed_since.elapsed() >= PULSE_EVERY {
                self.pulsed.clear();
                self.pulsed_since = Instant::now();
            }
            let session = head.data?.session;
            if self.pulsed.contains(&*session) {
                return None;
            }
            self.pulsed.insert(session.to_string());
            Job::Pass(Event::Progressed { session: SessionId(session.into_owned()) })
        } else if self.dialect.events().contains(&&*head.kind) {
            let mut event: Value = serde_json::from_str(json).ok()?;
            Job::Translate(event.get_mut("payload").map(Value::take).unwrap_or(event))
        } else {
            return None;
        };
        self.owner(&name).send(job).ok()
    }

    fn owner(&mut self, name: &str) -> &mpsc::UnboundedSender<Job> {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        if !self.live.contains_key(name) {
            let directory = Some(name.to_owned()).filter(|name| !name.is_empty());
            let transport = Transport::Http(Server { directory: directory.clone(), ..self.server.clone() });
            let about = Owner {
                source: Source::Service,
                place: format!("{} {name}", self.server.url),
                process: self.process,
                serves: self.serves,
                ask_first: None,
                logs_steps: self.dialect == Dialect::V1,
                answers_questions: true,
            };
            let id = OwnerId(format!("server-{}", OPENED.fetch_add(1, Ordering::Relaxed)));
            let jobs = dialect::connect(self.dialect, transport, id, about, self.reports.clone());
            let opened = directory.map(|directory| Job::Pass(Event::Opened { directory: directory.into() }));
            let succeeded = self.lost.remove(name).map(Job::Outlive);
            opened.into_iter().chain([Job::Resync]).chain(succeeded).for_each(|job| drop(jobs.send(job)));
            self.live.insert(name.to_owned(), jobs);
        }
        &self.live[name]
    }
}

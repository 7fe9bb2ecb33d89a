//! Reads one server's event stream, and keeps its owners across breaks in it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::task::Poll;
use std::time::{Duration, Instant};

use loopbell_model::*;
use memchr::memmem::Finder;
use reqwest::Method;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::own::Usage;
use crate::chat::Ear;
use crate::dialect::{self, Job};
use crate::transport::{ALL_SESSIONS, MAX_BODY, SILENCE_LIMIT, Server, Transport, parse};
use crate::{Dialect, Reports, now};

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
    pulsed: foldhash::HashSet<String>,
    pulsed_since: Instant,
    /// Set for the server that loopbell has started.
    usage: Option<Arc<Usage>>,
}

static TYPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""type":""#));
static PROPERTIES: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""properties":"#));
static DATA: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""data":"#));
static SESSION: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""sessionID":""#));

/// The first value of a key. Most events are streamed text, and this is all that is read of them. Text cannot pose
/// as a key, since its quotes are escaped.
fn first_value<'a>(key: &Finder, json: &'a [u8]) -> Option<&'a str> {
    let rest = &json[key.find(json)? + key.needle().len()..];
    str::from_utf8(&rest[..memchr::memchr(b'"', rest)?]).ok()
}

impl Connection {
    pub fn new(server: Server, dialect: Dialect, serves: Serves, process: Option<u32>, reports: Reports) -> Self {
        let (live, lost, pulsed) = Default::default();
        Self {
            server,
            dialect,
            serves,
            process,
            reports,
            live,
            lost,
            pulsed,
            pulsed_since: Instant::now(),
            usage: None,
        }
    }

    pub fn counting(self, usage: Arc<Usage>) -> Self {
        Self { usage: Some(usage), ..self }
    }

    pub fn is_lost(&self) -> bool {
        !self.lost.is_empty()
    }

    pub fn report_death(self) {
        self.lost.values().chain(self.live.values()).for_each(|owner| drop(owner.send(Job::Pass(Event::Died))));
    }

    /// Reads until the stream breaks, and says whether it was ever open.
    pub async fn read(&mut self, on_open: impl FnOnce()) -> bool {
        let request = match self.dialect {
            Dialect::V1 => self.server.request(Method::GET, "/global/event"),
            Dialect::V2 => {
                let types = self.dialect.events().iter().chain(self.dialect.pulses()).chain(self.dialect.chat_events());
                let types = types.map(|name| ("types", name));
                self.server.request(Method::GET, "/api/event").query(&types.collect::<Vec<_>>())
            }
        };
        // The first bytes show that the subscription stands, so nothing can fall between them and the resync.
        let subscribed = async {
            let mut response = request.send().await.ok()?.error_for_status().ok()?;
            Some((response.chunk().await.ok()??, response))
        };
        let Ok(Some((first, mut response))) = timeout(SILENCE_LIMIT, subscribed).await else { return false };
        on_open();
        for name in self.names_to_resync().await {
            self.owner(&name);
        }
        let ear = Ear::new(self.dialect, Arc::clone(&self.reports.live));
        let (mut unread, mut searched, mut pace) = (first.to_vec(), 0, Pace::default());
        while unread.len() <= MAX_BODY {
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', &unread[searched..]).map(|offset| searched + offset) {
                unread[start..end].strip_prefix(b"data:").and_then(|json| self.route(json, &ear));
                pace.lines += 1;
                start = end + 1;
            }
            unread.drain(..start);
            if unread.is_empty() {
                unread.shrink_to(1 << 16);
            }
            searched = unread.len();
            let Some(chunk) = pace.next_chunk(&mut response).await else { break };
            unread.extend_from_slice(chunk.as_ref());
        }
        self.live.values().for_each(|owner| drop(owner.send(Job::Pass(Event::Lost))));
        self.lost.extend(self.live.drain());
        true
    }

    async fn names_to_resync(&self) -> Vec<String> {
        if self.dialect == Dialect::V2 {
            return vec![String::new()];
        }
        if self.usage.is_some() {
            // It has been followed from its start.
            return self.lost.keys().cloned().collect();
        }
        let path = format!("{ALL_SESSIONS}?limit={RECENT_SESSIONS}");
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

    fn route(&mut self, json: &[u8], ear: &Ear) -> Option<()> {
        let kind = first_value(&TYPE, json).unwrap_or_default();
        if self.dialect.deltas().contains(&kind) {
            let data: &Finder = if self.dialect == Dialect::V1 { &PROPERTIES } else { &DATA };
            ear.hear_delta(kind, &json[data.find(json)? + data.needle().len()..]);
        }
        if self.dialect.pulses().contains(&kind) {
            return self.pulse(json);
        }
        // opencode 1 sends each event a second time, under this type.
        let mut event: Value = parse(Some(json).filter(|_| kind != "sync")?)?;
        let payload = event.get_mut("payload").map(Value::take);
        let name = self.owner_name(&event)?;
        let event = payload.unwrap_or(event);
        ear.hear(&event);
        let is_wanted = self.dialect.events().contains(&event["type"].as_str()?);
        is_wanted.then(|| self.owner(&name).send(Job::Translate(event)).ok())?
    }

    fn pulse(&mut self, json: &[u8]) -> Option<()> {
        if self.pulsed_since.elapsed() >= PULSE_EVERY {
            self.pulsed.clear();
            self.pulsed_since = Instant::now();
        }
        let session = first_value(&SESSION, json).filter(|session| !self.pulsed.contains(*session))?;
        self.pulsed.insert(session.to_owned());
        let name = self.owner_name(&parse(json)?)?;
        self.owner(&name).send(Job::Pass(Event::Progressed { session: session.into() })).ok()
    }

    fn owner_name(&self, envelope: &Value) -> Option<String> {
        if self.dialect == Dialect::V1 {
            envelope["directory"].as_str().map(str::to_owned)
        } else {
            Some(String::new())
        }
    }

    fn owner(&mut self, name: &str) -> &mpsc::UnboundedSender<Job> {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        self.usage.iter().for_each(|usage| usage.touch_in(name));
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

/// Waking for each few events of a flood costs more than decoding them, so a flood is read in batches.
struct Pace {
    lines: usize,
    since: Instant,
    flooded: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { lines: 0, since: Instant::now(), flooded: false }
    }
}

impl Pace {
    const WINDOW: Duration = Duration::from_millis(100);
    /// Lines in a window. With the blank line after each, this is 2,000 events a second.
    const FLOOD: usize = 400;
    const REST: Duration = Duration::from_millis(10);

    async fn next_chunk(&mut self, response: &mut reqwest::Response) -> Option<impl AsRef<[u8]> + use<>> {
        if self.since.elapsed() >= Self::WINDOW {
            self.flooded = self.lines >= Self::FLOOD && self.since.elapsed() < 2 * Self::WINDOW;
            (self.lines, self.since) = (0, Instant::now());
        }
        let mut chunk = std::pin::pin!(response.chunk());
        if self.flooded {
            // The connection's own task must have its turn before the stream can be called empty.
            for _ in 0..2 {
                if let Poll::Ready(chunk) = futures_util::poll!(&mut chunk) {
                    return chunk.ok()?;
                }
                tokio::task::yield_now().await;
            }
            tokio::time::sleep(Self::REST).await;
        }
        timeout(SILENCE_LIMIT, chunk).await.ok()?.ok()?
    }
}

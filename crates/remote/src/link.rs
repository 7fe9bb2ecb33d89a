//! One connection to a host's daemon, over the standard input and output of `ssh` or `wsl`.

mod opening;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use loopbell_api::{FromDaemon, Reply, Request, State, ToDaemon, Update};
use loopbell_model::{Millis, Problem, is_crowded};
use parking_lot::Mutex;
use tokio::io::AsyncWriteExt;
use tokio::process::{ChildStdin, Command};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::codec::LinesCodecError;

pub use self::opening::greeting;
use self::opening::{Lines, Opened};
use crate::Fault;
use crate::allowance::Allowance;
use crate::border::{self, Excessive};

const LONGEST_UPDATE: usize = 8 << 20;
/// Longer lines are read on a thread of their own, so that local work goes on.
const SHORT: usize = 64 << 10;
/// Fewer than a daemon takes from one client, which leaves it room to answer a ping.
const MOST_OPEN: usize = 56;
/// After a burst, reading slows to a hundred updates or 16 MiB a second. A real daemon then sends only its latest state.
const UPDATE_COST: Millis = 10;
const BYTES_A_MILLI: usize = 16 << 10;
const BURST: Millis = 4_000;
/// `ssh` notices a dead network, and these a daemon that is frozen.
const PING_AFTER: Duration = Duration::from_secs(20);
const PING_LIMIT: Duration = Duration::from_secs(40);

#[derive(Debug)]
pub enum News {
    State(Box<State>),
    Used { ago: Millis },
    FilesChanged(Vec<PathBuf>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum CallError {
    /// The host may or may not have carried it out.
    Lost,
    /// Too many requests are unanswered.
    Busy,
    Unreadable,
    Problem(Problem),
}

type Answer = Result<Reply, CallError>;

#[derive(Default)]
struct Calls {
    last: u64,
    open: HashMap<u64, oneshot::Sender<Answer>>,
}

/// Clones share it.
#[derive(Clone)]
pub struct Link {
    outgoing: mpsc::Sender<ToDaemon>,
    calls: Arc<Mutex<Calls>>,
    pub round_trip: Duration,
}

/// The link lasts as long as this does.
pub struct Connection {
    host: String,
    link: Link,
    opened: Opened,
    outgoing: mpsc::Receiver<ToDaemon>,
}

pub async fn connect(host: &str, command: &mut Command) -> Result<(Link, Connection), Fault> {
    let opened = opening::open(command).await?;
    let (requests, outgoing) = mpsc::channel(MOST_OPEN);
    let link = Link { outgoing: requests, calls: Arc::default(), round_trip: opened.timing.round_trip };
    Ok((link.clone(), Connection { host: host.to_owned(), link, opened, outgoing }))
}

impl Link {
    /// The request has no labels, and the answer has.
    pub async fn request(&self, request: Request) -> Answer {
        let (answer, answered) = oneshot::channel();
        {
            let calls = &mut *self.calls.lock();
            calls.last += 1;
            if self.outgoing.is_closed() {
                return Err(CallError::Lost);
            }
            if calls.open.len() >= MOST_OPEN || self.outgoing.try_send(ToDaemon { id: calls.last, request }).is_err() {
                return Err(CallError::Busy);
            }
            calls.open.insert(calls.last, answer);
        }
        tokio::select! {
            biased;
            answer = answered => answer.unwrap_or(Err(CallError::Lost)),
            () = self.outgoing.closed() => Err(CallError::Lost),
        }
    }
}

impl Connection {
    /// Runs until the link is lost.
    pub async fn follow(self, mut on_news: impl FnMut(News)) -> Fault {
        let Self { host, link, opened: Opened { input, lines, launcher, timing }, outgoing } = self;
        let on_news = |mut news: News| {
            if let News::State(state) = &mut news {
                border::by_our_clock(state, timing.ahead);
            }
            on_news(news);
        };
        tokio::select! {
            Err(fault) = read(&host, &link, lines, on_news) => match fault {
                Fault::Ended(_) => Fault::ended(&launcher.end().await.1),
                fault => fault,
            },
            // Once nothing can be written, reading soon finds out why.
            Some(fault) = write(input, outgoing) => fault,
        }
    }
}

async fn write(mut input: ChildStdin, mut outgoing: mpsc::Receiver<ToDaemon>) -> Option<Fault> {
    loop {
        let line = serde_json::to_string(&outgoing.recv().await?).ok()? + "\n";
        input.write_all(line.as_bytes()).await.ok()?;
        input.flush().await.ok()?;
    }
}

async fn read(host: &str, link: &Link, mut lines: Lines, mut on_news: impl FnMut(News)) -> Result<(), Fault> {
    let (start, mut allowance) = (Instant::now(), Allowance::new(BURST));
    let mut has_state = false;
    while has_state || start.elapsed() < PING_LIMIT {
        let line = next_line(link, &mut lines).await?;
        let mut cost = (line.len() / BYTES_A_MILLI) as Millis + UPDATE_COST;
        let message = if line.len() > SHORT {
            let host = host.to_owned();
            tokio::task::spawn_blocking(move || take_in(&host, &line)).await.map_err(|_| Fault::Excessive)??
        } else {
            take_in(host, &line)?
        };
        match message {
            Some(Message::News(news)) => {
                has_state |= matches!(news, News::State(_));
                on_news(news);
            }
            Some(Message::Answer(id, answer)) if let Some(waiting) = link.calls.lock().open.remove(&id) => {
                cost -= UPDATE_COST;
                let _ = waiting.send(*answer);
            }
            _ => {}
        }
        let now = start.elapsed().as_millis() as Millis;
        allowance.spend(now, cost);
        if let wait @ 1.. = allowance.wait(now) {
            sleep(Duration::from_millis(wait)).await;
        }
    }
    Err(Fault::Silent)
}

async fn next_line(link: &Link, lines: &mut Lines) -> Result<String, Fault> {
    let line = match timeout(PING_AFTER, lines.next()).await {
        Ok(line) => line,
        Err(_) => {
            // No request has this id, so the answer is dropped.
            let _ = link.outgoing.try_send(ToDaemon { id: 0, request: Request::State });
            timeout(PING_LIMIT, lines.next()).await.map_err(|_| Fault::Silent)?
        }
    };
    match line {
        Some(Ok(line)) => Ok(line),
        Some(Err(LinesCodecError::MaxLineLengthExceeded)) => Err(Fault::Excessive),
        _ => Err(Fault::ended("")),
    }
}

enum Message {
    News(News),
    Answer(u64, Box<Answer>),
}

/// Any other update is dropped: a host shows and raises nothing here, and its alerts are taken from its state.
fn take_in(host: &str, line: &str) -> Result<Option<Message>, Fault> {
    if is_crowded(line.as_bytes()) {
        return Err(Fault::Excessive);
    }
    let excessive = |Excessive| Fault::Excessive;
    let news = match serde_json::from_str(line) {
        Ok(FromDaemon::Reply { id, result, .. }) => {
            let answer = match result {
                Ok(reply) => border::reply(host, reply).map_err(excessive)?.ok_or(CallError::Unreadable),
                Err(problem) => Err(CallError::Problem(border::problem(host, problem))),
            };
            return Ok(Some(Message::Answer(id, Box::new(answer))));
        }
        Ok(_) if line.len() > LONGEST_UPDATE => return Err(Fault::Excessive),
        Ok(FromDaemon::Used { ago }) => News::Used { ago },
        Ok(FromDaemon::Update(Update::State(state))) => {
            News::State(Box::new(border::state(host, Arc::unwrap_or_clone(state)).map_err(excessive)?))
        }
        Ok(FromDaemon::Update(Update::FilesChanged { paths })) => {
            News::FilesChanged(border::labelled(host, paths).map_err(excessive)?)
        }
        Ok(FromDaemon::Update(_)) => return Ok(None),
        Err(_) => {
            let unknown: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
            if unknown["update"]["type"] == "state" {
                return Err(Fault::Mismatch { build: None });
            }
            return Ok(unknown["reply"]["id"]
                .as_u64()
                .map(|id| Message::Answer(id, Box::new(Err(CallError::Unreadable)))));
        }
    };
    Ok(Some(Message::News(news)))
}

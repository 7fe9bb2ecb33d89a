use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use loopbell_model::Problem;
use tokio::sync::{mpsc, oneshot};

use crate::socket::{self, Reader, Writer};
use crate::{AGENT_MARKER, BUILD, FromDaemon, Hello, PROTOCOL, Reply, Request, Role, Served, ToDaemon, Update};

const HELLO_LIMIT: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("the daemon is not running")]
    NotRunning,
    #[error("the daemon does not answer")]
    Unresponsive,
    #[error("the daemon is build {build}, with another protocol")]
    Mismatch { build: String },
    #[error("the connection to the daemon was lost")]
    Lost,
    #[error(transparent)]
    Problem(#[from] Problem),
}

impl ClientError {
    /// The daemon's own problem, or the one that `word` gives for the catalogue key of a connection failure.
    pub fn into_problem(self, word: impl FnOnce(&'static str) -> Problem) -> Problem {
        match self {
            Self::Problem(problem) => problem,
            Self::NotRunning => word("daemon-not-running"),
            Self::Unresponsive => word("daemon-unresponsive"),
            Self::Mismatch { .. } => word("daemon-mismatch"),
            Self::Lost => word("daemon-lost"),
        }
    }
}

type Waiting = oneshot::Sender<Result<Served, Problem>>;

/// A connection to the daemon. Clones share it, and requests may overlap.
#[derive(Clone)]
pub struct Client {
    requests: mpsc::UnboundedSender<(Request, Waiting)>,
    pub daemon_pid: u32,
}

/// Ends when the connection does. [`Role::Command`] gets no updates.
pub type Updates = mpsc::UnboundedReceiver<Update>;

impl Hello {
    pub fn new(role: Role) -> Self {
        let agent = std::env::var_os(AGENT_MARKER).is_some();
        Self { protocol: PROTOCOL, build: BUILD.to_owned(), pid: std::process::id(), role, agent }
    }
}

impl Client {
    pub async fn connect(address: &Path, role: Role) -> Result<(Self, Updates), ClientError> {
        let stream = socket::connect(address).await.map_err(|_| ClientError::NotRunning)?;
        let (mut reader, mut writer) = socket::json_lines(stream);
        writer.send(&Hello::new(role)).await.map_err(|_| ClientError::Lost)?;
        let hello = tokio::time::timeout(HELLO_LIMIT, reader.next::<Hello>()).await;
        let Some(Ok(daemon)) = hello.map_err(|_| ClientError::Unresponsive)? else {
            return Err(ClientError::Lost);
        };
        if daemon.protocol != PROTOCOL {
            return Err(ClientError::Mismatch { build: daemon.build });
        }
        let (requests, outgoing) = mpsc::unbounded_channel();
        let (incoming, updates) = mpsc::unbounded_channel();
        tokio::spawn(relay(reader, writer, outgoing, incoming));
        Ok((Self { requests, daemon_pid: daemon.pid }, updates))
    }

    pub async fn request(&self, request: Request) -> Result<Reply, ClientError> {
        self.served(request).await.map(|served| served.reply)
    }

    /// The same, with the hosts that the reply leaves out.
    pub async fn served(&self, request: Request) -> Result<Served, ClientError> {
        let (waiting, reply) = oneshot::channel();
        self.requests.send((request, waiting)).map_err(|_| ClientError::Lost)?;
        Ok(reply.await.map_err(|_| ClientError::Lost)??)
    }
}

async fn relay(
    mut reader: Reader,
    mut writer: Writer,
    mut requests: mpsc::UnboundedReceiver<(Request, Waiting)>,
    updates: mpsc::UnboundedSender<Update>,
) {
    let mut waiting = HashMap::new();
    for id in 1.. {
        tokio::select! {
            Some((request, reply)) = requests.recv() => {
                waiting.insert(id, reply);
                if writer.send(&ToDaemon { id, request }).await.is_err() {
                    return;
                }
            }
            message = reader.next() => match message {
                Some(Ok(FromDaemon::Reply { id, result, left_out })) => {
                    if let Some(reply) = waiting.remove(&id) {
                        let _ = reply.send(result.map(|reply| Served { reply, left_out }));
                    }
                }
                Some(Ok(FromDaemon::Update(update))) => drop(updates.send(update)),
                Some(Ok(FromDaemon::Used { .. })) => {}
                Some(Err(_)) => {} // A newer daemon may send kinds that this build does not know.
                None => return,
            },
            () = updates.closed(), if requests.is_closed() => return,
        }
    }
}

//! The way to the code index's worker: one process for all projects, which whoever needs it starts.
//! A connection carries one request, and hanging up cancels it.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};

use loopbell_model::{FileDiff, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::process::{Child, Command};
use tokio::time::{sleep, timeout};

use crate::socket::{self, Stream};
use crate::{IndexProgress, IndexRequest};

/// It is a program of its own, since its parsers and models would make every command slower and the daemon larger.
pub const PROGRAM: &str = "loopbell-index";
/// An AppImage tells by this which of its programs is meant.
pub const FLAG: &str = "--worker";
/// How often a busy worker shows that it is alive.
pub const BEAT: Duration = Duration::from_millis(200);
const SILENCE_LIMIT: Duration = Duration::from_secs(5);
/// It takes two crashes to tell which file is the cause.
const ATTEMPTS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkerRequest {
    /// Gives an [`IndexReply`](crate::IndexReply). The settings already hold what a switch asks for.
    Index(IndexRequest),
    /// Gives what the tool found.
    Tool(ToolCall),
    /// Gives a list of [`FileInsight`](crate::FileInsight).
    Review(EditToReview),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EditToReview {
    pub directory: PathBuf,
    pub files: Vec<FileDiff>,
    pub callers: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ToolCall {
    pub tool: String,
    pub arguments: serde_json::Value,
    /// The project to work in, by its real path.
    pub root: PathBuf,
    /// Where relative paths start.
    pub directory: PathBuf,
    /// The agent's own project; `None` for the user.
    pub home: Option<PathBuf>,
    /// A file is in the answer only if all of these allow it.
    pub reading: Vec<ReadRules>,
}

/// Which files the caller may read. The last rule that matches counts, and with none it may.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReadRules {
    /// Where the paths in the patterns start. `None` if they are absolute.
    pub base: Option<PathBuf>,
    pub rules: Vec<ReadRule>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReadRule {
    /// With `*` for any run of characters, and `?` for one.
    pub pattern: String,
    pub allows: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromWorker<T> {
    /// With the progress of the indexing that the request waits for, if any.
    Busy(Option<IndexProgress>),
    Done(Result<T, Problem>),
}

#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error("the worker cannot be started: {0}")]
    CannotStart(String),
    #[error("the worker does not answer")]
    Unresponsive,
    #[error("the worker keeps ending")]
    Crashes,
    #[error(transparent)]
    Problem(#[from] Problem),
}

pub struct Worker {
    pub address: PathBuf,
    pub program: PathBuf,
    /// Its working directory, so that it keeps no project's folder in use.
    pub folder: PathBuf,
}

impl Worker {
    /// Starts the worker if need be, and asks again if it dies meanwhile.
    pub async fn request<T: DeserializeOwned>(
        &self,
        request: &WorkerRequest,
        mut on_beat: impl FnMut(Option<IndexProgress>),
    ) -> Result<T, WorkerError> {
        for _ in 0..ATTEMPTS {
            let (mut reader, mut writer) = socket::json_lines(self.connect().await?);
            if timeout(SILENCE_LIMIT, writer.send(request)).await.map_err(|_| WorkerError::Unresponsive)?.is_err() {
                continue;
            }
            loop {
                match timeout(SILENCE_LIMIT, reader.next()).await.map_err(|_| WorkerError::Unresponsive)? {
                    Some(Ok(FromWorker::Busy(progress))) => on_beat(progress),
                    Some(Ok(FromWorker::Done(result))) => return Ok(result?),
                    Some(Err(_)) | None => break,
                }
            }
        }
        Err(WorkerError::Crashes)
    }

    async fn connect(&self) -> Result<Stream, WorkerError> {
        let began = Instant::now();
        let mut started: Option<Child> = None;
        while began.elapsed() < SILENCE_LIMIT {
            if let Ok(stream) = socket::connect(&self.address).await {
                return Ok(stream);
            }
            let ending = started.as_mut().map(|child| child.try_wait().ok().flatten());
            match (ending, started.take()) {
                (Some(None), running) => started = running,
                (Some(Some(status)), Some(child)) if status.code() == Some(1) => return Err(last_words(child).await),
                // A worker leaves at once while another one, which may be about to end, holds the lock.
                _ => started = Some(self.start().map_err(|error| WorkerError::CannotStart(error.to_string()))?),
            }
            sleep(began.elapsed() / 16).await;
        }
        Err(WorkerError::Unresponsive)
    }

    fn start(&self) -> std::io::Result<Child> {
        let mut command = Command::new(&self.program);
        command.arg(FLAG).current_dir(&self.folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        command.creation_flags(0x0800_0200); // CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP
        command.spawn()
    }
}

async fn last_words(child: Child) -> WorkerError {
    let said = child.wait_with_output().await.map(|output| output.stderr).unwrap_or_default();
    WorkerError::CannotStart(String::from_utf8_lossy(&said).trim().to_owned())
}

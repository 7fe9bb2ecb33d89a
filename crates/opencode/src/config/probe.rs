//! Asks an MCP server for its tools, which neither version of opencode tells.

mod http;

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Take};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use self::http::Http;
use super::server::{pairs, words};
use crate::discover::Environment;
use crate::managed::Tether;
use crate::transport::parse;

const PROTOCOL: &str = "2025-03-26";
/// A package runner may have to download the server first.
const LIMIT: Duration = Duration::from_secs(45);
/// For all that a server says, in bytes.
const MOST_SAID: usize = 16 << 20;
const MOST_PAGES: usize = 100;
const METHOD_NOT_FOUND: i32 = -32601;

#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    #[error(transparent)]
    Entry(#[from] super::Error),
    #[error("the server gave no answer")]
    NoAnswer,
    #[error("the server wants a sign-in")]
    NeedsSignIn,
    #[error("{0}")]
    Failed(String),
}

enum Channel {
    Pipes { input: ChildStdin, output: BufReader<Take<ChildStdout>>, _process: Box<(Tether, Child)> },
    Http(Box<Http>),
}

pub async fn tools(server: &Value, directory: &Path, environment: &Environment) -> Result<Vec<Value>, ProbeError> {
    let mut channel = match server["url"].as_str() {
        Some(url) => Channel::Http(Box::new(Http::new(url, &server["headers"])?)),
        None => start(server, directory, environment)?,
    };
    let listed = tokio::time::timeout(LIMIT, channel.list()).await.map_err(|_| ProbeError::NoAnswer)?;
    if let Channel::Http(http) = channel {
        http.leave().await;
    }
    listed
}

fn start(server: &Value, directory: &Path, environment: &Environment) -> Result<Channel, ProbeError> {
    let directory = directory.join(server["cwd"].as_str().unwrap_or_default());
    let mut environment = environment.clone();
    environment.extend(pairs(&server["environment"]).map(|(name, value)| (name.into(), value.into())));
    let mut words = words(server);
    let name = words.next().ok_or_else(|| super::Error::BadField("command".into()))?;
    let failed = |cause: &dyn std::error::Error| ProbeError::Failed(format!("{name}: {cause}"));
    let path = crate::discover::path_in(&environment);
    let mut command = Command::new(which::which_in(name, path, &directory).map_err(|cause| failed(&cause))?);
    command.args(words).env_clear().envs(&environment).current_dir(directory).kill_on_drop(true);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let (tether, mut child) = Tether::spawn(&mut command).map_err(|cause| failed(&cause))?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(ProbeError::NoAnswer)?;
    Ok(Channel::Pipes {
        input,
        output: BufReader::new(output.take(MOST_SAID as u64)),
        _process: Box::new((tether, child)),
    })
}

impl Channel {
    async fn list(&mut self) -> Result<Vec<Value>, ProbeError> {
        let client = json!({ "name": "loopbell", "version": env!("CARGO_PKG_VERSION") });
        self.call(0, "initialize", json!({ "protocolVersion": PROTOCOL, "capabilities": {}, "clientInfo": client }))
            .await?;
        self.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })).await?;
        let (mut tools, mut asked) = (Vec::new(), json!({}));
        for page in 1..=MOST_PAGES {
            let listed = self.call(page, "tools/list", asked).await?;
            tools.extend(listed["tools"].as_array().into_iter().flatten().cloned());
            let Some(cursor) = listed["nextCursor"].as_str() else { break };
            asked = json!({ "cursor": cursor });
        }
        Ok(tools)
    }

    async fn call(&mut self, id: usize, method: &str, params: Value) -> Result<Value, ProbeError> {
        self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })).await?;
        loop {
            // Whatever else the server prints or asks is skipped.
            let message = parse(&self.receive().await.ok_or(ProbeError::NoAnswer)?).unwrap_or_default();
            if message["id"] == id && message["method"].is_null() {
                return match message["error"]["message"].as_str() {
                    Some(said) if message["error"]["code"] != METHOD_NOT_FOUND => Err(ProbeError::Failed(said.into())),
                    _ => Ok(message["result"].clone()),
                };
            }
        }
    }

    async fn send(&mut self, message: Value) -> Result<(), ProbeError> {
        match self {
            Self::Http(http) => http.send(&message).await,
            Self::Pipes { input, .. } => {
                input.write_all(format!("{message}\n").as_bytes()).await.map_err(|_| ProbeError::NoAnswer)
            }
        }
    }

    async fn receive(&mut self) -> Option<Vec<u8>> {
        match self {
            Self::Http(http) => http.receive().await,
            Self::Pipes { output, .. } => {
                let mut line = Vec::new();
                (output.read_until(b'\n', &mut line).await.ok()? > 0).then_some(line)
            }
        }
    }
}

//! One way to call opencode's API, over HTTP or through the bridge.

use std::time::Duration;

use reqwest::{Method, StatusCode};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::dialect::escaped;

/// A loaded server has been seen to freeze for 13 seconds.
const CALL_LIMIT: Duration = Duration::from_secs(30);
/// Heartbeats come every 10 or 15 seconds. A connection that is silent for longer is dead, as after a suspend.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(18);
/// How long a request stays out after its caller has given up.
const HANG_UP_LIMIT: Duration = Duration::from_secs(300);
const BEGIN_POLL: Duration = Duration::from_millis(30);
/// The most that one reply or event may hold, in bytes.
pub const MAX_BODY: usize = 64 << 20;
/// opencode 1's list of all sessions. With a directory in the query, it has those of that directory alone.
pub const ALL_SESSIONS: &str = "/experimental/session";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    #[error("not found")]
    NotFound,
    #[error("no answer")]
    Unreachable,
    #[error("{0}")]
    Refused(String),
}

#[derive(Clone)]
pub enum Transport {
    Http(Server),
    Bridge(mpsc::UnboundedSender<BridgeCall>),
}

#[derive(Clone)]
pub struct Server {
    pub client: reqwest::Client,
    pub url: String,
    pub user: String,
    pub password: String,
    /// opencode 1 keeps asks and status for each directory apart.
    pub directory: Option<String>,
}

pub struct BridgeCall {
    pub method: Method,
    pub path: String,
    pub body: Option<Value>,
    pub response: oneshot::Sender<(u16, Value)>,
}

#[derive(Clone, Copy)]
enum Patience {
    Limited,
    Endless,
}

impl Server {
    pub fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.url.trim_end_matches('/')));
        let request = match &self.directory {
            // With no directory at all, opencode would open its working folder as a project.
            Some(directory) if path.starts_with(ALL_SESSIONS) => {
                request.header("x-opencode-directory", escaped(directory).replace('+', "%20"))
            }
            Some(directory) => request.query(&[("directory", directory)]),
            None => request,
        };
        request.basic_auth(&self.user, Some(&self.password))
    }
}

impl Transport {
    pub async fn get(&self, path: &str) -> Result<Value, CallError> {
        self.call(Method::GET, path, None).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Result<Value, CallError> {
        self.call(Method::POST, path, Some(body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Result<Value, CallError> {
        self.call(Method::PATCH, path, Some(body)).await
    }

    /// For a call that answers only when its work is over. This returns as soon as that work `has_begun`.
    pub async fn begin<Look>(&self, path: String, body: Value, has_begun: impl Fn() -> Look) -> Result<(), CallError>
    where
        Look: Future<Output = Result<bool, CallError>>,
    {
        let transport = self.clone();
        let mut call = tokio::spawn(async move { transport.wait_for(Method::POST, &path, Some(body)).await.map(drop) });
        loop {
            tokio::select! {
                ended = &mut call => return ended.unwrap_or(Err(CallError::Unreachable)),
                () = tokio::time::sleep(BEGIN_POLL) => {}
            }
            // The call is still out, so no error here means that it was turned down.
            if has_begun().await.or(Err(CallError::Unreachable))? {
                return Ok(());
            }
        }
    }

    /// A call with no time limit. opencode 1 stops the work if it is dropped.
    pub async fn wait_for(&self, method: Method, path: &str, body: Option<Value>) -> Result<Value, CallError> {
        outcome(self.exchange(method, path, body, Patience::Endless).await)
    }

    pub async fn delete(&self, path: &str) -> Result<Value, CallError> {
        self.call(Method::DELETE, path, None).await
    }

    async fn call(&self, method: Method, path: &str, body: Option<Value>) -> Result<Value, CallError> {
        outcome(timeout(CALL_LIMIT, self.exchange(method, path, body, Patience::Limited)).await.ok().flatten())
    }

    async fn exchange(
        &self,
        method: Method,
        path: &str,
        body: Option<Value>,
        patience: Patience,
    ) -> Option<(u16, Value)> {
        match self {
            Self::Http(server) => {
                let request = server.request(method, path);
                let request = if let Some(body) = body { request.json(&body) } else { request };
                let response = match patience {
                    Patience::Endless => request.send().await.ok()?,
                    // The request outlives its caller: to hang up on a project's first load would break that project.
                    Patience::Limited => {
                        let sent = tokio::spawn(request.timeout(HANG_UP_LIMIT).send());
                        timeout(SILENCE_LIMIT, sent).await.ok()?.ok()?.ok()?
                    }
                };
                Some((response.status().as_u16(), body_of(response).await.unwrap_or_default()))
            }
            Self::Bridge(calls) => {
                let (response, answer) = oneshot::channel();
                calls.send(BridgeCall { method, path: path.to_owned(), body, response }).ok()?;
                answer.await.ok()
            }
        }
    }
}

fn outcome(response: Option<(u16, Value)>) -> Result<Value, CallError> {
    let (status, body) = response.ok_or(CallError::Unreachable)?;
    match StatusCode::from_u16(status) {
        Ok(status) if status.is_success() => Ok(body),
        Ok(StatusCode::NOT_FOUND | StatusCode::CONFLICT) => Err(CallError::NotFound),
        // Only the message is kept, since bodies can hold provider keys.
        _ => Err(CallError::Refused(refusal(&body).unwrap_or_else(|| format!("HTTP {status}")))),
    }
}

pub async fn body_of(mut response: reqwest::Response) -> Option<Value> {
    let mut json = Vec::new();
    while let Some(chunk) = response.chunk().await.ok()? {
        json.extend_from_slice(Some(&chunk).filter(|chunk| json.len() + chunk.len() <= MAX_BODY)?);
    }
    parse(&json)
}

/// JSON of very many small values would take many times its size in memory, so it is skipped.
pub fn parse(json: &[u8]) -> Option<Value> {
    if loopbell_model::is_crowded(json) { None } else { serde_json::from_slice(json).ok() }
}

/// The message about a mistake in a configuration file quotes all of that file, keys included.
fn refusal(error: &Value) -> Option<String> {
    let in_file = error["name"].as_str().filter(|name| name.starts_with("Config")).zip(error["data"]["path"].as_str());
    in_file
        .map(|(name, path)| loopbell_model::one_line(&format!("{name} {path}"), 400))
        .or_else(|| error_message(error))
}

/// The readable part of one of opencode's error objects.
pub fn error_message(error: &Value) -> Option<String> {
    let message = [&error["data"]["message"], &error["message"], &error["name"]].into_iter().find_map(Value::as_str);
    let before_stack_trace = message?.split("\n    at ").next()?;
    Some(loopbell_model::one_line(before_stack_trace, 400))
}

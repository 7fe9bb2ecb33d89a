//! MCP over HTTP: the streamable kind, or else the older one, whose answers all come in one stream of events.

use std::collections::VecDeque;
use std::time::Duration;

use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderValue, LOCATION};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url};
use serde_json::Value;

use super::{MOST_SAID, ProbeError};
use crate::config::Error::BadField;
use crate::config::server::pairs;
use crate::server::{Listed, server};

const EVENTS: &str = "text/event-stream";
const SESSION: &str = "mcp-session-id";
const FAREWELL_LIMIT: Duration = Duration::from_secs(2);

pub struct Http {
    client: Client,
    url: Url,
    headers: Value,
    session: Option<HeaderValue>,
    is_older_kind: bool,
    /// The body in which the next answer comes.
    answers: Option<Response>,
    unread: VecDeque<u8>,
    said: usize,
}

impl Http {
    pub fn new(url: &str, headers: &Value) -> Result<Self, ProbeError> {
        let client = server(Listed { url: url.to_owned(), user: String::new(), password: String::new() });
        let (server, url) = client.zip(Url::parse(url).ok()).ok_or_else(|| BadField("url".into()))?;
        let (session, is_older_kind, answers, unread, said) = Default::default();
        Ok(Self { client: server.client, url, headers: headers.clone(), session, is_older_kind, answers, unread, said })
    }

    pub async fn send(&mut self, message: &Value) -> Result<(), ProbeError> {
        let mut response = self.post(message).await?;
        let moved = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
        if moved.and_then(|to| self.move_to(to.as_bytes())).is_some() {
            response = self.post(message).await?;
        }
        if message["id"] == 0
            && matches!(response.status().as_u16(), 400 | 404 | 405)
            && self.subscribe().await.is_some()
        {
            response = self.post(message).await?;
        }
        match response.status() {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => return Err(ProbeError::NeedsSignIn),
            status if !status.is_success() => return Err(ProbeError::Failed(format!("HTTP {status}"))),
            _ => {}
        }
        self.session = response.headers().get(SESSION).cloned().or(self.session.take());
        if !self.is_older_kind {
            (self.answers, self.unread) = (Some(response), VecDeque::new());
        }
        Ok(())
    }

    /// The data of the next event, or else the whole body.
    pub async fn receive(&mut self) -> Option<Vec<u8>> {
        let kind = self.answers.as_ref()?.headers().get(CONTENT_TYPE)?;
        let (is_stream, mut data) = (kind.as_bytes().starts_with(EVENTS.as_bytes()), Vec::new());
        while let Some(line) = self.line().await {
            match line.strip_prefix(b"data:") {
                _ if !is_stream => data.extend(line),
                Some(more) => data.extend(more),
                None if line.trim_ascii().is_empty() && !data.is_empty() => break,
                None => {}
            }
        }
        Some(data).filter(|data| !data.is_empty())
    }

    pub async fn leave(self) {
        if self.session.is_some() {
            let _ = self.request(Method::DELETE).timeout(FAREWELL_LIMIT).send().await;
        }
    }

    /// The stream's first event says where to post.
    async fn subscribe(&mut self) -> Option<()> {
        self.answers = Some(self.request(Method::GET).send().await.ok()?.error_for_status().ok()?);
        let endpoint = self.receive().await?;
        self.is_older_kind = true;
        self.move_to(&endpoint)
    }

    /// The headers go to no other host.
    fn move_to(&mut self, address: &[u8]) -> Option<()> {
        let url = self.url.join(str::from_utf8(address).ok()?.trim()).ok()?;
        (url.origin() == self.url.origin()).then(|| self.url = url)
    }

    async fn post(&self, message: &Value) -> Result<Response, ProbeError> {
        self.request(Method::POST).json(message).send().await.map_err(|error| {
            let error: &(dyn std::error::Error + 'static) = &error.without_url();
            let cause = std::iter::successors(Some(error), |error| error.source()).last();
            ProbeError::Failed(cause.unwrap_or(error).to_string())
        })
    }

    fn request(&self, method: Method) -> RequestBuilder {
        let request =
            self.client.request(method, self.url.clone()).header(ACCEPT, format!("application/json, {EVENTS}"));
        let request = self.session.iter().fold(request, |request, session| request.header(SESSION, session));
        pairs(&self.headers).fold(request, |request, (name, value)| request.header(name, value))
    }

    async fn line(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') {
            if let Some(byte) = self.unread.pop_front() {
                line.push(byte);
            } else if let Some(chunk) = self.answers.as_mut()?.chunk().await.ok()? {
                self.said = Some(self.said + chunk.len()).filter(|said| *said <= MOST_SAID)?;
                self.unread.extend(&chunk[..]);
            } else {
                break;
            }
        }
        Some(line).filter(|line| !line.is_empty())
    }
}

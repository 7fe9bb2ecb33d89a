//! The client of an OpenAI-compatible server, such as Ollama, llama.cpp or LM Studio.

use std::io::Read;
use std::time::Duration;

use serde_json::{Value, json};

use crate::http::Server;
use crate::{Error, Result};

/// A local model may have to be loaded first, and may run on a CPU.
const PATIENCE: Duration = Duration::from_secs(180);
/// A reasoning model spends most of them before it answers.
const MAX_TOKENS: u32 = 1024;
const MAX_REPLY_BYTES: u64 = 1 << 20;

pub struct Writer {
    server: Server,
    model: String,
}

impl Writer {
    /// `url` is the server's bare address, its API's base, or the whole path of chat completions.
    pub fn new(url: &str, model: &str) -> Result<Self> {
        let mut server = Server::new(url.trim_end_matches('/').trim_end_matches("/chat/completions"), PATIENCE)?;
        if server.url.path() == "/" {
            server.url.set_path("v1");
        }
        Ok(Self { server, model: model.to_owned() })
    }

    /// Never empty.
    pub fn write(&self, instructions: &str, text: &str) -> Result<String> {
        let messages = json!([{ "role": "system", "content": instructions }, { "role": "user", "content": text }]);
        let body = json!({ "model": self.model, "messages": messages, "temperature": 0, "max_tokens": MAX_TOKENS, "stream": false });
        let request = self.server.client.post(self.server.below("chat/completions")).json(&body);
        let response = request.send().map_err(|error| self.server.unreachable(&error))?;
        let (status, mut bytes) = (response.status(), Vec::new());
        response.take(MAX_REPLY_BYTES).read_to_end(&mut bytes).map_err(|error| self.server.unreachable(&error))?;

        let reply: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let answer = without_reasoning(reply["choices"][0]["message"]["content"].as_str().unwrap_or_default());
        if status.is_success() && !answer.is_empty() {
            return Ok(answer.to_owned());
        }
        let said = reply["error"]["message"].as_str().or(reply["error"].as_str()).unwrap_or("no text");
        Err(Error::Refused { host: self.server.host(), cause: format!("{status}, {said}") })
    }
}

fn without_reasoning(content: &str) -> &str {
    let answer = content.rsplit("</think>").next().unwrap_or_default().trim();
    if answer.starts_with("<think>") { "" } else { answer }
}

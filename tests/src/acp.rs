//! An editor that runs `opencode acp`, sends it one prompt and answers none of its requests.

use std::io::Write;
use std::process::ChildStdin;

use serde_json::{Value, json};

use crate::script::{self, Step};
use crate::wait::wait_some;
use crate::{Project, Sandbox};

const LOG: &str = "acp.jsonl";

/// Dropping it closes opencode's input, which ends it.
pub struct Editor {
    input: ChildStdin,
    sandbox: Sandbox,
}

impl Editor {
    #[track_caller]
    pub fn play(sandbox: &Sandbox, project: &Project, title: &str, steps: &[Step]) -> Self {
        let input = sandbox.start_fed(LOG, sandbox.command("opencode").arg("acp").current_dir(&project.directory));
        let mut editor = Self { input, sandbox: sandbox.clone() };
        editor.call("initialize", json!({"protocolVersion": 1, "clientCapabilities": {}}));
        let session = editor.call("session/new", json!({"cwd": project.directory, "mcpServers": []}));
        let prompt = json!([{"type": "text", "text": script::prompt(title, steps)}]);
        editor.send("session/prompt", json!({"sessionId": session["sessionId"], "prompt": prompt}));
        editor
    }

    /// Each method is used once, so its name serves as the request's id.
    fn send(&mut self, method: &str, params: Value) {
        let request = json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params});
        writeln!(self.input, "{request}").expect("opencode to read its input");
    }

    #[track_caller]
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        let answer = || self.sandbox.json_log(LOG).into_iter().find(|message| message["id"] == method);
        wait_some(&format!("the answer to {method}"), answer)["result"].take()
    }
}

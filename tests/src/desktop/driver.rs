//! Reads the pages in loopbell's windows through WebKitWebDriver, attached to the running tray app.

use std::cell::OnceCell;

use serde_json::{Value, json};

use crate::Sandbox;
use crate::process::{Finish, free_port};
use crate::wait::{wait_on, wait_some};

pub struct Driver {
    sandbox: Sandbox,
    /// Where the tray app's WebKit listens for a driver, once it has opened a window.
    target: String,
    /// The URL of the WebDriver session.
    session: OnceCell<String>,
}

impl Driver {
    pub fn prepare(sandbox: &Sandbox) -> Self {
        let target = format!("127.0.0.1:{}", free_port());
        sandbox.set("TAURI_WEBVIEW_AUTOMATION", "true");
        sandbox.set("WEBKIT_INSPECTOR_SERVER", &target);
        Self { sandbox: sandbox.clone(), target, session: OnceCell::new() }
    }

    fn request(&self, url: &str, body: Option<Value>) -> Result<Value, String> {
        let mut curl = self.sandbox.command("curl");
        curl.args(["--silent", "--show-error", "--fail-with-body", "--max-time", "30", url]);
        let answer = match body {
            Some(body) => curl.args(["--data-binary", "@-"]).finish_with(&body.to_string()),
            None => curl.finish(),
        };
        match serde_json::from_str::<Value>(&answer.stdout) {
            Ok(mut answer_body) if answer.code == Some(0) => Ok(answer_body["value"].take()),
            _ => Err(answer.stderr + &answer.stdout),
        }
    }

    fn connect(&self) -> String {
        let port = free_port();
        let arguments = [format!("--port={port}"), "--host=127.0.0.1".into(), format!("--target={}", self.target)];
        self.sandbox.start("webdriver", self.sandbox.command("WebKitWebDriver").args(arguments));
        let url = format!("http://127.0.0.1:{port}/session");
        let open = || self.request(&url, Some(json!({"capabilities": {}})));
        let session = wait_on("a WebDriver session", open, Result::is_ok).unwrap_or_default();
        format!("{url}/{}", session["sessionId"].as_str().unwrap_or_default())
    }

    fn command(&self, path: &str, body: Option<Value>) -> Result<Value, String> {
        self.request(&format!("{}/{path}", self.session.get_or_init(|| self.connect())), body)
    }

    /// Waits for the page of the window with this label.
    #[track_caller]
    pub fn page_labelled(&self, label: &str) -> Value {
        let script = "return window.__TAURI_INTERNALS__.metadata.currentWindow.label";
        wait_some(&format!("the page of {label:?}"), || {
            self.pages().into_iter().find(|page| self.evaluate(page, script, json!([])) == Ok(json!(label)))
        })
    }

    fn pages(&self) -> Vec<Value> {
        self.command("window/handles", None).ok().and_then(|pages| pages.as_array().cloned()).unwrap_or_default()
    }

    /// Runs the body of a JavaScript function in a page.
    pub fn evaluate(&self, page: &Value, script: &str, arguments: Value) -> Result<Value, String> {
        if self.command("window", None).as_ref() != Ok(page) {
            self.command("window", Some(json!({"handle": page})))?;
        }
        self.command("execute/sync", Some(json!({"script": script, "args": arguments})))
    }
}

//! The selection and the clipboard, as a page gets them. It asks once it is on screen, so their size delays nothing.

use std::sync::Mutex;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use loopbell_api::{Image, MAX_PROMPT};
use loopbell_desktop::transfer::{self, Error, Limits};
use loopbell_desktop::{clipboard, selection};
use loopbell_model::{Code, Problem};
use loopbell_settings::debug_log::Kind;
use loopbell_settings::{note, problem};
use serde::Serialize;
use tokio::sync::watch;

use crate::checks::Finding;
use crate::inbox::{Inbox, Input};

/// The patience is the longest that a frozen program can hold up a prompt.
const LIMITS: Limits = Limits { patience: Duration::from_millis(1500), max_bytes: MAX_PROMPT };
/// An image may have to be encoded first, and nothing waits for it but its chip.
const CLIPBOARD_LIMITS: Limits = Limits { patience: Duration::from_secs(5), ..LIMITS };

/// `Content` in ui/src/ipc/host.ts.
#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Content {
    Text { text: String },
    Image { image: Image },
    Empty,
    Secret,
    Unavailable { problem: Problem },
}

/// The read that began with the prompt's latest opening.
#[derive(Default)]
pub struct Selected(Mutex<Option<watch::Receiver<Option<Content>>>>);

impl Selected {
    /// Returns once the focus may move.
    pub fn read(&self, inbox: Inbox) {
        let (reading, (done, outcome)) = (selection::start(LIMITS), watch::channel(None));
        *self.latest() = Some(outcome);
        tauri::async_runtime::spawn(async move {
            done.send_replace(Some(for_page(reading.await, selection_problem)));
            // Only macOS has a permission, which may be given or taken at any time.
            if cfg!(target_os = "macos") {
                inbox.send(Input::Checked(Finding::Selection(selection::check())));
            }
        });
    }

    pub fn forget(&self) {
        *self.latest() = None;
    }

    pub async fn get(&self) -> Content {
        let Some(mut outcome) = self.latest().clone() else { return Content::Empty };
        outcome.wait_for(Option::is_some).await.ok().and_then(|content| content.clone()).unwrap_or(Content::Empty)
    }

    fn latest(&self) -> std::sync::MutexGuard<'_, Option<watch::Receiver<Option<Content>>>> {
        self.0.lock().expect("nothing panics with the lock held")
    }
}

pub async fn read_clipboard() -> Content {
    for_page(clipboard::read(CLIPBOARD_LIMITS).await, |error| match error {
        Error::TooLarge => problem!(Code::Refused, "tray-clipboard-too-large", mebibytes = MAX_PROMPT >> 20),
        Error::TimedOut => problem!(Code::Failed, "tray-clipboard-timed-out"),
        _ => problem!(Code::Failed, "tray-clipboard-failed", cause = error.to_string()),
    })
}

pub fn copy(text: &str) -> Result<(), Problem> {
    clipboard::write(text).map_err(|error| problem!(Code::Failed, "tray-copy-failed", cause = error.to_string()))
}

pub fn selection_problem(error: &Error) -> Problem {
    match error {
        Error::TooLarge => problem!(Code::Refused, "tray-selection-too-large", mebibytes = MAX_PROMPT >> 20),
        Error::TimedOut => problem!(Code::Failed, "tray-selection-timed-out"),
        Error::NotPermitted => problem!(Code::Failed, "tray-selection-not-permitted"),
        Error::Unsupported => problem!(Code::Failed, "tray-selection-unsupported"),
        Error::Failed(cause) => problem!(Code::Failed, "tray-selection-failed", cause = cause.as_str()),
    }
}

fn for_page(found: Result<transfer::Content, Error>, word: fn(&Error) -> Problem) -> Content {
    match found {
        Ok(transfer::Content::Text(text)) => Content::Text { text },
        Ok(transfer::Content::Png(file)) => Content::Image {
            image: Image { mime: "image/png".into(), base64: BASE64_STANDARD.encode(file), name: None },
        },
        Ok(transfer::Content::Empty) => Content::Empty,
        Ok(transfer::Content::Secret) => Content::Secret,
        Err(error) => {
            note!("a selection or the clipboard was not read: {}", Kind(&error));
            Content::Unavailable { problem: word(&error) }
        }
    }
}

//! What comes before the prompt window: the hotkey, and the text that was selected.

use std::cell::RefCell;
use std::time::Duration;

use loopbell_api::MAX_PROMPT;
use loopbell_desktop::hotkey::Hotkey;
use loopbell_desktop::selection::{self, Error};
use loopbell_model::{Code, Problem};
use loopbell_settings::problem;
use serde::Serialize;
use tauri::{AppHandle, Manager};

use crate::checks;
use crate::controller::{Inbox, Input};

/// The longest that a frozen program can hold up the prompt.
const SELECTION_LIMIT: Duration = Duration::from_millis(1500);

/// `Selection` in ui/src/ipc/host.ts.
#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Selection {
    Text { text: String },
    Empty,
    Unavailable { problem: Problem },
}

pub fn read_selection() -> Selection {
    let error = match selection::read(SELECTION_LIMIT, MAX_PROMPT) {
        Ok(text) => return text.map_or(Selection::Empty, |text| Selection::Text { text }),
        Err(error) => error,
    };
    let problem = match error {
        Error::TooLarge => problem!(Code::Refused, "tray-selection-too-large", mebibytes = MAX_PROMPT >> 20),
        Error::TimedOut => problem!(Code::Failed, "tray-selection-timed-out"),
        Error::NotPermitted => problem!(Code::Failed, "tray-selection-not-permitted"),
        Error::Failed(cause) => problem!(Code::Failed, "tray-selection-failed", cause = cause),
    };
    Selection::Unavailable { problem }
}

/// Lets go of the old key, takes the new one if there is one, and reports how that went.
pub fn set_hotkey(app: &AppHandle, spelling: Option<String>) {
    thread_local!(static HELD: RefCell<Option<Hotkey>> = const { RefCell::new(None) });
    let inbox = app.state::<Inbox>().inner().clone();
    let _ = app.run_on_main_thread(move || {
        HELD.set(None);
        let taken = spelling.as_deref().map(Hotkey::take).transpose().map(|hotkey| HELD.set(hotkey));
        inbox.send(Input::Checked(checks::hotkey(spelling.as_deref(), taken)));
    });
}

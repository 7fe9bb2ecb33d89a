//! What comes before the prompt window: its hotkey, its place, and whether it is kept ready.

pub mod place;
pub mod warmth;

use std::cell::RefCell;

use loopbell_desktop::hotkey::{Event, Hotkey, Purpose};
use loopbell_settings::text;
use tauri::AppHandle;

use crate::checks::Finding;
use crate::inbox::{Inbox, Input};

/// Lets go of the old key, takes the new one if there is one, and reports how that went.
pub fn set_hotkey(app: &AppHandle, spelling: Option<String>) -> tauri::Result<()> {
    thread_local!(static HELD: RefCell<Option<Hotkey>> = const { RefCell::new(None) });
    let inbox = Inbox::of(app);
    let purpose = Purpose { app_id: app.config().identifier.clone(), description: text!("tray-hotkey-purpose") };
    app.run_on_main_thread(move || {
        HELD.set(None);
        let Some(spelling) = spelling else { return inbox.send(Input::Checked(Finding::HotkeyOff)) };
        let runtime = tauri::async_runtime::handle();
        let _entered = runtime.inner().enter();
        HELD.set(Some(Hotkey::take(&spelling.clone(), purpose, move |event| {
            inbox.send(match event {
                Event::Pressed(press) => Input::Hotkey(press),
                Event::Bound(bound) => Input::Checked(Finding::Hotkey { wanted: spelling.clone(), bound }),
            });
        })));
    })
}

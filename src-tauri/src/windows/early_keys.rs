//! Keeps the keys that reach the prompt before its page can take them, and then plays them in order.

use std::cell::RefCell;

use gtk::gdk::{Event, EventKey};
use gtk::glib::Propagation;
use gtk::prelude::WidgetExt;
use tauri::WebviewWindow;

thread_local! {
    /// Set while the page loads.
    static KEPT: RefCell<Option<Vec<Event>>> = const { RefCell::new(None) };
}

pub fn hold(window: &WebviewWindow) -> tauri::Result<()> {
    crate::linux::with_native(window, |native| {
        KEPT.set(Some(Vec::new()));
        native.connect_key_press_event(|_, key| keep(key));
        native.connect_key_release_event(|_, key| keep(key));
    })
}

/// What was typed for a page that never loaded goes to the next one.
pub fn hold_again(window: &WebviewWindow) -> tauri::Result<()> {
    window.run_on_main_thread(|| KEPT.set(KEPT.take().or(Some(Vec::new()))))
}

pub fn release(window: &WebviewWindow) -> tauri::Result<()> {
    window.run_on_main_thread(|| KEPT.take().iter_mut().flatten().for_each(gtk::main_do_event))
}

fn keep(key: &EventKey) -> Propagation {
    KEPT.with_borrow_mut(|kept| match kept {
        Some(kept) => {
            kept.push(Event::clone(key));
            Propagation::Stop
        }
        None => Propagation::Proceed,
    })
}

//! What GTK and WebKitGTK need before Tauri starts, and the way to them afterwards.

use std::path::Path;

use loopbell_model::{Code, Problem};
use loopbell_settings::problem;
use tauri::Manager;

use crate::inbox::{Inbox, Input};
use crate::windows::Kind;

/// With NVIDIA's driver, WebKitGTK's windows stay blank or crash. A value that the user has set is kept.
///
/// # Safety
/// It changes the environment, so no other thread may be running.
pub unsafe fn avoid_nvidia_faults() {
    let switch =
        if loopbell_desktop::is_wayland() { "__NV_DISABLE_EXPLICIT_SYNC" } else { "WEBKIT_DISABLE_DMABUF_RENDERER" };
    if Path::new("/sys/module/nvidia").exists() && std::env::var_os(switch).is_none() {
        // SAFETY: the caller has promised that this is the only thread.
        unsafe { std::env::set_var(switch, "1") };
    }
}

/// Once one large block is freed, glibc keeps twice as much in each thread's heap, unless it is given a fixed limit.
/// Sending the icon over D-Bus alone would leave 2 MB behind.
pub fn give_back_freed_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes no pointer.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}

/// Tauri would panic where this fails.
pub fn open_display() -> Result<(), Problem> {
    // Desktops match windows to the desktop entry by this name.
    gtk::glib::set_prgname(Some(crate::wording::PRODUCT));
    gtk::init().map_err(|_| problem!(Code::Failed, "tray-no-display"))
}

/// Tauri has a hook for this on macOS alone.
pub fn report_death(window: &tauri::WebviewWindow, kind: Kind) -> tauri::Result<()> {
    let inbox = Inbox::of(window.app_handle());
    window.with_webview(move |webview| {
        gtk::prelude::ObjectExt::connect(&webview.inner(), "web-process-terminated", false, move |_| {
            inbox.send(Input::PageDied(kind));
            None
        });
    })
}

/// GTK may be used only on the main thread.
pub fn with_native(
    window: &tauri::WebviewWindow,
    act: impl FnOnce(&gtk::ApplicationWindow) + Send + 'static,
) -> tauri::Result<()> {
    let target = window.clone();
    window.run_on_main_thread(move || drop(target.gtk_window().map(|native| act(&native))))
}

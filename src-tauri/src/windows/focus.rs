//! Showing a window with the focus, and without it.

use loopbell_desktop::hotkey::Press;
use tauri::WebviewWindow;

pub fn raise(window: &WebviewWindow) -> tauri::Result<()> {
    #[cfg(target_os = "macos")]
    tauri::Manager::app_handle(window).show()?;
    window.unminimize()?;
    window.show()?;
    window.set_focus()
}

/// Brings it above the others, and leaves the keyboard with them.
pub fn lift(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_always_on_top(true)?;
    window.set_always_on_top(false)
}

/// Tells the desktop that the user has asked for this window, or it would guard the focus against it.
#[cfg(target_os = "linux")]
pub fn allow(window: &WebviewWindow, press: Press) -> tauri::Result<()> {
    use gtk::prelude::*;
    crate::linux::with_native(window, move |native| {
        native.set_accept_focus(true);
        native.set_focus_on_map(true);
        native.realize();
        if let Some(token) = press.activation {
            native.set_startup_id(&token);
        }
        let Some(x11) = native.window().and_downcast::<gdkx11::X11Window>() else { return };
        x11.set_user_time(gdkx11::x11_get_server_time(&x11));
        if let Some(typing) = press.typing {
            typing.deliver_to(x11.xid() as u32);
        }
    })
}

#[cfg(not(target_os = "linux"))]
pub fn allow(_: &WebviewWindow, _: Press) -> tauri::Result<()> {
    Ok(())
}

/// For a window that was built without the focus.
#[cfg(target_os = "linux")]
pub fn show_passively(window: &WebviewWindow) -> tauri::Result<()> {
    crate::linux::with_native(window, |native| gtk::prelude::GtkWindowExt::set_focus_on_map(native, false))?;
    window.show()
}

/// Tauri's `show` would make it the key window. It also stays when the app hides to give the focus back.
#[cfg(target_os = "macos")]
pub fn show_passively(window: &WebviewWindow) -> tauri::Result<()> {
    let target = window.clone();
    window.run_on_main_thread(move || {
        let Ok(native) = target.ns_window() else { return };
        // SAFETY: Tauri gives a live `NSWindow`, and this runs on the main thread.
        let native = unsafe { &*native.cast::<objc2_app_kit::NSWindow>() };
        native.setCanHide(false);
        native.orderFrontRegardless();
    })
}

/// Once a window is built, tao activates it as it is shown, unless it cannot take the focus at that moment.
#[cfg(windows)]
pub fn show_passively(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focusable(false)?;
    window.show()?;
    window.set_focusable(window.label() != super::Kind::Overlay.label())
}

//! The baseline of the benchmarks: a Tauri app with a tray icon, a hotkey and one window with a text box.
//!
//! Ctrl+Alt+Shift+Space shows the window. Esc hides it, and closing destroys it. Given an address, it opens
//! that at once, in a window like the chat's.

use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};
use tauri::http::Response;
use tauri::menu::MenuBuilder;
use tauri::tray::TrayIconBuilder;
use tauri::{AppHandle, Manager, RunEvent, WebviewUrl, WebviewWindow, WebviewWindowBuilder};

const PAGE: &str = "<!doctype html><textarea autofocus style='width: 100%'></textarea><script>
    onkeyup = (event) => event.key == 'Escape' && __TAURI_INTERNALS__.invoke('hide')</script>";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let app = tauri::Builder::default()
        .register_uri_scheme_protocol("empty", |_, _| {
            Response::builder().header("Content-Type", "text/html").body(PAGE.as_bytes()).expect("a valid header")
        })
        .invoke_handler(tauri::generate_handler![hide])
        .build(tauri::generate_context!())?;
    let icon = app.default_window_icon().ok_or("no icon")?.clone();
    TrayIconBuilder::new().icon(icon).menu(&MenuBuilder::new(&app).text("quit", "Quit").build()?).build(&app)?;

    let handle = app.handle().clone();
    GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
        if event.state == HotKeyState::Pressed {
            window(&handle).and_then(|window| window.show().and_then(|()| window.set_focus())).expect("a window");
        }
    }));
    let hotkeys = GlobalHotKeyManager::new()?;
    hotkeys.register("Ctrl+Alt+Shift+Space".parse()?)?;

    if let Some(address) = std::env::args().nth(1) {
        let page = WebviewUrl::External(address.parse()?);
        WebviewWindowBuilder::new(&app, "main", page).title("empty").inner_size(1040., 760.).build()?;
    }
    app.run(|_, event| {
        if let RunEvent::ExitRequested { code: None, api, .. } = event {
            api.prevent_exit();
        }
    });
    Ok(())
}

fn window(app: &AppHandle) -> tauri::Result<WebviewWindow> {
    let page = WebviewUrl::CustomProtocol("empty://localhost".parse().expect("a URL"));
    let make = || {
        let builder = WebviewWindowBuilder::new(app, "main", page).title("empty").inner_size(680., 180.);
        builder.decorations(false).build()
    };
    app.get_webview_window("main").map_or_else(make, Ok)
}

#[tauri::command]
fn hide(window: WebviewWindow) -> tauri::Result<()> {
    window.hide()
}

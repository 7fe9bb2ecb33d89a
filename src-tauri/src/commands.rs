//! What a page may call. ui/src/ipc/tauri.ts is the other side.

use loopbell_api::{Reply, Request, View};
use loopbell_model::Problem;
use tauri::ipc::{Channel, Invoke};
use tauri::{State, WebviewWindow, Window};

use crate::controller::{Inbox, Input};
use crate::daemon::Daemon;
use crate::windows::{Kind, News};

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![subscribe, request, ready, show, close, quit]
}

#[tauri::command]
fn subscribe(inbox: State<Inbox>, window: Window, channel: Channel<News>) {
    inbox.send(Input::PageLoaded(Kind::of(&window), channel));
}

#[tauri::command]
async fn request(daemon: State<'_, Daemon>, request: Request) -> Result<Reply, Problem> {
    daemon.inner().clone().request(request).await
}

/// The window takes the page's `background`, which shows until the first paint and while it is resized.
#[tauri::command]
fn ready(inbox: State<Inbox>, window: Window, page: WebviewWindow, background: &str) {
    let _ = page.set_background_color(background.parse().ok());
    inbox.send(Input::PageReady(Kind::of(&window)));
}

#[tauri::command]
fn show(inbox: State<Inbox>, view: View) {
    inbox.send(Input::Show(view));
}

#[tauri::command]
fn close(inbox: State<Inbox>, window: Window) {
    inbox.send(Input::Close(Kind::of(&window)));
}

#[tauri::command]
fn quit(inbox: State<Inbox>) {
    inbox.send(Input::Quit);
}

//! What a page may call. ui/src/ipc/tauri.ts is the other side.

use std::path::PathBuf;

use loopbell_api::{PromptRequest, Reply, Request, View};
use loopbell_model::{Problem, Target};
use loopbell_settings::Folders;
use tauri::ipc::Invoke;
use tauri::{AppHandle, Manager, State, WebviewWindow, Window};
use tokio::sync::oneshot;
use tokio::task::block_in_place;

use crate::content::{self, Content, Selected};
use crate::daemon::Daemon;
use crate::files::{self, OwnFile};
use crate::inbox::{Inbox, Input};
use crate::outside;
use crate::windows::{Kind, News};

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        news,
        request,
        selection,
        clipboard,
        copy,
        open_file,
        open_link,
        save_export,
        fit,
        ready,
        show,
        close,
        quit
    ]
}

/// `None` once the page is on its way out.
#[tauri::command]
async fn news(window: Window, just_loaded: bool) -> Option<Vec<News>> {
    let (listener, news) = oneshot::channel();
    Inbox::of(window.app_handle()).send(Input::PageListens { kind: Kind::of(&window), just_loaded, listener });
    news.await.ok()
}

#[tauri::command]
async fn request(daemon: State<'_, Daemon>, inbox: State<'_, Inbox>, request: Request) -> Result<Reply, Problem> {
    let is_prompt = matches!(request, Request::Prompt(PromptRequest::Prompt(_)));
    if is_prompt {
        inbox.send(Input::Sending);
    }
    let reply = daemon.inner().clone().request(request).await;
    if is_prompt {
        inbox.send(Input::Sent(reply.as_ref().err().cloned()));
    }
    reply
}

#[tauri::command]
async fn selection(app: AppHandle) -> Content {
    app.state::<Selected>().get().await
}

#[tauri::command]
async fn clipboard() -> Content {
    content::read_clipboard().await
}

#[tauri::command]
async fn copy(text: String) -> Result<(), Problem> {
    block_in_place(|| content::copy(&text))
}

#[tauri::command]
async fn open_file(folders: State<'_, Folders>, file: OwnFile) -> Result<(), Problem> {
    block_in_place(|| files::open(&folders, file))
}

#[tauri::command]
async fn open_link(url: String) -> Result<(), Problem> {
    block_in_place(|| outside::open_link(&url))
}

#[tauri::command]
async fn save_export(app: AppHandle, name: String, text: String) -> Result<PathBuf, Problem> {
    let folder = app.path().download_dir().or_else(|_| app.path().home_dir());
    let folder = folder.unwrap_or_else(|_| app.state::<Folders>().data.clone());
    block_in_place(|| outside::save_export(&folder, &name, &text))
}

#[tauri::command]
fn fit(window: Window, page: WebviewWindow, height: f64) {
    if Kind::of(&window) == Kind::Prompt {
        let _ = crate::prompt::place::fit(&page, height);
    }
}

/// The window takes the page's `background`, which shows until the first paint and while it is resized.
#[tauri::command]
fn ready(inbox: State<Inbox>, window: Window, page: WebviewWindow, background: &str) {
    let kind = Kind::of(&window);
    #[cfg(target_os = "linux")]
    if kind == Kind::Prompt {
        let _ = crate::windows::early_keys::release(&page);
    }
    let _ = page.set_background_color(background.parse().ok());
    inbox.send(Input::PageReady(kind));
}

#[tauri::command]
fn show(inbox: State<Inbox>, view: View, target: Option<Target>) {
    inbox.send(target.filter(|_| view == View::Prompt).map_or(Input::Show(view), Input::PromptFor));
}

#[tauri::command]
fn close(inbox: State<Inbox>, window: Window) {
    inbox.send(Input::Close(Kind::of(&window)));
}

#[tauri::command]
fn quit(inbox: State<Inbox>) {
    inbox.send(Input::Quit);
}

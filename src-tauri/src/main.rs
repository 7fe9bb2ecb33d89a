//! The tray app. It draws what the daemon publishes, and passes on what the user does.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod alerts;
mod checks;
mod click;
mod commands;
mod content;
mod controller;
mod daemon;
mod dropped;
#[cfg(test)]
mod examples;
mod files;
mod inbox;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod login;
mod outside;
mod overlay;
mod prompt;
mod tray;
mod windows;
mod wording;

use std::process::ExitCode;

use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, catalogue, debug_log, problem};
use tauri::RunEvent;

use controller::Controller;
use inbox::Inbox;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    // SAFETY: no other thread has started yet.
    unsafe {
        linux::avoid_nvidia_faults();
    }
    #[cfg(target_os = "linux")]
    linux::give_back_freed_memory();
    let Err(problem) = run() else { return ExitCode::SUCCESS };
    eprintln!("{problem}");
    ExitCode::from(if problem.code == Code::Usage { 2 } else { 1 })
}

fn run() -> Result<(), Problem> {
    let folders = Folders::of_user()?;
    catalogue::speak(folders.settings().in_force().0.app.language);
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let asked_for = launch::parse_arguments(&arguments)?;
    let handover = launch::lock_or_hand_over(&folders, asked_for.clone());
    let Some(_lock) = tauri::async_runtime::block_on(handover)? else { return Ok(()) };
    debug_log::start(&folders, "tray");
    #[cfg(target_os = "linux")]
    linux::open_display()?;

    let (inbox, inputs) = Inbox::new();
    let builder = tauri::Builder::default();
    #[cfg(target_os = "macos")]
    let builder = builder.on_web_content_process_terminate({
        let inbox = inbox.clone();
        move |webview| inbox.send(inbox::Input::PageDied(windows::Kind::of(&webview.window())))
    });
    let app = builder
        .manage(inbox.clone())
        .manage(folders.clone())
        .manage(content::Selected::default())
        .invoke_handler(commands::handler())
        .on_window_event(windows::on_event)
        .build(tauri::generate_context!())
        .map_err(|error| problem!(Code::Failed, "tray-cannot-start", cause = error.to_string()))?;
    #[cfg(target_os = "macos")]
    let app = {
        let mut app = app;
        app.set_activation_policy(tauri::ActivationPolicy::Accessory);
        app
    };

    let mut start = Some((folders, asked_for, inputs));
    app.run(move |app, event| match event {
        RunEvent::Ready => {
            let Some((folders, asked_for, inputs)) = start.take() else { return };
            let app = app.clone();
            // Tray and window calls wait for the main thread, and on Windows making a webview there deadlocks.
            std::thread::spawn(move || Controller::start(app, folders, asked_for).run(inputs));
        }
        // Closing the last window leaves the tray running.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => inbox.send(inbox::Input::Show(loopbell_api::View::Main)),
        _ => {}
    });
    Ok(())
}

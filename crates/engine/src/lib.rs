//! The daemon: it feeds the core, runs its effects and serves the API. It decides nothing itself.

mod alert_command;

mod chat;
mod checkout;
mod configure;
mod doctor;
mod effects;
mod engine;
mod hosts;
mod index;
mod journal;
mod logs;
mod manage;
mod prompt;
mod publish;
mod recording;
mod requests;
mod review;
mod saving;
mod server;
mod setup;
mod terminal;
mod waking;
mod watch;
mod wording;

use std::sync::Arc;

use loopbell_api::AGENT_MARKER;
use loopbell_api::socket::Listener;
use loopbell_model::{Code, Problem};
pub use loopbell_opencode::now;
pub use loopbell_review::unified;
use loopbell_settings::{Folders, Settings, cannot_write, problem};

pub use crate::chat::markdown::as_markdown;
use crate::engine::Engine;
pub use crate::hosts::{listed_hosts, wording as host_wording};
pub use crate::index::{ask_worker, serve_index_alone};
use crate::journal::JournalThread;
pub use crate::logs::cannot_read_log;
use crate::setup::Setup;
pub use crate::setup::requests::serve_alone;
pub use crate::watch::FileWatch;

const LOCK_TRIES: usize = 40;
const LOCK_PAUSE: std::time::Duration = std::time::Duration::from_millis(25);

/// Runs until it is asked to stop. It needs a multi-threaded runtime.
pub async fn run(folders: Folders) -> Result<(), Problem> {
    let _only_daemon = become_only_daemon(&folders).await?;
    loopbell_settings::debug_log::start(&folders, "daemon");
    let listen = |address: std::path::PathBuf| Listener::bind(&address).map_err(|error| cannot_write(&address, &error));
    let (api, bridge) = (listen(folders.api_socket())?, listen(folders.bridge_socket())?);
    let setup = Setup::new(folders.clone())?;
    let places = setup.places.clone();
    let settings = FileWatch::new(&folders.settings_file())?;
    let plugin = FileWatch::new(&setup.plugin_file())?;
    let (log, service) = (FileWatch::appended(&places.log)?, FileWatch::new(&places.service)?);
    Settings::create_if_missing(&folders.settings_file())?;

    let (reports, incoming) = loopbell_opencode::Reports::channel();
    let engine = Engine::start(setup, JournalThread::open(&folders.data.join("journal")), reports.clone());
    tokio::spawn(loopbell_opencode::log::follow(places.log, log.changes(), reports.clone()));
    tokio::spawn(loopbell_opencode::server::follow_service(places.service, service.changes(), reports));
    tokio::spawn(Arc::clone(&engine).take_reports(incoming));
    tokio::spawn(Arc::clone(&engine).follow_files(settings.changes(), plugin.changes()));
    tokio::spawn(Arc::clone(&engine).keep_time());
    tokio::spawn(Arc::clone(&engine).keep_publishing());
    tokio::spawn(Arc::clone(&engine).keep_memory());
    tokio::spawn(Arc::clone(&engine).keep_hosts_memory());
    tokio::spawn(Arc::clone(&engine).ring_held_back());
    tokio::spawn(Arc::clone(&engine).run_alert_command());
    tokio::spawn(Arc::clone(&engine).follow_checkouts());
    tokio::spawn(Arc::clone(&engine).tend_reviews());
    tokio::spawn(Arc::clone(&engine).tend_prompts());
    tokio::select! {
        () = server::accept_clients(api, &engine) => {}
        () = server::accept_bridges(bridge, &engine) => {}
        () = engine.stop.notified() => {}
        () = termination() => {}
    }
    engine.finish().await;
    Ok(())
}

/// A daemon that was just stopped or killed holds its lock for a moment longer than it answers.
async fn become_only_daemon(folders: &Folders) -> Result<std::fs::File, Problem> {
    for _ in 0..LOCK_TRIES {
        if let Some(lock) = folders.lock_instance("daemon")? {
            return Ok(lock);
        }
        tokio::time::sleep(LOCK_PAUSE).await;
    }
    Err(problem!(Code::Failed, "daemon-runs-already"))
}

/// Fails if this process belongs to an agent.
pub fn refuse_agent() -> Result<(), Problem> {
    server::guard(std::env::var_os(AGENT_MARKER).is_some(), std::process::id())
}

#[cfg(unix)]
async fn termination() {
    use tokio::signal::unix::{SignalKind, signal};
    let Ok(mut terminate) = signal(SignalKind::terminate()) else { return std::future::pending().await };
    tokio::select! {
        _ = terminate.recv() => {}
        _ = tokio::signal::ctrl_c() => {}
    }
}

#[cfg(windows)]
async fn termination() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}

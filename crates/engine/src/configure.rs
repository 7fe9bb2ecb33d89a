//! Applies the settings file, and notices the bridge being installed or removed.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use loopbell_core::{Config, Input};
use loopbell_model::Millis;
use loopbell_opencode::server::{self, Listed};
use loopbell_settings::{Settings, catalogue, note, text};
use tokio::sync::watch;
use tokio::task::JoinHandle;

use crate::engine::{Engine, Topic};

/// Editors save in several steps.
pub const SAVE_SETTLES: Duration = Duration::from_millis(30);

/// An empty or missing file means the defaults, but is more likely the middle of a save.
const SLOW_SAVE: Duration = Duration::from_millis(500);

/// A listed server, followed for as long as this lives.
pub struct Followed(Listed, JoinHandle<()>);

impl Drop for Followed {
    fn drop(&mut self) {
        self.1.abort();
    }
}

impl Engine {
    pub async fn follow_files(self: Arc<Self>, mut settings: watch::Receiver<()>, mut plugin: watch::Receiver<()>) {
        loop {
            tokio::select! {
                Ok(()) = settings.changed() => {
                    tokio::time::sleep(SAVE_SETTLES).await;
                    if !self.setup.folders.settings_file().metadata().is_ok_and(|file| file.len() > 0) {
                        tokio::time::sleep(SLOW_SAVE).await;
                    }
                    settings.mark_unchanged();
                    self.load_settings();
                }
                Ok(()) = plugin.changed() => self.bridge_files_changed(),
                else => return,
            }
        }
    }

    pub fn bridge_files_changed(&self) {
        let installed = self.setup.is_installed();
        self.lock().bridge_installed = installed;
        if !installed {
            self.set_problem(Topic::Bridge, None);
        }
        self.changed.notify_one();
    }

    /// After a mistake in the file, the last good settings stay in force.
    pub fn load_settings(self: &Arc<Self>) {
        let (settings, mistake) = self.setup.adopt_settings();
        catalogue::speak(settings.app.language);
        note!("settings read, {}", if mistake.is_some() { "with a mistake" } else { "valid" });
        let published = self.setup.write_beacon(&settings.ask_first);
        self.set_problem(Topic::Settings, mistake.or(published.err()));
        self.follow_servers(&settings);
        self.follow_hosts(&settings);
        let config = config(&settings, &self.setup.places.home);
        let before = std::mem::replace(&mut self.lock().settings, settings.clone());
        if before.alerts.command != settings.alerts.command {
            self.set_problem(Topic::AlertCommand, None);
        }
        self.step(Input::Configured(config));
    }

    fn follow_servers(&self, settings: &Settings) {
        let listed = settings.opencode.servers.iter().cloned().map(|server| Listed {
            url: server.url,
            user: server.user.unwrap_or_else(|| server::USER.to_owned()),
            password: server.password,
        });
        let listed: Vec<_> = listed.collect();
        let followed = &mut self.lock().servers;
        followed.retain(|Followed(server, _)| listed.contains(server));
        for server in listed {
            if followed.iter().all(|Followed(known, _)| known.url != server.url) {
                followed
                    .push(Followed(server.clone(), tokio::spawn(server::follow_listed(server, self.reports.clone()))));
            }
        }
    }
}

fn config(Settings { alerts, overlay, ask_first, index, .. }: &Settings, home: &Path) -> Config {
    let millis = |seconds: u32| Millis::from(seconds) * 1000;
    Config {
        settle: alerts.settle_ms.into(),
        ask_first: ask_first.clone(),
        remind: millis(alerts.remind_after_secs),
        stall: millis(alerts.stall_after_secs.get()),
        retry: millis(alerts.retry_after_secs),
        repeats: alerts.loop_repeats,
        muted: alerts.muted.clone(),
        indexed: index.projects.clone(),
        home: home.to_owned(),
        overlay: overlay.on.then(|| (overlay.corner, overlay.exclude.clone())),
        death_notice: text!("opencode-died"),
    }
}

//! Finds out whether a terminal is in view, and brings it there.

use std::time::Duration;

use loopbell_api::{Update, View};
use loopbell_model::*;
use loopbell_opencode::process;
use loopbell_settings::problem;

use crate::engine::Engine;
use crate::wording;

/// An alert waits this long for tmux's word on whether it is needed.
const LOOK_LIMIT: Duration = Duration::from_millis(300);
const SWITCH_LIMIT: Duration = Duration::from_secs(3);

struct TmuxClient {
    pid: u32,
    tty: String,
    /// Attached to the session that has the pane.
    has_pane: bool,
    focused: bool,
    active_at: u64,
}

impl Engine {
    pub async fn go_to(&self, session: SessionId) -> Result<(), Problem> {
        let (session, place) = {
            let core = &self.lock().core;
            let Target::Session { id } = core.resolve(None, Some(&session), false).map_err(wording::refusal)? else {
                return Ok(());
            };
            let place = core.locate(&id).map(|(terminal, pid, screen)| (terminal.clone(), pid, screen.clone()));
            (core.root_of(id), place)
        };
        let window = match place {
            Some((terminal, pid, screen)) => self.bring_up(&session, &terminal, pid, &screen).await,
            None => None,
        };
        let update = match window {
            Some(window) => Update::Raise { window, session },
            None if self.require_tray().is_ok() => Update::Show { view: View::Session { id: session } },
            None => return Err(problem!(Code::Failed, "no-place", id = session.0)),
        };
        let _ = self.updates.send(update);
        Ok(())
    }

    async fn bring_up(
        &self,
        session: &SessionId,
        terminal: &OwnerId,
        pid: u32,
        screen: &Screen,
    ) -> Option<TerminalWindow> {
        if screen.session.as_ref() != Some(session) {
            self.remote(terminal).ok()?.act(Action::Show { session: session.clone() }).await.ok()?;
        }
        let (pid, tty) = match &screen.tmux {
            Some(pane) => tokio::time::timeout(SWITCH_LIMIT, select(pane))
                .await
                .ok()?
                .map(|client| (client.pid, Some(client.tty)))?,
            None => (pid, tty_of(pid).await),
        };
        Some(TerminalWindow {
            processes: process::lineage(pid).into_iter().map(|(pid, _)| pid).collect(),
            window_id: process::variable(pid, "WINDOWID").and_then(|id| id.parse().ok()),
            tty,
        })
    }
}

/// Only macOS finds a tab by its tty.
async fn tty_of(pid: u32) -> Option<String> {
    if !cfg!(target_os = "macos") {
        return None;
    }
    let output =
        tokio::process::Command::new("/bin/ps").args(["-o", "tty=", "-p", &pid.to_string()]).output().await.ok()?;
    Some(format!("/dev/{}", String::from_utf8_lossy(&output.stdout).trim()))
}

pub async fn is_in_view(screen: &Screen) -> bool {
    let look = async {
        let pane = screen.tmux.as_ref()?;
        let (flags, clients) = survey(pane).await?;
        // Without focus events, tmux calls every client focused, and tells the pane so once.
        Some(flags == "1101" && clients.iter().any(|client| client.has_pane && client.focused))
    };
    tokio::time::timeout(LOOK_LIMIT, look).await.ok().flatten().unwrap_or(false)
}

/// Makes the pane current, in a client that then shows it.
async fn select(pane: &TmuxPane) -> Option<TmuxClient> {
    tmux(pane, &["select-window", "-t", &pane.pane, ";", "select-pane", "-t", &pane.pane]).await?;
    let client = survey(pane).await?.1.into_iter().max_by_key(|client| (client.has_pane, client.active_at))?;
    if !client.has_pane {
        tmux(pane, &["switch-client", "-c", &client.tty, "-t", &pane.pane]).await?;
    }
    Some(client)
}

/// Four digits (the pane is current, its window is current, it is in copy mode, focus events are on) and the clients.
async fn survey(pane: &TmuxPane) -> Option<(String, Vec<TmuxClient>)> {
    let about_pane = "#{session_id} #{pane_active}#{window_active}#{?pane_in_mode,1,0}#{?focus-events,1,0}";
    let about_client = "#{client_pid} #{client_tty} #{session_id} #{client_flags} #{client_activity}";
    let printed =
        tmux(pane, &["display-message", "-p", "-t", &pane.pane, about_pane, ";", "list-clients", "-F", about_client])
            .await?;
    let mut lines = printed.lines();
    let (session, flags) = lines.next()?.split_once(' ')?;
    let client = |line: &str| {
        let [pid, tty, attached_to, flags, activity] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        let (has_pane, focused) = (attached_to == session, flags.split(',').any(|flag| flag == "focused"));
        Some(TmuxClient {
            pid: pid.parse().ok()?,
            tty: tty.to_owned(),
            has_pane,
            focused,
            active_at: activity.parse().ok()?,
        })
    };
    Some((flags.to_owned(), lines.filter_map(client).collect()))
}

async fn tmux(pane: &TmuxPane, arguments: &[&str]) -> Option<String> {
    // The server's own program is the right version, and needs no PATH.
    let program = process::program(pane.server).filter(|program| program.ends_with("tmux") && program.is_file());
    let mut command = tokio::process::Command::new(program.unwrap_or_else(|| "tmux".into()));
    let output = command.arg("-S").arg(&pane.socket).args(arguments).kill_on_drop(true).output().await.ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

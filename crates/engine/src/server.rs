//! Accepts connections on the two sockets.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use loopbell_api::socket::{self, Listener, Stream};
use loopbell_api::{FromDaemon, Hello, PROTOCOL, Role, ToDaemon, Update};
use loopbell_model::{Code, Problem};
use loopbell_opencode::{Reports, process};
use loopbell_settings::problem;
use tokio::sync::mpsc;
use tokio_util::codec::{Framed, LinesCodec};

use crate::engine::Engine;

pub async fn accept_bridges(mut listener: Listener, reports: Reports) {
    loop {
        let (stream, _) = next_connection(&mut listener).await;
        let (out, lines) = Framed::new(stream, LinesCodec::new_with_max_length(socket::MAX_LINE)).split();
        let lines = lines.take_while(|line| ready(line.is_ok())).filter_map(|line| ready(line.ok()));
        tokio::spawn(loopbell_opencode::bridge::serve(lines, out, reports.clone()));
    }
}

pub async fn accept_clients(mut listener: Listener, engine: &Arc<Engine>) {
    loop {
        let (stream, pid) = next_connection(&mut listener).await;
        tokio::spawn(serve_client(stream, pid, Arc::clone(engine)));
    }
}

async fn next_connection(listener: &mut Listener) -> (Stream, Option<u32>) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            // Out of handles, most likely. Some will be free again soon.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

/// Keeps an eager agent from answering its own asks. It is no sandbox: the agent's shell runs as the user.
pub fn guard(has_marker: bool, pid: u32) -> Result<(), Problem> {
    if has_marker || process::descends_from_opencode(pid) {
        Err(problem!(Code::Refused, "agent-may-not-act"))
    } else {
        Ok(())
    }
}

/// Counts a tray app as attached for as long as it lives.
struct AttachedTray(Arc<Engine>);

impl Drop for AttachedTray {
    fn drop(&mut self) {
        self.0.lock().desktop = None;
    }
}

async fn serve_client(stream: Stream, pid: Option<u32>, engine: Arc<Engine>) -> Option<()> {
    let (mut reader, mut writer) = socket::json_lines(stream);
    let hello = reader.next::<Hello>().await?;
    writer.send(&Hello::new(Role::Daemon)).await.ok()?;
    let Hello { role, agent, pid: claimed, .. } = hello.ok().filter(|hello| hello.protocol == PROTOCOL)?;
    let pid = pid.unwrap_or(claimed);
    let _tray = (role == Role::Tray).then(|| {
        engine.lock().desktop = Some(Vec::new());
        AttachedTray(Arc::clone(&engine))
    });
    let follows = matches!(role, Role::Tray | Role::Watcher);
    let (mut state, mut updates) = (engine.state.subscribe(), engine.updates.subscribe());
    state.mark_changed();
    let (replies, mut finished) = mpsc::unbounded_channel();
    let mut unflushed = false;
    loop {
        let message = tokio::select! {
                   biased;
                   Ok(()) = state.changed(), if follows => FromDaemon::Update(Update::State(state.borrow_and_update().clone())),
                   Some(reply) = finished.recv() => reply,
                   // A client too slow for the backlog is cut off, and starts afresh when it reconnects.
                   update = updates.recv(), if follows => match update.ok()? {
                       Update::Show { .. } | Update::Raise { .. } if role != Role::Tray => continue,
                       Update::Step(_) if role == Role::Tray => continue,
                       update => FromDaemon::Update(update),
                   },
                   incoming = reader.next::<ToDaemon>() => {
                       let ToDaemon { id, request } = incoming?.ok()?;
                       let (engine, replies) = (Arc::clone(&engine), replies.clone());
                       tokio::spawn(async move {
                           let allowed = if request.only_reads() { Ok(()) } else { guard(agent, pid) };
                           let result = if let Err(problem) = allowed { Err(problem) } else { engine.serve(request).await };
                           let _ = replies.send(FromDaemon::Reply { id, result });
                       });
                       continue;
        }
        // Last, so that a burst of updates goes out in one write.
        flushed = writer.flush(), if unflushed => {
        flushed.ok()?;
        unflushed = false;
        continue;
        }
        };
        unflushed = true;
        writer.queue(&message).await.ok()?;
    }
}

//! Accepts connections on the two sockets.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use loopbell_api::socket::{self, Lines, Listener, Stream};
use loopbell_api::{FromDaemon, Hello, PROTOCOL, Request, Role, Served, ToDaemon, Update};
use loopbell_model::{Code, Problem, split_label};
use loopbell_opencode::{now, process};
use loopbell_remote::{Route, route};
use loopbell_settings::debug_log::Kind;
use loopbell_settings::{note, problem};
use tokio::time::{Instant, timeout};
use tokio_util::codec::Framed;

use crate::engine::Engine;

/// A peer that says nothing is not left holding a handle.
const HELLO_LIMIT: Duration = Duration::from_secs(10);
/// A client's further requests wait in its socket until one of these is answered. Those for hosts do not count.
const MAX_OPEN_REQUESTS: usize = 64;

pub async fn accept_bridges(mut listener: Listener, engine: &Engine) {
    loop {
        let (stream, pid) = next_connection(&mut listener).await;
        let (out, lines) = Framed::new(stream, Lines::to_daemon()).split();
        let readable = move |line: &Result<_, _>| {
            ready(line.as_ref().inspect_err(|error| note!("bridge {pid:?} cut off: {}", Kind(error))).is_ok())
        };
        let mut lines = lines.take_while(readable).filter_map(|line| ready(line.ok()));
        let (reports, proof) = (engine.reports.clone(), engine.setup.proof());
        tokio::spawn(async move {
            let Ok(hello) = timeout(HELLO_LIMIT, lines.next()).await else { return };
            loopbell_opencode::bridge::serve(futures_util::stream::iter(hello).chain(lines), out, reports, proof).await;
        });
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
        note!("the tray app left");
        self.0.lock().desktop = None;
    }
}

async fn serve_client(stream: Stream, pid: Option<u32>, engine: Arc<Engine>) -> Option<()> {
    let (mut reader, mut writer) = socket::json_lines_with(stream, Lines::to_daemon());
    let hello = timeout(HELLO_LIMIT, reader.next::<Hello>()).await.ok()??;
    writer.send(&Hello::new(Role::Daemon)).await.ok()?;
    let Hello { role, agent, pid: claimed, .. } = hello.ok().filter(|hello| hello.protocol == PROTOCOL)?;
    let pid = pid.unwrap_or(claimed);
    // Before a tray app counts as attached, or a window that is asked for at that moment would be lost.
    let (mut updates, mut used_at) = (engine.updates.subscribe(), engine.hosts.used_at.subscribe());
    let _tray = (role == Role::Tray).then(|| {
        note!("the tray app attached, pid {pid}");
        engine.lock().desktop = Some(Vec::new());
        AttachedTray(Arc::clone(&engine))
    });
    let (follows, is_link) = (matches!(role, Role::Tray | Role::Watcher | Role::Link), role == Role::Link);
    let mut state = if is_link { engine.state.subscribe() } else { engine.hosts.state.subscribe() };
    state.mark_changed();
    used_at.mark_changed();
    let (mut open, mut afar) = (FuturesUnordered::new(), FuturesUnordered::new());
    let mut unflushed = false;
    loop {
        let message = tokio::select! {
            biased;
            Ok(()) = state.changed(), if follows => FromDaemon::Update(Update::State(state.borrow_and_update().clone())),
            Ok(()) = used_at.changed(), if is_link => {
                FromDaemon::Used { ago: now().saturating_sub(*used_at.borrow_and_update()) }
            }
            Some(reply) = open.next() => reply,
            Some(reply) = afar.next() => reply,
            // A client too slow for the backlog is cut off, and starts afresh when it reconnects.
            update = updates.recv(), if follows => match update.ok()? {
                update if is_link && !is_for_links(&update) => continue,
                Update::Show { .. } | Update::Reveal { .. } | Update::Raise { .. } if role != Role::Tray => continue,
                Update::Step(_) if role == Role::Tray => continue,
                update => FromDaemon::Update(update),
            },
            line = reader.next_line(), if open.len() < MAX_OPEN_REQUESTS => match read_request(&line?)? {
                (id, Some(mut request)) => {
                    let route = (!is_link).then(|| route(&mut request));
                    let queue = if matches!(route, Some(Route::Host(_))) { &afar } else { &open };
                    // In a task of its own, a request is carried through even if its client leaves.
                    let served = tokio::spawn(serve_request(Arc::clone(&engine), route, request, agent, pid));
                    let crashed = |_| Err(problem!(Code::Failed, "request-crashed"));
                    queue.push(async move { FromDaemon::reply(id, served.await.unwrap_or_else(crashed)) });
                    continue;
                }
                (id, None) => FromDaemon::reply(id, Err(problem!(Code::Usage, "request-unknown"))),
            },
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

/// A link takes its alerts from the state, and is told nothing of this machine's own hosts.
fn is_for_links(update: &Update) -> bool {
    matches!(update, Update::FilesChanged { paths } if paths.iter().all(|path| split_label(&path.to_string_lossy()).is_none()))
}

/// A request that this build does not know can still be refused by its id.
fn read_request(line: &str) -> Option<(u64, Option<Request>)> {
    if let Ok(ToDaemon { id, request }) = serde_json::from_str(line) {
        return Some((id, Some(request)));
    }
    Some((serde_json::from_str::<serde_json::Value>(line).ok()?.get("id")?.as_u64()?, None))
}

/// A link's request has no route, since it is always for this machine.
async fn serve_request(
    engine: Arc<Engine>,
    route: Option<Route>,
    request: Request,
    has_marker: bool,
    pid: u32,
) -> Result<Served, Problem> {
    let (kind, acts, start) = (Kind(&request).to_string(), !request.only_reads(), Instant::now());
    let allowed = if acts { guard(has_marker, pid) } else { Ok(()) };
    let result = match (allowed, route) {
        (Err(problem), _) => Err(problem),
        (Ok(()), Some(route)) => engine.dispatch(route, request).await,
        (Ok(()), None) => engine.serve_link(request).await.map(Served::from),
    };
    match &result {
        Ok(_) if acts => note!("request {kind} done in {} ms", start.elapsed().as_millis()),
        Ok(_) => {}
        Err(problem) => note!("request {kind} ended with {:?} in {} ms", problem.code, start.elapsed().as_millis()),
    }
    result
}

//! The daemon's end of a connection from the bridge plugin. This task does no disk work, so its beats keep
//! opencode's lease alive however busy the rest of the daemon is.

mod messages;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use loopbell_model::*;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use self::messages::{Hello, Incoming, Role, Version};
use crate::chat::Ear;
use crate::dialect::{self, Job};
use crate::transport::{BridgeCall, Transport};
use crate::{BridgeFault, Dialect, Report, Reports, predict, process};

pub const PROTOCOL: u32 = 1;
/// How long a plugin that was cut off is waited for. It tries again every second.
const RETURN_LIMIT: Duration = Duration::from_secs(15);
const BEAT: Duration = Duration::from_millis(250);

/// A tool call that opencode is holding. Dropping this releases it.
pub struct Held {
    /// Set if it is about to edit files.
    pub edit: Option<Arc<predict::Intended>>,
    id: u64,
    error: Option<String>,
    releases: mpsc::UnboundedSender<Value>,
}

impl Held {
    /// Fails the call. The model reads the message.
    pub fn cancel(mut self, message: String) {
        self.error = Some(message);
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let _ = self.releases.send(json!({ "type": "release", "id": self.id, "error": self.error }));
    }
}

/// Serves one plugin until it hangs up. Each item is one line of JSON. `proof` is the beacon's.
pub async fn serve(
    mut lines: impl Stream<Item = String> + Unpin,
    mut out: impl Sink<String> + Unpin,
    reports: Reports,
    proof: Option<String>,
) {
    let Some(first) = lines.next().await else { return };
    let Ok(Version { protocol, pid }) = serde_json::from_str(&first) else { return };
    let (PROTOCOL, Ok(hello)) = (protocol, serde_json::from_str::<Hello>(&first)) else {
        // With no hello in return the plugin holds nothing, and staying connected keeps it from retrying.
        reports.send(Report::Bridge(BridgeFault::Outdated { pid }));
        return lines.for_each(|_| async {}).await;
    };
    let dialect = if hello.dialect == 1 { Dialect::V1 } else { Dialect::V2 };
    let (calls, mut outgoing_calls) = mpsc::unbounded_channel();
    let (releases, mut outgoing_releases) = mpsc::unbounded_channel();
    let mut link = Link::open(pid, dialect, hello, Transport::Bridge(calls), releases, reports);
    let build = env!("CARGO_PKG_VERSION");
    let events = [dialect.events(), dialect.chat_events()].concat();
    let mut message = json!({
        "type": "hello", "protocol": PROTOCOL, "build": build, "pid": std::process::id(), "events": events,
        "pulses": dialect.pulses(), "deltas": dialect.deltas(), "proof": proof,
    });
    'connected: while out.send(message.to_string()).await.is_ok() {
        let mut beat = std::pin::pin!(tokio::time::sleep(BEAT));
        message = loop {
            tokio::select! {
                line = lines.next() => {
                    let Some(line) = line else { break 'connected };
                    if link.holding == 0 {
                        beat.as_mut().reset(tokio::time::Instant::now() + BEAT);
                    }
                    let _ = serde_json::from_str(&line).map(|incoming| link.receive(incoming));
                }
                Some(call) = outgoing_calls.recv() => break link.send_call(call),
                Some(release) = outgoing_releases.recv() => {
                    link.holding -= 1;
                    break release;
                }
                () = &mut beat, if link.holding > 0 => break json!({ "type": "hold" }),
            }
        };
    }
    drop((lines, out, outgoing_calls, std::mem::take(&mut link.awaited), link.ear.take()));
    if !link.said_bye {
        link.pass(Event::Lost);
        if process::ends_within(pid, RETURN_LIMIT).await {
            link.pass(Event::Died);
        }
    }
}

struct Link {
    owner: OwnerId,
    dialect: Dialect,
    directory: PathBuf,
    jobs: mpsc::UnboundedSender<Job>,
    ear: Option<Ear>,
    reports: Reports,
    releases: mpsc::UnboundedSender<Value>,
    holding: usize,
    said_bye: bool,
    last_call: u64,
    awaited: HashMap<u64, oneshot::Sender<(u16, Value)>>,
}

impl Link {
    fn open(
        pid: u32,
        dialect: Dialect,
        hello: Hello,
        transport: Transport,
        releases: mpsc::UnboundedSender<Value>,
        reports: Reports,
    ) -> Self {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let owner = OwnerId(format!("bridge-{}", OPENED.fetch_add(1, Ordering::Relaxed)));
        let serves = match (hello.role, hello.terminal) {
            (Role::Private, Some(terminal)) => Serves::Terminal(terminal),
            (Role::Private | Role::Server, _) => Serves::Clients,
            (Role::Run | Role::Hooks | Role::Terminal, _) => Serves::Nobody,
        };
        let about = Owner {
            source: Source::Bridge,
            place: hello.instance,
            process: Some(pid),
            serves,
            ask_first: hello.ask_first,
            logs_steps: dialect == Dialect::V1,
            answers_questions: dialect == Dialect::V1,
        };
        let jobs = dialect::connect(dialect, transport, owner.clone(), about, reports.clone());
        if let Some(directory) = hello.directory.clone() {
            let _ = jobs.send(Job::Pass(Event::Opened { directory }));
        }
        let runs_sessions = !matches!(hello.role, Role::Hooks | Role::Terminal);
        let _ = jobs.send(if runs_sessions { Job::Resync } else { Job::Pass(Event::Synced) });
        let directory = hello.directory.unwrap_or_default();
        Self {
            owner,
            dialect,
            directory,
            jobs,
            ear: Some(Ear::new(dialect, Arc::clone(&reports.live))),
            reports,
            releases,
            holding: 0,
            said_bye: false,
            last_call: 0,
            awaited: HashMap::new(),
        }
    }

    fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Event { event } => {
                self.ear.iter().for_each(|ear| ear.hear(&event));
                let _ = self.jobs.send(Job::Translate(event));
            }
            Incoming::Screen { directory, session, active_at, shared, history, focused, auto_approves, tmux } => {
                self.pass(Event::Viewing(Screen {
                    directory,
                    session,
                    active_at,
                    shared,
                    history,
                    focused,
                    auto_approves,
                    tmux,
                }));
            }
            Incoming::Pulse { session } => self.pass(Event::Progressed { session }),
            Incoming::Cleared { call, session } => {
                self.pass(Event::CallCleared { call: dialect::call_id(&session, &call), session })
            }
            Incoming::Bye => self.said_bye = true,
            Incoming::Before { id, call, session, tool, input } => {
                let paths = predict::touched_paths(self.dialect, &tool, &input, &self.directory);
                let (_, activity) = dialect::calls::activity(self.dialect, &tool, &input, &self.directory);
                let locks_file = tool == "edit";
                let reports_clearance = self.dialect == Dialect::V1 && activity.kind == ActivityKind::Command;
                let edit = (!paths.is_empty()).then(|| {
                    Arc::new(predict::Intended {
                        dialect: self.dialect,
                        tool,
                        input,
                        directory: self.directory.clone(),
                    })
                });
                self.hold(
                    id,
                    Hook::Before(Starting {
                        call: dialect::call_id(&session, &call),
                        session,
                        paths,
                        activity,
                        reports_clearance,
                        locks_file,
                    }),
                    edit,
                );
            }
            Incoming::After { id, call, session } => {
                self.hold(id, Hook::After { call: dialect::call_id(&session, &call) }, None)
            }
            Incoming::Reply { id, status, body } => {
                drop(self.awaited.remove(&id).map(|call| call.send((status, body))))
            }
        }
    }

    fn pass(&self, event: Event) {
        let _ = self.jobs.send(Job::Pass(event));
    }

    fn hold(&mut self, id: u64, hook: Hook, edit: Option<Arc<predict::Intended>>) {
        self.holding += 1;
        let held = Held { edit, id, error: None, releases: self.releases.clone() };
        self.reports.send(Report::Hook(self.owner.clone(), hook, held));
    }

    fn send_call(&mut self, BridgeCall { method, path, body, response }: BridgeCall) -> Value {
        self.last_call += 1;
        self.awaited.retain(|_, caller| !caller.is_closed());
        self.awaited.insert(self.last_call, response);
        let mut message = json!({ "type": "call", "id": self.last_call, "method": method.as_str(), "path": path });
        if let Some(body) = body {
            message["body"] = body;
        }
        message
    }
}

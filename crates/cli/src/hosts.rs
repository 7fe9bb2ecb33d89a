//! `loopbell host`, and the end of a link that runs on a host.

use std::process::Stdio;

use clap::Subcommand;
use loopbell_api::{Host, HostKind, HostLink, Reply, Request, Role, SetupRequest, Update, socket};
use loopbell_model::{Code, Problem};
use loopbell_remote::{Fault, launch, link};
use loopbell_settings::{Folders, problem, text};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, stdin, stdout};

use crate::daemon::{self, Daemon};
use crate::output;

const MOST_PRINTED: u64 = 64 << 10;

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("host-help-list"))]
    List,
    #[command(about = text!("host-help-add"))]
    Add {
        name: String,
        #[arg(long, help = text!("host-help-wsl"))]
        wsl: bool,
    },
    #[command(about = text!("host-help-remove"))]
    Remove { name: String },
    #[command(about = text!("host-help-retry"))]
    Retry { name: String },
    #[command(about = text!("host-help-setup"))]
    Setup { name: String },
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<(), Problem> {
    let ask = async |request| daemon::request(folders, Request::Setup(request)).await.map(drop);
    let (hosts, readable) = match command {
        Command::List => {
            let hosts = all(folders).await?;
            let lines: Vec<_> = hosts.iter().map(described).collect();
            (hosts, if lines.is_empty() { text!("host-none") } else { lines.join("\n") })
        }
        Command::Add { name, wsl } => {
            let kind = if wsl { HostKind::Wsl } else { HostKind::Ssh };
            ask(SetupRequest::AddHost { name: name.clone(), kind }).await?;
            match outcome(folders, &name).await {
                Err(problem) if problem.code == Code::NotRunning => {
                    (all(folders).await?, text!("host-saved", name = name))
                }
                host => host.map(|host| (vec![host.clone()], described(&host)))?,
            }
        }
        Command::Retry { name } => {
            ask(SetupRequest::RetryHost { name: name.clone() }).await?;
            outcome(folders, &name).await.map(|host| (vec![host.clone()], described(&host)))?
        }
        Command::Remove { name } => {
            ask(SetupRequest::RemoveHost { name: name.clone() }).await?;
            (all(folders).await?, text!("host-removed", name = name))
        }
        Command::Setup { name } => {
            loopbell_engine::refuse_agent()?;
            let host = all(folders).await?.into_iter().find(|host| host.name.eq_ignore_ascii_case(&name));
            let said = set_up(&host.ok_or_else(|| loopbell_engine::host_wording::unknown(&name))?).await?;
            (all(folders).await?, said)
        }
    };
    if json {
        let _ = output::json_line(&json!({ "hosts": hosts }));
    } else {
        output::line(&readable);
    }
    Ok(())
}

/// With no daemon, those in the settings are all disconnected.
async fn all(folders: &Folders) -> Result<Vec<Host>, Problem> {
    match daemon::request(folders, Request::State).await {
        Ok(Reply::State { state }) => Ok(state.hosts.clone()),
        Ok(_) => Err(daemon::mismatch()),
        Err(problem) => {
            let settings = folders.settings().in_force().0;
            let host = |(name, kind): (&str, _)| Host {
                name: name.to_owned(),
                kind,
                link: HostLink::Disconnected,
                problem: Some(problem.clone()),
                fix: None,
            };
            Ok(loopbell_engine::listed_hosts(&settings).map(host).collect())
        }
    }
}

/// Waits until the try that is under way has ended, and fails if it did.
async fn outcome(folders: &Folders, name: &str) -> Result<Host, Problem> {
    let (_daemon, mut updates) = Daemon::connect(folders, Role::Watcher).await?;
    while let Some(update) = updates.recv().await {
        let Update::State(state) = update else { continue };
        match state.hosts.iter().find(|host| host.name.eq_ignore_ascii_case(name)).cloned() {
            Some(Host { link: HostLink::Connecting, .. }) => {}
            Some(Host { link: HostLink::Disconnected, problem: Some(problem), .. }) => return Err(problem),
            host => return host.ok_or_else(|| loopbell_engine::host_wording::unknown(name)),
        }
    }
    Err(daemon::worded(loopbell_api::ClientError::Lost))
}

/// Runs `loopbell setup` there, and gives what it says.
async fn set_up(Host { name, kind, .. }: &Host) -> Result<String, Problem> {
    let worded = |fault| loopbell_engine::host_wording::fault(name, *kind, &fault).0;
    let started = launch::command(name, *kind, "setup").stdin(Stdio::null()).spawn();
    let mut child = started.map_err(|_| worded(Fault::NoLauncher))?;
    let (said, errors) = tokio::join!(start_of(child.stdout.take()), start_of(child.stderr.take()));
    match child.wait().await.ok().and_then(|status| status.code()) {
        Some(0) => Ok(said.trim_end().to_owned()),
        code => Err(worded(Fault::of_exit(code, &(said + &errors)))),
    }
}

async fn start_of(pipe: Option<impl AsyncReadExt + Unpin>) -> String {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        let _ = pipe.take(MOST_PRINTED).read_to_end(&mut bytes).await;
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn described(Host { name, kind, link, problem, .. }: &Host) -> String {
    let link = match link {
        HostLink::Connecting => text!("host-state-connecting"),
        HostLink::Connected => text!("host-state-connected"),
        HostLink::Slow => text!("host-state-slow"),
        HostLink::Disconnected => text!("host-state-disconnected"),
    };
    let said = problem.iter().flat_map(|problem| [&problem.message].into_iter().chain(&problem.hint));
    format!("{name}  {}  {link}{}", launch::launcher(*kind), said.map(|line| format!("\n  {line}")).collect::<String>())
}

/// `loopbell link`: joins standard input and output to the daemon, which is started if need be and outlives the link.
pub async fn relay(folders: &Folders) -> Result<(), Problem> {
    let address = folders.api_socket();
    let stream = match socket::connect(&address).await {
        Ok(stream) => stream,
        Err(_) => {
            daemon::start(folders).await?;
            socket::connect(&address).await.map_err(|_| problem!(Code::NotRunning, "daemon-not-running"))?
        }
    };
    let ((mut from_daemon, mut to_daemon), mut input, mut output) = (tokio::io::split(stream), stdin(), stdout());
    let outward = async {
        output.write_all(link::greeting().as_bytes()).await?;
        output.flush().await?;
        copy(&mut from_daemon, &mut output).await
    };
    // Either side may end it, and neither end is an error.
    tokio::select! {
        _ = outward => {}
        _ = copy(&mut input, &mut to_daemon) => {}
    }
    Ok(())
}

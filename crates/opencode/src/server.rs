//! Follows opencode servers over HTTP: version 2's shared service, and those that the user lists.

pub(crate) mod own;
mod stream;

use std::path::PathBuf;
use std::time::Duration;

use loopbell_model::Serves;
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use tokio::sync::watch;

use self::stream::Connection;
use crate::transport::{Server, body_of};
use crate::{Dialect, Report, Reports, ServerFault, process};

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// The service writes its address a few seconds before it answers.
const START_LIMIT: Duration = Duration::from_secs(20);

/// The user name that opencode expects, unless it was told another.
pub const USER: &str = "opencode";

/// A server from the settings.
#[derive(Clone, PartialEq, Eq)]
pub struct Listed {
    pub url: String,
    pub user: String,
    pub password: String,
}

#[derive(Deserialize, PartialEq)]
struct Registration {
    url: String,
    pid: u32,
    password: String,
}

/// Says what is wrong with a server when that changes, and takes it back when the server is no longer followed.
struct Health {
    url: String,
    fault: Option<ServerFault>,
    reports: Reports,
}

impl Health {
    fn set(&mut self, fault: Option<ServerFault>) {
        if self.fault != fault {
            self.fault = fault.clone();
            self.reports.send(Report::Server(self.url.clone(), fault));
        }
    }
}

impl Drop for Health {
    fn drop(&mut self) {
        self.set(None);
    }
}

pub(crate) fn server(Listed { url, user, password }: Listed) -> Option<Server> {
    Some(Server { client: client(&url)?, url, user, password, directory: None })
}

fn client(url: &str) -> Option<reqwest::Client> {
    let parsed = reqwest::Url::parse(url).ok()?;
    let host = parsed.host_str()?.trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
    #[allow(deprecated, reason = "the other provider adds post-quantum keys, and a large C build on every OS")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut client = reqwest::Client::builder().connect_timeout(CONNECT_LIMIT);
    if is_local {
        client = client.no_proxy();
    }
    if parsed.scheme() == "http" {
        // Loading the system's certificates would cost memory for nothing.
        client = client.tls_certs_only([]);
    }
    client.redirect(reqwest::redirect::Policy::none()).build().ok()
}

/// Connects whenever `file` names a living service. `changes` fires when that file changes.
pub async fn follow_service(file: PathBuf, mut changes: watch::Receiver<()>, reports: Reports) {
    let read = || serde_json::from_slice::<Registration>(&std::fs::read(&file).ok()?).ok();
    loop {
        // A killed service leaves its file behind, and its port may be someone else's by now.
        if let Some(found) = read().filter(|found| process::is_alive(found.pid)) {
            tokio::select! {
                () = follow_registered(&found, &reports) => {}
                () = async {
                    while changes.changed().await.is_ok() && read().is_none_or(|now| now == found) {}
                } => continue,
            }
        }
        if changes.changed().await.is_err() {
            return;
        }
    }
}

/// Returns once the process has ended.
async fn follow_registered(Registration { url, pid, password }: &Registration, reports: &Reports) {
    let Some(server) = server(Listed { url: url.clone(), user: USER.into(), password: password.clone() }) else {
        return;
    };
    let mut health = Health { url: url.clone(), fault: None, reports: reports.clone() };
    let mut connection = Connection::new(server, Dialect::V2, Serves::Everyone, Some(*pid), reports.clone());
    let (started, mut retry) = (tokio::time::Instant::now(), FIRST_RETRY);
    loop {
        let was_open = connection.read(|| health.set(None)).await;
        retry = if was_open { FIRST_RETRY } else { SLOWEST_RETRY.min(retry * 2) };
        if process::ends_within(*pid, retry).await {
            return connection.report_death();
        }
        if connection.is_lost() || started.elapsed() > START_LIMIT {
            health.set(Some(ServerFault::Disconnected));
        }
    }
}

/// Runs until it is dropped.
pub async fn follow_listed(listed: Listed, reports: Reports) {
    let mut health = Health { url: listed.url.clone(), fault: None, reports: reports.clone() };
    let Some(server) = server(listed) else {
        health.set(Some(ServerFault::NotOpencode));
        return std::future::pending().await;
    };
    let mut known: Option<Connection> = None;
    let mut retry = FIRST_RETRY;
    loop {
        match identify(&server).await {
            Ok(dialect) => {
                let mut connection = known.take().filter(|known| known.dialect == dialect).unwrap_or_else(|| {
                    Connection::new(server.clone(), dialect, Serves::Clients, None, reports.clone())
                });
                if connection.read(|| health.set(None)).await {
                    retry = FIRST_RETRY;
                }
                known = Some(connection);
            }
            Err((fault, is_gone)) => {
                if let Some(connection) = known.take_if(|_| is_gone) {
                    connection.report_death();
                }
                health.set(Some(fault));
            }
        }
        tokio::time::sleep(retry).await;
        retry = SLOWEST_RETRY.min(retry * 2);
    }
}

/// With a fault comes whether the server is gone, as opposed to out of reach.
async fn identify(server: &Server) -> Result<Dialect, (ServerFault, bool)> {
    for (path, major, dialect) in [("/global/health", "1.", Dialect::V1), ("/api/info", "", Dialect::V2)] {
        let response = server.request(Method::GET, path).timeout(CONNECT_LIMIT).send().await;
        let response = response.map_err(|error| (ServerFault::Disconnected, was_refused(&error)))?;
        match response.status() {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => return Err((ServerFault::WrongPassword, true)),
            status if status.is_server_error() => return Err((ServerFault::Disconnected, false)),
            _ => {}
        }
        let about = body_of(response).await.unwrap_or_default();
        if about["version"].as_str().is_some_and(|version| version.starts_with(major)) {
            return Ok(dialect);
        }
    }
    Err((ServerFault::NotOpencode, true))
}

fn was_refused(error: &(dyn std::error::Error + 'static)) -> bool {
    let mut causes = std::iter::successors(Some(error), |error| error.source());
    causes.any(|cause| {
        cause.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == std::io::ErrorKind::ConnectionRefused)
    })
}

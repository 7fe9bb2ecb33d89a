//! What the hub's client and the writer's share.

use std::net::IpAddr;
use std::time::Duration;

use reqwest::Url;
use reqwest::blocking::Client;

use crate::{Error, Result};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);

pub struct Server {
    pub client: Client,
    pub url: Url,
}

impl Server {
    /// `silence` is how long any one wait may last. The usual proxy variables apply, but never to this machine.
    pub fn new(url: &str, silence: Duration) -> Result<Self> {
        // The text is not repeated, since it may hold a password.
        let url = Url::parse(url).map_err(|cause| Error::Refused { host: "URL".into(), cause: cause.to_string() })?;
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        #[allow(deprecated, reason = "the other provider adds post-quantum keys, and a large C build on every OS")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut client = Client::builder().connect_timeout(CONNECT_LIMIT).timeout(silence);
        if host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()) {
            client = client.no_proxy();
        }
        let client = client.user_agent(concat!("loopbell/", env!("CARGO_PKG_VERSION"))).build();
        Ok(Self { client: client.map_err(|error| unreachable(&url, &error))?, url })
    }

    pub fn below(&self, path: &str) -> Url {
        let mut url = self.url.clone();
        url.set_path(&format!("{}/{path}", self.url.path().trim_end_matches('/')));
        url
    }

    pub fn unreachable(&self, error: &dyn std::error::Error) -> Error {
        unreachable(&self.url, error)
    }

    pub fn host(&self) -> String {
        host(&self.url)
    }
}

fn host(url: &Url) -> String {
    let name = url.host_str().unwrap_or_default();
    url.port().map_or_else(|| name.to_owned(), |port| format!("{name}:{port}"))
}

/// The innermost cause is the telling one, and holds no signed address.
fn unreachable(url: &Url, mut error: &dyn std::error::Error) -> Error {
    while let Some(cause) = error.source() {
        error = cause;
    }
    Error::Unreachable { host: host(url), cause: error.to_string() }
}

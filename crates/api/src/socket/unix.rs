use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tokio::net::UnixListener;
pub use tokio::net::UnixStream as Stream;

pub struct Listener {
    inner: UnixListener,
    address: PathBuf,
    user: u32,
}

impl Listener {
    /// Replaces a socket left at `address`, so only the holder of the instance lock may call this.
    pub fn bind(address: &Path) -> io::Result<Self> {
        let _ = fs::remove_file(address);
        let inner = UnixListener::bind(address)?;
        fs::set_permissions(address, Permissions::from_mode(0o600))?;
        Ok(Self { inner, address: address.to_owned(), user: fs::metadata(address)?.uid() })
    }

    /// The next connection from this user, with the process id that the OS gives for it.
    pub async fn accept(&mut self) -> io::Result<(Stream, Option<u32>)> {
        loop {
            let (stream, _) = self.inner.accept().await?;
            if let Some(peer) = stream.peer_cred().ok().filter(|peer| peer.uid() == self.user) {
                return Ok((stream, peer.pid().and_then(|pid| pid.try_into().ok())));
            }
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.address);
    }
}

pub async fn connect(address: &Path) -> io::Result<Stream> {
    Stream::connect(address).await
}

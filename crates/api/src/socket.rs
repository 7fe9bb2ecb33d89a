//! A local socket that only this user can open: a Unix socket, or a named pipe on Windows.

use std::io;

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::codec::{FramedRead, FramedWrite, LinesCodec};

mod lines;
#[cfg_attr(unix, path = "socket/unix.rs")]
#[cfg_attr(windows, path = "socket/windows.rs")]
mod os;

pub use lines::{Lines, MAX_INCOMING};
pub use os::{Listener, Stream, connect};

pub struct Reader(FramedRead<Box<dyn AsyncRead + Send + Unpin>, Lines>);
pub struct Writer(FramedWrite<Box<dyn AsyncWrite + Send + Unpin>, LinesCodec>);

/// Splits any byte stream into halves that carry one JSON value a line.
pub fn json_lines(stream: impl AsyncRead + AsyncWrite + Send + 'static) -> (Reader, Writer) {
    json_lines_with(stream, Lines::from_daemon())
}

pub fn json_lines_with(stream: impl AsyncRead + AsyncWrite + Send + 'static, lines: Lines) -> (Reader, Writer) {
    let (read, write) = tokio::io::split(stream);
    (Reader(FramedRead::new(Box::new(read), lines)), Writer(FramedWrite::new(Box::new(write), LinesCodec::new())))
}

impl Reader {
    /// `None` once the connection is over. Safe to cancel.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Option<serde_json::Result<T>> {
        Some(serde_json::from_str(&self.next_line().await?))
    }

    pub async fn next_line(&mut self) -> Option<String> {
        self.0.next().await?.ok()
    }
}

impl Writer {
    /// The message may wait until the next flush.
    pub async fn queue(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.0.feed(serde_json::to_string(message)?).await.map_err(io::Error::other)
    }

    pub async fn flush(&mut self) -> io::Result<()> {
        SinkExt::<String>::flush(&mut self.0).await.map_err(io::Error::other)
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.queue(message).await?;
        self.flush().await
    }
}

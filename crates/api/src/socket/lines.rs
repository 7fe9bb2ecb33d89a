//! Lines of JSON, within limits that keep any peer from using up the daemon's memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, Encoder, LinesCodec, LinesCodecError};

/// The longest line that the daemon takes, in bytes. Going past any limit here closes the connection.
pub const MAX_INCOMING: usize = 64 << 20;
const MAX_FROM_DAEMON: usize = 256 << 20;
/// The unfinished long lines of all connections together.
const MAX_UNFINISHED: usize = 2 * MAX_INCOMING;
const SHORT: usize = 64 << 10;

static UNFINISHED: AtomicUsize = AtomicUsize::new(0);

pub struct Lines {
    codec: LinesCodec,
    guarded: bool,
    /// This connection's share of [`UNFINISHED`].
    unfinished: usize,
}

impl Lines {
    pub fn to_daemon() -> Self {
        Self { codec: LinesCodec::new_with_max_length(MAX_INCOMING), guarded: true, unfinished: 0 }
    }

    pub fn from_daemon() -> Self {
        Self { codec: LinesCodec::new_with_max_length(MAX_FROM_DAEMON), guarded: false, unfinished: 0 }
    }

    /// A host's lines take none of the room that this machine's own clients share.
    pub fn from_host() -> Self {
        Self { codec: LinesCodec::new_with_max_length(MAX_INCOMING), guarded: false, unfinished: 0 }
    }

    /// Whether there is room for it.
    fn hold(&mut self, bytes: usize) -> bool {
        let before = std::mem::replace(&mut self.unfinished, bytes);
        if bytes <= before {
            UNFINISHED.fetch_sub(before - bytes, Ordering::Relaxed);
            return true;
        }
        UNFINISHED.fetch_add(bytes - before, Ordering::Relaxed) + bytes - before <= MAX_UNFINISHED
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.hold(0);
    }
}

impl Decoder for Lines {
    type Item = String;
    type Error = LinesCodecError;

    fn decode(&mut self, buffer: &mut BytesMut) -> Result<Option<String>, LinesCodecError> {
        let line = self.codec.decode(buffer)?;
        if line.as_ref().is_some_and(|line| line.len() > SHORT) {
            // Otherwise the connection would keep the long line's memory for as long as it lasts.
            *buffer = BytesMut::from(&buffer[..]);
        }
        let too_many = |line: &String| loopbell_model::is_crowded(line.as_bytes());
        if self.guarded && (!self.hold(buffer.len().saturating_sub(SHORT)) || line.as_ref().is_some_and(too_many)) {
            return Err(LinesCodecError::MaxLineLengthExceeded);
        }
        Ok(line)
    }
}

impl Encoder<String> for Lines {
    type Error = LinesCodecError;

    fn encode(&mut self, line: String, buffer: &mut BytesMut) -> Result<(), LinesCodecError> {
        self.codec.encode(line, buffer)
    }
}

//! The data control protocol, which reads a selection without having the focus.

use std::io::Read;

use wl_clipboard_rs::paste::{self, ClipboardType, MimeType, Seat};

use super::Error;
use super::linux::{self, Which};

pub struct Offer {
    kind: ClipboardType,
    formats: Vec<String>,
}

impl Offer {
    pub fn of(which: Which) -> Result<Self, Error> {
        use paste::Error::{ClipboardEmpty, MissingProtocol, NoSeats, PrimarySelectionUnsupported};
        let kind = if which == Which::Primary { ClipboardType::Primary } else { ClipboardType::Regular };
        let formats = match paste::get_mime_types_ordered(kind, Seat::Unspecified) {
            Err(ClipboardEmpty | NoSeats) => Vec::new(),
            Err(MissingProtocol { .. } | PrimarySelectionUnsupported) => return Err(Error::Unsupported),
            formats => formats.map_err(Error::failed)?,
        };
        Ok(Self { kind, formats })
    }
}

impl linux::Offer for Offer {
    fn formats(&self) -> Result<Vec<String>, Error> {
        Ok(self.formats.clone())
    }

    fn bytes(&self, format: &str, max_bytes: usize) -> Result<Vec<u8>, Error> {
        let contents = paste::get_contents(self.kind, Seat::Unspecified, MimeType::Specific(format));
        let mut bytes = Vec::new();
        contents.map_err(Error::failed)?.0.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map_err(Error::failed)?;
        Ok(bytes)
    }
}

//! Files that Windows programs save as UTF-16, which say so with a byte order mark.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Utf16 {
    Little,
    Big,
}

impl Utf16 {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xff, 0xfe, ..] => Some(Self::Little),
            [0xfe, 0xff, ..] => Some(Self::Big),
            _ => None,
        }
    }

    /// `None` unless [`Self::encode`] would give the same bytes back.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        let unit = if self == Self::Little { u16::from_le_bytes } else { u16::from_be_bytes };
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(if self == Self::Little { u16::to_le_bytes } else { u16::to_be_bytes }).collect()
    }
}

/// A file's text, with its byte order mark if it has one.
pub fn file_text(bytes: &[u8]) -> Cow<'_, str> {
    Utf16::of(bytes).and_then(|order| order.decode(bytes)).map_or_else(|| String::from_utf8_lossy(bytes), Cow::Owned)
}

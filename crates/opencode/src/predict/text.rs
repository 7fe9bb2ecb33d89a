//! Text as opencode's JavaScript sees it.

const BOM: char = '\u{feff}';

#[derive(Default)]
pub struct Text {
    pub bom: bool,
    pub body: String,
}

impl Text {
    /// `None` for a repeated BOM, which each version and tool thins out in its own way.
    pub fn split_bom(text: &str) -> Option<Self> {
        let body = text.strip_prefix(BOM).unwrap_or(text);
        (!body.starts_with(BOM)).then(|| Self { bom: body.len() < text.len(), body: body.into() })
    }

    pub fn into_bytes(self) -> Vec<u8> {
        if self.bom { format!("{BOM}{}", self.body) } else { self.body }.into_bytes()
    }
}

pub fn to_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// JavaScript's white space, which differs from Unicode's in two characters.
pub fn is_blank(c: char) -> bool {
    c == BOM || (c.is_whitespace() && c != '\u{85}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub fn trim_end(text: &str) -> &str {
    text.trim_end_matches(is_blank)
}

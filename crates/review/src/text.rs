//! A file as lines, with its BOM and line endings held apart, since an editor may change those and nothing else.

const BOM: &[u8] = b"\xef\xbb\xbf";

/// What a line says, and how it ends. Only a file's last line can have an empty ending.
pub type Line<'a> = (&'a [u8], &'a [u8]);

pub struct Text<'a> {
    pub bom: bool,
    pub contents: Vec<&'a [u8]>,
    pub endings: Vec<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub fn parse(bytes: &'a [u8]) -> Self {
        let mut rest = bytes.strip_prefix(BOM).unwrap_or(bytes);
        let mut text = Self { bom: rest.len() < bytes.len(), contents: Vec::new(), endings: Vec::new() };
        while !rest.is_empty() {
            let (content, tail) = rest.split_at(rest.iter().position(|it| b"\r\n".contains(it)).unwrap_or(rest.len()));
            let (ending, tail) = tail.split_at(if tail.starts_with(b"\r\n") { 2 } else { tail.len().min(1) });
            text.contents.push(content);
            text.endings.push(ending);
            rest = tail;
        }
        text
    }

    pub fn line(&self, index: usize) -> Line<'a> {
        (self.contents[index], self.endings[index])
    }

    /// Whether the last line has no ending; `None` if there are no lines.
    pub fn is_open(&self) -> Option<bool> {
        self.endings.last().map(|ending| ending.is_empty())
    }

    /// The ending that most lines have.
    pub fn usual_ending(&self) -> Option<&'static [u8]> {
        let count = |kind: &[u8]| self.endings.iter().filter(|ending| **ending == kind).count();
        let counted = [&b"\r"[..], b"\r\n", b"\n"].map(|kind| (count(kind), kind));
        counted.into_iter().filter(|it| it.0 > 0).max_by_key(|it| it.0).map(|it| it.1)
    }

    /// The ending that all lines have, if they have one at all.
    pub fn only_ending(&self) -> Option<&'static [u8]> {
        self.usual_ending().filter(|usual| self.endings.iter().all(|ending| ending.is_empty() || ending == usual))
    }
}

/// A line with no ending gets `usual`, or a line feed. The last line gets none if the file is to be `open`.
pub fn join(bom: bool, lines: &[Line], usual: Option<&[u8]>, open: bool) -> Vec<u8> {
    let mut bytes = if bom { BOM.to_vec() } else { Vec::new() };
    for (index, (content, ending)) in lines.iter().enumerate() {
        bytes.extend(*content);
        if !open || index + 1 < lines.len() || content.is_empty() {
            bytes.extend(if ending.is_empty() { usual.unwrap_or(b"\n") } else { ending });
        }
    }
    bytes
}

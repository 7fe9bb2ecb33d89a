//! Says what a rollback must give, without a diff: every line has an identity, and keeps its place in a list of all
//! lines that its file has ever had.

use std::collections::BTreeSet;

pub type Lines = BTreeSet<u32>;
/// The lines that a file has; `None` if there is no file.
pub type Version = Option<Lines>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Crlf,
    MixedEndings,
    Bom,
    OpenEnd,
    Latin1,
    /// Each line is a block, most of which is the same in all blocks.
    Blocks,
    Utf16,
    Binary,
}

use Style::*;
pub const STYLES: [Style; 9] = [Plain, Crlf, MixedEndings, Bom, OpenEnd, Latin1, Blocks, Utf16, Binary];

pub struct File {
    pub style: Style,
    pub order: Vec<u32>,
}

impl File {
    pub fn in_order(&self, lines: &Lines) -> Vec<u32> {
        self.order.iter().copied().filter(|line| lines.contains(line)).collect()
    }

    pub fn bytes(&self, version: &Version) -> Option<Vec<u8>> {
        let line = |id: u32| match self.style {
            Plain | Bom | OpenEnd | Latin1 => format!("é <{id}>\n"),
            MixedEndings if id.is_multiple_of(2) => format!("<{id}>\n"),
            Crlf | MixedEndings | Utf16 => format!("é <{id}>\r\n"),
            Blocks => format!("#[test]\nfn <{id}>() {{\n    run();\n}}\n\n"),
            Binary => format!("\0<{id}>\n"),
        };
        let text: String = self.in_order(version.as_ref()?).into_iter().map(line).collect();
        Some(match self.style {
            Bom => format!("\u{feff}{text}").into(),
            OpenEnd => text.trim_end().into(),
            Latin1 => text.chars().map(|letter| letter as u8).collect(),
            Utf16 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.into(),
        })
    }

    /// `now` without the work that made `after` out of `before`; `None` if later work touches that work.
    pub fn take_out(&self, before: &Version, after: &Version, now: &Version) -> Option<Version> {
        if now == after {
            return Some(before.clone());
        }
        let (before, after, now) = (before.as_ref()?, after.as_ref()?, now.as_ref()?);
        let flipped = before ^ after;
        let kept = before & after;
        let is_as_left = flipped.iter().all(|line| now.contains(line) == after.contains(line));
        let stretches = self.order.split(|line| kept.contains(line));
        let mut borders = [None].into_iter().chain(self.in_order(&kept).into_iter().map(Some)).chain([None]).peekable();
        let is_clear = stretches.into_iter().all(|stretch| {
            let borders = [borders.next().flatten(), borders.peek().copied().flatten()];
            let is_ours = |line: &u32| flipped.contains(line);
            let (Some(first), Some(last)) = (stretch.iter().position(is_ours), stretch.iter().rposition(is_ours))
            else {
                return true;
            };
            let is_free = |lines: &[u32]| lines.iter().all(|line| is_ours(line) || !now.contains(line));
            if stretch.iter().any(|line| after.contains(line)) {
                is_free(&stretch[first..=last])
            } else {
                // Lines that were only removed need their place: nothing new in it, and the same lines around it.
                is_free(stretch) && borders.iter().flatten().all(|line| now.contains(line))
            }
        });
        (self.style != Binary && is_as_left && is_clear).then(|| Some(now ^ &flipped))
    }
}

/// The lines that these bytes mention, in any style.
pub fn mentioned(bytes: &[u8]) -> Lines {
    let text: String = bytes.iter().filter(|byte| **byte != 0).map(|byte| char::from(*byte)).collect();
    text.split('<').filter_map(|rest| rest.split_once('>')?.0.parse().ok()).collect()
}

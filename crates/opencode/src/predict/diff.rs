//! The unified diff in an ask.

use super::text::is_blank;

pub struct Diff<'a> {
    hunks: Vec<Hunk<'a>>,
}

struct Hunk<'a> {
    /// How many lines of the old file come before it.
    start: usize,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    sign: char,
    text: &'a str,
    /// Empty for a last line with no line feed.
    ending: &'static str,
}

impl<'a> Diff<'a> {
    pub fn parse(diff: &'a str) -> Option<Self> {
        let (_, body) = diff.split_once("\n+++ ")?;
        let mut hunks: Vec<Hunk> = Vec::new();
        let mut announced = 0_usize;
        for line in body.split_terminator('\n').skip(1) {
            match line.chars().next()? {
                '@' => {
                    let (old, new) = line.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
                    let ((first, old_count), (_, new_count)) = (range(old)?, range(new)?);
                    announced = announced.checked_add(old_count)?.checked_add(new_count)?;
                    hunks.push(Hunk { start: first.checked_sub(old_count.min(1))?, lines: Vec::new() });
                }
                '\\' => hunks.last_mut()?.lines.last_mut()?.ending = "",
                sign @ (' ' | '-' | '+') => hunks.last_mut()?.lines.push(Line { sign, text: &line[1..], ending: "\n" }),
                _ => return None,
            }
        }
        let listed = hunks.iter().flat_map(|hunk| &hunk.lines).map(|line| if line.sign == ' ' { 2 } else { 1 });
        (listed.sum::<usize>() == announced).then_some(Self { hunks })
    }

    /// The new text, for a diff that keeps every character.
    pub fn apply(&self, old: &str) -> Option<String> {
        let mut new = String::with_capacity(old.len());
        self.walk(old, |line, real| {
            match (line, real) {
                (Some(line), Some(real)) if real.strip_prefix(line.text) != Some(line.ending) => return None,
                (Some(Line { sign: '-', .. }), _) => {}
                (Some(line), _) => new.extend([line.text, line.ending]),
                (None, untouched) => new += untouched?,
            }
            Some(())
        })?;
        Some(new)
    }

    /// Whether this is a diff from `old` to `new` that has lost nothing but the indent common to its lines.
    pub fn shows_dedented(&self, old: &str, new: &str) -> bool {
        let mut new = new.split_inclusive('\n');
        let mut pairs = Vec::new();
        let walked = self.walk(old, |line, old| {
            let new = if line.is_some_and(|line| line.sign == '-') { old } else { new.next() }?;
            if old.is_some_and(|old| old != new) {
                return None;
            }
            if let Some(line) = line {
                let text = new.strip_suffix('\n').unwrap_or(new);
                (new[text.len()..] == *line.ending).then(|| pairs.push((line, text)))?;
            }
            Some(())
        });
        // opencode takes a line that reads "---" or "+++" for a file header, and leaves it out of the dedenting.
        let is_spared = |sign, real: &str| matches!((sign, real.get(..2)), ('-', Some("--")) | ('+', Some("++")));
        let dedented = pairs.iter().filter(|(line, real)| !is_spared(line.sign, real));
        let indent = dedented.filter_map(|(_, real)| real.chars().position(|c| !is_blank(c))).min().unwrap_or(0);
        let is_shown = |(line, real): &(&Line, &str)| {
            real.chars().skip(if is_spared(line.sign, real) { 0 } else { indent }).eq(line.text.chars())
        };
        walked.is_some() && new.next().is_none() && pairs.iter().all(is_shown)
    }

    /// Visits the diff's lines and the old file's side by side. An added line has no old one, and a line outside
    /// the hunks has none in the diff.
    fn walk<'s, 'o>(
        &'s self,
        old: &'o str,
        mut visit: impl FnMut(Option<&'s Line<'a>>, Option<&'o str>) -> Option<()>,
    ) -> Option<()> {
        let mut old = old.split_inclusive('\n');
        let mut passed = 0;
        for hunk in &self.hunks {
            for _ in 0..hunk.start.checked_sub(passed)? {
                visit(None, Some(old.next()?))?;
            }
            passed = hunk.start + hunk.lines.iter().filter(|line| line.sign != '+').count();
            for line in &hunk.lines {
                visit(Some(line), if line.sign == '+' { None } else { Some(old.next()?) })?;
            }
        }
        old.try_for_each(|line| visit(None, Some(line)))
    }
}

fn range(text: &str) -> Option<(usize, usize)> {
    let (first, count) = text.split_once(',').unwrap_or((text, "1"));
    Some((first.parse().ok()?, count.parse().ok()?))
}

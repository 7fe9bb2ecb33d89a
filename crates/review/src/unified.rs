//! Diffs as text, in git's format.

use std::ops::Range;
use std::path::Path;

use loopbell_model::{DiffContent, FileChange, FileDiff, visible};
use similar::{DiffOp, DiffTag};

use crate::hunks::{LineDiff, is_one_piece, patch_body};

/// Each `@@` header ends with the number that [`pick_hunks`](crate::pick_hunks) takes, as in `#2`.
/// Lines are the file's own, control characters included: pass them through [`visible`] for a terminal.
pub fn unified(files: &[FileDiff], relative_to: &Path) -> String {
    let mut printer = Printer { text: String::new(), hunks: 0, relative_to };
    files.iter().for_each(|file| printer.file(file));
    printer.text
}

struct Printer<'a> {
    text: String,
    hunks: usize,
    relative_to: &'a Path,
}

impl Printer<'_> {
    fn file(&mut self, file: &FileDiff) {
        let (a, b) = (self.name("a/", &file.path), self.name("b/", &file.path));
        self.text += &format!("diff --git {a} {b}\n");
        if let Some(source) = &file.moved_from {
            self.text += &format!("rename from {}\nrename to {}\n", self.name("", source), self.name("", &file.path));
        }
        let a = if file.kind == FileChange::Created { "/dev/null" } else { &a };
        let b = if file.kind == FileChange::Deleted { "/dev/null" } else { &b };
        self.text += &format!("--- {a}\n+++ {b}\n");
        if is_one_piece(file.kind, &file.content) {
            self.header("@@ -0,0 +0,0 @@");
        }
        match &file.content {
            DiffContent::Text { before, after, .. } => {
                let diff = LineDiff::new(before, after);
                diff.hunks.iter().for_each(|hunk| self.hunk(&diff, hunk));
            }
            DiffContent::Inexact { patch } => {
                for line in patch_body(patch) {
                    if line.starts_with("@@") { self.header(line) } else { self.text.extend([line, "\n"]) }
                }
            }
            DiffContent::Opaque { .. } => self.text += &format!("Binary files {a} and {b} differ\n"),
        }
    }

    fn hunk(&mut self, diff: &LineDiff, ops: &[DiffOp]) {
        let [first, last] = [ops[0], ops[ops.len() - 1]];
        let old = span(first.old_range().start..last.old_range().end);
        let new = span(first.new_range().start..last.new_range().end);
        self.header(&format!("@@ -{old} +{new} @@"));
        for op in ops {
            if op.tag() == DiffTag::Equal {
                self.lines(" ", &diff.before[op.old_range()]);
            } else {
                self.lines("-", &diff.before[op.old_range()]);
                self.lines("+", &diff.after[op.new_range()]);
            }
        }
    }

    fn header(&mut self, ranges: &str) {
        self.hunks += 1;
        self.text += &format!("{ranges} #{}\n", self.hunks);
    }

    fn lines(&mut self, sign: &str, lines: &[&str]) {
        for line in lines {
            self.text.extend([sign, line, if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" }]);
        }
    }

    /// On one line, so that a name cannot pass for a part of the diff.
    fn name(&self, side: &str, path: &Path) -> String {
        let name = match path.strip_prefix(self.relative_to) {
            Ok(inside) => format!("{side}{}", inside.display()).replace(std::path::MAIN_SEPARATOR, "/"),
            Err(_) => path.display().to_string(),
        };
        visible(&name).replace('\n', "\\n")
    }
}

fn span(lines: Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
}

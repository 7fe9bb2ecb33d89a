//! Diffs as text, in the format that `git apply` takes.

use std::ops::Range;
use std::path::Path;

use loopbell_model::{DiffContent, FileChange, FileDiff, Hunk, visible};

use crate::hunks::{CONTEXT, patch_body};

/// Each `@@` header ends with the hunk's number, as in `#2`; a hunk with no lines has it on a line of its own.
/// A move is a deleted file and a created one. Lines are the file's own, control characters included: pass them
/// through [`visible`] for a terminal.
pub fn unified(files: &[FileDiff], relative_to: &Path) -> String {
    let mut text = String::new();
    files.iter().for_each(|file| print_file(&mut text, file, relative_to));
    text
}

fn print_file(text: &mut String, file: &FileDiff, relative_to: &Path) {
    let [mut a, mut b] = ["a/", "b/"].map(|side| name(side, &file.path, relative_to));
    *text += &format!("diff --git {a} {b}\n");
    if file.kind != FileChange::Modified {
        let (missing, word) = if file.kind == FileChange::Created { (&mut a, "new") } else { (&mut b, "deleted") };
        *missing = "/dev/null".into();
        *text += &format!("{word} file mode 100644\n");
    }
    // The tab tells `patch` where a name with spaces ends.
    let [a_end, b_end] = [&a, &b].map(|name| if name.contains(' ') { "\t" } else { "" });
    let header = format!("--- {a}{a_end}\n+++ {b}{b_end}\n");
    match &file.content {
        DiffContent::Text { before, after, .. } if file.additions + file.deletions > 0 => {
            *text += &header;
            let [before, after] = [before, after].map(|side| side.split_inclusive('\n').collect::<Vec<_>>());
            return file.hunks.iter().for_each(|hunk| print_hunk(text, hunk, &before, &after));
        }
        DiffContent::Text { .. } => {}
        DiffContent::Inexact { patch } => {
            *text += &header;
            text.extend(patch_body(patch).flat_map(|line| [line, "\n"]));
        }
        DiffContent::Opaque { .. } => *text += &format!("Binary files {a} and {b} differ\n"),
    }
    text.extend(file.hunks.iter().map(|hunk| format!("#{}\n", hunk.number)));
}

fn print_hunk(text: &mut String, hunk: &Hunk, before: &[&str], after: &[&str]) {
    let (Some(first), Some(last)) = (hunk.runs.first(), hunk.runs.last()) else { return };
    let lines = |(start, count): (usize, usize)| start..start + count;
    let (above, below) = (first.before.0.min(CONTEXT), (before.len() - lines(last.before).end).min(CONTEXT));
    let old = first.before.0 - above..lines(last.before).end + below;
    let new = first.after.0 - above..lines(last.after).end + below;
    *text += &format!("@@ -{} +{} @@ #{}\n", span(&old), span(&new), hunk.number);
    let mut next = old.start;
    for run in &hunk.runs {
        print_lines(text, " ", &before[next..run.before.0]);
        print_lines(text, "-", &before[lines(run.before)]);
        print_lines(text, "+", &after[lines(run.after)]);
        next = lines(run.before).end;
    }
    print_lines(text, " ", &before[next..old.end]);
}

fn print_lines(text: &mut String, sign: &str, lines: &[&str]) {
    for line in lines {
        text.extend([sign, line, if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" }]);
    }
}

fn span(lines: &Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
}

/// Quoted as git does it where need be, so that a name cannot pass for a part of the diff.
fn name(side: &str, path: &Path, relative_to: &Path) -> String {
    let name = match path.strip_prefix(relative_to) {
        Ok(inside) => format!("{side}{}", inside.display()),
        Err(_) => path.display().to_string(),
    };
    let name = name.replace(std::path::MAIN_SEPARATOR, "/");
    if visible(&name) == name && !name.contains(['"', '\\', '\t', '\n', '\r']) {
        return name;
    }
    let escaped = name.bytes().map(|byte| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

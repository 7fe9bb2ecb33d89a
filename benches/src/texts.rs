//! What files, edits and messages say: real files from `--texts`, chosen by `--seed`, or else made-up lines.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use loopbell_tests::process::Finish;

use crate::options;

const SOURCE: [&str; 8] = ["c", "go", "java", "js", "py", "rs", "ts", "tsx"];
const MADE_UP: &str = "Tidy the notes";
/// The longest passage, in bytes.
const PASSAGE: usize = 2_000;

struct File {
    extension: String,
    text: String,
}

/// Shuffled. Empty without `--texts`.
static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    let Some(folder) = options::value::<PathBuf>("texts") else { return Vec::new() };
    let mut find = Command::new("find");
    find.args(". -name .?* -prune -o -type f -size +1 -size -100k -print".split(' ')).current_dir(&folder);
    let (listed, seed) = (find.finish().text(), options::value::<u64>("seed"));
    let mut paths: Vec<_> = listed.lines().collect();
    paths.sort_by_cached_key(|path| BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, path)));
    let read = |path: &str| {
        let extension = path.rsplit_once('.').filter(|(_, end)| *end == "md" || SOURCE.contains(end))?.1.to_owned();
        let text = std::fs::read_to_string(folder.join(path)).ok().filter(|text| !text.contains('\0'))?;
        Some(File { extension, text })
    };
    let files: Vec<_> = paths.into_iter().filter_map(read).collect();
    assert!(!files.is_empty(), "{} has no source code and no Markdown", folder.display());
    files
});

pub fn are_real() -> bool {
    !FILES.is_empty()
}

/// The extension of [`source`].
pub fn language() -> &'static str {
    FILES.iter().map(|file| file.extension.as_str()).find(|extension| *extension != "md").unwrap_or("js")
}

/// Code in one language.
pub fn source(lines: usize) -> String {
    let real = FILES.iter().filter(|file| file.extension == language()).flat_map(|file| file.text.lines()).cycle();
    let made_up = (0..).map(|line| format!("export const size{line} = scale({line}, \"px\");"));
    real.map(str::to_owned).chain(made_up).take(lines).map(|line| line + "\n").collect()
}

/// A whole file, with its extension.
pub fn file(number: usize) -> (&'static str, String) {
    match nth(number) {
        Some(file) => (&file.extension, file.text.clone()),
        None => (language(), format!("// {number}\n{}", source(40))),
    }
}

/// With `addition` at the end of this many lines, evenly spaced.
pub fn edited(text: &str, hunks: usize, addition: &str) -> String {
    let gap = text.lines().count().div_ceil(hunks);
    let edit = |(index, line): (usize, &str)| match line.trim_end() {
        said if index.is_multiple_of(gap) => format!("{said}{addition}{}", &line[said.len()..]),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').enumerate().map(edit).collect()
}

/// For [`edited`]. No two are the same.
pub fn addition(number: usize) -> String {
    let lines = nth(number).into_iter().flat_map(|file| file.text.lines().skip(file.text.lines().count() / 2).take(3));
    format!(" + {number}{}", lines.map(|line| format!("\n{line}")).collect::<String>())
}

/// Markdown: the start of a document, or of some code in a fence.
pub fn passage(number: usize) -> String {
    let Some(File { extension, text }) = nth(number) else { return MADE_UP.to_owned() };
    let start = &text[..text.floor_char_boundary(PASSAGE)];
    if extension == "md" { start.to_owned() } else { format!("```{extension}\n{start}\n```") }
}

/// As many passages as `--size` says.
pub fn message(number: usize) -> String {
    let size = options::size();
    (0..size).map(|part| passage(number * size + part)).collect::<Vec<_>>().join("\n\n")
}

/// A command that prints a [`message`]. It begins with `start`.
pub fn echo(start: &str, number: usize) -> String {
    format!("{start} '{}'", message(number).replace('\'', ""))
}

pub fn title(number: usize) -> String {
    let passage = passage(number);
    let longest = passage.lines().max_by_key(|line| line.len()).unwrap_or_default();
    longest.trim().chars().take(60).collect()
}

fn nth(number: usize) -> Option<&'static File> {
    FILES.get(number.checked_rem(FILES.len())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_line_endings() {
        assert_eq!(edited("a\r\nb\r\nc\r\nd", 2, "!"), "a!\r\nb\r\nc!\r\nd");
    }
}

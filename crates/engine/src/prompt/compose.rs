//! Turns what the user gave into the text that the agent reads.

use std::path::{Path, PathBuf};

use loopbell_api::{Excerpt, Image, MAX_IMAGES, MAX_PROMPT, Prompt, PromptDelivery};
use loopbell_model::{Code, Problem, visible};
use loopbell_settings::problem;

const MOST_MENTIONS: usize = 100;
const LONGEST_PATH: usize = 1_024;

/// Each language with the endings and names of its files. Any other ending names its language itself.
const LANGUAGES: [(&str, &[&str]); 24] = [
    ("bash", &["sh", "bashrc"]),
    ("c", &["h"]),
    ("clojure", &["clj", "cljs"]),
    ("cmake", &["cmakelists.txt"]),
    ("cpp", &["cc", "cxx", "hh", "hpp"]),
    ("csharp", &["cs"]),
    ("diff", &["patch"]),
    ("dockerfile", &["dockerfile", "containerfile"]),
    ("elixir", &["ex", "exs"]),
    ("erlang", &["erl"]),
    ("haskell", &["hs"]),
    ("javascript", &["js", "mjs", "cjs"]),
    ("julia", &["jl"]),
    ("kotlin", &["kt", "kts"]),
    ("makefile", &["makefile", "mk"]),
    ("markdown", &["md"]),
    ("ocaml", &["ml"]),
    ("perl", &["pl", "pm"]),
    ("powershell", &["ps1"]),
    ("python", &["py", "pyi"]),
    ("ruby", &["rb", "gemfile", "rakefile"]),
    ("rust", &["rs"]),
    ("typescript", &["ts", "mts", "cts"]),
    ("yaml", &["yml"]),
];

pub fn check(Prompt { text, quote, pastes, images, delivery, .. }: &Prompt) -> Result<(), Problem> {
    let texts = || [text].into_iter().chain(quote.iter().map(|quote| &quote.text)).chain(pastes);
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
    if texts().map(String::len).sum::<usize>() > MAX_PROMPT {
        Err(problem!(Code::Refused, "prompt-too-long", mib = MAX_PROMPT >> 20))
    } else if images.iter().map(|image| image.base64.len()).sum::<usize>() > MAX_IMAGES {
        Err(problem!(Code::Refused, "prompt-images-too-large", mib = (MAX_IMAGES / 4 * 3) >> 20))
    } else if images.iter().any(|image| !Image::can_be(&image.mime) || !image.base64.bytes().all(is_base64)) {
        Err(problem!(Code::Usage, "prompt-not-an-image"))
    } else if !images.is_empty() && matches!(delivery, PromptDelivery::Reject { .. }) {
        Err(problem!(Code::Usage, "prompt-image-in-reject"))
    } else if images.is_empty() && texts().all(|text| text.trim().is_empty()) {
        Err(problem!(Code::Usage, "prompt-empty"))
    } else {
        Ok(())
    }
}

/// The text, whole, behind a fence that nothing in it can close. A path in one of the `projects` is shown from there.
pub fn block(text: &str, origin: Option<&Excerpt>, projects: &[&Path]) -> String {
    let longest_run = text.as_bytes().split(|byte| *byte != b'`').map(<[u8]>::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let header = origin.map(|origin| header(origin, projects)).unwrap_or_default();
    let language = origin.map(|origin| language(&origin.path)).unwrap_or_default();
    let newline = if text.ends_with('\n') { "" } else { "\n" };
    format!("{header}{fence}{language}\n{text}{newline}{fence}")
}

pub fn paragraphs<'a>(all: impl IntoIterator<Item = &'a str>) -> String {
    all.into_iter().filter(|text| !text.trim().is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn header(Excerpt { path, lines }: &Excerpt, projects: &[&Path]) -> String {
    let inside = projects.iter().find_map(|project| path.strip_prefix(project).ok());
    let name = inside.map_or_else(|| path.display().to_string(), slashed);
    let lines = lines.map(|(first, last)| format!(":{first}-{last}")).unwrap_or_default();
    format!("File: {}{lines}\n", visible(&name).replace('\n', "<U+000A>"))
}

/// A relative path, written alike on every OS.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn language(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let listed = LANGUAGES.iter().find(|(_, signs)| signs.contains(&&*name));
    let listed = listed.or_else(|| LANGUAGES.iter().find(|(_, signs)| signs.contains(&ending)));
    let own = if ending.bytes().all(|byte| byte.is_ascii_alphanumeric()) { ending } else { "" };
    listed.map_or(own, |(language, _)| language).to_owned()
}

/// The name after a leading slash, and the rest.
pub fn slash(text: &str) -> Option<(&str, &str)> {
    let call = text.trim_start().strip_prefix('/')?;
    let (name, rest) = call.split_once(char::is_whitespace).unwrap_or((call, ""));
    Some((name, rest.trim())).filter(|_| !name.is_empty())
}

/// What follows each `@` that starts a word.
pub fn named(text: &str) -> impl Iterator<Item = &str> {
    let starts_word = move |at: usize| text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || c == '(');
    text.match_indices('@').filter(move |(at, _)| starts_word(*at)).take(MOST_MENTIONS).filter_map(|(at, _)| {
        let rest = &text[at + 1..text.floor_char_boundary(at + LONGEST_PATH)];
        match rest.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => rest.split(char::is_whitespace).next(),
        }
    })
}

pub fn unpunctuated(name: &str) -> &str {
    name.trim_end_matches(['.', ',', ';', ':', '!', '?', ')'])
}

/// The project's files and folders that the text names with `@`. Text may be piped in, so none from outside counts.
pub fn mentions(text: &str, project: &Path) -> Vec<PathBuf> {
    let in_project = |name: &str| {
        dunce::canonicalize(project.join(name)).ok().filter(|path| !name.is_empty() && path.starts_with(project))
    };
    let mut found = Vec::new();
    for name in named(text) {
        let path = in_project(name).or_else(|| in_project(unpunctuated(name)));
        found.extend(path.filter(|path| (path.is_file() || path.is_dir()) && !found.contains(path)));
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_header_names_the_file_from_its_project_and_the_fence_its_language() {
        let first_lines = |path: &str, lines| {
            let block = block("x", Some(&Excerpt { path: path.into(), lines }), &[Path::new("/shop")]);
            block.strip_suffix("\nx\n```").unwrap().to_owned()
        };
        assert_eq!(first_lines("/shop/src/价 格.RS", Some((3, 9))), "File: src/价 格.RS:3-9\n```rust");
        assert_eq!(first_lines("/shop/Makefile", None), "File: Makefile\n```makefile");
        assert_eq!(first_lines("/blog/a.zig", Some((1, 1))), "File: /blog/a.zig:1-1\n```zig");
        assert_eq!(first_lines("/shop/a\nb.`x", None), "File: a<U+000A>b.`x\n```");
    }

    #[test]
    fn only_what_is_in_the_project_is_mentioned_and_only_once() {
        let folder = tempfile::tempdir().unwrap();
        let project = dunce::canonicalize(folder.path()).unwrap().join("shop");
        std::fs::create_dir(&project).unwrap();
        for name in ["a.rs", "my notes.md", "mail.com", "../secret"] {
            std::fs::write(project.join(name), "").unwrap();
        }
        let text = "See @a.rs, (@a.rs) @\"my notes.md\" me@mail.com @../secret @missing @ @";
        assert_eq!(mentions(text, &project), [project.join("a.rs"), project.join("my notes.md")]);
    }

    #[test]
    fn a_slash_counts_only_at_the_start() {
        assert_eq!(slash(" /review\n main "), Some(("review", "main")));
        assert_eq!([slash("see /review"), slash("/ x")], [None, None]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn no_text_can_close_its_own_fence(text in prop::collection::vec(prop::sample::select(vec!['`', '`', '\n', '\r', ' ', '价']), 0..40)) {
            let text = String::from_iter(text);
            let block = block(&text, None, &[]);
            let (fence, rest) = block.split_once('\n').unwrap();
            let (inside, after) = rest.split_once(fence).unwrap();
            prop_assert!(after.is_empty() && inside.starts_with(&text) && inside.len() <= text.len() + 1);
        }
    }
}
